//! What each degree of an attack or a save brings to its target.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Conditions, SheetEffect};
use crate::rules::{Degree, dice::Damage, is_default, keywords};

keywords! {
    /// How much of some damage a target takes.
    pub(crate) enum Share: "a share of damage" {
        Nothing = "none", "None";
        Half = "half", "Half";
        Whole = "whole", "Whole";
        Double = "double", "Double";
    }
}

impl Share {
    /// This much of `rolled` damage. Double is critical.
    pub(crate) fn of(self, rolled: &Damage) -> Option<Damage> {
        match self {
            Self::Nothing => None,
            Self::Half => Some(rolled.halved()),
            Self::Whole => Some(rolled.clone()),
            Self::Double => Some(rolled.doubled()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Outcome {
    /// Of the action's dice. `None` leaves it to the kind of attack or save.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) share: Option<Share>,
    /// Besides that share, such as persistent damage.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) damage: Option<Damage>,
    /// Those that last until something ends them.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) conditions: Conditions,
    /// With the conditions that have a duration. One with no name takes the action's.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) effects: Vec<SheetEffect>,
    /// What the rest leaves to the table.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) text: String,
}

/// By the degree of whoever rolls: the attacker, or the target of a save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Outcomes {
    #[serde(skip_serializing_if = "is_default")]
    critical_success: Box<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    success: Box<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    failure: Box<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    critical_failure: Box<Outcome>,
}

impl Index<Degree> for Outcomes {
    type Output = Outcome;

    fn index(&self, degree: Degree) -> &Outcome {
        [&self.critical_failure, &self.failure, &self.success, &self.critical_success]
            [degree as usize]
    }
}

impl IndexMut<Degree> for Outcomes {
    fn index_mut(&mut self, degree: Degree) -> &mut Outcome {
        match degree {
            Degree::CriticalFailure => &mut self.critical_failure,
            Degree::Failure => &mut self.failure,
            Degree::Success => &mut self.success,
            Degree::CriticalSuccess => &mut self.critical_success,
        }
    }
}
