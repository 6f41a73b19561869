use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Element, System};
use crate::rules::{Level, Ranged, dice::Formula, is_default, keywords};

pub(crate) type SpellLevel = Ranged<1, 10>;

impl SpellLevel {
    /// The highest that a character of `level` can cast.
    pub(crate) fn highest_at(level: Level) -> Self {
        Self::new((level.get() + 1) / 2)
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum SpellKind: "a kind of spell" {
        Cantrip = "cantrip", "Cantrip";
        #[default]
        Levelled = "spell", "Spell";
        Focus = "focus", "Focus spell";
        Revelation = "revelation", "Revelation or order spell";
        Innate = "innate", "Innate spell";
    }
}

keywords! {
    /// How a wizard came by a spell.
    pub(crate) enum Learning: "a way to learn a spell" {
        Tutor = "tutor", "From a tutor";
        Peer = "peer", "From a peer's collection";
        Research = "research", "By research";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Spell {
    pub(crate) name: String,
    pub(crate) level: SpellLevel,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) kind: SpellKind,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    /// `None` goes by the character's first system.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) system: Option<System>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) element: Option<Element>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) learned: Option<Learning>,
    /// A new import may take away only what an import brought.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) imported: bool,
}

impl Spell {
    pub(crate) fn new(name: impl Into<String>, level: i32) -> Self {
        Self { name: name.into(), level: SpellLevel::new(level), ..Self::default() }
    }

    pub(crate) fn reference(&self) -> SpellRef {
        SpellRef { name: self.name.clone(), level: self.level }
    }

    pub(crate) fn is(&self, spell: &SpellRef) -> bool {
        self.level == spell.level && self.name == spell.name
    }

    /// The heading that it is listed under.
    pub(crate) fn rank_label(&self) -> String {
        match self.kind {
            SpellKind::Cantrip => "Cantrips".into(),
            SpellKind::Levelled => format!("Level {}", self.level),
            SpellKind::Focus => "Focus".into(),
            SpellKind::Revelation => "Revelation or order".into(),
            SpellKind::Innate => format!("Innate, level {}", self.level),
        }
    }
}

/// A spell that is prepared, held in mind or on a scroll. It outlives the entry it came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SpellRef {
    pub(crate) level: SpellLevel,
    pub(crate) name: String,
}

impl fmt::Display for SpellRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (level {})", self.name, self.level)
    }
}
