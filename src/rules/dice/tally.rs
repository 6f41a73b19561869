//! How someone's d20s have fallen, against fair dice.

/// How often each face came up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct D20Tally([u32; 20]);

impl D20Tally {
    pub(crate) const FAIR_MEAN: f64 = 10.5;
    /// (20² − 1) / 12.
    const FAIR_VARIANCE: f64 = 33.25;

    /// From face 1 to face 20.
    pub(crate) fn counts(&self) -> &[u32; 20] {
        &self.0
    }

    pub(crate) fn rolls(&self) -> u32 {
        self.0.iter().sum()
    }

    /// `None` before the first roll.
    pub(crate) fn mean(&self) -> Option<f64> {
        let sum: u32 = (1..).zip(self.0).map(|(face, count)| face * count).sum();
        (self.rolls() > 0).then(|| f64::from(sum) / f64::from(self.rolls()))
    }

    /// How far from 10.5 the mean of this many fair rolls strays, nineteen times in twenty.
    pub(crate) fn usual_spread(&self) -> f64 {
        let spread = 1.96 * (Self::FAIR_VARIANCE / f64::from(self.rolls().max(1))).sqrt();
        spread.min(Self::FAIR_MEAN - 1.0)
    }

    /// Whether the mean is further from 10.5 than fair dice usually leave it.
    pub(crate) fn is_unusual(&self) -> bool {
        self.mean().is_some_and(|mean| (mean - Self::FAIR_MEAN).abs() > self.usual_spread())
    }
}

impl FromIterator<i32> for D20Tally {
    fn from_iter<I: IntoIterator<Item = i32>>(faces: I) -> Self {
        let mut tally = Self::default();
        for face in faces {
            tally.0[face.clamp(1, 20) as usize - 1] += 1;
        }
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_low_mean_is_unusual_only_over_many_rolls() {
        let tally = |times| [2, 14].repeat(times).into_iter().collect::<D20Tally>();
        // 1.96 × √(33.25 / 20) = 2.53, and 2.41 for 22 rolls.
        assert_eq!((tally(10).mean(), tally(10).is_unusual()), (Some(8.0), false));
        assert!(tally(11).is_unusual());
        assert_eq!(tally(0).mean(), None);
    }
}
