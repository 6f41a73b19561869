//! What a witch keeps on the sheet.

use serde::{Deserialize, Serialize};

use crate::rules::{
    Ranged,
    character::{Amount, Consequence},
    is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Witch {
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) attention: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) familiar: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) familiar_away: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) superstitions: Vec<Superstition>,
    /// Every geas not yet ended, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) geasa: Vec<Consequence>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Superstition {
    pub(crate) name: String,
    /// The Attention that keeping it removes.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) removes: Ranged<1, 99>,
}
