use super::Unsolved;
use crate::rules::circus::{Bill, Gain, Scores, ShowState, Start};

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
    pub(in crate::rules) fn opening(bill: &Bill) -> Self {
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
        let (excitements, anticipations) = start.dice().ok_or(Unsolved::TooLarge)?;
        let mut spread = Vec::new();
        for (anticipation, first) in anticipations.iter() {
            for (excitement, second) in excitements.iter() {
                spread.push((
                    start.with(Gain { excitement, anticipation, maximum: 0 }),
                    first * second,
                ));
            }
        }
        Ok(spread)
    }
}
