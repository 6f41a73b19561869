//! The seven casting systems. Each is a set of tracks, and the procedures that move them.
//!
//! A [`Caster`] forecasts or performs an [`Action`]. The forecast is also the one place that
//! refuses an action, so a button is grey exactly when pressing it would do nothing.

mod action;
mod bard;
mod cast_odds;
mod caster;
mod cleric;
mod magic;
mod oracle;
mod rest;
mod settings;
mod shaman;
mod sorcerer;
mod spell;
mod standing;
mod surroundings;
mod system;
mod tables;
#[cfg(test)]
mod tests;
mod track;
mod witch;
mod wizard;

pub(crate) use self::{
    action::{Action, Cast, CastMethod},
    cast_odds::CastOdds,
    caster::Caster,
    cleric::preparation_cost,
    magic::Magic,
    rest::rest_party,
    settings::{CastingRules, Setting},
    spell::{Heightening, Spell, SpellDefence, SpellKind, SpellLevel, SpellRef},
    surroundings::{Circle, CircleName, Element, ElementLore, Surroundings},
    system::{Casting, System},
    tables::{grade, spell_level_dc},
    track::{Stock, Track},
    witch::Superstition,
};
