//! The solver against plain play through the step function.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use rustc_hash::FxHashMap;

use super::*;
use crate::rules::{
    Ranged,
    circus::{Effect, Influence, ScoreKind, Scores, Stage, fixtures::*},
};

fn assert_close(found: f64, expected: f64, troupe: &Troupe) {
    assert!((found - expected).abs() < 1e-10, "{found} is not {expected} for {troupe:#?}");
}

/// Tries every branch, with no merging of stages and no rows.
struct BruteForce<'a> {
    programme: &'a Programme,
    goal: Goal,
    play: Play,
    known: FxHashMap<(Stage, Scores), f64>,
}

impl BruteForce<'_> {
    fn solve(programme: &Programme, goal: Goal, play: Play) -> f64 {
        let mut search = BruteForce { programme, goal, play, known: FxHashMap::default() };
        search.value(programme.curtain_up(), programme.start.known())
    }

    fn value(&mut self, stage: Stage, scores: Scores) -> f64 {
        let programme = self.programme;
        let Some(planned) = programme.planned_move(&stage) else {
            return self.goal.value(&programme.terms, scores.excitement, scores.anticipation);
        };
        if let Some(&value) = self.known.get(&(stage, scores)) {
            return value;
        }
        let choices =
            if self.play == Play::Freely { programme.open_choices(&stage) } else { vec![planned] };
        let mut best = 0.0_f64;
        for played in choices {
            let mut after = |degree| {
                let stepped = programme.step(&stage, played, degree);
                self.value(stepped.stage, scores.after(stepped.gain))
            };
            best = best.max(match programme.roll(&stage, played) {
                Some(roll) => {
                    roll.odds().iter().map(|(degree, chance)| chance * after(Some(degree))).sum()
                }
                None => after(None),
            });
        }
        self.known.insert((stage, scores), best);
        best
    }
}

#[test]
fn the_plan_and_best_play_equal_brute_force_on_short_shows() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(1), Cancel::default());
    for round in 0..40 {
        let troupe = Troupe::random(&mut rng, 1 + round % 3);
        let programme = troupe.programme();
        let solver = Solver::new(&programme, &cancel);
        for goal in [Goal::Success, Goal::Payout] {
            let planned = BruteForce::solve(&programme, goal, Play::ByThePlan);
            assert_close(solver.value(goal).unwrap().0, planned, &troupe);
            assert_close(goal.of(&solver.odds().unwrap()), planned, &troupe);
            let best = BruteForce::solve(&programme, goal, Play::Freely);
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
        let programme = Troupe::random(&mut rng, 7).programme();
        let odds = Solver::new(&programme, &Cancel::default()).odds().unwrap();
        assert!((odds.above + odds.tie + odds.below - 1.0).abs() < 1e-12);
        let played: Vec<_> =
            (0..SHOWS).map(|_| play(&programme, |_, _| rng.random_range(1..=20))).collect();
        let agrees = |exact: f64, figure: &dyn Fn(&Scores) -> f64| {
            let mean = played.iter().map(figure).sum::<f64>() / f64::from(SHOWS);
            let variance = played.iter().map(|scores| (figure(scores) - mean).powi(2)).sum::<f64>()
                / f64::from(SHOWS);
            (mean - exact).abs()
                <= 4.0 * (variance / f64::from(SHOWS)).sqrt() + 0.02 * exact.abs().max(1.0)
        };
        let value = |goal: Goal, scores: &Scores| {
            goal.value(&programme.terms, scores.excitement, scores.anticipation)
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
    let odds = Solver::new(&troupe.programme(), &Cancel::default()).odds().unwrap();
    // Anticipation is 1, 2, 3, 4, 5 or 5, which 5, 4, 3, 2, 1 and 1 faces of Excitement beat.
    assert_close(odds.above, 16.0 / 36.0, &troupe);
    assert_close(odds.mean_anticipation, 20.0 / 6.0, &troupe);
}

#[test]
fn a_cancelled_calculation_stops() {
    let (programme, cancel) =
        (Troupe::random(&mut StdRng::seed_from_u64(3), 7).programme(), Cancel::default());
    cancel.cancel();
    assert_eq!(Solver::new(&programme, &cancel).best_value(Goal::Payout), Err(Unsolved::Cancelled));
}
