//! Reads dice with words among them, as people type them here and into other rollers.

use std::str::FromStr;

use super::{Damage, DamageCategory, DamagePart, DamageType, Formula, token::sign};
use crate::rules::{Keyword, Traits, refuse};

const LONGEST_TEXT: usize = 2000;
const COMMANDS: [&str; 5] = ["/r", "/roll", "!r", "!roll", "roll"];
const FILLERS: [&str; 4] = ["damage", "dmg", "and", "plus"];
/// Other rollers give these a meaning, so they must not pass for a label.
const OPERATORS: [&str; 13] =
    ["k", "kh", "kl", "dl", "dh", "x", "r", "rr", "ro", "adv", "dis", "advantage", "disadvantage"];
/// These ask for something too, though each word alone may start a name.
const INSTRUCTIONS: [&str; 9] = [
    "keep highest",
    "keep lowest",
    "drop highest",
    "drop lowest",
    "fortune",
    "misfortune",
    "half",
    "halved",
    "doubled",
];

/// What was typed in the dice box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LabelledDice {
    pub(crate) dice: Damage,
    pub(crate) label: String,
}

impl LabelledDice {
    pub(crate) fn title(&self) -> String {
        if self.label.is_empty() { self.dice.to_string() } else { self.label.clone() }
    }
}

impl FromStr for LabelledDice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = match text.trim().split_once(' ') {
            Some((command, rest)) if COMMANDS.contains(&command.to_lowercase().as_str()) => rest,
            _ => text,
        };
        let (text, comment) = text.split_once('#').unwrap_or((text, ""));
        let (dice, rest) = read(text)?;
        if is_an_instruction(rest) || has_a_term(rest) {
            return Err(format!(
                "“{}” is neither dice nor a type of damage. If it is a label, put a # before it.",
                rest.trim()
            ));
        }
        let label = format!("{} {}", rest.trim().trim_end_matches(']'), comment.trim());
        Ok(Self { dice, label: label.trim().into() })
    }
}

impl FromStr for Damage {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match read(text)? {
            (damage, "") => Ok(damage),
            (_, rest) => {
                Err(format!("“{}” is not a type of damage, such as fire.", first_piece(rest)))
            }
        }
    }
}

impl TryFrom<String> for Damage {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Some dice and numbers, and the words after them.
#[derive(Default)]
struct Phrase {
    formula: String,
    kind: Option<DamageType>,
    category: Option<DamageCategory>,
}

impl Phrase {
    fn has_words(&self) -> bool {
        self.kind.is_some() || self.category.is_some()
    }

    fn first_sign(&self) -> Option<char> {
        self.formula.chars().next().and_then(sign)
    }

    fn scales(&self) -> bool {
        matches!(self.first_sign(), Some('×' | '/'))
    }

    /// Whether it only carries on the phrase before, as the 4 does in `1d8 slashing + 4`.
    fn is_continuation(&self) -> bool {
        let adds_dice = self.formula.contains(['d', 'D'])
            && !matches!(self.first_sign(), Some('−' | '×' | '/'));
        !self.has_words() && !adds_dice
    }

    fn part(self) -> Result<DamagePart, String> {
        let formula: Formula = self.formula.trim_start_matches('+').parse()?;
        let (kind, category) = (self.kind.unwrap_or_default(), self.category.unwrap_or_default());
        Ok(DamagePart { formula, kind, category })
    }
}

/// The damage that `text` starts with, and the rest from the first word that is no part of it.
fn read(text: &str) -> Result<(Damage, &str), String> {
    if text.len() > LONGEST_TEXT {
        return Err("That is too long: the limit is 2,000 characters.".into());
    }
    let (mut phrases, mut phrase) = (Vec::new(), Phrase::default());
    let (mut critical, mut nonlethal, mut traits) = (false, false, Vec::new());
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let written = leading_trait(rest).filter(|_| !phrase.formula.is_empty());
        let piece = written.unwrap_or_else(|| first_piece(rest));
        let word = piece.to_lowercase();
        if written.is_some() {
            traits.push(word);
        } else if !is_word(&word) || phrase.formula.is_empty() {
            if phrase.has_words() {
                phrases.push(std::mem::take(&mut phrase));
            }
            phrase.formula += &format!("{piece} ");
        } else if let Some(kind) = DamageType::read(&word).filter(|_| phrase.kind.is_none()) {
            phrase.kind = Some(kind);
        } else if let Some(category) = DamageCategory::parse(&word) {
            phrase.category = Some(category);
        } else if word == "critical" || word == "crit" {
            critical = true;
        } else if word == "nonlethal" {
            nonlethal = true;
        } else if !FILLERS.contains(&word.as_str()) {
            break;
        }
        rest = rest[piece.len()..].trim_start_matches(is_gap);
    }
    refuse(
        phrase.scales() && phrases.len() > 1,
        "Multiply or divide each type by itself, as in 2d6 / 2 fire + 1d6 / 2 cold.",
    )?;
    match phrases.last_mut() {
        Some(last) if phrase.is_continuation() && phrase.scales() => {
            last.formula = format!("({}) {}", last.formula, phrase.formula);
        }
        Some(last) if phrase.is_continuation() => last.formula += &phrase.formula,
        Some(last) if !phrase.has_words() && last.category == Some(DamageCategory::Healing) => {
            last.formula += &phrase.formula
        }
        _ => phrases.push(phrase),
    }
    let parts = phrases.into_iter().map(Phrase::part).collect::<Result<_, _>>()?;
    let mut damage = Damage::new(parts)?;
    (damage.critical, damage.nonlethal) = (critical, nonlethal);
    Ok((damage.with_traits(&traits.into()), rest))
}

