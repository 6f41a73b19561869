//! Procedures that stop to ask for dice and choices.
//!
//! A procedure is a plain function of a [`Table`]. It is run on a copy of what it changes, over
//! the answers given so far, until it stops at a [`Question`]. Whoever drives it adds the answer
//! and runs it again from the top. So the app's dice, real dice and a test's script all go through
//! the same code, and a procedure that is abandoned has changed nothing.

use std::slice;

use super::{
    Attempt, CheckRoll, Damage, DamageRoll, Dice, Faces, Formula, FormulaRoll, Line, Luck, Throw,
    Transcript,
};
use crate::rules::{CreatureId, DegreeOdds, words::join};

/// What a procedure needs next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Dice {
        purpose: String,
        dice: Dice,
        odds: Option<DegreeOdds>,
        roller: Option<Box<CreatureId>>,
    },
    /// Checks that are rolled at the same time. Each takes an answer of its own, in this order.
    Several(Vec<Self>),
    /// Dice that are added up, with all their parts at once.
    Sum {
        purpose: String,
        dice: Damage,
        roller: Option<Box<CreatureId>>,
    },
    Choice {
        prompt: String,
        options: Vec<String>,
    },
    /// Any number of the options, each of which starts ticked or not.
    SomeOf {
        prompt: String,
        options: Vec<(String, bool)>,
    },
    /// A choice that chance makes, unless the table rolls its own dice.
    Lot {
        prompt: String,
        options: Vec<String>,
        roller: Option<Box<CreatureId>>,
    },
    /// Free text, which may be left blank.
    Words {
        prompt: String,
    },
}

impl Question {
    /// Those that it is made of, in the order of their answers.
    pub(crate) fn each(&self) -> &[Self] {
        match self {
            Self::Several(all) => all,
            _ => slice::from_ref(self),
        }
    }

    /// The one that the next answer is for.
    fn first(&self) -> &Self {
        self.each().first().unwrap_or(self)
    }

    /// Whose dice the next answer comes from, if they are one creature's.
    pub(crate) fn roller(&self) -> Option<&CreatureId> {
        match self.first() {
            Self::Dice { roller, .. } | Self::Sum { roller, .. } | Self::Lot { roller, .. } => {
                roller.as_deref()
            }
            Self::Several(_) | Self::Choice { .. } | Self::SomeOf { .. } | Self::Words { .. } => {
                None
            }
        }
    }

