//! The circus: tricks, roles, the four acts and the season around them.
//!
//! A [`Show`] is a draft that may be wrong. With its [`Setting`] it becomes a [`Programme`],
//! which is legal, and [`Programme::step`] moves a [`Stage`] through it one [`Move`] at a time.

mod act;
mod effect;
mod explain;
#[cfg(test)]
pub(crate) mod fixtures;
mod house_rules;
mod id;
mod night;
mod payout;
mod performer;
mod placement;
mod policy;
pub(crate) mod programme;
pub(crate) mod role;
mod roll;
mod scores;
mod setting;
mod show;
mod stage;
pub(crate) mod step;
#[cfg(test)]
mod tests;
mod trick;
mod validation;
mod warnings;

pub(crate) use self::{
    act::{Act, Slot, SlotSet},
    effect::{Effect, Influence, Target},
    house_rules::{HouseRules, RingmasterReward, TraitBonus, TrickResult},
    id::{Id, PerformerId},
    night::{Beat, Deed, FinalScores, Night, Point, Replay, Stretch, Verdict},
    payout::{Outcome, Payouts, Terms},
    performer::{Kind, Performer},
    placement::{Place, Refusal},
    programme::{Billing, Programme},
    role::Role,
    roll::Roll,
    scores::{Gain, ScoreKind, Scores},
    setting::{Absence, Member, Setting},
    show::{Aim, ClownPolicy, Show, SlotPlan},
    stage::{ACTIONS, Move, Payer, Stage},
    trick::{Trait, Trick},
    validation::Fault,
};

/// Half a level, rounded up, as every circus rule means it.
pub(crate) fn half(level: i32) -> i32 {
    (level + 1) / 2
}
