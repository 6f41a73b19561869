//! The row of conditions, persistent damage and effects, and the menu that adds to it.

use egui::Ui;

use super::{EffectEditor, OpenSheet};
use crate::{
    rules::{
        Keyword,
        character::{Activity, Condition, ConditionName, PersistentDamage, Sheet, SheetEffect},
        dice::Damage,
    },
    ui::{
        theme::space,
        widgets::{
            Icon, button, dialog, field, layout,
            text::{self, Tone},
        },
    },
};

const DETAIL_WIDTH: f32 = 250.0;
const MENU_WIDTH: f32 = 440.0;

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    editor: &mut Option<EffectEditor>,
) {
    let performer = open_sheet.performer;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
        for (condition, value) in performer.conditions.iter() {
            let id = ui.make_persistent_id(condition.to_string());
            let chip = match condition {
                Condition::Known(_) => button::chip(ui, condition.label(value), Tone::Bad),
                Condition::Other(_) => {
                    button::chip(ui, format!("“{}”", condition.label(value)), Tone::Plain)
                }
            };
            detail(&chip, id, |ui| condition_detail(ui, open_sheet, condition, value));
        }
        if let Some(sheet) = performer.sheet() {
            for (index, persistent) in sheet.persistent.iter().enumerate() {
                let id = ui.make_persistent_id(persistent.damage.to_string());
                let chip = button::chip(ui, &persistent.damage, Tone::Bad);
                detail(&chip, id, |ui| persistent_detail(ui, open_sheet, index, persistent));
            }
            for effect in sheet.active_effects().filter(|effect| !effect.only_adds_damage()) {
                let id = ui.make_persistent_id(("effect", &effect.name));
                let chip = button::chip(ui, effect.label(), Tone::Good);
                detail(&chip, id, |ui| effect_detail(ui, open_sheet, effect));
            }
        }
        let label = if performer.has_sheet { "+ Condition or effect" } else { "+ Condition" };
        button::panel(&button::chip(ui, label, Tone::Plain), |ui| {
            ui.set_width(MENU_WIDTH);
            add_condition(ui, open_sheet);
            if let Some(sheet) = performer.sheet() {
                add_effect(ui, open_sheet, sheet, editor);
            }
        });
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
    open_sheet: &mut OpenSheet<'_, '_>,
    condition: &Condition,
    value: i32,
) {
    let name = condition.to_string();
    let stepper = |ui: &mut Ui| {
        if condition.has_value() { field::stepper(ui, &name, value, 0..=999) } else { None }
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
        open_sheet.undergo(Activity::SetCondition(condition.clone(), value));
        if value == 0 {
            ui.close();
        }
    }
}

fn persistent_detail(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    index: usize,
    persistent: &PersistentDamage,
) {
    text::wrapped(ui, text::small(persistent.rule()));
    let mut helped = persistent.helped;
    if ui.checkbox(&mut helped, "Someone helps this turn").changed() {
        open_sheet.edit_sheet("Help with persistent damage", move |sheet| {
            sheet.persistent[index].helped = helped
        });
    }
    if button::item(ui, "End it now") {
        open_sheet.undergo(Activity::EndPersistent(index));
    }
}

fn effect_detail(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, effect: &SheetEffect) {
    text::wrapped(ui, text::small(effect.summary()));
    if button::item(ui, format!("End {}", effect.name)) {
        open_sheet.undergo(Activity::EndEffect(effect.name.clone()));
    }
}

fn add_condition(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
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
                open_sheet.undergo(Activity::Damage(damage.as_persistent()));
                ui.close();
            }
            Err(_) if meant.is_some() => chosen = meant,
            Err(_) => open_sheet.app.notify(format!(
                "“{typed}” is neither a condition, such as Frightened 2, nor damage, \
                 such as 1d6 bleed."
            )),
        }
    } else {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    if let Some((condition, value)) = chosen {
        let held = open_sheet.performer.conditions.value_of(&condition);
        let value = value.unwrap_or(held + 1);
        let value = if condition.has_value() { value } else { value.min(1) };
        open_sheet.undergo(Activity::SetCondition(condition, value));
        ui.close();
    }
}

fn add_effect(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    sheet: &Sheet,
    editor: &mut Option<EffectEditor>,
) {
    let id = &open_sheet.performer.id;
    layout::section(ui, "Effects");
    let effects = open_sheet.app.campaign.effects_to_offer(sheet);

    ui.spacing_mut().item_spacing.y = 2.0;
    layout::grid(ui, effects.len(), 200.0, |ui, index| {
        let effect = &effects[index];
        let (own, several) = layout::ends(
            ui,
            |ui| {
                button::as_entries(ui);
                ui.button(&effect.name).on_hover_text(effect.summary())
            },
            |ui| {
                button::icon(
                    ui,
                    Icon::PARTY,
                    &format!("Put {} on several, or change it", effect.name),
                )
            },
        );
        if own.clicked() {
            open_sheet.undergo(Activity::StartEffect(Box::new(effect.clone())));
            ui.close();
        } else if several.clicked() {
            *editor = Some(EffectEditor::new(effect, id));
            ui.close();
        }
    });

    if button::item(ui, "New effect…") {
        *editor = Some(EffectEditor::blank(id));
    }
}
