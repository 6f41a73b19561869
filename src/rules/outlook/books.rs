//! The mean of gold and of Prestige from show to show, and how far each may stray.

use std::cmp::Ordering;

use crate::rules::{
    Odds, Score,
    circus::{Bill, FinalScores, Scores, Show, ShowContext, Terms},
    season::Money,
};

/// Four seasons in five are within so many standard deviations.
const BAND_WIDTH: f64 = 1.2816;

/// A mean, and the range that four seasons in five fall in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub(crate) low: f64,
    pub(crate) mean: f64,
    pub(crate) high: f64,
}

impl Band {
    fn new(mean: f64, variance: f64) -> Self {
        let reach = BAND_WIDTH * variance.max(0.0).sqrt();
        Self { low: mean - reach, mean, high: mean + reach }
    }
}

/// One coming show, and the books after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expectation {
    pub(crate) good_show: f64,
    pub(crate) profit: f64,
    pub(crate) gold: Band,
    pub(crate) prestige: Band,
}

/// How one show may end.
pub(super) struct ShowResult {
    odds: Odds,
    terms: Terms,
    spent: f64,
    /// If it ends on its mean Anticipation.
    carry_over: i32,
}

impl ShowResult {
    pub(super) fn new(show: &Show, context: &ShowContext, odds: Odds) -> Self {
        let anticipation = odds.mean_anticipation.round() as i32;
        let typical = FinalScores::from(Scores { anticipation, ..Scores::default() });
        Self {
            odds,
            terms: Bill::new(show, context).terms,
            spent: show.preparation.spent() as f64,
            carry_over: context.verdict(show, typical).carry_over,
        }
    }

    /// Of a figure that depends on how Excitement compares with Anticipation.
    fn mean(&self, figure: impl Fn(Ordering) -> f64) -> f64 {
        let Odds { below, tie, above, .. } = self.odds;
        below * figure(Ordering::Less)
            + tie * figure(Ordering::Equal)
            + above * figure(Ordering::Greater)
    }

    fn prestige(&self, result: Ordering) -> f64 {
        self.terms.payouts.row(self.terms.outcome(result)).prestige.get().into()
    }

    /// At the mean scores, with so much more Prestige.
    fn payout(&self, result: Ordering, more_prestige: i32) -> f64 {
        let terms = Terms { prestige: self.terms.prestige + more_prestige, ..self.terms };
        terms.mean_payout(
            terms.outcome(result),
            self.odds.mean_excitement,
            self.odds.mean_anticipation,
        )
    }
}

#[derive(Default)]
pub(super) struct Books {
    gold: f64,
    prestige: f64,
    gold_variance: f64,
    prestige_variance: f64,
    covariance: f64,
    carry_over: i32,
}

impl Books {
    pub(super) fn new(gold: Money, prestige: Score) -> Self {
        Self { gold: gold.in_gold(), prestige: prestige.get().into(), ..Self::default() }
    }

    pub(super) fn gold(&self) -> f64 {
        self.gold
    }

    pub(super) fn prestige(&self) -> Score {
        Score::new(self.prestige.round() as i32)
    }

    pub(super) fn carry_over(&self) -> i32 {
        self.carry_over
    }

    /// `show` was forecast at [`Self::prestige`].
    pub(super) fn enter(&mut self, show: &ShowResult) -> Expectation {
        let gained = show.mean(|result| show.prestige(result));
        let surprise = |result| show.prestige(result) - gained;
        // Luck with Prestige is paid out again at every later show.
        let per_prestige = show.mean(|result| show.payout(result, 1) - show.payout(result, 0));
        let rounded_off = self.prestige - f64::from(self.prestige().get());
        let profit = show.odds.mean_payout + per_prestige * rounded_off - show.spent;

        self.gold_variance += show.odds.payout_variance()
            + per_prestige.powi(2) * self.prestige_variance
            + 2.0 * per_prestige * self.covariance;
        self.covariance += per_prestige * self.prestige_variance
            + show.mean(|result| show.payout(result, 0) * surprise(result));
        self.prestige_variance += show.mean(|result| surprise(result).powi(2));
        self.gold += profit;
        self.prestige += gained;
        self.carry_over = show.carry_over;
        Expectation {
            good_show: show.odds.good_show,
            profit,
            gold: Band::new(self.gold, self.gold_variance),
            prestige: Band::new(self.prestige, self.prestige_variance),
        }
    }
}
