//! The dialog that makes or changes an effect, and puts it on one character or several.

use egui::Ui;

use super::{OpenSheet, modifier_form};
use crate::{
    campaign::Procedure,
    rules::{
        Bonus, ModifierType, Ranged,
        character::{Activity, ChosenStrikes, ExtraDamage, NamedModifier, SheetEffect, Stats},
        circus::PerformerId,
        dice::{Dice, Formula},
    },
    ui::widgets::{
        Icon, button, dialog, field,
        inputs::{self, optional},
        layout,
    },
};

pub(super) struct EffectEditor {
    effect: SheetEffect,
    /// Its name when the dialog opened.
    was: String,
    bearers: Vec<PerformerId>,
}

impl EffectEditor {
    pub(super) fn new(effect: &SheetEffect, bearer: &PerformerId) -> Self {
        Self { effect: effect.clone(), was: effect.name.clone(), bearers: vec![bearer.clone()] }
    }

    pub(super) fn blank(bearer: &PerformerId) -> Self {
        Self::new(&SheetEffect::default(), bearer)
    }

    /// Says whether the dialog stays open.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        open_sheet: &mut OpenSheet<'_, '_>,
        stats: Stats<'_>,
    ) -> bool {
        let (mut starts, mut saves) = (false, false);
        let form = |ui: &mut Ui| {
            self.form(ui, stats);
            self.choose_bearers(ui, open_sheet);
            (self.effect.can_be_kept().err(), self.bearers.is_empty())
        };
        let is_open = dialog::show(ui, "Effect", 560.0, form, |ui, (refusal, is_on_nobody)| {
            let on_nobody = is_on_nobody.then(|| "Choose who it is on.".into());
            starts =
                dialog::confirm_unless(ui, refusal.as_ref().or(on_nobody.as_ref()), "Switch on");
            saves = button::item_unless(ui, refusal, "Save");
            button::item(ui, "Cancel");
        });
        if saves {
            let (effect, was) = (self.effect.clone(), self.was.clone());
            open_sheet.edit_sheet("Change an effect", move |sheet| {
                sheet.build.revise_effect(&was, effect)
            });
        } else if starts {
            let start = |id: &PerformerId| {
                (id.into(), Activity::StartEffect(Box::new(self.effect.clone())))
            };
            let all = self.bearers.iter().map(start).collect();
            open_sheet.app.play(Procedure::for_each(&self.effect.name, all));
        }
        is_open
    }

    fn form(&mut self, ui: &mut Ui, stats: Stats<'_>) {
        let effect = &mut self.effect;
        let name = layout::captioned(ui, "Name", |ui| {
            field::line(ui, "Name of the effect", &mut effect.name)
        });
        if self.was.is_empty() {
            dialog::focus_on_opening(&name);
        }
        inputs::rows(ui, "modifier", &mut effect.modifiers, |ui, modifier| {
            let form = |ui: &mut Ui| modifier_form::show(ui, modifier, stats);
            let remove = |ui: &mut Ui| button::icon(ui, Icon::DELETE, "Remove the modifier");
            !layout::ends(ui, form, remove).1.clicked()
        });
        inputs::rows(ui, "damage", &mut effect.damage, |ui, extra| {
            let mut damage = Some(extra.damage.clone());
            let (_, stays) = layout::ends(
                ui,
                |ui| ui.vertical(|ui| inputs::formula(ui, "Extra damage", &mut damage)),
                |ui| {
                    let remove = button::icon(ui, Icon::DELETE, "Remove the extra damage");
                    modifier_form::choose_strikes(ui, &mut extra.strikes, stats);
                    !remove.clicked()
                },
            );
            if let Some(damage) = damage {
                extra.damage = damage;
            }
            stays
        });
        ui.horizontal(|ui| {
            if ui.button("Add a modifier").clicked() {
                let (kind, value) = (ModifierType::Status, Bonus::new(1));
                effect.modifiers.push(NamedModifier { kind, value, ..NamedModifier::default() });
            }
            if ui.button("Add extra damage").clicked() {
                let damage = Formula::from(Dice::new(1, 6)).into();
                effect.damage.push(ExtraDamage { damage, strikes: ChosenStrikes::default() });
            }
        });
        layout::form_row(ui, "Rounds, or 0 until it is switched off", |ui| {
            field::number(ui, "Rounds", &mut effect.rounds)
        });
        button::fold(ui, "Temporary HP, a Dexterity cap, resistances", |ui| {
            layout::form_row(ui, "Temporary HP", |ui| {
                field::number(ui, "Temporary HP", &mut effect.temporary_hp)
            });
            layout::form_row(ui, "Dexterity cap", |ui| {
                optional(ui, "Capped", "Dexterity cap", &mut effect.dex_cap, Ranged::new(0))
            });
            inputs::defences(ui, &mut effect.defences);
        });
    }

    fn choose_bearers(&mut self, ui: &mut Ui, open_sheet: &OpenSheet<'_, '_>) {
        layout::section(ui, "Put it on");
        ui.horizontal_wrapped(|ui| {
            for one in open_sheet.app.campaign.party_with(Some(&open_sheet.performer.id)) {
                if open_sheet.app.campaign.may_roll(&one.id).is_err() {
                    continue;
                }
                let mut is_on = self.bearers.contains(&one.id);
                if ui.checkbox(&mut is_on, &one.creature.name).changed() {
                    self.bearers.retain(|id| *id != one.id);
                    if is_on {
                        self.bearers.push(one.id.clone());
                    }
                }
            }
        });
    }
}
