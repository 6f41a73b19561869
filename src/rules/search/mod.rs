//! Suggesting a line-up.
//!
//! Where there are few [`line_ups`] each is tried, and otherwise a [`tabu`] search walks among
//! them. The best few then go through [`tuning`]. Effort is counted in work and not in time, so
//! the same input gives the same answer on any machine.

mod judge;
mod line_ups;
mod suggestion;
mod tabu;
#[cfg(test)]
mod tests;
mod tuning;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

pub(crate) use self::suggestion::Suggestion;
use self::{
    judge::{Judge, Scored},
    line_ups::Casting,
};
use super::{
    circus::{Act, LegalBill, Show, ShowContext, roles::Aim},
    odds::{Cancel, Goal, Solver, Unsolved},
};

/// How many of the best line-ups are tuned, since tuning can change their order.
const FINALISTS: usize = 6;
/// Differences smaller than this are rounding.
const NOISE: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoSuggestion {
    #[error("“{0}” has started, so its line-up is settled.")]
    Started(String),
    #[error("No legal line-up keeps the pinned cards. Unpin some, or mend the plan.")]
    NothingLegal,
    #[error(transparent)]
    Unsolved(#[from] Unsolved),
}

/// The best plan that can be found for `goal`. `progress` hears of each step from 0 to 1.
pub(crate) fn suggest(
    show: &Show,
    context: &ShowContext,
    goal: Goal,
    cancel: &Cancel,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Suggestion, NoSuggestion> {
    if show.night.is_some() {
        return Err(NoSuggestion::Started(show.name.clone()));
    }
    let casting = Casting::new(show, context);
    let mut judge = Judge::new(context, goal, casting.size(), cancel, progress);
    let (mut ranked, tried_all) = rank_line_ups(&casting, show, &mut judge)?;
    ranked.truncate(FINALISTS);
    let announced = match (goal, ranked.first()) {
        (Goal::Payout, Some(best)) => best_with_announcements(&casting, best, &mut judge)?,
        _ => None,
    };
    // The user's own tuning may be better than any that would be found.
    let own = judge.score(casting.is_complete(show).then(|| show.clone()))?;
    let mut finalists: Vec<_> = own.into_iter().chain(ranked).chain(announced).collect();
    rank(&mut finalists);

    let mut best: Option<Scored> = None;
    for finalist in finalists {
        if best.is_none() || !judge.is_spent(1.0) {
            let tuned = tuning::tune(finalist, &mut judge)?;
            best = best.filter(|best| best.value + NOISE >= tuned.value).or(Some(tuned));
        }
    }
    let show = best.ok_or(NoSuggestion::NothingLegal)?.show;
    let bill = LegalBill::new(&show, context).map_err(|_| NoSuggestion::NothingLegal)?;
    let odds = Solver::new(&bill, cancel).odds()?;
    Ok(Suggestion { show, odds, goal, tried: judge.tried(), tried_all })
}

/// Line-ups with the default checks, the best first, and whether that is all of them.
fn rank_line_ups(
    casting: &Casting<'_>,
    show: &Show,
    judge: &mut Judge<'_>,
) -> Result<(Vec<Scored>, bool), NoSuggestion> {
    let mut starts = casting.completions(casting.pinned().clone(), 1).0;
    starts.extend(casting.completions(casting.untuned(show), 1).0);
    let mut starts = judge.score(starts)?;
    rank(&mut starts);
    let start = starts.into_iter().next().ok_or(NoSuggestion::NothingLegal)?;

    let (all, is_all) = casting.completions(casting.pinned().clone(), judge.affordable());
    let mut ranked = if is_all { judge.score(all)? } else { tabu::search(casting, start, judge)? };
    rank(&mut ranked);
    Ok((ranked, is_all))
}

/// Line-ups are ranked with a Ringmaster who aims for Excitement, which pays nothing in a safe
/// show. This climbs from `start` with one who aims for Anticipation.
fn best_with_announcements(
    casting: &Casting<'_>,
    start: &Scored,
    judge: &mut Judge<'_>,
) -> Result<Option<Scored>, Unsolved> {
    let mut here = start.show.clone();
    Act::all().for_each(|act| here.act_mut(act).ringmaster.aim = Aim::Anticipation);
    let (mut best, mut seen) = (None::<Scored>, FxHashSet::default());
    loop {
        let mut near = casting.neighbours(&here);
        near.push(here);
        near.retain(|show| {
            judge.context.holder(show, "ringmaster").is_some() && seen.insert(casting.essence(show))
        });
        let mut near = judge.score(near)?;
        rank(&mut near);
        let to_beat = best.as_ref().unwrap_or(start).value + NOISE;
        let Some(better) = near.into_iter().next().filter(|next| next.value > to_beat) else {
            return Ok(best);
        };
        if judge.is_spent(1.0) {
            return Ok(Some(better));
        }
        here = better.show.clone();
        best = Some(better);
    }
}

/// The best first. Equals keep their order.
fn rank(plans: &mut [Scored]) {
    plans.sort_by_key(|plan| Reverse((plan.value / NOISE).round() as i128));
}
