//! What a sorcerer keeps on the sheet.

use serde::{Deserialize, Serialize};

use super::SpellRef;
use crate::rules::is_default;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sorcerer {
    /// The spell just cast with a failure, whose dice are a step smaller until the next cast.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) weakened: Option<SpellRef>,
}
