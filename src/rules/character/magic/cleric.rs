//! What a cleric keeps on the sheet.

use serde::{Deserialize, Serialize};

use super::SpellRef;
use crate::rules::{Ranged, character::Amount, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cleric {
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) doubt: Amount,
    /// Above 0 only between the Dedication and the end of preparing.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) faith_points: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) first_is_free: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) dedicated: bool,
    /// The last Dedication was a critical failure.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) shaken: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) suspended: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) faith_lost: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) purifications: Ranged<0, 2>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) ready: Vec<SpellRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) spent: Vec<SpellRef>,
    /// The Miracles last prepared, to prepare the same again.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) last_prepared: Vec<SpellRef>,
}
