//! What a strike rolls: its attack, its damage and its critical damage.

use std::collections::HashMap;

use super::{Attribute, Stat, Stats, Strike};
use crate::rules::{
    Modifier, Modifiers,
    dice::{Damage, DamagePart, DamageType, Dice},
};

impl Stats<'_> {
    /// Every strike that can be made: those on the sheet, each again if it can be thrown, and a
    /// fist. A stat block lists all that it has.
    pub(crate) fn strikes(self) -> Vec<Strike> {
        let build = &self.sheet.build;
        let mut strikes = Vec::new();
        for strike in &build.strikes {
            strikes.push(strike.clone());
            strikes.extend(strike.when_thrown());
        }
        // A move names its strike, and a stat block may list a dagger in hand and a dagger thrown.
        let mut seen = HashMap::<String, usize>::new();
        for strike in &mut strikes {
            let count =
                seen.entry(strike.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                strike.imported_as = strike.key().into();
                let is_thrown = strike.ranged && *count == 2;
                strike.name += &if is_thrown { " (ranged)".into() } else { format!(" {count}") };
            }
        }
        let is_fist = |strike: &Strike| strike.name.to_lowercase().contains("fist");
        if build.hp.fixed.is_none() && !strikes.iter().any(is_fist) {
            strikes.push(Strike::fist());
        }
        strikes
    }

    /// The attack roll after `earlier` attacks this turn.
    pub(crate) fn attack(self, strike: &Strike, earlier: i32) -> Modifiers {
        let number = Stat::Attack.into();
        let with = |attribute| {
            let mut modifiers = self.base(self.attribute(attribute), strike.proficiency);
            modifiers.extend(self.changes(&number, Some(attribute), Some(strike)));
            modifiers
        };
        let mut modifiers = with(strike.attribute);
        if strike.finesse && strike.proficiency.fixed.is_none() {
            let nimbly = with(Attribute::Dexterity);
            if nimbly.total() > modifiers.total() {
                modifiers = nimbly;
            }
        }
        if earlier > 0 {
            let eased: Modifiers = self
                .changes(&Stat::MultipleAttack.into(), None, Some(strike))
                .into_iter()
                .collect();
            let step = (strike.multiple_attack_penalty() + eased.total()).min(0);
            modifiers.push(repeat_penalty(step, earlier));
        }
        modifiers
    }

    /// What is added to a strike's own dice.
    pub(crate) fn damage_modifiers(self, strike: &Strike) -> Modifiers {
        let (attribute, own) = self.damage_attribute(strike).unzip();
        let own = own.filter(|_| strike.proficiency.fixed.is_none());
        own.into_iter().chain(self.changes(&Stat::Damage.into(), attribute, Some(strike))).collect()
    }

    /// The `dice` of a spell or an ability, with what is added to that `number`.
    pub(crate) fn with_bonus(self, dice: &Damage, number: Stat) -> Damage {
        let bonus = self.changes(&number.into(), None, None).into_iter().collect::<Modifiers>();
        let mut bonus = if dice.is_healing() { 0 } else { bonus.total() };
        dice.map(|part| {
            let added = if part.is_at_once() { std::mem::take(&mut bonus) } else { 0 };
            let sum = part.formula.plus(added).ok().filter(|_| added != 0);
            sum.map_or_else(|| part.formula.clone(), |sum| sum.gathered())
        })
    }

    /// The attribute that the damage rests on, and what it adds.
    pub(crate) fn damage_attribute(self, strike: &Strike) -> Option<(Attribute, Modifier)> {
        let whole = |attribute| Some((attribute, self.attribute(attribute)));
        let strength = self.sheet.build.attribute(Attribute::Strength);
        if !strike.ranged {
            return match strike.damage_attribute {
                Some(other) if self.sheet.build.attribute(other) > strength => whole(other),
                _ if strike.strength_damage => whole(Attribute::Strength),
                _ => None,
            };
        }
        if strike.thrown.is_some() && !strike.splashes() {
            whole(Attribute::Strength)
        } else if strike.propulsive {
            let drawn = if strength > 0 { strength / 2 } else { strength };
            Some((Attribute::Strength, Modifier::untyped("propulsive", drawn)))
        } else {
            None
        }
    }

    /// `None` for a strike with no damage, or with more than can be rolled.
    pub(crate) fn damage(self, strike: &Strike, critical: bool) -> Option<Damage> {
        self.damage_of(strike, critical, critical)
    }

    /// For a target that is immune to critical hits.
    pub(crate) fn undoubled_critical(self, strike: &Strike) -> Option<Damage> {
        self.damage_of(strike, true, false)
    }

    fn damage_of(self, strike: &Strike, critical: bool, doubles: bool) -> Option<Damage> {
        let (own, others) = strike.damage.as_ref()?.parts().split_first()?;
        let fatal = strike.fatal.filter(|_| critical);
        let two_hand = strike.two_hand.filter(|_| strike.in_two_hands);
        let striking = strike.striking.get() as usize;
        let weapon_dice = |dice: Dice| {
            let sides = fatal.or(two_hand).map_or(dice.sides, |size| size.get());
            Dice::new(dice.count + striking, sides)
        };
        let mut parts = vec![own.with(own.formula.with_first_dice(weapon_dice).ok()?)];
        parts.extend_from_slice(others);
        let bonus = self.damage_modifiers(strike).total();
        if bonus != 0 {
            parts.push(DamagePart::new(bonus.into(), own.kind));
        }
        let as_the_weapon = |part: &DamagePart| match part.kind {
            DamageType::Untyped => DamagePart { kind: own.kind, ..part.clone() },
            _ => part.clone(),
        };
        for extra in self.sheet.active_effects().flat_map(|effect| &effect.damage) {
            if strike.is_among(&extra.strikes) {
                parts.extend(extra.damage.parts().iter().map(as_the_weapon));
            }
        }
        let usual = Damage::new(parts).ok()?.gathered();
        let mut parts = if doubles { usual.doubled() } else { usual }.parts().to_vec();
        if critical {
            if let Some(size) = fatal {
                parts.push(DamagePart::new(Dice::new(1, size.get()).into(), own.kind));
            }
            if let Some(deadly) = &strike.deadly {
                let by_rune = |dice: Dice| Dice::new(dice.count.max(striking), dice.sides);
                parts.push(DamagePart::new(deadly.with_first_dice(by_rune).ok()?, own.kind));
            }
            parts.extend(strike.on_critical.iter().flat_map(Damage::parts).map(as_the_weapon));
        }
        let mut damage = Damage::new(parts).ok()?;
        (damage.critical, damage.nonlethal) = (critical, strike.nonlethal);
        let traits = strike.all_traits();
        self.involving(&traits).tempered(&damage.with_traits(&traits), &mut Vec::new())
    }
}

pub(super) fn repeat_penalty(step: i32, earlier: i32) -> Modifier {
    Modifier::untyped("multiple attack", step * earlier.min(2))
}
