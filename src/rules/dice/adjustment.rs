use super::{Attempt, Luck};
use crate::rules::{Bonus, Modifier, ModifierType};

/// A one-off modifier, or fortune, on one check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Adjustment {
    pub(crate) value: Bonus,
    pub(crate) kind: ModifierType,
    pub(crate) luck: Luck,
}

impl Adjustment {
    pub(crate) fn apply(self, attempt: Attempt) -> Attempt {
        let modifier = Modifier::new("this once", self.kind, self.value.get());
        Attempt { luck: self.luck, ..attempt.with(modifier) }
    }
}
