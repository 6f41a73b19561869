//! The compact sheet of a companion or a familiar.

use egui::Ui;

use super::{OpenSheet, Totals, strikes};
use crate::{
    rules::character::{Activity, Amount, Companion, Conditions, Creature},
    ui::{
        creature,
        theme::space,
        widgets::{button, field, layout, meter, text},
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
    let totals = Totals::new(&character, &at_rest, &none);
    let stats = totals.now;
    layout::compact(ui);
    text::clipped(ui, text::eyebrow(companion.title()));
    if stats.max_hp() == 0 {
        text::wrapped(
            ui,
            text::muted("Its numbers are not on the sheet yet. Enter them under Edit."),
        );
    } else {
        let facts = Companion::vitals(stats);
        let (_, change) = layout::ends(ui, |ui| ui.label(text::bold(facts)), |ui| hp_box(ui, name));
        if let Some(change) = change {
            let activity = match change {
                0.. => Activity::Heal(change.into()),
                _ => Activity::Damage((-change).into()),
            };
            open_sheet.app.undergo(&who, activity);
        }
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
        ui.push_id(place, |ui| strikes::strike(ui, open_sheet, &who, totals, &strike));
    }
    if !companion.notes.is_empty() {
        text::wrapped(ui, text::note(&companion.notes));
    }
}

/// From the right. Returns a change in HP.
fn hp_box(ui: &mut Ui, name: &str) -> Option<i32> {
    ui.spacing_mut().item_spacing.x = space::TINY;
    let id = ui.make_persistent_id("amount");
    let mut typed: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let (amount, heals) = creature::unsigned(&typed);
    let amount = amount.parse().ok().and_then(Amount::checked).map(Amount::get);
    let mut change = None;
    for (label, sign) in [("Heal", 1), ("Damage", -1)] {
        let add = |ui: &mut Ui| ui.button(label).accessible_name(format!("{label} {name}"));
        if button::unless(ui, amount.is_none().then_some("Type a number first."), add).clicked() {
            change = amount.map(|amount| sign * amount);
        }
    }
    let entry = ui.add(field::line_edit(&mut typed).id(id.with("entry")).desired_width(44.0));
    if field::entered(&entry.accessible_name(format!("Amount of {name}’s HP"))) {
        change = amount.map(|amount| if heals { amount } else { -amount });
    }
    if change.is_none() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    change
}
