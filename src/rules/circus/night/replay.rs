//! Running a night's deeds through the step function.
//!
//! A move that only lets something go by (stopping, a silent Ringmaster, the Barker's usual answer,
//! no clowns where the plan wants none) need not be recorded: going on implies it. So a check costs
//! one input, and the deeds after a corrected roll mostly still fit.

use super::Deed;
use crate::rules::{
    Degree,
    circus::{Gain, Move, Programme, Scores, Stage, stage::Phase},
};

/// A moment in a show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) stage: Stage,
    pub(crate) scores: Scores,
}

/// A deed as it turned out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Beat {
    /// Its place among the deeds, or `None` if it was implied.
    pub(crate) index: Option<usize>,
    pub(crate) deed: Deed,
    pub(crate) degree: Option<Degree>,
    pub(crate) before: Point,
    pub(crate) after: Point,
    /// The part of the Excitement gained that is an act's bonus.
    pub(crate) act_bonus: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replay {
    pub(crate) beats: Vec<Beat>,
    /// Where the show stands once the plan has let go by what it would.
    pub(crate) now: Point,
    /// The points passed on the way from the last deed to `now`. Their moves are still open.
    passed: Vec<Point>,
    /// The deeds that no longer fit, and are left out.
    pub(crate) stale: Vec<usize>,
    /// Where the next deed goes. Any from here on wait for a move that a correction called for.
    pub(crate) next_deed: usize,
}

impl Replay {
    pub(super) fn new(programme: &Programme, deeds: &[Deed]) -> Self {
        let now = Point { stage: programme.curtain_up(), scores: programme.start.known() };
        let mut replay =
            Self { beats: Vec::new(), now, passed: Vec::new(), stale: Vec::new(), next_deed: 0 };
        for (index, deed) in deeds.iter().enumerate() {
            match replay.approach(programme, deed) {
                Fit::Now => replay.apply(programme, Some(index), deed.clone()),
                Fit::Never => replay.stale.push(index),
                Fit::Later => break,
            }
            replay.next_deed = index + 1;
        }
        replay.passed = replay.follow_the_plan(programme);
        replay
    }

    /// Lets things go by until `deed` can be done. If it cannot, nothing changes.
    fn approach(&mut self, programme: &Programme, deed: &Deed) -> Fit {
        let Some(played) = deed.played() else {
            if matches!(deed, Deed::Adjust { .. }) {
                self.follow_the_plan(programme);
            }
            return Fit::Now;
        };
        let (start, beats) = (self.now, self.beats.len());
        loop {
            let stage = self.now.stage;
            if programme.moves(&stage).contains(&played)
                && programme.odds(&stage, played).is_some() == deed.face().is_some()
            {
                return Fit::Now;
            }
            match programme.passive_move(&stage) {
                Some(passive) => self.apply(programme, None, Deed::Choose(passive)),
                None => break,
            }
        }
        let stuck = std::mem::replace(&mut self.now, start).stage;
        self.beats.truncate(beats);
        let phase = stuck.turn.map(|turn| turn.phase);
        let is_hurt = phase == Some(Phase::Hurt);
        let is_ahead = |slot| {
            (stuck.is_waiting(slot) && !stuck.may_go_next(slot))
                || (is_hurt && stuck.slot_for(Move::InjuryCheck) == Some(slot))
        };
        let awaits_the_clowns = matches!(phase, Some(Phase::Botched(_)));
        if awaits_the_clowns || played.slot().is_some_and(is_ahead) {
            Fit::Later
        } else {
            Fit::Never
        }
    }

    /// Goes on for as long as the plan lets things go by, and returns the points passed.
    fn follow_the_plan(&mut self, programme: &Programme) -> Vec<Point> {
        let mut passed = Vec::new();
        while let Some(passive) = programme.passive_move(&self.now.stage)
            && programme.planned_move(&self.now.stage) == Some(passive)
        {
            passed.push(self.now);
            self.apply(programme, None, Deed::Choose(passive));
        }
        passed
    }

    fn apply(&mut self, programme: &Programme, index: Option<usize>, deed: Deed) {
        let before = self.now;
        let (mut degree, mut act_bonus) = (None, 0);
        match &deed {
            Deed::Modifier { value, .. } => {
                self.now.stage.one_off = before.stage.one_off.saturating_add(value.get() as i8);
            }
            Deed::Adjust { score, by, .. } => {
                self.now.scores = before.scores.after(Gain::of(*score, by.get()))
            }
            Deed::Choose(played) | Deed::Roll { played, .. } => {
                let roll = deed.face().zip(programme.roll(&before.stage, *played));
                degree = roll.map(|(face, roll)| roll.degree(face.get()));
                let stepped = programme.step(&before.stage, *played, degree);
                self.now =
                    Point { stage: stepped.stage, scores: before.scores.after(stepped.gain) };
                act_bonus = stepped.act_bonus;
            }
        }
        self.beats.push(Beat { index, deed, degree, before, after: self.now, act_bonus });
    }

    /// The beats to tell. What was only implied counts as part of the deed before it.
    pub(crate) fn story(&self) -> Vec<Beat> {
        let whole = |beats: &[Beat]| Beat {
            after: beats[beats.len() - 1].after,
            act_bonus: beats.iter().map(|beat| beat.act_bonus).sum(),
            ..beats[0].clone()
        };
        self.beats.chunk_by(|_, next| next.index.is_none()).map(whole).collect()
    }

    /// Each point at which something can still be done, the earliest first.
    pub(crate) fn open_points(&self) -> impl Iterator<Item = Point> {
        self.passed.iter().copied().chain([self.now])
    }

    /// What can be done instead of what the plan has just let go by.
    pub(crate) fn last_chances(&self, programme: &Programme) -> Vec<(Point, Move)> {
        let others = |point: &Point| {
            let (point, taken) = (*point, programme.planned_move(&point.stage));
            let moves = programme.moves(&point.stage).into_iter();
            moves.filter(move |open| Some(*open) != taken).map(move |open| (point, open))
        };
        self.passed.iter().flat_map(others).collect()
    }

    /// Where `played` would be played, if it is on offer.
    pub(crate) fn point_for(&self, programme: &Programme, played: Move) -> Option<Point> {
        self.open_points().find(|point| programme.moves(&point.stage).contains(&played))
    }
}

enum Fit {
    Now,
    /// Once something else has been rolled or chosen.
    Later,
    Never,
}

impl Programme {
    /// The move at `stage` that lets something go by, if there is one.
    fn passive_move(&self, stage: &Stage) -> Option<Move> {
        let turn = stage.turn?;
        match turn.phase {
            Phase::Choosing => (turn.checks_rolled() > 0).then_some(Move::Stop(turn.slot)),
            Phase::Botched(_) => self.planned_move(stage).filter(|&plan| plan == Move::NoClowns),
            Phase::Succeeded(_) => self.planned_move(stage),
            Phase::Bowing => Some(Move::NoRingmaster),
            Phase::Aided { .. } | Phase::Hurt => None,
        }
    }
}
