//! What only a monster or a hazard has, and what makes one elite or weak.

use serde::{Deserialize, Serialize};

use super::{NamedModifier, Stat};
use crate::rules::{Check, Keyword, ModifierType, Ranged, Traits, is_default, keywords};

keywords! {
    pub(crate) enum Power: "elite or weak" {
        Weak = "weak", "Weak";
        Elite = "elite", "Elite";
    }
}

keywords! {
    pub(crate) enum Hazard: "a kind of hazard" {
        Simple = "simple", "Simple hazard";
        Complex = "complex", "Complex hazard";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StatBlock {
    /// As printed, like all its numbers: before it is made elite or weak.
    pub(crate) level: Ranged<-1, 30>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) power: Option<Power>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hazard: Option<Hazard>,
    /// In place of Perception.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) initiative: Option<Check>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) size: String,
    /// What has no other place, such as how a hazard is disabled.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
}

impl StatBlock {
    /// The trait of an action that has only so many uses.
    pub(crate) const LIMITED: &str = "limited use";

    /// What being elite or weak does to its numbers.
    pub(super) fn modifiers(&self) -> Vec<NamedModifier> {
        use Stat::{AbilityDamage, AllChecks, Damage, Dcs, HitPoints, SpellDamage};
        let Some(power) = self.power else { return Vec::new() };
        let (step, hp) = match (power, self.level.get()) {
            (Power::Elite, ..=1) => (2, 10),
            (Power::Elite, ..=4) => (2, 15),
            (Power::Elite, ..=19) => (2, 20),
            (Power::Elite, _) => (2, 30),
            (Power::Weak, ..=0) => (-2, 0),
            (Power::Weak, ..=2) => (-2, -10),
            (Power::Weak, ..=5) => (-2, -15),
            (Power::Weak, ..=20) => (-2, -20),
            (Power::Weak, _) => (-2, -30),
        };
        let modifier = |to: &[Stat], value| {
            let to = to.iter().map(|&stat| stat.into()).collect();
            NamedModifier::new(power.label(), to, ModifierType::Untyped, value)
        };
        let with = Traits::from_iter([Self::LIMITED]);
        vec![
            modifier(&[AllChecks, Dcs, Damage, SpellDamage, AbilityDamage], step),
            NamedModifier { with, ..modifier(&[SpellDamage, AbilityDamage], step) },
            modifier(&[HitPoints], hp),
        ]
    }

    /// With the change of an elite or a weak one.
    pub(crate) fn adjusted_level(&self) -> i32 {
        match (self.power, self.level.get()) {
            (None, level) => level,
            (Some(Power::Elite), level @ ..=0) => level + 2,
            (Some(Power::Elite), level) => level + 1,
            (Some(Power::Weak), 1) => -1,
            (Some(Power::Weak), level) => level - 1,
        }
    }
}
