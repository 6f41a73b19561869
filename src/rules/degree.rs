use std::ops::RangeInclusive;

use super::keywords;

keywords! {
    /// How well a check went, from worst to best.
    pub enum Degree: "a degree of success" {
        CriticalFailure = "critical_failure", "Critical failure";
        Failure = "failure", "Failure";
        Success = "success", "Success";
        CriticalSuccess = "critical_success", "Critical success";
    }
}

impl Degree {
    /// The degree of a d20 that shows `face`, plus `modifier`, against `dc`.
    ///
    /// ```
    /// use bigtop::rules::Degree;
    /// assert_eq!(Degree::of(8, 7, 15), Degree::Success);
    /// assert_eq!(Degree::of(20, 0, 25), Degree::Success); // a natural 20 lifts a failure
    /// ```
    pub fn of(face: i32, modifier: i32, dc: i32) -> Self {
        let by_total = match face.saturating_add(modifier).saturating_sub(dc) {
            10.. => Self::CriticalSuccess,
            0.. => Self::Success,
            -9.. => Self::Failure,
            _ => Self::CriticalFailure,
        };
        match face {
            20 => by_total.raised(),
            1 => by_total.lowered(),
            _ => by_total,
        }
    }

    /// Whether this is a success or better.
    pub fn succeeded(self) -> bool {
        self >= Self::Success
    }

    /// The faces of a d20 that give this degree, if any do.
    pub(crate) fn faces(self, modifier: i32, dc: i32) -> Option<RangeInclusive<i32>> {
        let gives_it = |face: &i32| Self::of(*face, modifier, dc) == self;
        Some((1..=20).find(gives_it)?..=(1..=20).rfind(gives_it)?)
    }

    pub(crate) fn raised(self) -> Self {
        match self {
            Self::CriticalFailure => Self::Failure,
            Self::Failure => Self::Success,
            Self::Success | Self::CriticalSuccess => Self::CriticalSuccess,
        }
    }

    /// One step better for a `shift` above 0, and one worse for one below.
    pub(crate) fn shifted(self, shift: i32) -> Self {
        match shift {
            1.. => self.raised(),
            0 => self,
            _ => self.lowered(),
        }
    }

    fn lowered(self) -> Self {
        match self {
            Self::CriticalFailure | Self::Failure => Self::CriticalFailure,
            Self::Success => Self::Failure,
            Self::CriticalSuccess => Self::Success,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Degree::{self, *};

    #[test]
    fn degrees_change_at_the_dc_and_ten_either_side() {
        let against_15 = |total: i32| Degree::of(10, total - 10, 15);
        assert_eq!(
            [5, 6, 14, 15, 24, 25].map(against_15),
            [CriticalFailure, Failure, Failure, Success, Success, CriticalSuccess]
        );
    }

    #[test]
    fn each_degree_has_its_faces() {
        let faces =
            [CriticalFailure, Failure, Success, CriticalSuccess].map(|degree| degree.faces(19, 31));
        assert_eq!(faces, [Some(1..=2), Some(3..=11), Some(12..=19), Some(20..=20)]);
        assert_eq!(CriticalSuccess.faces(0, 25), None);
    }

    #[test]
    fn natural_faces_move_the_degree_one_step() {
        assert_eq!(Degree::of(20, 0, 40), Failure);
        assert_eq!(Degree::of(20, 0, 20), CriticalSuccess);
        assert_eq!(Degree::of(1, 30, 15), Success);
        assert_eq!(Degree::of(1, 7, 15), CriticalFailure);
    }
}