/// The material or trait of damage that `text` starts with, as it is typed.
fn leading_trait(text: &str) -> Option<&str> {
    Damage::TRAITS.iter().find_map(|name| {
        let (start, rest) = text.split_at_checked(name.len())?;
        (Traits::spelling(start) == *name && !rest.starts_with(char::is_alphanumeric))
            .then_some(start)
    })
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || "[],".contains(letter)
}

/// A sign, or all that comes before the next sign or gap.
fn first_piece(text: &str) -> &str {
    let length = match text.chars().next() {
        Some(first) if sign(first).is_some() => first.len_utf8(),
        _ => text.find(|letter| is_gap(letter) || sign(letter).is_some()).unwrap_or(text.len()),
    };
    &text[..length]
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(char::is_alphabetic) && !starts_with_a_value(piece)
}

fn starts_with_a_value(text: &str) -> bool {
    let digits = text.strip_prefix(['d', 'D']).unwrap_or(text);
    digits.starts_with(|letter: char| letter.is_ascii_digit() || letter == '%')
}

fn is_an_instruction(text: &str) -> bool {
    let text = text.to_lowercase();
    let text = text.trim_start_matches("with ");
    let is_padding = |letter: char| !letter.is_alphabetic();
    OPERATORS.contains(&first_piece(text).trim_end_matches(is_padding))
        || INSTRUCTIONS.contains(&text.trim_end_matches(is_padding))
}

/// Whether `text` works a number into the total, which a label would swallow.
fn has_a_term(text: &str) -> bool {
    let is_operator = |letter| matches!(sign(letter), Some('+' | '−' | '×' | '/'));
    text.split(is_operator).skip(1).any(|after| starts_with_a_value(after.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_other_rollers_take() {
        for (typed, dice, label) in [
            ("4d6k3", "4d6kh3", ""),
            ("4d6dl1", "4d6kh3", ""),
            ("4d6d1", "4d6kh3", ""),
            ("2d20dh", "2d20kl1", ""),
            ("2d6 fire + 1d4", "2d6 fire + 1d4 untyped", ""),
            ("1d8 slashing + 4", "1d8 + 4 slashing", ""),
            (
                "(2d6+4)[slashing]+1d6[persistent,Fire]",
                "(2d6 + 4) slashing + 1d6 persistent fire",
                "",
            ),
            ("2d8+8 healing", "2d8 + 8 healing", ""),
            ("2d8 healing + 1d6", "2d8 + 1d6 healing", ""),
            ("2d6 + 4 fire / 2", "(2d6 + 4) / 2 fire", ""),
            ("d20 Fortune-telling Lore", "1d20", "Fortune-telling Lore"),
            ("12 negative damage, crit", "12 void, critical", ""),
            ("d20+7 Stealth past the guard", "1d20 + 7", "Stealth past the guard"),
            ("/r 1d20 + 5 # Attack -5", "1d20 + 5", "Attack -5"),
            ("6d6 fire Fireball", "6d6 fire", "Fireball"),
            ("1d20+3 [off-hand]", "1d20 + 3", "off-hand"),
        ] {
            let read: LabelledDice = typed.parse().unwrap();
            assert_eq!((read.dice.to_string().as_str(), read.label.as_str()), (dice, label));
            assert_eq!(dice.parse(), Ok(read.dice));
        }
    }

    #[test]
    fn a_label_never_swallows_a_number() {
        for typed in [
            "d20 stealth + 5",
            "4d6 k3",
            "d20 adv",
            "2d6 fier + d4",
            "fireball",
            "",
            "4d6 drop lowest",
            "d20 with advantage",
            "d20 Fortune",
            "6d6 Fireball / 2",
            "2d6 fire + 1d6 cold / 2",
        ] {
            assert!(typed.parse::<LabelledDice>().is_err(), "{typed}");
        }
        assert!("2d6 fier".parse::<Damage>().unwrap_err().contains("“fier” is not a type"));
    }
}
