//! What a character carries, and its Bulk.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Amount, Coins};
use crate::rules::{Ranged, dice::Damage, is_default, words};

/// Counted in light items, of which ten make one Bulk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Bulk(Ranged<0, 1_000_000>);

impl Bulk {
    pub(crate) fn light(items: i32) -> Self {
        Self(Ranged::new(items))
    }

    /// What counts against a limit: light items that make no whole Bulk do not.
    pub(crate) fn whole(self) -> i32 {
        self.0.get() / 10
    }

    pub(super) fn of(gear: &[Item], coins: Coins) -> Self {
        let each = |item: &Item| item.bulk.0.get().saturating_mul(item.quantity.get());
        Self::light(gear.iter().map(each).fold(coins.count() / 1000 * 10, i32::saturating_add))
    }
}

/// `2`, `L`, `1, 3L`, or `–` for none.
impl fmt::Display for Bulk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.whole(), self.0.get() % 10) {
            (0, 0) => f.write_str("–"),
            (0, 1) => f.write_str("L"),
            (0, light) => write!(f, "{light}L"),
            (whole, 0) => write!(f, "{whole}"),
            (whole, light) => write!(f, "{whole}, {light}L"),
        }
    }
}

impl FromStr for Bulk {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let example = format!("“{text}” is not a Bulk, such as 2 or L.");
        let count = |digits: &str, if_blank| match digits.trim_matches([',', ' ']) {
            "" => Some(if_blank),
            digits => digits.parse::<u32>().ok().map(f64::from),
        };
        let light = match lower.strip_suffix('l') {
            Some(both) => {
                let (whole, light) = both.trim_end().rsplit_once([',', ' ']).unwrap_or(("", both));
                count(whole, 0.0).zip(count(light, 1.0)).map(|(whole, light)| 10.0 * whole + light)
            }
            None if ["", "-", "–", "—"].contains(&&*lower) => Some(0.0),
            None => Some(10.0 * words::decimal(&lower, &example)?),
        };
        let light = Ranged::checked(light.ok_or(example)?.round() as i32);
        light.map(Self).ok_or_else(|| "Bulk is from 0 to 100,000.".into())
    }
}

impl TryFrom<String> for Bulk {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Bulk> for String {
    fn from(bulk: Bulk) -> Self {
        bulk.to_string()
    }
}

/// A file holds an item with nothing but a name as that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, remote = "Self")]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) quantity: Amount,
    /// Of one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bulk: Bulk,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) consumable: bool,
    /// What using it rolls, such as `2d8 + 5 healing`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
}

impl Item {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            quantity: Amount::new(1),
            bulk: Bulk::default(),
            consumable: false,
            dice: None,
            notes: String::new(),
        }
    }
}

impl Default for Item {
    fn default() -> Self {
        Self::named("")
    }
}

/// `Torch × 5`.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.quantity.get() {
            1 => f.write_str(&self.name),
            quantity => write!(f, "{} × {quantity}", self.name),
        }
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::named(&self.name) {
            serializer.serialize_str(&self.name)
        } else {
            Self::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(NameOrItem)
    }
}

struct NameOrItem;

impl<'de> de::Visitor<'de> for NameOrItem {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an item, or its name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Item, E> {
        Ok(Item::named(name))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Item, A::Error> {
        Item::deserialize(de::value::MapAccessDeserializer::new(map))
    }
}
