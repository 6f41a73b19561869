//! The form for one modifier.

use egui::Ui;

use crate::{
    rules::{
        Check, Keyword,
        character::{ChosenStrikes, NamedModifier, Scope, Stat, Stats, StrikeKind},
        words::{count, list},
    },
    ui::{
        theme::space,
        widgets::{button, field, inputs, layout, text},
    },
};

/// Value, type and targets, in one row.
pub(in crate::ui) fn show(ui: &mut Ui, modifier: &mut NamedModifier, stats: Stats<'_>) {
    field::modifier(ui, "Value", &mut modifier.value);
    field::keyword(ui, "Type of modifier", &mut modifier.kind);
    let label = if modifier.to.is_empty() {
        "to what?".into()
    } else {
        format!("to {}", list(&modifier.to))
    };
    let opener = ui.scope(|ui| {
        ui.set_max_width(190.0);
        ui.add(egui::Button::new(label).truncate()).accessible_name("Applies to")
    });
    button::panel(&opener.inner, |ui| {
        ui.set_width(420.0);
        let checks = Check::senses_and_saves().chain(stats.sheet.build.skills()).map(Scope::from);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
            for target in Stat::ALL.iter().copied().map(Scope::from).chain(checks) {
                if field::toggle(ui, modifier.to.contains(&target), &target).clicked() {
                    add_or_remove(&mut modifier.to, target);
                }
            }
        });
        let mut with: Vec<_> = modifier.with.iter().map(String::from).collect();
        layout::captioned(ui, "Only with, or against", |ui| {
            inputs::commas(ui, "Traits", "such as fear, fire", &mut with)
        });
        modifier.with = with.into();
    });
    if modifier.reaches_strikes() {
        choose_strikes(ui, &mut modifier.strikes, stats);
    }
}

pub(super) fn choose_strikes(ui: &mut Ui, chosen: &mut ChosenStrikes, stats: Stats<'_>) {
    let label = match (chosen.kind, chosen.names.len()) {
        (None, 0) => "all strikes".into(),
        (Some(kind), 0) => format!("{kind} strikes"),
        (_, many) => count(many, "strike"),
    };
    button::panel(&ui.button(label).accessible_name("Which strikes"), |ui| {
        let kinds = [
            (None, "Any"),
            (Some(StrikeKind::Melee), "Melee"),
            (Some(StrikeKind::Ranged), "Ranged"),
        ];
        field::segments(ui, &mut chosen.kind, kinds);
        ui.label(text::note("Only these:"));
        let mut strikes = stats.strikes();
        strikes.dedup_by(|one, other| one.key() == other.key());
        for strike in strikes {
            let mut is_on = chosen.names.iter().any(|name| name == strike.key());
            if ui.checkbox(&mut is_on, &strike.name).changed() {
                add_or_remove(&mut chosen.names, strike.key().into());
            }
        }
    });
}

fn add_or_remove<T: PartialEq>(all: &mut Vec<T>, one: T) {
    if all.contains(&one) {
        all.retain(|other| *other != one);
    } else {
        all.push(one);
    }
}
