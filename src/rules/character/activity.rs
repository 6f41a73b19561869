//! What any character does or suffers, and where other rules come into it.

use super::Character;
use crate::rules::dice::{Step, Table, refuse};

/// A character together with the rules that answer what happens to them, such as a casting system.
pub(crate) trait Reactions {
    fn character(&mut self) -> &mut Character;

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

    /// Takes damage, and reacts to it.
    fn suffer(&mut self, amount: i32, table: &mut Table<'_>) -> Step {
        self.character().take_damage(amount, table);
        self.after_damage(amount, table)
    }
}

impl Reactions for Character {
    fn character(&mut self) -> &mut Character {
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Damage(i32),
    Heal(i32),
    Rest,
}

impl Activity {
    /// Its name in the log and in the Undo menu.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Damage(amount) => format!("Take {amount} damage"),
            Self::Heal(amount) => format!("Heal {amount}"),
            Self::Rest => "A night’s rest".into(),
        }
    }

    pub(crate) fn perform(&self, who: &mut impl Reactions, table: &mut Table<'_>) -> Step {
        who.character().allows(self)?;
        match self {
            Self::Damage(amount) => who.suffer(*amount, table)?,
            Self::Heal(amount) => who.character().change_hp(*amount, table),
            Self::Rest => rest(who, table)?,
        }
        Ok(())
    }
}

impl Character {
    /// Refuses an activity that is not possible now. Its button gives the same reason.
    pub(crate) fn allows(&self, activity: &Activity) -> Result<(), String> {
        match activity {
            Activity::Damage(amount) | Activity::Heal(amount) => {
                refuse(*amount <= 0, "Type an amount first.")
            }
            Activity::Rest => Ok(()),
        }
    }
}

fn rest(who: &mut impl Reactions, table: &mut Table<'_>) -> Step {
    let told = table.told();
    if who.may_sleep(table)? {
        who.character().sleep(table)?;
        who.after_sleep(table);
    }
    who.new_day(table);
    if table.told() == told {
        table.note("Nothing changes.");
    }
    Ok(())
}
