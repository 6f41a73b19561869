//! A character file: one performer, handed to their player and taken back.
//!
//! On the player's machine it is a campaign of one, which remembers how the GM handed it out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Campaign, Pictured};
use crate::rules::circus::{Performer, PerformerId};

pub(crate) const CHARACTER_FORMAT: &str = "bigtop-character";

/// A character as they were when a file changed hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a stamp and a character")]
pub(crate) struct Handout {
    /// Any text that tells this file, and every later save of it, from other exports.
    pub(crate) stamp: String,
    pub(crate) character: Arc<Performer>,
}

impl Campaign {
    /// Whether this is a player's character file, and no circus.
    pub(crate) fn is_character_file(&self) -> bool {
        self.handed_out.is_some()
    }

    /// The performer `id` alone, with the house rules and the surroundings that their sheet needs.
    pub(crate) fn character_file(&self, id: &PerformerId, stamp: String) -> Option<Self> {
        if self.is_character_file() {
            return Some(self.clone());
        }
        let character = Arc::clone(self.troupe.get(id)?);
        let mut file = Self {
            name: self.name.clone(),
            circus_rules: self.circus_rules,
            casting_rules: self.casting_rules.clone(),
            surroundings: self.surroundings.clone(),
            troupe: vec![Arc::clone(&character)].into(),
            handed_out: Some(Handout { stamp, character }),
            ..Self::default()
        };
        let pictured = Pictured::Performer(id.clone());
        if let Some(portrait) = self.portraits.get(&pictured) {
            file.set_portrait(pictured, portrait.clone()).ok()?;
        }
        Some(file)
    }

    /// What a file of it is called, unless the user says otherwise.
    pub(crate) fn file_title(&self) -> &str {
        match &self.troupe[..] {
            [only] if self.is_character_file() => &only.name,
            _ => &self.name,
        }
    }
}
