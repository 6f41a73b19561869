//! What the sheets of a party share.

use std::collections::HashMap;

use super::Campaign;
use crate::rules::{
    character::{Sheet, SheetEffect},
    circus::{Performer, PerformerId},
    dice::D20Tally,
};

impl Campaign {
    /// The party, and `guest` too if they have a sheet.
    pub(crate) fn party_with(&self, guest: Option<&PerformerId>) -> Vec<&Performer> {
        let mut party: Vec<_> = self.party().collect();
        if let Some(guest) = guest.and_then(|id| self.troupe.get(id))
            && guest.has_sheet
            && !party.iter().any(|one| one.id == guest.id)
        {
            party.push(guest);
        }
        party
    }

    /// The effects on `sheet`, then those of the party that suit anyone, then the common ones.
    pub(crate) fn effects_to_offer(&self, sheet: &Sheet) -> Vec<SheetEffect> {
        let sheets = self.party().filter_map(|one| one.sheet());
        let others =
            sheets.flat_map(|other| &other.build.effects).filter(|effect| effect.suits_anyone());
        let mut offered: Vec<SheetEffect> = Vec::new();
        for effect in sheet.build.effects.iter().chain(others).chain(&SheetEffect::common()) {
            if !offered.iter().any(|listed| listed.name == effect.name) {
                offered.push(effect.switched_off());
            }
        }
        offered
    }

    /// For each performer who has any d20s in the log.
    pub(crate) fn d20_tallies(&self) -> Vec<(&str, D20Tally)> {
        let mut faces = HashMap::<String, Vec<i32>>::new();
        for entry in self.log.newest_first() {
            for check in entry.checks() {
                // Entries from version 1 have only a name, and a show's have the show's.
                let roller = match entry.roller_of(check) {
                    Some(id) => PerformerId::behind(&id).map(|id| id.to_string()),
                    None => Some(entry.who.clone()),
                };
                if let Some(roller) = roller {
                    faces.entry(roller).or_default().extend(check.new_faces());
                }
            }
        }
        let mut tallies = Vec::new();
        for one in self.troupe.iter() {
            let keys = [one.id.to_string(), one.creature.name.clone()];
            let own: D20Tally =
                keys.iter().filter_map(|key| faces.remove(key.as_str())).flatten().collect();
            if own.rolls() > 0 {
                tallies.push((one.creature.name.as_str(), own));
            }
        }
        tallies
    }
}
