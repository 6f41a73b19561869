//! A d20 check, before and after the die lands.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{
    CreatureId, Degree, DegreeOdds, Face, Modifier, ModifierType, Modifiers, Ranged, Score,
    is_default, keywords,
    words::{Number, Signed},
};

keywords! {
    #[derive(Default)]
    pub(crate) enum Luck: "a way to roll a d20" {
        #[default]
        Plain = "plain", "One die";
        Fortune = "fortune", "Fortune";
        Misfortune = "misfortune", "Misfortune";
        HeroPoint = "hero_point", "Hero Point";
    }
}

/// A check that is about to be rolled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub(crate) name: String,
    pub(crate) modifiers: Modifiers,
    pub(crate) dc: Option<i32>,
    pub(crate) luck: Luck,
    /// Makes the degree one better, as incapacitation does a save, or with −1 one worse.
    pub(crate) shift: i32,
}

impl Attempt {
    pub(crate) fn new(name: impl Into<String>, modifiers: Modifiers) -> Self {
        Self { name: name.into(), modifiers, ..Self::default() }
    }

    pub(crate) fn against(self, dc: i32) -> Self {
        Self { dc: Some(dc), ..self }
    }

    pub(crate) fn with(mut self, modifier: Modifier) -> Self {
        if modifier.value != 0 {
            self.modifiers.push(modifier);
        }
        self
    }

    /// `None` without a DC.
    pub(crate) fn odds(&self) -> Option<DegreeOdds> {
        let plain = DegreeOdds::of(self.modifiers.total(), self.dc?);
        let odds = match self.luck {
            Luck::Plain | Luck::HeroPoint => plain,
            Luck::Fortune => plain.better_of_two(),
            Luck::Misfortune => plain.worse_of_two(),
        };
        Some(odds.shifted(self.shift))
    }

    pub(super) fn showing(&self, face: i32, second: Option<i32>) -> CheckRoll {
        let term = |(modifier, _): (&Modifier, bool)| Term {
            source: modifier.source.to_string(),
            kind: (modifier.kind != ModifierType::Untyped).then_some(modifier.kind),
            value: Score::new(modifier.value),
        };
        CheckRoll {
            name: self.name.clone(),
            face: Face::new(face),
            second: second.map(Face::new),
            luck: self.luck,
            modifiers: self.modifiers.iter().map(term).collect(),
            dc: self.dc.map(Score::new),
            shift: Ranged::new(self.shift),
            ruled: None,
            roller: None,
        }
    }
}

/// `Religion +7 against DC 16`.
impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, Signed(self.modifiers.total()))?;
        self.dc.map_or(Ok(()), |dc| write!(f, " against DC {}", Number(dc)))
    }
}

/// A modifier as the log keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Term {
    source: String,
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    kind: Option<ModifierType>,
    value: Score,
}

/// A check that was rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CheckRoll {
    pub(crate) name: String,
    pub(super) face: Face,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) second: Option<Face>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) luck: Luck,
    #[serde(default, skip_serializing_if = "is_default")]
    modifiers: Vec<Term>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) dc: Option<Score>,
    #[serde(default, skip_serializing_if = "is_default")]
    shift: Ranged<-1, 1>,
    /// The GM's word, whatever the die says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ruled: Option<Degree>,
    /// A roll in a show, or from before version 3, names no one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) roller: Option<CreatureId>,
}

impl CheckRoll {
    /// The face that counts.
    pub(crate) fn natural(&self) -> i32 {
        let second = self.second.unwrap_or(self.face);
        match self.luck {
            Luck::Plain => self.face,
            Luck::Fortune => self.face.max(second),
            Luck::Misfortune => self.face.min(second),
            Luck::HeroPoint => second,
        }
        .get()
    }

    /// The d20s rolled for it. Before version 3 the first of a reroll had an entry of its own.
    pub(crate) fn new_faces(&self) -> impl Iterator<Item = i32> {
        let first = (self.luck != Luck::HeroPoint || self.roller.is_some()).then_some(self.face);
        first.into_iter().chain(self.second).map(Face::get)
    }

