//! The Rules screen: the ⚙ settings.

mod house_rules;

use egui::Ui;

use super::{
    Desk,
    widgets::{layout, text},
};

#[derive(Default)]
pub(super) struct Rulebook;

impl Rulebook {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        layout::page(ui, "rules", |ui| {
            ui.label(text::title("Rules"));
            house_rules::show(ui, desk);
        });
    }
}
