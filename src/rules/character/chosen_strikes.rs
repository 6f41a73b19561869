use serde::{Deserialize, Serialize};

use crate::rules::{is_default, keywords, words};

keywords! {
    pub(crate) enum StrikeKind: "a kind of strike" {
        Melee = "melee", "melee";
        Ranged = "ranged", "ranged";
    }
}

/// The strikes that a modifier or extra damage is for. By default, all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChosenStrikes {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) kind: Option<StrikeKind>,
    /// Each a strike's name, or the key that outlasts its runes.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) names: Vec<String>,
}

impl ChosenStrikes {
    /// ` (melee, Dagger)`, or nothing for all strikes.
    pub(super) fn aside(&self) -> String {
        if is_default(self) {
            return String::new();
        }
        let kind = self.kind.iter().map(ToString::to_string);
        format!(" ({})", words::join(kind.chain(self.names.iter().cloned()), ", "))
    }
}
