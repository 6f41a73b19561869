//! How the systems answer damage and a night's rest.

use super::{CastOdds, Caster, Surroundings, System, Track};
use crate::rules::{
    character::{Activity, Character, Reactions},
    dice::{Step, Table},
};

impl Caster {
    pub(super) fn casts_as(&self, system: System) -> bool {
        self.casting().systems.contains(&system)
    }

    /// What a night's rest may come to, or why it is not allowed now.
    pub(crate) fn rest_odds(&self) -> Result<CastOdds, String> {
        self.character.allows(&Activity::Rest)?;
        Ok(match self.casts_as(System::Witch) {
            true => self.forecast_gaze(),
            false => CastOdds::certain("Heals, restores Focus Points and starts a new day."),
        })
    }
}

impl Reactions for Caster {
    fn character(&mut self) -> &mut Character {
        &mut self.character
    }

    fn after_damage(&mut self, amount: i32, table: &mut Table<'_>) -> Step {
        self.wizard_is_hit(amount, table)
    }

    fn may_sleep(&mut self, table: &mut Table<'_>) -> Step<bool> {
        Ok(!self.casts_as(System::Witch) || self.meet_gaze(table)?)
    }

    fn after_sleep(&mut self, table: &mut Table<'_>) {
        self.wizard_sleeps(table);
        self.set(Track::Shame, 0, table);
        self.set(Track::Confidence, 0, table);
    }

    fn new_day(&mut self, table: &mut Table<'_>) {
        self.set(Track::LockedOut, 0, table);
        self.casting_mut().sorcerer.weakened = None;
        if self.casts_as(System::Cleric) {
            self.cleric_new_day(table);
        }
    }
}

/// Rests each of `party` in turn, then offers one dawn for the shamans' `surroundings`.
pub(crate) fn rest_party(
    party: &mut [Caster],
    surroundings: &mut Surroundings,
    table: &mut Table<'_>,
) -> Step {
    for caster in party {
        table.heading(&caster.character.name);
        match caster.character.allows(&Activity::Rest) {
            Ok(()) => Activity::Rest.perform(caster, table)?,
            Err(reason) => table.alarm(reason),
        }
    }
    let options = [("Yes, dawn comes", true), ("No", false)];
    if !surroundings.is_calm() && table.choose("Does a dawn pass over the elements?", options)? {
        let mut land = Caster { surroundings: surroundings.clone(), ..Caster::default() };
        table.heading("Dawn");
        land.dawn_or_dusk(table);
        *surroundings = land.surroundings;
    }
    Ok(())
}
