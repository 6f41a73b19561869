//! The exact odds of a show, and best play.
//!
//! No rule of a show looks at the scores, so the work splits in two. The [`graph`] holds the
//! distinct states and the chances between them, found by running the rules' own step function.
//! The [`layout`] holds the scores that each state can be reached with, as dense rows.
//! [`forward`] then pushes probability through them, and [`best_play`] pulls value back.

mod advice;
mod best_play;
mod forward;
mod graph;
mod layout;
mod origin;

mod spare;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

pub use self::summary::Odds;
pub(crate) use self::{
    advice::{Advice, advise, aim_at_a_tie},
    origin::Origin,
};
use self::{
    graph::{Graph, Strategy},
    layout::{Detail, Layout},
};
pub(crate) use super::circus::Goal;
use super::{
    add_scaled,
    circus::{Bill, LegalBill, ShowMove, Terms},
};

impl Goal {
    pub(crate) fn of(self, odds: &Odds) -> f64 {
        match self {
            Self::Success => odds.good_show,
            Self::Payout => odds.mean_payout,
        }
    }

    /// What a show that ends with these scores is worth.
    fn value(self, terms: &Terms, excitement: i32, anticipation: i32) -> f64 {
        match self {
            Self::Success => terms.outcome(excitement.cmp(&anticipation)).is_good().into(),
            Self::Payout => terms.payout(excitement, anticipation) as f64,
        }
    }

    fn detail(self) -> Detail {
        match self {
            Self::Success => Detail::Margin,
            Self::Payout => Detail::BothScores,
        }
    }
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unsolved {
    #[error("This show can end in too many ways to work out exactly.")]
    TooLarge,
    #[error("The calculation was cancelled.")]
    Cancelled,
}

/// Lets another thread stop a calculation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub(crate) fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Unsolved> {
        if self.0.load(Ordering::Relaxed) { Err(Unsolved::Cancelled) } else { Ok(()) }
    }
}

/// Works out odds for one show, from one point in it.
pub(crate) struct Solver<'a> {
    bill: &'a Bill,
    origin: Origin,
    cancel: &'a Cancel,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(bill: &'a LegalBill, cancel: &'a Cancel) -> Self {
        Self::starting_at(bill, Origin::opening(bill), cancel)
    }

    pub(crate) fn starting_at(bill: &'a Bill, origin: Origin, cancel: &'a Cancel) -> Self {
        Self { bill, origin, cancel }
    }

    fn prepare(&self, play: Strategy, detail: Detail) -> Result<Layout, Unsolved> {
        let graph = Graph::new(self.bill, self.origin.state, play);
        Layout::new(graph, self.origin.spread()?, detail, self.cancel)
    }

    /// The odds when the show is played by its plan.
    pub(crate) fn odds(&self) -> Result<Odds, Unsolved> {
        let layout = self.prepare(Strategy::ByThePlan, Detail::BothScores)?;
        let chances = forward::final_chances(&layout, None, self.cancel)?;
        Ok(Odds::new(layout.final_rows(&chances), &self.bill.terms))
    }

    /// The one figure of [`Self::odds`] that `goal` asks for, which may be much quicker.
    pub(crate) fn value(&self, goal: Goal) -> Result<f64, Unsolved> {
        let layout = self.prepare(Strategy::ByThePlan, goal.detail())?;
        let chances = forward::final_chances(&layout, None, self.cancel)?;
        let values = self.final_values(&layout, goal).into_iter();
        Ok(values.zip(chances).map(|(value, chance)| value * chance).sum())
    }

    /// What best play reaches.
    pub(crate) fn best_value(&self, goal: Goal) -> Result<f64, Unsolved> {
        let layout = self.prepare(Strategy::Freely, goal.detail())?;
        Ok(best_play::solve(&layout, self.final_values(&layout, goal), None, self.cancel)?.best)
    }

    /// Each choice that is open now, with what best play reaches after it.
    pub(crate) fn choices(&self, goal: Goal) -> Result<Vec<(ShowMove, f64)>, Unsolved> {
        let layout = self.prepare(Strategy::Freely, goal.detail())?;
        let values =
            best_play::solve(&layout, self.final_values(&layout, goal), None, self.cancel)?;
        Ok(self.bill.open_choices(&self.origin.state).into_iter().zip(values.by_choice).collect())
    }

    /// The odds when the show is played as well as it can be for `goal`.
    pub(crate) fn best_odds(&self, goal: Goal) -> Result<Odds, Unsolved> {
        let layout = self.prepare(Strategy::Freely, Detail::BothScores)?;
        let mut policy = best_play::Policy::default();
        best_play::solve(
            &layout,
            self.final_values(&layout, goal),
            Some(&mut policy),
            self.cancel,
        )?;
        let chances = forward::final_chances(&layout, Some(&policy), self.cancel)?;
        Ok(Odds::new(layout.final_rows(&chances), &self.bill.terms))
    }

    fn final_values(&self, layout: &Layout, goal: Goal) -> Vec<f64> {
        let value =
            |(excitement, anticipation)| goal.value(&self.bill.terms, excitement, anticipation);
        layout.endings().map(value).collect()
    }
}
