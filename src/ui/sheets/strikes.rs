//! The strikes, and the switches that change them.

use egui::Ui;

use super::{OpenSheet, Totals};
use crate::{
    rules::{
        CreatureId, Modifiers,
        character::{Stat, Stats, Strike},
        dice::{Adjustment, Damage, DamagePart},
        encounter::Move,
        words::{capitalised, join},
    },
    ui::{
        creature,
        rolling::DamageButton,
        theme::space,
        widgets::{button, layout, text},
    },
};

pub(super) fn show(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, totals: Totals<'_>) {
    layout::titled_card(ui, "Strikes", |ui| {
        layout::compact(ui);
        ui.spacing_mut().item_spacing.y = 2.0;
        let strikes = totals.now.strikes();
        if strikes.is_empty() {
            ui.label(text::muted("None yet. Add them under Edit."));
        }
        for (index, one) in strikes.iter().enumerate() {
            ui.push_id(index, |ui| strike(ui, open_sheet, totals, one));
            ui.add_space(space::TINY);
        }
        creature::switches(ui, open_sheet.app, totals.who, totals.now.sheet);
    });
}

pub(super) fn strike(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    totals: Totals<'_>,
    strike: &Strike,
) {
    let who = totals.who;
    let name = &match who {
        CreatureId::Companion(_, companion) => format!("{companion}: {}", strike.name),
        _ => strike.name.clone(),
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        ui.horizontal(|ui| {
            text::wrapped(ui, text::bold(name));
            let mut traits = strike.traits();
            traits.push(strike.notes.clone());
            traits.retain(|words| !words.is_empty());
            if ui.available_width() > space::HUGE {
                text::clipped(ui, text::note(traits.join(", ")));
            }
        });
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let add = |ui: &mut Ui| ui.button("Strike").accessible_name(format!("Strike with {name}"));
        let whole = button::unless(ui, totals.creature.can_move().err(), add);
        if text::explained_by(whole, "Spends an action, and rolls the attack and its damage.")
            .clicked()
        {
            open_sheet.app.make_move(who, Move::Strike(strike.name.clone()), Adjustment::default());
        }
        for (earlier, step) in (0..).zip(["", ", second attack", ", third attack"]) {
            let total = |stats: Stats<'_>| stats.attack(strike, earlier);
            totals.roll_button(ui, open_sheet, format!("{name}{step}"), Stat::Attack, total);
        }
        ui.add_space(space::TINY);
        let hit = totals.now.damage(strike, false);
        if let Some(hit) = &hit {
            let size = |damage: &Damage| damage.at_once().map_or(0, |dice| dice.typical());
            let change = size(hit) - totals.usual.damage(strike, false).as_ref().map_or(0, size);
            let dice = hit.at_once().map_or_else(|| hit.to_string(), |dice| dice.to_string());
            let label = format!("{dice}{}", open_sheet.mark(Stat::Damage));
            let sources = totals.now.damage_modifiers(strike);
            let (name, dice, change) =
                (format!("{name} damage"), hit.clone(), change.signum() as i32);
            DamageButton { name, label: &label, dice, sources, change }.show(
                ui,
                open_sheet.app,
                who,
            );
        }
        if let Some(dice) = totals.now.damage(strike, true) {
            let (name, sources) = (format!("{name} critical damage"), Modifiers::default());
            let critical = DamageButton { name, label: "Crit", dice, sources, change: 0 };
            critical.show(ui, open_sheet.app, who);
        }
        own_switches(ui, open_sheet, strike);
        if let Some(hit) = hit.filter(|_| ui.available_size_before_wrap().x > 60.0) {
            let room =
                egui::vec2(ui.available_size_before_wrap().x - space::TINY, layout::ROW_HEIGHT);
            ui.allocate_ui_with_layout(
                room,
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.add_space(space::TINY);
                    text::clipped(ui, text::note(types(&hit)));
                },
            );
        }
    });
}

/// `Slashing, 1d6 fire`.
fn types(hit: &Damage) -> String {
    let (own, others) = hit.parts().split_at(1);
    let all = own.iter().map(DamagePart::label).chain(others.iter().map(ToString::to_string));
    capitalised(&join(all.filter(|words| !words.is_empty()), ", "))
}

fn own_switches(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, strike: &Strike) {
    let Some(sheet) = open_sheet.performer.sheet() else { return };
    let Some(index) = sheet.build.strikes.iter().position(|listed| listed == strike) else {
        return;
    };
    if strike.two_hand.is_some() && button::switch(ui, strike.in_two_hands, "Two hands").clicked() {
        open_sheet.edit_sheet("Change grip", move |sheet| {
            sheet.build.strikes[index].in_two_hands ^= true
        });
    }
    for (place, modifier) in
        strike.modifiers.iter().enumerate().filter(|(_, one)| one.is_a_switch())
    {
        if creature::modifier_switch(ui, modifier) {
            open_sheet.edit_sheet("Switch a modifier", move |sheet| {
                sheet.build.strikes[index].modifiers[place].switch()
            });
        }
    }
}
