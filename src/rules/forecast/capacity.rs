//! How much starting Anticipation a bill can carry.

use std::ops::RangeInclusive;

use super::{
    figures::{Figures, Forecast},
    forecaster::Forecaster,
    no_forecast::NoForecast,
    precision::Precision,
};
use crate::rules::{
    Spread,
    circus::{Bill, Show},
};

const MOST_POINTS: i32 = 25;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Capacity {
    /// Each starting Anticipation before the event, with the figures if promotion brings just that.
    pub(crate) points: Vec<(i32, Figures)>,
    /// Where eight in ten starts fall, as the week is planned.
    pub(crate) likely_start: RangeInclusive<i32>,
}

impl Capacity {
    /// The lowest start that pays within a copper piece of the most.
    pub(crate) fn best_start(&self) -> i32 {
        let most = self.points.iter().map(|(_, figures)| figures.profit).fold(f64::MIN, f64::max);
        self.points
            .iter()
            .find(|(_, figures)| figures.profit > most - 0.01)
            .map_or(0, |(start, _)| *start)
    }
}

impl Forecaster<'_> {
    pub(crate) fn capacity(&self, show: &Show) -> Result<Capacity, NoForecast> {
        let start = Bill::new(show, &self.circus.context_for(show)).start;
        let (known, (_, dice)) = (start.uncapped(), start.dice().ok_or(NoForecast::TooLarge)?);
        let planned = dice.plus(&self.circus.promotion(show));
        let maximum = known.maximum.unwrap_or(i32::MAX);
        let [low, high] =
            [0.1, 0.9].map(|share| (known.anticipation + planned.quantile(share)).min(maximum));

        // Far past the Excitement that the bill can earn, every show fails alike.
        let excitement = self.forecast_to(Precision::Estimate, show)?.odds.mean_excitement;
        let last = ((excitement * 1.25) as i32 + 5).max(high).min(maximum).max(1);
        let step = last as usize / MOST_POINTS as usize + 1;
        let starts: Vec<_> = (0..last).step_by(step).chain([last]).collect();
        let given = known.anticipation + dice.mean().round() as i32;
        let crowds: Vec<_> = starts.iter().map(|start| Spread::exactly(start - given)).collect();
        let forecasts = self.with_crowds(Precision::Close, show, &crowds)?;
        let points = starts.into_iter().zip(forecasts.iter().map(Forecast::figures)).collect();
        Ok(Capacity { points, likely_start: low..=high })
    }
}
