use std::slice;

use super::{
    estimate, exact,
    figures::Forecast,
    no_forecast::NoForecast,
    precision::Precision,
    route::{Route, TrickTables},
    sampled,
    tricks::Tricks,
    variants::Variants,
};
use crate::rules::{
    Odds, Spread,
    circus::Show,
    odds::{Cancel, Unsolved},
    season::Circus,
};

/// Forecasts any number of plans for one circus, and keeps the work that they share.
pub(crate) struct Forecaster<'a> {
    pub(crate) circus: &'a Circus,
    pub(crate) cancel: &'a Cancel,
    /// Whether to leave out the event, the recoveries and the tries that are still to be rolled.
    show_alone: bool,
    tables: TrickTables,
}

impl<'a> Forecaster<'a> {
    pub(crate) fn new(circus: &'a Circus, cancel: &'a Cancel) -> Self {
        Self { circus, cancel, show_alone: false, tables: TrickTables::default() }
    }

    /// One that uses and adds to `tables`, which may come from another circus.
    pub(crate) fn sharing(circus: &'a Circus, cancel: &'a Cancel, tables: &TrickTables) -> Self {
        Self { tables: tables.clone(), ..Self::new(circus, cancel) }
    }

    /// One whose figures are the plain odds of each show.
    pub(crate) fn of_the_show_alone(circus: &'a Circus, cancel: &'a Cancel) -> Self {
        Self { show_alone: true, ..Self::new(circus, cancel) }
    }

    pub(crate) fn forecast(&self, show: &Show) -> Result<Forecast, NoForecast> {
        self.forecast_to(Precision::Exact, show)
    }

    /// Exact if it can be, and otherwise close. It says which.
    pub(crate) fn finest(&self, show: &Show) -> Result<(Forecast, Precision), NoForecast> {
        let to = |precision| Ok((self.forecast_to(precision, show)?, precision));
        match to(Precision::Exact) {
            Err(NoForecast::TooLarge) => to(Precision::Close),
            forecast => forecast,
        }
    }

    pub(crate) fn forecast_to(
        &self,
        precision: Precision,
        show: &Show,
    ) -> Result<Forecast, NoForecast> {
        let crowd = if self.show_alone { Spread::exactly(0) } else { self.circus.promotion(show) };
        Ok(self.with_crowds(precision, show, slice::from_ref(&crowd))?.swap_remove(0))
    }

    /// A forecast for each of `crowds`: starting Anticipation, in place of the planned tries.
    pub(crate) fn with_crowds(
        &self,
        precision: Precision,
        show: &Show,
        crowds: &[Spread],
    ) -> Result<Vec<Forecast>, NoForecast> {
        self.cancel.check()?;
        let context = self.circus.context_for(show);
        show.check_playable(&context)?;
        let mut tricks = Tricks::default();
        let variants = if self.show_alone || show.night.is_some() {
            Variants::of_the_show_alone(show, &context, &mut tricks)
        } else {
            Variants::new(self.circus, show, &context, precision, &mut tricks)?
        };
        let route = Route::new(tricks, &self.tables);
        let shared_work = variants.work() + route.work();
        let (groups, spent) = (&variants.groups, show.preparation.spent());
        let by_group = match precision {
            Precision::Estimate => Ok((estimate::odds(groups, &route, crowds), 0)),
            Precision::Close => exact::odds(groups, &route, crowds, exact::QUICK_SIZE, self.cancel),
            Precision::SingleEvents | Precision::Exact => {
                exact::odds(groups, &route, crowds, exact::MOST_SIZE, self.cancel)
            }
        };
        if precision == Precision::Close && matches!(by_group, Err(Unsolved::TooLarge)) {
            let (odds, work) = sampled::odds(groups, &route, crowds, self.cancel)?;
            let work = work + shared_work;
            let forecast = |odds| Forecast { odds, spent, events: Vec::new(), work };
            return Ok(odds.into_iter().map(forecast).collect());
        }
        let (odds, work) = by_group?;
        let forecast = |by_group: Vec<Odds>| Forecast {
            odds: Odds::mixed(groups.iter().map(|group| group.chance).zip(&by_group)),
            spent,
            events: variants.events(&by_group, self.circus.tables.events()),
            work: work + shared_work,
        };
        Ok(odds.into_iter().map(forecast).collect())
    }
}
