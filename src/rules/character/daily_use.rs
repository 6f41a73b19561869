use serde::{Deserialize, Serialize};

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
    pub(crate) fn left(&self) -> i32 {
        (self.per_day.get() - self.used.get()).max(0)
    }
}
