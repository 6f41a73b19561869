//! A character file: one performer, handed to their player.
//!
//! On the player's machine it is a campaign of one, which remembers how the GM handed it out.

use std::{cmp::Ordering, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    campaign::{Campaign, Pictured, Portrait},
    rules::{
        casting::Surroundings,
        circus::{Performer, PerformerId},
        dice::{LogEntry, RollLog},
        is_default,
    },
};

/// A character file as it was when it changed hands, which both sides then start from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a stamp and a character")]
pub(crate) struct Handout {
    /// Tells this file, and every later save of it, from other exports. Later ones sort after it.
    pub(super) stamp: String,
    /// When the player saved it, as text that sorts. An export has not been saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) saved: Option<String>,
    /// For an export, when the player had saved the last file that came back before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) holds: Option<String>,
    pub(crate) character: Arc<Performer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) picture: Option<PictureMark>,
    /// Infusion and Saturation, which version 2 did not note.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) elements: Option<Surroundings>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rolls: LogMark,
}

/// Tells pictures apart, without a second copy of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PictureMark(u32);

impl PictureMark {
    pub(super) fn of(portrait: &Portrait) -> Self {
        Self(crc32fast::hash(portrait.jpeg()))
    }
}

/// How far a player's log had got.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LogMark {
    entries: usize,
    last: Option<LogEntry>,
}

impl LogMark {
    fn of(log: &RollLog) -> Self {
        Self { entries: log.newest_first().count(), last: log.get(0).cloned() }
    }

    /// What `log` has gained since, oldest first.
    pub(super) fn since<'a>(&self, log: &'a RollLog) -> Vec<&'a LogEntry> {
        let mut entries: Vec<_> = log.newest_first().rev().collect();
        let known = &entries[..self.entries.min(entries.len())];
        // A full log loses its oldest, so the last that was seen moves up. Or it has been undone.
        let seen = match known.iter().rposition(|&entry| Some(entry) == self.last.as_ref()) {
            Some(last) => last + 1,
            None if entries.len() >= RollLog::ENTRIES_KEPT => 0,
            None => known.len().min(self.entries.saturating_sub(1)),
        };
        entries.split_off(seen)
    }
}

impl Handout {
    /// For a file that does not say how it was handed out.
    pub(in crate::campaign) fn unstamped(character: Arc<Performer>) -> Self {
        let (saved, holds, picture, elements, rolls) = Default::default();
        Self { stamp: String::new(), saved, holds, character, picture, elements, rolls }
    }

    /// `file` as it is now, with `character` in it.
    pub(super) fn of(file: &Campaign, character: Arc<Performer>, stamp: String) -> Self {
        Self {
            stamp,
            saved: None,
            holds: None,
            picture: file.portrait_of(&character.id).map(PictureMark::of),
            character,
            elements: Some(file.surroundings.levels()),
            rolls: LogMark::of(&file.log),
        }
    }

    /// Whether this save, of a file that was handed out as `export`, was made before `other`.
    pub(super) fn is_older_than(&self, other: &Self, export: &Self) -> bool {
        let has_less = self.character.creature.level < other.character.creature.level
            || self.rolls.entries < other.rolls.entries;
        match (self.stamp.cmp(&other.stamp), self.saved.cmp(&other.saved)) {
            // Levels and logs only grow, and an old copy may have been saved again.
            (Ordering::Equal, _) if has_less => true,
            (Ordering::Greater, _) | (_, Ordering::Greater) => false,
            (_, Ordering::Less) => true,
            (Ordering::Less, Ordering::Equal) => false,
            // Version 2 did not say when it saved.
            (Ordering::Equal, Ordering::Equal) => {
                let is_untouched = self.character == export.character && self.rolls.entries == 0;
                is_untouched && self.character != other.character
            }
        }
    }
}

impl Campaign {
    /// Whether this is a player's character file, and no circus.
    pub(crate) fn is_character_file(&self) -> bool {
        self.handed_out.is_some()
    }

    /// Whether DCs are kept from whoever has this open.
    pub(crate) fn hides_dcs_from_its_user(&self) -> bool {
        self.hide_dcs && self.is_character_file()
    }

    /// The performer `id` alone, with the house rules and the surroundings that their sheet needs,
    /// and nothing that is the GM's.
    pub(crate) fn character_file(&self, id: &PerformerId, stamp: String) -> Option<Self> {
        if self.is_character_file() {
            return Some(self.clone());
        }
        let character = self.for_their_player(self.troupe.get(id)?);
        let mut file = Self { troupe: vec![Arc::clone(&character)].into(), ..Self::default() };
        file.follow_the_table(self);
        if let Some(portrait) = self.portrait_of(id) {
            file.set_portrait(Pictured::Performer(id.clone()), portrait.clone()).ok()?;
        }
        // A player who imports this has to know which of their changes it already has.
        if let Some(last) = self.returned.get(id) {
            let character = self.for_their_player(&last.character);
            file.returned.insert(id.clone(), Handout { character, ..last.clone() });
        }
        let holds = self.returned.get(id).and_then(|last| last.saved.clone());
        file.handed_out = Some(Handout { holds, ..Handout::of(&file, character, stamp) });
        Some(file)
    }

    fn for_their_player(&self, performer: &Performer) -> Arc<Performer> {
        let mut performer = Performer { gm_notes: String::new(), ..performer.clone() };
        if let Some(trick) = performer.trick.as_mut().filter(|_| self.hide_dcs) {
            trick.dc = None;
        }
        Arc::new(performer)
    }

    /// Takes what a character file has of the GM's campaign.
    pub(super) fn follow_the_table(&mut self, table: &Self) {
        self.name = table.name.clone();
        self.circus_rules = table.circus_rules;
        self.casting_rules = table.casting_rules.clone();
        self.hide_dcs = table.hide_dcs;
        self.surroundings = table.surroundings.without_enemies();
    }

    pub(super) fn portrait_of(&self, id: &PerformerId) -> Option<&Portrait> {
        self.portraits.get(&Pictured::Performer(id.clone()))
    }

    /// What a file of it is called, unless the user says otherwise.
    pub(crate) fn file_title(&self) -> &str {
        match &self.troupe[..] {
            [only] if self.is_character_file() => &only.creature.name,
            _ => &self.name,
        }
    }
}
