use serde::{Deserialize, Serialize};

use super::magic::SpellLevel;
use crate::rules::{Ranged, dice::Damage, is_default};

/// Something that a night's rest restores.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DailyUse {
    pub(crate) name: String,
    pub(crate) per_day: Ranged<1, 99>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) used: Ranged<0, 99>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
}

impl DailyUse {
    /// The name of the uses of one spell that no casting system pays for.
    pub(crate) fn of_spell(name: &str, level: SpellLevel) -> String {
        format!("{name} (level {level})")
    }

    /// The name of the slots that any such spell of this level may take.
    pub(crate) fn of_slots(level: SpellLevel) -> String {
        format!("Level {level} slots")
    }

    pub(crate) fn left(&self) -> i32 {
        (self.per_day.get() - self.used.get()).max(0)
    }
}
