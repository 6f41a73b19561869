//! Best play of a show whose recoveries and draws are still open. They are all made before it
//! starts, so each way that they can fall is played as well as it can be.

use super::{
    forecaster::Forecaster,
    no_forecast::NoForecast,
    variants::{distinct_targets, recoveries},
};
use crate::rules::{
    Odds,
    circus::{AppliesTo, Bill, Goal, Show, ShowContext},
    odds::{Origin, Solver},
    season::Draw,
};

/// Each takes a solve of its own.
const MOST_BILLS: usize = 1_000;

impl Forecaster<'_> {
    /// It leaves out an event and a promotion that are still to be rolled.
    pub(crate) fn best_odds(&self, show: &Show, goal: Goal) -> Result<Odds, NoForecast> {
        let context = self.circus.context_for(show);
        show.check_playable(&context)?;
        let mut bills = Vec::new();
        for (context, chance) in recoveries(self.circus, show, &context) {
            let draws = Draw::all(&context.influences_on(show));
            let mut lottery = Lottery { show, context: &context, bills: &mut bills };
            lottery.draw(Bill::before_the_draws(show, &context), &draws, &[], chance)?;
        }
        let mut parts = Vec::new();
        for (bill, chance) in &bills {
            let solver = Solver::starting_at(bill, Origin::opening(bill), self.cancel);
            parts.push((*chance, solver.best_odds(goal)?));
        }
        Ok(Odds::mixed(parts.iter().map(|(chance, odds)| (*chance, odds))))
    }
}

/// Lists the bills that the draws can make, each with its chance.
struct Lottery<'a> {
    show: &'a Show,
    context: &'a ShowContext,
    bills: &'a mut Vec<(Bill, f64)>,
}

impl<'a> Lottery<'a> {
    fn draw(
        &mut self,
        bill: Bill,
        draws: &[Draw<'a>],
        drawn: &[(Draw<'a>, AppliesTo)],
        chance: f64,
    ) -> Result<(), NoForecast> {
        let Some((&draw, later)) = draws.split_first() else {
            self.bills.push((bill, chance));
            return if self.bills.len() > MOST_BILLS { Err(NoForecast::TooLarge) } else { Ok(()) };
        };
        let candidates = draw.candidates(self.show, self.context, &bill, drawn);
        if candidates.is_empty() {
            return self.draw(bill, later, drawn, chance);
        }
        for (slots, target, chance) in distinct_targets(&bill, candidates, chance) {
            let mut bill = bill.clone();
            bill.apply_to(slots, draw.effect());
            self.draw(bill, later, &[drawn, &[(draw, target)]].concat(), chance)?;
        }
        Ok(())
    }
}
