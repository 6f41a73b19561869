//! Spells that are cast with numbers of their own, such as an archetype's or an ancestry's.

use serde::{Deserialize, Serialize};

use super::{Attribute, Proficiency};
use crate::rules::{Bonus, is_default};

/// A source of spells besides the character's main one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SpellSource {
    pub(crate) name: String,
    pub(crate) attribute: Attribute,
    pub(crate) proficiency: Proficiency,
    /// A stat block's spell attack need not be its DC less 10.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) attack_offset: Bonus,
}
