use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::{
    CreatureId, Ranged,
    character::{Creature, StatBlock},
    is_default,
};

/// A creature or a hazard that belongs to one encounter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Enemy {
    /// Its id within the encounter.
    pub(crate) number: u32,
    /// From the players.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hidden: bool,
    pub(crate) creature: Arc<Creature>,
}

impl Enemy {
    pub(super) fn new(number: u32, mut creature: Creature) -> Self {
        let level = Ranged::new(creature.level.get());
        let sheet = &mut creature.sheet;
        sheet.build.stat_block.get_or_insert_with(|| StatBlock { level, ..StatBlock::default() });
        sheet.dies_at_0_hp = true;
        // An enemy casts by its own slots, and has no Hero Points.
        (sheet.casting, sheet.hero_points) = Default::default();
        Self { number, hidden: false, creature: Arc::new(creature) }
    }

    pub(crate) fn id(&self) -> CreatureId {
        CreatureId::Enemy(self.number)
    }

    pub(crate) fn creature_mut(&mut self) -> &mut Creature {
        Arc::make_mut(&mut self.creature)
    }

    /// Its name without the number of a copy, and that number.
    pub(crate) fn stem(&self) -> (&str, Option<u32>) {
        let name = &self.creature.name;
        let numbered =
            name.rsplit_once(' ').and_then(|(stem, last)| Some((stem, Some(last.parse().ok()?))));
        numbered.unwrap_or((name, None))
    }
}