    /// The answer of `die`, which is told its number of sides, if this is a matter of chance.
    pub(crate) fn by_chance(&self, mut die: impl FnMut(i32) -> i32) -> Option<Answer> {
        match self.first() {
            Self::Dice { dice, .. } => Some(Answer::Faces(dice.roll(die))),
            Self::Sum { dice, .. } => {
                let sides = dice.dice().flat_map(|dice| vec![dice.sides; dice.count]);
                Some(Answer::Faces(sides.map(die).collect()))
            }
            Self::Lot { options, .. } => {
                Some(Answer::Option(die(options.len() as i32) as usize - 1))
            }
            Self::Several(_) | Self::Choice { .. } | Self::SomeOf { .. } | Self::Words { .. } => {
                None
            }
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
    Options(Vec<usize>),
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
    /// From an earlier playing. What it answers is not asked again.
    earlier: Transcript,
    lines: Vec<Line>,
    replies: Vec<(String, String)>,
    /// The heading of the creature that the next line is about, and that of the last line.
    subject: Option<Line>,
    headed: Option<Line>,
    /// Whose dice are rolled next.
    roller: Option<CreatureId>,
    awaits_gm: bool,
    /// The subject when something was handed to the GM.
    gm_subject: Option<Line>,
}

impl<'a> Table<'a> {
    /// Runs `procedure` as far as `answers` take it. The lines tell the story so far.
    pub(crate) fn run<T>(
        answers: &'a [Answer],
        procedure: impl FnOnce(&mut Self) -> Step<T>,
    ) -> (Step<T>, Vec<Line>) {
        let (result, record) = Self::run_again(Transcript::default(), answers, procedure);
        (result, record.lines)
    }

    /// [`Self::run`], with the dice and the choices of an `earlier` playing wherever they still fit.
    pub(crate) fn run_again<T>(
        earlier: Transcript,
        answers: &'a [Answer],
        procedure: impl FnOnce(&mut Self) -> Step<T>,
    ) -> (Step<T>, Transcript) {
        let (lines, replies) = (Vec::new(), Vec::new());
        let mut table = Self {
            answers: answers.iter(),
            earlier,
            lines,
            replies,
            subject: None,
            headed: None,
            roller: None,
            awaits_gm: false,
            gm_subject: None,
        };
        let result = procedure(&mut table).and_then(|value| table.hear_gm().map(|_| value));
        (result, Transcript { lines: table.lines, replies: table.replies })
    }

    pub(crate) fn roll_for(&mut self, roller: &CreatureId) {
        self.roller = Some(roller.clone());
    }

    pub(crate) fn roller(&self) -> Option<&CreatureId> {
        self.roller.as_ref()
    }

    /// Whether `who` has failed a check in the story so far.
    pub(crate) fn has_failed(&self, who: &CreatureId) -> bool {
        self.lines.iter().any(|line| {
            matches!(line, Line::Check(roll) if roll.roller.as_ref() == Some(who)
                && roll.degree().is_some_and(|degree| !degree.succeeded()))
        })
    }

    /// Says whose story this is. Only an enemy's needs a line for that, to be kept from the players.
    pub(crate) fn open_with(&mut self, id: &CreatureId, name: &str, hidden: bool) {
        self.turn_to(id, name, hidden);
        self.headed = self.subject.clone();
        self.lines.extend(self.subject.clone().filter(|_| id.is_an_enemy()));
    }

    /// Makes the next lines, and the next dice, those of a creature.
    pub(crate) fn turn_to(&mut self, id: &CreatureId, name: &str, hidden: bool) {
        self.roll_for(id);
        self.subject = Some(Line::About { id: id.clone(), name: name.into(), hidden });
    }

    /// A creature gets its heading only once there is something to say of it.
    fn write(&mut self, line: Line) {
        if self.headed != self.subject {
            self.headed = self.subject.clone();
            self.lines.extend(self.subject.clone());
        }
        self.lines.push(line);
    }

    pub(crate) fn note(&mut self, text: impl Into<String>) {
        self.write(Line::Note(text.into()));
    }

    /// Puts a note among the lines from `start` on, straight after the roll that they begin with.
    pub(crate) fn note_after_roll(&mut self, start: usize, text: String) {
        match self.lines.get(start) {
            Some(Line::Check(_) | Line::Pool(_)) => self.lines.insert(start + 1, Line::Note(text)),
            _ => self.lines.insert(start, Line::Note(text)),
        }
    }

    /// How many lines the story has so far.
    pub(crate) fn told(&self) -> usize {
        self.lines.len()
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        (self.subject, self.headed) = (None, None);
        self.lines.push(Line::Heading(text.into()));
    }

    pub(crate) fn alarm(&mut self, text: impl Into<String>) {
        self.write(Line::Alarm(text.into()));
    }

    /// Announces something that the GM decides. They are asked once, when all else is done.
    pub(crate) fn hand_to_gm(&mut self, guidance: impl Into<String>) {
        self.alarm(guidance);
        (self.awaits_gm, self.gm_subject) = (true, self.subject.clone());
    }

    /// The GM's words, if anything has been handed to them. The story turns back to whom it befell.
    pub(crate) fn hear_gm(&mut self) -> Step<Option<String>> {
        if !std::mem::take(&mut self.awaits_gm) {
            return Ok(None);
        }
        if let Some(Line::About { id, name, hidden }) = self.gm_subject.take() {
            self.turn_to(&id, &name, hidden);
        }
        let ruling = self.words("What does the GM say happens?")?;
        if !ruling.is_empty() {
            self.note(format!("GM: {ruling}"));
        }
        Ok(Some(ruling))
    }

    fn faces(&mut self, purpose: &str, dice: Dice, odds: Option<DegreeOdds>) -> Step<Faces> {
        match self.answers.next() {
            Some(Answer::Faces(faces)) => Ok(faces.fit([dice]).map(|()| faces.clone())?),
            _ => {
                let (purpose, roller) = (purpose.into(), self.roller.clone().map(Box::new));
                Err(Stop::Ask(Question::Dice { purpose, dice, odds, roller }))
            }
        }
    }

    pub(crate) fn check(&mut self, attempt: &Attempt) -> Step<CheckRoll> {
        let roll = self.untold_check(attempt)?;
        self.tell(roll.clone());
        Ok(roll)
    }

    /// [`Self::check`], by another `roller` than the rest.
    pub(crate) fn check_by(
        &mut self,
        roller: impl Into<CreatureId>,
        attempt: &Attempt,
    ) -> Step<CheckRoll> {
        let usual = self.roller.replace(roller.into());
        let roll = self.check(attempt);
        self.roller = usual;
        roll
    }

    pub(crate) fn tell(&mut self, roll: CheckRoll) {
        self.write(Line::Check(roll));
    }

    fn untold_check(&mut self, attempt: &Attempt) -> Step<CheckRoll> {
        let mut roll = match self.earlier.take_check(self.roller.as_ref(), attempt) {
            Some(old) if old.luck == Luck::HeroPoint && old.second.is_none() => {
                old.rerolled(self.faces(&attempt.to_string(), Dice::new(1, 20), attempt.odds())?[0])
            }
            Some(old) => old,
            None => {
                let dice = Dice::new(if attempt.luck == Luck::Plain { 1 } else { 2 }, 20);
                let faces = self.faces(&attempt.to_string(), dice, attempt.odds())?;
                attempt.showing(faces[0], faces.get(1).copied())
            }
        };
        roll.roller.clone_from(&self.roller);
        Ok(roll)
    }

    /// Checks by several creatures, which are asked for together, for the caller to [`Self::tell`].
    pub(crate) fn untold_checks(
        &mut self,
        attempts: &[(&CreatureId, &Attempt)],
    ) -> Step<Vec<CheckRoll>> {
        let (usual, mut rolls, mut open) = (self.roller.take(), Vec::new(), Vec::new());
        for (roller, attempt) in attempts {
            self.roll_for(roller);
            match self.untold_check(attempt) {
                Ok(roll) => rolls.push(roll),
                Err(Stop::Ask(question)) => open.push(question),
                Err(refusal) => return Err(refusal),
            }
        }
        self.roller = usual;
        match open.len() {
            0 => Ok(rolls),
            1 => Err(Stop::Ask(open.remove(0))),
            _ => Err(Stop::Ask(Question::Several(open))),
        }
    }

    pub(crate) fn roll(&mut self, name: &str, formula: &Formula) -> Step<FormulaRoll> {
        let Throw { faces, summed } = match formula.dice().next() {
            Some(die) if formula.dice_count() == 1 => {
                match self
                    .earlier
                    .take_throw(name, self.subject.as_ref())
                    .filter(|(old, _)| *old == [die])
                {
                    Some((_, throw)) => throw,
                    None => Throw { faces: self.faces(name, die, None)?, summed: false },
                }
            }
            _ => self.throw(name, &formula.clone().into())?,
        };
        let (name, formula) = (name.into(), formula.clone());
        let roll = FormulaRoll { name, formula, faces, at_least_one: false, summed };
        self.write(Line::Roll(roll.clone()));
        Ok(roll)
    }

    /// Rolls damage or healing, which the log then offers to apply to anyone.
    pub(crate) fn damage(&mut self, name: &str, damage: &Damage) -> Step<DamageRoll> {
        let Throw { faces, summed } = self.throw(name, damage)?;
        let roll =
            DamageRoll { name: name.into(), damage: damage.clone(), faces, summed, applied: false };
        self.write(Line::Damage(roll.clone()));
        Ok(roll)
    }

    /// `damage` with its dice rolled. A plain number takes no line in the log.
    pub(crate) fn damage_or_number(&mut self, name: &str, damage: &Damage) -> Step<Damage> {
        if damage.dice().next().is_none() {
            return Ok(damage.showing(&[]));
        }
        Ok(self.damage(name, damage)?.result())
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

    /// Dice that were rolled before stay, as far as the same ones are called for: a hit that
    /// becomes critical asks only for its deadly die.
    fn throw(&mut self, purpose: &str, dice: &Damage) -> Step<Throw> {
        let (old_dice, old) =
            self.earlier.take_throw(purpose, self.subject.as_ref()).unwrap_or_default();
        let (mut old_dice, mut kept) = (old_dice.as_slice(), 0);
        let mut parts = dice.parts_at_once().peekable();
        while let Some(part) =
            parts.next_if(|part| old_dice.starts_with(&part.formula.dice().collect::<Vec<_>>()))
        {
            old_dice = &old_dice[part.formula.dice().count()..];
            kept += part.formula.dice_count();
        }
        let old = Throw {
            faces: old.faces.iter().copied().take(kept).collect(),
            summed: old.summed && kept > 0,
        };
        let rest = if kept == 0 { Ok(dice.clone()) } else { Damage::new(parts.cloned().collect()) };
        let Some(rest) = rest.ok().filter(|rest| rest.dice().next().is_some()) else {
            return Ok(old);
        };
        let new = match self.answers.next().cloned() {
            Some(Answer::Faces(faces)) => Throw { faces, summed: false },
            Some(Answer::Throw(throw)) => throw,
            _ => {
                let (purpose, roller) = (purpose.into(), self.roller.clone().map(Box::new));
                return Err(Stop::Ask(Question::Sum { purpose, dice: rest, roller }));
            }
        };
        new.faces.fit(rest.dice())?;
        Ok([old, new].into_iter().collect())
    }

    /// Rolls six-sided dice that are read one by one.
    pub(crate) fn pool(&mut self, purpose: &str, count: usize) -> Step<Faces> {
        let faces = match self.earlier.take_pool(count) {
            Some(faces) => faces,
            None => self.faces(purpose, Dice::new(count, 6), None)?,
        };
        self.write(Line::Pool(faces.clone()));
        Ok(faces)
    }

    /// The value that goes with the chosen label.
    pub(crate) fn choose<T>(
        &mut self,
        prompt: impl Into<String>,
        options: impl IntoIterator<Item = (impl ToString, T)>,
    ) -> Step<T> {
        self.select(prompt.into(), options, false)
    }

    /// The values that go with the ticked labels. Each option says whether it starts ticked.
    pub(crate) fn choose_some<T>(
        &mut self,
        prompt: impl Into<String>,
        options: impl IntoIterator<Item = (impl ToString, bool, T)>,
    ) -> Step<Vec<T>> {
        let split = |(label, is_ticked, value): (_, _, T)| {
            ((ToString::to_string(&label), is_ticked), value)
        };
        let (options, values): (Vec<(String, bool)>, Vec<T>) =
            options.into_iter().map(split).unzip();
        let prompt = prompt.into();
        let places = 0..options.len();
        let ticked: Vec<_> = match self.earlier.take_reply(&prompt) {
            _ if options.is_empty() => Vec::new(),
            Some(labels) => {
                places.filter(|&at| labels.lines().any(|label| label == options[at].0)).collect()
            }
            None => match self.answers.next() {
                Some(Answer::Options(ticked)) => places.filter(|at| ticked.contains(at)).collect(),
                _ => return Err(Stop::Ask(Question::SomeOf { prompt, options })),
            },
        };
        self.replies.push((prompt, join(ticked.iter().map(|&at| &options[at].0), "\n")));
        let chosen = values.into_iter().enumerate().filter(|(at, _)| ticked.contains(at));
        Ok(chosen.map(|(_, value)| value).collect())
    }

    /// Like [`Self::choose`], but at random.
    pub(crate) fn draw<T>(
        &mut self,
        prompt: impl Into<String>,
        options: impl IntoIterator<Item = (impl ToString, T)>,
    ) -> Step<T> {
        self.select(prompt.into(), options, true)
    }

    fn select<T>(
        &mut self,
        prompt: String,
        options: impl IntoIterator<Item = (impl ToString, T)>,
        is_by_chance: bool,
    ) -> Step<T> {
        let (labels, mut values): (Vec<_>, Vec<_>) =
            options.into_iter().map(|(label, value)| (label.to_string(), value)).unzip();
        Ok(values.swap_remove(self.option(prompt, labels, is_by_chance)?))
    }

    fn option(&mut self, prompt: String, options: Vec<String>, is_by_chance: bool) -> Step<usize> {
        let earlier = self.earlier.take_reply(&prompt);
        let index = match options.iter().position(|label| Some(label) == earlier.as_ref()) {
            Some(index) => index,
            None if options.len() <= 1 => 0,
            None => match self.answers.next() {
                Some(&Answer::Option(index)) => index,
                _ if is_by_chance => {
                    return Err(Stop::Ask(Question::Lot {
                        prompt,
                        options,
                        roller: self.roller.clone().map(Box::new),
                    }));
                }
                _ => return Err(Stop::Ask(Question::Choice { prompt, options })),
            },
        };
        let label = options.get(index).ok_or_else(|| "There is no such choice.".to_owned())?;
        self.replies.push((prompt, label.clone()));
        Ok(index)
    }

    pub(crate) fn words(&mut self, prompt: impl Into<String>) -> Step<String> {
        let prompt = prompt.into();
        let text = match self.earlier.take_reply(&prompt) {
            Some(text) => text,
            None => match self.answers.next() {
                Some(Answer::Words(text)) => text.trim().into(),
                _ => return Err(Stop::Ask(Question::Words { prompt })),
            },
        };
        self.replies.push((prompt, text.clone()));
        Ok(text)
    }
}

/// Plays a procedure on `state` to its end, and returns its log as text.
///
/// Each of `replies` is faces, part of an option's label, or the labels to tick with commas between
/// (`as ticked` changes none). The GM stays silent unless the next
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
        let log = join(lines, "\n");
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
                    Question::SomeOf { options, .. } => {
                        let is_meant = |(label, is_ticked): &(String, bool)| match *reply {
                            "as ticked" => *is_ticked,
                            labels => labels.split(", ").any(|meant| meant == label),
                        };
                        Answer::Options(
                            (0..options.len()).filter(|&at| is_meant(&options[at])).collect(),
                        )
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
