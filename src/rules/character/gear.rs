//! What a character carries, and its Bulk.

use std::{collections::HashMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Amount, Coins, name_or_more::name_or_more};
use crate::rules::{Ranged, Traits, dice::Damage, is_default, or_else, words};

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
        let each = |item: &Item| i64::from(item.bulk.0.get()) * i64::from(item.quantity.get());
        let mut spare = HashMap::<&str, i64>::new();
        for container in gear.iter().filter(|item| item.quantity.get() > 0) {
            *spare.entry(&container.name).or_default() += i64::from(container.ignores.0.get());
        }
        let counted = |item: &Item| {
            let Some(spare) = spare.get_mut(item.inside.as_str()) else { return each(item) };
            let ignored = each(item).min(*spare);
            *spare -= ignored;
            each(item) - ignored
        };
        let light = gear.iter().map(counted).sum::<i64>() + i64::from(coins.count() / 1000 * 10);
        Self::light(light.try_into().unwrap_or(i32::MAX))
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, remote = "Self")]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) quantity: Amount,
    /// Of one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bulk: Bulk,
    /// The name of the container that it is in.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) inside: String,
    /// How much of a container's contents does not count.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ignores: Bulk,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) consumable: bool,
    /// How often one can be used before it is used up, if that is stated.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) uses: Ranged<0, 99>,
    /// Of the one that has been started.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) used: Ranged<0, 99>,
    /// What using it rolls, such as `2d8 + 5 healing`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
    /// Such as `5 gp` or `1 sp for 10`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) price: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) traits: Traits,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) description: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
}

impl Item {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            quantity: Amount::new(1),
            bulk: Bulk::default(),
            inside: String::new(),
            ignores: Bulk::default(),
            consumable: false,
            uses: Ranged::default(),
            used: Ranged::default(),
            dice: None,
            price: String::new(),
            traits: Traits::default(),
            description: String::new(),
            notes: String::new(),
        }
    }

    /// On the pile of its like, if there is one.
    pub(crate) fn put_among(self, items: &mut Vec<Self>) {
        match items.iter_mut().find(|old| old.name == self.name && old.notes == self.notes) {
            Some(old) => old.quantity = Amount::new(old.quantity.get() + self.quantity.get()),
            None => items.push(self),
        }
    }

    /// Whether nothing published is known of it.
    pub(crate) fn is_bare(&self) -> bool {
        self.description.is_empty() && self.price.is_empty()
    }

    /// Rations come by the week, unless their name says otherwise.
    pub(crate) fn uses_each(&self) -> i32 {
        const DAYS_OF_RATIONS: i32 = 7;
        let name = self.name.to_lowercase();
        match self.uses.get() {
            0 if name.starts_with("rations") && !name.contains("day") => DAYS_OF_RATIONS,
            stated => stated.max(1),
        }
    }

    /// Takes one use of a consumable, and says what is left.
    pub(super) fn use_once(&mut self) -> String {
        let used = (self.used.get() + 1).min(self.uses_each()) % self.uses_each();
        self.used = Ranged::new(used);
        self.quantity = Amount::new(self.quantity.get() - i32::from(used == 0));
        match self.uses_each() {
            1 => format!("{} left.", self.quantity),
            each => format!("{} left.", words::count(self.quantity.get() * each - used, "use")),
        }
    }

    /// With whatever it lacks and `other` has.
    pub(crate) fn completed_by(self, other: Self) -> Self {
        Self {
            bulk: or_else(self.bulk, other.bulk),
            ignores: or_else(self.ignores, other.ignores),
            consumable: self.consumable || other.consumable,
            uses: or_else(self.uses, other.uses),
            dice: self.dice.or(other.dice),
            price: or_else(self.price, other.price),
            traits: or_else(self.traits, other.traits),
            description: or_else(self.description, other.description),
            ..self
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

name_or_more!(Item, "an item, or its name");
