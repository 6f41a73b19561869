//! What a show pays.

use std::{cmp::Ordering, fmt::Display};

use serde::{Deserialize, Serialize};

use super::ScoreKind;
use crate::rules::{Bonus, Ranged, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum ShowOutcome: "a show’s result" {
        #[default]
        CriticalSuccess = "critical_success", "Critical success";
        Success = "success", "Success";
        Failure = "failure", "Failure";
    }
}

impl ShowOutcome {
    /// Whether it makes a good show.
    pub(crate) fn is_good(self) -> bool {
        self != Self::Failure
    }
}

/// `times` × (Prestige + `score`) ÷ `divided_by` gold, rounded down and at least 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PayoutRow {
    pub(crate) times: Ranged<0, 100>,
    pub(crate) score: ScoreKind,
    pub(crate) divided_by: Ranged<1, 100>,
    /// The Prestige gained.
    pub(crate) prestige: Bonus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Payouts {
    pub(crate) critical_success: PayoutRow,
    pub(crate) success: PayoutRow,
    pub(crate) failure: PayoutRow,
}

impl PayoutRow {
    fn score_of<T>(self, excitement: T, anticipation: T) -> T {
        match self.score {
            ScoreKind::Excitement => excitement,
            ScoreKind::Anticipation => anticipation,
        }
    }
}

impl Payouts {
    /// The most gold that one more point of a score pays.
    pub(crate) fn most_for_a_point(&self) -> i32 {
        let rows = [self.critical_success, self.success, self.failure];
        rows.iter().map(|row| row.times.get()).max().unwrap_or(0)
    }
    pub(crate) fn row(&self, outcome: ShowOutcome) -> PayoutRow {
        match outcome {
            ShowOutcome::CriticalSuccess => self.critical_success,
            ShowOutcome::Success => self.success,
            ShowOutcome::Failure => self.failure,
        }
    }

    pub(crate) fn row_mut(&mut self, outcome: ShowOutcome) -> &mut PayoutRow {
        match outcome {
            ShowOutcome::CriticalSuccess => &mut self.critical_success,
            ShowOutcome::Success => &mut self.success,
            ShowOutcome::Failure => &mut self.failure,
        }
    }
}

impl Default for Payouts {
    fn default() -> Self {
        let row = |times, score, divided_by, prestige| PayoutRow {
            times: Ranged::new(times),
            score,
            divided_by: Ranged::new(divided_by),
            prestige: Bonus::new(prestige),
        };
        Self {
            critical_success: row(2, ScoreKind::Anticipation, 1, 4),
            success: row(1, ScoreKind::Anticipation, 1, 2),
            failure: row(1, ScoreKind::Excitement, 4, 1),
        }
    }
}

/// Everything that turns one show's final scores into its result and its gold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) payouts: Payouts,
    pub(crate) tie: ShowOutcome,
    /// Prestige as it counts for the payout.
    pub(crate) prestige: i32,
    /// For a show that does not fail.
    pub(crate) multiplier: i32,
}

impl Terms {
    /// The result when Excitement compares so with Anticipation.
    pub(crate) fn outcome(&self, excitement: Ordering) -> ShowOutcome {
        match excitement {
            Ordering::Greater => ShowOutcome::Success,
            Ordering::Equal => self.tie,
            Ordering::Less => ShowOutcome::Failure,
        }
    }

    pub(crate) fn payout(&self, excitement: i32, anticipation: i32) -> i64 {
        let outcome = self.outcome(excitement.cmp(&anticipation));
        let row = self.payouts.row(outcome);
        let score = row.score_of(excitement, anticipation);
        let gold = (row.times.get() * (self.prestige + score)).max(0) / row.divided_by.get();
        i64::from(gold) * i64::from(self.multiplier_for(outcome))
    }

    /// About what shows with this `outcome` pay, if these are their mean scores.
    pub(crate) fn mean_payout(
        &self,
        outcome: ShowOutcome,
        excitement: f64,
        anticipation: f64,
    ) -> f64 {
        let row = self.payouts.row(outcome);
        let (times, divisor) = (f64::from(row.times.get()), f64::from(row.divided_by.get()));
        let gold = times * (f64::from(self.prestige) + row.score_of(excitement, anticipation));
        let lost_in_rounding = (divisor - 1.0) / 2.0;
        (gold - lost_in_rounding).max(0.0) / divisor * f64::from(self.multiplier_for(outcome))
    }

    /// The payout as a sum to do on paper: `2 × (1 + A)`.
    pub(crate) fn formula(&self, outcome: ShowOutcome) -> String {
        self.working(outcome, 'E', 'A')
    }

    /// [`Self::formula`] with these in place of the scores.
    pub(crate) fn working<T: Display>(
        &self,
        outcome: ShowOutcome,
        excitement: T,
        anticipation: T,
    ) -> String {
        let row = self.payouts.row(outcome);
        let score = row.score_of(excitement, anticipation);
        let sum = format!("{} + {score}", self.prestige);
        let formula = match (row.times.get(), row.divided_by.get()) {
            (1, 1) => sum,
            (times, 1) => format!("{times} × ({sum})"),
            (1, divisor) => format!("({sum}) ÷ {divisor}, rounded down"),
            (times, divisor) => format!("{times} × ({sum}) ÷ {divisor}, rounded down"),
        };
        match self.multiplier_for(outcome) {
            1 => formula,
            multiplier => format!("{formula}, then × {multiplier}"),
        }
    }

    fn multiplier_for(&self, outcome: ShowOutcome) -> i32 {
        if outcome.is_good() { self.multiplier } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(tie: ShowOutcome) -> Terms {
        Terms { payouts: Payouts::default(), tie, prestige: 3, multiplier: 1 }
    }

    #[test]
    fn the_published_table() {
        let terms = terms(ShowOutcome::CriticalSuccess);
        assert_eq!(terms.payout(20, 20), 2 * (3 + 20));
        assert_eq!(terms.payout(21, 20), 3 + 20);
        assert_eq!(terms.payout(16, 20), 4, "19 ÷ 4 rounds down");
        assert_eq!(terms.payout(-9, 20), 0);
    }

    #[test]
    fn a_tie_pays_as_the_house_rule_says() {
        assert_eq!(terms(ShowOutcome::Success).payout(20, 20), 23);
        assert_eq!(terms(ShowOutcome::Failure).payout(20, 20), 5);
    }
}
