//! Procedures that stop to ask for dice and choices.
//!
//! A procedure is a plain function of a [`Table`]. It is run on a copy of what it changes, over
//! the answers given so far, until it stops at a [`Question`]. Whoever drives it adds the answer
//! and runs it again from the top. So the app's dice, real dice and a test's script all go through
//! the same code, and a procedure that is abandoned has changed nothing.

use std::{collections::VecDeque, slice};

use super::{
    Attempt, CheckRoll, Damage, DamageRoll, Dice, Faces, Formula, FormulaRoll, Line, Luck, Throw,
};
use crate::rules::DegreeOdds;

/// What a procedure needs next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Dice {
        purpose: String,
        dice: Dice,
        odds: Option<DegreeOdds>,
        /// The id of whoever rolls, where they may have dice of their own.
        roller: Option<String>,
    },
    /// Dice that are added up, with all their parts at once.
    Sum {
        purpose: String,
        dice: Damage,
    },
    Choice {
        prompt: String,
        options: Vec<String>,
    },
    /// A choice that chance makes, unless the table rolls its own dice.
    Lot {
        prompt: String,
        options: Vec<String>,
    },
    /// Free text, which may be left blank.
    Words {
        prompt: String,
    },
}

impl Question {
    /// The answer of `die`, which is told its number of sides, if this is a matter of chance.
    pub(crate) fn by_chance(&self, mut die: impl FnMut(i32) -> i32) -> Option<Answer> {
        match self {
            Self::Dice { dice, .. } => Some(Answer::Faces(dice.roll(die))),
            Self::Sum { dice, .. } => {
                let sides = dice.dice().flat_map(|dice| vec![dice.sides; dice.count]);
                Some(Answer::Faces(sides.map(die).collect()))
            }
            Self::Lot { options, .. } => {
                Some(Answer::Option(die(options.len() as i32) as usize - 1))
            }
            Self::Choice { .. } | Self::Words { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Faces(Faces),
    /// Real dice for a [`Question::Sum`].
    Throw(Throw),
    /// Counted from 0.
    Option(usize),
    Words(String),
}

/// Why a procedure has not finished.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    Ask(Question),
    /// The rules do not allow it, for this reason.
    Refused(String),
}

impl From<String> for Stop {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}

pub(crate) type Step<T = ()> = Result<T, Stop>;

/// Hands a procedure its answers, and takes down what happens.
pub(crate) struct Table<'a> {
    answers: slice::Iter<'a, Answer>,
    /// Answers from an earlier playing, which come first. The last is for a check to reroll.
    earlier: VecDeque<Answer>,
    lines: Vec<Line>,
    awaits_gm: bool,
}

impl<'a> Table<'a> {
    /// Runs `procedure` as far as `answers` take it. The lines tell the story so far.
    pub(crate) fn run<T>(
        answers: &'a [Answer],
        procedure: impl FnOnce(&mut Self) -> Step<T>,
    ) -> (Step<T>, Vec<Line>) {
        let mut table = Self {
            answers: answers.iter(),
            earlier: VecDeque::new(),
            lines: Vec::new(),
            awaits_gm: false,
        };
        let result = procedure(&mut table).and_then(|value| table.hear_gm().map(|()| value));
        (result, table.lines)
    }

    pub(crate) fn note(&mut self, text: impl Into<String>) {
        self.lines.push(Line::Note(text.into()));
    }

    /// Puts a note among the lines from `start` on, straight after the roll that they begin with.
    pub(crate) fn note_after_roll(&mut self, start: usize, text: String) {
        let is_rolled = matches!(self.lines.get(start), Some(Line::Check(_) | Line::Pool(_)));
        self.lines.insert(start + usize::from(is_rolled), Line::Note(text));
    }

    /// How many lines the story has so far.
    pub(crate) fn told(&self) -> usize {
        self.lines.len()
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.lines.push(Line::Heading(text.into()));
    }

    pub(crate) fn alarm(&mut self, text: impl Into<String>) {
        self.lines.push(Line::Alarm(text.into()));
    }

    /// Announces something that the GM decides. They are asked once, when all else is done.
    pub(crate) fn hand_to_gm(&mut self, guidance: impl Into<String>) {
        self.alarm(guidance);
        self.awaits_gm = true;
    }

