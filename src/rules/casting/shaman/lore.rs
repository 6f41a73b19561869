//! What an element does as it gets out of hand.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Element, tables::TABLES};
use crate::rules::{
    Ranged, Score,
    character::{Attribute, Consequence, Creature, Measure, SheetEffect, Twist},
    is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ElementLore {
    pub(crate) surge: Consequence,
    pub(crate) saturation: [Consequence; 4],
    pub(crate) catastrophe: Consequence,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) by_d4: Option<Box<BloodTables>>,
    /// Otherwise only its words count, and it does what the lore that ships does.
    #[serde(skip_serializing_if = "is_default")]
    own_effects: bool,
}

/// The forms that Blood's Surge and Catastrophe take. Each is called by the name of its effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BloodTables {
    pub(crate) surges: [Consequence; 4],
    pub(crate) catastrophes: [Consequence; 4],
}

impl ElementLore {
    /// From Saturation 1 to the Catastrophe.
    pub(super) fn levels(&self) -> impl Iterator<Item = &Consequence> {
        self.saturation.iter().chain([&self.catastrophe])
    }

    /// Each part, under its label.
    pub(super) fn rows(&self) -> Vec<(String, &Consequence)> {
        let mut rows = vec![("Surge".into(), &self.surge)];
        rows.extend((1..).map(|level| format!("Saturation {level}")).zip(&self.saturation));
        rows.push(("Catastrophe".into(), &self.catastrophe));
        if let Some(BloodTables { surges, catastrophes }) = self.by_d4.as_deref() {
            for (kind, forms) in [("Surge", surges), ("Catastrophe", catastrophes)] {
                let label = |(face, form): (i32, &Consequence)| {
                    format!("{kind}, on a {face}: {}", form.effect.name)
                };
                rows.extend((1..).zip(forms).map(label).zip(forms));
            }
        }
        rows
    }

    fn parts_mut(&mut self) -> impl Iterator<Item = &mut Consequence> {
        [&mut self.surge, &mut self.catastrophe].into_iter().chain(&mut self.saturation)
    }

    /// With the effects that ship for `element`, wherever it has only words and none of its own.
    fn completed(mut self, element: Element) -> Self {
        if !std::mem::replace(&mut self.own_effects, true) {
            let mut shipped = TABLES.elements[&element].clone();
            self.by_d4 = self.by_d4.or(shipped.by_d4.take());
            for (own, shipped) in self.parts_mut().zip(shipped.parts_mut()) {
                if !own.does_anything() {
                    *own = Consequence { text: own.text.clone(), ..shipped.clone() };
                }
            }
        }
        self
    }

    pub(super) fn read_all<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<BTreeMap<Element, Self>, D::Error> {
        let all = BTreeMap::<Element, Self>::deserialize(input)?.into_iter();
        Ok(all.map(|(element, lore)| (element, lore.completed(element))).collect())
    }

    /// Lore that is only reworded is written as words alone.
    pub(super) fn write_all<S: Serializer>(
        all: &BTreeMap<Element, Self>,
        output: S,
    ) -> Result<S::Ok, S::Error> {
        output.collect_map(all.iter().map(|(&element, lore)| {
            let mut words = Self { by_d4: None, own_effects: false, ..lore.clone() };
            words.parts_mut().for_each(|part| *part = Consequence::named(&part.text));
            let is_reworded = words.clone().completed(element) == *lore;
            (element, if is_reworded { words } else { lore.clone() })
        }))
    }
}

/// The numbers of the shaman who raised a Saturation, as they were then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Caller {
    level: Ranged<0, 30>,
    wisdom: Ranged<0, 20>,
    pub(super) class_dc: Score,
}

impl Caller {
    pub(super) fn of(shaman: &Creature) -> Self {
        Self {
            level: Ranged::new(shaman.level.get()),
            wisdom: Ranged::new(shaman.attribute(Attribute::Wisdom)),
            class_dc: Score::new(shaman.stats().class_dc().total()),
        }
    }

    /// Puts these numbers into a text.
    pub(super) fn fill_in(self, text: &str) -> String {
        text.replace("{level}", &self.level.to_string())
            .replace("{wisdom}", &self.wisdom.to_string())
            .replace("{class DC}", &self.class_dc.to_string())
    }

    /// `written`, with these numbers in its words and its twists.
    pub(super) fn behind(self, written: &Consequence) -> Consequence {
        let mut effect = SheetEffect::clone(&written.effect);
        for measure in effect.twists.iter_mut().filter_map(Twist::measure_mut) {
            *measure = Measure::Fixed(measure.given(self.level.get(), self.wisdom.get()));
        }
        Consequence { text: self.fill_in(&written.text), effect: effect.into(), ..written.clone() }
    }
}
