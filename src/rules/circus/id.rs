//! Names that things keep in a file, whatever they are called on screen.

use std::{borrow::Borrow, fmt, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize};

use crate::rules::{CreatureId, fold};

/// Any unique text. It never changes when a performer is renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PerformerId(Arc<str>);

impl From<&str> for PerformerId {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl PerformerId {
    /// Of the performer who is this creature, or whose companion it is.
    pub(crate) fn behind(creature: &CreatureId) -> Option<Self> {
        match creature {
            CreatureId::Ally(id) | CreatureId::Companion(id, _) => Some(Self(Arc::clone(id))),
            CreatureId::Enemy(_) => None,
        }
    }

    pub(crate) fn companion(&self, name: &str) -> CreatureId {
        CreatureId::Companion(Arc::clone(&self.0), name.into())
    }
}

impl From<&PerformerId> for CreatureId {
    fn from(id: &PerformerId) -> Self {
        Self::Ally(Arc::clone(&id.0))
    }
}

impl fmt::Display for PerformerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The key of a role, an event or an upgrade, read in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Id(Arc<str>);

impl Id {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        Self(fold(text).into())
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(|text| text.as_str().into())
    }
}

/// The key as words: `clown lung`.
impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.replace('_', " "))
    }
}
