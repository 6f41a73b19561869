//! Scoring plans, on every core, and keeping count of the work.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::{Effort, SearchRequest, line_ups::LineUps, weeks::Publicity};
use crate::rules::{
    circus::{PerformerId, Show, ShowContext},
    forecast::{Figures, Forecaster, NoForecast, Precision},
    odds::Unsolved,
};

/// Differences smaller than this are rounding.
const NOISE: f64 = 1e-11;
/// In the forecast's units of work. See "Planning a week" in `docs/performance.md`.
const BUDGET: usize = 2_900_000_000;
const QUICK_BUDGET: usize = 120_000_000;
/// The budget is for a roster of the first size, and grows with it up to the second.
const ROSTER_SIZES: (usize, usize) = (10, 28);

/// A plan, with its figures.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Found {
    pub(crate) show: Show,
    pub(crate) figures: Figures,
    pub(super) precision: Precision,
    pub(crate) pcs_on_stage: usize,
    pub(crate) wishes_set_aside: Vec<PerformerId>,
    pub(crate) turns_missed: usize,
    loose_ends: usize,
    pub(super) value: f64,
}

/// The plans that compete with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Niche {
    Any,
    /// As if no one were owed a turn.
    WithoutTurns,
    PcsOnStage(usize),
}

impl Niche {
    fn distance(self, plan: &Found) -> usize {
        match self {
            Self::Any | Self::WithoutTurns => 0,
            Self::PcsOnStage(wanted) => wanted.abs_diff(plan.pcs_on_stage),
        }
    }

    pub(super) fn holds(self, plan: &Found) -> bool {
        self.distance(plan) == 0
    }

    /// No gain makes up for any of these.
    fn shortfall(self, plan: &Found) -> (usize, usize, usize) {
        let turns_missed = if self == Self::WithoutTurns { 0 } else { plan.turns_missed };
        (self.distance(plan), plan.wishes_set_aside.len(), turns_missed)
    }

    /// The better first.
    pub(super) fn order(self, one: &Found, other: &Found) -> Ordering {
        let value = |plan: &Found| (plan.value / NOISE).round();
        self.shortfall(one)
            .cmp(&self.shortfall(other))
            .then(value(other).total_cmp(&value(one)))
            .then(one.loose_ends.cmp(&other.loose_ends))
    }

    pub(super) fn prefers(self, one: &Found, other: &Found) -> bool {
        self.order(one, other).is_lt()
    }
}

/// Which publicity a plan is scored with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crowds {
    AsPlanned,
    BestOfTheBasic,
}

