use std::{iter::Peekable, slice};

use super::{
    Dice,
    token::{Keep, Token},
};

/// Works a formula out by recursive descent.
///
/// Without faces it checks the grammar and gives a bound on the size of any result.
pub(super) struct Evaluator<'a> {
    tokens: Peekable<slice::Iter<'a, Token>>,
    faces: Option<slice::Iter<'a, i32>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn total(tokens: &'a [Token], faces: Option<&'a [i32]>) -> Result<i64, String> {
        let mut evaluator =
            Self { tokens: tokens.iter().peekable(), faces: faces.map(<[_]>::iter) };
        let total = evaluator.sum()?;
        match evaluator.tokens.next() {
            None => Ok(total),
            Some(Token::Sign(')')) => Err("A bracket is closed but never opened.".into()),
            Some(token) => Err(format!("A sign such as + is missing before “{token}”.")),
        }
    }

    fn takes(&mut self, sign: char) -> bool {
        self.tokens.next_if_eq(&&Token::Sign(sign)).is_some()
    }

    fn sum(&mut self) -> Result<i64, String> {
        let mut total = self.product()?;
        while matches!(self.tokens.peek(), Some(Token::Sign('+' | '−'))) {
            let negative = self.tokens.next() == Some(&Token::Sign('−'));
            let term = self.product()?;
            total = total.saturating_add(if negative { self.negated(term) } else { term });
        }
        Ok(total)
    }

    fn product(&mut self) -> Result<i64, String> {
        let mut total = self.factor()?;
        loop {
            if self.takes('×') {
                total = total.saturating_mul(self.factor()?);
            } else if self.takes('/') {
                let Some(&Token::Number(divisor @ 1..)) = self.tokens.next() else {
                    return Err("Divide by a whole number above 0.".into());
                };
                total = self.faces.as_ref().map_or(total, |_| total.div_euclid(divisor.into()));
            } else {
                return Ok(total);
            }
        }
    }

    fn factor(&mut self) -> Result<i64, String> {
        match self.tokens.next().copied() {
            // A factor of 0 must not hide a part that is too large to work out.
            Some(Token::Number(0)) if self.faces.is_none() => Ok(1),
            Some(Token::Number(number)) => Ok(number.into()),
            Some(Token::Dice(dice, keep)) => Ok(self.kept(dice, keep)),
            Some(Token::Sign('+')) => self.factor(),
            Some(Token::Sign('−')) => self.factor().map(|value| self.negated(value)),
            Some(Token::Sign('(')) => {
                let inner = self.sum()?;
                self.takes(')').then_some(inner).ok_or("A bracket is never closed.".into())
            }
            Some(token) => Err(format!("A number or dice should come before “{token}”.")),
            None => Err("A number or dice should come next, as in 2d6 + 4.".into()),
        }
    }

    fn negated(&self, value: i64) -> i64 {
        if self.faces.is_some() { -value } else { value }
    }

    fn kept(&mut self, dice: Dice, keep: Keep) -> i64 {
        // A log edited by hand may hold faces that do not fit its dice.
        let mut faces: Vec<_> = match &mut self.faces {
            Some(faces) => faces.take(dice.count).map(|&face| face.clamp(1, dice.sides)).collect(),
            None => vec![dice.sides; dice.count],
        };
        faces.sort_unstable();
        let faces = faces.into_iter().map(i64::from);
        match keep {
            Keep::All => faces.sum(),
            Keep::Highest(kept) => faces.rev().take(kept).sum(),
            Keep::Lowest(kept) => faces.take(kept).sum(),
        }
    }
}
