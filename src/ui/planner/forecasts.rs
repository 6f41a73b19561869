//! The figures of the selected show, worked out in the background.

use std::sync::Arc;

use super::planned_show::PlannedShow;
use crate::{
    campaign::ShowId,
    rules::{
        circus::Act,
        forecast::{Capacity, Figures, Forecast, Forecaster, NoForecast, Precision, Prospects},
    },
    ui::{AppHandle, ShowRevision, background::Memo},
};

pub(super) struct Headline {
    pub(super) forecast: Forecast,
    pub(super) precision: Precision,
    /// Whether the forecast was too large, so that these are the odds of the show alone.
    pub(super) is_of_the_show_alone: bool,
    /// The act that usually settles it, unless that is the Finale.
    pub(super) won_in: Option<Act>,
}

/// What waits until the headline has come, so as not to slow it.
pub(super) struct Details {
    pub(super) capacity: Option<Capacity>,
    pub(super) prospects: Prospects,
}

#[derive(Default)]
pub(super) struct Forecasts {
    headline: Memo<ShowRevision, Result<Headline, NoForecast>>,
    details: Memo<ShowRevision, Details>,
    /// Of each plan of the show, but for the chosen one.
    other_plans: Memo<ShowRevision, Vec<Option<Figures>>>,
    /// The show that the answers are about. Another show's are not even stale figures of this one.
    show_id: ShowId,
}

impl Forecasts {
    pub(super) fn update(&mut self, app: &AppHandle<'_>, planned: &Arc<PlannedShow>) {
        if self.show_id != app.selection.show {
            *self = Self { show_id: app.selection.show, ..Self::default() };
        }
        let question = app.show_revision();
        self.headline.ask(app.jobs, question, planned, |planned, cancel| {
            let (mut forecaster, show) = (planned.forecaster(cancel), &planned.resolved.show);
            let mut forecast = forecaster.finest(show);
            let is_of_the_show_alone = forecast == Err(NoForecast::TooLarge);
            if is_of_the_show_alone {
                forecaster = Forecaster::of_the_show_alone(&planned.circus, cancel);
                forecast = forecaster.finest(show);
            }
            let (forecast, precision) = forecast?;
            let won_in = forecaster.won_in(show, &forecast.odds);
            Ok(Headline { forecast, precision, is_of_the_show_alone, won_in })
        });
        if self.headline.fresh().is_none() || planned.resolved.show.night.is_some() {
            self.details.abandon();
            self.other_plans.abandon();
            return;
        }
        self.details.ask(app.jobs, question, planned, |planned, cancel| {
            let (forecaster, show) = (planned.forecaster(cancel), &planned.resolved.show);
            Details {
                capacity: forecaster.capacity(show).ok(),
                prospects: forecaster.prospects(show),
            }
        });
        self.other_plans.ask(app.jobs, question, planned, |planned, cancel| {
            let (forecaster, show) = (planned.forecaster(cancel), &planned.resolved.show);
            let figures = |(position, plan)| {
                let (forecast, _) = (position != show.chosen_position())
                    .then(|| forecaster.finest(plan).ok())??;
                Some(forecast.figures())
            };
            show.with_each_plan().iter().enumerate().map(figures).collect()
        });
    }

    /// The latest, which may be stale.
    pub(super) fn headline(&self) -> Option<&Result<Headline, NoForecast>> {
        self.headline.latest()
    }

    pub(super) fn is_stale(&self) -> bool {
        self.headline.fresh().is_none()
    }

    /// Of the plan as it stands, once they are known. The odds of the show alone would not compare
    /// with any other plan's forecast.
    pub(super) fn figures(&self) -> Option<Figures> {
        let headline = self.headline.fresh()?.as_ref().ok()?;
        (!headline.is_of_the_show_alone).then(|| headline.forecast.figures())
    }

    /// The latest, and whether they are fresh.
    pub(super) fn details(&self) -> Option<(&Details, bool)> {
        Some((self.details.latest()?, self.details.fresh().is_some()))
    }

    /// Of each plan of the show, in order, as far as they are known.
    pub(super) fn of_plan(&self, position: usize, chosen: usize) -> Option<Figures> {
        if position == chosen {
            self.figures()
        } else {
            *self.other_plans.fresh()?.get(position)?
        }
    }
}
