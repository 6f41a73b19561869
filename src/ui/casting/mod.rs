//! The casting panels of a sheet: one made for each system, from shared widgets.

mod actions;
mod bard;
mod cleric;
mod corrections;
mod house_rules;
mod oracle;
mod shaman;
mod sorcerer;
mod spells;
mod tracks;
mod witch;
mod wizard;

use egui::Ui;

pub(super) use self::{actions::rest_button, house_rules::house_rules};
use super::{
    open_sheet::OpenSheet,
    theme::space,
    widgets::{
        field, layout, odds, rule,
        text::{self, Tone},
    },
};
use crate::rules::{
    Keyword, Ranged,
    casting::{Caster, SpellKind, SpellLevel, SpellRef, System},
    character::Stat,
    dice::Attempt,
};

/// What a player has chosen on a panel, and not yet acted on.
#[derive(Default)]
pub(super) struct Drafts {
    correcting: Option<System>,
    miracles: Vec<SpellRef>,
    study: (String, SpellLevel),
    /// The revision at which a third spell was ticked, so that the tick lasts for one cast.
    hurried_at: Option<u64>,
}

/// One character's casting, as its panels draw it.
struct Panel<'a, 's, 'd> {
    open_sheet: &'a mut OpenSheet<'s, 'd>,
    caster: &'a Caster,
    drafts: &'a mut Drafts,
}

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: &Caster,
    drafts: &mut Drafts,
) {
    let mut panel = Panel { open_sheet, caster, drafts };
    let magic = &caster.magic;
    if magic.needs_a_system() {
        layout::callout(ui, Tone::Attention, |ui| panel.offer_systems(ui));
    }
    for &system in &magic.casting.systems {
        ui.push_id(system, |ui| layout::card(ui, |ui| panel.system(ui, system)));
    }
    if magic.casts() {
        layout::titled_card(ui, "Spellcasting", |ui| panel.other_spells(ui));
    }
}

impl Panel<'_, '_, '_> {
    fn is_hurried(&self) -> bool {
        self.drafts.hurried_at == Some(self.open_sheet.app.revision)
    }

    fn offer_systems(&mut self, ui: &mut Ui) {
        text::wrapped(ui, "This class has no casting system of its own. Which one does it use?");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::TINY;
            for choice in System::ALL.iter().copied().map(Some).chain([None]) {
                if field::toggle(ui, false, choice.map_or("None", System::label)).clicked() {
                    self.open_sheet.edit("Choose a casting system", move |performer| {
                        match (choice, &mut performer.sheet) {
                            (Some(system), Some(sheet)) => {
                                performer.magic.set_system(system, true, &mut sheet.build)
                            }
                            _ => performer.magic.casting.declined = true,
                        }
                    });
                }
            }
        });
    }

    fn system(&mut self, ui: &mut Ui, system: System) {
        layout::compact(ui);
        let is_correcting = self.drafts.correcting == Some(system);
        let (_, correct) = layout::ends(
            ui,
            |ui| ui.label(text::heading(system)),
            |ui| {
                rule::icon(ui, system.label(), system.key());
                ui.add(egui::Button::new(text::small("Correct")).selected(is_correcting))
                    .on_hover_text("Set any track by hand.")
            },
        );
        if correct.clicked() {
            self.drafts.correcting = (!is_correcting).then_some(system);
        }
        if is_correcting {
            layout::callout(ui, Tone::Plain, |ui| self.corrections(ui, system));
        }
        match system {
            System::Cleric => self.cleric(ui),
            System::Oracle => self.oracle(ui),
            System::Shaman => self.shaman(ui),
            System::Wizard => self.wizard(ui),
            System::Sorcerer => self.sorcerer(ui),
            System::Bard => self.bard(ui),
            System::Witch => self.witch(ui),
        }
    }

    /// Spell attack, DC and Focus, and the spells that no system's panel lists.
    fn other_spells(&mut self, ui: &mut Ui) {
        layout::compact(ui);
        let (stats, sheet) = (self.caster.character.stats(), &self.caster.character.sheet);
        let attack = Attempt::new("Spell attack", stats.spell_attack());
        layout::ends(
            ui,
            |ui| ui.label("Spell attack"),
            |ui| self.open_sheet.check_button(ui, attack, Stat::SpellAttack),
        );
        let dc = stats.spell_dc();
        text::explained(
            layout::figure(
                ui,
                "Spell DC",
                format!("{}{}", dc.total(), self.open_sheet.mark(Stat::SpellDc)),
            ),
            |ui| odds::sources(ui, &dc),
        );
        let pool = sheet.build.focus_points.get();
        if pool > 0 {
            let name = |ui: &mut Ui| ui.label(format!("Focus Points, of {pool}"));
            if let (_, Some(left)) = layout::ends(ui, name, |ui| {
                field::stepper(ui, "Focus Points", sheet.focus_points(), 0..=pool)
            }) {
                self.open_sheet.edit_sheet("Change Focus Points", move |sheet| {
                    sheet.focus_spent = Ranged::new(pool - left)
                });
            }
        }
        let magic = &self.caster.magic;
        let mut others: Vec<_> = magic.spells.iter().enumerate().collect();
        others.retain(|(_, spell)| {
            spell.kind != SpellKind::Levelled || magic.system_of(spell).is_none()
        });
        others.sort_by_key(|(_, spell)| (spell.kind, spell.level));
        self.castable(ui, &others);
    }
}
