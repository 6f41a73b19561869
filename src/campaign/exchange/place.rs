//! Where a value is in a saved character, and so how two changes to it go together.

use std::fmt;

use crate::rules::{
    Keyword,
    character::Attribute,
    words::{capitalised, clipped, join},
};

/// The way to a value from the top of a character.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Step {
    /// As the file spells it.
    Key(String),
    /// In a list, by its name. The number tells namesakes apart.
    Entry(String, usize),
}

/// What is kept at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    /// Change is made from pile to pile, so one side's gold with the other's silver is no amount.
    Coins,
    /// Damage, or how many of an item there are: what each side did has happened.
    Damage,
    Quantity,
    Notes,
    /// An entry of the gear.
    Item,
    /// A number of play that may have gone up twice or been set twice, such as a track's.
    Track,
    Other,
}

impl Place {
    pub(super) fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.into()))
    }

    pub(super) fn entry(&self, name: &str, namesakes_before: usize) -> Self {
        self.then(Step::Entry(name.into(), namesakes_before))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub(super) fn holds(&self) -> Holds {
        let keys = self.0.iter().map(|step| match step {
            Step::Key(key) => Some(key.as_str()),
            Step::Entry(..) => None,
        });
        match keys.collect::<Vec<_>>()[..] {
            [.., Some("build"), Some("coins")] => Holds::Coins,
            [.., Some("health" | "shield"), Some("damage")]
            | [.., Some("companions"), None, Some("damage")] => Holds::Damage,
            [.., Some("gear"), None, Some("quantity")] => Holds::Quantity,
            [.., Some("gear"), None] => Holds::Item,
            [.., Some("notes" | "player_notes")] => Holds::Notes,
            [.., Some("daily_uses" | "gear"), None, Some("used")]
            | [Some("conditions"), ..]
            | [Some("sheet"), Some("casting" | "focus_spent" | "health" | "hero_points"), ..] => {
                Holds::Track
            }
            _ => Holds::Other,
        }
    }
}

/// In the sheet's words: `Strikes › Pick › Fatal`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.0.iter().filter_map(|step| match step {
            Step::Key(key) => label(key),
            Step::Entry(name, 0) => Some(clipped(name).into()),
            Step::Entry(name, before) => Some(format!("{} ({})", clipped(name), before + 1)),
        });
        f.write_str(&join(words, " › "))
    }
}

/// `None` for a key that only groups others in the file.
fn label(key: &str) -> Option<String> {
    let label = match key {
        "sheet" | "build" | "attributes" | "checks" | "conditions" | "health" | "casting" => {
            return None;
        }
        "player_notes" => "Notes",
        "elements" => "Infusion and Saturation",
        "hero_points" => "Hero Points",
        "hp" => "HP",
        "ac" | "armor" => "AC",
        "dc" => "DC",
        "class_dc" => "Class DC",
        "item" => "Item bonus",
        _ => Attribute::parse(key).map_or(key, |attribute| attribute.label()),
    };
    Some(capitalised(&label.replace('_', " ")))
}
