//! A character file that comes back to the GM, or a newer export of it that comes to its player.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{
    handout::{Handout, PictureMark},
    merge::{Merger, saved},
    update::Merged,
};
use crate::{
    campaign::{Campaign, Portrait},
    rules::{
        casting::{Surroundings, System},
        circus::{Performer, PerformerId},
        dice::LogEntry,
    },
};

/// Groups that a file leaves out while they are empty. Emptying one is no change to all that the
/// other side may have put in it.
const GROUPS: [(&str, &str); 3] = [("", "conditions"), ("/sheet", "health"), ("/sheet", "casting")];

/// One of Bigtop's own character files, on its way in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CharacterFile {
    table: Campaign,
    /// How it was handed out. Version 1 did not say, so such a file cannot be merged.
    pub(super) export: Option<Handout>,
    now: Handout,
}

/// How a file stands to the sheet that it is to update.
pub(super) struct Lineage<'a> {
    /// What both sides started from.
    base: &'a Handout,
    /// Whether the sheet may have some of the file's changes already, which a sum would repeat.
    pub(super) may_overlap: bool,
    /// Whether a later save or export has come here before it.
    pub(super) is_older: bool,
}

impl CharacterFile {
    pub(super) fn new(table: Campaign, export: Option<Handout>, saved: Option<String>) -> Self {
        let stamp = export.as_ref().map(|export| export.stamp.clone()).unwrap_or_default();
        let character = table.troupe.first().cloned().unwrap_or_default();
        Self { now: Handout { saved, ..Handout::of(&table, character, stamp) }, table, export }
    }

    pub(super) fn character(&self) -> &Performer {
        &self.now.character
    }

    fn portrait(&self) -> Option<&Portrait> {
        self.table.portrait_of(&self.character().id)
    }

    pub(super) fn lineage<'a>(
        &'a self,
        here: &'a Campaign,
        id: &PerformerId,
    ) -> Option<Lineage<'a>> {
        let (export, stamp) = (self.export.as_ref()?, &self.now.stamp);
        if let Some(own) = &here.handed_out {
            let sent = self.table.returned.get(&self.character().id);
            let base = sent.filter(|sent| sent.stamp == own.stamp).unwrap_or(own);
            let (may_overlap, is_older) = (*stamp <= own.stamp, *stamp < own.stamp);
            return Some(Lineage { base, may_overlap, is_older });
        }
        let last = here.returned.get(id);
        Some(Lineage {
            base: last.filter(|last| last.stamp == *stamp).unwrap_or(export),
            // A file that crossed this export on its way may have reached both sides.
            may_overlap: last.is_some_and(|last| {
                last.stamp > *stamp || (last.stamp < *stamp && last.saved != export.holds)
            }),
            is_older: last.is_some_and(|last| self.now.is_older_than(last, export)),
        })
    }

    /// `old`, with all that the file has changed since the two parted.
    pub(super) fn merged(
        &self,
        Lineage { base, .. }: &Lineage<'_>,
        old: &Performer,
        here: &Campaign,
        merger: &mut Merger<'_>,
    ) -> Result<Merged, String> {
        let performer = merged_sheets([&base.character, old, self.character()], merger)?;

        let pictures = [here.portrait_of(&old.id), self.portrait()];
        let [ours, theirs] = pictures.map(|picture| picture.map(PictureMark::of));
        let worded = |mark: Option<_>, words: &str| (mark, mark.map_or("none", |_| words).into());
        let marks = [worded(ours, "this picture"), worded(theirs, "their picture")];
        let kept = merger.either("picture", Some(base.picture), marks);

        let [our_levels, their_levels] = [here, &self.table].map(|side| side.surroundings.levels());
        let is_shaman = performer.creature.sheet.casting.systems.contains(&System::Shaman);
        // Only a shaman moves them, so nobody else's need be asked about.
        let levels = base.elements.clone().or_else(|| (!is_shaman).then(|| their_levels.clone()));
        let worded = |levels: Surroundings| (levels.clone(), levels.levels_in_words());
        Ok(Merged {
            performer,
            portrait: if kept == ours { pictures[0] } else { pictures[1] }.cloned(),
            elements: merger.either("elements", levels, [our_levels, their_levels].map(worded)),
        })
    }

    /// The file's character in place of `old`, but for what the file was never given.
    pub(super) fn replacing(&self, old: &Performer, here: &Campaign) -> Merged {
        let mut performer = Performer {
            id: old.id.clone(),
            retired: old.retired,
            gm_notes: old.gm_notes.clone(),
            ..self.character().clone()
        };
        if let Some(trick) = performer.trick.as_mut().filter(|_| self.table.hide_dcs) {
            trick.dc = old.trick.as_ref().and_then(|trick| trick.dc);
        }
        self.with_picture(Merged::as_it_is(performer, here))
    }

    pub(super) fn with_picture(&self, merged: Merged) -> Merged {
        Merged { portrait: self.portrait().cloned().or(merged.portrait), ..merged }
    }

    /// The player's rolls that `here` has not had, as those of the performer `id`.
    pub(super) fn new_rolls(&self, here: &Campaign, id: &PerformerId) -> Vec<LogEntry> {
        let rolls = match self.lineage(here, id) {
            Some(lineage) if !lineage.is_older && !here.is_character_file() => {
                lineage.base.rolls.since(&self.table.log)
            }
            _ => Vec::new(),
        };
        let as_theirs = |entry: &LogEntry| match entry.performer.as_str() {
            "" => entry.clone(),
            _ => LogEntry { performer: id.to_string(), ..entry.clone() },
        };
        rolls.into_iter().map(as_theirs).collect()
    }

    /// Brings the rolls in, and notes the file as what the next one starts from.
    pub(super) fn change_hands(&self, here: &mut Campaign, id: &PerformerId) {
        let Some(lineage) = self.lineage(here, id) else { return };
        let (seen, is_older) = (lineage.base.rolls.clone(), lineage.is_older);
        for roll in self.new_rolls(here, id) {
            here.log.push(roll);
        }
        if here.is_character_file() {
            here.follow_the_table(&self.table);
            here.handed_out = self.export.clone().map(|export| Handout { rolls: seen, ..export });
        } else {
            let rolls = if is_older { seen } else { self.now.rolls.clone() };
            here.returned.insert(id.clone(), Handout { rolls, ..self.now.clone() });
        }
    }
}

fn merged_sheets(sides: [&Performer; 3], merger: &mut Merger<'_>) -> Result<Performer, String> {
    let [base, ours, theirs] = sides;
    let comparable = |performer: &Performer| {
        let (id, retired) = (ours.id.clone(), ours.retired);
        let mut saved = saved(&Performer { id, retired, last_import: None, ..performer.clone() })?;
        for (parent, key) in GROUPS {
            if let Some(Value::Object(parent)) = saved.pointer_mut(parent) {
                parent.entry(key).or_insert(json!({}));
            }
        }
        Ok::<_, String>(saved)
    };
    let merged = merger.merge([&comparable(base)?, &comparable(ours)?, &comparable(theirs)?])?;
    let newer = if theirs.last_import == base.last_import { ours } else { theirs };
    Ok(Performer { last_import: newer.last_import.as_ref().map(Arc::clone), ..merged })
}
