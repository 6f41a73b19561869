//! The circus: tricks, roles and the four acts.
//!
//! A [`Show`] is a draft that may be wrong. With its [`ShowContext`] it becomes a [`Bill`], and
//! [`Bill::step`] moves a [`ShowState`] through that one [`ShowMove`] at a time.

mod act;
mod effect;
#[cfg(test)]
pub(crate) mod fixtures;
mod house_rules;
mod id;
mod levelling;
mod payout;
mod performer;
mod plan;
mod play;
pub(crate) mod roles;
mod scores;
#[cfg(test)]
mod tests;
mod trick;
mod wording;

pub(crate) use self::{
    act::{Act, Slot, SlotSet},
    effect::{AppliesTo, Effect, Influence},
    house_rules::{HouseRules, RingmasterReward, TraitBonus, TrickResult},
    id::{Id, PerformerId},
    payout::{Payouts, ShowOutcome, Terms},
    performer::{Kind, LastImport, Performer, Wish},
    plan::*,
    play::*,
    roles::Role,
    scores::{Gain, ScoreKind, Scores},
    trick::{Trait, Trick},
    wording::{LineKind, RolledDie, StoryLine},
};

/// Half a level, rounded up, as every circus rule means it.
pub(crate) fn half(level: i32) -> i32 {
    (level + 1) / 2
}
