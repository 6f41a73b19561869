//! A character from a file, on the way into the roster.

mod changes;
mod merge;
mod reimport;
mod returning;

use std::sync::Arc;

use self::merge::Choices;
pub(crate) use self::{
    changes::SheetChange,
    merge::{Clash, Side},
};
use super::{Campaign, Handout};
use crate::rules::{
    character::Sheet,
    circus::{Performer, PerformerId},
};

/// What Bigtop and Pathbuilder call every character who has no name.
pub(crate) const UNNAMED: [&str; 2] = ["Unnamed character", "Unknown Adventurer"];
/// Wording a clash merges the sheets again.
const MOST_WORDED: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub(crate) performer: Performer,
    /// The tool that wrote the file.
    pub(crate) source: &'static str,
    /// The file's own level. A creature's may be outside a performer's 1 to 20.
    pub(crate) level: i32,
    /// Whether the file holds play as well as the build, as Bigtop's own does.
    pub(crate) is_whole: bool,
    /// For a character file that says how it was handed out, so that it can be merged.
    pub(crate) handed_out: Option<Handout>,
    /// Whether such a file is to replace the sheet all the same.
    pub(crate) replaces_all: bool,
    /// What the file has and the sheet does not.
    pub(crate) left_out: Vec<String>,
    /// What is to stand where both the sheet and the file have changed.
    pub(crate) choices: Choices,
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
        let caveats = self.performer.sheet().into_iter().flat_map(|sheet| &sheet.build.to_confirm);
        caveats.map(|caveat| caveat.text.as_str())
    }

    /// Whether it takes the place of the sheet that it updates, with all that was changed there.
    pub(crate) fn replaces(&self) -> bool {
        self.is_whole && (self.replaces_all || self.handed_out.is_none())
    }

    /// `old`, as this arrival would leave them.
    fn over(
        &self,
        old: &Performer,
        campaign: &Campaign,
        choices: &Choices,
    ) -> Result<(Performer, Vec<Clash>), String> {
        if let Some(handed_out) = self.handed_out.as_ref().filter(|_| !self.replaces()) {
            // Both sides have started again from the file as it last changed hands.
            let last_return =
                campaign.returned.get(&old.id).filter(|last| last.stamp == handed_out.stamp);
            let base = campaign.handed_out.as_ref().or(last_return).unwrap_or(handed_out);
            return returning::merged([&base.character, old, &self.performer], choices);
        }
        if self.is_whole {
            let whole =
                Performer { id: old.id.clone(), retired: old.retired, ..self.performer.clone() };
            return Ok((whole, Vec::new()));
        }
        reimport::reimport(old, &self.performer, choices)
    }

    /// Words a clash by the one figure of the sheet that depends on it, so that a file's `damage`
    /// reads as the HP that are left.
    fn word(&self, clash: &mut Clash, old: &Performer, campaign: &Campaign) -> Result<(), String> {
        let choices = |side| Choices::from([(clash.place.clone(), side)]);
        let [ours, theirs, both] = [Side::Ours, Side::Theirs, Side::Both]
            .map(|side| self.over(old, campaign, &choices(side)).map(|(merged, _)| merged));
        let (ours, theirs) = (ours?, theirs?);
        // Together they may pass a limit, as when both sides have spent the same coins.
        if both.is_err() {
            clash.both = None;
        }
        if let [SheetChange::Figure { name, .. }] = &changes::between(&ours, &theirs)[..] {
            let figure = |merged: &Performer| changes::figure(merged, name);
            (clash.name, clash.ours, clash.theirs) = (name.clone(), figure(&ours), figure(&theirs));
            clash.both = both.ok().filter(|_| clash.both.is_some()).as_ref().map(figure);
        }
        Ok(())
    }
}

impl Campaign {
    /// The performer that `arrival` is a newer version of.
    pub(crate) fn earlier_version(&self, arrival: &Arrival) -> Option<&PerformerId> {
        let new = &arrival.performer;
        // Either side may have renamed the character since the file was handed out.
        let handed_out = arrival.handed_out.as_ref().map(|handout| &*handout.character);
        let is_them = |old: &&Arc<Performer>| {
            handed_out.is_some_and(|out| {
                old.id == out.id && (old.name == out.name || old.summary() == out.summary())
            })
        };
        if let Some(old) = self.troupe.iter().find(is_them) {
            return Some(&old.id);
        }
        let same =
            |one: &str, other: &str| !one.is_empty() && one.to_lowercase() == other.to_lowercase();
        let could_be = |old: &Sheet, new: &Sheet| {
            let alike =
                [old.build.class == new.build.class, old.build.ancestry == new.build.ancestry];
            let is_unnamed = UNNAMED.contains(&new.imported_as.as_str());
            old.imported_as.is_empty()
                || if is_unnamed { alike == [true; 2] } else { alike.contains(&true) }
        };
        let mut candidates = self
            .troupe
            .iter()
            .filter(|old| old.sheet().zip(new.sheet()).is_none_or(|(old, new)| could_be(old, new)));
        let by_name = candidates.clone().find(|old| same(old.name.trim(), &new.name));
        let by_import = || {
            candidates.find(|old| {
                old.sheet()
                    .zip(new.sheet())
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
        let Some(old) = self.troupe.get(id) else { return Ok(SheetUpdate::default()) };
        let (updated, mut clashes) = arrival.over(old, self, &arrival.choices)?;
        for (index, clash) in clashes.iter_mut().filter(|clash| clash.is_a_number).enumerate() {
            if index < MOST_WORDED {
                arrival.word(clash, old, self)?;
            } else {
                clash.both = None;
            }
        }
        Ok(SheetUpdate { changes: changes::between(old, &updated), clashes })
    }

    /// Updates the performer `over`, or else adds a new one, and says who that is.
    pub(crate) fn take_in(
        &mut self,
        mut arrival: Arrival,
        over: Option<&PerformerId>,
    ) -> Result<PerformerId, String> {
        let performer = match over.and_then(|id| self.troupe.get(id)) {
            Some(old) => arrival.over(old, self, &arrival.choices)?.0,
            None => {
                if !arrival.is_whole {
                    arrival.performer.last_import = arrival.performer.importable().map(Arc::new);
                }
                self.may_add_performer()?;
                self.copy_of(&arrival.performer)
            }
        };
        let id = performer.id.clone();
        self.put_performer(performer)?;
        match arrival.handed_out {
            Some(handout) if self.is_character_file() => self.handed_out = Some(handout),
            Some(Handout { stamp, .. }) => {
                self.returned
                    .insert(id.clone(), Handout { stamp, character: Arc::new(arrival.performer) });
            }
            None => {}
        }
        Ok(id)
    }
}
