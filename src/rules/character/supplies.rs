//! Using an item, or something that a night's rest restores.

use super::{Build, Creature, Item};
use crate::rules::{Ranged, dice::Table, refuse};

/// By its place on the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Supply {
    Item(usize),
    DailyUse(usize),
}

impl Build {
    /// The consumables that roll dice and are not used up, with their places in the gear.
    pub(crate) fn usable_items(&self) -> impl Iterator<Item = (usize, &Item)> {
        let is_usable =
            |item: &Item| item.consumable && item.dice.is_some() && item.quantity.get() > 0;
        self.gear.iter().enumerate().filter(move |(_, item)| is_usable(item))
    }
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

    /// The daily use of this name, in any letter case.
    pub(crate) fn daily_use(&self, name: &str) -> Option<Supply> {
        let mut uses = self.sheet.build.daily_uses.iter();
        uses.position(|daily| daily.name.eq_ignore_ascii_case(name)).map(Supply::DailyUse)
    }

    /// Only ever called once [`Self::can_use`] has allowed it.
    pub(crate) fn spend_supply(&mut self, supply: Supply, table: &mut Table<'_>) {
        match supply {
            Supply::Item(index) => {
                let item = &mut self.sheet.build.gear[index];
                if item.consumable {
                    table.note(item.use_once());
                }
            }
            Supply::DailyUse(index) => {
                let daily = &mut self.sheet.build.daily_uses[index];
                daily.used = Ranged::new(daily.used.get() + 1);
                table.note(format!("{} left today.", daily.left()));
            }
        }
    }
}
