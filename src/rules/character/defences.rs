//! Immunities, weaknesses and resistances.

use std::{collections::BTreeMap, fmt};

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

    fn is_to(&self, category: DamageCategory) -> bool {
        key(&self.to) == category.key()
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

/// Precision and splash damage with no type of their own have that of the blow.
fn typed(part: &DamagePart, blow: &[DamagePart]) -> DamagePart {
    let is_extra = matches!(part.category, DamageCategory::Precision | DamageCategory::Splash);
    match blow.iter().find(|other| !is_default(&other.kind)) {
        Some(main) if is_extra && is_default(&part.kind) => {
            DamagePart { kind: main.kind, ..part.clone() }
        }
        _ => part.clone(),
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
        let (immune, felt): (Vec<_>, Vec<_>) =
            parts.iter().map(|part| typed(part, parts)).partition(|part| self.is_immune_to(part));
        let mut reasons: Vec<_> = immune.iter().map(|part| format!("Immune to {part}.")).collect();
        let mut total = 0;
        for &kind in DamageType::ALL {
            let mut shares = BTreeMap::new();
            for part in felt.iter().filter(|part| part.kind == kind && part.amount() > 0) {
                *shares.entry(part.category).or_default() += part.amount();
            }
            total += self.apply_to_one_type(kind, shares, &mut reasons);
        }
        (total, reasons)
    }

    fn apply_to_one_type(
        &self,
        kind: DamageType,
        mut shares: BTreeMap<DamageCategory, i32>,
        reasons: &mut Vec<String>,
    ) -> i32 {
        let sum = |shares: &BTreeMap<_, i32>| shares.values().sum::<i32>();
        // Direct damage sorts first, and so takes a weakness to the type.
        let share_for = |weakness: &Defence| {
            shares
                .keys()
                .copied()
                .find(|&category| weakness.meets(kind) || weakness.is_to(category))
        };
        let weakness = highest(self.weaknesses.iter().filter(|one| share_for(one).is_some()));
        if let Some((weakness, category)) = weakness.zip(weakness.and_then(share_for)) {
            let before = sum(&shares);
            *shares.entry(category).or_default() += weakness.value.get();
            reasons.push(format!("Weakness to {weakness}: {before} → {}.", sum(&shares)));
        }
        let mut resist = |amount: i32, applies: &dyn Fn(&&Defence) -> bool| {
            let resistance = highest(self.resistances.iter().filter(applies));
            let Some(resistance) = resistance.filter(|_| amount > 0) else { return amount };
            let after = (amount - resistance.value.get()).max(0);
            reasons.push(format!("Resistance to {resistance}: {amount} → {after}."));
            after
        };
        for (category, amount) in &mut shares {
            *amount = resist(*amount, &|one| one.is_to(*category));
        }
        resist(sum(&shares), &|one| one.meets(kind))
    }
}
