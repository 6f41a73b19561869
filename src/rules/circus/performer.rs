use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::rust::maps_duplicate_key_is_error;

use super::{PerformerId, Trick};
use crate::rules::{Bonus, Check, Level, Modifier, Modifiers, Rank, is_default, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum Kind: "a kind of performer" {
        Pc = "pc", "PC";
        #[default]
        Npc = "npc", "NPC";
    }
}

/// A PC or an NPC act.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a performer, with an id, a name, a kind and a level")]
pub(crate) struct Performer {
    pub(crate) id: PerformerId,
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) level: Level,
    /// Totals, for a performer with no character sheet.
    #[serde(default, skip_serializing_if = "is_default", with = "maps_duplicate_key_is_error")]
    pub(crate) modifiers: BTreeMap<Check, Bonus>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) trick: Option<Trick>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) retired: bool,
}

impl Performer {
    /// What this performer adds to `check`, or `None` if nobody has said.
    pub(crate) fn modifiers_for(&self, check: &Check) -> Option<Modifiers> {
        let total = self.modifiers.get(check)?;
        Some([Modifier::untyped(check.to_string(), total.get())].into_iter().collect())
    }

    /// Without a sheet a performer counts as trained, which is below master.
    pub(crate) fn rank(&self, _check: &Check) -> Rank {
        Rank::Trained
    }

    /// The Charisma modifier, which only a sheet gives.
    pub(crate) fn charisma(&self) -> Option<i32> {
        None
    }

    /// Moves every plain modifier, as a change of level would.
    pub(crate) fn shift_modifiers(&mut self, by: i32) {
        for modifier in self.modifiers.values_mut() {
            *modifier = Bonus::new(modifier.get() + by);
        }
    }

    /// The design limits that a PC's trick passes. NPC acts have none.
    pub(crate) fn design_warnings(&self) -> Vec<String> {
        match (&self.trick, self.kind) {
            (Some(trick), Kind::Pc) => trick.over_the_limits(self.level),
            _ => Vec::new(),
        }
    }
}
