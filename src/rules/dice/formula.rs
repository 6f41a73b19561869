//! Dice notation: `2d6 + 4`, `2d20kh1`, `(2d8 + 3) × 2`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Dice,
    evaluator::Evaluator,
    faces::MOST_SIDES,
    token::{Keep, Token, sign, value},
};
use crate::rules::{Spread, words};

const MOST_DICE: usize = 1000;
/// Also bounds how deep the brackets, and so the recursion, can go.
const MOST_TOKENS: usize = 200;
const LARGEST_TOTAL: i64 = 1_000_000_000;
const DIE_STEPS: [i32; 6] = [12, 10, 8, 6, 4, 3];

/// A well-formed sum of dice and numbers, within the limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Formula(Vec<Token>);

impl Formula {
    fn new(tokens: Vec<Token>) -> Result<Self, String> {
        let formula = Self(tokens);
        if formula.0.len() > MOST_TOKENS {
            return Err(format!("That is too long: the limit is {MOST_TOKENS} numbers and signs."));
        }
        if formula.dice_count() > MOST_DICE {
            return Err("That is more than 1,000 dice.".into());
        }
        if Evaluator::total(&formula.0, None)? > LARGEST_TOTAL {
            return Err("That could come to more than a billion.".into());
        }
        Ok(formula)
    }

    /// Each handful of dice, in the order written.
    pub(crate) fn dice(&self) -> impl Iterator<Item = Dice> {
        self.0.iter().filter_map(|token| match token {
            Token::Dice(dice, _) => Some(*dice),
            _ => None,
        })
    }

    pub(crate) fn dice_count(&self) -> usize {
        self.dice().map(|dice| dice.count).sum()
    }

    /// The result when the dice show `faces`, in the order written.
    pub(crate) fn total(&self, faces: &[i32]) -> i32 {
        let total = Evaluator::total(&self.0, Some(faces)).expect("a formula is well-formed");
        i32::try_from(total).expect("a formula's total is within the limit")
    }

    /// The chance of each result. `None` if there are too many, or if only some dice are kept.
    pub(crate) fn spread(&self) -> Option<Spread> {
        super::spread::of(&self.0)
    }

    /// `2d6 (3, 5) + 4`, or `2d6 + 4 (8 on the dice)` if the faces only stand for their sum.
    pub(crate) fn working(&self, faces: &[i32], summed: bool) -> String {
        if summed && faces.len() > 1 && self.needs_only_a_sum() {
            return format!("{self} ({} on the dice)", faces.iter().sum::<i32>());
        }
        let mut faces = faces.iter();
        self.write(|dice| format!(" ({})", words::join(faces.by_ref().take(dice.count), ", ")))
    }

    /// Whether the result follows from the sum of all the faces, as it does when the dice are
    /// added to one another before anything else is done to them.
    pub(crate) fn needs_only_a_sum(&self) -> bool {
        let is_dice = |token: &Token| matches!(token, Token::Dice(..));
        let (Some(first), Some(last)) =
            (self.0.iter().position(is_dice), self.0.iter().rposition(is_dice))
        else {
            return true;
        };
        let is_plain = |token: &Token| {
            matches!(token, Token::Dice(_, Keep::All) | Token::Number(_) | Token::Sign('+' | '−'))
        };
        let is_subtracted = |pair: &[Token]| pair[0] == Token::Sign('−') && is_dice(&pair[1]);
        let around = &self.0[first.saturating_sub(1)..self.0.len().min(last + 2)];
        let are_added = !around.windows(2).any(is_subtracted)
            && !around.iter().any(|token| matches!(token, Token::Sign('×' | '/')));
        self.0[first..=last].iter().all(is_plain) && (first == last || are_added)
    }

    /// `terms`, added together.
    pub(crate) fn sum<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Result<Self, String> {
        let mut tokens = Vec::new();
        for Self(term) in terms {
            if !tokens.is_empty() && !matches!(term[0], Token::Sign('+' | '−')) {
                tokens.push(Token::Sign('+'));
            }
            tokens.extend(term);
        }
        Self::new(tokens)
    }

