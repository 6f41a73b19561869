//! The strikes, and the switches that change them.

use egui::Ui;

use super::{OpenSheet, Totals};
use crate::{
    rules::{
        character::{NamedModifier, Sheet, Stat, Stats, Strike},
        dice::{Damage, DamagePart},
        words::{Signed, capitalised, join},
    },
    ui::{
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
        switches(ui, open_sheet, totals.now.sheet);
    });
}

pub(super) fn strike(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    totals: Totals<'_>,
    strike: &Strike,
) {
    let name = &strike.name;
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
                &open_sheet.performer.id,
            );
        }
        if let Some(critical) = totals.now.damage(strike, true) {
            open_sheet.damage_button(ui, format!("{name} critical damage"), "Crit", critical);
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
        if modifier_switch(ui, modifier) {
            open_sheet.edit_sheet("Switch a modifier", move |sheet| {
                sheet.build.strikes[index].modifiers[place].switch()
            });
        }
    }
}

fn modifier_switch(ui: &mut Ui, modifier: &NamedModifier) -> bool {
    let mut label = format!("{} {}", modifier.name, Signed(modifier.value.get()));
    // One feat may give several, which only their targets tell apart.
    if let [only] = modifier.to.as_slice() {
        label += &format!(" {only}");
    }
    button::switch(ui, !modifier.off, &label).on_hover_text(modifier.summary()).clicked()
}

/// The effects and the situational modifiers that this character has.
fn switches(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, sheet: &Sheet) {
    let modifiers: Vec<_> =
        sheet.build.modifiers.iter().enumerate().filter(|(_, one)| one.is_a_switch()).collect();
    if sheet.build.effects.is_empty() && modifiers.is_empty() {
        return;
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
        for effect in &sheet.build.effects {
            let label = match effect.damage.as_slice() {
                [extra] if effect.only_adds_damage() => format!("{} {}", effect.name, extra.damage),
                _ => effect.name.clone(),
            };
            if button::switch(ui, effect.on, &label).on_hover_text(effect.summary()).clicked() {
                open_sheet.switch(effect);
            }
        }
        for (index, modifier) in modifiers {
            if modifier_switch(ui, modifier) {
                open_sheet.edit_sheet("Switch a modifier", move |sheet| {
                    sheet.build.modifiers[index].switch()
                });
            }
        }
    });
}
