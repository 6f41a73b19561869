//! What a change to the week would gain.

use egui::Ui;

use crate::{
    rules::{forecast::Figures, words},
    ui::widgets::odds,
};

/// What the columns of [`gains`] are.
pub(super) const KEY: &str = "Beside each: the change in profit, and in the chance of a good show.";

/// `+2.1 gp profit with Beer`, of the best `change` that there is. The figure comes first, since the
/// line may be cut short.
pub(super) fn best_change(change: &str, gain: Figures) -> String {
    const LEAST_SHOWN: f64 = 0.05;
    if gain.profit < LEAST_SHOWN {
        return "No change adds profit".into();
    }
    format!("+{} profit {change}", words::gold(gain.profit))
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
