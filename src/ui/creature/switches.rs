//! The effects and the situational modifiers that are switched on and off.

use egui::Ui;

use crate::{
    rules::{
        CreatureId,
        character::{Activity, NamedModifier, Sheet, SheetEffect},
        words::{Signed, join, list},
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{button, layout},
    },
};

/// Extra damage comes and goes too often to be logged.
pub(in crate::ui) fn switch_effect(
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    effect: &SheetEffect,
) {
    if effect.only_adds_damage() {
        let switched = SheetEffect { on: !effect.on, ..effect.clone() };
        app.edit_creature(format!("Switch {}", effect.name), who, |one| {
            one.sheet.build.put_effect(switched)
        });
    } else if effect.on {
        app.undergo(who, Activity::EndEffect(effect.name.clone()));
    } else {
        app.undergo(who, Activity::StartEffect(effect.clone().into()));
    }
}

/// Says whether it was pressed.
pub(in crate::ui) fn modifier_switch(ui: &mut Ui, modifier: &NamedModifier) -> bool {
    button::switch(ui, !modifier.off, &label(modifier)).on_hover_text(modifier.summary()).clicked()
}

/// One feat may give several, which only their targets tell apart. A name that is just its target
/// leaves only the moment to tell.
fn label(NamedModifier { name, value, to, when, .. }: &NamedModifier) -> String {
    let target = match to.as_slice() {
        [first, second, _, _, ..] => format!("{}…", join([first, second], ", ")),
        few => list(few),
    };
    let more = match (name.to_lowercase(), target.to_lowercase()) {
        (name, target) if name == target => when.as_str(),
        (name, target) if name.contains(&target) => "",
        _ => &target,
    };
    format!("{name} {} {more}", Signed(value.get())).trim().into()
}

/// Those that bear on strikes, for the foot of their card.
pub(in crate::ui) fn switches(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    sheet: &Sheet,
) {
    let modifiers = situational(sheet, NamedModifier::reaches_strikes);
    if sheet.build.effects.is_empty() && modifiers.is_empty() {
        return;
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
        for effect in &sheet.build.effects {
            let label = match effect.damage.as_slice() {
                [extra] if effect.is_sneak_attack() => {
                    format!("{} {} on any target", effect.name, extra.damage)
                }
                [extra] if effect.only_adds_damage() => format!("{} {}", effect.name, extra.damage),
                _ => effect.name.clone(),
            };
            let mut meaning = effect.summary();
            if effect.is_sneak_attack() {
                meaning += ". Against a target that is off-guard it counts without this.";
            }
            if button::switch(ui, effect.on, &label).on_hover_text(meaning).clicked() {
                switch_effect(app, who, effect);
            }
        }
        modifier_switches(ui, app, who, &modifiers);
    });
}

/// A card for the rest, if there are any.
pub(in crate::ui) fn other_switches(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    sheet: &Sheet,
) {
    let modifiers = situational(sheet, |modifier| !modifier.reaches_strikes());
    if modifiers.is_empty() {
        return;
    }
    layout::titled_card(ui, "Situational modifiers", |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
        ui.horizontal_wrapped(|ui| modifier_switches(ui, app, who, &modifiers));
    });
}

/// With their places on the sheet.
fn situational(
    sheet: &Sheet,
    is_wanted: fn(&NamedModifier) -> bool,
) -> Vec<(usize, &NamedModifier)> {
    let all = sheet.build.modifiers.iter().enumerate();
    all.filter(|(_, one)| one.is_a_switch() && is_wanted(one)).collect()
}

fn modifier_switches(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    modifiers: &[(usize, &NamedModifier)],
) {
    for &(index, modifier) in modifiers {
        if modifier_switch(ui, modifier) {
            app.edit_creature("Switch a modifier", who, move |one| {
                one.sheet.build.modifiers[index].switch()
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Check, ModifierType, Skill, character::Stat};

    #[test]
    fn a_switch_says_nothing_twice() {
        let named = |name| {
            let stealth = vec![Check::Skill(Skill::Stealth).into()];
            let modifier = NamedModifier::new(name, stealth, ModifierType::Status, 5);
            label(&NamedModifier { when: "in woods".into(), ..modifier })
        };
        assert_eq!(
            ["Stealth", "Forest stealth", "Cloak"].map(named),
            ["Stealth +5 in woods", "Forest stealth +5", "Cloak +5 Stealth"]
        );
    }

    #[test]
    fn a_switch_says_all_that_it_is_for() {
        let to = vec![Stat::Ac.into(), Stat::Saves.into()];
        let modifier = NamedModifier::new("Trap Finder", to, ModifierType::Circumstance, 1);
        assert_eq!(label(&modifier), "Trap Finder +1 AC and All saves");
    }
}
