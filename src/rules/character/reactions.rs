use super::Creature;
use crate::rules::{
    Traits,
    dice::{Damage, Step, Table},
};

/// A character together with the rules that answer what happens to them, such as a casting system.
pub(crate) trait Reactions {
    fn creature_mut(&mut self) -> &mut Creature;

    /// Outside an encounter, the table knows whether they have the feat and a reaction.
    fn may_block(&mut self) -> bool {
        true
    }

    /// After a blow of `amount` has landed.
    fn after_damage(&mut self, _amount: i32, _table: &mut Table<'_>) -> Step {
        Ok(())
    }

    /// Whether a night's rest brings any sleep.
    fn may_sleep(&mut self, _table: &mut Table<'_>) -> Step<bool> {
        Ok(true)
    }

    fn after_sleep(&mut self, _table: &mut Table<'_>) {}

    /// After every night's rest, with or without sleep.
    fn new_day(&mut self, _table: &mut Table<'_>) {}

    /// Takes damage that is already rolled, and reacts to it.
    fn suffer(&mut self, damage: impl Into<Damage>, table: &mut Table<'_>) -> Step {
        let taken = self.creature_mut().take_blow(&damage.into(), Traits::NONE, false, table)?;
        self.react(taken, table)
    }

    /// The dead do not.
    fn react(&mut self, taken: i32, table: &mut Table<'_>) -> Step {
        if taken > 0 && self.creature_mut().is_alive().is_ok() {
            self.after_damage(taken, table)?;
        }
        Ok(())
    }
}

impl Reactions for Creature {
    fn creature_mut(&mut self) -> &mut Creature {
        self
    }
}
