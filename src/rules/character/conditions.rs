use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::Attribute;
use crate::rules::{Keyword, Modifier, ModifierType, Ranged, keywords};

keywords! {
    /// A condition that changes numbers.
    pub(crate) enum Penalty: "a condition" {
        Frightened = "frightened", "Frightened";
        Sickened = "sickened", "Sickened";
        Clumsy = "clumsy", "Clumsy";
        Enfeebled = "enfeebled", "Enfeebled";
        Drained = "drained", "Drained";
        Stupefied = "stupefied", "Stupefied";
    }
}

impl Penalty {
    fn affects(self, attribute: Attribute) -> bool {
        use Attribute::*;
        match self {
            Self::Frightened | Self::Sickened => true,
            Self::Clumsy => attribute == Dexterity,
            Self::Enfeebled => attribute == Strength,
            Self::Drained => attribute == Constitution,
            Self::Stupefied => matches!(attribute, Intelligence | Wisdom | Charisma),
        }
    }

    /// Whether `modifier` comes from a condition.
    pub(crate) fn is_behind(modifier: &Modifier) -> bool {
        let name = modifier.source.split(' ').next();
        modifier.value < 0 && name.and_then(Self::parse).is_some()
    }

    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Frightened | Self::Sickened => "Lowers all checks and DCs.",
            Self::Clumsy => "Lowers what rests on Dexterity, AC included.",
            Self::Enfeebled => "Lowers what rests on Strength, damage included.",
            Self::Drained => "Lowers what rests on Constitution, and HP by level × its value.",
            Self::Stupefied => {
                "Lowers what rests on Intelligence, Wisdom or Charisma. Casting takes a flat \
                 check of DC 5 + its value."
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum Condition {
    Penalty(Penalty),
    /// Tracked by name and value alone.
    Other(String),
}

impl From<String> for Condition {
    fn from(name: String) -> Self {
        Penalty::parse(&name).map_or_else(|| Self::Other(name.trim().into()), Self::Penalty)
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Penalty(penalty) => penalty.key().into(),
            Condition::Other(name) => name,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Penalty(penalty) => penalty.fmt(f),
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

    /// `Frightened 2, Prone`. A value of 1 goes unsaid on a condition that changes no number.
    pub(crate) fn summary(&self) -> String {
        let named = self.iter().map(|(condition, value)| match (condition, value) {
            (Condition::Other(name), 1) => name.clone(),
            _ => format!("{condition} {value}"),
        });
        crate::rules::words::join(named, ", ")
    }

    pub(crate) fn value(&self, penalty: Penalty) -> i32 {
        self.0.get(&Condition::Penalty(penalty)).map_or(0, |value| value.get())
    }

    /// A value of 0 ends the condition.
    pub(crate) fn set(&mut self, condition: Condition, value: i32) {
        match value {
            ..=0 => self.0.remove(&condition),
            _ => self.0.insert(condition, Ranged::new(value)),
        };
    }

    /// The penalties to a check or DC that rests on `attribute`.
    pub(crate) fn penalties(&self, attribute: Attribute) -> impl Iterator<Item = Modifier> {
        let affecting = Penalty::ALL.iter().filter(move |penalty| penalty.affects(attribute));
        affecting.filter_map(|&penalty| self.penalty(penalty))
    }

    pub(super) fn penalty(&self, penalty: Penalty) -> Option<Modifier> {
        let value = self.value(penalty);
        (value > 0)
            .then(|| Modifier::new(format!("{penalty} {value}"), ModifierType::Status, -value))
    }
}
