//! Whom an action is aimed at, and what the GM says of where they stand.

use serde::{Deserialize, Serialize};

use crate::rules::{CreatureId, is_default, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum Cover: "a kind of cover" {
        #[default]
        Open = "none", "No cover";
        Lesser = "lesser", "Lesser cover";
        Standard = "standard", "Cover";
        Greater = "greater", "Greater cover";
    }
}

impl Cover {
    pub(super) fn to_ac(self) -> i32 {
        [0, 1, 2, 4][self as usize]
    }

    /// Against an area.
    pub(super) fn to_reflex(self) -> i32 {
        if self >= Self::Standard { self.to_ac() } else { 0 }
    }
}

keywords! {
    /// How well a target is seen.
    #[derive(Default)]
    pub(crate) enum Sight: "a degree of concealment" {
        #[default]
        Seen = "seen", "In plain sight";
        Concealed = "concealed", "Concealed";
        Hidden = "hidden", "Hidden";
    }
}

impl Sight {
    pub(super) fn flat_dc(self) -> Option<i32> {
        [None, Some(5), Some(11)][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Target {
    pub(crate) id: CreatureId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) flanked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) cover: Cover,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) sight: Sight,
}

impl From<CreatureId> for Target {
    fn from(id: CreatureId) -> Self {
        Self { id, flanked: false, cover: Cover::Open, sight: Sight::Seen }
    }
}
