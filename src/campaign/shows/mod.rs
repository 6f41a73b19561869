//! The shows, from their plans to their results.

mod finishing;
mod gm_change;
mod night;
mod plans;
mod resolved;
mod ring;
mod task;
mod week;

use std::{collections::BTreeMap, ops::Index, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};

pub use self::resolved::ShowError;
pub(crate) use self::{gm_change::GmChange, resolved::ResolvedShow, task::ShowTask};
use super::unused_name;
use crate::rules::{
    Ranged,
    circus::{Bill, PerformerId, Show, Verdict},
    refuse,
    words::join,
};

pub(crate) const MOST_SHOWS: usize = 5_000;

/// A point in the season, as the number of shows that are finished by then.
pub(crate) type ShowCount = Ranged<0, 1_000_000>;

/// Names a show while its campaign is open, and is not saved. One listed later has a greater id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShowId(usize);

#[cfg(test)]
impl ShowId {
    /// Of the show that was loaded or added in this place, counted from 0.
    pub(crate) const fn nth(place: usize) -> Self {
        Self(place)
    }
}

/// In the order that they were added.
#[derive(Clone, Debug, Default, Eq, Deserialize)]
#[serde(from = "Vec<Show>")]
pub(crate) struct Shows {
    by_id: BTreeMap<ShowId, Arc<Show>>,
    next_id: ShowId,
}

impl From<Vec<Show>> for Shows {
    fn from(shows: Vec<Show>) -> Self {
        let next_id = ShowId(shows.len());
        Self { by_id: (0..).map(ShowId).zip(shows.into_iter().map(Arc::new)).collect(), next_id }
    }
}

impl Serialize for Shows {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.iter())
    }
}

/// Leaves out the ids, as the file does.
impl PartialEq for Shows {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

/// For an id that was just read from these shows. One that has been kept goes to [`Shows::get`].
impl Index<ShowId> for Shows {
    type Output = Arc<Show>;

