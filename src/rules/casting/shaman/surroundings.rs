//! The elements around the party, and the Circles. All shamans share them.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};
use serde_with::{As, Same};

use super::{Caller, Circle, CircleName, Element, ElementLore, Presence, tables::TABLES};
use crate::rules::{CreatureId, Ranged, character::Amount, is_default, words::join};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Surroundings {
    #[serde(skip_serializing_if = "is_default")]
    infusion: BTreeMap<Element, Amount>,
    #[serde(skip_serializing_if = "is_default")]
    saturation: BTreeMap<Element, Ranged<0, 5>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) raised_by: BTreeMap<Element, Caller>,
    /// The d4 of the Blood Catastrophe, while it lasts.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules::casting) blood_catastrophe: Option<Ranged<1, 4>>,
    #[serde(skip_serializing_if = "is_default", with = "As::<Vec<(Same, Same)>>")]
    pub(super) creatures: BTreeMap<CreatureId, Presence>,
    /// The table's own versions of what ships.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "ElementLore::read_all", serialize_with = "ElementLore::write_all")]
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

    pub(super) fn set_saturation(&mut self, element: Element, level: i32, by: Caller) {
        if level <= 0 {
            self.raised_by.remove(&element);
        } else if level.min(Self::CATASTROPHE) > self.saturation(element) {
            self.raised_by.insert(element, by);
        }
        store(&mut self.saturation, element, Ranged::new(level), &Ranged::new(0));
        if element == Element::Blood && level < Self::CATASTROPHE {
            self.blood_catastrophe = None;
        }
    }

    /// Infusion and Saturation, without the table's texts or how any creature stands to them.
    pub(crate) fn levels(&self) -> Self {
        let (creatures, elements, circles) = Default::default();
        Self { creatures, elements, circles, ..self.clone() }
    }

    pub(crate) fn set_levels(&mut self, levels: Self) {
        let Self { creatures, elements, circles, .. } = std::mem::take(self);
        *self = Self { creatures, elements, circles, ..levels };
    }

    /// `Fire Infusion 2, Ice Saturation 1`.
    pub(crate) fn levels_in_words(&self) -> String {
        let infusion = self.infusion.iter().map(|(of, level)| format!("{of} Infusion {level}"));
        let saturation =
            self.saturation.iter().map(|(of, level)| format!("{of} Saturation {level}"));
        if self.is_calm() { "calm".into() } else { join(infusion.chain(saturation), ", ") }
    }

    pub(crate) fn is_in_catastrophe(&self, element: Element) -> bool {
        self.saturation(element) == Self::CATASTROPHE
    }

    /// What a player may know of them.
    pub(crate) fn without_enemies(&self) -> Self {
        let mut known = self.clone();
        known.creatures.retain(|id, _| !id.is_an_enemy());
        known
    }

    pub(crate) fn is_calm(&self) -> bool {
        let mut elements = Element::PAIRS.into_iter().flatten();
        elements.all(|element| self.infusion(element) + self.saturation(element) == 0)
    }

    pub(crate) fn presence(&self, id: &CreatureId) -> &Presence {
        static USUAL: LazyLock<Presence> = LazyLock::new(Presence::default);
        self.creatures.get(id).unwrap_or(&USUAL)
    }

    pub(super) fn change_presence(&mut self, id: &CreatureId, change: impl FnOnce(&mut Presence)) {
        let mut presence = self.presence(id).clone();
        change(&mut presence);
        store(&mut self.creatures, id.clone(), presence, &Presence::default());
    }

    /// The next encounter numbers its enemies afresh, and has rounds of its own.
    pub(crate) fn end_the_fight(&mut self) {
        for id in self.creatures.keys().cloned().collect::<Vec<_>>() {
            self.change_presence(&id, |presence| presence.resists = false);
        }
        self.creatures.retain(|id, _| !id.is_an_enemy());
        self.regroup();
    }

    pub(crate) fn is_anyone_outside(&self) -> bool {
        self.creatures.values().any(|presence| presence.outside)
    }

    /// As a fight or a stay ends: no one keeps out of an area that has no Saturation left.
    pub(super) fn regroup(&mut self) {
        if self.saturated().next().is_none() {
            for id in self.creatures.keys().cloned().collect::<Vec<_>>() {
                self.change_presence(&id, |presence| presence.outside = false);
            }
        }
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
