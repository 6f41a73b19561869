//! Running a night's entries through the step function.
//!
//! A move that only lets something go by (stopping, a role that keeps quiet or does as planned,
//! no clowns where the plan wants none) need not be recorded: going on implies it. So a check costs
//! one input, and the entries after a corrected roll mostly still fit.

use super::NightEntry;
use crate::rules::{
    Degree,
    circus::{Bill, Gain, Phase, Scores, ShowMove, ShowState},
};

/// A moment in a show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub(crate) state: ShowState,
    pub(crate) scores: Scores,
}

/// An entry as it turned out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReplayedEntry {
    /// Its place among the entries, or `None` if it was implied.
    pub(crate) index: Option<usize>,
    pub(crate) entry: NightEntry,
    pub(crate) degree: Option<Degree>,
    pub(crate) before: Moment,
    pub(crate) after: Moment,
    /// The part of the Excitement gained that is an act's bonus.
    pub(crate) act_bonus: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replay {
    pub(crate) entries: Vec<ReplayedEntry>,
    /// Where the show stands once the plan has let go by what it would.
    pub(crate) now: Moment,
    /// The points passed on the way from the last entry to `now`. Their moves are still open.
    passed: Vec<Moment>,
    /// The entries that no longer fit, and are left out.
    pub(crate) stale: Vec<usize>,
    /// Where the next entry goes. Any from here on wait for a move that a correction called for.
    pub(crate) next_entry: usize,
}

impl Replay {
    pub(super) fn new(bill: &Bill, entries: &[NightEntry], is_finished: bool) -> Self {
        let now = Moment { state: bill.opening(), scores: bill.start.known() };
        let mut replay =
            Self { entries: Vec::new(), now, passed: Vec::new(), stale: Vec::new(), next_entry: 0 };
        for (index, entry) in entries.iter().enumerate() {
            match replay.approach(bill, entry, is_finished) {
                Fit::Now => replay.apply(bill, Some(index), entry.clone()),
                Fit::Never => replay.stale.push(index),
                Fit::Later => break,
            }
            replay.next_entry = index + 1;
        }
        replay.passed = replay.follow_the_plan(bill);
        replay
    }

    /// Lets things go by until `entry` can be done. If it cannot, nothing changes.
    fn approach(&mut self, bill: &Bill, entry: &NightEntry, is_finished: bool) -> Fit {
        let Some(played) = entry.played() else {
            if matches!(entry, NightEntry::Adjust { .. }) {
                self.follow_the_plan(bill);
            }
            return Fit::Now;
        };
        let (start, replayed) = (self.now, self.entries.len());
        let mut skips_a_check = false;
        let fits = loop {
            let state = self.now.state;
            if bill.moves(&state).contains(&played)
                && bill.odds(&state, played).is_some() == entry.face().is_some()
            {
                break true;
            }
            let Some(implied) = bill.implied_move(&state) else { break false };
            skips_a_check |=
                matches!(implied, ShowMove::Stop(_)) && bill.planned_move(&state) != Some(implied);
            self.apply(bill, None, NightEntry::Choose(implied));
        };
        // A correction has freed an action that the plan wants. A finished show stands without it.
        if fits && (is_finished || !skips_a_check) {
            return Fit::Now;
        }
        let stuck = std::mem::replace(&mut self.now, start).state;
        self.entries.truncate(replayed);
        let phase = stuck.performance.map(|performance| performance.phase);
        let is_hurt = phase == Some(Phase::Hurt);
        let is_ahead = |slot| {
            (stuck.is_waiting(slot) && !stuck.may_go_next(slot))
                || (is_hurt && stuck.slot_for(ShowMove::InjuryCheck) == Some(slot))
        };
        let awaits_the_clowns = matches!(phase, Some(Phase::Botched(_)));
        if fits || awaits_the_clowns || played.slot().is_some_and(is_ahead) {
            Fit::Later
        } else {
            Fit::Never
        }
    }

    /// Goes on for as long as the plan lets things go by, and returns the points passed.
    fn follow_the_plan(&mut self, bill: &Bill) -> Vec<Moment> {
        let mut passed = Vec::new();
        while let Some(implied) = bill.implied_move(&self.now.state)
            && bill.planned_move(&self.now.state) == Some(implied)
        {
            passed.push(self.now);
            self.apply(bill, None, NightEntry::Choose(implied));
        }
        passed
    }

    fn apply(&mut self, bill: &Bill, index: Option<usize>, entry: NightEntry) {
        let before = self.now;
        let (mut degree, mut act_bonus) = (None, 0);
        match &entry {
            NightEntry::Modifier { value, .. } => {
                self.now.state.one_off = before.state.one_off.saturating_add(value.get() as i8);
            }
            NightEntry::Adjust { score, by, .. } => {
                self.now.scores = before.scores.after(Gain::of(*score, by.get()))
            }
            NightEntry::Choose(played) | NightEntry::Roll { played, .. } => {
                let roll = entry.face().zip(bill.roll(&before.state, *played));
                degree = roll.map(|(face, roll)| roll.degree(face.get()));
                let stepped = bill.step(&before.state, *played, degree);
                self.now =
                    Moment { state: stepped.state, scores: before.scores.after(stepped.gain) };
                act_bonus = stepped.act_bonus;
            }
        }
        self.entries.push(ReplayedEntry {
            index,
            entry,
            degree,
            before,
            after: self.now,
            act_bonus,
        });
    }

    /// Whether a modifier on the next trick check could still count.
    pub(crate) fn has_a_trick_check_left(&self) -> bool {
        self.open_moments().any(|Moment { state, .. }| {
            let can_go_on = state.performance.is_some_and(|performance| {
                !matches!(performance.phase, Phase::Over(_))
                    && state.actions_left(performance.slot) > 0
            });
            can_go_on || state.waiting.first().is_some()
        })
    }

    /// Each point at which something can still be done, the earliest first.
    pub(crate) fn open_moments(&self) -> impl Iterator<Item = Moment> {
        self.passed.iter().copied().chain([self.now])
    }

    /// What can be done instead of what the plan has just let go by.
    pub(crate) fn last_chances(&self, bill: &Bill) -> Vec<(Moment, ShowMove)> {
        let others = |moment: &Moment| {
            let (moment, taken) = (*moment, bill.planned_move(&moment.state));
            let moves = bill.moves(&moment.state).into_iter();
            moves.filter(move |open| Some(*open) != taken).map(move |open| (moment, open))
        };
        self.passed.iter().flat_map(others).collect()
    }

    /// Where `played` would be played, if it is on offer.
    pub(crate) fn moment_for(&self, bill: &Bill, played: ShowMove) -> Option<Moment> {
        self.open_moments().find(|moment| bill.moves(&moment.state).contains(&played))
    }
}

enum Fit {
    Now,
    /// Once something else has been rolled or chosen.
    Later,
    Never,
}
