//! A character from a file, on the way into the roster.

mod changes;
mod merge;
mod reimport;

use std::{collections::BTreeSet, sync::Arc};

pub(crate) use self::{changes::SheetChange, merge::Clash};
use super::Campaign;
use crate::rules::{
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
    /// The places of the clashes in which the file is to win over the sheet.
    pub(crate) conceded: BTreeSet<String>,
}

/// What an arrival would do to a sheet that is already in the roster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SheetUpdate {
    pub(crate) changes: Vec<SheetChange>,
    /// Where the sheet and the file have both changed since the last import.
    pub(crate) clashes: Vec<Clash>,
}

impl Arrival {
    /// Everything that the player should look at before trusting the totals.
    pub(crate) fn to_confirm(&self) -> impl Iterator<Item = &str> {
        let caveats = self.performer.sheet.iter().flat_map(|sheet| &sheet.build.to_confirm);
        caveats.map(|caveat| caveat.text.as_str())
    }

    /// `old`, as this arrival would leave them.
    fn over(&self, old: &Performer) -> Result<(Performer, Vec<Clash>), String> {
        if self.is_whole {
            let whole =
                Performer { id: old.id.clone(), retired: old.retired, ..self.performer.clone() };
            return Ok((whole, Vec::new()));
        }
        reimport::reimport(old, &self.performer, &self.conceded)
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

    /// What `arrival` would change if it were taken in over the performer `id`.
    pub(crate) fn preview_update(
        &self,
        arrival: &Arrival,
        id: &PerformerId,
    ) -> Result<SheetUpdate, String> {
        let Some(old) = self.performer(id) else { return Ok(SheetUpdate::default()) };
        let (updated, clashes) = arrival.over(old)?;
        Ok(SheetUpdate { changes: changes::between(old, &updated), clashes })
    }

    /// Updates the performer `over`, or else adds a new one, and says who that is.
    pub(crate) fn take_in(
        &mut self,
        mut arrival: Arrival,
        over: Option<&PerformerId>,
    ) -> Result<PerformerId, String> {
        let performer = match over.and_then(|id| self.performer(id)) {
            Some(old) => arrival.over(old)?.0,
            None => {
                if !arrival.is_whole {
                    arrival.performer.last_import = arrival.performer.importable().map(Arc::new);
                }
                self.roster_is_full().map_or_else(|| Ok(self.copy_of(&arrival.performer)), Err)?
            }
        };
        let id = performer.id.clone();
        self.put_performer(performer);
        Ok(id)
    }
}
