use std::{ops::Index, sync::LazyLock};

use super::{Degree, Keyword};

/// The chance of each degree of one check.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DegreeOdds([f64; 4]);

impl DegreeOdds {
    /// The odds of d20 + `modifier` against `dc`.
    pub(crate) fn of(modifier: i32, dc: i32) -> Self {
        /// Beyond this difference every face gives what it gives at it.
        const REACH: i32 = 30;
        // The solver asks for thousands of these for each show.
        static BY_LEAD: LazyLock<Vec<DegreeOdds>> = LazyLock::new(|| {
            let odds = |lead| DegreeOdds::by_face(|face| Degree::of(face, lead, 0));
            (-REACH..=REACH).map(odds).collect()
        });
        BY_LEAD[(modifier.saturating_sub(dc).clamp(-REACH, REACH) + REACH) as usize]
    }

    /// The odds of a d20 whose faces are judged by `degree`.
    pub(crate) fn by_face(degree: impl Fn(i32) -> Degree) -> Self {
        let mut faces = [0_u8; 4];
        for face in 1..=20 {
            faces[degree(face) as usize] += 1;
        }
        Self(faces.map(|count| f64::from(count) / 20.0))
    }

    /// The odds of the better of two such rolls.
    pub(crate) fn better_of_two(self) -> Self {
        self.one_of_two(Ord::max)
    }

    /// The odds of the worse of two such rolls.
    pub(crate) fn worse_of_two(self) -> Self {
        self.one_of_two(Ord::min)
    }

    fn one_of_two(self, keep: fn(Degree, Degree) -> Degree) -> Self {
        let mut odds = [0.0; 4];
        for (first, first_chance) in self.iter() {
            for (second, second_chance) in self.iter() {
                odds[keep(first, second) as usize] += first_chance * second_chance;
            }
        }
        Self(odds)
    }

    /// With every degree [`Degree::shifted`].
    pub(crate) fn shifted(self, shift: i32) -> Self {
        let mut odds = [0.0; 4];
        self.iter().for_each(|(degree, chance)| odds[degree.shifted(shift) as usize] += chance);
        Self(odds)
    }

    /// For a roll that is made with this `chance`, and counts as `otherwise` if it is not.
    pub(crate) fn or_else(self, chance: f64, otherwise: Degree) -> Self {
        let mut odds = self.0.map(|own| own * chance);
        odds[otherwise as usize] += 1.0 - chance;
        Self(odds)
    }

    /// `None` of none.
    pub(crate) fn mean(all: &[Self]) -> Option<Self> {
        let mean =
            |degree: usize| all.iter().map(|odds| odds.0[degree]).sum::<f64>() / all.len() as f64;
        (!all.is_empty()).then(|| Self(std::array::from_fn(mean)))
    }

    /// The chance of a success or better.
    pub(crate) fn success(self) -> f64 {
        self[Degree::Success] + self[Degree::CriticalSuccess]
    }

    /// Every degree with its chance, from worst to best.
    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = (Degree, f64)> {
        Degree::ALL.iter().copied().zip(self.0)
    }
}

impl Index<Degree> for DegreeOdds {
    type Output = f64;

    fn index(&self, degree: Degree) -> &f64 {
        &self.0[degree as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plus_seven_against_fifteen() {
        // Faces 1, 2 to 7, 8 to 17 and 18 to 20.
        assert_eq!(DegreeOdds::of(7, 15).0, [0.05, 0.3, 0.5, 0.15]);
    }
}
