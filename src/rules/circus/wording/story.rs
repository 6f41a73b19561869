//! A night as lines to read, each of which names its person.

use std::sync::Arc;

use crate::rules::{
    Degree, Face,
    circus::{
        Act, Bill, Gain, Member, NightEntry, Replay, ReplayedEntry, Roll, Scores, ShowMove, Slot,
    },
    words::{Number, Signed, join},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    TrickCheck,
    /// A Costar's roll, or a role's.
    Support,
    InjuryCheck,
    /// With the degree that they lifted the check to.
    Clowns(Degree),
    /// Any other move with no die.
    Choice,
    ActBonus,
    GmChange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoryLine {
    /// Its place among the night's entries. An act's bonus has none.
    pub(crate) entry: Option<usize>,
    pub(crate) kind: LineKind,
    pub(crate) act: Act,
    /// The trick that it belongs to.
    pub(crate) slot: Option<Slot>,
    /// Who rolled it, or else whose trick it is. Its gain is theirs.
    pub(crate) who: Option<Arc<Member>>,
    pub(crate) what: String,
    /// Not for the players.
    pub(crate) gm_note: String,
    pub(crate) die: Option<RolledDie>,
    pub(crate) gain: Gain,
    /// As they stand after it.
    pub(crate) scores: Scores,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RolledDie {
    /// `Thievery`, `Injury check`.
    pub(crate) check: String,
    pub(crate) face: Face,
    pub(crate) roll: Roll,
    pub(crate) degree: Degree,
    pub(crate) is_rescued: bool,
    /// The face that a Hero Point replaced.
    pub(crate) rerolled_from: Option<Face>,
}

impl RolledDie {
    pub(crate) fn total(&self) -> i32 {
        self.face.get() + self.roll.modifiers.total()
    }

    /// `14 +7 = 21 against DC 15`.
    pub(crate) fn working(&self, with_dc: bool) -> String {
        let mut working = match self.roll.modifiers.total() {
            0 => self.face.to_string(),
            modifier => format!("{} {} = {}", self.face, Signed(modifier), Number(self.total())),
        };
        if with_dc {
            working += &format!(" against DC {}", Number(self.roll.dc.total()));
        }
        if let Some(first) = self.rerolled_from {
            working += &format!(", a Hero Point on a {first}");
        }
        working
    }
}

impl StoryLine {
    /// How its roll went, before any clowns. An Injury check only passes or fails.
    pub(crate) fn result(&self) -> Option<String> {
        let degree = self.die.as_ref()?.degree;
        Some(match self.kind {
            LineKind::InjuryCheck if degree.succeeded() => "Passed".into(),
            LineKind::InjuryCheck => "Failed".into(),
            _ => degree.to_string(),
        })
    }

    pub(crate) fn injures(&self) -> bool {
        self.kind == LineKind::InjuryCheck
            && self.die.as_ref().is_some_and(|die| !die.degree.succeeded())
    }

    /// What came of it: `+2 E, +1 A`.
    pub(crate) fn consequences(&self) -> String {
        let mut parts = Vec::new();
        if self.die.as_ref().is_some_and(|die| die.is_rescued) {
            parts.push("rescued by the clowns".to_owned());
        }
        if let LineKind::Clowns(lifted) = self.kind {
            parts.push(format!("now a {}", lifted.to_string().to_lowercase()));
        }
        if self.injures() {
            parts.push("injured, and out of the show".into());
        }
        if self.gain != Gain::default() {
            parts.push(self.gain.brief());
        }
        join(parts, ", ")
    }

    /// The whole of it on one line, less the GM's note.
    pub(crate) fn tell(&self, with_dc: bool) -> String {
        let working = self.die.as_ref().map(|die| die.working(with_dc));
        let parts = [Some(self.what.clone()), working, self.result(), Some(self.consequences())];
        join(parts.into_iter().flatten().filter(|part| !part.is_empty()), " · ")
    }
}

impl Replay {
    pub(crate) fn story(&self, bill: &Bill) -> Vec<StoryLine> {
        let mut story = Story { bill, lines: Vec::new(), bonus_earner: None };
        // What was only implied counts as part of the entry before it.
        for run in self.entries.chunk_by(|_, next| next.index.is_none()) {
            story.add(&ReplayedEntry {
                after: run[run.len() - 1].after,
                act_bonus: run.iter().map(|replayed| replayed.act_bonus).sum(),
                ..run[0].clone()
            });
        }
        story.lines
    }
}

struct Story<'a> {
    bill: &'a Bill,
    lines: Vec<StoryLine>,
    /// The latest trick to raise its act's bonus.
    bonus_earner: Option<Slot>,
}

impl Story<'_> {
    fn add(&mut self, replayed: &ReplayedEntry) {
        let (state, played) = (&replayed.before.state, replayed.entry.played());
        let mut scores = replayed.after.scores;
        scores.excitement -= replayed.act_bonus;
        let line = StoryLine {
            entry: replayed.index,
            kind: self.kind_of(replayed),
            act: state.act().unwrap_or(Act::Finale),
            slot: played.and_then(|played| state.slot_for(played)),
            who: played.and_then(|played| self.credited(replayed, played)).cloned(),
            what: self.bill.narrate_entry(state, &replayed.entry),
            gm_note: replayed.entry.gm_note().into(),
            die: self.die(replayed),
            gain: gain_between(replayed.before.scores, scores),
            scores,
        };
        if let (LineKind::Clowns(_), Some(botched)) = (line.kind, self.last_die()) {
            botched.is_rescued = true;
        }
        let bonus = self.act_bonus(replayed, &line);
        self.lines.push(line);
        self.lines.extend(bonus);
    }

    fn last_die(&mut self) -> Option<&mut RolledDie> {
        self.lines.iter_mut().rev().find_map(|line| line.die.as_mut())
    }

    fn kind_of(&mut self, replayed: &ReplayedEntry) -> LineKind {
        match replayed.entry.played() {
            None => LineKind::GmChange,
            Some(ShowMove::Perform { .. }) => LineKind::TrickCheck,
            Some(ShowMove::InjuryCheck) => LineKind::InjuryCheck,
            Some(ShowMove::Clowns(_)) => {
                LineKind::Clowns(self.last_die().map_or(Degree::Failure, |die| die.degree.raised()))
            }
            Some(_) if replayed.degree.is_some() => LineKind::Support,
            Some(_) => LineKind::Choice,
        }
    }

    fn credited(&self, replayed: &ReplayedEntry, played: ShowMove) -> Option<&Arc<Member>> {
        let state = &replayed.before.state;
        match replayed.degree {
            Some(_) => self.bill.mover(state, played),
            None => Some(&self.bill.trick_in(state.slot_for(played)?)?.member),
        }
    }

    fn die(&self, replayed: &ReplayedEntry) -> Option<RolledDie> {
        let NightEntry::Roll { played, face, rerolled_from } = replayed.entry else { return None };
        let check = match played {
            ShowMove::Perform { slot, check } | ShowMove::Costar { slot, check, .. } => {
                self.bill[slot].check(check).check.to_string()
            }
            ShowMove::InjuryCheck => "Injury check".into(),
            _ => self.bill.staff.owner_of(played)?.procedure.check()?.to_string(),
        };
        let roll = self.bill.roll(&replayed.before.state, played)?;
        let degree = replayed.degree?;
        Some(RolledDie { check, face, roll, degree, is_rescued: false, rerolled_from })
    }

    /// The line for a bonus that was earned with `line`.
    fn act_bonus(&mut self, replayed: &ReplayedEntry, line: &StoryLine) -> Option<StoryLine> {
        let (old, new, awarded) = (replayed.before.state, replayed.after.state, replayed.act_bonus);
        let is_raised = i32::from(new.bonus).max(awarded) > old.bonus.into();
        if is_raised || line.act < Act::Finale {
            self.bonus_earner = line.slot;
        }
        let slot = self.bonus_earner?;
        let member = &self.bill[slot].member;
        let name = &member.name;
        let what = match line.act {
            Act::Opener if new.opener != old.opener => {
                format!("Opener’s bonus, from {name}: later DCs {}", Signed(new.opener))
            }
            Act::BuildUp if is_raised => {
                format!("Build-up’s bonus, from {name}: {} to the Big Number", Signed(new.bonus))
            }
            act if awarded != 0 => format!("{act}’s bonus, from {name}"),
            _ => return None,
        };
        Some(StoryLine {
            entry: None,
            kind: LineKind::ActBonus,
            act: line.act,
            slot: Some(slot),
            who: Some(Arc::clone(member)),
            what,
            gm_note: String::new(),
            die: None,
            gain: Gain { excitement: awarded, ..Gain::default() },
            scores: replayed.after.scores,
        })
    }
}

fn gain_between(before: Scores, after: Scores) -> Gain {
    Gain {
        excitement: after.excitement - before.excitement,
        anticipation: after.anticipation - before.anticipation,
        maximum: after.maximum.zip(before.maximum).map_or(0, |(new, old)| new - old),
    }
}
