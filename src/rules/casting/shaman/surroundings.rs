//! The elements around the party, and the Circles. All shamans share them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CircleName, Element, tables::TABLES};
use crate::rules::{Ranged, character::Amount, is_default, words::join};

/// What an element does as it gets out of hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ElementLore {
    pub(crate) surge: String,
    pub(crate) saturation: [String; 4],
    pub(crate) catastrophe: String,
}

/// A Circle's facts. None of them changes a number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Circle {
    themes: String,
    charge: String,
    sacred_biomes: String,
    anathema: String,
    overflow: String,
    skill: String,
    feat: String,
    order_spell: String,
    note: String,
}

impl Circle {
    /// Whether `spell` is the order spell of a Circle, as the table's text has them.
    pub(crate) fn any_grants(spell: &str) -> bool {
        let spell = spell.replace('\'', "’");
        TABLES.circles.values().any(|circle| circle.order_spell.eq_ignore_ascii_case(&spell))
    }

    /// Each fact, under its heading.
    pub(crate) fn facts(&mut self) -> [(&'static str, &mut String); 9] {
        [
            ("Themes", &mut self.themes),
            ("Charge", &mut self.charge),
            ("Sacred biomes", &mut self.sacred_biomes),
            ("Anathema", &mut self.anathema),
            ("Overflow", &mut self.overflow),
            ("Skill", &mut self.skill),
            ("Druid feat", &mut self.feat),
            ("Order spell", &mut self.order_spell),
            ("Note", &mut self.note),
        ]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Surroundings {
    #[serde(skip_serializing_if = "is_default")]
    infusion: BTreeMap<Element, Amount>,
    #[serde(skip_serializing_if = "is_default")]
    saturation: BTreeMap<Element, Ranged<0, 5>>,
    /// The d4 of the Blood Catastrophe, while it lasts.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules::casting) blood_catastrophe: Option<Ranged<1, 4>>,
    /// The table's own versions of the texts that ship.
    #[serde(skip_serializing_if = "is_default")]
    elements: BTreeMap<Element, ElementLore>,
    #[serde(skip_serializing_if = "is_default")]
    circles: BTreeMap<CircleName, Circle>,
}

impl Surroundings {
    pub(super) const CATASTROPHE: i32 = 5;

    pub(crate) fn infusion(&self, element: Element) -> i32 {
        self.infusion.get(&element).map_or(0, |level| level.get())
    }

    pub(crate) fn saturation(&self, element: Element) -> i32 {
        self.saturation.get(&element).map_or(0, |level| level.get())
    }

    pub(super) fn set_infusion(&mut self, element: Element, level: i32) {
        store(&mut self.infusion, element, Ranged::new(level), &Ranged::new(0));
    }

    pub(super) fn set_saturation(&mut self, element: Element, level: i32) {
        store(&mut self.saturation, element, Ranged::new(level), &Ranged::new(0));
        if element == Element::Blood && level < Self::CATASTROPHE {
            self.blood_catastrophe = None;
        }
    }

    /// Infusion and Saturation, without the table's texts.
    pub(crate) fn levels(&self) -> Self {
        Self { elements: BTreeMap::new(), circles: BTreeMap::new(), ..self.clone() }
    }

    pub(crate) fn set_levels(&mut self, levels: Self) {
        let Self { elements, circles, .. } = std::mem::take(self);
        *self = Self { elements, circles, ..levels };
    }

    /// `Fire Infusion 2, Ice Saturation 1`.
    pub(crate) fn levels_in_words(&self) -> String {
        let infusion = self.infusion.iter().map(|(of, level)| format!("{of} Infusion {level}"));
        let saturation =
            self.saturation.iter().map(|(of, level)| format!("{of} Saturation {level}"));
        if self.is_calm() { "calm".into() } else { join(infusion.chain(saturation), ", ") }
    }

    pub(crate) fn is_calm(&self) -> bool {
        let mut elements = Element::PAIRS.into_iter().flatten();
        elements.all(|element| self.infusion(element) + self.saturation(element) == 0)
    }

    pub(crate) fn lore(&self, element: Element) -> &ElementLore {
        self.elements.get(&element).unwrap_or(&TABLES.elements[&element])
    }

    pub(crate) fn set_lore(&mut self, element: Element, lore: ElementLore) {
        store(&mut self.elements, element, lore, &TABLES.elements[&element]);
    }

    pub(crate) fn circle(&self, name: CircleName) -> &Circle {
        self.circles.get(&name).unwrap_or(&TABLES.circles[&name])
    }

    pub(crate) fn set_circle(&mut self, name: CircleName, circle: Circle) {
        store(&mut self.circles, name, circle, &TABLES.circles[&name]);
    }
}

/// Keeps a value at its `default` out of the file.
fn store<K: Ord, V: PartialEq>(map: &mut BTreeMap<K, V>, key: K, value: V, default: &V) {
    if value == *default {
        map.remove(&key);
    } else {
        map.insert(key, value);
    }
}
