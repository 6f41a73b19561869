//! Immunities, weaknesses and resistances.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Amount;
use crate::rules::{
    Keyword,
    dice::{DamageCategory, DamagePart, DamageType},
    fold, is_default,
    words::join,
};

/// Each is to something in words. Words that the sheet does not know, such as `cold iron`, are
/// shown and left to the table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Defences {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) immunities: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) weaknesses: Vec<Defence>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) resistances: Vec<Defence>,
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
}

impl Defence {
    pub(crate) fn new(to: impl Into<String>, value: i32) -> Self {
        Self { to: to.into(), value: Amount::new(value), except: Vec::new() }
    }

    fn meets(&self, kind: DamageType) -> bool {
        covers(&self.to, kind) && !self.except.iter().any(|words| covers(words, kind))
    }
}

impl fmt::Display for Defence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.to, self.value)?;
        if !self.except.is_empty() {
            write!(f, " (except {})", join(&self.except, " or "))?;
        }
        Ok(())
    }
}

/// `Splash damage` and `splash-damage` are both `splash`.
fn key(words: &str) -> String {
    fold(words).trim_end_matches("_damage").into()
}

fn covers(words: &str, kind: DamageType) -> bool {
    match key(words).as_str() {
        "all" => true,
        "physical" => kind.is_physical(),
        "energy" => kind.is_energy(),
        other => DamageType::read(other) == Some(kind),
    }
}

fn highest<'a>(defences: impl Iterator<Item = &'a Defence>) -> Option<&'a Defence> {
    defences.max_by_key(|defence| defence.value)
}

impl Defences {
    /// Each list that has anything in it, under its heading.
    pub(crate) fn lists(&self) -> Vec<(&'static str, String)> {
        let lists = [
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
    }

    pub(super) fn is_immune_to(&self, part: &DamagePart) -> bool {
        let stops = |words: &String| covers(words, part.kind) || key(words) == part.category.key();
        self.immunities.iter().any(stops)
    }

    /// What gets through of rolled `parts`, and a sentence for each thing that changed it.
    ///
    /// Parts of one type count as one, and only the highest weakness and resistance apply to it.
    pub(super) fn apply(&self, parts: &[DamagePart]) -> (i32, Vec<String>) {
        let (mut total, mut reasons) = (0, Vec::new());
        for &kind in DamageType::ALL {
            let (mut amount, mut splashes) = (0, false);
            for part in parts.iter().filter(|part| part.kind == kind) {
                if self.is_immune_to(part) {
                    reasons.push(format!("Immune to {part}."));
                    continue;
                }
                let mut own = part.amount();
                let to_category = |defence: &&Defence| key(&defence.to) == part.category.key();
                if let Some(resistance) = highest(self.resistances.iter().filter(to_category)) {
                    own = (own - resistance.value.get()).max(0);
                    reasons.push(format!("Resistance to {resistance}: {part} → {own}."));
                }
                splashes |= part.category == DamageCategory::Splash;
                amount += own;
            }
            if amount == 0 {
                continue;
            }
            let applies = |defence: &&Defence| {
                defence.meets(kind) || (splashes && key(&defence.to) == "splash")
            };
            if let Some(weakness) = highest(self.weaknesses.iter().filter(applies)) {
                let after = amount + weakness.value.get();
                reasons.push(format!("Weakness to {weakness}: {amount} → {after}."));
                amount = after;
            }
            if let Some(resistance) = highest(self.resistances.iter().filter(|one| one.meets(kind)))
            {
                let after = (amount - resistance.value.get()).max(0);
                reasons.push(format!("Resistance to {resistance}: {amount} → {after}."));
                amount = after;
            }
            total += amount;
        }
        (total, reasons)
    }
}
