//! What a character carries, and what they can do only so often a day.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Amount;
use crate::rules::{
    Ranged,
    dice::{Damage, refuse},
    is_default,
    words::join,
};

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
        let mut light = 0.0;
        for word in text.to_lowercase().split([',', ' ', '–', '-']).filter(|word| !word.is_empty())
        {
            let amount = match word.strip_suffix('l') {
                Some("") => Ok(1.0),
                Some(items) => items.parse(),
                None => word.parse().map(|bulk: f64| bulk * 10.0),
            };
            light += amount.map_err(|_| format!("“{text}” is not a Bulk, such as 2 or L."))?;
        }
        let light = Ranged::checked(light.round() as i32);
        light.map(Self).ok_or_else(|| "Bulk goes up to 100,000.".into())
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

type CoinCount = Ranged<0, 10_000_000>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Coins {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) pp: CoinCount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gp: CoinCount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sp: CoinCount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cp: CoinCount,
}

impl Coins {
    /// From the most precious.
    pub(crate) fn piles(&mut self) -> [(&'static str, &mut CoinCount); 4] {
        [("pp", &mut self.pp), ("gp", &mut self.gp), ("sp", &mut self.sp), ("cp", &mut self.cp)]
    }

    /// After gaining or spending what is typed, such as `12 gp 5 sp` or `-3 gp`, with change made
    /// as it is needed. A bare number is gold.
    pub(crate) fn after(mut self, typed: &str) -> Result<Self, String> {
        let mistake = || format!("“{typed}” is not an amount such as 12 gp 5 sp, or -3 gp.");
        let text = typed.to_lowercase().replace(['+', ' ', ','], "");
        let (sign, mut rest) = text.strip_prefix(['-', '−']).map_or((1, &*text), |rest| (-1, rest));
        let mut counts = self.piles().map(|(_, count)| i64::from(count.get()));
        let names = self.piles().map(|(coin, _)| coin);
        loop {
            let unit = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let count: i32 = rest[..rest.len() - unit.len()].parse().map_err(|_| mistake())?;
            rest = unit.trim_start_matches(char::is_alphabetic);
            let unit = if unit.is_empty() { "gp" } else { &unit[..unit.len() - rest.len()] };
            let pile = names.iter().position(|coin| *coin == unit).ok_or_else(mistake)?;
            counts[pile] += sign * i64::from(count);
            if rest.is_empty() {
                break;
            }
        }
        // A debt is paid from larger coins first, and what is left of it from smaller ones.
        for pile in (1..counts.len()).rev() {
            let broken = -counts[pile].min(0).div_euclid(10);
            counts[pile - 1] -= broken;
            counts[pile] += 10 * broken;
        }
        for pile in 1..counts.len() {
            let debt = counts[pile - 1].min(0);
            counts[pile - 1] -= debt;
            counts[pile] += 10 * debt;
        }
        refuse(counts[3] < 0, "There is not that much in the purse.")?;
        for ((_, pile), count) in self.piles().into_iter().zip(counts) {
            let count = i32::try_from(count).ok().and_then(CoinCount::checked);
            *pile = count.ok_or("A purse holds at most 10,000,000 of each coin.")?;
        }
        Ok(self)
    }

    fn count(self) -> i32 {
        self.pp.get() + self.gp.get() + self.sp.get() + self.cp.get()
    }
}

/// `12 gp, 5 sp`. Blank for none.
impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut coins = *self;
        let held = coins.piles().into_iter().filter(|(_, count)| count.get() > 0);
        f.write_str(&join(held.map(|(coin, count)| format!("{count} {coin}")), ", "))
    }
}

/// Something that a night's rest restores.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DailyUse {
    pub(crate) name: String,
    pub(crate) per_day: Ranged<1, 99>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) used: Ranged<0, 99>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
}

impl DailyUse {
    pub(crate) fn left(&self) -> i32 {
        (self.per_day.get() - self.used.get()).max(0)
    }
}
