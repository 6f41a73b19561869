use crate::rules::circus::Gain;

/// What a stretch of the show does to Anticipation, whatever it starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rise {
    /// Before any is lost to the maximum.
    pub(super) anticipation: i32,
    pub(super) maximum: i32,
    /// The most that it can gain if it starts at the maximum.
    pub(super) when_full: i32,
}

impl Rise {
    pub(super) fn then(self, next: Self) -> Self {
        Self {
            anticipation: self.anticipation + next.anticipation,
            maximum: self.maximum + next.maximum,
            when_full: self.when_full + next.within(self.maximum - self.when_full),
        }
    }

    /// The Anticipation that it gains if it starts with this much `room` under the maximum.
    pub(super) fn within(self, room: i32) -> i32 {
        self.anticipation.min(room + self.when_full)
    }
}

impl From<Gain> for Rise {
    fn from(Gain { anticipation, maximum, excitement: _ }: Gain) -> Self {
        Self { anticipation, maximum, when_full: anticipation.min(maximum) }
    }
}