    /// With `change` made to the first handful of dice, which is a weapon's own.
    pub(crate) fn with_first_dice(
        &self,
        change: impl FnOnce(Dice) -> Dice,
    ) -> Result<Self, String> {
        let mut tokens = self.0.clone();
        if let Some(Token::Dice(dice, Keep::All)) =
            tokens.iter_mut().find(|token| matches!(token, Token::Dice(..)))
        {
            *dice = change(*dice);
        }
        Self::new(tokens)
    }

    /// `(1d10+4)*2+1d10`: with no spaces, and only the signs of a keyboard.
    pub(crate) fn compact(&self) -> String {
        self.to_string().replace(' ', "").replace('−', "-").replace('×', "*")
    }

    /// With `bonus` added to the end.
    pub(crate) fn plus(&self, bonus: i32) -> Result<Self, String> {
        match bonus {
            0 => Ok(self.clone()),
            _ => format!("{self} {}", words::Signed(bonus)).parse(),
        }
    }

    /// Twice as much, unless that passes the limits.
    pub(crate) fn doubled(&self) -> Self {
        self.followed_by("× 2")
    }

    pub(crate) fn halved(&self) -> Self {
        self.followed_by("/ 2")
    }

    fn followed_by(&self, operation: &str) -> Self {
        match format!("({self}) {operation}").parse::<Self>() {
            Ok(number) if number.dice_count() == 0 => number.total(&[]).into(),
            Ok(formula) => formula,
            Err(_) => self.clone(),
        }
    }

    /// The mean result, near enough to tell the larger of two.
    pub(crate) fn typical(&self) -> i64 {
        let highest: Vec<_> = self.dice().flat_map(|dice| vec![dice.sides; dice.count]).collect();
        i64::from(self.total(&vec![1; highest.len()])).midpoint(self.total(&highest).into())
    }

    /// A plain sum with like terms added together: `1d8 + 4 + 1d8 + 4` becomes `2d8 + 8`.
    pub(crate) fn gathered(&self) -> Self {
        let (mut handfuls, mut bonus) = (Vec::<Dice>::new(), 0);
        let signs = [Token::Sign('+')].into_iter().chain(self.0.iter().copied());
        for pair in signs.zip(self.0.iter().copied()) {
            match pair {
                (Token::Number(_) | Token::Dice(..), Token::Sign('+' | '−')) => {}
                (Token::Sign('+'), Token::Number(number)) => bonus += number,
                (Token::Sign('−'), Token::Number(number)) => bonus -= number,
                (Token::Sign('+'), Token::Dice(dice, Keep::All)) => {
                    match handfuls.iter_mut().find(|like| like.sides == dice.sides) {
                        Some(like) => like.count += dice.count,
                        None => handfuls.push(dice),
                    }
                }
                _ => return self.clone(),
            }
        }
        if handfuls.is_empty() {
            return bonus.into();
        }
        let sum = words::join(handfuls, " + ").parse().and_then(|dice: Self| dice.plus(bonus));
        sum.unwrap_or_else(|_| self.clone())
    }

    /// With every die one size smaller, down to a d3.
    pub(crate) fn stepped_down(&self) -> Self {
        let step = |token| match token {
            Token::Dice(Dice { count, sides }, keep) => {
                let smaller = DIE_STEPS.into_iter().find(|&step| step < sides);
                Token::Dice(Dice::new(count, smaller.unwrap_or(sides)), keep)
            }
            other => other,
        };
        Self(self.0.iter().copied().map(step).collect())
    }

    fn write(&self, mut after_dice: impl FnMut(Dice) -> String) -> String {
        let mut text = String::new();
        let mut after_value = false;
        for token in &self.0 {
            text += &match *token {
                Token::Sign(sign) if after_value && sign != ')' => format!(" {sign} "),
                Token::Dice(dice, _) => format!("{token}{}", after_dice(dice)),
                _ => token.to_string(),
            };
            after_value = !matches!(token, Token::Sign(sign) if *sign != ')');
        }
        text
    }
}

