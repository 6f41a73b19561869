//! The tables in `assets/casting`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{Circle, CircleName, Element, ElementLore, SpellLevel};

#[derive(Deserialize)]
pub(super) struct CastingTables {
    dc_by_spell_level: [i32; 10],
    pub(super) faith_cost_by_grade: [i32; 4],
    pub(super) elements: BTreeMap<Element, ElementLore>,
    /// What an element's Saturation does to a spell of another or the same element.
    pub(super) wild_magic: Vec<WildMagic>,
    pub(super) blood_surges: [String; 4],
    pub(super) blood_catastrophes: [String; 4],
    pub(super) circles: BTreeMap<CircleName, Circle>,
}

#[derive(Deserialize)]
pub(super) struct WildMagic {
    pub(super) saturated: Element,
    pub(super) from: i32,
    pub(super) to: i32,
    pub(super) spell: Element,
    pub(super) effect: String,
}

pub(super) static TABLES: LazyLock<CastingTables> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/casting/tables.json"))
        .expect("the casting tables are well-formed")
});

pub(crate) fn spell_level_dc(level: SpellLevel) -> i32 {
    TABLES.dc_by_spell_level[level.get() as usize - 1]
}

/// 1 for spell levels 1 to 3, and so on up to 4.
pub(crate) fn grade(level: SpellLevel) -> i32 {
    (level.get() + 2) / 3
}
