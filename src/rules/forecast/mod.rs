//! The forecast: a plan's odds, averaged over all that is still to be rolled.
//!
//! What is still to be rolled turns one bill into hundreds of [`variants`], which share nearly all
//! their tricks. Each [`trick_table`] is built once, from the rules' own step function. From those
//! the scores are worked out in [`exact`] [`score_table`]s. Where dozens of plans are compared and
//! that would be slow they are [`sampled`], and a search ranks its thousands on an [`estimate`].

mod answers;
mod best_play;
mod capacity;
mod crowd;
mod estimate;
mod exact;
mod figures;
mod forecaster;
mod ladder;
mod moments;
mod no_forecast;
mod precision;
mod preview;
mod prospects;
mod rise;
mod route;
mod sampled;
mod score_table;
#[cfg(test)]
mod tests;
mod trick_table;
mod tricks;
mod variants;

pub(crate) use self::{
    answers::BestAnswer,
    capacity::Capacity,
    crowd::Crowd,
    figures::{EventOdds, Figures, Forecast},
    forecaster::Forecaster,
    no_forecast::NoForecast,
    precision::Precision,
    prospects::Prospects,
    route::TrickTables,
};
