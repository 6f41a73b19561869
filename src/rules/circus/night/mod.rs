//! A show as it is played. What is stored is what was done; scores come from a [`Replay`] of it.

mod narration;
mod replay;
mod snapshot;
#[cfg(test)]
mod tests;
mod verdict;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    replay::{Beat, Point, Replay},
    verdict::{FinalScores, Verdict},
};
use super::{Kind, Move, Programme, ScoreKind, Setting, Slot};
use crate::rules::{
    Bonus, Face, Ranged, Score,
    dice::{Attempt, Step, Table, refuse},
    is_default, keywords,
};

/// One thing done at the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    /// A move that needs no die.
    Choose(Move),
    Roll {
        #[serde(rename = "for")]
        played: Move,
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

impl Deed {
    pub(crate) fn played(&self) -> Option<Move> {
        match self {
            Self::Choose(played) | Self::Roll { played, .. } => Some(*played),
            Self::Modifier { .. } | Self::Adjust { .. } => None,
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
    /// Set for a show that was played on paper.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) on_paper: Option<FinalScores>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) deeds: Vec<Deed>,
    /// A copy of what the show depends on, so that later edits leave it alone.
    pub(crate) setting: Setting,
    /// Worked out when the show is finished or loaded, so that the books need no replays.
    #[serde(skip)]
    pub(crate) verdict: Option<Verdict>,
}

impl Night {
    pub(crate) const MOST_DEEDS: usize = 1_000;

    pub(crate) fn new(setting: Setting) -> Self {
        Self { finished: None, on_paper: None, deeds: Vec::new(), setting, verdict: None }
    }

    pub(crate) fn replay(&self, programme: &Programme) -> Replay {
        Replay::new(programme, &self.deeds)
    }

    /// Adds `deed` where the show stands, which is before any deeds that wait for it.
    pub(crate) fn record(&mut self, programme: &Programme, deed: Deed) {
        if self.deeds.len() < Self::MOST_DEEDS {
            self.deeds.insert(self.replay(programme).next_deed, deed);
        }
    }

    /// Plays a move that is on offer, and rolls for it if it needs that.
    pub(crate) fn play(
        &mut self,
        programme: &Programme,
        played: Move,
        table: &mut Table<'_>,
    ) -> Step {
        refuse(
            self.deeds.len() >= Self::MOST_DEEDS,
            format!("A show holds at most {} steps.", Self::MOST_DEEDS),
        )?;
        let point = self.replay(programme).point_for(programme, played);
        let point = point.ok_or_else(|| "The rules do not allow that now.".to_owned())?;
        let deed = match attempt(programme, point, played) {
            Some(attempt) => {
                let face = Face::new(table.check(&attempt)?.natural());
                Deed::Roll { played, face, rerolled_from: None }
            }
            None => Deed::Choose(played),
        };
        self.record(programme, deed);
        Ok(())
    }

    /// Plays on by the plan to the end of `stretch`. The trick in `sooner` goes on out of turn.
    pub(crate) fn roll_on(
        &mut self,
        programme: &Programme,
        stretch: Stretch,
        sooner: Option<Slot>,
        table: &mut Table<'_>,
    ) -> Step {
        let next = |night: &Self| {
            let stage = night.replay(programme).now.stage;
            let planned = match sooner.filter(|&slot| stage.may_go_next(slot)) {
                Some(slot) => programme.planned_move_for(&stage, slot)?,
                None => programme.planned_move(&stage)?,
            };
            Some((planned, stage.slot_for(planned)?))
        };
        let Some((_, first)) = next(self) else { return Ok(()) };
        let within = |(_, slot): &(Move, Slot)| match stretch {
            Stretch::Trick => *slot == first,
            Stretch::Act => slot.act() == first.act(),
            Stretch::Show => true,
        };
        while let Some((planned, _)) = next(self).filter(within) {
            self.play(programme, planned, table)?;
        }
        Ok(())
    }

    /// The last deed, if it is a PC's trick check that a Hero Point could reroll.
    pub(crate) fn open_to_a_hero_point<'a>(
        &self,
        programme: &Programme,
        replay: &'a Replay,
    ) -> Option<(&'a Beat, Slot)> {
        let last = replay.next_deed.checked_sub(1)?;
        let beat = replay.beats.iter().rfind(|beat| beat.index == Some(last))?;
        match beat.deed {
            Deed::Roll { played: Move::Perform { slot, .. }, rerolled_from: None, .. } => {
                (self.finished.is_none() && programme[slot].member.kind == Kind::Pc)
                    .then_some((beat, slot))
            }
            _ => None,
        }
    }

    /// Rolls the last trick check again. The new face stands.
    pub(crate) fn reroll(&mut self, programme: &Programme, table: &mut Table<'_>) -> Step {
        let replay = self.replay(programme);
        let open = self.open_to_a_hero_point(programme, &replay);
        let check = open.and_then(|(beat, _)| attempt(programme, beat.before, beat.deed.played()?));
        let check = check.ok_or_else(|| "There is no trick check to reroll.".to_owned())?;
        let new = Face::new(table.check(&check)?.natural());
        if let Deed::Roll { face, rerolled_from, .. } = &mut self.deeds[replay.next_deed - 1] {
            *rerolled_from = Some(std::mem::replace(face, new));
        }
        Ok(())
    }

    /// Puts another face on the roll with this index.
    pub(crate) fn correct(&mut self, index: usize, right: Face) {
        if let Some(Deed::Roll { face, .. }) = self.deeds.get_mut(index) {
            *face = right;
        }
    }
}

fn attempt(programme: &Programme, at: Point, played: Move) -> Option<Attempt> {
    let roll = programme.roll(&at.stage, played)?;
    Some(
        Attempt::new(programme.narrate(&at.stage, played), roll.modifiers).against(roll.dc.total()),
    )
}
