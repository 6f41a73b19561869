//! The texts that ship for the elements and the Circles.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{Circle, CircleName, Element, ElementLore};

#[derive(Deserialize)]
pub(super) struct ShamanTables {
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

pub(super) static TABLES: LazyLock<ShamanTables> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../assets/casting/shaman.json"))
        .expect("the shaman’s tables are well-formed")
});
