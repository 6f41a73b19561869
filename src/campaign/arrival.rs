//! A character from a file, on the way into the roster.

use super::Campaign;
use crate::rules::{
    Check,
    character::Sheet,
    circus::{Performer, PerformerId},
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
    /// Whether the file holds play as well as the build, and so replaces both.
    pub(crate) is_whole: bool,
    /// What the file has and the sheet does not.
    pub(crate) left_out: Vec<String>,
}

impl Arrival {
    /// Everything that the player should look at before trusting the totals.
    pub(crate) fn to_confirm(&self) -> impl Iterator<Item = &str> {
        let caveats = self.performer.sheet.iter().flat_map(|sheet| &sheet.build.to_confirm);
        caveats.map(|caveat| caveat.text.as_str())
    }
}

impl Campaign {
    /// The performer that `arrival` is a newer version of.
    pub(crate) fn earlier_version(&self, arrival: &Arrival) -> Option<&PerformerId> {
        let new = &arrival.performer;
        let same =
            |one: &str, other: &str| !one.is_empty() && one.to_lowercase() == other.to_lowercase();
        let could_be = |old: &Sheet, new: &Sheet| {
            let alike =
                [old.build.class == new.build.class, old.build.ancestry == new.build.ancestry];
            let is_unnamed = UNNAMED.contains(&new.imported_as.as_str());
            old.imported_as.is_empty()
                || if is_unnamed { alike == [true; 2] } else { alike.contains(&true) }
        };
        let sheets = |old| Option::zip(Option::as_deref(old), new.sheet.as_deref());
        let mut candidates = self
            .performers
            .iter()
            .filter(|old| sheets(&old.sheet).is_none_or(|(old, new)| could_be(old, new)));
        let by_name = candidates.clone().find(|old| same(old.name.trim(), &new.name));
        let by_import = || {
            candidates.find(|old| {
                sheets(&old.sheet)
                    .is_some_and(|(old, new)| same(&old.imported_as, &new.imported_as))
            })
        };
        by_name.or_else(by_import).map(|old| &old.id)
    }

    /// Updates the performer `over`, or else adds a new one, and says who that is.
    pub(crate) fn take_in(
        &mut self,
        arrival: Arrival,
        over: Option<&PerformerId>,
    ) -> Result<PerformerId, String> {
        let new = arrival.performer;
        let performer = match over.and_then(|id| self.performer(id)) {
            None => self.roster_is_full().map_or_else(|| Ok(self.copy_of(&new)), Err)?,
            Some(old) if arrival.is_whole => {
                Performer { id: old.id.clone(), retired: old.retired, ..new }
            }
            Some(old) => {
                let mut updated = Performer {
                    level: new.level,
                    modifiers: new.modifiers,
                    ..Performer::clone(old)
                };
                match (&mut updated.sheet, new.sheet) {
                    (Some(sheet), Some(mut newer)) => {
                        // A lore that was added here for the trick is not in the file.
                        let needed = old.trick.iter().flat_map(|trick| &trick.checks);
                        for lore in needed.filter(|check| matches!(check, Check::Lore(_))) {
                            newer
                                .build
                                .checks
                                .entry(lore.clone())
                                .or_insert(sheet.build.proficiency(lore));
                        }
                        updated
                            .magic
                            .update_from(new.magic, newer.build.class != sheet.build.class);
                        sheet.update_from(*newer);
                    }
                    (none, sheet) => (*none, updated.magic) = (sheet, new.magic),
                }
                updated
            }
        };
        let id = performer.id.clone();
        self.put_performer(performer);
        Ok(id)
    }
}
