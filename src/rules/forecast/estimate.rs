//! Quick odds for ranking plans: exact means and variances, read as a normal distribution.
//!
//! It takes the same time at every level. It is far out where a few tricks outweigh the rest, or
//! where a Barker’s raises come too late, so it is never shown.

use std::f64::consts::TAU;

use super::{moments::Moments, route::Route, tricks::RunningOrder, variants::VariantGroup};
use crate::rules::{Odds, Spread, circus::Terms};

/// The variance of one six-sided die, and its mean.
const D6: Normal = Normal { mean: 3.5, variance: 35.0 / 12.0 };

#[derive(Clone, Copy)]
struct Normal {
    mean: f64,
    variance: f64,
}

impl Normal {
    fn plus(self, times: f64, other: Self) -> Self {
        Self {
            mean: self.mean + times * other.mean,
            variance: self.variance + times * other.variance,
        }
    }

    fn deviation(self) -> f64 {
        self.variance.max(1e-9).sqrt()
    }

    /// The chance of being under `limit`, and the density there in standard units.
    fn under(self, limit: f64) -> (f64, f64) {
        let z = ((limit - self.mean) / self.deviation()).clamp(-8.0, 8.0);
        // A logistic curve that is within 0.0002 of the normal one.
        let chance = 1.0 / (1.0 + (-1.5976 * z - 0.070_566 * z.powi(3)).exp());
        (chance, (-z * z / 2.0).exp() / TAU.sqrt())
    }

    /// The lesser of this and `limit`, and the chance that it is not cut.
    fn cut_to(self, limit: f64) -> (Self, f64) {
        let (uncut, density) = self.under(limit);
        let (gap, edge) = (self.mean - limit, self.deviation() * density);
        let mean = gap * uncut - edge;
        let square = (gap * gap + self.variance) * uncut - gap * edge;
        (Self { mean: limit + mean, variance: (square - mean * mean).max(0.0) }, uncut)
    }
}

/// For each crowd, the odds of each group.
pub(super) fn odds(groups: &[VariantGroup], route: &Route, crowds: &[Spread]) -> Vec<Vec<Odds>> {
    let gains = |group: &VariantGroup| {
        let mut sum = Moments::default();
        for (order, chance) in &group.orders {
            sum.add_sequence(
                &Moments::nothing(1.0),
                &moments_of(order, route, chance / group.chance),
            );
        }
        sum
    };
    let gains: Vec<_> = groups.iter().map(gains).collect();
    let with = |crowd: &Spread| {
        let crowd = Normal { mean: crowd.mean(), variance: crowd.variance() };
        groups.iter().zip(&gains).map(|(group, gains)| odds_of(group, gains, crowd)).collect()
    };
    crowds.iter().map(with).collect()
}

fn moments_of(order: &RunningOrder, route: &Route, chance: f64) -> Moments {
    let (mut before, mut after) = (Vec::with_capacity(32), Vec::with_capacity(32));
    before.push(Moments::nothing(chance));
    for (leg, &trick) in route.0.iter().zip(order) {
        after.clear();
        after.resize(leg.handovers_after, Moments::default());
        for (handover, so_far) in
            before.iter().enumerate().filter(|(_, so_far)| so_far.chance > 0.0)
        {
            for (ending, next) in leg.endings(trick, handover) {
                after[next].add_sequence(so_far, &ending.moments);
            }
        }
        std::mem::swap(&mut before, &mut after);
    }
    before[0]
}

fn odds_of(group: &VariantGroup, gains: &Moments, crowd: Normal) -> Odds {
    let start = group.start.uncapped();
    let exactly = |score: i32| Normal { mean: score.into(), variance: 0.0 };
    let gained = |mean: f64, square: f64| Normal { mean, variance: square - mean * mean };
    let excitement = exactly(start.excitement)
        .plus(group.start.excitement_dice.into(), D6)
        .plus(1.0, gained(gains.e, gains.ee));
    let mut opening =
        exactly(start.anticipation).plus(group.start.anticipation_dice.into(), D6).plus(1.0, crowd);
    let maximum = start.maximum.map(f64::from);
    if let Some(maximum) = maximum.filter(|_| gains.maximum > 0.0) {
        opening = opening.cut_to(maximum).0;
    }
    let uncut = opening.plus(1.0, gained(gains.a, gains.aa));
    let (anticipation, share) =
        maximum.map_or((uncut, 1.0), |maximum| uncut.cut_to(maximum + gains.maximum));
    score(excitement, anticipation, share * (gains.ea - gains.e * gains.a), &group.terms)
}

fn score(excitement: Normal, anticipation: Normal, covariance: f64, terms: &Terms) -> Odds {
    let margin = Normal {
        mean: excitement.mean - anticipation.mean,
        variance: excitement.variance + anticipation.variance - 2.0 * covariance,
    };
    let ((below, low_edge), (not_above, high_edge)) = (margin.under(-0.5), margin.under(0.5));
    let results = [
        (below, -low_edge),
        (not_above - below, low_edge - high_edge),
        (1.0 - not_above, high_edge),
    ];
    let (mut mean_payout, mut payout_square) = (0.0, 0.0);
    for ((chance, lean), sign) in
        results.into_iter().zip(-1..).filter(|((chance, _), _)| *chance > 1e-9)
    {
        // Each score's mean, given that the margin has this sign.
        let lean = lean / chance / margin.deviation();
        let e = excitement.mean + lean * (excitement.variance - covariance);
        let a = anticipation.mean + lean * (covariance - anticipation.variance);
        let payout = |a| terms.mean_payout(terms.outcome(sign.cmp(&0)), e, a);
        let (mean, higher) = (payout(a), payout(a + anticipation.deviation()));
        mean_payout += chance * mean;
        payout_square += chance * (mean * mean + (higher - mean).powi(2));
    }
    let odds = Odds::from_means(
        results.map(|(chance, _)| chance),
        excitement.mean,
        anticipation.mean,
        mean_payout,
        terms,
    );
    Odds { payout_square, ..odds }
}
