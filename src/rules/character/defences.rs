//! Immunities, weaknesses and resistances.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Amount;
use crate::rules::{Traits, is_default, words::join};

/// Each is to something in words: a type of damage, a material, a trait or a condition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Defences {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) immunities: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) weaknesses: Vec<Defence>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) resistances: Vec<Defence>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hardness: Amount,
    /// HP regained as each turn starts.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fast_healing: Amount,
}

/// A weakness or a resistance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Defence {
    /// A type of damage, `physical`, `energy`, `all`, `precision`, `splash`, or other words.
    pub(crate) to: String,
    pub(crate) value: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) except: Vec<String>,
    /// Such as `non-magical`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) doubled_against: Vec<String>,
}

impl Defence {
    pub(crate) fn new(to: impl Into<String>, value: i32) -> Self {
        Self { to: to.into(), value: Amount::new(value), ..Self::default() }
    }

    /// An immunity, from words such as `fire` or `physical (except silver or adamantine)`.
    pub(super) fn immunity(words: &str) -> Self {
        let (to, except) = words.split_once("(except ").unwrap_or((words, ""));
        let except = except.trim_end_matches(')').split(',').flat_map(|some| some.split(" or "));
        let except = except.map(str::trim).filter(|one| !one.is_empty()).map(Into::into).collect();
        Self { except, ..Self::new(to.trim(), 0) }
    }
}

impl fmt::Display for Defence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.to, self.value)?;
        if !self.except.is_empty() {
            write!(f, " (except {})", join(&self.except, " or "))?;
        }
        if !self.doubled_against.is_empty() {
            write!(f, " (doubled against {})", join(&self.doubled_against, " or "))?;
        }
        Ok(())
    }
}

impl Defences {
    /// Each list that has anything in it, under its heading.
    pub(crate) fn lists(&self) -> Vec<(&'static str, String)> {
        let unless_0 = |amount: Amount| join([amount].into_iter().filter(|one| one.get() > 0), "");
        let lists = [
            ("Hardness", unless_0(self.hardness)),
            ("Fast healing", unless_0(self.fast_healing)),
            ("Immunities", join(&self.immunities, ", ")),
            ("Weaknesses", join(&self.weaknesses, ", ")),
            ("Resistances", join(&self.resistances, ", ")),
        ];
        lists.into_iter().filter(|(_, entries)| !entries.is_empty()).collect()
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.immunities.extend_from_slice(&other.immunities);
        self.weaknesses.extend_from_slice(&other.weaknesses);
        self.resistances.extend_from_slice(&other.resistances);
        self.hardness = self.hardness.max(other.hardness);
        self.fast_healing = self.fast_healing.max(other.fast_healing);
    }

    /// Adds the immunities that a stat block with these traits leaves unsaid.
    pub(super) fn add_those_of(&mut self, traits: &Traits) {
        const CONSTRUCT: &[&str] = &[
            "bleed",
            "death",
            "disease",
            "doomed",
            "drained",
            "fatigued",
            "healing",
            "nonlethal",
            "paralyzed",
            "poison",
            "sickened",
            "spirit",
            "unconscious",
            "vitality",
            "void",
        ];
        let swarm = &["grabbed", "prone", "restrained"][..];
        let by_trait = [("construct", CONSTRUCT), ("mindless", &["mental"]), ("swarm", swarm)];
        let implied = by_trait.into_iter().filter(|(name, _)| traits.has(name));
        let harmless = if heals_by_void(traits) { "void" } else { "vitality" };
        let all = implied.flat_map(|(_, words)| words).chain([&harmless]);
        self.immunities.extend(all.map(|&word| word.into()));
    }
}

/// Whether void heals a creature with these traits, and vitality hurts it.
pub(super) fn heals_by_void(traits: &Traits) -> bool {
    traits.has("undead") || traits.has("void healing")
}
