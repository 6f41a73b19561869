//! Using an item, or something that a night's rest restores.

use super::{Amount, Creature};
use crate::rules::{
    Ranged,
    dice::{Damage, Step, Table},
    refuse,
};

/// By its place on the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Supply {
    Item(usize),
    DailyUse(usize),
}

impl Creature {
    /// Whoever is unconscious can still have a potion taken from their belt.
    pub(crate) fn can_use(&self, supply: Supply) -> Result<(), String> {
        let build = &self.sheet.build;
        match supply {
            Supply::Item(index) => {
                let left = build.gear.get(index).map_or(0, |item| item.quantity.get());
                refuse(left == 0, "None is left.")
            }
            Supply::DailyUse(index) => {
                self.is_alive()?;
                let left = build.daily_uses.get(index).map_or(0, |daily| daily.left());
                refuse(left == 0, "No use is left until a night’s rest.")
            }
        }
    }

    /// Uses one up, and returns what its dice came to.
    pub(crate) fn use_up(&mut self, supply: Supply, table: &mut Table<'_>) -> Step<Option<Damage>> {
        self.can_use(supply)?;
        let (name, dice, left) = match supply {
            Supply::Item(index) => {
                let item = &mut self.sheet.build.gear[index];
                item.quantity = Amount::new(item.quantity.get() - i32::from(item.consumable));
                (
                    &item.name,
                    &item.dice,
                    item.consumable.then(|| format!("{} left.", item.quantity)),
                )
            }
            Supply::DailyUse(index) => {
                let daily = &mut self.sheet.build.daily_uses[index];
                daily.used = Ranged::new(daily.used.get() + 1);
                (&daily.name, &daily.dice, Some(format!("{} left today.", daily.left())))
            }
        };
        let rolled = match dice {
            Some(dice) => Some(table.damage(name, dice)?.result()),
            None => None,
        };
        if let Some(left) = left {
            table.note(left);
        }
        Ok(rolled)
    }
}
