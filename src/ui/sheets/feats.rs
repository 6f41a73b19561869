//! What a character is, beyond the numbers: feats, languages, senses and defences.

use egui::Ui;

use crate::{
    rules::character::Stats,
    ui::widgets::{layout, text},
};

pub(super) fn show(ui: &mut Ui, stats: Stats<'_>) {
    let facts = stats.facts();
    if !facts.is_empty() {
        layout::card(ui, |ui| {
            for (heading, words) in facts {
                ui.horizontal_top(|ui| {
                    layout::fixed_width(ui, 96.0, |ui| {
                        ui.label(text::bold(heading));
                    });
                    layout::fixed_width(ui, ui.available_width(), |ui| {
                        text::wrapped(ui, words);
                    });
                });
            }
        });
    }
    layout::titled_card(ui, "Feats and features", |ui| {
        let feats: Vec<_> =
            stats.sheet.build.feats.iter().filter(|feat| !feat.name.trim().is_empty()).collect();
        if feats.is_empty() {
            text::wrapped(
                ui,
                text::muted("Feats, languages, senses and resistances are added under Edit."),
            );
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        layout::grid(ui, feats.len(), 200.0, |ui, index| {
            text::clipped(ui, &feats[index].name);
        });
    });
}
