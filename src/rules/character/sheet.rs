use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Amount, Build, CombatTurn, HeroPoints, HitPoints, NamedModifier, PersistentDamage, Proficiency,
    SheetEffect, Standing, StatBlock,
    magic::{Casting, Spell},
    scope::Purpose,
};
use crate::rules::{Bonus, Check, Modifier, Ranged, Rank, is_default};

/// Wounds are kept, not current HP, so a new level raises both current and maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Health {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) damage: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) temporary: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) life_drain: Amount,
}

/// A character's sheet or a stat block, with all that play has done to it but its conditions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sheet {
    /// The name in the imported file, by which a new import finds a renamed character.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) imported_as: String,
    pub(crate) build: Build,
    /// The player's own.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) modifiers: Vec<NamedModifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) health: Health,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hero_points: HeroPoints,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) focus_spent: Ranged<0, 3>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) persistent: Vec<PersistentDamage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) turn: Option<CombatTurn>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) reaction_spent: bool,
    /// As most enemies do. Anyone else is Dying.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dies_at_0_hp: bool,
    /// Those that came from an action, and leave no switch behind. The build has the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) passing_effects: Vec<SheetEffect>,
    #[serde(skip)]
    pub(crate) standing: Standing,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spells: Vec<Spell>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) casting: Casting,
}

impl Sheet {
    /// A first sheet. Plain modifiers become fixed totals, so that no odds move.
    pub(crate) fn starting_from(plain: &BTreeMap<Check, Bonus>) -> Self {
        let trained = Proficiency::of(Rank::Trained);

        let fixed =
            plain.iter().map(|(check, total)| (check.clone(), Proficiency::fixed(total.get())));
        let build = Build {
            hp: HitPoints { base: Ranged::new(8), per_level: Ranged::new(8), fixed: None },
            speed: Ranged::new(25),
            checks: Check::senses_and_saves().map(|check| (check, trained)).chain(fixed).collect(),
            armor: trained,
            class_dc: trained,
            ..Build::default()
        };
        Self { build, ..Self::default() }
    }

    /// With no effect, no raised shield and none of the player's own modifiers: what a changed
    /// number is measured against.
    pub(crate) fn at_rest(&self) -> Self {
        let mut build = self.build.clone();
        (build.effects, build.shield) = (Vec::new(), None);
        build.modifiers.retain(|modifier| !modifier.is_a_switch());
        Self { build, ..Self::default() }
    }

    pub(crate) fn active_effects(&self) -> impl Iterator<Item = &SheetEffect> {
        let own = self.build.effects.iter().chain(&self.passing_effects);
        own.filter(|effect| effect.on).chain(self.standing.iter())
    }

    /// Those that are off too, and none that is standing.
    pub(crate) fn effects_mut(&mut self) -> impl Iterator<Item = &mut SheetEffect> {
        self.build.effects.iter_mut().chain(&mut self.passing_effects)
    }

    /// What named modifiers and effects add to a number.
    pub(super) fn modifiers_on(&self, purpose: Purpose<'_>) -> Vec<Modifier> {
        let power = self.build.stat_block.as_ref().map(StatBlock::modifiers).unwrap_or_default();
        let strikes = purpose.strike.iter().flat_map(|strike| &strike.modifiers);
        let named = self.build.modifiers.iter().chain(&power).chain(&self.modifiers);
        let mut found: Vec<_> = named.filter_map(|one| one.on(purpose)).collect();
        for effect in self.active_effects() {
            for modifier in effect.modifiers.iter().filter_map(|one| one.on(purpose)) {
                found.push(Modifier { source: effect.name.clone().into(), ..modifier });
            }
        }
        found.extend(strikes.filter_map(|one| one.on(purpose)));
        found
    }

    pub(crate) fn focus_points(&self) -> i32 {
        (self.build.focus_points.get() - self.focus_spent.get()).max(0)
    }
}
