use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::{
    Check, CreatureId, Level, Ranged,
    character::{Amount, Creature, Power, Proficiency, StatBlock, Strike},
    dc_by_level,
    dice::{Damage, DamageType, Dice, Formula},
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

    /// Nameless, and with numbers that would do for its level: where the short form starts.
    pub(crate) fn ordinary(level: Level) -> Creature {
        let (mut creature, dc) = (Creature::new("", level), dc_by_level(level.get()));
        let build = &mut creature.sheet.build;
        build.stat_block =
            Some(StatBlock { level: Ranged::new(level.get()), ..StatBlock::default() });
        (build.hp.fixed, build.speed) = (Some(Amount::new(15 * level.get() + 5)), Amount::new(25));
        build.armor = Proficiency::fixed(dc - 9);
        build.checks =
            Check::senses_and_saves().map(|check| (check, Proficiency::fixed(dc - 9))).collect();
        let dice = Formula::from(Dice::new(1 + level.get() as usize / 4, 8));
        let damage = Damage::of(dice.plus(level.get()).unwrap_or(dice), DamageType::Bludgeoning);
        let proficiency = Proficiency::fixed(dc - 7);
        build.strikes.push(Strike {
            proficiency,
            damage: Some(damage),
            strength_damage: false,
            ..Strike::named("Club")
        });
        creature
    }

    pub(crate) fn power(&self) -> Option<Power> {
        self.creature.sheet.build.stat_block.as_ref()?.power
    }

    /// Makes it elite or weak, or ordinary again if it is that already.
    pub(crate) fn switch(&mut self, power: Power) {
        let block = self.creature_mut().sheet.build.stat_block.get_or_insert_default();
        block.power = (block.power != Some(power)).then_some(power);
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
