//! What a change to the week would gain.

use egui::Ui;

use crate::{
    rules::{forecast::Figures, words},
    ui::widgets::odds,
};

/// `With Beer: −2.1 gp`.
pub(super) fn would(change: &str, gain: Figures) -> String {
    let sign = if gain.profit >= 0.05 {
        "+"
    } else if gain.profit <= -0.05 {
        "−"
    } else {
        ""
    };
    format!("{change}: {sign}{}", words::gold(gain.profit.abs()))
}

/// Both figures of a change, added from the right.
pub(super) fn gains(ui: &mut Ui, gain: Option<Figures>) {
    let chance = gain.filter(|gain| gain.changes_the_chance());
    let chance = chance.map(|gain| odds::change(ui, gain.good_show));
    let profit = gain.map(|gain| odds::signed_change(ui, gain.profit, " gp"));
    for change in [chance, profit] {
        let size = egui::vec2(62.0, 16.0);
        ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.set_min_width(size.x);
            change.map(|change| ui.label(change.small()));
        });
    }
}
