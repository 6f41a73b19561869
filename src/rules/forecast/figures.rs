//! What a forecast says.

use crate::rules::{Odds, circus::Id, words};

const SAFE: f64 = 0.995;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Forecast {
    pub(crate) odds: Odds,
    /// The gold spent on this one show.
    pub(crate) spent: i64,
    /// Each event that can still come up, in the order of the table. A sampled forecast has none.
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
    /// Whether its chance reads as more than 99%, so that only gold tells it from another such.
    pub(crate) fn is_safe(self) -> bool {
        self.good_show >= SAFE
    }

    /// Whether this gain is worth showing for its chance.
    pub(crate) fn changes_the_chance(self) -> bool {
        self.good_show.abs() >= 0.001
    }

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

    /// By their chance of a good show, and those that are safe by their payout.
    pub(crate) fn worst_events_first(&self) -> Vec<&EventOdds> {
        let mut events: Vec<_> = self.events.iter().collect();
        let points = |event: &EventOdds| (event.good_show.min(SAFE) * 1000.0).round();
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
        Some(self.figures_of(odds))
    }

    pub(crate) fn figures_of(&self, event: &EventOdds) -> Figures {
        Figures { good_show: event.good_show, profit: event.mean_payout - self.spent as f64 }
    }

    pub(crate) fn figures(&self) -> Figures {
        Figures { good_show: self.odds.good_show, profit: self.mean_profit() }
    }
}