    fn hear_gm(&mut self) -> Step {
        if self.awaits_gm {
            let ruling = self.words("What does the GM say happens?")?;
            if !ruling.is_empty() {
                self.lines.push(Line::Note(format!("GM: {ruling}")));
            }
        }
        Ok(())
    }

    /// Answers what comes next from `earlier`, and rerolls the check that the last of them is for.
    pub(crate) fn reroll_after(&mut self, earlier: Vec<Answer>) {
        self.earlier = earlier.into();
    }

    fn next_answer(&mut self) -> Option<Answer> {
        self.earlier.pop_front().or_else(|| self.answers.next().cloned())
    }

    fn faces(&mut self, purpose: &str, dice: Dice, odds: Option<DegreeOdds>) -> Step<Faces> {
        match self.next_answer() {
            Some(Answer::Faces(faces)) => Ok(faces.fit([dice]).map(|()| faces)?),
            _ => {
                Err(Stop::Ask(Question::Dice { purpose: purpose.into(), dice, odds, roller: None }))
            }
        }
    }

    pub(crate) fn check(&mut self, attempt: &Attempt) -> Step<CheckRoll> {
        let dice = Dice::new(if attempt.luck == Luck::Plain { 1 } else { 2 }, 20);
        let is_rerolled = self.earlier.len() == 1;
        let faces = self.faces(&attempt.to_string(), dice, attempt.odds())?;
        let roll = attempt.showing(faces[0], faces.get(1).copied());
        self.lines.push(Line::Check(roll.clone()));
        if is_rerolled { self.reroll(&roll) } else { Ok(roll) }
    }

    /// [`Self::check`], with the dice of the one who has this id.
    pub(crate) fn check_by(&mut self, id: String, attempt: &Attempt) -> Step<CheckRoll> {
        let mut step = self.check(attempt);
        if let Err(Stop::Ask(Question::Dice { roller, .. })) = &mut step {
            *roller = Some(id);
        }
        step
    }

    /// Rolls the d20 again. The new roll takes the old one's place if that was the last line.
    pub(crate) fn reroll(&mut self, old: &CheckRoll) -> Step<CheckRoll> {
        let roll = old.rerolled(self.faces(&old.name, Dice::new(1, 20), None)?[0]);
        self.lines.pop_if(|line| matches!(line, Line::Check(last) if last == old));
        self.lines.push(Line::Check(roll.clone()));
        Ok(roll)
    }

    pub(crate) fn roll(&mut self, name: &str, formula: &Formula) -> Step<FormulaRoll> {
        let Throw { faces, summed } = match formula.dice().next() {
            Some(die) if formula.dice_count() == 1 => {
                Throw { faces: self.faces(name, die, None)?, summed: false }
            }
            _ => self.throw(name, &formula.clone().into())?,
        };
        let (name, formula) = (name.into(), formula.clone());
        let roll = FormulaRoll { name, formula, faces, at_least_one: false, summed };
        self.lines.push(Line::Roll(roll.clone()));
        Ok(roll)
    }

    /// Rolls damage or healing, which the log then offers to apply to anyone.
    pub(crate) fn damage(&mut self, name: &str, damage: &Damage) -> Step<DamageRoll> {
        let Throw { faces, summed } = self.throw(name, damage)?;
        let roll =
            DamageRoll { name: name.into(), damage: damage.clone(), faces, summed, applied: false };
        self.lines.push(Line::Damage(roll.clone()));
        Ok(roll)
    }

    /// Says that the damage or healing rolled last, if any was, has reached someone.
    pub(crate) fn mark_applied(&mut self) {
        for line in self.lines.iter_mut().rev() {
            if let Line::Damage(roll) = line {
                roll.applied = true;
                return;
            }
        }
    }

    fn throw(&mut self, purpose: &str, dice: &Damage) -> Step<Throw> {
        if dice.dice().next().is_none() {
            return Ok(Throw::default());
        }
        let throw = match self.next_answer() {
            Some(Answer::Faces(faces)) => Throw { faces, summed: false },
            Some(Answer::Throw(throw)) => throw,
            _ => {
                return Err(Stop::Ask(Question::Sum {
                    purpose: purpose.into(),
                    dice: dice.clone(),
                }));
            }
        };
        throw.faces.fit(dice.dice())?;
        Ok(throw)
    }

    /// Rolls six-sided dice that are read one by one.
    pub(crate) fn pool(&mut self, purpose: &str, count: usize) -> Step<Faces> {
        let faces = self.faces(purpose, Dice::new(count, 6), None)?;
        self.lines.push(Line::Pool(faces.clone()));
        Ok(faces)
    }

