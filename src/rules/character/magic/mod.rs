//! The magic that is written on a sheet: its spells, and what each casting system keeps there.
//! The systems' rules are in `casting`.

mod bard;
mod cleric;
mod completing;
mod oracle;
mod shaman;
mod spell;
mod spell_list;
mod witch;
mod wizard;

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize};

pub(crate) use self::{
    bard::{Bard, Study},
    shaman::{CircleName, Element, Gifts},
    spell::{
        AsPublished, AttackOrSave, Heightening, Learning, OtherDice, Spell, SpellKind, SpellLevel,
        SpellRef,
    },
    witch::Superstition,
};
use crate::rules::{is_default, keywords};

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
    pub(crate) cleric: cleric::Cleric,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) oracle: oracle::Oracle,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shaman: shaman::Shaman,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) wizard: wizard::Wizard,
    /// Version 2 noted here which spell had yet to roll its smaller dice. A cast now rolls them.
    #[serde(rename = "sorcerer", skip_serializing, deserialize_with = "discard")]
    pub(crate) _sorcerer: (),
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bard: Bard,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) witch: witch::Witch,
}

/// Unlike an ignored value, it brings no warning of an unknown key.
fn discard<'de, D: Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    serde_json::Value::deserialize(input).map(drop)
}
