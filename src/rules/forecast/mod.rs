//! The forecast: a plan's odds, averaged over all that is still to be rolled.
//!
//! What is still to be rolled turns one bill into hundreds of [`variants`], which share nearly all
//! their tricks. Each [`trick_table`] is built once, from the rules' own step function. From those
//! the scores are worked out in [`exact`] [`score_table`]s, or a search takes a quick [`estimate`].

mod answers;
mod capacity;
mod estimate;
mod exact;
mod preview;
mod prospects;
mod route;
mod score_table;
#[cfg(test)]
mod tests;
mod trick_table;
mod tricks;
mod variants;

use std::slice;

pub(crate) use self::{
    answers::BestAnswer, capacity::Capacity, prospects::Prospects, route::TrickTables,
};
use self::{tricks::Tricks, variants::Variants};
use super::{
    Odds, Spread,
    circus::{Id, Show, Unplayable},
    odds::{Cancel, Unsolved},
    season::Circus,
    words,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Forecast {
    pub(crate) odds: Odds,
    /// The gold spent on this one show.
    pub(crate) spent: i64,
    /// Each event that can still come up, in the order of the table.
    pub(crate) events: Vec<EventOdds>,
    /// What it took, in a measure that is the same on every machine: about a nanosecond each.
    pub(crate) work: usize,
}

/// The show if one event comes up alone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EventOdds {
    pub(crate) event: Id,
    pub(crate) good_show: f64,
    pub(crate) mean_payout: f64,
}

/// The two figures that a plan is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Figures {
    pub(crate) good_show: f64,
    pub(crate) profit: f64,
}

impl Figures {
    /// `92% chance of a good show, mean profit 13.7 gp`.
    pub(crate) fn in_words(self) -> String {
        let chance = words::percent(self.good_show, 0);
        format!("{chance} chance of a good show, mean profit {}", words::gold(self.profit))
    }
}

impl std::ops::Sub for Figures {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { good_show: self.good_show - other.good_show, profit: self.profit - other.profit }
    }
}

impl Forecast {
    pub(crate) fn mean_profit(&self) -> f64 {
        self.odds.mean_payout - self.spent as f64
    }

    /// By their chance of a good show, and then by their payout.
    pub(crate) fn worst_events_first(&self) -> Vec<&EventOdds> {
        let mut events: Vec<_> = self.events.iter().collect();
        let points = |event: &EventOdds| (event.good_show * 1000.0).round();
        events.sort_by(|one, other| {
            points(one)
                .total_cmp(&points(other))
                .then(one.mean_payout.total_cmp(&other.mean_payout))
        });
        events
    }

    /// If `event` comes up alone. `None` if it cannot.
    pub(crate) fn figures_with(&self, event: &Id) -> Option<Figures> {
        let odds = self.events.iter().find(|odds| odds.event == *event)?;
        Some(Figures { good_show: odds.good_show, profit: odds.mean_payout - self.spent as f64 })
    }

    pub(crate) fn figures(&self) -> Figures {
        Figures { good_show: self.odds.good_show, profit: self.mean_profit() }
    }
}

/// How much care a figure gets, from the quickest to the forecast itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precision {
    /// Takes the scores to be normally distributed, and events to come singly.
    Estimate,
    /// Exact, but for taking events to come singly, as eleven in twelve do.
    SingleEvents,
    Exact,
}

/// Why a plan has no forecast.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoForecast {
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error(
        "What is still to be rolled can fall in too many ways to work out exactly. Rolling the \
         event or the recoveries narrows it."
    )]
    TooLarge,
    #[error("The calculation was cancelled.")]
    Cancelled,
}

impl From<Unsolved> for NoForecast {
    fn from(unsolved: Unsolved) -> Self {
        match unsolved {
            Unsolved::TooLarge => Self::TooLarge,
            Unsolved::Cancelled => Self::Cancelled,
        }
    }
}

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
        let route = tricks.route(&self.tables);
        let (odds, work) = match precision {
            Precision::Estimate => (estimate::odds(&variants.groups, &route, crowds), 0),
            _ => exact::odds(&variants.groups, &route, crowds, self.cancel)?,
        };
        let work = work + variants.work() + route.work();
        let spent = show.preparation.spent();
        let forecast = |by_group: Vec<Odds>| {
            let chances = variants.groups.iter().map(|group| group.chance);
            let events = variants.events(&by_group, self.circus.tables.events());
            Forecast { odds: Odds::mixed(chances.zip(&by_group)), spent, events, work }
        };
        Ok(odds.into_iter().map(forecast).collect())
    }
}
