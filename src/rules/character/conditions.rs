use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{Attribute, ConditionName, Stat, scope::Purpose};
use crate::rules::{Check, Keyword, Modifier, Ranged, Traits, fold};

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
        const NUMERALS: [&str; 4] = ["i", "ii", "iii", "iv"];
        let typed = typed.trim().trim_end_matches(')');
        if let Some((name, last)) = typed.rsplit_once(' ')
            && let Some(place) = NUMERALS.iter().position(|one| one.eq_ignore_ascii_case(last))
            && let Some((known @ Self::Known(_), None)) = Self::read(name)
        {
            return Some((known, Some(place as i32 + 1)));
        }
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

    /// The known condition that one of the table's own may be a misspelling of.
    pub(crate) fn near(&self) -> Option<ConditionName> {
        let Self::Other(name) = self else { return None };
        let name = fold(name);
        let first_word = name.split('_').next().unwrap_or_default();
        let slips = |known: &ConditionName| {
            let slips = |typed| strsim::damerau_levenshtein(typed, known.key());
            slips(&name).min(slips(first_word))
        };
        let nearest = ConditionName::ALL.iter().copied().min_by_key(slips)?;
        (slips(&nearest) <= nearest.key().len() / 4).then_some(nearest)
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

const HIGHEST_VALUE: i32 = 999;

/// The conditions on one performer, with their values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Conditions(BTreeMap<Condition, Ranged<1, HIGHEST_VALUE>>);

impl Conditions {
    /// That a condition can be set to. 0 ends it.
    pub(crate) const VALUES: RangeInclusive<i32> = 0..=HIGHEST_VALUE;

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Condition, i32)> {
        self.0.iter().map(|(condition, value)| (condition, value.get()))
    }

    /// What [`Self::summary`] writes.
    pub(crate) fn read(typed: &str) -> Result<Self, String> {
        let read = |one: &str| {
            let (condition, value) =
                Condition::read(one).ok_or_else(|| format!("“{one}” is not a condition."))?;
            Ok((condition, value.unwrap_or(1)))
        };
        typed.split(',').map(str::trim).filter(|one| !one.is_empty()).map(read).collect()
    }

    /// `Frightened 2, Prone`.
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

    /// With those of `other` too, each at the higher value.
    pub(super) fn add(&mut self, other: &Self) {
        for (condition, &value) in &other.0 {
            let held = self.0.entry(condition.clone()).or_insert(value);
            *held = value.max(*held);
        }
    }

    pub(super) fn penalties(&self, purpose: Purpose<'_>) -> Vec<Modifier> {
        let penalty = |(name, value): (ConditionName, i32)| {
            let each = name.rule().penalty?.on(purpose)?;
            Some(Modifier::new(Condition::from(name).label(value), each.kind, each.value * value))
        };
        self.in_force().into_iter().filter_map(penalty).collect()
    }

    /// What `condition` comes to when it is given: the value `typed`, or else one more than now.
    pub(crate) fn next_value(&self, condition: &Condition, typed: Option<i32>) -> i32 {
        let most = if condition.has_value() { HIGHEST_VALUE } else { 1 };
        typed.unwrap_or(self.value_of(condition) + 1).min(most)
    }

    pub(crate) fn on_ac(&self) -> Vec<Modifier> {
        let number = &Stat::Ac.into();
        self.penalties(Purpose { number, rests_on: None, strike: None, traits: Traits::NONE })
    }

    pub(crate) fn on_check(&self, check: &Check) -> Vec<Modifier> {
        let (number, rests_on) = (&check.clone().into(), Some(Attribute::of(check)));
        self.penalties(Purpose { number, rests_on, strike: None, traits: Traits::NONE })
    }
}

impl<C: Into<Condition>> FromIterator<(C, i32)> for Conditions {
    fn from_iter<I: IntoIterator<Item = (C, i32)>>(all: I) -> Self {
        Self(all.into_iter().map(|(one, value)| (one.into(), Ranged::new(value))).collect())
    }
}
