//! Hints for show night: what best play reaches after each move that is open.

use super::{Cancel, Goal, Odds, Origin, Solver, Unsolved};
use crate::rules::circus::{Bill, Moment, Replay, ShowMove, ShowOutcome, Slot};

/// One open move, as best play sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Advice {
    pub(crate) choice: ShowMove,
    /// What best play reaches after it.
    pub(crate) value: f64,
    /// Whether no other move is noticeably better.
    pub(crate) is_best: bool,
}

/// For every move that is still open in `replay`. Between tricks, those are the moves of the one that
/// goes on `next`. Moves that hardly differ get no advice, and nor does a show too large to solve.
pub(crate) fn advise(
    bill: &Bill,
    replay: &Replay,
    next: Option<Slot>,
    goal: Goal,
    cancel: &Cancel,
) -> Vec<Advice> {
    let highest =
        |values: &[(ShowMove, f64)]| values.iter().map(|(_, value)| *value).fold(0.0, f64::max);
    let noticeable = |best: f64| match goal {
        Goal::Success => 0.01,
        Goal::Payout => (0.01 * best).max(0.1),
    };
    let mut all = Vec::new();
    for moment in replay.open_moments() {
        let values = values(bill, moment, next, goal, cancel).unwrap_or_default();
        let best = highest(&values);
        if values.iter().any(|(_, value)| best - value >= noticeable(best)) {
            all.extend(values);
        }
    }
    let best = highest(&all);
    let is_best = |value: f64| best - value < noticeable(best) / 10.0;
    all.into_iter()
        .map(|(choice, value)| Advice { choice, value, is_best: is_best(value) })
        .collect()
}

/// The odds of best play for gold, if it goes for a tie: that pays more than the win it gives up.
pub(crate) fn aim_at_a_tie(bill: &Bill, now: Moment, cancel: &Cancel) -> Option<Odds> {
    const NOTICEABLE: f64 = 0.01;
    if bill.rules.tie != ShowOutcome::CriticalSuccess {
        return None;
    }
    let solver = Solver::starting_at(bill, Origin::at(now.state, now.scores), cancel);
    let (for_gold, by_the_plan) = (solver.best_odds(Goal::Payout).ok()?, solver.odds().ok()?);
    (for_gold.tie >= by_the_plan.tie + NOTICEABLE).then_some(for_gold)
}

fn values(
    bill: &Bill,
    moment: Moment,
    next: Option<Slot>,
    goal: Goal,
    cancel: &Cancel,
) -> Result<Vec<(ShowMove, f64)>, Unsolved> {
    let state = &moment.state;
    let mut moves = bill.moves(state);
    moves.retain(|&open| {
        open.slot().is_none_or(|slot| !state.may_go_next(slot) || Some(slot) == next)
    });
    if moves.len() < 2 {
        return Ok(Vec::new());
    }
    // One solve values all that best play itself picks from.
    let mut values =
        Solver::starting_at(bill, Origin::at(*state, moment.scores), cancel).choices(goal)?;
    values.retain(|(choice, _)| moves.contains(choice));
    for open in moves {
        // Each Costar who is not planned would take four more.
        let is_weighed = !matches!(open, ShowMove::Costar { .. });
        if is_weighed && values.iter().all(|(choice, _)| *choice != open) {
            values.push((open, value_after(bill, moment, open, goal, cancel)?));
        }
    }
    Ok(values)
}

fn value_after(
    bill: &Bill,
    Moment { state, scores }: Moment,
    played: ShowMove,
    goal: Goal,
    cancel: &Cancel,
) -> Result<f64, Unsolved> {
    let results: Vec<_> = match bill.odds(&state, played) {
        Some(odds) => odds.iter().map(|(degree, chance)| (Some(degree), chance)).collect(),
        None => vec![(None, 1.0)],
    };
    let mut mean = 0.0;
    for (degree, chance) in results.into_iter().filter(|(_, chance)| *chance > 0.0) {
        let stepped = bill.step(&state, played, degree);
        let origin = Origin::at(stepped.state, scores.after(stepped.gain));
        mean += chance * Solver::starting_at(bill, origin, cancel).best_value(goal)?;
    }
    Ok(mean)
}
