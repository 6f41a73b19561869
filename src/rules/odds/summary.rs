use std::{cmp::Ordering, ops::RangeInclusive};

use serde::Serialize;

use crate::rules::circus::{Outcome, Terms};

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
    /// Each final Excitement − Anticipation in rising order, with its chance.
    #[serde(skip)]
    pub(crate) margins: Vec<(i32, f64)>,
}

impl Odds {
    /// Sums up final (Excitement, Anticipation) pairs and their chances.
    pub(super) fn new(endings: impl Iterator<Item = ((i32, i32), f64)>, terms: &Terms) -> Self {
        let mut odds = Self::default();
        let mut margins = rustc_hash::FxHashMap::default();
        for ((excitement, anticipation), chance) in endings.filter(|(_, chance)| *chance > 0.0) {
            *margins.entry(excitement - anticipation).or_insert(0.0) += chance;
            odds.mean_excitement += chance * f64::from(excitement);
            odds.mean_anticipation += chance * f64::from(anticipation);
            odds.mean_payout += chance * terms.payout(excitement, anticipation) as f64;
        }
        odds.margins = margins.into_iter().collect();
        odds.margins.sort_unstable_by_key(|(margin, _)| *margin);
        for &(margin, chance) in &odds.margins {
            *match margin.cmp(&0) {
                Ordering::Greater => &mut odds.above,
                Ordering::Equal => &mut odds.tie,
                Ordering::Less => &mut odds.below,
            } += chance;
        }
        odds.good_show = odds.above + if terms.tie == Outcome::Failure { 0.0 } else { odds.tie };
        odds
    }

    /// The margins in about `most_bins` even bins, without the tails that are too thin to see.
    /// A tie has a bin to itself, so that no bin mixes results.
    pub(crate) fn histogram(&self, most_bins: i32) -> Vec<(RangeInclusive<i32>, f64)> {
        let likeliest = self.margins.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
        let mut visible = self.margins.iter().filter(|(_, chance)| *chance >= likeliest / 100.0);
        let Some(&(low, _)) = visible.next() else { return Vec::new() };
        let high = visible.next_back().map_or(low, |(margin, _)| *margin);
        let width = (high - low) / most_bins.max(1) + 1;
        let bin_of = |margin: i32| margin.signum() * ((margin.abs() + width - 1) / width);
        let bins = (bin_of(low)..=bin_of(high)).map(|bin| {
            let (far, near) = (bin * width, bin * width - bin.signum() * (width - 1));
            let span = far.min(near)..=far.max(near);
            let inside = self.margins.iter().filter(|(margin, _)| span.contains(margin));
            (span.clone(), inside.map(|(_, chance)| chance).sum())
        });
        bins.collect()
    }
}