pub(super) struct Judge<'a> {
    pub(super) forecaster: &'a Forecaster<'a>,
    pub(super) context: &'a ShowContext,
    pub(super) request: &'a SearchRequest,
    pub(super) line_ups: LineUps<'a>,
    publicity: Vec<Publicity>,
    /// The most gold that a plan may spend.
    pub(super) purse: i64,
    progress: &'a (dyn Fn(f32, &Found) + Sync),
    best: Option<Found>,
    was_too_large: bool,
    budget: usize,
    work: usize,
    tried: usize,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        forecaster: &'a Forecaster<'a>,
        show: &Show,
        context: &'a ShowContext,
        request: &'a SearchRequest,
        progress: &'a (dyn Fn(f32, &Found) + Sync),
    ) -> Self {
        let circus = forecaster.circus;
        let mut line_ups = LineUps::new(show, context);
        if request.takes_turns {
            line_ups.take_turns(&circus.shows_off_stage);
        }
        let purse = request.budget.map_or(circus.purse, |budget| budget.min(circus.purse));
        line_ups.pinned.preparation.clear_for_planning(&circus.tables, purse);
        // What has been rolled for is kept, even if it was bought on credit.
        let purse = purse.max(line_ups.pinned.preparation.spent());
        let publicity = Publicity::all(circus, show);
        let size = line_ups.size().clamp(ROSTER_SIZES.0, ROSTER_SIZES.1);
        let budget = match request.effort {
            Effort::WeekOnly | Effort::Brief | Effort::Quick => QUICK_BUDGET,
            Effort::Full => BUDGET / ROSTER_SIZES.0 * size,
        };
        let (best, was_too_large, work, tried) = (None, false, 0, 0);
        Self {
            forecaster,
            context,
            request,
            line_ups,
            publicity,
            purse,
            progress,
            best,
            was_too_large,
            budget,
            work,
            tried,
        }
    }

    pub(super) fn niches(&self) -> Vec<Niche> {
        let most = if self.request.spotlight { self.line_ups.most_pcs_on_stage() } else { 0 };
        let counts = (1..=most).filter(|&count| count <= 3 || count == most);
        let without_turns = self.request.takes_turns.then_some(Niche::WithoutTurns);
        [Niche::Any].into_iter().chain(without_turns).chain(counts.map(Niche::PcsOnStage)).collect()
    }

    /// The user's plan, if it is one that the search could have found.
    pub(super) fn own_plan(&mut self, show: &Show) -> Result<Vec<Found>, Unsolved> {
        if !self.line_ups.keeps_roles_for_pcs(show) {
            return Ok(Vec::new());
        }
        let own = Show { other_plans: Vec::new(), ..show.clone() };
        self.score(vec![own], Precision::Estimate, Crowds::AsPlanned)
    }

    /// Those of `shows` that are legal, affordable and can be solved, in the same order.
    pub(super) fn score(
        &mut self,
        shows: Vec<Show>,
        precision: Precision,
        crowds: Crowds,
    ) -> Result<Vec<Found>, Unsolved> {
        let rated: Vec<_> = shows
            .into_par_iter()
            .filter(|show| self.can_afford(show))
            .map(|show| self.rate(show, precision, crowds))
            .collect();
        self.forecaster.cancel.check()?;
        let mut found = Vec::new();
        for result in rated {
            match result {
                Ok((plan, work)) => {
                    (self.work, self.tried) = (self.work + work, self.tried + 1);
                    found.push(plan);
                }
                Err(reason) => self.was_too_large |= reason == NoForecast::TooLarge,
            }
        }
        self.report(&found);
        Ok(found)
    }

    fn can_afford(&self, show: &Show) -> bool {
        show.preparation.spent() <= self.purse
    }

    fn rate(
        &self,
        show: Show,
        precision: Precision,
        crowds: Crowds,
    ) -> Result<(Found, usize), NoForecast> {
        if crowds == Crowds::AsPlanned {
            let forecast = self.forecaster.forecast_to(precision, &show)?;
            return Ok((self.found(show, forecast.figures(), precision), forecast.work));
        }
        let basic = self.publicity.iter().filter(|publicity| publicity.is_basic).collect();
        let (mut ranked, work) = self.with_each(show, basic, precision, 1)?;
        Ok((ranked.swap_remove(0), work))
    }

    /// The best `most` plans that `show` makes with one of `choices`, the best first.
    fn with_each(
        &self,
        mut show: Show,
        mut choices: Vec<&Publicity>,
        precision: Precision,
        most: usize,
    ) -> Result<(Vec<Found>, usize), NoForecast> {
        (show.preparation.tries, show.preparation.advertisement) = (Vec::new(), None);
        choices.retain(|publicity| publicity.cost() <= self.purse - show.preparation.spent());
        let crowds: Vec<_> = choices.iter().map(|publicity| publicity.crowd.clone()).collect();
        let forecasts = self.forecaster.with_crowds(precision, &show, &crowds)?;
        let mut rated: Vec<_> = choices
            .into_iter()
            .zip(&forecasts)
            .map(|(publicity, forecast)| {
                let profit = forecast.mean_profit() - publicity.cost() as f64;
                (publicity, Figures { profit, ..forecast.figures() })
            })
            .collect();
        let value = |figures: Figures| (self.request.objective.value(figures) / NOISE).round();
        rated.sort_by(|one, other| value(other.1).total_cmp(&value(one.1)));
        let plans = rated.into_iter().take(most).map(|(publicity, figures)| {
            let mut show = show.clone();
            publicity.put_in(&mut show);
            self.found(show, figures, precision)
        });
        Ok((plans.collect(), forecasts.first().map_or(0, |forecast| forecast.work)))
    }

    /// `plan` with each way to draw a crowd that it can afford, on estimates.
    pub(super) fn with_all_publicity(&mut self, plan: &Found) -> Vec<Found> {
        let all = self.with_each(
            plan.show.clone(),
            self.publicity.iter().collect(),
            Precision::Estimate,
            usize::MAX,
        );
        let (plans, work) = all.unwrap_or_default();
        self.work += work;
        plans
    }

    fn found(&self, show: Show, figures: Figures, precision: Precision) -> Found {
        Found {
            figures,
            precision,
            pcs_on_stage: self.line_ups.pcs_on_stage(&show),
            wishes_set_aside: self.line_ups.wishes_set_aside(&show),
            turns_missed: self.line_ups.turns_missed(&show),
            loose_ends: self.line_ups.loose_ends(&show),
            value: self.request.objective.value(figures),
            show,
        }
    }

    fn report(&mut self, found: &[Found]) {
        for plan in found {
            let is_better = |best: &Found| {
                plan.precision > best.precision
                    || (plan.precision == best.precision && Niche::Any.prefers(plan, best))
            };
            let is_as_fair =
                |best: &Found| Niche::Any.shortfall(plan) <= Niche::Any.shortfall(best);
            if self.best.as_ref().is_none_or(|best| is_as_fair(best) && is_better(best)) {
                self.best = Some(plan.clone());
            }
        }
        if let Some(best) = &self.best {
            // The last figures and the spotlight come after the budget is spent.
            (self.progress)((self.used() / 1.2).min(1.0), best);
        }
    }

    pub(super) fn was_too_large(&self) -> bool {
        self.was_too_large
    }

    pub(super) fn tried(&self) -> usize {
        self.tried
    }

    /// The share of the budget that has been spent.
    pub(super) fn used(&self) -> f32 {
        self.work as f32 / self.budget as f32
    }
}
