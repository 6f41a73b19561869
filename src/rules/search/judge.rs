//! Scoring plans, on every core, within a budget.

use rayon::prelude::*;

use crate::rules::{
    circus::{LegalBill, Show, ShowContext},
    odds::{Cancel, Goal, Solver, Unsolved},
};

/// In the solver's cells of work. See "Suggesting a line-up" in `docs/performance.md`.
const BUDGET_PER_PERFORMER: usize = 500_000_000;
/// What it costs to set a plan up, before any cell is touched.
const OVERHEAD: usize = 250_000;
/// A roster outside these sizes gets the budget of the nearer one.
const ROSTER_SIZES: (usize, usize) = (10, 30);
/// However costly the plans, this many are tried.
const LEAST_PLANS: usize = 400;
/// The part of the budget that goes on line-ups. The rest is for tuning.
pub(super) const LINE_UP_SHARE: f32 = 0.75;

#[derive(Clone, Debug)]
pub(super) struct Scored {
    pub(super) show: Show,
    pub(super) value: f64,
}

pub(super) struct Judge<'a> {
    pub(super) context: &'a ShowContext,
    goal: Goal,
    cancel: &'a Cancel,
    progress: &'a (dyn Fn(f32) + Sync),
    budget: usize,
    work: usize,
    tried: usize,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        context: &'a ShowContext,
        goal: Goal,
        performers: usize,
        cancel: &'a Cancel,
        progress: &'a (dyn Fn(f32) + Sync),
    ) -> Self {
        let budget = BUDGET_PER_PERFORMER * performers.clamp(ROSTER_SIZES.0, ROSTER_SIZES.1);
        Self { context, goal, cancel, progress, budget, work: 0, tried: 0 }
    }

    /// Those of `plans` that are legal and can be solved, in the same order.
    pub(super) fn score(
        &mut self,
        plans: impl IntoIterator<Item = Show>,
    ) -> Result<Vec<Scored>, Unsolved> {
        /// Small enough for progress to move smoothly.
        const BATCH: usize = 64;
        let (mut plans, mut scored) = (plans.into_iter().peekable(), Vec::new());
        while plans.peek().is_some() {
            let batch: Vec<_> = plans.by_ref().take(BATCH).collect();
            let solved: Vec<_> =
                batch.into_par_iter().filter_map(|show| self.solve(show)).collect();
            self.cancel.check()?;
            for (plan, work) in solved {
                (self.work, self.tried) = (self.work + work + OVERHEAD, self.tried + 1);
                scored.push(plan);
            }
            (self.progress)(self.used().min(1.0));
        }
        Ok(scored)
    }

    fn solve(&self, show: Show) -> Option<(Scored, usize)> {
        let bill = LegalBill::new(&show, self.context).ok()?;
        let (value, work) = Solver::new(&bill, self.cancel).value(self.goal).ok()?;
        Some((Scored { show, value }, work))
    }

    pub(super) fn tried(&self) -> usize {
        self.tried
    }

    fn used(&self) -> f32 {
        (self.work as f32 / self.budget as f32).min(self.tried as f32 / LEAST_PLANS as f32)
    }

    pub(super) fn is_spent(&self, share: f32) -> bool {
        self.used() >= share
    }

    /// How many line-ups like those tried so far the budget would pay for.
    pub(super) fn affordable(&self) -> usize {
        let each = self.work / self.tried.max(1) + 1;
        ((self.budget / each).max(LEAST_PLANS) as f32 * LINE_UP_SHARE) as usize
    }
}
