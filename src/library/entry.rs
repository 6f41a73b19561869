//! One spell, feat, item or creature.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Library, LibraryError};
use crate::rules::keywords;

keywords! {
    pub(crate) enum EntryKind: "a kind of entry" {
        Spell = "spell", "Spells";
        /// With class features and heritages.
        Feat = "feat", "Feats";
        Action = "action", "Actions";
        Gear = "item", "Gear";
        Creature = "creature", "Creatures";
        Hazard = "hazard", "Hazards";
        Condition = "condition", "Conditions";
        Effect = "effect", "Effects";
    }
}

impl EntryKind {
    /// `None` for a `type` that a sheet has no use for.
    pub(super) fn of_type(name: &str) -> Option<Self> {
        Some(match name {
            "spell" => Self::Spell,
            "feat" | "heritage" => Self::Feat,
            "action" => Self::Action,
            "weapon" | "armor" | "shield" | "equipment" | "consumable" | "ammo" | "backpack"
            | "treasure" | "book" | "kit" => Self::Gear,
            "npc" => Self::Creature,
            "hazard" => Self::Hazard,
            "condition" => Self::Condition,
            "effect" => Self::Effect,
            _ => return None,
        })
    }
}

/// What the index knows of an entry.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) kind: EntryKind,
    pub(crate) name: Box<str>,
    /// The name, as it is searched.
    pub(super) key: Box<str>,
    pub(super) id: Box<str>,
    pub(crate) level: Option<i32>,
    /// Between spaces. They take in its traditions, category and rarity, and `ritual`.
    pub(super) traits: Box<str>,
    pub(crate) book: Box<str>,
    /// Where its JSON starts on the shelf, and its length.
    pub(super) span: (u64, u32),
}

impl Listing {
    /// Far longer than any real name, title or list of traits.
    const LONGEST_TEXT: usize = 300;

    /// `None` if it has no name, or nothing besides.
    pub(super) fn of(json: &Value, kind: EntryKind, span: (u64, u32)) -> Option<Self> {
        let system = json.get("system").filter(|system| system.is_object())?;
        let details = if system["details"].is_object() { &system["details"] } else { system };
        let name = json["name"].as_str()?.trim();
        let lists = [&system["traits"]["value"], &system["traits"]["traditions"]];
        let listed = lists.into_iter().filter_map(Value::as_array).flatten();
        let mut traits: Vec<_> = listed
            .chain([&system["category"], &system["traits"]["rarity"]])
            .filter_map(Value::as_str)
            .collect();
        traits.extend(system["ritual"].is_object().then_some("ritual"));
        let short = |text: &str| Box::from(&text[..text.floor_char_boundary(Self::LONGEST_TEXT)]);
        let name: Box<str> = short(name);
        let listing = Self {
            kind,
            key: key(&name).into(),
            name,
            id: short(json["_id"].as_str().unwrap_or_default()),
            level: details["level"]["value"].as_i64().and_then(|level| level.try_into().ok()),
            traits: short(&traits.join(" ")),
            book: short(details["publication"]["title"].as_str().unwrap_or_default()),
            span,
        };
        (!listing.key.is_empty()).then_some(listing)
    }

    pub(crate) fn traits(&self) -> impl Iterator<Item = &str> {
        self.traits.split_whitespace()
    }

    pub(crate) fn has_trait(&self, name: &str) -> bool {
        self.traits().any(|one| one == name)
    }
}

/// `Healer’s Toolkit (Expanded)` becomes `healers-toolkit-expanded`.
pub(super) fn key(name: &str) -> String {
    slug::slugify(name.replace(['\'', '’'], ""))
}

/// A [`Listing`], and the way to the rest. It stays good when its library is replaced.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(super) library: Library,
    pub(super) place: usize,
}

impl Entry {
    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// The whole of it, from the disk.
    pub(crate) fn json(&self) -> Result<Value, LibraryError> {
        self.library.0.read(self.span)
    }
}

impl Deref for Entry {
    type Target = Listing;

    fn deref(&self) -> &Listing {
        &self.library.0.index.listings[self.place]
    }
}
