//! One trick on the bill.

use std::sync::Arc;

use super::Member;
use crate::rules::{
    Check, Degree, Modifiers, Stack,
    circus::{ACTIONS, Act, Gain, HouseRules, ScoreKind, Slot, Trait, Trick, half},
};

/// One check of a trick, with the performer's own modifiers and the traits' bonuses.
#[derive(Clone, Debug)]
pub(crate) struct TrickCheck {
    pub(crate) check: Check,
    pub(in crate::rules::circus) own: Modifiers,
    pub(in crate::rules::circus) stack: Stack,
}

/// Cheap to clone, since a forecast makes hundreds of variants of each bill.
#[derive(Clone, Debug)]
pub(crate) struct BilledTrick {
    pub(crate) member: Arc<Member>,
    pub(crate) checks: Arc<[TrickCheck]>,
    /// The plan's checks in order, as indexes into `checks`. With none, the best three.
    pub(in crate::rules::circus) planned: [Option<u8>; ACTIONS],
    pub(crate) costar: Option<Slot>,
    /// Before anything in the show changes it.
    pub(in crate::rules::circus) dc: i32,
    pub(crate) repeat_penalty: i32,
    /// The modifiers that roles, events and upgrades put on each of its checks.
    pub(in crate::rules::circus) effects: Stack,
    pub(in crate::rules::circus) excitement_multiplier: i32,
}

impl BilledTrick {
    /// `member`'s trick, leaving out any check that they have no modifier for.
    pub(super) fn new(member: &Arc<Member>, planned: &[Check], rules: HouseRules) -> Self {
        let rate = |check: &Check| {
            let mut own = member.ratings.get(check)?.modifiers.clone();
            own.extend(member.trick.as_ref()?.trait_bonuses(check, rules));
            Some(TrickCheck { check: check.clone(), stack: own.stack(), own })
        };
        let checks: Arc<[_]> =
            member.trick_checks().iter().take(Trick::MOST_CHECKS).filter_map(rate).collect();
        let mut planned =
            planned.iter().filter_map(|check| checks.iter().position(|own| own.check == *check));
        Self {
            member: Arc::clone(member),
            planned: std::array::from_fn(|_| planned.next().map(|index| index as u8)),
            checks,
            costar: None,
            dc: member.trick.as_ref().map_or(0, |trick| trick.dc_at(member.level)),
            repeat_penalty: member.trick.as_ref().map_or(0, Trick::repeat_penalty),
            effects: Stack::default(),
            excitement_multiplier: 1,
        }
    }

    pub(crate) fn level(&self) -> i32 {
        self.member.level.get()
    }

    pub(crate) fn check(&self, index: u8) -> &TrickCheck {
        &self.checks[usize::from(index)]
    }

    pub(crate) fn check_indexes(&self) -> impl Iterator<Item = u8> + use<> {
        0..self.checks.len() as u8
    }

    /// Perform a Trick: what a check that ends in `degree` does to the scores.
    pub(crate) fn gain(&self, degree: Degree) -> Gain {
        let success = Gain::of(ScoreKind::Excitement, self.level() * self.excitement_multiplier);
        match degree {
            Degree::CriticalSuccess => Gain { anticipation: half(self.level()), ..success },
            Degree::Success => success,
            Degree::Failure => Gain::default(),
            Degree::CriticalFailure => Gain::of(ScoreKind::Excitement, -half(self.level())),
        }
    }

    /// What the bonus of `act` is worth if this trick earns it.
    pub(crate) fn act_bonus(&self, act: Act) -> i32 {
        let suits_the_finale = || self.member.has(Trait::Audience) || self.member.has(Trait::Team);
        match act {
            Act::BuildUp => half(self.level()),
            Act::BigNumber => self.level(),
            Act::Finale if suits_the_finale() => half(self.level()),
            Act::Opener | Act::Finale => 0,
        }
    }
}
