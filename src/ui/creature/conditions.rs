//! The row of conditions, persistent damage and effects, and the menu that adds to it.

use egui::Ui;

use crate::{
    campaign::Procedure,
    rules::{
        CreatureId, Keyword,
        character::{
            Activity, Condition, ConditionName, Conditions, Creature, PersistentDamage, SheetEffect,
        },
        dice::Damage,
        encounter::{AimedMove, Move},
        words::capitalised,
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{
            button, dialog, field, layout,
            text::{self, Tone},
        },
    },
};

const DETAIL_WIDTH: f32 = 250.0;
const MENU_WIDTH: f32 = 440.0;

/// For a row that wraps. Returns what opens the menu.
pub(in crate::ui) fn conditions(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    creature: &Creature,
) -> egui::Id {
    conditions_and(
        ui,
        app,
        (who, creature),
        Some(&mut |ui, app| add_effect(ui, app, who, creature)),
    )
}

type Effects<'a> = &'a mut dyn FnMut(&mut Ui, &mut AppHandle<'_>);

/// [`conditions`], with other `effects` at the foot of the menu, or with none.
pub(in crate::ui) fn conditions_and(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    (who, creature): (&CreatureId, &Creature),
    effects: Option<Effects<'_>>,
) -> egui::Id {
    ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
    for (condition, value) in creature.conditions.iter() {
        let id = ui.make_persistent_id(condition.to_string());
        let chip = match condition {
            Condition::Known(_) => button::chip(ui, condition.label(value), Tone::Bad),
            Condition::Other(_) => {
                button::chip(ui, format!("“{}”", condition.label(value)), Tone::Plain)
            }
        };
        detail(&chip, id, |ui| condition_detail(ui, app, who, condition, value));
    }
    for (index, persistent) in creature.sheet.persistent.iter().enumerate() {
        let id = ui.make_persistent_id(persistent.damage.to_string());
        let chip = button::chip(ui, &persistent.damage, Tone::Bad);
        detail(&chip, id, |ui| persistent_detail(ui, app, who, index, persistent));
    }
    for effect in creature.sheet.active_effects().filter(|effect| !effect.only_adds_damage()) {
        let id = ui.make_persistent_id((effect.label(), &effect.maker));
        let tone = match (effect.is_noticeable(), effect.helps()) {
            (false, _) => Tone::Plain,
            (true, true) => Tone::Good,
            (true, false) => Tone::Bad,
        };
        detail(&button::chip(ui, effect.label(), tone), id, |ui| {
            effect_detail(ui, app, who, effect)
        });
    }
    let label = if effects.is_some() { "+ Condition or effect" } else { "+ Condition" };
    let mut opener = button::chip(ui, label, Tone::Plain);
    // A companion's row is on its owner's sheet.
    if who.owner().is_some() {
        opener = opener.accessible_name(format!("{label}: {}", creature.name));
    }
    button::panel(&opener, |ui| {
        ui.set_width(MENU_WIDTH);
        add_condition(ui, app, who, creature);
        if let Some(effects) = effects {
            effects(ui, app);
        }
    });
    opener.id
}

fn add_effect(ui: &mut Ui, app: &mut AppHandle<'_>, who: &CreatureId, creature: &Creature) {
    layout::section(ui, "Effects");
    ui.horizontal_wrapped(|ui| {
        for effect in app.campaign.effects_to_offer(&creature.sheet) {
            if ui.button(&effect.name).on_hover_text(effect.summary()).clicked() {
                let aimed = AimedMove::new(Move::Effect(effect.into()), vec![who.clone().into()]);
                app.play(Procedure::Move(who.clone(), aimed));
                ui.close();
            }
        }
    });
}

/// The chips come and go, so a chip's panel goes by `id` and not by its place.
fn detail(chip: &egui::Response, id: egui::Id, contents: impl FnOnce(&mut Ui)) {
    let popup = egui::Popup::menu(chip).id(id).style(egui::style::StyleModifier::default());
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(DETAIL_WIDTH);
        contents(ui);
    });
}

