//! How long something lasts, as rule text says it.

use crate::rules::character::{Amount, SheetEffect, Until};

const ROUNDS_IN: [(&str, i32); 4] = [("round", 1), ("minute", 10), ("hour", 600), ("day", 14_400)];
/// Nobody counts down more rounds than these.
const MOST_COUNTED: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lasting {
    Rounds(i32),
    Until(Until),
    /// For hours, or for dice of rounds.
    TillTheTableEndsIt,
}

impl Lasting {
    /// A spell's duration, such as `1 minute` or `sustained up to 1 minute`.
    pub(crate) fn of_duration(duration: &str) -> Option<Self> {
        if duration.starts_with("sustained") {
            return Some(Self::Until(Until::NotSustained));
        }
        if duration.contains("daily preparations") {
            return Some(Self::Until(Until::DayEnds));
        }
        Self::starting(&duration.split(' ').collect::<Vec<_>>()).map(|(lasting, _)| lasting)
    }

    /// The one that `words` start with, and how many of them say it.
    pub(super) fn starting(words: &[&str]) -> Option<(Self, usize)> {
        match words {
            ["for", rest @ ..] => Self::amount(rest).map(|lasting| (lasting, 3)),
            ["until", "the", edge, "of", whose @ ..] => {
                let turn = whose.iter().take(5).position(|&word| word == "turn")?;
                let is_the_bearers = whose
                    .iter()
                    .take(turn)
                    .any(|word| ["its", "their", "target's", "creature's"].contains(word));
                let is_next = whose[..turn].contains(&"next");
                let lasting = match (*edge == "end", is_the_bearers) {
                    (true, true) => Self::Until(Until::NextTurnEnds),
                    (false, true) => Self::Until(Until::NextTurnStarts),
                    (true, false) if is_next => Self::Until(Until::MakersNextTurnEnds),
                    (true, false) => Self::Until(Until::ThisTurnEnds),
                    (false, false) => Self::Rounds(1),
                };
                Some((lasting, 5 + turn))
            }
            ["until", "its" | "their", "next", "turn", rest @ ..] => {
                let until = if rest.first() == Some(&"ends") {
                    Until::NextTurnEnds
                } else {
                    Until::NextTurnStarts
                };
                Some((Self::Until(until), 4))
            }
            ["until", "your", "next", "turn", ..] => Some((Self::Rounds(1), 4)),
            _ => Self::amount(words).map(|lasting| (lasting, 2)),
        }
    }

    fn amount(words: &[&str]) -> Option<Self> {
        let [number, unit, ..] = words else { return None };
        let (_, rounds) =
            ROUNDS_IN.into_iter().find(|(name, _)| unit.trim_end_matches('s') == *name)?;
        match number.parse::<i32>().map(|number| number.saturating_mul(rounds)) {
            Ok(rounds @ 1..=MOST_COUNTED) => Some(Self::Rounds(rounds)),
            _ => number.starts_with(char::is_numeric).then_some(Self::TillTheTableEndsIt),
        }
    }

    pub(crate) fn given_to(self, effect: SheetEffect) -> SheetEffect {
        match self {
            Self::Rounds(rounds) => {
                SheetEffect { rounds: Amount::new(rounds), until: None, ..effect }
            }
            Self::Until(until) => {
                SheetEffect { rounds: Amount::new(0), until: Some(until), ..effect }
            }
            Self::TillTheTableEndsIt => effect,
        }
    }
}
