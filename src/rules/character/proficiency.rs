use serde::{Deserialize, Serialize};

use super::Attribute;
use crate::rules::{Bonus, Rank, is_default};

/// A creature's DC in anything is this and its modifier.
pub(crate) const BASE_DC: i32 = 10;

/// How good a character is at one thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Proficiency {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rank: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) item: Bonus,
    /// A stat block's modifier, which stands in for attribute, rank and item. A DC is 10 more.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fixed: Option<Bonus>,
    /// In place of a check's usual attribute, as for Esoteric Lore.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) attribute: Option<Attribute>,
}

impl Proficiency {
    pub(crate) fn of(rank: Rank) -> Self {
        Self { rank, ..Self::default() }
    }

    pub(crate) fn fixed(total: i32) -> Self {
        Self { fixed: Some(Bonus::new(total)), ..Self::of(Rank::Trained) }
    }

    /// For a stat block's AC, or any DC of its own.
    pub(crate) fn fixed_dc(dc: i32) -> Self {
        Self::fixed(dc - BASE_DC)
    }

    /// The inverse of [`Self::fixed_dc`].
    pub(crate) fn dc(self) -> Option<i32> {
        self.fixed.map(|total| BASE_DC + total.get())
    }
}
