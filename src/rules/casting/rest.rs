//! A night's rest, under every system that a character has.

use super::{CastOdds, Caster, Surroundings, System, Track};
use crate::rules::dice::{Step, Table};

impl Caster {
    fn casts_as(&self, system: System) -> bool {
        self.casting().systems.contains(&system)
    }

    pub(super) fn forecast_rest(&self) -> CastOdds {
        match self.casts_as(System::Witch) {
            true => self.forecast_gaze(),
            false => CastOdds::certain("Heals, restores Focus Points and starts a new day."),
        }
    }

    pub(super) fn rest(&mut self, table: &mut Table<'_>) -> Step {
        let told = table.told();
        if !self.casts_as(System::Witch) || self.meet_gaze(table)? {
            self.character.sleep(table)?;
            self.wizard_sleeps(table);
            self.set(Track::Shame, 0, table);
            self.set(Track::Confidence, 0, table);
        }
        // A new day comes whether or not the patron allowed any sleep.
        self.set(Track::LockedOut, 0, table);
        self.casting_mut().sorcerer.weakened = None;
        if self.casts_as(System::Cleric) {
            self.cleric_new_day(table);
        }
        if table.told() == told {
            table.note("Nothing changes.");
        }
        Ok(())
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
        caster.rest(table)?;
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
