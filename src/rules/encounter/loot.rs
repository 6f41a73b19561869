use serde::{Deserialize, Serialize};

use super::Encounter;
use crate::rules::{
    character::{Coins, Item},
    is_default,
};

/// What there is to find in an encounter, until someone is given it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Loot {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) coins: Coins,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) items: Vec<Item>,
}

impl Encounter {
    /// Adds what the enemies who are down carry to the loot.
    pub(crate) fn search_the_fallen(&mut self) -> Result<(), String> {
        for enemy in self.enemies.iter().filter(|enemy| enemy.creature.is_down()) {
            let build = &enemy.creature.sheet.build;
            self.loot.coins = self.loot.coins.with(build.coins)?;
            for item in build.gear.iter().filter(|item| item.quantity.get() > 0) {
                item.clone().put_among(&mut self.loot.items);
            }
        }
        Ok(())
    }
}