fn condition_detail(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    condition: &Condition,
    value: i32,
) {
    let name = condition.to_string();
    let stepper = |ui: &mut Ui| {
        if condition.has_value() {
            field::stepper(ui, &name, value, Conditions::VALUES)
        } else {
            None
        }
    };
    let (_, mut new_value) = layout::ends(ui, |ui| ui.label(text::bold(&name)), stepper);
    if let Condition::Known(known) = condition {
        text::wrapped(ui, text::small(known.rule().summary));
    } else {
        text::wrapped(ui, text::small("The table’s own: a reminder, which changes no number."));
    }
    if ui.button(format!("No longer {name}")).clicked() {
        new_value = Some(0);
    }
    if let Some(value) = new_value {
        app.undergo(who, Activity::SetCondition(condition.clone(), value));
        if value == 0 {
            ui.close();
        }
    }
}

fn persistent_detail(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    index: usize,
    persistent: &PersistentDamage,
) {
    text::wrapped(ui, text::small(persistent.rule()));
    let mut helped = persistent.helped;
    if ui.checkbox(&mut helped, "Someone helps this turn").changed() {
        app.edit_creature("Help with persistent damage", who, move |one| {
            one.sheet.persistent[index].helped = helped
        });
    }
    if button::item(ui, "End it now") {
        app.undergo(who, Activity::EndPersistent(index));
    }
}

fn effect_detail(ui: &mut Ui, app: &mut AppHandle<'_>, who: &CreatureId, effect: &SheetEffect) {
    for words in [capitalised(&effect.summary()), effect.text.clone()] {
        if !words.is_empty() {
            text::wrapped(ui, text::small(words));
        }
    }
    let end = Activity::EndEffect(effect.name.clone());
    let refusal = app.campaign.creature(who).and_then(|bearer| bearer.allows(&end).err());
    if button::item_unless(ui, refusal, format!("End {}", effect.name)) {
        app.undergo(who, end);
    }
}

fn add_condition(ui: &mut Ui, app: &mut AppHandle<'_>, who: &CreatureId, creature: &Creature) {
    const COLUMNS: usize = 4;
    let mut names = ConditionName::ALL.to_vec();
    names.sort_by_key(|name| name.label());
    let id = ui.make_persistent_id("another");
    let mut typed: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let as_typed = Condition::read(&typed);
    let near = as_typed.as_ref().and_then(|(own, value)| Some((own.near()?.into(), *value)));
    let meant = near.clone().or_else(|| as_typed.clone());
    let mut chosen = None;
    ui.label(text::eyebrow("Conditions"));
    ui.columns(COLUMNS, |columns| {
        for (ui, names) in columns.iter_mut().zip(names.chunks(names.len().div_ceil(COLUMNS))) {
            button::as_entries(ui);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 22.0;
            for &name in names {
                if ui
                    .add(
                        egui::Button::new(name.label()).selected(
                            meant.as_ref().is_some_and(|(meant, _)| *meant == name.into()),
                        ),
                    )
                    .on_hover_text(name.rule().summary)
                    .clicked()
                {
                    chosen = Some((Condition::from(name), None));
                }
            }
        }
    });

    let entry = field::line_edit(&mut typed)
        .hint_text("Type Frightened 2, or 1d6 persistent fire, then Enter");
    let entry = ui.add(entry).accessible_name("Another condition");
    dialog::focus_on_opening(&entry);
    if let (Some((near, value)), Some((own, _))) = (&near, &as_typed) {
        ui.horizontal(|ui| {
            ui.label(text::note(format!(
                "Enter gives {}.",
                Condition::label(near, value.unwrap_or(1))
            )));
            if ui.button(format!("Keep “{own}” as a reminder")).clicked() {
                chosen = as_typed.clone();
            }
        });
    }
    if field::entered(&entry) && !typed.trim().is_empty() {
        match typed.parse::<Damage>() {
            Ok(damage) => {
                app.undergo(who, Activity::Damage(damage.as_persistent()));
                ui.close();
            }
            Err(_) if meant.is_some() => chosen = meant,
            Err(_) => app.notify(format!(
                "“{typed}” is neither a condition, such as Frightened 2, nor damage, \
                 such as 1d6 bleed."
            )),
        }
    } else {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    if let Some((condition, value)) = chosen {
        let value = creature.conditions.next_value(&condition, value);
        app.undergo(who, Activity::SetCondition(condition, value));
        ui.close();
    }
}
