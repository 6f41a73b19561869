//! The effects and the situational modifiers that are switched beside the strikes.

use egui::Ui;

use crate::{
    rules::{
        CreatureId,
        character::{Activity, NamedModifier, Sheet, SheetEffect},
        words::Signed,
    },
    ui::{AppHandle, theme::space, widgets::button},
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
    let mut label = format!("{} {}", modifier.name, Signed(modifier.value.get()));
    // One feat may give several, which only their targets tell apart.
    if let [only] = modifier.to.as_slice()
        && !modifier.name.contains(&only.to_string())
    {
        label += &format!(" {only}");
    }
    button::switch(ui, !modifier.off, &label).on_hover_text(modifier.summary()).clicked()
}

pub(in crate::ui) fn switches(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    sheet: &Sheet,
) {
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
                switch_effect(app, who, effect);
            }
        }
        for (index, modifier) in modifiers {
            if modifier_switch(ui, modifier) {
                app.edit_creature("Switch a modifier", who, move |one| {
                    one.sheet.build.modifiers[index].switch()
                });
            }
        }
    });
}
