//! What is left of an effect's duration.

use serde::{Deserialize, Serialize};

use super::{Amount, SheetEffect};
use crate::rules::{CreatureId, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    TurnStarts,
    TurnEnds,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Countdown {
    pub(crate) rounds: Amount,
    #[serde(skip_serializing_if = "is_default")]
    at_turn_start: bool,
    /// Whose turns count, if not the bearer's own.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) turns_of: Option<CreatureId>,
}

impl Countdown {
    pub(crate) fn new(rounds: i32, moment: Moment, turns_of: Option<CreatureId>) -> Self {
        Self { rounds: Amount::new(rounds), at_turn_start: moment == Moment::TurnStarts, turns_of }
    }
}

impl SheetEffect {
    /// Whether it counts down at this moment in the turn of `whose`, or else of its bearer.
    pub(crate) fn counts(&self, moment: Moment, whose: Option<&CreatureId>) -> bool {
        self.countdown.as_ref().is_some_and(|left| {
            left.at_turn_start == (moment == Moment::TurnStarts) && left.turns_of.as_ref() == whose
        })
    }

    /// Whether the next such moment is its last.
    pub(crate) fn ends_at(&self, moment: Moment, whose: Option<&CreatureId>) -> bool {
        self.counts(moment, whose)
            && self.countdown.as_ref().is_some_and(|left| left.rounds.get() <= 1)
    }
}
