use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Deserializer, Serialize, de};

/// A whole number that is always within its limits.
///
/// Files are refused outside them and edits are clamped to them, so the app cannot write a
/// number that it would refuse to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Ranged<const MIN: i32, const MAX: i32>(i32);

/// A performer's level.
pub(crate) type Level = Ranged<1, 20>;
/// A bonus or a penalty.
pub(crate) type Bonus = Ranged<-100, 100>;
/// Excitement, Anticipation or Prestige.
pub(crate) type Score = Ranged<-10_000, 10_000>;
/// What a d20 shows.
pub(crate) type Face = Ranged<1, 20>;

impl<const MIN: i32, const MAX: i32> Ranged<MIN, MAX> {
    pub(crate) const RANGE: RangeInclusive<i32> = MIN..=MAX;

    /// The nearest allowed value.
    pub(crate) fn new(value: i32) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    pub(crate) fn checked(value: i32) -> Option<Self> {
        Self::RANGE.contains(&value).then_some(Self(value))
    }

    pub(crate) const fn get(self) -> i32 {
        self.0
    }
}

/// Zero, or the allowed value nearest to it.
impl<const MIN: i32, const MAX: i32> Default for Ranged<MIN, MAX> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<const MIN: i32, const MAX: i32> fmt::Display for Ranged<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::words::Number(self.0).fmt(f)
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Ranged<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(InRange)
    }
}

struct InRange<const MIN: i32, const MAX: i32>;

impl<const MIN: i32, const MAX: i32> de::Visitor<'_> for InRange<MIN, MAX> {
    type Value = Ranged<MIN, MAX>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {MIN} to {MAX}")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }

    /// Scripts and spreadsheets write 7 as `7.0`.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        Ranged::checked(value as i32)
            .filter(|number| f64::from(number.get()) == value)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Other(&value.to_string()), &self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_only_whole_numbers_within_the_limits() {
        let read = |text| serde_json::from_str::<Level>(text).map_err(|error| error.to_string());
        assert_eq!(read("20"), Ok(Level::new(20)));
        assert_eq!(read("7.0"), Ok(Level::new(7)));
        for wrong in ["0", "21", "1.5", "99999999999999999999", "\"3\""] {
            assert!(read(wrong).unwrap_err().contains("from 1 to 20"), "{wrong}");
        }
    }
}
