use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Names a creature, whatever it is called on screen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CreatureId {
    /// Someone who travels with the party, by their id in the file.
    Ally(Arc<str>),
    /// By the owner's id, and its own name.
    Companion(Arc<str>, Arc<str>),
    /// Numbered within its encounter.
    Enemy(u32),
}

impl From<&Self> for CreatureId {
    fn from(id: &Self) -> Self {
        id.clone()
    }
}

impl CreatureId {
    pub(crate) fn is_an_enemy(&self) -> bool {
        matches!(self, Self::Enemy(_))
    }

    /// Of a companion.
    pub(crate) fn owner(&self) -> Option<Self> {
        match self {
            Self::Companion(owner, _) => Some(Self::Ally(Arc::clone(owner))),
            Self::Ally(_) | Self::Enemy(_) => None,
        }
    }
}
