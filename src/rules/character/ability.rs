use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Amount, Outcomes, SheetEffect, magic::SpellDefence, name_or_more::name_or_more};
use crate::rules::{Traits, dice::Damage, is_default};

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
    pub(crate) defence: Option<SpellDefence>,
    /// Of its save. `None` is the class DC.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dc: Option<Amount>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) outcomes: Outcomes,
    /// What it puts on whoever uses it, or on its targets, with no roll.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) effect: Option<SheetEffect>,
    /// Whether it must recharge, or has only so many uses.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) limited: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) description: String,
}

name_or_more!(Ability, "a feat or an ability, or its name");

impl Ability {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
