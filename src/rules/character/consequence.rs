//! What the table writes itself: a level of Saturation or Malignancy, a Surge, Panic, a geas.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Amount, Condition, NamedModifier, Scope, SheetEffect, Stat, name_or_more::name_or_more,
};
use crate::rules::{Keyword, ModifierType, Traits, dice::Damage, fold, is_default, words::join};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, remote = "Self")]
pub(crate) struct Consequence {
    pub(crate) text: String,
    /// Dealt once, as it begins.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) damage: Option<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) effect: Box<SheetEffect>,
    /// Narrows what the surroundings do to creatures with any of these traits.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) only: Traits,
}

name_or_more!(Consequence, text, "some words, or what they do");

impl Consequence {
    pub(crate) fn named(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// From the GM's words. Only a whole clause counts, so that `dead leaves fall` kills no one:
    /// `Her hair ignites: 1d6 fire, Frightened 1 and −2 to Perception for 3 rounds`.
    pub(crate) fn read(words: &str) -> Self {
        let mut read = Self::named(words.trim());
        let lower = words.to_lowercase().replace(['−', '–'], "-");
        let clauses = lower.split([',', ';', ':', '.', '\n']).flat_map(|one| one.split(" and "));
        for clause in clauses.map(str::trim) {
            let (clause, rounds) = without_duration(clause);
            read.effect.rounds = rounds.unwrap_or(read.effect.rounds);
            if let Some((condition, value)) = condition(clause) {
                read.effect.conditions.add(&[(condition, value)].into_iter().collect());
            } else if let Some(modifier) = modifier(clause) {
                read.effect.modifiers.push(modifier);
            } else if let Some(more) = damage(clause) {
                let parts = read.damage.iter().chain([&more]).flat_map(Damage::parts);
                read.damage = Damage::new(parts.cloned().collect()).ok().or(read.damage);
            }
        }
        read
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && !self.does_anything()
    }

    /// Beyond its words.
    pub(crate) fn does_anything(&self) -> bool {
        self.damage.is_some() || self.effect.does_anything()
    }

    pub(crate) fn falls_on(&self, traits: &Traits) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| traits.has(name))
    }

    /// Its effect, switched on under this name, and with its words.
    pub(crate) fn effect_named(&self, name: impl Into<String>) -> SheetEffect {
        SheetEffect { name: name.into(), on: true, text: self.text.clone(), ..*self.effect.clone() }
    }

    /// Its damage alone, for one whose effect is a standing one.
    pub(crate) fn onset(&self) -> Self {
        Self { damage: self.damage.clone(), ..Self::default() }
    }

    /// All that it does.
    pub(crate) fn summary(&self) -> String {
        let parts = self.damage.iter().map(Damage::to_string).chain([self.effect.summary()]);
        join(parts.filter(|part| !part.is_empty()), "; ")
    }
}

/// Its words, and then what it does unless they say just that.
impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.text.trim(), self.summary().as_str()) {
            ("", summary) => f.write_str(summary),
            (text, summary) if summary.is_empty() || *self == Self::read(text) => f.write_str(text),
            (text, summary) => write!(f, "{text} ({summary})"),
        }
    }
}

fn without_duration(clause: &str) -> (&str, Option<Amount>) {
    let (before, duration) = clause.rsplit_once("for ").unwrap_or(("", clause));
    let rounds = duration.split_once(' ').and_then(|(number, unit)| {
        let number = if ["a", "an", "one"].contains(&number) { 1 } else { number.parse().ok()? };
        let units = [("round", 1), ("minute", 10), ("hour", 600)];
        let (_, each) = units.into_iter().find(|(name, _)| *name == unit.trim_end_matches('s'))?;
        Some(Amount::new(i32::saturating_mul(number, each)))
    });
    if rounds.is_some() { (before.trim_end(), rounds) } else { (clause, None) }
}

fn condition(clause: &str) -> Option<(Condition, i32)> {
    let name = clause.trim_end_matches(|last: char| last.is_ascii_digit());
    let value = clause[name.len()..].parse().unwrap_or(1);
    let known = Condition::from(name.trim().to_owned());
    (matches!(known, Condition::Known(_)) && value > 0).then_some((known, value))
}

/// `-2 to will`, `+1 status to all checks`.
fn modifier(clause: &str) -> Option<NamedModifier> {
    let (value, rest) = clause.split_once(' ').filter(|_| clause.starts_with(['+', '-']))?;
    let typed =
        rest.split_once(' ').and_then(|(first, to)| Some((ModifierType::parse(first)?, to)));
    let (kind, to) = typed.unwrap_or((ModifierType::Untyped, rest));
    let to = to.trim_start_matches("to ");
    let by_label = Stat::ALL.iter().find(|stat| fold(stat.label()) == fold(to));
    let to = by_label.map(|&stat| stat.into()).or_else(|| Scope::try_from(to.to_owned()).ok())?;
    Some(NamedModifier::new("", vec![to], kind, value.parse().ok()?))
}

/// A bare number is not damage.
fn damage(clause: &str) -> Option<Damage> {
    let dice = clause.trim_end_matches(" damage");
    let is_a_number = dice.starts_with(|first: char| first.is_ascii_digit());
    let read: Damage = dice.parse().ok().filter(|_| is_a_number)?;
    (read.plain().is_none() || dice != clause).then_some(read)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_clauses_of_the_gms_words_do_anything() {
        for (words, does) in [
            (
                "Her hair ignites: 1d6 fire, Frightened 1 and −2 to Perception for 3 rounds.",
                "1d6 fire; Frightened 1; −2 untyped to Perception; for 3 rounds",
            ),
            ("PRONE; 4 damage", "4; Prone"),
            ("Off-guard, -1 status AC, a minute", "Off-guard; −1 status to AC; for 10 rounds"),
            ("Dead leaves fall, 3 crows watch for a sign, 7", ""),
        ] {
            assert_eq!(Consequence::read(words).summary(), does);
        }
    }

    #[test]
    fn bare_words_are_a_plain_string_in_a_file() {
        let words: Consequence = serde_json::from_str(r#""Prone""#).unwrap();
        assert!(!words.does_anything());
        assert_eq!(serde_json::to_string(&words).unwrap(), r#""Prone""#);
        let more = Consequence::read("Prone");
        assert_eq!(more, serde_json::from_str(&serde_json::to_string(&more).unwrap()).unwrap());
    }
}