    fn modifiers(&self) -> Modifiers {
        let modifier = |term: &Term| {
            let kind = term.kind.unwrap_or(ModifierType::Untyped);
            Modifier::new(term.source.clone(), kind, term.value.get())
        };
        self.modifiers.iter().map(modifier).collect()
    }

    pub(crate) fn total(&self) -> i32 {
        self.natural() + self.modifiers().total()
    }

    pub(crate) fn degree(&self) -> Option<Degree> {
        let by_the_die = |dc: Score| Degree::of(self.natural(), self.modifiers().total(), dc.get());
        self.ruled.or(self.dc.map(|dc| by_the_die(dc).shifted(self.shift.get())))
    }

    /// A reroll is a fortune effect, and a roll takes only one of those.
    pub(crate) fn can_reroll(&self) -> bool {
        self.luck == Luck::Plain
    }

    /// What was attempted.
    pub(crate) fn attempt(&self) -> Attempt {
        let (name, dc) = (self.name.clone(), self.dc.map(Score::get));
        Attempt { name, modifiers: self.modifiers(), dc, luck: self.luck, shift: self.shift.get() }
    }

    pub(super) fn rerolled(&self, face: i32) -> Self {
        Self { second: Some(Face::new(face)), luck: Luck::HeroPoint, ruled: None, ..self.clone() }
    }

    /// `d20 (14) +4 Int +9 expert, DC 22`.
    pub(crate) fn working(&self) -> String {
        let mut text = match (self.luck, self.second) {
            (Luck::HeroPoint, Some(new)) => format!("d20 ({new}, rerolled from {})", self.face),
            (luck, Some(second)) => format!("d20 ({} and {second}, {luck})", self.face),
            (_, None) => format!("d20 ({})", self.face),
        };
        for (modifier, counts) in self.modifiers().iter() {
            let term = format!("{}\u{a0}{}", Signed(modifier.value), modifier.source);
            text += &if counts { format!(" {term}") } else { format!(" ({term} does not stack)") };
        }
        if let Some(dc) = self.dc {
            text += &format!(", DC\u{a0}{}", Number(dc.get()));
            if self.ruled.is_some() {
                text += ", by the GM’s word";
            } else if self.shift.get() > 0 {
                text += ", a step better by incapacitation";
            } else if self.shift.get() < 0 {
                text += ", a step worse";
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thievery(luck: Luck) -> Attempt {
        let modifiers = [
            Modifier::untyped("Dex", 4),
            Modifier::new("Frightened 2", ModifierType::Status, -2),
            Modifier::new("Clumsy 1", ModifierType::Status, -1),
        ];
        Attempt { luck, ..Attempt::new("Thievery", modifiers.into_iter().collect()).against(15) }
    }

    #[test]
    fn the_working_names_every_die_and_modifier() {
        let roll = thievery(Luck::Fortune).showing(3, Some(13));
        assert_eq!((roll.total(), roll.degree()), (15, Some(Degree::Success)));
        assert_eq!(
            roll.working().replace('\u{a0}', " "),
            "d20 (3 and 13, Fortune) +4 Dex −2 Frightened 2 (−1 Clumsy 1 does not stack), DC 15"
        );
    }

    #[test]
    fn a_reroll_stands_even_when_it_is_worse() {
        let roll = thievery(Luck::Plain).showing(12, None).rerolled(2);
        assert_eq!((roll.total(), roll.can_reroll()), (4, false));
    }

    #[test]
    fn odds_with_two_dice_match_all_four_hundred_rolls() {
        for attempt in [Luck::Fortune, Luck::Misfortune].map(thievery) {
            for (degree, chance) in attempt.odds().unwrap().iter() {
                let rolls =
                    (0..400).map(|both| attempt.showing(both / 20 + 1, Some(both % 20 + 1)));
                let matching = rolls.filter(|roll| roll.degree() == Some(degree)).count();
                assert!((chance - matching as f64 / 400.0).abs() < 1e-12);
            }
        }
    }
}
