//! What one player has entered for a spell, for everyone else who has it.

use std::collections::HashMap;

use super::Campaign;
use crate::rules::{casting::Spell, character::Build, circus::PerformerId};

impl Campaign {
    /// Those of `spells` that other sheets than that of `who` can add details to, with the
    /// details added, and their places.
    pub(crate) fn completed_spells(
        &self,
        who: &PerformerId,
        spells: &[Spell],
    ) -> Vec<(usize, Spell)> {
        let mut entered = HashMap::<String, Vec<(&Spell, i32)>>::new();
        let own = self
            .troupe
            .get(who)
            .map_or(0, |borrower| casting_modifier(&borrower.creature.sheet.build));
        for other in self.troupe.iter().filter(|other| other.id != *who) {
            for spell in &other.creature.sheet.spells {
                entered
                    .entry(spell.name.to_lowercase())
                    .or_default()
                    .push((spell, casting_modifier(&other.creature.sheet.build)));
            }
        }
        let complete = |(place, spell): (usize, &Spell)| {
            let mut completed: Option<Spell> = None;
            for &(other, theirs) in entered.get(&spell.name.trim().to_lowercase())? {
                completed = completed
                    .as_ref()
                    .unwrap_or(spell)
                    .completed_by(&other.lent(theirs, own))
                    .or(completed);
            }
            Some((place, completed?))
        };
        spells.iter().enumerate().filter_map(complete).collect()
    }
}

fn casting_modifier(build: &Build) -> i32 {
    build.attribute(build.casting_attribute.unwrap_or(build.key_attribute))
}
