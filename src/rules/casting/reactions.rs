//! How a caster's systems answer damage, an ambush and a night's rest.

use super::{CastOdds, Caster};
use crate::rules::{
    character::{Activity, Creature, Reactions},
    dice::{Step, Table},
};

impl Caster {
    pub(crate) fn be_surprised(&mut self, table: &mut Table<'_>) -> Step {
        self.systems().try_for_each(|system| system.when_surprised(self, table))
    }

    /// What a night's rest may come to, or why it is not allowed now.
    pub(crate) fn rest_odds(&self) -> Result<CastOdds, String> {
        self.creature().allows(&Activity::Rest)?;
        let odds = self.systems().find_map(|system| system.rest_odds(self));
        Ok(odds.unwrap_or_else(|| {
            CastOdds::certain("Heals, restores Focus Points and starts a new day.")
        }))
    }
}

impl Reactions for Caster {
    fn creature_mut(&mut self) -> &mut Creature {
        Caster::creature_mut(self)
    }

    fn may_block(&mut self) -> bool {
        !self.scene.in_encounter || self.creature().has_shield_block()
    }

    fn after_damage(&mut self, amount: i32, table: &mut Table<'_>) -> Step {
        self.systems().try_for_each(|system| system.after_damage(self, amount, table))
    }

    fn may_sleep(&mut self, table: &mut Table<'_>) -> Step<bool> {
        let mut sleeps = true;
        for system in self.systems() {
            sleeps &= system.may_sleep(self, table)?;
        }
        Ok(sleeps)
    }

    fn after_sleep(&mut self, table: &mut Table<'_>) {
        for system in self.systems() {
            system.after_sleep(self, table);
        }
    }

    fn new_day(&mut self, table: &mut Table<'_>) {
        for system in self.systems() {
            system.new_day(self, table);
        }
    }
}
