//! Getting the most out of a line-up: on estimates first, and then on exact figures.

use super::{
    Effort, Objective,
    dials::Dial,
    judge::{Crowds, Found, Judge, Niche},
    request::reaches,
};
use crate::rules::{
    circus::Show,
    forecast::{Figures, Precision},
    odds::Unsolved,
};

/// How many of the best plans are compared on finer figures.
const COMPARED: usize = 5;
/// How many changes are tried on finer figures at a time.
const BATCH: usize = 4;
/// Past this share of the budget, a plan gets only one round of tuning.
const TUNING: f32 = 0.6;
const FINER: Allowance = Allowance { end: 0.88, least: 0.12 };
const EXACT: Allowance = Allowance { end: 1.0, least: 0.06 };

/// The shares of the budget for one climb.
struct Allowance {
    end: f32,
    /// What it gets if tuning has run over.
    least: f32,
}

/// Each dial in turn takes its best value, until none changes.
pub(super) fn tune(
    judge: &mut Judge<'_>,
    mut plan: Found,
    niche: Niche,
) -> Result<Found, Unsolved> {
    let (dials, most_rounds) = match judge.request.effort {
        Effort::WeekOnly => (vec![Dial::Purchases], 2),
        Effort::Brief => (vec![Dial::Purchases, Dial::Roles, Dial::Places], 3),
        Effort::Quick => (Dial::all(), 1),
        Effort::Full => (Dial::all(), 4),
    };
    for _ in 0..most_rounds {
        let before = plan.show.clone();
        for &dial in &dials {
            while let Some(better) = best_of(judge, dial, &plan, niche)? {
                plan = better;
                if !matches!(dial, Dial::Roles) {
                    break;
                }
            }
        }
        if let Some(better) = better_than(&plan, judge.with_all_publicity(&plan), niche) {
            plan = better;
        }
        if plan.show == before || judge.used() >= TUNING {
            break;
        }
    }
    Ok(plan)
}

fn best_of(
    judge: &mut Judge<'_>,
    dial: Dial,
    plan: &Found,
    niche: Niche,
) -> Result<Option<Found>, Unsolved> {
    let crowds =
        if matches!(dial, Dial::Purchases) { Crowds::BestOfTheBasic } else { Crowds::AsPlanned };
    let variants = dial.variants(judge, &plan.show);
    Ok(better_than(plan, judge.score(variants, Precision::Estimate, crowds)?, niche))
}

fn better_than(plan: &Found, others: Vec<Found>, niche: Niche) -> Option<Found> {
    let best = others.into_iter().min_by(|one, other| niche.order(one, other));
    best.filter(|best| niche.prefers(best, plan))
}

/// The best that can be made of the `tuned` plans, which come best first, on ever finer figures.
pub(super) fn polish(judge: &mut Judge<'_>, tuned: &[Found]) -> Result<Found, Unsolved> {
    let mut shows: Vec<Show> = Vec::new();
    for plan in tuned {
        if !shows.contains(&plan.show) && shows.len() < COMPARED {
            shows.push(plan.show.clone());
        }
    }
    let mut best = tuned[0].clone();
    let limit = |judge: &Judge<'_>, Allowance { end, least }| end.max(judge.used() + least);
    let is_low = has_quick_tables(judge, &best.show);
    let precision = if is_low { Precision::SingleEvents } else { Precision::Close };
    let mut rated = judge.score(shows, precision, Crowds::AsPlanned)?;
    rated.sort_by(|one, other| Niche::Any.order(one, other));
    let (end, mut climbed) = (limit(judge, FINER), Vec::new());
    for plan in rated {
        climbed.push(climb(judge, plan, Niche::Any, end)?);
    }
    if let Some(top) = climbed.into_iter().min_by(|one, other| Niche::Any.order(one, other)) {
        best = top;
    }
    // With no event to come, the climb was on exact figures already.
    let climbs_again = is_low && !best.show.preparation.has_its_event();
    let end = if climbs_again { limit(judge, EXACT) } else { 0.0 };
    match judge.score(vec![best.show.clone()], Precision::Exact, Crowds::AsPlanned)?.pop() {
        Some(exact) => climb(judge, exact, Niche::Any, end),
        None => Ok(best),
    }
}

