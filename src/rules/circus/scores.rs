//! Excitement and Anticipation.

use std::ops::Add;

use crate::rules::keywords;

keywords! {
    #[derive(Default)]
    pub(crate) enum ScoreKind: "a score" {
        Excitement = "excitement", "Excitement";
        #[default]
        Anticipation = "anticipation", "Anticipation";
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Scores {
    pub(crate) excitement: i32,
    pub(crate) anticipation: i32,
    /// The most Anticipation there can be, if there is a limit.
    pub(crate) maximum: Option<i32>,
}

impl Scores {
    /// The maximum rises first; Anticipation above it is lost.
    pub(crate) fn after(self, gain: Gain) -> Self {
        let maximum = self.maximum.map(|maximum| maximum + gain.maximum);
        let anticipation = self.anticipation + gain.anticipation;
        Self {
            excitement: self.excitement + gain.excitement,
            anticipation: maximum.map_or(anticipation, |maximum| anticipation.min(maximum)),
            maximum,
        }
    }

    /// How much Anticipation still fits under the maximum.
    pub(crate) fn room(self) -> Option<i32> {
        self.maximum.map(|maximum| maximum - self.anticipation)
    }
}

/// What one move does to the scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gain {
    pub(crate) excitement: i32,
    pub(crate) anticipation: i32,
    pub(crate) maximum: i32,
}

impl Gain {
    pub(crate) fn of(score: ScoreKind, amount: i32) -> Self {
        match score {
            ScoreKind::Excitement => Self { excitement: amount, ..Self::default() },
            ScoreKind::Anticipation => Self { anticipation: amount, ..Self::default() },
        }
    }
}

impl Add for Gain {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            excitement: self.excitement + other.excitement,
            anticipation: self.anticipation + other.anticipation,
            maximum: self.maximum + other.maximum,
        }
    }
}
