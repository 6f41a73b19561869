//! Damage and healing in typed parts: `2d8 + 4 slashing + 1d6 persistent fire`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{DamageCategory, DamageType, Dice, Faces, Formula};
use crate::rules::{Keyword, Traits, is_default, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DamagePart {
    pub(crate) formula: Formula,
    pub(crate) kind: DamageType,
    pub(crate) category: DamageCategory,
}

impl DamagePart {
    pub(crate) fn new(formula: Formula, kind: DamageType) -> Self {
        Self { formula, kind, category: DamageCategory::Direct }
    }

    /// `persistent fire`. Blank for plain, untyped damage.
    pub(crate) fn label(&self) -> String {
        let category = if is_default(&self.category) { "" } else { self.category.label() };
        let kind = if is_default(&self.kind) { "" } else { self.kind.label() };
        format!("{category} {kind}").trim().into()
    }

    /// Persistent damage is rolled at the end of its victim's turn, and all else at once.
    pub(crate) fn is_at_once(&self) -> bool {
        self.category != DamageCategory::Persistent
    }

    /// What a part without dice comes to.
    pub(crate) fn amount(&self) -> i32 {
        self.formula.total(&[])
    }

    pub(crate) fn with(&self, formula: Formula) -> Self {
        Self { formula, ..*self }
    }
}

impl fmt::Display for DamagePart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.formula, self.label()).trim_end())
    }
}

/// Damage or healing, before or after it is rolled. A file holds it as the text that people type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Damage {
    /// Never empty.
    parts: Vec<DamagePart>,
    /// From a critical hit or a critically failed save. Any doubling is already in the parts.
    pub(crate) critical: bool,
    pub(crate) nonlethal: bool,
    /// Only ever some of [`Self::TRAITS`].
    pub(crate) traits: Traits,
}

impl Damage {
    const MOST_PARTS: usize = 30;
    /// The materials and traits that are written with damage, since defences name them.
    pub(super) const TRAITS: [&str; 8] = [
        "adamantine",
        "cold iron",
        "dawnsilver",
        "ghost touch",
        "holy",
        "orichalcum",
        "silver",
        "unholy",
    ];

    pub(crate) fn new(parts: Vec<DamagePart>) -> Result<Self, String> {
        if parts.is_empty() {
            return Err("A number or dice should come first, as in 2d6 + 4.".into());
        }
        if parts.len() > Self::MOST_PARTS {
            return Err(format!("That has more than {} parts.", Self::MOST_PARTS));
        }
        // The limits of one formula hold for the parts together.
        Formula::sum(parts.iter().map(|part| &part.formula))?;
        Ok(Self { parts, critical: false, nonlethal: false, traits: Traits::default() })
    }

    pub(crate) fn of(formula: Formula, kind: DamageType) -> Self {
        DamagePart::new(formula, kind).into()
    }

    /// With those of `traits` that are written with damage.
    pub(crate) fn with_traits(self, traits: &Traits) -> Self {
        let written = Self::TRAITS.into_iter().filter(|name| traits.has(name));
        Self { traits: self.traits.with(written), ..self }
    }

    pub(crate) fn parts(&self) -> &[DamagePart] {
        &self.parts
    }

    pub(crate) fn parts_at_once(&self) -> impl Iterator<Item = &DamagePart> {
        self.parts.iter().filter(|part| part.is_at_once())
    }

    /// What the target takes at once, without its types. `None` if all of it is persistent.
    pub(crate) fn at_once(&self) -> Option<Formula> {
        let sum = Formula::sum(self.parts_at_once().map(|part| &part.formula));
        sum.ok().map(|sum| sum.gathered())
    }

    /// The dice to roll now, in the order written.
    pub(crate) fn dice(&self) -> impl Iterator<Item = Dice> {
        self.parts_at_once().flat_map(|part| part.formula.dice())
    }