    /// The value that goes with the chosen label.
    pub(crate) fn choose<T>(
        &mut self,
        prompt: impl Into<String>,
        options: impl IntoIterator<Item = (impl ToString, T)>,
    ) -> Step<T> {
        self.select(options, |options| Question::Choice { prompt: prompt.into(), options })
    }

    /// Like [`Self::choose`], but at random.
    pub(crate) fn draw<T>(
        &mut self,
        prompt: impl Into<String>,
        options: impl IntoIterator<Item = (impl ToString, T)>,
    ) -> Step<T> {
        self.select(options, |options| Question::Lot { prompt: prompt.into(), options })
    }

    fn select<T>(
        &mut self,
        options: impl IntoIterator<Item = (impl ToString, T)>,
        question: impl FnOnce(Vec<String>) -> Question,
    ) -> Step<T> {
        let (labels, values): (Vec<_>, Vec<_>) =
            options.into_iter().map(|(label, value)| (label.to_string(), value)).unzip();
        let answer = if values.len() <= 1 { Some(Answer::Option(0)) } else { self.next_answer() };
        let Some(Answer::Option(index)) = answer else { return Err(Stop::Ask(question(labels))) };
        values
            .into_iter()
            .nth(index)
            .ok_or_else(|| Stop::Refused("There is no such choice.".into()))
    }

    pub(crate) fn words(&mut self, prompt: impl Into<String>) -> Step<String> {
        match self.next_answer() {
            Some(Answer::Words(text)) => Ok(text.trim().into()),
            _ => Err(Stop::Ask(Question::Words { prompt: prompt.into() })),
        }
    }
}

/// Plays a procedure on `state` to its end, and returns its log as text.
///
/// Each of `replies` is faces, or part of an option's label. The GM stays silent unless the next
/// reply starts with `GM `. Panics unless the replies are exactly what is asked for.
#[cfg(test)]
pub(crate) fn script<S: Clone>(
    state: &mut S,
    replies: &[&str],
    procedure: impl Fn(&mut S, &mut Table<'_>) -> Step,
) -> String {
    let mut replies = replies.iter().peekable();
    let mut answers = Vec::new();
    loop {
        let mut copy = state.clone();
        let (result, lines) = Table::run(&answers, |table| procedure(&mut copy, table));
        let log = crate::rules::words::join(lines, "\n");
        answers.push(match result {
            Ok(()) => {
                assert_eq!(replies.next(), None, "never asked for, after:\n{log}");
                *state = copy;
                return log;
            }
            Err(Stop::Refused(reason)) => panic!("refused: {reason}"),
            Err(Stop::Ask(Question::Words { .. })) => {
                let ruling = replies.next_if(|reply| reply.starts_with("GM "));
                Answer::Words(ruling.map_or("", |reply| &reply[3..]).into())
            }
            Err(Stop::Ask(question)) => {
                let reply = replies.next().unwrap_or_else(|| panic!("{question:?} after:\n{log}"));
                match &question {
                    Question::Choice { options, .. } | Question::Lot { options, .. } => {
                        let index = options.iter().position(|label| label.contains(reply));
                        Answer::Option(index.unwrap_or_else(|| panic!("{reply}: {question:?}")))
                    }
                    _ => Answer::Faces(reply.parse().expect("faces")),
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gamble(table: &mut Table<'_>) -> Step<i32> {
        let roll = table.roll("Stake", &"2d6+d4".parse()?)?.total();
        Ok(roll * table.choose("Double?", [("No", 1), ("Yes", 2)])?)
    }

    #[test]
    fn a_procedure_asks_for_one_thing_at_a_time() {
        let mut answers = Vec::new();
        let mut asked = Vec::new();
        let result = loop {
            match Table::run(&answers, gamble).0 {
                Err(Stop::Ask(question)) => {
                    answers.push(question.by_chance(|sides| sides).unwrap_or(Answer::Option(1)));
                    asked.push(question);
                }
                result => break result,
            }
        };
        assert_eq!((result, asked.len()), (Ok(32), 2));
    }

    #[test]
    fn faces_that_do_not_fit_are_refused() {
        let answers = [Answer::Faces([7, 1, 1].into_iter().collect())];
        assert_eq!(Table::run(&answers, gamble).0, Err(Stop::Refused("A d6 has no 7.".into())));
    }
}
