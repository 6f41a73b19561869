//! What is set for the show as a whole.

use egui::Ui;

use crate::{
    campaign::ResolvedShow,
    ui::{
        AppHandle,
        theme::space,
        widgets::{field, layout},
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    layout::ruled_heading(ui, "The whole show");
    ui.spacing_mut().item_spacing.x = space::HUGE;
    app.show_form("Change the show’s settings", |show| {
        layout::grid(ui, 2, 280.0, |ui, column| {
            if column == 1 {
                layout::form_row(ui, "Send in the clowns for", |ui| {
                    field::keyword(ui, "Clown policy", &mut show.clowns)
                });
                if resolved.bill.barker.is_some() {
                    ui.checkbox(&mut show.barker_raises, "The Barker raises the maximum");
                }
                layout::captioned(ui, "Notes", |ui| {
                    field::paragraph(ui, "Notes for the show", &mut show.notes)
                });
                return;
            }
            for (name, score) in [
                ("Starting Anticipation", &mut show.anticipation),
                ("Starting Excitement", &mut show.excitement),
                ("Maximum Anticipation", &mut show.max_anticipation),
            ] {
                layout::form_row(ui, name, |ui| field::number(ui, name, score));
            }
        });
    });
}
