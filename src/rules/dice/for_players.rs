//! The log without an enemy's numbers, and without whoever the GM has hidden.

use super::{CheckRoll, Line, LogEntry};
use crate::rules::CreatureId;

impl LogEntry {
    /// Each check keeps its degree.
    pub(crate) fn hide_dcs(&mut self) {
        for line in &mut self.lines {
            if let Line::Check(roll) = line {
                *roll = without_its_dc(roll);
            }
        }
    }

    /// What the players may know of it. `None` if that is nothing.
    pub(crate) fn for_players(&self) -> Option<Self> {
        let subject = |line: &Line| match line {
            Line::About { id, hidden, .. } => Some((id.is_an_enemy(), *hidden)),
            _ => None,
        };
        if !self.lines.iter().filter_map(subject).any(|(is_an_enemy, _)| is_an_enemy) {
            return Some(self.clone());
        }
        let is_its_own = self.story().len() < self.lines.len();
        let (by_an_enemy, by_the_hidden) =
            self.lines.first().filter(|_| is_its_own).and_then(subject).unwrap_or_default();
        let (mut about_an_enemy, mut about_the_hidden, mut lines) = (false, false, Vec::new());
        for line in &self.lines {
            (about_an_enemy, about_the_hidden) = match line {
                Line::Heading(_) => (false, false),
                _ => subject(line).unwrap_or((about_an_enemy, about_the_hidden)),
            };
            lines.extend(match line {
                _ if about_the_hidden => None,
                Line::About { .. } => Some(line.clone()),
                Line::Check(roll) => Some(check(roll, by_the_hidden)),
                // Such as the rounds until it can breathe again.
                Line::Roll(_) if about_an_enemy => None,
                Line::Damage(_) | Line::Roll(_) if by_an_enemy || about_an_enemy => {
                    let name = |name| if by_the_hidden { "Rolled" } else { name };
                    line.result().map(|(of, total)| Line::Note(format!("{}: {total}.", name(of))))
                }
                // What an action leaves to the table is in its own words, which give its DCs.
                Line::Note(text) if by_the_hidden || (by_an_enemy && text.contains("DC")) => None,
                _ => (!about_an_enemy).then(|| line.clone()),
            });
        }
        if by_the_hidden {
            let title = "Something unseen".into();
            return (!lines.is_empty()).then(|| Self { title, lines, ..Self::default() });
        }
        (!lines.is_empty()).then(|| Self { lines, ..self.clone() })
    }
}

/// An enemy's shows only how it went. Anyone else's loses its DC, which may be an enemy's.
fn check(roll: &CheckRoll, by_the_hidden: bool) -> Line {
    if !roll.roller.as_ref().is_some_and(CreatureId::is_an_enemy) {
        return Line::Check(without_its_dc(roll));
    }
    let name = if by_the_hidden { "Rolled" } else { &roll.name };
    Line::Note(match roll.degree() {
        Some(degree) => format!("{name}: {degree}."),
        None => format!("{name}: {}.", roll.total()),
    })
}

fn without_its_dc(roll: &CheckRoll) -> CheckRoll {
    let mut hidden = roll.clone();
    (hidden.ruled, hidden.dc) = (roll.degree(), None);
    hidden
}
