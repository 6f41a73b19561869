use std::ops::Index;

use super::{Degree, Keyword};

/// The chance of each degree of one check.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DegreeOdds([f64; 4]);

impl DegreeOdds {
    /// The odds of d20 + `modifier` against `dc`.
    pub(crate) fn of(modifier: i32, dc: i32) -> Self {
        Self::by_face(|face| Degree::of(face, modifier, dc))
    }

    /// The odds of a d20 whose faces are judged by `degree`.
    pub(crate) fn by_face(degree: impl Fn(i32) -> Degree) -> Self {
        let mut faces = [0_u8; 4];
        for face in 1..=20 {
            faces[degree(face) as usize] += 1;
        }
        Self(faces.map(|count| f64::from(count) / 20.0))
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
