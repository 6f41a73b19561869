use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    SpellLevel, bard::Bard, cleric::Cleric, oracle::Oracle, shaman::Shaman, sorcerer::Sorcerer,
    witch::Witch, wizard::Wizard,
};
use crate::rules::{Keyword, is_default, keywords};

keywords! {
    pub(crate) enum System: "a casting system" {
        Cleric = "cleric", "Cleric";
        Oracle = "oracle", "Oracle";
        Shaman = "shaman", "Shaman";
        Wizard = "wizard", "Wizard";
        Sorcerer = "sorcerer", "Sorcerer";
        Bard = "bard", "Bard";
        Witch = "witch", "Witch";
    }
}

impl System {
    /// The system of a class, from free text such as `Cleric (Battle Harbinger)`.
    pub(crate) fn of_class(class: &str) -> Option<Self> {
        class.split(|letter: char| !letter.is_alphabetic()).find_map(|word| {
            if word.eq_ignore_ascii_case("druid") { Some(Self::Shaman) } else { Self::parse(word) }
        })
    }
}

/// The systems that a character casts by, and the tracks of each.
///
/// A system that is switched off keeps its tracks, in case it is switched on again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Casting {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) systems: BTreeSet<System>,
    /// The player was offered a system and wants none.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) declined: bool,
    /// Overrides the highest spell level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) highest_level: Option<SpellLevel>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cleric: Cleric,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) oracle: Oracle,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shaman: Shaman,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) wizard: Wizard,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sorcerer: Sorcerer,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bard: Bard,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) witch: Witch,
}
