//! What a player types for real dice: their faces, or what they add up to.

use super::{Faces, Formula};
use crate::rules::refuse;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Throw {
    pub(crate) faces: Faces,
    /// Whether only a sum was typed. The faces are then some that add up to it.
    pub(crate) summed: bool,
}

impl Throw {
    /// Reads `text` for the dice of `formula`. One number for several dice is their sum.
    pub(crate) fn read(formula: &Formula, text: &str) -> Result<Self, String> {
        refuse(text.trim().is_empty(), "Type what you rolled first.")?;
        if let Ok(sum) = text.trim().parse()
            && formula.dice_count() > 1
        {
            return Self::adding_up_to(formula, sum);
        }
        let faces: Faces = text.parse()?;
        faces.fit(formula.dice())?;
        Ok(Self { faces, summed: false })
    }

    fn adding_up_to(formula: &Formula, sum: i32) -> Result<Self, String> {
        refuse(!formula.needs_only_a_sum(), "Type each face, with spaces between.")?;
        let sides = || formula.dice().flat_map(|dice| std::iter::repeat_n(dice.sides, dice.count));
        let (least, most) = (formula.dice_count() as i32, sides().sum::<i32>());
        refuse(
            !(least..=most).contains(&sum),
            format!("These dice add up to between {least} and {most}. Put spaces between faces."),
        )?;
        let mut spare = sum - least;
        let face = |sides: i32| {
            let raise = spare.min(sides - 1);
            spare -= raise;
            1 + raise
        };
        Ok(Self { faces: sides().map(face).collect(), summed: true })
    }
}

/// The throws for several parts, as one.
impl FromIterator<Self> for Throw {
    fn from_iter<I: IntoIterator<Item = Self>>(throws: I) -> Self {
        let throws: Vec<_> = throws.into_iter().collect();
        Self {
            faces: throws.iter().flat_map(|throw| throw.faces.iter().copied()).collect(),
            summed: throws.iter().any(|throw| throw.summed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(formula: &str, text: &str) -> Result<String, String> {
        let formula: Formula = formula.parse().unwrap();
        let Throw { faces, summed } = Throw::read(&formula, text)?;
        Ok(format!("{} = {}", formula.total(&faces), formula.working(&faces, summed)))
    }

    #[test]
    fn one_number_for_several_dice_is_their_sum() {
        assert_eq!(read("2d8 + 4", "13").unwrap(), "17 = 2d8 + 4 (13 on the dice)");
        assert_eq!(read("2d8 + 4", "1 3").unwrap(), "8 = 2d8 (1, 3) + 4");
        assert_eq!(read("(2d8 + 1d6 − 1) × 2", "22").unwrap()[..2], *"42");
        assert_eq!(read("1d12", "12").unwrap(), "12 = 1d12 (12)");
    }

    #[test]
    fn what_the_dice_cannot_show_is_refused() {
        assert!(read("2d8", "17").unwrap_err().contains("between 2 and 16"));
        assert_eq!(read("1d8 + 1d4", "4 8"), Err("A d4 has no 8.".into()));
        assert_eq!(read("3d6", "4 2"), Err("3d6 needs 3 faces, not 2.".into()));
        for formula in
            ["4d6kh3", "(1d10 + 4) × 2 + 1d10", "1d8 − 1d4", "1d6 × 1d6", "2 × 1d6 + 1d4"]
        {
            assert_eq!(read(formula, "9"), Err("Type each face, with spaces between.".into()));
        }
    }
}
