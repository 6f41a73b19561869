//! What an oracle keeps on the sheet.

use serde::{Deserialize, Serialize};

use crate::rules::{
    Ranged,
    character::{Amount, Consequence},
    is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Oracle {
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) creep: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) malignancy: Ranged<0, 4>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) locked_out: bool,
    /// Overrides level + Charisma.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) creep_limit: Option<Ranged<1, 999>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) mystery: Mystery,
}

/// Written by the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mystery {
    pub(crate) name: String,
    pub(crate) malignancy: [Consequence; 4],
    pub(crate) catastrophe: Consequence,
    pub(crate) cleansing: String,
}
