//! What a wizard keeps on the sheet.

use serde::{Deserialize, Serialize};

use super::SpellRef;
use crate::rules::{character::Amount, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wizard {
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) strain: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) held: Vec<SpellRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) scrolls: Vec<SpellRef>,
}
