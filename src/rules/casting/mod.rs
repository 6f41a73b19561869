//! The casting systems. Each has one file or folder, with its tracks, actions, rest and settings,
//! and this file is the only other one that lists it.
//!
//! A [`Caster`] gives the odds of an [`Action`], or performs it. The odds are also the one place
//! that refuses an action, so a button is grey exactly when pressing it would do nothing.

mod adjustment;
pub(crate) mod bard;
mod cast;
mod cast_odds;
mod caster;
pub(crate) mod cleric;
mod correction;
mod levels;
mod magic;
pub(crate) mod oracle;
mod reactions;
mod settings;
pub(crate) mod shaman;
pub(crate) mod sorcerer;
mod spell;
mod system_rules;
#[cfg(test)]
mod tests;
mod track;
pub(crate) mod witch;
pub(crate) mod wizard;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::system_rules::{ActionRules, SystemRules};
pub(crate) use self::{
    cast::{Cast, CastMethod},
    cast_odds::CastOdds,
    caster::Caster,
    correction::Correction,
    levels::{grade, spell_level_dc},
    magic::Magic,
    reactions::rest_party,
    settings::{CastingRules, Setting},
    shaman::{Circle, Element, Surroundings},
    spell::{Heightening, OtherDice, Spell, SpellDefence, SpellKind, SpellLevel, SpellRef},
    track::{Stock, Track},
};
use crate::rules::{is_default, keywords};

keywords! {
    pub(crate) enum System: "a casting system" {
        Cleric = "cleric", "Cleric";
        Oracle = "oracle", "Oracle";
        Shaman = "shaman", "Shaman";
        Wizard = "wizard", "Wizard";
        Sorcerer = "sorcerer", "Sorcerer";
        Bard = "bard", "Bard";
        Witch = "witch", "Witch";
    }
}

impl System {
    fn rules(self) -> &'static dyn SystemRules {
        match self {
            Self::Cleric => &cleric::ClericRules,
            Self::Oracle => &oracle::OracleRules,
            Self::Shaman => &shaman::ShamanRules,
            Self::Wizard => &wizard::WizardRules,
            Self::Sorcerer => &sorcerer::SorcererRules,
            Self::Bard => &bard::BardRules,
            Self::Witch => &witch::WitchRules,
        }
    }
}

/// Anything a caster does that moves a track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Cast(Cast),
    Correct(Correction),
    Adjusted(adjustment::Adjusted),
    Cleric(cleric::ClericAction),
    Oracle(oracle::OracleAction),
    Shaman(shaman::ShamanAction),
    Wizard(wizard::WizardAction),
    Bard(bard::BardAction),
    Witch(witch::WitchAction),
}

impl Action {
    fn rules(&self) -> &dyn ActionRules {
        match self {
            Self::Cast(cast) => cast,
            Self::Correct(correction) => correction,
            Self::Adjusted(adjusted) => adjusted,
            Self::Cleric(action) => action,
            Self::Oracle(action) => action,
            Self::Shaman(action) => action,
            Self::Wizard(action) => action,
            Self::Bard(action) => action,
            Self::Witch(action) => action,
        }
    }
}

/// The systems that a character casts by, and the tracks of each.
///
/// A system that is switched off keeps its tracks, in case it is switched on again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Casting {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) systems: BTreeSet<System>,
    /// The player was offered a system and wants none.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) declined: bool,
    /// Overrides the highest spell level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) highest_level: Option<SpellLevel>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cleric: cleric::Cleric,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) oracle: oracle::Oracle,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shaman: shaman::Shaman,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) wizard: wizard::Wizard,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sorcerer: sorcerer::Sorcerer,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bard: bard::Bard,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) witch: witch::Witch,
}
