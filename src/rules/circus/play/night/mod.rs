//! A show as it is played. What is stored is what was done; scores come from a [`Replay`] of it.

mod replay;
mod snapshot;
#[cfg(test)]
mod tests;
mod verdict;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    replay::{Moment, Replay, ReplayedEntry},
    verdict::{FinalScores, Verdict},
};
use crate::rules::circus::{
    Bill, Kind, Member, PaperTry, Promotion, Roll, ScoreKind, ShowContext, ShowMove, Slot,
};
use crate::rules::{
    Bonus, Face, Ranged, Score,
    dice::{Attempt, Step, Table},
    is_default, keywords, refuse,
};

/// One thing done at the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NightEntry {
    /// A move that needs no die.
    Choose(ShowMove),
    Roll {
        #[serde(rename = "for")]
        played: ShowMove,
        face: Face,
        /// The face that a Hero Point replaced.
        #[serde(default, skip_serializing_if = "is_default")]
        rerolled_from: Option<Face>,
    },
    /// The GM's, on the next trick check.
    Modifier {
        value: Bonus,
        #[serde(default, skip_serializing_if = "is_default")]
        note: String,
    },
    /// The GM's.
    Adjust {
        score: ScoreKind,
        by: Score,
        #[serde(default, skip_serializing_if = "is_default")]
        note: String,
    },
}

impl NightEntry {
    pub(crate) fn played(&self) -> Option<ShowMove> {
        match self {
            Self::Choose(played) | Self::Roll { played, .. } => Some(*played),
            Self::Modifier { .. } | Self::Adjust { .. } => None,
        }
    }

    pub(crate) fn gm_note(&self) -> &str {
        match self {
            Self::Modifier { note, .. } | Self::Adjust { note, .. } => note,
            Self::Choose(_) | Self::Roll { .. } => "",
        }
    }

    pub(crate) fn face(&self) -> Option<Face> {
        if let Self::Roll { face, .. } = self { Some(*face) } else { None }
    }
}

