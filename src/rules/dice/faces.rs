//! A handful of dice, and what they show.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::rules::{refuse, words};

pub(super) const MOST_SIDES: i32 = 1000;

/// Some dice of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    pub(crate) count: usize,
    pub(crate) sides: i32,
}

impl Dice {
    pub(crate) const fn new(count: usize, sides: i32) -> Self {
        Self { count, sides }
    }

    /// Rolls them with `die`, which is told the number of sides.
    pub(crate) fn roll(self, mut die: impl FnMut(i32) -> i32) -> Faces {
        (0..self.count).map(|_| die(self.sides)).collect()
    }

    /// Reads the faces that a player typed. Those of one digit need no spaces between them.
    pub(crate) fn read(self, text: &str) -> Result<Faces, String> {
        refuse(text.trim().is_empty(), "Type what you rolled first.")?;
        let is_run = self.count > 1
            && self.sides < 10
            && text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let faces: Faces =
            if is_run { words::join(text.chars(), " ").parse() } else { text.parse() }?;
        faces.fit([self]).map(|()| faces)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

/// The faces rolled. A file holds them as one text, `"6 1 4"`, so that a pool takes one line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Faces(Vec<i32>);

impl Faces {
    /// Whether `handfuls`, rolled in their order, could show these.
    pub(super) fn fit(&self, handfuls: impl IntoIterator<Item = Dice>) -> Result<(), String> {
        let handfuls: Vec<_> = handfuls.into_iter().collect();
        let dice: Vec<_> = handfuls.iter().flat_map(|dice| vec![dice.sides; dice.count]).collect();
        for (face, sides) in self.iter().zip(&dice) {
            refuse(!(1..=*sides).contains(face), format!("A d{sides} has no {face}."))?;
        }
        let (all, needed) = (words::join(handfuls, " + "), words::count(dice.len(), "face"));
        refuse(self.len() != dice.len(), format!("{all} needs {needed}, not {}.", self.len()))
    }

    pub(crate) fn showing(&self, face: i32) -> i32 {
        self.iter().map(|&rolled| i32::from(rolled == face)).sum()
    }
}

impl std::ops::Deref for Faces {
    type Target = [i32];

    fn deref(&self) -> &[i32] {
        &self.0
    }
}

impl FromIterator<i32> for Faces {
    fn from_iter<I: IntoIterator<Item = i32>>(faces: I) -> Self {
        Self(faces.into_iter().collect())
    }
}

impl FromStr for Faces {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split(|letter: char| letter.is_whitespace() || ",;+".contains(letter))
            .filter(|word| !word.is_empty())
            .map(|word| {
                let face = word.parse().ok().filter(|face| (1..=MOST_SIDES).contains(face));
                face.ok_or_else(|| format!("“{word}” is not the face of a die."))
            })
            .collect()
    }
}

impl TryFrom<String> for Faces {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Faces> for String {
    fn from(faces: Faces) -> Self {
        words::join(faces.0, " ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_faces_must_fit_the_dice() {
        let read = |text| Dice::new(3, 6).read(text).map(String::from);
        assert_eq!(read(" 6, 1+4 "), Ok("6 1 4".into()));
        assert_eq!(read("614"), Ok("6 1 4".into()));
        assert_eq!(read("6 1 7"), Err("A d6 has no 7.".into()));
        assert_eq!(read("6 1"), Err("3d6 needs 3 faces, not 2.".into()));
        assert_eq!(read("six"), Err("“six” is not the face of a die.".into()));
    }
}
