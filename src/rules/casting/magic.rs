//! The magic on a character's sheet.

use serde::Serialize;

use super::{Casting, Spell, SpellKind, SpellRef, System};
use crate::rules::{Rank, character::Build, is_default};

/// A character's spells, and the systems that cast them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Magic {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spells: Vec<Spell>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) casting: Casting,
}

impl Magic {
    /// Takes the spells of a newer import, and keeps what the player entered and what happened in
    /// play. The player's choice of system stands, unless it is for a `new_class`.
    pub(crate) fn update_from(&mut self, mut newer: Self, new_class: bool) {
        for spell in &mut newer.spells {
            // A focus spell's level grows with the character.
            let same = |old: &Spell| {
                old.name == spell.name
                    && (old.level == spell.level || old.kind != SpellKind::Levelled)
            };
            if let Some(index) = self.spells.iter().position(same) {
                let old = self.spells.remove(index);
                let dice = if old.imported {
                    spell.dice.take().or(old.dice)
                } else {
                    old.dice.or(spell.dice.take())
                };
                *spell = Spell { level: spell.level, dice, ..old };
            }
        }
        self.spells.retain(|spell| !spell.imported);
        self.spells.splice(..0, newer.spells);
        if new_class {
            for system in newer.casting.systems {
                self.add_system(system);
            }
        }
    }

    /// Switches a casting system on or off. Whoever has one is at least trained in casting.
    pub(crate) fn set_system(&mut self, system: System, is_on: bool, build: &mut Build) {
        if is_on {
            self.add_system(system);
            build.spellcasting.rank = build.spellcasting.rank.max(Rank::Trained);
        } else {
            self.casting.systems.remove(&system);
        }
    }

    /// Spells that name no system stay with the one that casts them now.
    fn add_system(&mut self, system: System) {
        let first = self.casting.systems.first().copied();
        if self.casting.systems.insert(system) {
            self.spells.iter_mut().for_each(|spell| spell.system = spell.system.or(first));
        }
    }

    pub(crate) fn casts(&self) -> bool {
        !self.spells.is_empty() || !self.casting.systems.is_empty()
    }

    /// The system that casts `spell`: its own if the character has that one, or else the first.
    /// Innate spells have none.
    pub(crate) fn system_of(&self, spell: &Spell) -> Option<System> {
        let systems = &self.casting.systems;
        let own = spell.system.filter(|system| systems.contains(system));
        own.or(systems.first().copied()).filter(|_| spell.kind != SpellKind::Innate)
    }

    pub(crate) fn spell(&self, wanted: &SpellRef) -> Option<&Spell> {
        self.spells.iter().find(|spell| spell.is(wanted))
    }

    /// The levelled spells that `system` casts, lowest first, with their places in the list.
    pub(crate) fn spells_of(&self, system: System) -> Vec<(usize, &Spell)> {
        let belongs = |(_, spell): &(usize, &Spell)| {
            spell.kind == SpellKind::Levelled && self.system_of(spell) == Some(system)
        };
        let mut spells: Vec<_> = self.spells.iter().enumerate().filter(belongs).collect();
        spells.sort_by_key(|(_, spell)| spell.level);
        spells
    }

    /// Whether there are levelled spells but no system to cast them by.
    pub(crate) fn needs_a_system(&self) -> bool {
        self.casting.systems.is_empty()
            && !self.casting.declined
            && self.spells.iter().any(|spell| spell.kind == SpellKind::Levelled)
    }
}
