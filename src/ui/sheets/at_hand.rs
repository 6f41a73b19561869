//! What a turn may reach for: the shield, consumables, daily uses, Treat Wounds and Battle Medicine.

use egui::Ui;

use super::OpenSheet;
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId,
        character::{Activity, Build, Creature, Item, Shield, Supply, Treatment},
        dice::Damage,
        encounter::{AimedMove, Move},
        words::percent,
    },
    ui::{
        rolling,
        widgets::{button, field, layout, odds, text},
    },
};

/// The rest of a long list is on the Gear tab.
const MOST_CONSUMABLES: usize = 4;
const ROOM_FOR_FACTS: f32 = 50.0;

/// Those that roll, healing first, with their places in the gear.
fn consumables(build: &Build) -> Vec<(usize, &Item)> {
    let mut found: Vec<_> = build.usable_items().collect();
    found.sort_by_key(|(_, item)| !item.dice.as_ref().is_some_and(Damage::is_healing));
    found
}

pub(super) fn is_empty(character: &Creature) -> bool {
    let build = &character.sheet.build;
    build.shield.is_none()
        && build.daily_uses.is_empty()
        && consumables(build).is_empty()
        && character.stats().treatments().is_empty()
}

pub(super) fn show(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, character: &Creature) {
    if is_empty(character) {
        return;
    }
    let build = &character.sheet.build;
    layout::titled_card(ui, "At hand", |ui| {
        layout::compact(ui);
        if let Some(held) = &build.shield {
            shield(ui, open_sheet, character, held);
        }
        for (index, item) in consumables(build).into_iter().take(MOST_CONSUMABLES) {
            let facts = item.dice.as_ref().map(ToString::to_string).unwrap_or_default();
            row(ui, &item.to_string(), &facts, |ui| {
                use_button(
                    ui,
                    open_sheet,
                    character,
                    Supply::Item(index),
                    &item.name,
                    item.dice.as_ref(),
                )
            });
        }
        for (index, daily) in build.daily_uses.iter().enumerate() {
            row(ui, &daily.name, &format!("{} of {} today", daily.left(), daily.per_day), |ui| {
                use_button(
                    ui,
                    open_sheet,
                    character,
                    Supply::DailyUse(index),
                    &daily.name,
                    daily.dice.as_ref(),
                )
            });
        }
        treat_wounds(ui, open_sheet, character);
        battle_medicine(ui, open_sheet, character);
    });
}

fn row(ui: &mut Ui, name: &str, facts: &str, buttons: impl FnOnce(&mut Ui)) {
    let left = |ui: &mut Ui| {
        ui.label(text::bold(name)).on_hover_text(facts);
        if ui.available_width() > ROOM_FOR_FACTS {
            ui.label(text::note(facts));
        }
    };
    layout::ends(ui, left, buttons);
}

fn shield(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, character: &Creature, shield: &Shield) {
    let (label, activity) = if shield.raised {
        ("Lower", Activity::LowerShield)
    } else {
        ("Raise", Activity::RaiseShield)
    };
    row(ui, &shield.name, &shield.summary(), |ui| {
        let add = |ui: &mut Ui| {
            ui.add(egui::Button::new(label).selected(shield.raised))
                .accessible_name(activity.title())
        };
        if button::unless(ui, character.allows(&activity).err(), add).clicked() {
            if shield.raised {
                open_sheet.undergo(activity);
            } else {
                open_sheet.make_move(Move::RaiseShield);
            }
        }
    });
}

/// Healing asks whom it is for. Anything else is rolled into the log.
pub(super) fn use_button(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    character: &Creature,
    supply: Supply,
    name: &str,
    dice: Option<&Damage>,
) {
    let heals = dice.is_some_and(Damage::is_healing);
    let add = |ui: &mut Ui| {
        ui.button(if heals { "Use…" } else { "Use" }).accessible_name(format!("Use {name}"))
    };
    let opener =
        ui.push_id(supply, |ui| button::unless(ui, character.can_use(supply).err(), add)).inner;
    if opener.clicked() {
        open_sheet.make_move(match supply {
            Supply::Item(_) => Move::Item(name.into()),
            Supply::DailyUse(_) => Move::Ability(name.into()),
        });
    }
}

fn treat_wounds(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, healer: &Creature) {
    let treatments = healer.stats().treatments();
    let Some(any) = treatments.first() else { return };
    let has_no_time = open_sheet.refusal(&Activity::BeTreated(any.clone()));
    let refusal = healer.can_act().err().or(has_no_time);
    if let Some((treatment, helped)) =
        treating(ui, open_sheet, ("Treat Wounds", "Treat…"), &treatments, refusal)
    {
        let (helper, activity) = (open_sheet.who(), Activity::BeTreated(treatment.clone()));
        open_sheet.app.play(Procedure::Help { helper, helped, activity });
    }
}

fn battle_medicine(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, healer: &Creature) {
    let (treatments, refusal) = (healer.stats().battle_treatments(), healer.can_move().err());
    let names = (Treatment::BATTLE_MEDICINE, "Patch up…");
    if let Some((treatment, patient)) = treating(ui, open_sheet, names, &treatments, refusal)
        && let Some(dc) = treatment.attempt.dc
    {
        let aimed = AimedMove::new(Move::BattleMedicine(dc), vec![patient.into()]);
        open_sheet.app.play(Procedure::Move(open_sheet.who(), aimed));
    }
}

/// A row whose `verb` asks for one of `treatments` and a patient, and returns them once chosen.
fn treating<'a>(
    ui: &mut Ui,
    open_sheet: &OpenSheet<'_, '_>,
    (name, verb): (&str, &str),
    treatments: &'a [Treatment],
    refusal: Option<String>,
) -> Option<(&'a Treatment, CreatureId)> {
    let key = ui.make_persistent_id(name);
    let remembered = ui.data(|data| data.get_temp(key)).filter(|&index| index < treatments.len());
    let index = remembered.or_else(|| Treatment::best_of(treatments))?;
    let treatment = &treatments[index];
    let chances = treatment.attempt.odds().unwrap_or_default();
    let dc = |index: usize| format!("DC {}", treatments[index].attempt.dc.unwrap_or_default());
    let mut patient = None;
    row(ui, name, &format!("{} · {}", dc(index), percent(chances.success(), 0)), |ui| {
        let opener = button::unless(ui, refusal, |ui| ui.button(verb));
        button::panel(&opener, |ui| {
            ui.set_width(300.0);
            let mut chosen = index;
            field::segments(ui, &mut chosen, (0..treatments.len()).map(|index| (index, dc(index))));
            if chosen != index {
                ui.data_mut(|data| data.insert_temp(key, chosen));
            }
            odds::table(ui, chances);
            let [success, critical] = [false, true].map(|critical| treatment.dice(critical));
            let mean = treatment.mean_healing();
            text::wrapped(
                ui,
                text::note(format!(
                    "Heals {success}, or {critical} on a critical success: {mean:.1} HP on average."
                )),
            );
            ui.separator();
            button::as_entries(ui);
            let area = open_sheet.app.campaign.area(&[&open_sheet.who()]);
            patient = rolling::entries(ui, &area, &area.allies(), "Treat");
            if patient.is_some() {
                ui.close();
            }
        });
    });
    Some((treatment, patient?))
}
