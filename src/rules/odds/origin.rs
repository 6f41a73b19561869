use super::Unsolved;
use crate::rules::circus::{Bill, Gain, Scores, ShowState, Start};

/// The most unrolled dice that the odds spread a starting score over.
const MOST_DICE: i32 = 60;

/// The point in a show that odds are worked out from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(super) state: ShowState,
    scores: Known,
}

#[derive(Clone, Copy, Debug)]
enum Known {
    Exactly(Scores),
    ButForDice(Start),
}

impl Origin {
    pub(super) fn opening(bill: &Bill) -> Self {
        Self { state: bill.opening(), scores: Known::ButForDice(bill.start) }
    }

    pub(crate) fn at(state: ShowState, scores: Scores) -> Self {
        Self { state, scores: Known::Exactly(scores) }
    }

    /// The scores that there could be, each with its chance.
    pub(super) fn spread(&self) -> Result<Vec<(Scores, f64)>, Unsolved> {
        let start = match self.scores {
            Known::Exactly(scores) => return Ok(vec![(scores, 1.0)]),
            Known::ButForDice(start) => start,
        };
        if start.excitement_dice + start.anticipation_dice > MOST_DICE {
            return Err(Unsolved::TooLarge);
        }
        let mut spread = Vec::new();
        for (anticipation, first) in d6_totals(start.anticipation_dice) {
            for (excitement, second) in d6_totals(start.excitement_dice) {
                spread.push((
                    start.with(Gain { excitement, anticipation, maximum: 0 }),
                    first * second,
                ));
            }
        }
        Ok(spread)
    }
}

fn d6_totals(dice: i32) -> impl Iterator<Item = (i32, f64)> {
    let chances = (0..dice).fold(vec![1.0], |before, _| {
        let mut after = vec![0.0; before.len() + 5];
        for face in 0..6 {
            super::add_scaled(&mut after[face..], &before, 1.0 / 6.0);
        }
        after
    });
    (dice..).zip(chances)
}
