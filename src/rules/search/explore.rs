//! Best-first search: always look next at the neighbours of the best line-up not yet looked from.

use rustc_hash::FxHashSet;

use super::{
    dials,
    judge::{Crowds, Found, Judge, Niche},
    line_ups::LineUpKey,
};
use crate::rules::{
    circus::{Show, roles},
    forecast::Precision,
    odds::Unsolved,
};

/// The part of the budget that goes on line-ups. The rest is for tuning.
const SHARE: f32 = 0.35;
/// So many steps with no new best in any niche end the search.
const PATIENCE: usize = 60;
/// A role that acts in every act is tried with each of its first choices in all of them.
const STYLES: usize = 2;

/// Every line-up that was scored.
pub(super) fn explore(
    judge: &mut Judge<'_>,
    show: &Show,
    niches: &[Niche],
) -> Result<Vec<Found>, Unsolved> {
    let mut seen = FxHashSet::default();
    let starts = judge.line_ups.starts(show);
    let mut open = score_new(judge, starts, &mut seen)?;
    let mut closed: Vec<Found> = Vec::new();
    let mut last_gain = 0;
    // The whole search gets every other step, and the other niches share the rest.
    let turns = niches.iter().skip(1).flat_map(|&niche| [Niche::Any, niche]).chain([Niche::Any]);
    for (step, niche) in turns.cycle().enumerate() {
        let next = (0..open.len()).min_by(|&one, &other| niche.order(&open[one], &open[other]));
        let is_over = judge.used() >= SHARE || step > last_gain + PATIENCE * niches.len();
        let Some(next) = next.filter(|_| !is_over) else { break };
        let plan = open.swap_remove(next);
        if closed.iter().all(|earlier| niche.prefers(&plan, earlier)) {
            last_gain = step;
        }
        let mut neighbours = judge.line_ups.neighbours(&plan.show);
        neighbours.extend(dials::purchases(judge, &plan.show));
        open.extend(score_new(judge, neighbours, &mut seen)?);
        closed.push(plan);
    }
    closed.append(&mut open);
    Ok(closed)
}

/// The line-up of `show` alone, with a week chosen afresh.
pub(super) fn own_line_up(judge: &mut Judge<'_>, show: &Show) -> Result<Vec<Found>, Unsolved> {
    let preparation = judge.line_ups.pinned.preparation.clone();
    let own = Show { preparation, other_plans: Vec::new(), ..show.clone() };
    judge.score(vec![own], Precision::Estimate, Crowds::BestOfTheBasic)
}

/// Scores those of `shows` that have not been `seen`, in each of their styles.
fn score_new(
    judge: &mut Judge<'_>,
    mut shows: Vec<Show>,
    seen: &mut FxHashSet<LineUpKey>,
) -> Result<Vec<Found>, Unsolved> {
    shows.retain(|show| seen.insert(judge.line_ups.key(show)));
    let mut styled = Vec::new();
    for show in shows {
        let with_style = |style| {
            let staffed =
                show.roles.keys().filter_map(roles::procedure).filter(|role| role.is_once_an_act());
            staffed.fold(show.clone(), |show, role| show.instructing(role, style, judge.context))
        };
        let mut styles: Vec<_> = (0..STYLES).map(with_style).collect();
        styles.dedup();
        styled.append(&mut styles);
    }
    judge.score(styled, Precision::Estimate, Crowds::BestOfTheBasic)
}
