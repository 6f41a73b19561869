//! A whole number that is still to be rolled.

use fearless_simd::{Level, Simd, SimdFrom, dispatch, f64x4};

/// The chance of each value in a range.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spread {
    lowest: i32,
    chances: Vec<f64>,
}

impl Spread {
    pub(crate) fn exactly(value: i32) -> Self {
        Self { lowest: value, chances: vec![1.0] }
    }

    /// The total of so many six-sided dice.
    pub(crate) fn d6(dice: i32) -> Self {
        let die = Self { lowest: 1, chances: vec![1.0 / 6.0; 6] };
        (0..dice).fold(Self::exactly(0), |total, _| total.plus(&die))
    }

    /// The sum of two independent numbers.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        let mut sum = Self::default();
        for (value, chance) in other.iter() {
            sum.add(self.lowest + value, &self.chances, chance);
        }
        sum
    }

    /// This number times a positive `factor`.
    pub(crate) fn times(&self, factor: i32) -> Self {
        let mut chances = vec![0.0; self.chances.len() * factor as usize];
        for (to, chance) in chances.iter_mut().step_by(factor as usize).zip(&self.chances) {
            *to = *chance;
        }
        Self { lowest: self.lowest * factor, chances }
    }

    /// The lowest value, and the chances from there up.
    pub(crate) fn as_row(&self) -> (i32, &[f64]) {
        (self.lowest, &self.chances)
    }

    /// Adds `weight` × `chances` to the values from `lowest` up.
    pub(crate) fn add(&mut self, lowest: i32, chances: &[f64], weight: f64) {
        if self.chances.is_empty() {
            self.lowest = lowest;
        } else if lowest < self.lowest {
            self.chances.splice(..0, (lowest..self.lowest).map(|_| 0.0));
            self.lowest = lowest;
        }
        let start = lowest.abs_diff(self.lowest) as usize;
        pad(&mut self.chances, start + chances.len());
        dispatch!(Level::new(), simd => add_scaled(simd, &mut self.chances[start..], chances, weight));
    }

    pub(crate) fn mix_in(&mut self, other: &Self, weight: f64) {
        self.add(other.lowest, &other.chances, weight);
    }

    /// The values that can come up, from the lowest, each with its chance.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.lowest..).zip(self.chances.iter().copied()).filter(|(_, chance)| *chance > 0.0)
    }

    pub(crate) fn mean(&self) -> f64 {
        self.iter().map(|(value, chance)| f64::from(value) * chance).sum()
    }

    pub(crate) fn variance(&self) -> f64 {
        let mean = self.mean();
        self.iter().map(|(value, chance)| (f64::from(value) - mean).powi(2) * chance).sum()
    }

    /// The lowest value that has this `share` of the chance at or below it.
    pub(crate) fn quantile(&self, share: f64) -> i32 {
        let (mut below, mut found) = (0.0, self.lowest);
        for (value, chance) in self.iter() {
            if below >= share {
                break;
            }
            (below, found) = (below + chance, value);
        }
        found
    }
}

impl FromIterator<(i32, f64)> for Spread {
    fn from_iter<I: IntoIterator<Item = (i32, f64)>>(values: I) -> Self {
        let mut spread = Self::default();
        for (value, chance) in values {
            spread.add(value, &[1.0], chance);
        }
        spread
    }
}

/// Adds zeros up to `len`. Unlike `resize`, it becomes a `memset` when optimised for size too.
pub(crate) fn pad(cells: &mut Vec<f64>, len: usize) {
    cells.resize_with(len.max(cells.len()), f64::default);
}

/// `to += factor × from`, which is nearly all the arithmetic of the odds. It runs at full speed
/// only when it is inlined into a `dispatch!`. It never fuses the two steps, so that every
/// processor rounds alike.
#[inline(always)]
pub(crate) fn add_scaled(simd: impl Simd, to: &mut [f64], from: &[f64], factor: f64) {
    let len = to.len().min(from.len());
    let (to, to_rest) = to[..len].as_chunks_mut::<4>();
    let (from, from_rest) = from[..len].as_chunks::<4>();
    for (to, from) in to.iter_mut().zip(from) {
        *to = (f64x4::simd_from(simd, *to) + f64x4::simd_from(simd, *from) * factor).into();
    }
    for (to, from) in to_rest.iter_mut().zip(from_rest) {
        *to += factor * from;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_dice() {
        let total = Spread::d6(2);
        let chances: Vec<_> =
            total.iter().map(|(total, chance)| (total, (chance * 36.0).round())).collect();
        assert_eq!((chances[0], chances[5], chances.len()), ((2, 1.0), (7, 6.0), 11));
        assert!((total.mean() - 7.0).abs() + (total.variance() - 35.0 / 6.0).abs() < 1e-12);
        assert_eq!((total.quantile(0.1), total.quantile(0.9)), (4, 10));
    }
}
