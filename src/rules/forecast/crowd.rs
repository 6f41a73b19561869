//! A show that cannot fail, and the crowd that would put it at risk again.

use super::{
    figures::Figures, forecaster::Forecaster, no_forecast::NoForecast, precision::Precision,
};
use crate::rules::{
    Odds, Score,
    circus::{Act, Bill, Show, Slot},
};

/// A show's own starting Anticipation and maximum, with the figures that they lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crowd {
    pub(crate) anticipation: Score,
    pub(crate) maximum: Score,
    pub(crate) figures: Figures,
}

impl Crowd {
    pub(crate) fn put_in(self, show: &mut Show) {
        if self.maximum != show.max_anticipation {
            show.usual_maximum.get_or_insert(show.max_anticipation);
        }
        (show.anticipation, show.max_anticipation) = (self.anticipation, self.maximum);
    }
}

impl Forecaster<'_> {
    /// The crowd with which the chance of a good show is nearest to the one `wanted`. The maximum
    /// is raised only as far as it takes to let in that crowd, and the week's likely one on top.
    pub(crate) fn crowd_for(&self, show: &Show, wanted: f64) -> Result<Crowd, NoForecast> {
        let start = Bill::new(show, &self.circus.context_for(show)).start;
        let (known, (_, dice)) = (start.uncapped(), start.dice().ok_or(NoForecast::TooLarge)?);
        let likely = known.anticipation + dice.plus(&self.circus.promotion(show)).quantile(0.9);
        let in_force = known.maximum.unwrap_or(i32::MAX);
        let from_the_week = (likely.min(in_force) - show.anticipation.get()).max(0);
        let crowd = |anticipation: i32| -> Result<Crowd, NoForecast> {
            let (mut show, needed) = (show.clone(), anticipation + from_the_week);
            show.anticipation = Score::new(anticipation);
            if needed > in_force {
                show.max_anticipation = start.own_maximum_for(needed);
            }
            let figures = self.forecast_to(Precision::Close, &show)?.figures();
            Ok(Crowd { anticipation: show.anticipation, maximum: show.max_anticipation, figures })
        };

        // The chance only falls as the crowd grows. So double it until it is too large, and bisect.
        let is_too_safe = |crowd: &Crowd| crowd.figures.good_show > wanted;
        let mut small = crowd(0)?;
        let mut large = small;
        while is_too_safe(&large) && large.anticipation < Score::new(i32::MAX) {
            (small, large) = (large, crowd(2 * large.anticipation.get() + 32)?);
        }
        while large.anticipation.get() - small.anticipation.get() > 1 {
            let middle = crowd(small.anticipation.get().midpoint(large.anticipation.get()))?;
            *(if is_too_safe(&middle) { &mut small } else { &mut large }) = middle;
        }
        let miss = |crowd: Crowd| (crowd.figures.good_show - wanted).abs();
        Ok(if miss(large) < miss(small) { large } else { small })
    }

    /// The first act after which mean Excitement is past the mean final Anticipation of `odds`,
    /// unless that takes the Finale.
    pub(crate) fn won_in(&self, show: &Show, odds: &Odds) -> Option<Act> {
        Act::all().filter(|act| *act != Act::Finale).find(|&act| {
            let mut so_far = show.clone();
            for slot in Slot::all().filter(|slot| slot.act() > act) {
                so_far.set_slot(slot, None);
            }
            so_far.drop_stale_references();
            // An estimate has the true means.
            let forecast = self.forecast_to(Precision::Estimate, &so_far);
            forecast.is_ok_and(|so_far| so_far.odds.mean_excitement > odds.mean_anticipation)
        })
    }
}
