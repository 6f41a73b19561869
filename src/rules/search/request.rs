//! What a search is asked for.

use crate::rules::{circus::Goal, forecast::Figures};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SearchRequest {
    pub(crate) objective: Objective,
    /// The most gold to spend on the show, if that is less than the circus has.
    pub(crate) budget: Option<i64>,
    pub(crate) effort: Effort,
    /// Whether the PCs who have waited the longest must go on.
    pub(crate) takes_turns: bool,
    /// Whether to find the best plan for each number of PCs on stage too.
    pub(crate) spotlight: bool,
}

impl SearchRequest {
    /// The whole week, with full effort and all the circus's gold.
    pub(crate) fn week(objective: Objective) -> Self {
        Self { objective, budget: None, effort: Effort::Full, takes_turns: false, spotlight: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Objective {
    Safest,
    Profit,
    /// Among the plans with this chance of a good show.
    ProfitAtLeast(f64),
}

impl Objective {
    pub(super) fn value(self, Figures { good_show, profit }: Figures) -> f64 {
        /// Profit only settles ties between the safest plans.
        const CHANCE_PER_GOLD: f64 = 1e-10;
        /// More than any plan can earn, so that one that is too risky only seeks safety.
        const TOO_RISKY: f64 = 1e9;
        match self {
            Self::Safest => good_show + CHANCE_PER_GOLD * profit,
            Self::ProfitAtLeast(least) if !reaches(good_show, least) => {
                TOO_RISKY * (good_show - 2.0)
            }
            Self::Profit | Self::ProfitAtLeast(_) => profit,
        }
    }

    /// What best play should go for, on the night.
    pub(crate) fn goal(self) -> Goal {
        if self == Self::Safest { Goal::Success } else { Goal::Payout }
    }
}

/// A sum of chances that is 1 may come out a little under it.
pub(super) fn reaches(chance: f64, least: f64) -> bool {
    chance >= least - 1e-12
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Keeps the line-up, and chooses only the week, on estimates.
    WeekOnly,
    /// Keeps the line-up, but for single moves that are estimated to gain.
    Brief,
    /// A short climb on estimates, for when many weeks are to be planned.
    Quick,
    Full,
}