    fn index(&self, show_id: ShowId) -> &Arc<Show> {
        &self.by_id[&show_id]
    }
}

const GONE: &str = "There is no such show.";

impl Shows {
    pub(crate) fn len(&self) -> usize {
        self.by_id.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub(crate) fn get(&self, show_id: ShowId) -> Result<&Arc<Show>, String> {
        self.by_id.get(&show_id).ok_or_else(|| GONE.into())
    }

    /// With no guard. See [`Self::edit`].
    pub(super) fn get_mut(&mut self, show_id: ShowId) -> Result<&mut Show, String> {
        self.by_id.get_mut(&show_id).map(Arc::make_mut).ok_or_else(|| GONE.into())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Show>> {
        self.by_id.values()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Arc<Show>> {
        self.by_id.values_mut()
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = ShowId> + use<'_> {
        self.by_id.keys().copied()
    }

    pub(crate) fn last(&self) -> Option<ShowId> {
        self.ids().next_back()
    }

    /// What the next show to be added will have.
    pub(crate) fn next_id(&self) -> ShowId {
        self.next_id
    }

    /// This show or, if it is gone, the one that has taken its place.
    pub(crate) fn nearest(&self, show_id: ShowId) -> Option<ShowId> {
        self.by_id.range(show_id..).next().map(|(nearest, _)| *nearest).or(self.last())
    }

    /// As they are listed.
    pub(super) fn unfinished(&self) -> impl Iterator<Item = (ShowId, &Show)> {
        let shows = self.by_id.iter().map(|(show_id, show)| (*show_id, &**show));
        shows.filter(|(_, show)| show.verdict().is_none())
    }

    /// The first show not yet performed.
    pub(crate) fn next(&self) -> Option<ShowId> {
        self.unfinished().next().map(|(show_id, _)| show_id)
    }

    pub(crate) fn under_way(&self) -> Option<ShowId> {
        self.unfinished().find(|(_, show)| show.night.is_some()).map(|(show_id, _)| show_id)
    }

    /// In the order that they were played.
    pub(crate) fn finished(&self) -> Vec<(ShowId, &Show, &Verdict)> {
        let shows = self.by_id.iter();
        let mut finished: Vec<_> = shows
            .filter_map(|(show_id, show)| Some((*show_id, &**show, show.verdict()?)))
            .collect();
        finished.sort_by_key(|(_, show, _)| show.night.as_ref().map(|night| night.finished));
        finished
    }

    pub(crate) fn played(&self) -> ShowCount {
        ShowCount::new(self.iter().filter(|show| show.verdict().is_some()).count() as i32)
    }

    /// Every show: those finished as they were played, then the rest as listed.
    pub(crate) fn tour(&self) -> Vec<ShowId> {
        let played = self.finished().into_iter().map(|(show_id, ..)| show_id);
        played.chain(self.unfinished().map(|(show_id, _)| show_id)).collect()
    }

    /// The show with this name, or the first one not yet performed.
    pub(crate) fn find(&self, name: Option<&str>) -> Result<ShowId, ShowError> {
        let names = || join(self.iter().take(20).map(|show| format!("“{}”", show.name)), ", ");
        let Some(name) = name.filter(|_| !self.is_empty()) else {
            return self
                .next()
                .ok_or_else(|| ShowError::new("This campaign has no show still to be performed."));
        };
        let find = |same: &dyn Fn(&str) -> bool| {
            self.ids().filter(|&show_id| same(&self[show_id].name)).collect()
        };
        let mut found: Vec<_> = find(&|other| other == name);
        if found.is_empty() {
            found = find(&|other| other.trim().to_lowercase() == name.trim().to_lowercase());
        }
        match found[..] {
            [show_id] => Ok(show_id),
            [] => Err(ShowError::new(format!(
                "No show is called “{name}”. The shows are {}.",
                names()
            ))),
            _ => Err(ShowError::new(format!(
                "{} shows are called “{name}”. Rename one of them.",
                found.len()
            ))),
        }
    }

    /// What the purse has paid for this show. It pays for those that have started,
    /// and for the next one's chosen plan. All else is pencilled in.
    pub(crate) fn paid_for(&self, show_id: ShowId) -> i64 {
        let show = &self[show_id];
        let spent = show.preparation.spent();
        if spent > 0 && (show.night.is_some() || self.next() == Some(show_id)) { spent } else { 0 }
    }

    /// For each who has been in the ring, how many shows have been finished since.
    pub(crate) fn shows_off_stage(&self) -> BTreeMap<PerformerId, usize> {
        let mut off_stage = BTreeMap::new();
        for (since, (_, show, _)) in self.finished().into_iter().rev().enumerate() {
            let has_news =
                show.filled_slots().any(|(_, plan)| !off_stage.contains_key(&plan.performer));
            let Some(night) = show.night.as_ref().filter(|_| has_news) else { continue };
            for (_, trick) in Bill::new(show, &night.context).billed() {
                off_stage.entry(trick.member.id.clone()).or_insert(since);
            }
        }
        off_stage
    }

    /// [`Self::shows_off_stage`] as it will be for this show, if those before it go as planned.
    pub(super) fn off_stage_before(&self, show_id: ShowId) -> BTreeMap<PerformerId, usize> {
        let mut off_stage = self.shows_off_stage();
        for (_, show) in self.unfinished().take_while(|(other, _)| *other != show_id) {
            off_stage.values_mut().for_each(|shows| *shows += 1);
            off_stage.extend(show.filled_slots().map(|(_, plan)| (plan.performer.clone(), 0)));
        }
        off_stage
    }

    pub(crate) fn may_add(&self) -> Result<(), String> {
        refuse(self.len() >= MOST_SHOWS, format!("A campaign holds at most {MOST_SHOWS} shows."))
    }

    pub(crate) fn new_show(&self) -> Show {
        if self.is_empty() {
            Show::first()
        } else {
            Show::named(format!("Show {}", self.len() + 1))
        }
    }

    /// This show's usual line-up and its promotion, for a new week: nothing bought, rolled or away.
    pub(crate) fn next_week_of(&self, show_id: ShowId) -> Show {
        let Show { name, date, anticipation, excitement, notes, away, gm_modifiers, .. } =
            self.new_show();
        let mut next = Show {
            name,
            date,
            anticipation,
            excitement,
            notes,
            away,
            gm_modifiers,
            ..self[show_id].as_usual().fresh_copy()
        };
        next.max_anticipation = next.usual_maximum.take().unwrap_or(next.max_anticipation);
        next.preparation.tries = self[show_id].tries_to_repeat();
        next
    }

    /// The chosen line-up, with nothing bought or rolled. That of a finished show is for a later week.
    pub(crate) fn duplicate_of(&self, show_id: ShowId) -> Show {
        let show = &self[show_id];
        if show.verdict().is_some() { self.next_week_of(show_id) } else { show.fresh_copy() }
    }

    /// A new week for the line-up of the last show, if there is one.
    pub(crate) fn following_show(&self) -> Show {
        self.last().map_or_else(|| self.new_show(), |last| self.next_week_of(last))
    }

    /// Adds `show` last, under a name that no other has.
    fn add(&mut self, mut show: Show) -> Result<(), String> {
        self.may_add()?;
        show.name =
            unused_name(&show.name, ' ', |name| self.iter().any(|other| other.name == name));
        self.by_id.insert(self.next_id, Arc::new(show));
        self.next_id.0 += 1;
        Ok(())
    }

    pub(crate) fn may_delete(&self, show_id: ShowId) -> Result<(), String> {
        refuse(self.get(show_id)?.verdict().is_some(), "It is finished. Reopen it first.")
    }
}
