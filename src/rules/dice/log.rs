//! What was rolled, by whom, and what came of it.

use std::{collections::VecDeque, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{CheckRoll, Damage, DamageRoll, Faces, Formula};
use crate::rules::{CreatureId, Degree, is_default, words};

/// A formula that was rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FormulaRoll {
    pub(crate) name: String,
    pub(crate) formula: Formula,
    pub(crate) faces: Faces,
    /// Only in a log from version 1, which rolled damage as a formula: it is not below 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) at_least_one: bool,
    /// Whether only the sum of real dice was typed, which `faces` then add up to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) summed: bool,
}

impl FormulaRoll {
    pub(crate) fn total(&self) -> i32 {
        let total = self.formula.total(&self.faces);
        if self.at_least_one { total.max(1) } else { total }
    }
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Line {
    Check(CheckRoll),
    Roll(FormulaRoll),
    Damage(DamageRoll),
    /// Six-sided dice that are read one by one, not added up.
    Pool(Faces),
    /// Whom the lines after it are about.
    About {
        id: CreatureId,
        name: String,
        /// From the players, at the time.
        #[serde(default, skip_serializing_if = "is_default")]
        hidden: bool,
    },
    Heading(String),
    Note(String),
    /// Something that the table should not miss.
    Alarm(String),
}

impl Line {
    /// What was rolled for, and its total.
    pub(crate) fn result(&self) -> Option<(&str, i32)> {
        match self {
            Self::Check(roll) => Some((&roll.name, roll.total())),
            Self::Roll(roll) => Some((&roll.name, roll.total())),
            Self::Damage(roll) => Some((&roll.name, roll.total())),
            _ => None,
        }
    }

    /// What it would do to whoever it is applied to.
    pub(crate) fn damage(&self) -> Option<Damage> {
        match self {
            Self::Damage(roll) => Some(roll.result().gathered()),
            Self::Roll(roll)
                if roll.total() > 0 && roll.formula.dice().all(|dice| dice.sides < 20) =>
            {
                Some(roll.total().into())
            }
            _ => None,
        }
    }

    fn degree(&self) -> Option<Degree> {
        match self {
            Self::Check(roll) => roll.degree(),
            _ => None,
        }
    }

    /// The dice and modifiers, or the words of a note.
    pub(crate) fn detail(&self) -> String {
        match self {
            Self::Check(roll) => roll.working(),
            Self::Roll(roll) => roll.formula.working(&roll.faces, roll.summed),
            Self::Damage(roll) => roll.working(),
            Self::Pool(faces) => format!("{}d6 ({})", faces.len(), words::join(&**faces, ", ")),
            Self::About { name: text, .. }
            | Self::Heading(text)
            | Self::Note(text)
            | Self::Alarm(text) => text.clone(),
        }
    }
}

/// `lines` with their places. Creatures of whom just the same is said share one heading.
pub(crate) fn gathered(lines: &[Line]) -> Vec<(usize, Line)> {
    let is_heading = |line: &Line| matches!(line, Line::About { .. } | Line::Heading(_));
    let parts: Vec<_> = lines.chunk_by(|_, next| !is_heading(next)).collect();
    let is_alike = |one: &&[Line], next: &&[Line]| match (one, next) {
        ([Line::About { .. }, one @ ..], [Line::About { .. }, next @ ..]) => {
            one == next && one.iter().all(|line| line.result().is_none())
        }
        _ => false,
    };
    let (mut gathered, mut place) = (Vec::new(), 0);
    for alike in parts.chunk_by(is_alike) {
        let mut first = alike[0].to_vec();
        if let Line::About { name, .. } = &mut first[0] {
            *name = words::list(alike.iter().map(|part| part[0].detail()));
        }
        gathered.extend((place..).zip(first));
        place += alike.len() * alike[0].len();
    }
    gathered
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, total)) = self.result() {
            write!(f, "{name}: {} = ", words::Number(total))?;
        }
        f.write_str(&self.detail().replace('\u{a0}', " "))?;
        self.degree().map_or(Ok(()), |degree| write!(f, ": {degree}"))
    }
}

/// One roll, or one cast with all its consequences.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LogEntry {
    /// The roller's name at the time; blank for the table as a whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) who: String,
    /// The roller's id, which outlasts a change of name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) performer: String,
    pub(crate) title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lines: Vec<Line>,
}

impl LogEntry {
    /// Whether every word of `filter` is somewhere in the entry.
    pub(crate) fn matches(&self, filter: &str) -> bool {
        let mut words = filter.split_whitespace().peekable();
        words.peek().is_none() || {
            let text = self.to_string().to_lowercase();
            words.all(|word| text.contains(&word.to_lowercase()))
        }
    }

    /// How it went as a whole: the degree of its first roll, but no success if it raised an alarm.
    pub(crate) fn degree(&self) -> Option<Degree> {
        let is_roll = |line: &&Line| line.result().is_some() || matches!(line, Line::Pool(_));
        // How it goes for others says nothing of how it went for whoever did it.
        let own = || self.story().iter().take_while(|line| !matches!(line, Line::About { .. }));
        let first = own().find(is_roll).and_then(Line::degree);
        if own().any(|line| matches!(line, Line::Alarm(_))) {
            Some(first.map_or(Degree::Failure, |degree| degree.min(Degree::Failure)))
        } else {
            first
        }
    }

