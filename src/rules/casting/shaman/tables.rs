//! What ships for the elements and the Circles.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{Circle, CircleName, Element, ElementLore, Spell};

#[derive(Deserialize)]
pub(super) struct ShamanTables {
    pub(super) elements: BTreeMap<Element, ElementLore>,
    pub(super) circles: BTreeMap<CircleName, Circle>,
    /// What the Circles' spells roll and bring. Their text is the library's to give.
    pub(super) order_spells: Vec<Spell>,
    /// The names that the remaster gave to the Circles' feats and spells.
    pub(super) remastered: BTreeMap<String, String>,
}

pub(super) static TABLES: LazyLock<ShamanTables> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../assets/casting/shaman.json"))
        .expect("the shaman’s tables are well-formed")
});
