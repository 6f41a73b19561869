//! The words and signs of a formula.

use std::fmt;

use super::{Dice, faces::MOST_SIDES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    Highest(usize),
    Lowest(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(i32),
    Dice(Dice, Keep),
    Sign(char),
}

pub(super) fn sign(letter: char) -> Option<char> {
    match letter {
        '+' | '(' | ')' | '/' => Some(letter),
        '-' | '−' | '–' => Some('−'),
        '*' | '×' => Some('×'),
        _ => None,
    }
}

/// Reads `4`, `d20`, `d%`, or dice of which some are kept or dropped: `4d6kh3`, `4d6k3`, `4d6dl1`.
pub(super) fn value(word: &str) -> Result<Token, String> {
    let number = |digits: &str, if_blank: Option<i32>| match (digits, if_blank) {
        ("", Some(default)) => Ok(default),
        _ if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Ok(digits.parse().unwrap_or(i32::MAX))
        }
        _ => Err(format!("“{word}” is not a number or dice such as 2d6 or 2d20kh1.")),
    };
    let lower = word.to_lowercase().replace("d%", "d100");
    let Some((count, rest)) = lower.split_once('d') else {
        return number(&lower, None).map(Token::Number);
    };
    let amount = |digits| number(digits, Some(1)).map(|amount| amount as usize);
    let (sides, suffix) = rest.split_at(rest.find(['k', 'd']).unwrap_or(rest.len()));
    let dice = Dice::new(amount(count)?, number(sides, None)?);
    let digits = suffix.trim_start_matches(['k', 'd', 'h', 'l']);
    let (some, others) = (amount(digits)?, dice.count.saturating_sub(amount(digits)?));
    let keep = match &suffix[..suffix.len() - digits.len()] {
        "" => Keep::All,
        "k" | "kh" => Keep::Highest(some),
        "kl" => Keep::Lowest(some),
        "d" | "dl" => Keep::Highest(others),
        "dh" => Keep::Lowest(others),
        _ => return Err(format!("“{word}” should keep or drop dice as 4d6kh3 or 4d6dl1 do.")),
    };
    match keep {
        _ if dice.sides > MOST_SIDES => Err("A die can have at most 1,000 faces.".into()),
        _ if dice.count == 0 || dice.sides == 0 => Err(format!("“{word}” has nothing to roll.")),
        Keep::Highest(kept) | Keep::Lowest(kept) if !(1..=dice.count).contains(&kept) => {
            Err(format!("“{word}” cannot keep {kept} of {}.", dice.count))
        }
        _ => Ok(Token::Dice(dice, keep)),
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Sign(sign) => sign.fmt(f),
            Self::Dice(dice, Keep::All) => dice.fmt(f),
            Self::Dice(dice, Keep::Highest(kept)) => write!(f, "{dice}kh{kept}"),
            Self::Dice(dice, Keep::Lowest(kept)) => write!(f, "{dice}kl{kept}"),
        }
    }
}
