//! A performer in a file, where the magic is written inside the sheet.
//!
//! `#[serde(flatten)]` would read that too, but it hides unknown keys and the place of an error.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::Performer;
use crate::rules::{casting::Magic, character::Sheet};

impl Serialize for Performer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Saved<'a> {
            #[serde(flatten, with = "Performer")]
            performer: &'a Performer,
            #[serde(skip_serializing_if = "Option::is_none")]
            sheet: Option<SavedSheet<&'a Sheet, &'a Magic>>,
        }
        let sheet = self.sheet.as_deref().map(|sheet| SavedSheet { sheet, magic: &self.magic });
        Saved { performer: self, sheet }.serialize(serializer)
    }
}

#[derive(Serialize)]
struct SavedSheet<S = Sheet, M = Magic> {
    #[serde(flatten)]
    sheet: S,
    #[serde(flatten)]
    magic: M,
}

impl<'de> Deserialize<'de> for Performer {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(PerformerVisitor)
    }
}

struct PerformerVisitor;

impl<'de> Visitor<'de> for PerformerVisitor {
    type Value = Performer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a performer, with an id, a name, a kind and a level")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Performer, A::Error> {
        let mut saved: Option<Option<SavedSheet>> = None;
        let rest = Diverted::deserializer(map, |key: &str, map: &mut A| match key {
            "sheet" => read_once(&mut saved, "sheet", map),
            _ => Ok(false),
        });
        let mut performer = Performer::deserialize(rest)?;
        if let Some(SavedSheet { sheet, magic }) = saved.flatten() {
            (performer.sheet, performer.magic) = (Some(Box::new(sheet)), magic);
        }
        Ok(performer)
    }
}

impl<'de> Deserialize<'de> for SavedSheet {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(SheetVisitor)
    }
}

struct SheetVisitor;

impl<'de> Visitor<'de> for SheetVisitor {
    type Value = SavedSheet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a character sheet")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<SavedSheet, A::Error> {
        let (mut spells, mut casting) = (None, None);
        let rest = Diverted::deserializer(map, |key: &str, map: &mut A| match key {
            "spells" => read_once(&mut spells, "spells", map),
            "casting" => read_once(&mut casting, "casting", map),
            _ => Ok(false),
        });
        let sheet = Sheet::deserialize(rest)?;
        let magic =
            Magic { spells: spells.unwrap_or_default(), casting: casting.unwrap_or_default() };
        Ok(SavedSheet { sheet, magic })
    }
}

fn read_once<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    slot: &mut Option<T>,
    key: &'static str,
    map: &mut A,
) -> Result<bool, A::Error> {
    if slot.is_some() {
        return Err(serde::de::Error::duplicate_field(key));
    }
    *slot = Some(map.next_value()?);
    Ok(true)
}

/// A map without the entries whose values `take` reads. It says whether it has read one.
struct Diverted<A, F> {
    map: A,
    take: F,
}

impl<'de, A: MapAccess<'de>, F: FnMut(&str, &mut A) -> Result<bool, A::Error>> Diverted<A, F> {
    fn deserializer(map: A, take: F) -> MapAccessDeserializer<Self> {
        MapAccessDeserializer::new(Self { map, take })
    }
}

impl<'de, A, F> MapAccess<'de> for Diverted<A, F>
where
    A: MapAccess<'de>,
    F: FnMut(&str, &mut A) -> Result<bool, A::Error>,
{
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.map.next_key::<String>()? {
            if !(self.take)(&key, &mut self.map)? {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