    pub(crate) fn checks(&self) -> impl Iterator<Item = &CheckRoll> {
        self.lines.iter().filter_map(|line| match line {
            Line::Check(roll) => Some(roll),
            _ => None,
        })
    }

    /// Before version 3 a check was always that of whoever the entry is of.
    pub(crate) fn roller_of(&self, check: &CheckRoll) -> Option<CreatureId> {
        let own = || {
            (!self.performer.is_empty()).then(|| CreatureId::Ally(self.performer.as_str().into()))
        };
        check.roller.clone().or_else(own)
    }

    /// Its lines, less a first one that only says again whose entry it is.
    pub(crate) fn story(&self) -> &[Line] {
        match self.lines.split_first() {
            Some((Line::About { name, .. }, rest)) if *name == self.who => rest,
            _ => &self.lines,
        }
    }

    /// What the line at `place` would do to a creature, if it is something to apply by hand.
    pub(crate) fn damage_to_apply(&self, place: usize) -> Option<Damage> {
        let line = self.lines.get(place)?;
        // What had targets has reached them, and a change of targets reaches others.
        let had_targets = self.story().iter().any(|line| matches!(line, Line::About { .. }));
        // Plain dice are damage only by themselves, and from the dice box or a sheet.
        let is_lone =
            line.result()?.0 == self.title && (self.who.is_empty() || !self.performer.is_empty());
        line.damage().filter(|_| !had_targets && (is_lone || matches!(line, Line::Damage(_))))
    }

    /// The check, if the entry is a lone one that a Hero Point could still reroll.
    pub(crate) fn open_check(&self) -> Option<&CheckRoll> {
        match self.story() {
            [Line::Check(roll)] if roll.can_reroll() && roll.name == self.title => Some(roll),
            _ => None,
        }
    }
}

impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.who.is_empty() {
            write!(f, "{}: ", self.who)?;
        }
        f.write_str(&self.title)?;
        self.story().iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

/// The latest entries, oldest first. Undo keeps many copies, so they share what they can.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct RollLog(Arc<VecDeque<Arc<LogEntry>>>);

impl RollLog {
    pub(crate) const ENTRIES_KEPT: usize = 2000;

    pub(crate) fn push(&mut self, entry: LogEntry) {
        let entries = Arc::make_mut(&mut self.0);
        entries.push_back(Arc::new(entry));
        entries.drain(..entries.len().saturating_sub(Self::ENTRIES_KEPT));
    }

    /// Removes `entry`, if it is the newest.
    pub(crate) fn withdraw(&mut self, entry: &LogEntry) {
        if self.get(0) == Some(entry) {
            self.remove(0);
        }
    }

    /// Removes the entry at `place`, counted from the newest.
    pub(crate) fn remove(&mut self, place: usize) {
        if let Some(index) = self.0.len().checked_sub(place + 1) {
            Arc::make_mut(&mut self.0).remove(index);
        }
    }

    /// Counted from the newest.
    pub(crate) fn get(&self, place: usize) -> Option<&LogEntry> {
        self.0.get(self.0.len().checked_sub(place + 1)?).map(Arc::as_ref)
    }

    pub(crate) fn newest_first(&self) -> impl DoubleEndedIterator<Item = &LogEntry> {
        self.0.iter().rev().map(Arc::as_ref)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::Attempt;

    #[test]
    fn only_the_latest_two_thousand_entries_stay() {
        let mut log = RollLog::default();
        for number in 1..=2003 {
            log.push(LogEntry { title: number.to_string(), ..LogEntry::default() });
        }
        let titles: Vec<_> = log.newest_first().map(|entry| entry.title.as_str()).collect();
        assert_eq!((titles.len(), titles[0], titles[1999]), (2000, "2003", "4"));
    }

    #[test]
    fn an_alarm_or_an_earlier_roll_outweighs_a_good_check() {
        let check = Line::Check(Attempt::default().against(5).showing(10, None));
        let degree = |lines| LogEntry { lines, ..LogEntry::default() }.degree();
        assert_eq!(degree(vec![check.clone()]), Some(Degree::Success));
        assert_eq!(degree(vec![Line::Pool(Faces::default()), check.clone()]), None);
        assert_eq!(degree(vec![check, Line::Alarm("A flood.".into())]), Some(Degree::Failure));
    }

    #[test]
    fn a_filter_needs_all_its_words() {
        let lines = vec![Line::Note("Strain 2 → 4.".into())];
        let entry = LogEntry {
            who: "Zoë".into(),
            title: "Memorise Fireball".into(),
            lines,
            ..LogEntry::default()
        };
        assert!(entry.matches("ZOË strain") && entry.matches(" "));
        assert!(!entry.matches("zoë thievery"));
    }
}
