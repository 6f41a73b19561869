//! The casting systems. Each has one file or folder, with its tracks, actions, rest and settings,
//! and this file is the only other one that lists it.
//!
//! A [`Caster`] gives the odds of an [`CasterAction`], or performs it. The odds are also the one place
//! that refuses an action, so a button is grey exactly when pressing it would do nothing.

mod adjustment;
pub(crate) mod bard;
mod blast;
mod cast;
mod cast_odds;
mod caster;
pub(crate) mod cleric;
mod correction;
mod levels;
pub(crate) mod oracle;
mod paper;
mod reactions;
mod settings;
pub(crate) mod shaman;
pub(crate) mod sorcerer;
mod spell_action;
mod system_rules;
#[cfg(test)]
mod tests;
mod track;
pub(crate) mod witch;
pub(crate) mod wizard;

use self::system_rules::{ActionRules, SystemRules};
pub(crate) use self::{
    cast::{Cast, CastMethod, CastOutcome},
    cast_odds::CastOdds,
    caster::Caster,
    correction::Correction,
    levels::{grade, spell_level_dc},
    settings::{CastingRules, Setting},
    shaman::{Circle, Element, Surroundings},
    track::{Stock, Track},
};
pub(crate) use crate::rules::character::magic::{
    AsPublished, AttackOrSave, Casting, Heightening, Learning, OtherDice, Spell, SpellKind,
    SpellLevel, SpellRef, System,
};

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
pub(crate) enum CasterAction {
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

impl CasterAction {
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