    /// What rolled damage comes to, before any resistance.
    pub(crate) fn amount(&self) -> i32 {
        self.parts_at_once().map(DamagePart::amount).sum()
    }

    /// The formula, if nothing is said about it.
    pub(crate) fn plain(&self) -> Option<&Formula> {
        match self.parts.as_slice() {
            [part] if part.label().is_empty() && *self == part.clone().into() => {
                Some(&part.formula)
            }
            _ => None,
        }
    }

    pub(crate) fn is_healing(&self) -> bool {
        self.parts.iter().all(|part| part.category == DamageCategory::Healing)
    }

    /// The same numbers, as healing.
    pub(crate) fn as_healing(&self) -> Self {
        let formula = self.at_once().unwrap_or_else(|| Formula::from(0));
        DamagePart { formula, kind: DamageType::Untyped, category: DamageCategory::Healing }.into()
    }

    /// Of what heals one sort of creature and hurts the other.
    pub(crate) fn hurts_the_living(&self) -> bool {
        self.parts.iter().any(|part| part.kind == DamageType::Void)
    }

    /// `1d8 void or healing`, or `1d8 + 8 healing or 1d8 vitality`: first what the living get.
    pub(crate) fn or_healing(&self, healing: &Self) -> String {
        let [first, second] =
            if self.hurts_the_living() { [self, healing] } else { [healing, self] };
        match second.parts() {
            [only] if self.as_healing() == *healing => format!("{first} or {}", only.label()),
            _ => format!("{first} or {second}"),
        }
    }

    /// The same numbers, as damage of one type.
    pub(crate) fn as_type(&self, kind: DamageType) -> Self {
        Self::of(self.at_once().unwrap_or_else(|| Formula::from(0)), kind)
    }

    pub(crate) fn as_persistent(&self) -> Self {
        let lasting =
            |part: &DamagePart| DamagePart { category: DamageCategory::Persistent, ..part.clone() };
        Self { parts: self.parts.iter().map(lasting).collect(), ..self.clone() }
    }

    /// With `change` made to each formula. It stays as it is if that would pass the limits.
    pub(crate) fn map(&self, mut change: impl FnMut(&DamagePart) -> Formula) -> Self {
        let parts = self.parts.iter().map(|part| part.with(change(part))).collect();
        match Self::new(parts) {
            Ok(changed) => Self { parts: changed.parts, traits: self.traits.clone(), ..*self },
            Err(_) => self.clone(),
        }
    }

    /// With the parts of `other` after its own, as one blow.
    pub(crate) fn and(&self, other: &Self) -> Result<Self, String> {
        Ok(Self {
            critical: self.critical || other.critical,
            nonlethal: self.nonlethal || other.nonlethal,
            traits: self.traits.clone().with(other.traits.iter()),
            ..Self::new([self.parts(), other.parts()].concat())?
        })
    }

    /// With one part for each type and category.
    pub(crate) fn gathered(&self) -> Self {
        let mut parts: Vec<DamagePart> = Vec::new();
        for part in &self.parts {
            // Persistent damage of one type does not add up, so each stays apart.
            let is_like = |like: &&mut DamagePart| {
                (like.kind, like.category) == (part.kind, part.category) && part.is_at_once()
            };
            match parts.iter_mut().find(is_like) {
                Some(like) if let Ok(sum) = Formula::sum([&like.formula, &part.formula]) => {
                    like.formula = sum.gathered();
                }
                _ => parts.push(part.with(part.formula.gathered())),
            }
        }
        Self { parts, traits: self.traits.clone(), ..*self }
    }

    /// `None` if no part is left.
    pub(crate) fn without(&self, goes: impl Fn(&DamagePart) -> bool) -> Option<Self> {
        let parts: Vec<_> = self.parts.iter().filter(|part| !goes(part)).cloned().collect();
        (!parts.is_empty()).then(|| Self { parts, traits: self.traits.clone(), ..*self })
    }

