//! The compact sheet of a companion or a familiar.

use egui::Ui;

use super::{OpenSheet, Totals, strikes};
use crate::{
    rules::character::{Companion, Conditions, Creature},
    ui::{
        creature,
        widgets::{layout, meter, text},
    },
};

pub(super) fn show(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, owner: &Creature) {
    for (index, companion) in owner.sheet.build.companions.iter().enumerate() {
        ui.push_id(index, |ui| layout::card(ui, |ui| card(ui, open_sheet, owner, companion)));
    }
}

fn card(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, owner: &Creature, companion: &Companion) {
    let name = &companion.name;
    let who = open_sheet.performer.id.companion(name);
    let (character, none) = (companion.creature(owner), Conditions::default());
    let at_rest = character.sheet.at_rest();
    let totals = Totals::new(&who, &character, &at_rest, &none);
    let stats = totals.now;
    layout::compact(ui);
    text::clipped(ui, text::eyebrow(companion.title()));
    if stats.max_hp() == 0 {
        text::wrapped(
            ui,
            text::muted("Its numbers are not on the sheet yet. Enter them under Edit."),
        );
    } else {
        text::clipped(ui, text::bold(Companion::vitals(stats)));
        let id = ui.make_persistent_id("amount");
        let mut typed: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        creature::hp_box(ui, open_sheet.app, &who, &character, &mut typed);
        ui.data_mut(|data| data.insert_temp(id, typed));
        meter::health(ui, stats.hp(), stats.max_hp());
        ui.horizontal_wrapped(|ui| creature::conditions(ui, open_sheet.app, &who, &character));
    }
    let checks: Vec<_> = stats.sheet.build.checks.keys().collect();
    layout::grid(ui, checks.len(), 150.0, |ui, place| {
        let check = checks[place];
        let roll = format!("{name}: {check}");
        layout::ends(
            ui,
            |ui| ui.label(check.to_string()),
            |ui| {
                totals.roll_button(ui, open_sheet, roll, check.clone(), |stats| stats.check(check))
            },
        );
    });
    for (place, strike) in stats.strikes().into_iter().enumerate() {
        ui.push_id(place, |ui| strikes::strike(ui, open_sheet, totals, &strike));
    }
    if !companion.notes.is_empty() {
        text::wrapped(ui, text::note(&companion.notes));
    }
}
