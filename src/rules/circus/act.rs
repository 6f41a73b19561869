//! The four acts and their seven slots.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Keyword, Ranged, keywords};

keywords! {
    pub(crate) enum Act: "an act" {
        Opener = "opener", "Opener";
        BuildUp = "build_up", "Build-up";
        BigNumber = "big_number", "Big Number";
        Finale = "finale", "Grand Finale";
    }
}

impl Act {
    /// The most slots that one act has.
    pub(crate) const MOST_SLOTS: usize = 3;

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    /// From 1 to 4.
    pub(crate) fn number(self) -> usize {
        self as usize + 1
    }

    pub(crate) fn slots(self) -> SlotSet {
        SlotSet(match self {
            Self::Opener => 0b000_0001,
            Self::BuildUp => 0b000_0110,
            Self::BigNumber => 0b000_1000,
            Self::Finale => 0b111_0000,
        })
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

/// One of the seven places in the running order. A file numbers them from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Ranged<1, 7>", into = "Ranged<1, 7>")]
pub(crate) struct Slot(u8);

impl Slot {
    pub(crate) const COUNT: usize = 7;

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn act(self) -> Act {
        match self.0 {
            0 => Act::Opener,
            1 | 2 => Act::BuildUp,
            3 => Act::BigNumber,
            _ => Act::Finale,
        }
    }

    /// Its place within the act, from 0.
    pub(crate) fn position(self) -> usize {
        self.index() - self.act().slots().0.trailing_zeros() as usize
    }
}

impl From<Ranged<1, 7>> for Slot {
    fn from(number: Ranged<1, 7>) -> Self {
        Self(number.get() as u8 - 1)
    }
}

impl From<Slot> for Ranged<1, 7> {
    fn from(slot: Slot) -> Self {
        Self::new(i32::from(slot.0) + 1)
    }
}

/// `Opener`, `Build-up 2`.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.act() {
            act @ (Act::Opener | Act::BigNumber) => act.fmt(f),
            act => write!(f, "{act} {}", self.position() + 1),
        }
    }
}

/// Some of the slots. Iterates in running order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SlotSet(u8);

impl SlotSet {
    pub(super) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn contains(self, slot: Slot) -> bool {
        self.0 & (1 << slot.0) != 0
    }

    pub(crate) fn with(self, slot: Slot) -> Self {
        Self(self.0 | 1 << slot.0)
    }

    pub(crate) fn without(self, slot: Slot) -> Self {
        Self(self.0 & !(1 << slot.0))
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn first(self) -> Option<Slot> {
        (self.0 != 0).then(|| Slot(self.0.trailing_zeros() as u8))
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = Slot> {
        std::iter::from_fn(move || {
            let slot = self.first()?;
            self = self.without(slot);
            Some(slot)
        })
    }
}

impl FromIterator<Slot> for SlotSet {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(Self::default(), Self::with)
    }
}
