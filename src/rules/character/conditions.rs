use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{Attribute, ConditionName, Scope, condition_table::Affected};
use crate::rules::{Check, Keyword, Modifier, Ranged, fold};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum Condition {
    Known(ConditionName),
    /// Tracked by name and value alone.
    Other(String),
}

impl Condition {
    /// What someone means by `frightened 2`, `fri` or `Soaked`, and the value if they gave one.
    pub(crate) fn read(typed: &str) -> Option<(Self, Option<i32>)> {
        let typed = typed.trim().trim_end_matches(')');
        let stem = typed.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let digits = &typed[stem.len()..];
        let value = Some(digits.parse().unwrap_or(i32::MAX)).filter(|_| !digits.is_empty());
        let name = stem.trim_end_matches([' ', '(', ':']);
        // Such as `frightened -1` or `bleed 1d6`, whose last digits are no value.
        if !name.ends_with(char::is_alphabetic)
            || name.contains(|letter: char| letter.is_ascii_digit())
        {
            return None;
        }
        // “Paralysed” is the one name with a second spelling.
        let letters = |name: &str| fold(name).replace('_', "").replace("ys", "yz");
        let start = letters(name);
        let begun =
            ConditionName::ALL.iter().filter(|known| letters(known.label()).starts_with(&start));
        let likeliest = begun.min_by_key(|known| known.label());
        Some((likeliest.map_or_else(|| name.to_owned().into(), |&known| known.into()), value))
    }

    /// One that the sheet does not know may have any.
    pub(crate) fn has_value(&self) -> bool {
        match self {
            Self::Known(name) => name.rule().has_value,
            Self::Other(_) => true,
        }
    }

    /// `Frightened 2`, `Prone`.
    pub(crate) fn label(&self, value: i32) -> String {
        match self {
            Self::Other(name) if value == 1 => name.clone(),
            _ if self.has_value() => format!("{self} {value}"),
            _ => self.to_string(),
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
        match ConditionName::parse(&name) {
            Some(known) => known.into(),
            // Its name before the remaster.
            None if fold(&name) == "flat_footed" => ConditionName::OffGuard.into(),
            None => Self::Other(name.trim().into()),
        }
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
    #[cfg(test)]
    pub(crate) fn summary(&self) -> String {
        crate::rules::words::join(
            self.iter().map(|(condition, value)| condition.label(value)),
            ", ",
        )
    }

    /// As it was set, and not as another condition brings it.
    pub(crate) fn value(&self, name: ConditionName) -> i32 {
        self.value_of(&name.into())
    }

    pub(crate) fn value_of(&self, condition: &Condition) -> i32 {
        self.0.get(condition).map_or(0, |value| value.get())
    }

    /// Whether it was set, or another brings it.
    pub(crate) fn has(&self, name: ConditionName) -> bool {
        self.in_force().contains_key(&name)
    }

    /// The known conditions with all that they bring, and the value of each.
    fn in_force(&self) -> BTreeMap<ConditionName, i32> {
        let mut waiting = Vec::new();
        for (condition, value) in self.iter() {
            if let Condition::Known(name) = condition {
                waiting.push((*name, if condition.has_value() { value } else { 1 }));
            }
        }
        let mut found = BTreeMap::new();
        while let Some((name, value)) = waiting.pop() {
            let highest = found.entry(name).or_insert(value);
            *highest = value.max(*highest);
            waiting.extend(name.rule().brings.iter().map(|&brought| (brought, 1)));
        }
        found
    }

    /// A value of 0 ends the condition. Those that it brought go with it, but for Prone.
    pub(crate) fn set(&mut self, condition: Condition, value: i32) {
        let prone = Condition::from(ConditionName::Prone);
        let stays_prone = condition != prone && self.has(ConditionName::Prone);
        match value {
            ..=0 => self.0.remove(&condition),
            _ => self.0.insert(condition, Ranged::new(value)),
        };
        if stays_prone && !self.has(ConditionName::Prone) {
            self.0.insert(prone, Ranged::new(1));
        }
    }

    /// What the log says of setting `condition` to `value`. `None` if that changes nothing.
    pub(crate) fn change(&self, condition: &Condition, value: i32) -> Option<String> {
        match (self.value_of(condition), value.max(0)) {
            (before, after) if before == after => None,
            (0, after) => Some(format!("Now {}.", condition.label(after))),
            (_, 0) => Some(format!("No longer {condition}.")),
            (before, after) => Some(format!("{condition} {before} → {after}.")),
        }
    }

    /// The penalties to a `number` that rests on `attribute`.
    pub(super) fn penalties(&self, number: &Scope, attribute: Attribute) -> Vec<Modifier> {
        self.penalties_where(|affected| affected.includes(number, attribute))
    }

    pub(super) fn penalties_where(&self, applies: impl Fn(Affected) -> bool) -> Vec<Modifier> {
        let mut modifiers = Vec::new();
        for (name, value) in self.in_force() {
            if let Some(penalty) = name.rule().penalty
                && penalty.to.iter().any(|&affected| applies(affected))
            {
                let source = Condition::from(name).label(value);
                modifiers.push(Modifier::new(source, penalty.kind, -penalty.size * value));
            }
        }
        modifiers
    }

    pub(crate) fn on_check(&self, check: &Check) -> Vec<Modifier> {
        self.penalties(&check.clone().into(), Attribute::of(check))
    }
}
