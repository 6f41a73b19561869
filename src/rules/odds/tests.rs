//! The solver against plain play through the step function.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use rustc_hash::FxHashMap;

use super::*;
use crate::rules::{
    Ranged,
    circus::{Effect, Influence, ScoreKind, Scores, ShowState, fixtures::*},
};

fn assert_close(found: f64, expected: f64, troupe: &Troupe) {
    assert!((found - expected).abs() < 1e-10, "{found} is not {expected} for {troupe:#?}");
}

/// Tries every branch, with no merging of states and no rows.
struct BruteForce<'a> {
    bill: &'a Bill,
    goal: Goal,
    play: Strategy,
    known: FxHashMap<(ShowState, Scores), f64>,
}

impl BruteForce<'_> {
    fn solve(bill: &Bill, goal: Goal, play: Strategy) -> f64 {
        let mut search = BruteForce { bill, goal, play, known: FxHashMap::default() };
        search.value(bill.opening(), bill.start.known())
    }

    fn value(&mut self, state: ShowState, scores: Scores) -> f64 {
        let bill = self.bill;
        let Some(planned) = bill.planned_move(&state) else {
            return self.goal.value(&bill.terms, scores.excitement, scores.anticipation);
        };
        if let Some(&value) = self.known.get(&(state, scores)) {
            return value;
        }
        let choices =
            if self.play == Strategy::Freely { bill.open_choices(&state) } else { vec![planned] };
        let mut best = 0.0_f64;
        for played in choices {
            let mut after = |degree| {
                let stepped = bill.step(&state, played, degree);
                self.value(stepped.state, scores.after(stepped.gain))
            };
            best = best.max(match bill.roll(&state, played) {
                Some(roll) => {
                    roll.odds().iter().map(|(degree, chance)| chance * after(Some(degree))).sum()
                }
                None => after(None),
            });
        }
        self.known.insert((state, scores), best);
        best
    }
}

#[test]
fn the_plan_and_best_play_equal_brute_force_on_short_shows() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(1), Cancel::default());
    for round in 0..40 {
        let troupe = Troupe::random(&mut rng, 1 + round % 3);
        let bill = troupe.bill();
        let solver = Solver::new(&bill, &cancel);
        for goal in [Goal::Success, Goal::Payout] {
            let planned = BruteForce::solve(&bill, goal, Strategy::ByThePlan);
            assert_close(solver.value(goal).unwrap(), planned, &troupe);
            assert_close(goal.of(&solver.odds().unwrap()), planned, &troupe);
            let best = BruteForce::solve(&bill, goal, Strategy::Freely);
            assert_close(solver.best_value(goal).unwrap(), best, &troupe);
            assert_close(goal.of(&solver.best_odds(goal).unwrap()), best, &troupe);
            assert!(best >= planned - 1e-12);
        }
    }
}

#[test]
fn the_odds_of_full_shows_agree_with_seeded_play() {
    const SHOWS: u32 = 400;
    let mut rng = StdRng::seed_from_u64(2);
    for _ in 0..25 {
        let bill = Troupe::random(&mut rng, 7).bill();
        let odds = Solver::new(&bill, &Cancel::default()).odds().unwrap();
        assert!((odds.above + odds.tie + odds.below - 1.0).abs() < 1e-12);
        let played: Vec<_> =
            (0..SHOWS).map(|_| play(&bill, |_, _| rng.random_range(1..=20))).collect();
        let agrees = |exact: f64, figure: &dyn Fn(&Scores) -> f64| {
            let mean = played.iter().map(figure).sum::<f64>() / f64::from(SHOWS);
            let variance = played.iter().map(|scores| (figure(scores) - mean).powi(2)).sum::<f64>()
                / f64::from(SHOWS);
            (mean - exact).abs()
                <= 4.0 * (variance / f64::from(SHOWS)).sqrt() + 0.02 * exact.abs().max(1.0)
        };
        let value = |goal: Goal, scores: &Scores| {
            goal.value(&bill.terms, scores.excitement, scores.anticipation)
        };
        assert!(agrees(odds.good_show, &|scores| value(Goal::Success, scores)));
        assert!(agrees(odds.mean_payout, &|scores| value(Goal::Payout, scores)));
        assert!(agrees(odds.mean_excitement, &|scores| scores.excitement.into()));
        assert!(agrees(odds.mean_anticipation, &|scores| scores.anticipation.into()));
    }
}

#[test]
fn unrolled_dice_spread_the_start_and_the_maximum_cuts_it() {
    let dice = |score| Effect::StartingScore {
        score,
        flat: Ranged::new(0),
        d6: Ranged::new(1),
        rolled: Vec::new(),
    };
    let effects = vec![dice(ScoreKind::Excitement), dice(ScoreKind::Anticipation)];
    let mut troupe = Troupe {
        influences: vec![Influence { effects, ..Influence::default() }],
        ..Troupe::default()
    };
    troupe.show.max_anticipation = Ranged::new(5);
    let bill = Bill::new(&troupe.show, &troupe.context());
    let odds =
        Solver::starting_at(&bill, Origin::opening(&bill), &Cancel::default()).odds().unwrap();
    // Anticipation is 1, 2, 3, 4, 5 or 5, which 5, 4, 3, 2, 1 and 1 faces of Excitement beat.
    assert_close(odds.above, 16.0 / 36.0, &troupe);
    assert_close(odds.mean_anticipation, 20.0 / 6.0, &troupe);
}

#[test]
fn a_cancelled_calculation_stops() {
    let (bill, cancel) =
        (Troupe::random(&mut StdRng::seed_from_u64(3), 7).bill(), Cancel::default());
    cancel.cancel();
    assert_eq!(Solver::new(&bill, &cancel).best_value(Goal::Payout), Err(Unsolved::Cancelled));
}
