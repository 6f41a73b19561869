use std::{cmp::Ordering, ops::RangeInclusive};

use serde::Serialize;

use crate::rules::{Spread, circus::Terms};

/// The exact odds of a show. It serializes to what `bigtop odds --json` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The chance that the show does not fail. It includes ties, unless they are set to fail.
    pub good_show: f64,
    /// The chance that Excitement ends above Anticipation.
    pub above: f64,
    /// The chance that they end level.
    pub tie: f64,
    /// The chance that Excitement ends below Anticipation.
    pub below: f64,
    /// The mean final Excitement.
    pub mean_excitement: f64,
    /// The mean final Anticipation.
    pub mean_anticipation: f64,
    /// The mean payout, in gold pieces.
    pub mean_payout: f64,
    /// The mean of the payout's square.
    #[serde(skip)]
    pub(in crate::rules) payout_square: f64,
    /// Final Excitement − Anticipation.
    #[serde(skip)]
    pub(crate) margins: Spread,
}

impl Odds {
    /// Sums up final scores. Each row has an Anticipation, a lowest Excitement, and the chances
    /// from there up.
    pub(in crate::rules) fn new<'a>(
        rows: impl Iterator<Item = (i32, i32, &'a [f64])>,
        terms: &Terms,
    ) -> Self {
        let mut margins = Spread::default();
        let [mut mean_excitement, mut mean_anticipation, mut mean_payout, mut payout_square] =
            [0.0; 4];
        for (anticipation, lowest, chances) in rows {
            margins.add(lowest - anticipation, chances, 1.0);
            for (excitement, chance) in (lowest..).zip(chances).filter(|(_, chance)| **chance > 0.0)
            {
                mean_excitement += chance * f64::from(excitement);
                mean_anticipation += chance * f64::from(anticipation);
                let payout = terms.payout(excitement, anticipation) as f64;
                mean_payout += chance * payout;
                payout_square += chance * payout * payout;
            }
        }
        let results = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|result| {
            let ways = margins.iter().filter(|(margin, _)| margin.cmp(&0) == result);
            ways.fold(0.0, |sum, (_, chance)| sum + chance)
        });
        let odds =
            Self::from_means(results, mean_excitement, mean_anticipation, mean_payout, terms);
        Self { margins, payout_square, ..odds }
    }

    /// With no margins, and a payout that does not vary.
    pub(in crate::rules) fn from_means(
        [below, tie, above]: [f64; 3],
        mean_excitement: f64,
        mean_anticipation: f64,
        mean_payout: f64,
        terms: &Terms,
    ) -> Self {
        let good_show = above + if terms.tie.is_good() { tie } else { 0.0 };
        let margins = Spread::default();
        Self {
            good_show,
            above,
            tie,
            below,
            mean_excitement,
            mean_anticipation,
            mean_payout,
            payout_square: mean_payout * mean_payout,
            margins,
        }
    }

    /// The odds of a show that is each of `parts` with its chance.
    pub(in crate::rules) fn mixed<'a>(parts: impl Iterator<Item = (f64, &'a Self)>) -> Self {
        let mut all = Self::default();
        for (chance, part) in parts {
            all.good_show += chance * part.good_show;
            all.above += chance * part.above;
            all.tie += chance * part.tie;
            all.below += chance * part.below;
            all.mean_excitement += chance * part.mean_excitement;
            all.mean_anticipation += chance * part.mean_anticipation;
            all.mean_payout += chance * part.mean_payout;
            all.payout_square += chance * part.payout_square;
            all.margins.mix_in(&part.margins, chance);
        }
        all
    }

    pub(crate) fn payout_variance(&self) -> f64 {
        self.payout_square - self.mean_payout * self.mean_payout
    }

    /// The margins in about `most_bins` even bins, without the tails that are too thin to see.
    /// A tie has a bin to itself, so that no bin mixes results.
    pub(crate) fn histogram(&self, most_bins: i32) -> Vec<(RangeInclusive<i32>, f64)> {
        let margins: Vec<_> = self.margins.iter().collect();
        let likeliest = margins.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
        let mut visible = margins.iter().filter(|(_, chance)| *chance >= likeliest / 100.0);
        let Some(&(low, _)) = visible.next() else { return Vec::new() };
        let high = visible.next_back().map_or(low, |(margin, _)| *margin);
        let width = (high - low) / most_bins.max(1) + 1;
        let bin_of = |margin: i32| margin.signum() * ((margin.abs() + width - 1) / width);
        let bins = (bin_of(low)..=bin_of(high)).map(|bin| {
            let (far, near) = (bin * width, bin * width - bin.signum() * (width - 1));
            let span = far.min(near)..=far.max(near);
            let inside = margins.iter().filter(|(margin, _)| span.contains(margin));
            (span.clone(), inside.map(|(_, chance)| chance).sum())
        });
        bins.collect()
    }
}