keywords! {
    /// How far "roll the rest" goes.
    pub(crate) enum Stretch: "a part of a show" {
        Trick = "trick", "trick";
        Act = "act", "act";
        Show = "show", "show";
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a show’s night, with its setting")]
pub(crate) struct Night {
    /// Its place among the finished shows, from 1. `None` while it is under way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) finished: Option<Ranged<1, 1_000_000>>,
    /// Whether a finished show is open again. Its old result stays in the books meanwhile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) correcting: bool,
    /// Set for a show that was played on paper.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) on_paper: Option<FinalScores>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) paper_tries: Vec<PaperTry>,
    #[serde(default, rename = "deeds", skip_serializing_if = "is_default")]
    pub(crate) entries: Vec<NightEntry>,
    /// A copy of what the show depends on, so that later edits leave it alone.
    #[serde(rename = "setting")]
    pub(crate) context: ShowContext,
    /// Stored when the show is finished, so that no later change to the rules rewrites the books.
    #[serde(default, rename = "result", skip_serializing_if = "is_default")]
    pub(crate) verdict: Option<Verdict>,
}

impl Night {
    pub(crate) const MOST_ENTRIES: usize = 1_000;

    pub(crate) fn new(context: ShowContext) -> Self {
        Self {
            finished: None,
            correcting: false,
            on_paper: None,
            paper_tries: Vec::new(),
            entries: Vec::new(),
            context,
            verdict: None,
        }
    }

    /// Whether it takes entries.
    pub(crate) fn is_open(&self) -> bool {
        self.finished.is_none() || self.correcting
    }

    /// The promotion that its scores count and its context does not.
    pub(crate) fn paper_tries(&self) -> &[PaperTry] {
        let counted = if self.on_paper.is_some() { Promotion::TRIES } else { 0 };
        &self.paper_tries[..counted.min(self.paper_tries.len())]
    }

    pub(crate) fn replay(&self, bill: &Bill) -> Replay {
        Replay::new(bill, &self.entries, !self.is_open())
    }

    /// Adds `entry` where the show stands, which is before any entries that wait for it.
    pub(crate) fn record(&mut self, bill: &Bill, entry: NightEntry) {
        if self.entries.len() < Self::MOST_ENTRIES {
            self.entries.insert(self.replay(bill).next_entry, entry);
        }
    }

    pub(crate) fn has_room(&self) -> Result<(), String> {
        let limit = format!("A show holds at most {} steps.", Self::MOST_ENTRIES);
        refuse(self.entries.len() >= Self::MOST_ENTRIES, limit)
    }

    /// Plays a move that is on offer, and rolls for it if it needs that.
    pub(crate) fn play(&mut self, bill: &Bill, played: ShowMove, table: &mut Table<'_>) -> Step {
        self.has_room()?;
        let moment = self.replay(bill).moment_for(bill, played);
        let moment = moment.ok_or_else(|| "The rules do not allow that now.".to_owned())?;
        let entry = match roll(bill, moment, played, table)? {
            Some(face) => NightEntry::Roll { played, face, rerolled_from: None },
            None => NightEntry::Choose(played),
        };
        self.record(bill, entry);
        Ok(())
    }

    /// Plays on by the plan to the end of `stretch`, or to a move by someone whom it `waits_for`.
    /// The trick in `sooner` goes on out of turn.
    pub(crate) fn roll_on(
        &mut self,
        bill: &Bill,
        stretch: Stretch,
        sooner: Option<Slot>,
        waits_for: impl Fn(&Member) -> bool,
        table: &mut Table<'_>,
    ) -> Step {
        let next = |night: &Self| {
            let state = night.replay(bill).now.state;
            let planned = match sooner.filter(|&slot| state.may_go_next(slot)) {
                Some(slot) => bill.planned_move_for(&state, slot)?,
                None => bill.planned_move(&state)?,
            };
            if bill.mover(&state, planned).is_some_and(|mover| waits_for(mover)) {
                return None;
            }
            Some((planned, state.slot_for(planned)?))
        };
        let Some((_, first)) = next(self) else { return Ok(()) };
        let within = |(_, slot): &(ShowMove, Slot)| match stretch {
            Stretch::Trick => *slot == first,
            Stretch::Act => slot.act() == first.act(),
            Stretch::Show => true,
        };
        while let Some((planned, _)) = next(self).filter(within) {
            self.play(bill, planned, table)?;
        }
        Ok(())
    }

    /// The last entry, if it is a check that a PC could reroll with a Hero Point, and that PC.
    pub(crate) fn open_to_a_hero_point<'a>(
        &self,
        bill: &'a Bill,
        replay: &'a Replay,
    ) -> Option<(&'a ReplayedEntry, &'a Member)> {
        let last = replay.next_entry.checked_sub(1)?;
        let replayed = replay.entries.iter().rfind(|replayed| replayed.index == Some(last))?;
        let NightEntry::Roll { played, rerolled_from: None, .. } = replayed.entry else {
            return None;
        };
        let roller = bill.mover(&replayed.before.state, played)?;
        (self.finished.is_none() && roller.kind == Kind::Pc).then_some((replayed, roller))
    }

    /// Who spent a Hero Point on this `entry`, if anyone did.
    pub(crate) fn hero_of<'a>(&self, bill: &'a Bill, entry: usize) -> Option<&'a Arc<Member>> {
        let &NightEntry::Roll { played, rerolled_from: Some(_), .. } = self.entries.get(entry)?
        else {
            return None;
        };
        // A correction may have left the entry out of the replay.
        let replayed = self.replay(bill).entries.into_iter().find(|one| one.index == Some(entry));
        bill.mover(&replayed.map(|one| one.before.state).unwrap_or_default(), played)
    }

    /// Rolls the last check again. The new face stands.
    pub(crate) fn reroll(&mut self, bill: &Bill, table: &mut Table<'_>) -> Step {
        let replay = self.replay(bill);
        let mut new = None;
        if let Some((last, _)) = self.open_to_a_hero_point(bill, &replay)
            && let Some(played) = last.entry.played()
        {
            new = roll(bill, last.before, played, table)?;
        }
        let new = new.ok_or_else(|| "There is no check to reroll.".to_owned())?;
        if let NightEntry::Roll { face, rerolled_from, .. } =
            &mut self.entries[replay.next_entry - 1]
        {
            *rerolled_from = Some(std::mem::replace(face, new));
        }
        Ok(())
    }

    /// Puts another face on the roll with this index.
    pub(crate) fn correct(&mut self, index: usize, right: Face) {
        if let Some(NightEntry::Roll { face, .. }) = self.entries.get_mut(index) {
            *face = right;
        }
    }
}

/// `None` for a move that takes no die.
fn roll(bill: &Bill, at: Moment, played: ShowMove, table: &mut Table<'_>) -> Step<Option<Face>> {
    let Some(Roll { modifiers, dc }) = bill.roll(&at.state, played) else { return Ok(None) };
    let attempt = Attempt::new(bill.narrate(&at.state, played), modifiers).against(dc.total());
    let mover = bill.mover(&at.state, played).map(|mover| mover.id.clone());
    Ok(Some(Face::new(table.check_by(&mover.unwrap_or_default(), &attempt)?.natural())))
}
