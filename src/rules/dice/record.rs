//! What a procedure was told, so that it can be played again with one thing changed.

use super::{Attempt, CheckRoll, Dice, Faces, Line, Luck, Throw};
use crate::rules::{CreatureId, Degree, Face, refuse};

/// A procedure's story, and the choices that were made in it.
///
/// A change can bring other questions in another order, so each finds its old answer by what it
/// asks, and not by its place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Transcript {
    pub(crate) lines: Vec<Line>,
    /// Each prompt, with the option that was taken or the words that were typed.
    pub(super) replies: Vec<(String, String)>,
}

/// A change to the roll on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Revision {
    /// For a Hero Point.
    Reroll,
    Face(Face),
    Degree(Degree),
    /// Asks for the dice of some damage afresh.
    Dice,
}

impl From<Vec<Line>> for Transcript {
    fn from(lines: Vec<Line>) -> Self {
        Self { lines, replies: Vec::new() }
    }
}

impl Transcript {
    pub(crate) fn revise(&mut self, line: usize, revision: &Revision) -> Result<(), String> {
        match (self.lines.get_mut(line), revision) {
            (Some(Line::Check(roll)), Revision::Reroll) => {
                refuse(!roll.can_reroll(), "A roll takes only one fortune effect.")?;
                roll.luck = Luck::HeroPoint;
            }
            (Some(Line::Check(roll)), &Revision::Face(face)) => {
                if roll.luck != Luck::HeroPoint {
                    roll.face = face;
                }
                (roll.second, roll.ruled) = (roll.second.and(Some(face)), None);
            }
            (Some(Line::Check(roll)), &Revision::Degree(degree)) => roll.ruled = Some(degree),
            (Some(Line::Damage(_) | Line::Roll(_) | Line::Pool(_)), Revision::Dice) => {
                self.lines.remove(line);
            }
            _ => return Err("There is no such roll to change.".into()),
        }
        Ok(())
    }

    fn take<T>(&mut self, mut found: impl FnMut(&Line) -> Option<T>) -> Option<T> {
        let (place, taken) =
            self.lines.iter().enumerate().find_map(|(place, line)| Some((place, found(line)?)))?;
        self.lines.remove(place);
        Some(taken)
    }

    /// `attempt`, with the dice and the ruling that the same roller had for it before.
    pub(super) fn take_check(
        &mut self,
        roller: Option<&CreatureId>,
        attempt: &Attempt,
    ) -> Option<CheckRoll> {
        self.take(|line| match line {
            Line::Check(old)
                if old.name == attempt.name
                    && old.roller.as_ref().is_none_or(|old| Some(old) == roller) =>
            {
                let mut roll = attempt.showing(old.face.get(), old.second.map(Face::get));
                (roll.luck, roll.ruled) = (old.luck, old.ruled);
                Some(roll)
            }
            _ => None,
        })
    }

    /// The dice that were rolled under this `name` and `heading`, and what they showed.
    pub(super) fn take_throw(
        &mut self,
        name: &str,
        heading: Option<&Line>,
    ) -> Option<(Vec<Dice>, Throw)> {
        let throw = |faces: &Faces, summed| Throw { faces: faces.clone(), summed };
        let mut is_under_it = true;
        self.take(|line| match line {
            Line::About { .. } => {
                is_under_it = heading == Some(line);
                None
            }
            Line::Damage(old) if is_under_it && old.name == name => {
                Some((old.damage.dice().collect(), throw(&old.faces, old.summed)))
            }
            Line::Roll(old) if is_under_it && old.name == name => {
                Some((old.formula.dice().collect(), throw(&old.faces, old.summed)))
            }
            Line::Heading(_) => {
                is_under_it = heading.is_none();
                None
            }
            _ => None,
        })
    }

    pub(super) fn take_pool(&mut self, count: usize) -> Option<Faces> {
        self.take(|line| match line {
            Line::Pool(faces) if faces.len() == count => Some(faces.clone()),
            _ => None,
        })
    }

    pub(super) fn take_reply(&mut self, prompt: &str) -> Option<String> {
        let place = self.replies.iter().position(|(asked, _)| asked == prompt)?;
        Some(self.replies.remove(place).1)
    }
}
