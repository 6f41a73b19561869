use serde::{Deserialize, Serialize};

use super::{Attribute, ConditionName, Conditions, Hazard, Sheet, Stats, defences::heals_by_void};
use crate::rules::{
    Check, Level, Traits,
    dice::{Damage, DamageType},
    is_default,
};

/// A PC, an act, a companion or an enemy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Creature {
    pub(crate) name: String,
    /// What its proficiencies count. A stat block may state one outside this range.
    pub(crate) level: Level,
    /// Those that no effect holds, and so last until something ends them.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) conditions: Conditions,
    pub(crate) sheet: Sheet,
}

impl Creature {
    pub(crate) const SHIELD_BLOCK: &str = "Shield Block";

    pub(crate) fn new(name: impl Into<String>, level: Level) -> Self {
        Self { name: name.into(), level, ..Self::default() }
    }

    pub(crate) fn stats(&self) -> Stats<'_> {
        Stats::new(&self.sheet, self.level, &self.conditions)
    }

    pub(crate) fn attribute(&self, attribute: Attribute) -> i32 {
        self.sheet.build.attribute(attribute)
    }

    /// Whether it has the condition from anywhere: set, held by an effect, or brought by another.
    pub(crate) fn is(&self, name: ConditionName) -> bool {
        self.stats().conditions().has(name)
    }

    pub(crate) fn hazard(&self) -> Option<Hazard> {
        self.sheet.build.stat_block.as_ref()?.hazard
    }

    pub(crate) fn usual_initiative(&self) -> Check {
        let own = self.sheet.build.stat_block.as_ref().and_then(|block| block.initiative.clone());
        own.unwrap_or(Check::Perception)
    }

    /// Dead or unconscious.
    pub(crate) fn is_down(&self) -> bool {
        self.is(ConditionName::Dead) || self.is(ConditionName::Unconscious)
    }

    /// Whether the vitality or the void in `damage` is the one that hurts this creature.
    pub(crate) fn is_hurt_by(&self, damage: &Damage) -> bool {
        let by_void = heals_by_void(&self.sheet.build.traits);
        let harmful = if by_void { DamageType::Vitality } else { DamageType::Void };
        damage.parts().iter().any(|part| part.kind == harmful)
    }

    /// Whether healing with these `traits` is of the sort that it takes.
    pub(crate) fn is_healed_by(&self, traits: &Traits) -> bool {
        !traits.has(if heals_by_void(&self.sheet.build.traits) { "vitality" } else { "void" })
    }

    pub(crate) fn has_shield_block(&self) -> bool {
        let build = &self.sheet.build;
        build.shield.is_some() && build.has_feat(Self::SHIELD_BLOCK) && !self.sheet.reaction_spent
    }

    /// As it was before any fight.
    pub(crate) fn unhurt(&self) -> Self {
        let Sheet { mut build, modifiers, spells, dies_at_0_hp, .. } = self.sheet.clone();
        build.daily_uses.iter_mut().for_each(|daily| daily.used = Default::default());
        if let Some(shield) = &mut build.shield {
            (shield.damage, shield.raised) = Default::default();
        }
        let sheet = Sheet { build, modifiers, spells, dies_at_0_hp, ..Sheet::default() };
        Self { sheet, ..Self::new(&self.name, self.level) }
    }

    /// The highest value of the condition, set or held by an effect.
    pub(crate) fn value(&self, name: ConditionName) -> i32 {
        self.stats().conditions().value(name)
    }
}
