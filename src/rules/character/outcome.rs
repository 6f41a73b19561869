//! What each degree of an attack or a save brings to its target.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Conditions, SheetEffect};
use crate::rules::{Degree, dice::Damage, is_default, keywords, words::join};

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
    pub(crate) fn of_basic_save(degree: Degree) -> Self {
        [Self::Double, Self::Whole, Self::Half, Self::Nothing][degree as usize]
    }

    /// Whether rule `text` says that this much is taken.
    pub(crate) fn is_told_in(self, text: &str) -> bool {
        text.contains(match self {
            Self::Nothing => "no damage",
            Self::Half => "half damage",
            Self::Whole => "full damage",
            Self::Double => "double damage",
        })
    }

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
    /// Whether that share leaves out the persistent damage among those dice.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spares_persistent: bool,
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

impl Outcome {
    /// With all of `other` too.
    pub(crate) fn add(&mut self, other: &Self) {
        self.share = other.share.or(self.share);
        self.spares_persistent |= other.spares_persistent;
        self.damage = self.damage.take().or_else(|| other.damage.clone());
        self.conditions.add(&other.conditions);
        self.effects.extend_from_slice(&other.effects);
        self.text = format!("{} {}", self.text, other.text).trim().into();
    }

    /// `Half damage; Frightened 1`. Blank if it brings nothing.
    pub(crate) fn summary(&self) -> String {
        let share = self
            .share
            .filter(|&share| share != Share::Nothing && !share.is_told_in(&self.text))
            .map(|share| format!("{share} damage"));
        let is_unsaid = self.spares_persistent && !self.text.contains("no persistent");
        let effect = |effect: &SheetEffect| match effect.summary() {
            summary if summary.is_empty() => effect.name.clone(),
            summary => summary.replace("; ", ", "),
        };
        let parts = share
            .into_iter()
            .chain(is_unsaid.then(|| "no persistent damage".into()))
            .chain(self.damage.iter().map(Damage::to_string))
            .chain([self.conditions.summary()]);
        let parts = parts.chain(self.effects.iter().map(effect)).chain([self.text.clone()]);
        join(parts.filter(|part| !part.is_empty()), "; ")
    }
}

impl From<SheetEffect> for Outcome {
    fn from(effect: SheetEffect) -> Self {
        Self { effects: vec![effect], ..Self::default() }
    }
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
