use std::cmp::Ordering;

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
}
