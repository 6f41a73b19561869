//! Planning a show with its whole week.
//!
//! The search [`explore`]s the [`line_ups`] on quick estimates, the most promising first. The best few
//! go through [`tuning`], which ends on exact figures. Effort is counted in work and not in time, so
//! the same input gives the same answer.

mod changes;
mod dials;
mod explore;
mod judge;
mod line_ups;
mod request;
#[cfg(test)]
mod tests;
mod tuning;
mod turns;
mod weeks;

use self::judge::{Judge, Niche};
pub(crate) use self::{
    changes::{Change, changes},
    judge::Found,
    request::{Effort, Objective, SearchRequest},
    turns::ABOUT_TURNS,
};
use super::{
    circus::Show,
    forecast::{Figures, Forecaster, Precision},
    odds::{Cancel, Unsolved},
    season::Circus,
    words::{gold, list, percent},
};

/// How many of the best line-ups are tuned, since tuning can change their order.
const FINALISTS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Findings {
    pub(crate) best: Found,
    /// The best with one, two, three and all of the PCs on stage, as far as there are such plans.
    pub(crate) spotlight: Vec<Found>,
    /// If turns are taken: the best that there would be if they were not.
    pub(crate) without_turns: Option<Found>,
    /// How many plans were scored.
    pub(crate) tried: usize,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum NoPlan {
    #[error("“{0}” has started, so its line-up is settled.")]
    Started(String),
    #[error(
        "No one who is here has a trick that can go on. Add an act in the Roster, or design a trick."
    )]
    NoPerformers,
    #[error("The pinned cards break the rules. {0}")]
    IllegalPins(String),
    #[error("No plan was found with a chance of {} of a good show. The safest has {}.", percent(*.wanted, 1), percent(*.safest, 1))]
    TooRisky { wanted: f64, safest: f64 },
    #[error(transparent)]
    Unsolved(#[from] Unsolved),
}

/// The best plan that can be found. `progress` hears how far the search is, from 0 to 1, and of the
/// best plan so far.
pub(crate) fn search(
    circus: &Circus,
    show: &Show,
    request: &SearchRequest,
    cancel: &Cancel,
    progress: &(dyn Fn(f32, &Found) + Sync),
) -> Result<Findings, NoPlan> {
    search_with(&Forecaster::new(circus, cancel), show, request, progress)
}

/// [`search`], sharing the work of a `forecaster`.
pub(crate) fn search_with(
    forecaster: &Forecaster<'_>,
    show: &Show,
    request: &SearchRequest,
    progress: &(dyn Fn(f32, &Found) + Sync),
) -> Result<Findings, NoPlan> {
    if show.night.is_some() {
        return Err(NoPlan::Started(show.name.clone()));
    }
    let context = forecaster.circus.context_for(show);
    let mut judge = Judge::new(forecaster, show, &context, request, progress);
    let pinned_faults = judge.line_ups.pinned.faults(&context);
    if let Some(fault) = pinned_faults.first() {
        return Err(NoPlan::IllegalPins(fault.to_string()));
    }
    let niches = judge.niches();
    let mut pool = match request.effort {
        Effort::WeekOnly | Effort::Brief => explore::own_line_up(&mut judge, show)?,
        _ => explore::explore(&mut judge, show, &niches)?,
    };
    if pool.is_empty() {
        return Err(if judge.was_too_large() {
            Unsolved::TooLarge.into()
        } else {
            NoPlan::NoPerformers
        });
    }

    let mut tuned = Vec::new();
    for &niche in &niches {
        pool.sort_by(|one, other| niche.order(one, other));
        let finalists =
            if niche == Niche::Any && request.effort == Effort::Full { FINALISTS } else { 1 };
        for plan in pool.iter().take(finalists).filter(|plan| niche.holds(plan)) {
            tuned.push(tuning::tune(&mut judge, plan.clone(), niche)?);
        }
    }
    // The user's own tuning may be better than any that would be found.
    tuned.extend(judge.own_plan(show)?);
    tuned.sort_by(|one, other| Niche::Any.order(one, other));
    let mut best = tuned[0].clone();
    if request.effort == Effort::Full {
        best = tuning::polish(&mut judge, &tuned)?;
    }
    if let Objective::ProfitAtLeast(wanted) = request.objective {
        best.check_chance(Some(wanted))?;
    }

    let mut others = Vec::new();
    for niche in niches.into_iter().filter(|niche| *niche != Niche::Any) {
        let top = tuned
            .iter()
            .filter(|plan| niche.holds(plan))
            .min_by(|one, other| niche.order(one, other));
        // The best plan has had more care than any other that it competes with.
        let is_outdone = |top: &&Found| {
            niche.holds(&best) && (niche != Niche::WithoutTurns || top.turns_missed == 0)
        };
        if let Some(top) = top.filter(|top| !is_outdone(top)) {
            others.push((niche, tuning::settle(&mut judge, top, niche, best.precision)?));
        } else if niche.holds(&best) {
            others.push((niche, best.clone()));
        }
    }
    best.show.goal = Some(request.objective.goal());
    for (_, other) in &mut others {
        other.show.goal = best.show.goal;
        // Exact figures can put one of those ahead.
        if other.precision == best.precision && Niche::Any.prefers(other, &best) {
            best = other.clone();
        }
    }
    let all = others.iter().map(|(_, other)| other).filter(|one| one.precision == best.precision);
    let without_turns = [&best].into_iter().chain(all).filter(|_| request.takes_turns);
    let without_turns =
        without_turns.min_by(|one, other| Niche::WithoutTurns.order(one, other)).cloned();
    others.retain(|(niche, _)| *niche != Niche::WithoutTurns);
    let spotlight = others.into_iter().map(|(_, plan)| plan).collect();
    Ok(Findings { best, spotlight, without_turns, tried: judge.tried() })
}

impl Findings {
    /// What the best plan gives up by taking turns, if it was asked to.
    pub(crate) fn price_of_turns(&self) -> Option<String> {
        let price = self.without_turns.as_ref()?.figures - self.best.figures;
        let profit = (price.profit >= 0.05).then(|| gold(price.profit));
        let chance = (price.good_show > 0.0 && price.changes_the_chance())
            .then(|| format!("{:.1} points of chance", price.good_show * 100.0));
        Some(match list(profit.into_iter().chain(chance)).as_str() {
            "" => "Taking turns costs nothing this week.".into(),
            price => format!("Taking turns costs {price} this week."),
        })
    }
}

impl Found {
    pub(crate) fn check_chance(&self, at_least: Option<f64>) -> Result<(), NoPlan> {
        match at_least {
            Some(wanted) if !request::reaches(self.figures.good_show, wanted) => {
                Err(NoPlan::TooRisky { wanted, safest: self.figures.good_show })
            }
            _ => Ok(()),
        }
    }

    /// Its figures, unless they were only good enough to rank it.
    pub(crate) fn figures_to_show(&self) -> Option<Figures> {
        (self.precision >= Precision::Close).then_some(self.figures)
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.precision == Precision::Exact
    }
}
