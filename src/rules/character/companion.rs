use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Amount, CombatTurn, Conditions, PersistentDamage, SheetEffect, Standing, Strike};
use crate::rules::{Bonus, Check, is_default};

/// An animal companion, an eidolon or a familiar: a small stat block under its owner's sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Companion {
    pub(crate) name: String,
    /// Such as `Wolf`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) kind: String,
    /// A familiar's HP, AC, and the checks that it does not list follow from its owner's.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) familiar: bool,
    /// The maximum.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hp: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) damage: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ac: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) speed: Amount,
    /// Totals.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) checks: BTreeMap<Check, Bonus>,
    /// With fixed totals.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) strikes: Vec<Strike>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) temporary_hp: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) conditions: Conditions,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) persistent: Vec<PersistentDamage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) effects: Vec<SheetEffect>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) turn: Option<CombatTurn>,
    #[serde(skip)]
    pub(crate) standing: Standing,
}

impl Companion {
    /// `Biscuit, wolf`.
    pub(crate) fn title(&self) -> String {
        let kind = if self.kind.is_empty() && self.familiar { "familiar" } else { &self.kind };
        if kind.is_empty() || kind == self.name {
            self.name.clone()
        } else {
            format!("{}, {kind}", self.name)
        }
    }
}