    /// With each part's dice replaced by what `faces` come to. Penalties cannot take it below 1.
    pub(crate) fn showing(&self, faces: &[i32]) -> Self {
        let mut faces = faces.iter().copied();
        let amount = |part: &DamagePart| {
            part.formula
                .total(&faces.by_ref().take(part.formula.dice_count()).collect::<Vec<_>>())
                .max(0)
        };
        let mut amounts = self.amounts_by(amount);
        self.leave_one_point(&mut amounts);
        self.with_amounts(&amounts, Formula::clone)
    }

    /// One for each part. That of persistent damage is 0.
    fn amounts_by(&self, mut amount: impl FnMut(&DamagePart) -> i32) -> Vec<i32> {
        self.parts.iter().map(|part| if part.is_at_once() { amount(part) } else { 0 }).collect()
    }

    fn with_amounts(&self, amounts: &[i32], persistent: fn(&Formula) -> Formula) -> Self {
        let mut amounts = amounts.iter().copied();
        self.map(|part| match amounts.next().filter(|_| part.is_at_once()) {
            Some(amount) => amount.into(),
            None => persistent(&part.formula),
        })
    }

    /// Raises the `amounts` that its dice came to, if penalties have left nothing of them.
    pub(crate) fn leave_one_point(&self, amounts: &mut [i32]) {
        if amounts.iter().all(|&amount| amount == 0)
            && self.dice().next().is_some()
            && let Some(first) = self.parts.iter().position(DamagePart::is_at_once)
        {
            amounts[first] = 1;
        }
    }

    /// Halves the `amounts` of some parts. The whole is rounded down once, and not below 1.
    pub(crate) fn halve(amounts: &mut [i32]) {
        let mut odd = i32::from(amounts.iter().sum::<i32>() == 1);
        for amount in amounts {
            let carried = *amount + odd;
            (*amount, odd) = (carried / 2, carried % 2);
        }
    }

    /// Rolled damage, halved.
    pub(crate) fn halved(&self) -> Self {
        let mut amounts = self.amounts_by(DamagePart::amount);
        Self::halve(&mut amounts);
        self.with_amounts(&amounts, |persistent| match persistent.halved() {
            half if half == 0.into() => persistent.clone(),
            half => half,
        })
    }

    /// What lands even on a miss.
    pub(crate) fn splash(&self) -> Option<Self> {
        let own = self
            .parts
            .iter()
            .map(|part| part.kind)
            .find(|kind| !is_default(kind))
            .unwrap_or_default();
        let splash = self.parts.iter().filter(|part| part.category == DamageCategory::Splash);
        let typed = |part: &DamagePart| DamagePart {
            kind: if is_default(&part.kind) { own } else { part.kind },
            ..part.clone()
        };
        let parts: Vec<_> = splash.map(typed).collect();
        (!parts.is_empty()).then(|| Self { parts, ..self.clone() })
    }

    /// Rolled damage, doubled as by a critical hit: all but splash.
    pub(crate) fn doubled(&self) -> Self {
        let doubled = self.map(|part| match part.category {
            DamageCategory::Splash => part.formula.clone(),
            _ => part.formula.doubled(),
        });
        Self { critical: !self.is_healing(), ..doubled }
    }

    /// The parts as text, each as `write` gives its formula.
    fn write(&self, mut write: impl FnMut(&DamagePart) -> String) -> String {
        let mut text = String::new();
        for (index, part) in self.parts.iter().enumerate() {
            let mut label = part.label();
            // Without a word of its own, a part would be read as one with its neighbour.
            if label.is_empty() && self.parts.len() > 1 {
                label = DamageType::Untyped.to_string();
            }
            text += if index == 0 { "" } else { " + " };
            text += format!("{} {label}", write(part)).trim_end();
        }
        for name in self.traits.iter() {
            text += &format!(", {name}");
        }
        for (holds, word) in [(self.critical, ", critical"), (self.nonlethal, ", nonlethal")] {
            if holds {
                text += word;
            }
        }
        text
    }
}

