//! The chance of each total of a formula.

use std::{iter::Peekable, slice};

use super::token::{Keep, Token};
use crate::rules::Spread;

/// Past this many values, or this size of one, a spread is not worked out.
const WIDEST: i32 = 2_000;

/// `None` if that is too wide, or if only some of the dice count. The tokens are well-formed.
pub(super) fn of(tokens: &[Token]) -> Option<Spread> {
    sum(&mut tokens.iter().peekable())
}

type Tokens<'a> = Peekable<slice::Iter<'a, Token>>;

fn takes(tokens: &mut Tokens<'_>, sign: char) -> bool {
    tokens.next_if_eq(&&Token::Sign(sign)).is_some()
}

fn mapped(spread: &Spread, change: impl Fn(i32) -> Option<i32>) -> Option<Spread> {
    let changed =
        |(value, chance)| Some((change(value).filter(|new| new.abs() <= WIDEST)?, chance));
    spread.iter().map(changed).collect()
}

fn sum(tokens: &mut Tokens<'_>) -> Option<Spread> {
    let mut total = product(tokens)?;
    while matches!(tokens.peek(), Some(Token::Sign('+' | '−'))) {
        let is_negative = tokens.next() == Some(&Token::Sign('−'));
        let term =
            mapped(&product(tokens)?, |value| Some(if is_negative { -value } else { value }))?;
        total = mapped(&total.plus(&term), Some)?;
    }
    Some(total)
}

fn product(tokens: &mut Tokens<'_>) -> Option<Spread> {
    let mut total = factor(tokens)?;
    loop {
        if takes(tokens, '×') {
            let mut all = Spread::default();
            for (by, chance) in factor(tokens)?.iter() {
                all.mix_in(&mapped(&total, |value| value.checked_mul(by))?, chance);
            }
            total = all;
        } else if takes(tokens, '/') {
            let &Token::Number(by) = tokens.next()? else { return None };
            total = mapped(&total, |value| value.checked_div_euclid(by))?;
        } else {
            return Some(total);
        }
    }
}

fn factor(tokens: &mut Tokens<'_>) -> Option<Spread> {
    match *tokens.next()? {
        Token::Number(number) => (number <= WIDEST).then(|| Spread::exactly(number)),
        Token::Dice(dice, Keep::All) if dice.count as i32 * dice.sides <= WIDEST => {
            let die: Spread =
                (1..=dice.sides).map(|face| (face, 1.0 / f64::from(dice.sides))).collect();
            Some((0..dice.count).fold(Spread::exactly(0), |total, _| total.plus(&die)))
        }
        Token::Dice(..) => None,
        Token::Sign('−') => mapped(&factor(tokens)?, |value| Some(-value)),
        Token::Sign('(') => sum(tokens).filter(|_| takes(tokens, ')')),
        Token::Sign(_) => factor(tokens),
    }
}
