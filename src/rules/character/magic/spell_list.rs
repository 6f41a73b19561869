//! The list of spells on a sheet, and which system casts each.

use std::collections::HashMap;

use super::{Spell, SpellKind, SpellLevel, SpellRef, System};
use crate::rules::{Rank, character::Sheet};

impl Sheet {
    /// Takes the spells of a newer import, and keeps what the player entered and what happened in
    /// play. The player's choice of system stands, unless it is for a `new_class`.
    pub(crate) fn update_spells_from(&mut self, mut newer: Self, new_class: bool) {
        self.list_once();
        newer.list_once();
        for spell in &mut newer.spells {
            let is_same = |old: &Spell| {
                let same_list = [old.kind, spell.kind].map(SpellKind::is_fixed);
                old.name == spell.name && same_list[0] == same_list[1]
            };
            if let Some(index) = self.spells.iter().position(is_same) {
                *spell = updated(self.spells.remove(index), std::mem::take(spell));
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

    /// Makes one entry of those for the same spell at several levels, as exports list them.
    pub(crate) fn list_once(&mut self) {
        type Identity = (String, SpellKind, Option<System>, Option<SpellLevel>, String);
        let mut places = HashMap::<Identity, usize>::new();
        for spell in std::mem::take(&mut self.spells) {
            let level = spell.kind.is_fixed().then_some(spell.level);
            let identity = (
                spell.name.clone(),
                spell.kind,
                self.system_of(&spell),
                level,
                spell.source.clone(),
            );
            let place = *places.entry(identity).or_insert(self.spells.len());
            match self.spells.get_mut(place) {
                Some(first) => first.absorb(spell),
                None => self.spells.push(spell),
            }
        }
    }

    /// Switches a casting system on or off. Whoever has one is at least trained in casting.
    pub(crate) fn set_system(&mut self, system: System, is_on: bool) {
        if is_on {
            self.add_system(system);
            let rank = &mut self.build.spellcasting.rank;
            *rank = Rank::Trained.max(*rank);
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

    pub(crate) fn change_spell(&mut self, place: usize, change: impl FnOnce(&mut Spell)) {
        if let Some(spell) = self.spells.get_mut(place) {
            change(spell);
        }
        self.list_once();
    }

    /// Takes out the spell at `place`, if one is given, and puts `spell` there or at the end.
    pub(crate) fn replace_spell(&mut self, place: Option<usize>, spell: Option<Spell>) {
        match place.filter(|&place| place < self.spells.len()) {
            Some(place) => drop(self.spells.splice(place..=place, spell)),
            None => self.spells.extend(spell),
        }
        self.list_once();
    }

    pub(crate) fn casts(&self) -> bool {
        !self.spells.is_empty() || !self.casting.systems.is_empty()
    }

    /// The system that casts `spell`: its own if the character has that one, or else the first.
    /// Fixed spells have none.
    pub(crate) fn system_of(&self, spell: &Spell) -> Option<System> {
        let systems = &self.casting.systems;
        let own = spell.system.filter(|system| systems.contains(system));
        own.or(systems.first().copied()).filter(|_| !spell.kind.is_fixed())
    }

    pub(crate) fn spell(&self, wanted: &SpellRef) -> Option<&Spell> {
        let entries = self.spells.iter().filter(|spell| spell.covers(wanted));
        entries.min_by_key(|spell| spell.kind.is_fixed())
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

/// A spell on the sheet, after an import that lists it as `newer`.
fn updated(mut old: Spell, newer: Spell) -> Spell {
    if old.imported {
        old.source.clone_from(&newer.source);
        // An export's dice go with its levels, so they are taken or left together.
        if newer.dice.is_some() && old.heightening.is_none() {
            old.dice = None;
            old.dice_from.clear();
        }
    }
    if old.kind.is_fixed() {
        old.dice = old.dice_at(newer.level);
        old.level = newer.level;
    }
    old.absorb(newer);
    old
}
