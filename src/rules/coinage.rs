//! The four coins, and amounts of them as people type them.

use super::{refuse, words::decimal};

/// Each coin's short and long name and its worth in copper, from the most precious.
const COINS: [(&str, &str, i64); 4] =
    [("pp", "platinum", 1000), ("gp", "gold", GOLD), ("sp", "silver", 10), ("cp", "copper", 1)];
pub(super) const GOLD: i64 = 100;
const MOST_GOLD: i64 = 1_000_000;
const EXAMPLE: &str = "Write an amount such as 2 gp 5 sp, or 2.5.";

/// How many of each coin are gained or spent, from the most precious.
pub(super) type Piles = [i64; 4];

/// A bare number is gold, a sign at the start covers every coin, and a fraction is paid in smaller
/// coins.
pub(super) fn read(typed: &str) -> Result<Piles, String> {
    let text = typed.trim().to_lowercase();
    let (sign, mut rest) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1, rest.trim_start()),
        None => (1, text.strip_prefix('+').unwrap_or(&text).trim_start()),
    };
    let is_numeral = |letter: char| letter.is_ascii_digit() || ".,".contains(letter);
    let is_bare = rest.chars().all(is_numeral);
    // After a minus, a plus could mean either.
    let separators: &[char] = if sign > 0 { &[',', ' ', '+'] } else { &[',', ' '] };
    let mut piles = Piles::default();
    loop {
        let (count, after) = split_while(rest, is_numeral);
        let (coin, after) =
            if is_bare { ("gp", "") } else { split_while(after, char::is_alphabetic) };
        let is_named =
            |(short, long, _): &(&str, &str, _)| [*short, *long, &short[..1]].contains(&coin);
        let largest = COINS.iter().position(is_named).ok_or(EXAMPLE)?;
        let mut copper = whole_copper(decimal(count, EXAMPLE)? * COINS[largest].2 as f64)?;
        for (pile, (.., worth)) in piles.iter_mut().zip(COINS).skip(largest) {
            *pile += sign * (copper / worth);
            copper %= worth;
        }
        rest = after.trim_start_matches(separators).trim_start_matches("and ");
        if rest.is_empty() {
            whole_copper(in_copper(piles) as f64)?;
            return Ok(piles);
        }
    }
}

pub(super) fn in_copper(piles: Piles) -> i64 {
    piles.into_iter().zip(COINS).map(|(count, (.., worth))| count * worth).sum()
}

/// Refuses what no coins could pay, and what is past the limit.
pub(super) fn whole_copper(copper: f64) -> Result<i64, String> {
    const ROUNDING_ERROR: f64 = 1e-6;
    refuse(copper.abs() > (MOST_GOLD * GOLD) as f64, "The limit is 1,000,000 gp either way.")?;
    refuse(
        (copper - copper.round()).abs() > ROUNDING_ERROR,
        "There is no coin smaller than 1 cp, which is 0.01 gp.",
    )?;
    Ok(copper.round() as i64)
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    let (start, rest) = text.split_at(text.find(|letter| !belongs(letter)).unwrap_or(text.len()));
    (start, rest.trim_start())
}