impl From<Dice> for Formula {
    fn from(dice: Dice) -> Self {
        let dice = Dice::new(dice.count.clamp(1, MOST_DICE), dice.sides.clamp(1, MOST_SIDES));
        Self(vec![Token::Dice(dice, Keep::All)])
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Self {
        let size = Token::Number(number.saturating_abs().min(LARGEST_TOTAL as i32));
        Self(if number < 0 { vec![Token::Sign('−'), size] } else { vec![size] })
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut tokens = Vec::new();
        let mut rest = text.trim();
        while let Some(first) = rest.chars().next().filter(|_| tokens.len() <= MOST_TOKENS) {
            let length = if let Some(sign) = sign(first) {
                tokens.push(Token::Sign(sign));
                first.len_utf8()
            } else {
                let ends = |letter: char| letter.is_whitespace() || sign(letter).is_some();
                let length = rest.find(ends).unwrap_or(rest.len());
                tokens.push(value(&rest[..length])?);
                length
            };
            rest = rest[length..].trim_start();
        }
        Self::new(tokens)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(|_| String::new()))
    }
}

impl TryFrom<String> for Formula {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> Self {
        formula.to_string()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    fn formula(text: &str) -> Formula {
        text.parse().unwrap()
    }

    #[test]
    fn works_out_what_people_type() {
        for (text, faces, total, working) in [
            ("2d6+4", &[3, 5][..], 12, "2d6 (3, 5) + 4"),
            ("d20 - 1", &[1], 0, "1d20 (1) − 1"),
            ("2D20kh1", &[4, 17], 17, "2d20kh1 (4, 17)"),
            ("2d20kl", &[4, 17], 4, "2d20kl1 (4, 17)"),
            ("(2d8+3)*2", &[8, 1], 24, "(2d8 (8, 1) + 3) × 2"),
            ("-2+3*d4", &[2], 4, "−2 + 3 × 1d4 (2)"),
            ("10-3d6/2", &[1, 2, 4], 7, "10 − 3d6 (1, 2, 4) / 2"),
        ] {
            assert_eq!(
                (formula(text).total(faces), &*formula(text).working(faces, false)),
                (total, working)
            );
        }
    }

    #[test]
    fn explains_what_it_cannot_read() {
        for (text, cause) in [
            ("", "should come next"),
            ("2d6 +", "should come next"),
            ("2d", "“2d” is not a number or dice"),
            ("fireball", "“fireball” is not a number or dice"),
            ("2d6 4", "missing before “4”"),
            ("(2d6", "never closed"),
            ("2d6)", "never opened"),
            ("d6/0", "above 0"),
            ("0d6", "nothing to roll"),
            ("2d20kh3", "cannot keep 3 of 2"),
            ("600d6+401d4", "more than 1,000 dice"),
            ("99999999999999999999d6", "more than 1,000 dice"),
            ("d1001", "at most 1,000 faces"),
            ("500d1000*500d1000", "more than a billion"),
            (&"(".repeat(100_000), "too long"),
        ] {
            let message = text.parse::<Formula>().unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
        assert_eq!(formula("1000d1000").total(&[1000; 1000]), 1_000_000);
    }

    #[test]
    fn dice_step_down_to_a_d3() {
        let smaller = formula("d12+d10+d8+6d6+d4+d3+2").stepped_down();
        assert_eq!(smaller, formula("d10+d8+d6+6d4+d3+d3+2"));
    }

    #[test]
    fn whatever_is_read_can_be_rolled_and_read_back() {
        let parts = ["d6", "999d1000", "2d4kh1", "0", "99999", "+", "-", "*", "/", "(", ")", " "];
        let mut random = StdRng::seed_from_u64(1);
        let mut read = 0;
        for _ in 0..20_000 {
            let length = random.random_range(1..9);
            let text: String = (0..length).map(|_| *parts.choose(&mut random).unwrap()).collect();
            let Ok(parsed) = text.parse::<Formula>() else { continue };
            assert!(i64::from(parsed.total(&[1000; 1000])).abs() <= LARGEST_TOTAL);
            assert_eq!(formula(&parsed.to_string()), parsed);
            read += 1;
        }
        assert!(read > 1000);
    }

    #[test]
    fn only_a_plain_sum_is_gathered() {
        let gathered = |text: &str| text.parse::<Formula>().unwrap().gathered().to_string();
        assert_eq!(gathered("1d8 + 4 + d6 + 2d8 - 1"), "3d8 + 1d6 + 3");
        assert_eq!(gathered("1 + 2"), "3");
        for other in ["1d8 − 1d8", "1d8 + 2 × 3", "(1d8 + 1) / 2", "2d20kh1 + 1d20"] {
            assert_eq!(gathered(other), other);
        }
    }
}
