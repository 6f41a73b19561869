//! A character from a file, on the way into the roster.

use std::sync::Arc;

use super::{SheetUpdate, merge::Choices, returning::CharacterFile, update::Merged};
use crate::{
    campaign::{Campaign, Pictured},
    rules::{
        character::Sheet,
        circus::{Performer, PerformerId},
        refuse,
        words::list,
    },
};

/// What Bigtop and Pathbuilder call every character who has no name.
pub(crate) const UNNAMED: [&str; 2] = ["Unnamed character", "Unknown Adventurer"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub(crate) performer: Performer,
    /// The tool that wrote the file.
    pub(crate) source: &'static str,
    /// The file's own level. A creature's may be outside a performer's 1 to 20.
    pub(crate) level: i32,
    /// What the file has and the sheet does not.
    pub(crate) left_out: Vec<String>,
    /// Bigtop's own file holds play as well as the build.
    pub(super) file: Option<Arc<CharacterFile>>,
    /// Whether such a file is to replace the sheet, though it could be merged.
    pub(crate) replaces_all: bool,
    /// What is to stand where both the sheet and the file have changed.
    pub(crate) choices: Choices,
}

impl Arrival {
    /// From another tool.
    pub(crate) fn new(
        performer: Performer,
        source: &'static str,
        level: i32,
        left_out: Vec<String>,
    ) -> Self {
        let (file, replaces_all, choices) = Default::default();
        Self { performer, source, level, left_out, file, replaces_all, choices }
    }

    /// From a character file, which was last `saved` then.
    pub(crate) fn of_file(
        file: Campaign,
        says_how_it_was_handed_out: bool,
        saved: Option<String>,
        warnings: Vec<String>,
    ) -> Self {
        let export = file.handed_out.clone().filter(|_| says_how_it_was_handed_out);
        let file = Arc::new(CharacterFile::new(file, export, saved));
        let (character, level) = (file.character().clone(), file.character().creature.level.get());
        Self { file: Some(file), ..Self::new(character, "Bigtop", level, warnings) }
    }

    /// Everything that the player should look at before trusting the totals.
    pub(crate) fn to_confirm(&self) -> impl Iterator<Item = &str> {
        let caveats = self.performer.sheet().into_iter().flat_map(|sheet| &sheet.build.to_confirm);
        caveats.map(|caveat| caveat.text.as_str())
    }

    /// Whether it is a character file that says how it was handed out, and so can be merged.
    pub(crate) fn was_handed_out(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.export.is_some())
    }

    /// Whether it takes the place of the sheet that it updates, with all that was changed there.
    pub(crate) fn replaces(&self) -> bool {
        self.file.is_some() && (self.replaces_all || !self.was_handed_out())
    }
}

impl Campaign {
    /// The performer that `arrival` is a newer version of.
    pub(crate) fn earlier_version(&self, arrival: &Arrival) -> Option<&PerformerId> {
        let new = &arrival.performer;
        // Either side may have renamed the character since the file was handed out.
        let export = arrival.file.as_ref().and_then(|file| file.export.as_ref());
        let is_them = |old: &&Arc<Performer>| {
            export.map(|export| &export.character).is_some_and(|out| {
                old.id == out.id
                    && (old.creature.name == out.creature.name || old.summary() == out.summary())
            })
        };
        if let Some(old) = self.troupe.iter().find(is_them) {
            return Some(&old.id);
        }
        let same =
            |one: &str, other: &str| !one.is_empty() && one.to_lowercase() == other.to_lowercase();
        let could_be = |(old, new): (&Sheet, &Sheet)| {
            let alike =
                [old.build.class == new.build.class, old.build.ancestry == new.build.ancestry];
            let is_unnamed = UNNAMED.contains(&new.imported_as.as_str());
            old.imported_as.is_empty()
                || if is_unnamed { alike == [true; 2] } else { alike.contains(&true) }
        };
        let mut candidates =
            self.troupe.iter().filter(|old| old.sheet().zip(new.sheet()).is_none_or(could_be));
        let by_name =
            candidates.clone().find(|old| same(old.creature.name.trim(), &new.creature.name));
        let by_import = || {
            candidates.find(|old| {
                let sheets = old.sheet().zip(new.sheet());
                sheets.is_some_and(|(old, new)| same(&old.imported_as, &new.imported_as))
            })
        };
        by_name.or_else(by_import).map(|old| &old.id)
    }

    /// What `arrival` would change if it were taken in over the performer `id`.
    pub(crate) fn preview_update(
        &self,
        arrival: &Arrival,
        id: &PerformerId,
    ) -> Result<SheetUpdate, String> {
        SheetUpdate::new(arrival, self.troupe.get(id).ok_or("They have left the circus.")?, self)
    }

    /// Updates the performer `over`, or else adds a new one, and says who that is. It is refused
    /// while a clash needs a choice.
    pub(crate) fn take_in(
        &mut self,
        arrival: Arrival,
        over: Option<&PerformerId>,
    ) -> Result<PerformerId, String> {
        let Merged { performer, portrait, elements } = match over {
            Some(id) => {
                let update = self.preview_update(&arrival, id)?;
                if update.is_out_of_date {
                    return Ok(id.clone());
                }
                update.may_go_ahead()?;
                update.merged
            }
            None => self.as_a_newcomer(&arrival)?,
        };
        let id = performer.id.clone();
        self.put_performer(performer)?;
        if let Some(file) = &arrival.file {
            file.change_hands(self, &id);
        }
        self.surroundings.set_levels(elements);
        let pictured = Pictured::Performer(id.clone());
        match portrait {
            Some(portrait) if self.may_set_portrait(&pictured).is_ok() => {
                self.set_portrait(pictured, portrait)?;
            }
            _ => self.portraits.remove(&pictured),
        }
        Ok(id)
    }

    fn as_a_newcomer(&self, arrival: &Arrival) -> Result<Merged, String> {
        self.may_add_performer()?;
        let mut newcomer = Merged::as_it_is(self.copy_of(&arrival.performer), self);
        match &arrival.file {
            Some(file) => newcomer = file.with_picture(newcomer),
            None => newcomer.performer.last_import = arrival.performer.importable().map(Arc::new),
        }
        Ok(newcomer)
    }
}

impl SheetUpdate {
    pub(crate) fn may_go_ahead(&self) -> Result<(), String> {
        let names: Vec<_> = self.undecided().map(|clash| &clash.name).collect();
        refuse(!names.is_empty(), format!("Choose which to keep: {}.", list(names)))
    }
}
