use serde::{Deserialize, Serialize};

use super::{Attribute, ConditionName, Conditions, Sheet, Stats};
use crate::rules::{Level, is_default};

/// A PC, an act, a companion or an enemy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Creature {
    pub(crate) name: String,
    /// What its proficiencies count. A stat block may state one outside this range.
    pub(crate) level: Level,
    /// Those that no effect holds, and so last until something ends them.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) conditions: Conditions,
    pub(crate) sheet: Sheet,
}

impl Creature {
    pub(crate) fn new(name: impl Into<String>, level: Level) -> Self {
        Self { name: name.into(), level, ..Self::default() }
    }

    pub(crate) fn stats(&self) -> Stats<'_> {
        Stats::new(&self.sheet, self.level, &self.conditions)
    }

    pub(crate) fn attribute(&self, attribute: Attribute) -> i32 {
        self.sheet.build.attribute(attribute)
    }

    /// Whether it has the condition from anywhere: set, held by an effect, or brought by another.
    pub(crate) fn is(&self, name: ConditionName) -> bool {
        self.stats().conditions().has(name)
    }

    /// The highest value of the condition, set or held by an effect.
    pub(crate) fn value(&self, name: ConditionName) -> i32 {
        self.stats().conditions().value(name)
    }
}
