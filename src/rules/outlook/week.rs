//! One week of the outlook, and what comes of planning it.

use super::books::{Books, ShowResult};
use crate::rules::{
    Score,
    circus::{Id, LegalBill, Show, Unplayable},
    forecast::{Forecaster, NoForecast, Precision, TrickTables},
    odds::{Cancel, Origin, Solver, Unsolved},
    search::{Effort, NoPlan, Objective, SearchRequest, search_with},
    season::{Circus, Upgrade},
};

/// A coming show, with the circus at the levels that it will have then.
#[derive(Clone)]
pub(crate) struct Week {
    pub(crate) circus: Circus,
    pub(crate) show: Show,
    /// Shared by all the weeks, whose searches meet the same tricks.
    pub(crate) tricks: TrickTables,
}

impl Week {
    /// What the table's own plan brings. `None` with no one on the bill.
    pub(super) fn as_planned(&self, cancel: &Cancel) -> Result<Option<ShowResult>, NoPlan> {
        let Some(night) = &self.show.night else {
            return match self.forecast(Precision::Exact, cancel) {
                Ok(result) => Ok(Some(result)),
                Err(NoForecast::Unplayable(Unplayable::Empty)) => Ok(None),
                Err(reason) => Err(no_plan(reason)),
            };
        };
        let bill =
            LegalBill::new(&self.show, &night.context).map_err(|reason| no_plan(reason.into()))?;
        let now = night.replay(&bill).now;
        let odds = Solver::starting_at(&bill, Origin::at(now.state, now.scores), cancel).odds()?;
        Ok(Some(ShowResult::new(&self.show, &night.context, odds)))
    }

    /// It makes do with an estimate for a show that is too large for more.
    fn forecast(&self, precision: Precision, cancel: &Cancel) -> Result<ShowResult, NoForecast> {
        let forecaster = Forecaster::sharing(&self.circus, cancel, &self.tricks);
        let forecast = match forecaster.forecast_to(precision, &self.show) {
            Err(NoForecast::TooLarge) => forecaster.forecast_to(Precision::Estimate, &self.show),
            forecast => forecast,
        }?;
        Ok(ShowResult::new(&self.show, &self.circus.context_for(&self.show), forecast.odds))
    }

    /// This week as the `books` leave it, with the line-up of the `last` to start from.
    pub(super) fn following(&self, last: &PlannedWeek, books: &Books) -> Self {
        let mut week = self.clone();
        week.circus.purse = books.gold().floor() as i64;
        week.circus.carry_over.anticipation = books.carry_over();
        week.set_prestige(books.prestige());
        week.with_line_up_of(&last.week.show)
    }

    fn with_line_up_of(mut self, other: &Show) -> Self {
        self.show.set_plan(other.fresh_copy().plan());
        self.show.pinned.clear();
        self
    }

    /// This week with `upgrades` bought, and as much gold to spend as without them.
    pub(super) fn owning(&self, upgrades: &[&Upgrade]) -> Self {
        let mut week = self.clone();
        week.circus.carry_over.upgrades.extend(upgrades.iter().map(|upgrade| upgrade.id.clone()));
        let gained: i32 = upgrades.iter().map(|upgrade| upgrade.prestige_gained()).sum();
        week.set_prestige(Score::new(week.circus.context.prestige.get() + gained));
        week
    }

    fn set_prestige(&mut self, prestige: Score) {
        self.circus.context.prestige = prestige;
        let tables = &self.circus.tables;
        let owned = self.owned();
        let for_sale = tables.upgrades().iter().filter(|upgrade| {
            !upgrade.is_permanent() && upgrade.may_buy(tables, prestige, &owned, &[]).is_ok()
        });
        self.circus.for_sale = for_sale.cloned().collect();
    }

    pub(super) fn owned(&self) -> Vec<&Id> {
        self.circus.carry_over.upgrades.iter().collect()
    }

    /// The most profitable plan that this much `effort` finds, with its estimated profit.
    pub(super) fn planned(&self, effort: Effort, cancel: &Cancel) -> Result<(Show, f64), NoPlan> {
        let request = SearchRequest { effort, ..SearchRequest::week(Objective::Profit) };
        let forecaster = Forecaster::sharing(&self.circus, cancel, &self.tricks);
        let best = search_with(&forecaster, &self.show, &request, &|_, _| {})?.best;
        Ok((best.show, best.figures.profit))
    }

    /// Planned afresh the first time. After that it is the better of this week's own line-up and
    /// the `last` one found, which it replaces.
    pub(super) fn replanned(
        &self,
        last: &mut Option<Show>,
        cancel: &Cancel,
    ) -> Result<(Show, f64), NoPlan> {
        let best = match last {
            None => self.planned(Effort::Quick, cancel)?,
            Some(last) => {
                let own = self.planned(Effort::WeekOnly, cancel)?;
                let carried = self.clone().with_line_up_of(last).planned(Effort::Brief, cancel)?;
                if carried.1 > own.1 { carried } else { own }
            }
        };
        *last = Some(best.0.clone());
        Ok(best)
    }
}

fn no_plan(reason: NoForecast) -> NoPlan {
    match reason {
        NoForecast::Unplayable(_) => NoPlan::NoPerformers,
        NoForecast::TooLarge => Unsolved::TooLarge.into(),
        NoForecast::Cancelled => Unsolved::Cancelled.into(),
    }
}

/// A week with no permanent upgrade bought, planned well unless its show has started.
pub(super) struct PlannedWeek {
    pub(super) week: Week,
    /// The mean gold before anything is spent on it.
    pub(super) gold: f64,
    /// As the search estimates it. `None` for a show that has started.
    pub(super) profit: Option<f64>,
}

impl PlannedWeek {
    pub(super) fn new(
        mut week: Week,
        last: Option<&Self>,
        gold: f64,
        cancel: &Cancel,
    ) -> Result<Self, NoPlan> {
        if week.show.night.is_some() {
            return Ok(Self { week, gold, profit: None });
        }
        let has_the_same_troupe = last.is_some_and(|last| {
            last.profit.is_some()
                && last.week.show.away == week.show.away
                && last.week.circus.context.members == week.circus.context.members
        });
        let effort = if has_the_same_troupe { Effort::Brief } else { Effort::Quick };
        let (show, profit) = week.planned(effort, cancel)?;
        week.show = show;
        Ok(Self { week, gold, profit: Some(profit) })
    }

    pub(super) fn result(&self, cancel: &Cancel) -> Result<ShowResult, NoPlan> {
        self.week.forecast(Precision::Close, cancel).map_err(no_plan)
    }
}
