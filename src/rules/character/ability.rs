use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Amount, Build, Outcomes, SheetEffect, magic::AttackOrSave, name_or_more::name_or_more,
};
use crate::rules::{
    Ranged, Traits,
    dice::{Damage, Formula},
    is_default, or_else,
};

/// A feat, a class feature, or one of a stat block's actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, remote = "Self")]
pub(crate) struct Ability {
    pub(crate) name: String,
    /// Written as a spell's are: `2`, `reaction`, `free`. Blank if it is not something to do.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) actions: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) traits: Traits,
    /// Such as `30-foot cone`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) area: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) defence: Option<AttackOrSave>,
    /// Of its save. `None` is the class DC.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dc: Option<Amount>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
    /// The name of the strike that it is made with, to whose damage its dice are then added.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) strike: String,
    /// How many attacks that strike counts as.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) attacks: Ranged<1, 3>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) outcomes: Outcomes,
    /// What it puts on whoever uses it, or on its targets, with no roll.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) effect: Option<SheetEffect>,
    /// Whether it must recharge, or has only so many uses.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) limited: bool,
    /// The rounds until it can be used again.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) recharge: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) description: String,
}

name_or_more!(Ability, "a feat or an ability, or its name");

impl Ability {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether a switch or a daily use called `brought` comes from the feat called `name`. Either
    /// may go on with a choice or a case: `Assurance (Nature)`, `Rage: thrown`.
    pub(crate) fn is_source(name: &str, brought: &str) -> bool {
        let [name, brought] =
            [name, brought].map(|name| name.split([':', '(']).next().unwrap_or(name).trim());
        name == brought
    }

    /// With whatever it lacks and `other` has.
    pub(crate) fn completed_by(self, other: Self) -> Self {
        Self {
            actions: or_else(self.actions, other.actions),
            traits: or_else(self.traits, other.traits),
            area: or_else(self.area, other.area),
            defence: self.defence.or(other.defence),
            dc: self.dc.or(other.dc),
            dice: self.dice.or(other.dice),
            outcomes: or_else(self.outcomes, other.outcomes),
            effect: self.effect.or(other.effect),
            limited: self.limited || other.limited,
            recharge: self.recharge.or(other.recharge),
            description: or_else(self.description, other.description),
            ..self
        }
    }

    /// Whether it is something to do, or has something to roll.
    pub(crate) fn can_be_used(&self) -> bool {
        !self.actions.is_empty() || !self.strike.is_empty() || self.defence.is_some()
    }
}

impl Build {
    /// The feat of this name. A daily use that has dice gives them to it, or stands in for it.
    pub(crate) fn ability(&self, name: &str) -> Option<Ability> {
        let daily = self.daily_uses.iter().find(|daily| daily.name.eq_ignore_ascii_case(name));
        let listed = self.feats.iter().find(|feat| feat.name == name).cloned();
        let mut ability = listed.or_else(|| daily.map(|_| Ability::named(name)))?;
        ability.dice = ability.dice.or_else(|| daily?.dice.clone());
        Some(ability)
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
