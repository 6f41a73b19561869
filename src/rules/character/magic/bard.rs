//! What a bard keeps on the sheet.

use serde::{Deserialize, Serialize};

use super::SpellRef;
use crate::rules::{
    Ranged,
    character::{Amount, Consequence},
    dice::Faces,
    is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bard {
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) shame: Amount,
    /// Carried over from failed attempts, under that setting.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) confidence: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) last_roll: Faces,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) studies: Vec<Study>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) specialization: Specialization,
}

/// A performance on its way into the repertoire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Study {
    pub(crate) spell: SpellRef,
    pub(crate) successes: Ranged<0, 10>,
    pub(crate) days: Amount,
}

impl Study {
    /// With one more, the spell is learned.
    pub(crate) fn most_successes(&self) -> i32 {
        self.spell.level.get() - 1
    }
}

/// Written by the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Specialization {
    pub(crate) name: String,
    pub(crate) panic: Consequence,
    pub(crate) breakdown: Consequence,
}
