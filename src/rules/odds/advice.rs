use super::{Cancel, Goal, Origin, Solver};
use crate::rules::circus::{Bill, Moment, Move};

/// One open choice, as best play sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Advice {
    pub(crate) choice: Move,
    /// What best play reaches after it.
    pub(crate) value: f64,
    /// From 1. Equal choices share a rank.
    pub(crate) rank: usize,
}

/// Empty if there is nothing to choose at `moment`, or the show cannot be solved.
pub(crate) fn advise(bill: &Bill, moment: Moment, goal: Goal, cancel: &Cancel) -> Vec<Advice> {
    const NOISE: f64 = 1e-10;
    if bill.open_choices(&moment.state).len() < 2 {
        return Vec::new();
    }
    let solver = Solver::starting_at(bill, Origin::at(moment.state, moment.scores), cancel);
    let choices = solver.choices(goal).unwrap_or_default();
    let rank = |value: f64| 1 + choices.iter().filter(|(_, other)| *other > value + NOISE).count();
    choices.iter().map(|&(choice, value)| Advice { choice, value, rank: rank(value) }).collect()
}
