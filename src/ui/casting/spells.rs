//! Lists of spells, each with its dice, its odds and the button that uses it.

use egui::Ui;

use super::{Panel, actions::Stakes};
use crate::{
    rules::casting::{Action, Cast, CastMethod, Spell, System},
    ui::{
        theme::space,
        widgets::{field, layout, text},
    },
};

/// One line of a list.
pub(super) struct Offer<'a> {
    /// The spell's place on the sheet.
    pub(super) place: usize,
    pub(super) spell: &'a Spell,
    /// Said after the name.
    pub(super) remark: String,
    pub(super) action: Action,
}

impl Panel<'_, '_, '_> {
    /// `cast`, as the turn's third spell if the player has said so.
    pub(super) fn casting(&self, cast: Cast) -> Action {
        Action::Cast(Cast { hurried: self.is_hurried(), ..cast })
    }

    /// Spells that are cast straight from the sheet.
    pub(super) fn castable(&mut self, ui: &mut Ui, spells: &[(usize, &Spell)]) {
        let offer = |&(place, spell)| {
            let action = self.casting(self.caster.cast_of(spell));
            Offer { place, spell, remark: String::new(), action }
        };
        self.offers(ui, "Cast", spells.iter().map(offer).collect());
    }

    /// The levelled spells of `system`.
    pub(super) fn known_spells(&mut self, ui: &mut Ui, system: System) {
        let spells = self.caster.magic.spells_of(system);
        if spells.is_empty() {
            no_spells(ui);
        }
        self.castable(ui, &spells);
    }

    /// Under a heading for each level. Spells with the same worst outcome share one line for it.
    pub(super) fn offers(&mut self, ui: &mut Ui, label: &str, offers: Vec<Offer<'_>>) {
        let (mut heading, mut owed) = (String::new(), None);
        let settle = |ui: &mut Ui, stakes: Option<Stakes>| stakes.map(|stakes| stakes.show(ui));
        for Offer { place, spell, remark, action } in offers {
            let outlook = self.caster.cast_odds(&action);
            let (group, risk) = (spell.rank_label(), Stakes::of(&outlook));
            if group != heading || (risk.is_some() && risk != owed) {
                settle(ui, owed.take());
            }
            owed = risk.or(owed);
            if group != heading {
                ui.add_space(space::TINY);
                ui.label(text::eyebrow(&group));
                heading = group;
            }
            let is_call =
                matches!(action, Action::Cast(Cast { method: CastMethod::By(System::Shaman), .. }));
            ui.push_id(place, |ui| {
                layout::ends(
                    ui,
                    |ui| name(ui, spell, &remark),
                    |ui| {
                        self.button_with_odds(ui, label, &outlook, action);
                        if !is_call {
                            self.dice(ui, spell);
                        }
                    },
                );
                if is_call {
                    ui.horizontal(|ui| {
                        let form = |element: &mut _| {
                            field::maybe_keyword(
                                ui,
                                &format!("Element of {}", spell.name),
                                element,
                                "Choose an element",
                            )
                        };
                        self.open_sheet.magic_form(
                            "Change an element",
                            &spell.element,
                            move |magic| &mut magic.spells[place].element,
                            form,
                        );
                        self.dice(ui, spell);
                    });
                }
            });
        }
        settle(ui, owed);
    }

    pub(super) fn dice(&mut self, ui: &mut Ui, spell: &Spell) {
        const LONGEST_LABEL: usize = 9;
        if let Some(dice) = self.caster.dice_of(spell) {
            let label =
                Some(dice.to_string()).filter(|label| label.chars().count() <= LONGEST_LABEL);
            self.open_sheet.damage_button(
                ui,
                format!("{} dice", spell.name),
                label.as_deref().unwrap_or("Dice"),
                dice,
            );
        }
    }
}

pub(super) fn no_spells(ui: &mut Ui) {
    text::wrapped(ui, text::muted("No spells yet. Add them under Edit."));
}

fn name(ui: &mut Ui, spell: &Spell, remark: &str) {
    let name = ui.label(format!("{}{remark}", spell.name));
    let about: Vec<_> = spell
        .learned
        .iter()
        .map(ToString::to_string)
        .chain([spell.notes.clone()])
        .filter(|fact| !fact.is_empty())
        .collect();
    if !about.is_empty() {
        name.on_hover_text(about.join(". "));
    }
}
