//! Every rule of the game, once.
//!
//! Nothing here draws, touches a file, reads a clock or makes a random number: dice arrive as
//! the faces rolled.

pub(crate) mod action;
pub(crate) mod adviser;
pub(crate) mod casting;
pub(crate) mod character;
mod check;
pub(crate) mod circus;
mod coinage;
mod creature_id;
mod dc;
mod degree;
mod degree_odds;
pub(crate) mod dice;
pub(crate) mod encounter;
pub(crate) mod forecast;
mod keyword;
mod modifier;
pub(crate) mod odds;
pub(crate) mod outlook;
pub(crate) mod prose;
mod ranged;
pub(crate) mod reference;
pub(crate) mod search;
pub(crate) mod season;
mod spread;
mod traits;
pub(crate) mod words;
pub(crate) mod write_up;

pub(crate) use self::{
    check::{Check, Rank, Save, Skill},
    creature_id::CreatureId,
    degree_odds::DegreeOdds,
    keyword::{Keyword, fold, keywords},
    modifier::{Modifier, ModifierType, Modifiers, Stack},
    ranged::{Bonus, Face, Level, Ranged, Score},
    spread::{Spread, add_scaled, pad},
    traits::Traits,
};
pub use self::{dc::dc_by_level, degree::Degree, odds::Odds};

/// Keeps a value that is at its default out of the file.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// `value`, or `other` while that is at its default.
pub(crate) fn or_else<T: Default + PartialEq>(value: T, other: T) -> T {
    if is_default(&value) { other } else { value }
}

/// Fails with `reason` if `forbidden`.
pub(crate) fn refuse(forbidden: bool, reason: impl Into<String>) -> Result<(), String> {
    if forbidden { Err(reason.into()) } else { Ok(()) }
}
