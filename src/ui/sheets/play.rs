//! The Play tab: all that a turn needs.

use egui::Ui;

use super::{OpenSheet, Totals, at_hand, checks, companions, strikes};
use crate::ui::{creature, widgets::layout};

const ROOM_FOR_TWO_COLUMNS: f32 = 520.0;
const ROOM_FOR_TWO_CARDS: f32 = 600.0;

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    totals: Totals<'_>,
    focus_spells: impl FnOnce(&mut Ui, &mut OpenSheet<'_, '_>),
) {
    let room = ui.available_width();
    if room < ROOM_FOR_TWO_COLUMNS {
        fighting(ui, open_sheet, totals, focus_spells);
        return checks::skills(ui, open_sheet, totals);
    }
    let left = (room * 0.3).max(208.0).floor();
    ui.horizontal_top(|ui| {
        layout::fixed_width(ui, left, |ui| checks::skills(ui, open_sheet, totals));
        layout::fixed_width(ui, ui.available_width(), |ui| {
            fighting(ui, open_sheet, totals, focus_spells)
        });
    });
}

fn fighting(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    totals: Totals<'_>,
    focus_spells: impl FnOnce(&mut Ui, &mut OpenSheet<'_, '_>),
) {
    strikes::show(ui, open_sheet, totals);
    let has_both =
        totals.now.sheet.build.focus_points.get() > 0 && !at_hand::is_empty(totals.creature);
    if has_both && ui.available_width() >= ROOM_FOR_TWO_CARDS {
        ui.horizontal_top(|ui| {
            let width = (ui.available_width() * 0.53).floor();
            layout::fixed_width(ui, width, |ui| at_hand::show(ui, open_sheet, totals.creature));
            layout::fixed_width(ui, ui.available_width(), |ui| focus_spells(ui, open_sheet));
        });
    } else {
        at_hand::show(ui, open_sheet, totals.creature);
        focus_spells(ui, open_sheet);
    }
    creature::other_switches(ui, open_sheet.app, totals.who, totals.now.sheet);
    checks::attributes(ui, open_sheet, totals);
    companions::show(ui, open_sheet, totals.creature);
}
