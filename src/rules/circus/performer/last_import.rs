use serde::{Deserialize, Serialize};

use crate::rules::{casting::Spell, character::Build, is_default};

/// The build and spells as an export last gave them. What differs on the sheet is the player's
/// own work, which the next import keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LastImport {
    pub(crate) build: Build,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spells: Vec<Spell>,
}
