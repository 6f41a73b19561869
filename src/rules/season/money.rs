//! Amounts in the ledger, to the copper piece.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, AddAssign},
    str::FromStr,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rules::{
    character::Coins,
    coinage::{self, GOLD},
};

/// Gained or spent. One that is typed or read is within a million gold; a sum may be more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Money {
    copper: i64,
}

impl Money {
    pub(crate) fn gold(pieces: impl Into<i64>) -> Self {
        Self { copper: pieces.into() * GOLD }
    }

    /// Rounded down: the most that can go on things priced in gold.
    pub(crate) fn whole_gold(self) -> i64 {
        self.copper.div_euclid(GOLD)
    }

    pub(crate) fn in_gold(self) -> f64 {
        self.copper as f64 / GOLD as f64
    }

    /// With a sign whichever way it goes: `+2 gp 5 sp`.
    pub(crate) fn signed(self) -> String {
        if self.copper < 0 { self.to_string() } else { format!("+{self}") }
    }
}

impl From<Coins> for Money {
    fn from(coins: Coins) -> Self {
        Self { copper: coins.in_copper() }
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { copper: self.copper + other.copper }
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::default(), Add::add)
    }
}

/// `−2 gp 5 sp`.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let copper = self.copper.abs();
        let piles = [(copper / GOLD, "gp"), (copper / 10 % 10, "sp"), (copper % 10, "cp")];
        let held = piles.iter().filter(|(count, _)| *count > 0);
        let held: Vec<_> = held.map(|(count, coin)| format!("{count} {coin}")).collect();
        match self.copper {
            0 => f.write_str("0 gp"),
            ..0 => write!(f, "−{}", held.join(" ")),
            _ => f.write_str(&held.join(" ")),
        }
    }
}

impl FromStr for Money {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self { copper: coinage::in_copper(coinage::read(text)?) })
    }
}

/// As a number of gold pieces, which is whole wherever it can be.
impl Serialize for Money {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if self.copper % GOLD == 0 {
            output.serialize_i64(self.whole_gold())
        } else {
            output.serialize_f64(self.in_gold())
        }
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(MoneyVisitor)
    }
}

struct MoneyVisitor;

impl de::Visitor<'_> for MoneyVisitor {
    type Value = Money;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("gold, such as 2.5 or “2 gp 5 sp”")
    }

    fn visit_i64<E: de::Error>(self, gold: i64) -> Result<Money, E> {
        self.visit_f64(gold as f64)
    }

    fn visit_u64<E: de::Error>(self, gold: u64) -> Result<Money, E> {
        self.visit_f64(gold as f64)
    }

    fn visit_f64<E: de::Error>(self, gold: f64) -> Result<Money, E> {
        Ok(Money { copper: coinage::whole_copper(gold * GOLD as f64).map_err(E::custom)? })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Money, E> {
        text.parse().map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_as_people_type_them() {
        for (typed, copper) in [
            ("2 gp 5 sp", 250),
            ("2.5", 250),
            ("2,5", 250),
            (" +2GP, 5sp and 3 copper ", 253),
            ("-2 gp 5 sp", -250),
            ("− 0.07", -7),
            ("1pp 1.5g", 1150),
            ("25 sp", 250),
            ("1000000", 100_000_000),
        ] {
            assert_eq!(typed.parse(), Ok(Money { copper }), "{typed}");
        }
    }

    #[test]
    fn what_is_unclear_is_refused_with_its_reason() {
        for (typed, reason) in [
            ("1,250", "two ways"),
            ("1.250 gp", "two ways"),
            ("0.5 cp", "no coin smaller"),
            ("1000001", "limit"),
            ("2 gp 5", "such as"),
            ("2 gp -5 sp", "such as"),
            ("2 ep", "such as"),
            ("gp", "such as"),
            ("", "such as"),
        ] {
            assert!(typed.parse::<Money>().unwrap_err().contains(reason), "{typed}");
        }
    }

    #[test]
    fn what_is_shown_or_saved_reads_back_the_same() {
        for copper in (-1_200..1_200).chain([99_999_999, -99_999_971]) {
            let money = Money { copper };
            assert_eq!(money.to_string().parse(), Ok(money));
            assert_eq!(serde_json::from_value::<Money>(serde_json::json!(money)).unwrap(), money);
        }
        assert_eq!(
            serde_json::to_string(&[Money::gold(3), Money { copper: -250 }]).unwrap(),
            "[3,-2.5]"
        );
        assert_eq!(Money { copper: -250 }.whole_gold(), -3);
    }
}