/// Whether the levels on the bill are low enough to climb on exact tables.
fn has_quick_tables(judge: &Judge<'_>, show: &Show) -> bool {
    const MOST_LEVELS: i32 = 42;
    let members = show.filled_slots().filter_map(|(_, plan)| judge.context.member(&plan.performer));
    members.map(|member| member.level.get()).sum::<i32>() <= MOST_LEVELS
}

/// `plan` with figures of this precision if it can have them, and as safe as was asked if it can be.
pub(super) fn settle(
    judge: &mut Judge<'_>,
    plan: &Found,
    niche: Niche,
    precision: Precision,
) -> Result<Found, Unsolved> {
    match judge.score(vec![plan.show.clone()], precision, Crowds::AsPlanned)?.pop() {
        Some(rated) if is_too_risky(judge, plan) => Ok(rated),
        Some(rated) => climb(judge, rated, niche, 0.0),
        None => Ok(plan.clone()),
    }
}

fn is_too_risky(judge: &Judge<'_>, plan: &Found) -> bool {
    matches!(judge.request.objective, Objective::ProfitAtLeast(least) if !reaches(plan.figures.good_show, least))
}

/// Tries the changes that the estimates favour, at the precision of `plan`, until `limit` of the
/// budget is used. A plan that is a little too risky gets a few tries past that.
fn climb(
    judge: &mut Judge<'_>,
    mut plan: Found,
    niche: Niche,
    limit: f32,
) -> Result<Found, Unsolved> {
    let mut tried = vec![plan.show.clone()];
    let mut extra_batches = 0..3;
    let mut may_go_on = |judge: &Judge<'_>, plan: &Found| {
        judge.used() < limit || (is_too_risky(judge, plan) && extra_batches.next().is_some())
    };
    'climbing: while may_go_on(judge, &plan) {
        let mut changes = likely_changes(judge, &plan, niche)?;
        changes.retain(|show| !tried.contains(show));
        for batch in changes.chunks(BATCH) {
            tried.extend_from_slice(batch);
            let rated = judge.score(batch.to_vec(), plan.precision, Crowds::AsPlanned)?;
            if let Some(better) = better_than(&plan, rated, niche) {
                plan = better;
                continue 'climbing;
            }
            if !may_go_on(judge, &plan) {
                break;
            }
        }
        break;
    }
    Ok(plan)
}

/// Every single change to `plan`, the most promising first. The estimates are corrected by how far
/// they are out for `plan` itself.
fn likely_changes(
    judge: &mut Judge<'_>,
    plan: &Found,
    niche: Niche,
) -> Result<Vec<Show>, Unsolved> {
    let Some(own) =
        judge.score(vec![plan.show.clone()], Precision::Estimate, Crowds::AsPlanned)?.pop()
    else {
        return Ok(Vec::new());
    };
    let variants =
        Dial::all().into_iter().flat_map(|dial| dial.variants(judge, &plan.show)).collect();
    let mut changes = judge.score(variants, Precision::Estimate, Crowds::AsPlanned)?;
    changes.extend(judge.with_all_publicity(plan));
    let error = own.figures - plan.figures;
    // Changes that come to the same figures are the same change, or none at all.
    let is_same = |one: Figures, other: Figures| {
        (one.profit - other.profit).abs() + (one.good_show - other.good_show).abs() < 1e-12
    };
    changes.retain(|change| !is_same(change.figures, own.figures));
    for change in &mut changes {
        change.value = judge.request.objective.value(change.figures - error);
    }
    changes.sort_by(|one, other| niche.order(one, other));
    changes.dedup_by(|one, other| is_same(one.figures, other.figures));
    Ok(changes.into_iter().map(|change| change.show).collect())
}
