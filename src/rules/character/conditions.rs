use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{Attribute, ConditionName, Scope, condition_table::Penalty};
use crate::rules::{Check, Keyword, Modifier, Ranged, words};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum Condition {
    Known(ConditionName),
    /// Tracked by name and value alone.
    Other(String),
}

impl Condition {
    fn penalties(&self) -> &'static [Penalty] {
        match self {
            Self::Known(name) => name.rule().penalties,
            Self::Other(_) => &[],
        }
    }

    /// `Frightened 2`. A value of 1 goes unsaid on a condition that changes no number.
    fn label(&self, value: i32) -> String {
        if value == 1 && self.penalties().is_empty() {
            self.to_string()
        } else {
            format!("{self} {value}")
        }
    }
}

impl From<ConditionName> for Condition {
    fn from(name: ConditionName) -> Self {
        Self::Known(name)
    }
}

impl From<String> for Condition {
    fn from(name: String) -> Self {
        ConditionName::parse(&name).map_or_else(|| Self::Other(name.trim().into()), Self::Known)
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Known(name) => name.key().into(),
            Condition::Other(name) => name,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(name) => name.fmt(f),
            Self::Other(name) => name.fmt(f),
        }
    }
}

/// The conditions on one performer, with their values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Conditions(BTreeMap<Condition, Ranged<1, 999>>);

impl Conditions {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Condition, i32)> {
        self.0.iter().map(|(condition, value)| (condition, value.get()))
    }

    /// `Frightened 2, Prone`.
    pub(crate) fn summary(&self) -> String {
        words::join(self.iter().map(|(condition, value)| condition.label(value)), ", ")
    }

    pub(crate) fn value(&self, name: ConditionName) -> i32 {
        self.0.get(&name.into()).map_or(0, |value| value.get())
    }

    /// A value of 0 ends the condition.
    pub(crate) fn set(&mut self, condition: Condition, value: i32) {
        match value {
            ..=0 => self.0.remove(&condition),
            _ => self.0.insert(condition, Ranged::new(value)),
        };
    }

    /// The penalties to a `number` that rests on `attribute`.
    pub(super) fn penalties(&self, number: &Scope, attribute: Attribute) -> Vec<Modifier> {
        let mut modifiers = Vec::new();
        for (condition, value) in self.iter() {
            for penalty in condition.penalties() {
                if penalty.to.includes(number, attribute) {
                    modifiers.push(Modifier::new(condition.label(value), penalty.kind, -value));
                }
            }
        }
        modifiers
    }

    pub(crate) fn on_check(&self, check: &Check) -> Vec<Modifier> {
        self.penalties(&check.clone().into(), Attribute::of(check))
    }
}