impl From<DamagePart> for Damage {
    fn from(part: DamagePart) -> Self {
        Self { parts: vec![part], critical: false, nonlethal: false, traits: Traits::default() }
    }
}

impl From<Formula> for Damage {
    fn from(formula: Formula) -> Self {
        Self::of(formula, DamageType::Untyped)
    }
}

impl From<i32> for Damage {
    fn from(amount: i32) -> Self {
        Formula::from(amount).into()
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(|part| part.formula.to_string()))
    }
}

impl From<Damage> for String {
    fn from(damage: Damage) -> Self {
        damage.to_string()
    }
}

/// Damage or healing that was rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DamageRoll {
    pub(crate) name: String,
    pub(crate) damage: Damage,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) faces: Faces,
    /// Whether only the sum of real dice was typed, which `faces` then add up to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) summed: bool,
    /// Whether the procedure that rolled it went on to apply it to someone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) applied: bool,
}

impl DamageRoll {
    /// The damage with numbers in place of its dice.
    pub(crate) fn result(&self) -> Damage {
        self.damage.showing(&self.faces)
    }

    pub(crate) fn total(&self) -> i32 {
        self.result().amount()
    }

    /// `2d8 (3, 5) + 4 slashing + 1d6 (2) fire`.
    pub(crate) fn working(&self) -> String {
        let mut faces = self.faces.iter().copied();
        self.damage.write(|part| {
            if !part.is_at_once() {
                return part.formula.to_string();
            }
            let own: Vec<_> = faces.by_ref().take(part.formula.dice_count()).collect();
            part.formula.working(&own, self.summed)
        })
    }

    /// `12 slashing and 2 fire`, if there is more than one type to tell apart.
    pub(crate) fn by_type(&self) -> Option<String> {
        let result = self.result().gathered();
        (result.parts.len() > 1).then(|| words::list(&result.parts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn damage(text: &str) -> Damage {
        text.parse().unwrap()
    }

    #[test]
    fn each_part_takes_its_own_faces_and_persistent_damage_waits() {
        let rolled =
            damage("2d8 + 4 slashing + 1d4 persistent bleed + 1d6 fire").showing(&[3, 5, 2]);
        assert_eq!(rolled, damage("12 slashing + 1d4 persistent bleed + 2 fire"));
        assert_eq!(rolled.amount(), 14);
    }

    #[test]
    fn one_type_is_told_as_one_number() {
        let by_type = |dice, faces: &str| {
            let (name, faces) = (String::new(), faces.to_owned().try_into().unwrap());
            DamageRoll { name, damage: damage(dice), faces, summed: false, applied: false }
                .by_type()
        };
        assert_eq!(by_type("(1d8 + 5) × 2 piercing + 1d10 piercing", "8 3"), None);
        assert_eq!(
            by_type("26 piercing + 1d6 fire + 1d10 piercing", "4 3").unwrap(),
            "29 piercing and 4 fire"
        );
    }

    #[test]
    fn penalties_leave_one_point() {
        assert_eq!(damage("1d4 − 3 piercing").showing(&[2]), damage("1 piercing"));
        assert_eq!(damage("0").showing(&[]).amount(), 0);
    }

    #[test]
    fn halving_rounds_down_once() {
        assert_eq!(damage("5 slashing + 5 fire").halved(), damage("2 slashing + 3 fire"));
        assert_eq!(["7", "1", "0"].map(|text| damage(text).halved().amount()), [3, 1, 0]);
        assert_eq!(
            damage("4 void + 1 persistent void").halved(),
            damage("2 void + 1 persistent void")
        );
    }

    #[test]
    fn doubling_spares_splash() {
        assert_eq!(
            damage("9 fire + 2 splash fire + 1d6 persistent fire").doubled().to_string(),
            "18 fire + 2 splash fire + (1d6) × 2 persistent fire, critical"
        );
    }
}
