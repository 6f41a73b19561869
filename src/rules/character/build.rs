//! The part of a sheet that an import can bring.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Ability, Amount, Attribute, Bulk, Coins, Companion, DailyUse, Defences, Item, NamedModifier,
    Proficiency, Scope, SheetEffect, Shield, SpellSource, StatBlock, Strike,
};
use crate::rules::{Check, Ranged, Skill, Traits, is_default, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum Tradition: "a magical tradition" {
        #[default]
        Arcane = "arcane", "Arcane";
        Divine = "divine", "Divine";
        Occult = "occult", "Occult";
        Primal = "primal", "Primal";
    }
}

impl Tradition {
    pub(crate) fn skill(self) -> Skill {
        match self {
            Self::Arcane => Skill::Arcana,
            Self::Divine => Skill::Religion,
            Self::Occult => Skill::Occultism,
            Self::Primal => Skill::Nature,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HitPoints {
    /// From the ancestry, and anything else that counts once.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) base: Amount,
    /// From the class and feats, before Constitution.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) per_level: Ranged<0, 100>,
    /// A stat block's maximum, which stands in for the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fixed: Option<Amount>,
}

/// Something that an imported file did not determine, until the player confirms it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Caveat {
    pub(crate) text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) about: Vec<Scope>,
}

impl Caveat {
    /// How one starts that is about a weapon which the import did not know. Its key follows.
    pub(crate) const NO_TRAITS: &str = "The file has no traits for";

    pub(crate) fn is_about_the_traits_of(&self, strike: &Strike) -> bool {
        self.text.starts_with(&format!("{} {}.", Self::NO_TRAITS, strike.key()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Build {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ancestry: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) class: String,
    /// Such as `undead`, or `void healing` for the living who heal as the undead do.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) traits: Traits,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stat_block: Option<StatBlock>,
    /// Towards the next level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) xp: Ranged<0, 100_000>,
    /// Modifiers, not scores.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) attributes: BTreeMap<Attribute, Ranged<-10, 20>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) key_attribute: Attribute,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hp: HitPoints,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) speed: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) checks: BTreeMap<Check, Proficiency>,
    /// The feat that adds level to untrained skills.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) untrained_improvisation: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) armor: Proficiency,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dex_cap: Option<Ranged<-10, 20>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) class_dc: Proficiency,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spellcasting: Proficiency,
    /// `None` casts with the key attribute.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) casting_attribute: Option<Attribute>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tradition: Tradition,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spell_sources: Vec<SpellSource>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) focus_points: Ranged<0, 3>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) strikes: Vec<Strike>,
    /// From feats and gear. The player's own are on the sheet.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) modifiers: Vec<NamedModifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) feats: Vec<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gear: Vec<Item>,
    /// From anything but Strength and Hefty Hauler.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bulk_bonus: Ranged<0, 100>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) coins: Coins,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) daily_uses: Vec<DailyUse>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shield: Option<Shield>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) defences: Defences,
    /// Those that are off stay, for next time.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) effects: Vec<SheetEffect>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) companions: Vec<Companion>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) languages: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) senses: Vec<String>,
    /// Such as `swim 20 feet`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) other_speeds: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) deity: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) to_confirm: Vec<Caveat>,
}

impl Build {
    pub(crate) const XP_FOR_A_LEVEL: i32 = 1000;

    pub(crate) fn attribute(&self, attribute: Attribute) -> i32 {
        self.attributes.get(&attribute).map_or(0, |modifier| modifier.get())
    }

    pub(crate) fn set_attribute(&mut self, attribute: Attribute, modifier: i32) {
        match modifier {
            0 => self.attributes.remove(&attribute),
            _ => self.attributes.insert(attribute, Ranged::new(modifier)),
        };
    }

    pub(crate) fn proficiency(&self, check: &Check) -> Proficiency {
        self.checks.get(check).copied().unwrap_or_default()
    }

    /// An untrained lore stays listed; anything else at its default is left out.
    pub(crate) fn set_proficiency(&mut self, check: Check, proficiency: Proficiency) {
        if is_default(&proficiency) && !matches!(check, Check::Lore(_)) {
            self.checks.remove(&check);
        } else {
            self.checks.insert(check, proficiency);
        }
    }

    pub(crate) fn lores(&self) -> impl Iterator<Item = Check> {
        self.checks.keys().filter(|check| matches!(check, Check::Lore(_))).cloned()
    }

    /// The sixteen skills, then the lores.
    pub(crate) fn skills(&self) -> impl Iterator<Item = Check> {
        Check::standard().filter(|check| matches!(check, Check::Skill(_))).chain(self.lores())
    }

    pub(crate) fn has_feat(&self, name: &str) -> bool {
        self.feats.iter().any(|feat| feat.name.trim().eq_ignore_ascii_case(name))
    }

    /// Adds the strike of a new weapon, trained as well as the least trained of the others.
    pub(crate) fn add_strike_once(&mut self, strike: Option<Strike>) {
        let is_new = |new: &Strike| {
            !self.strikes.iter().any(|old| old.key().eq_ignore_ascii_case(new.key()))
        };
        if let Some(mut strike) = strike.filter(is_new) {
            let ranks = self.strikes.iter().map(|old| old.proficiency.rank);
            strike.proficiency.rank = ranks.min().unwrap_or_default().max(strike.proficiency.rank);
            self.strikes.push(strike);
        }
    }

    /// Adds `effect`, in place of any other of its name.
    pub(crate) fn put_effect(&mut self, effect: SheetEffect) {
        match self.effects.iter_mut().find(|old| old.name == effect.name) {
            Some(old) => *old = effect,
            None => self.effects.push(effect),
        }
    }

    /// Changes the effect that `was` so named, which stays on or off as it is.
    pub(crate) fn revise_effect(&mut self, was: &str, mut effect: SheetEffect) {
        if let Some(old) = self.effects.iter().find(|old| old.name == was) {
            (effect.on, effect.countdown) = (old.on, old.countdown.clone());
        }
        self.effects.retain(|old| old.name != was || old.name == effect.name);
        self.put_effect(effect);
    }

    pub(crate) fn gain_xp(&mut self, xp: i32) {
        self.xp = Ranged::new(self.xp.get() + xp);
    }

    /// For as many of the `levels` that were gained as there is XP for.
    pub(crate) fn spend_xp(&mut self, levels: i32) {
        let paid = levels.clamp(0, self.xp.get() / Self::XP_FOR_A_LEVEL);
        self.gain_xp(-paid * Self::XP_FOR_A_LEVEL);
    }

    pub(crate) fn can_level(&self) -> bool {
        self.xp.get() >= Self::XP_FOR_A_LEVEL
    }

    pub(crate) fn bulk_carried(&self) -> Bulk {
        Bulk::of(&self.gear, self.coins)
    }

    /// The most Bulk that leaves the character unencumbered.
    pub(crate) fn bulk_limit(&self) -> i32 {
        let hauled = if self.has_feat("Hefty Hauler") { 2 } else { 0 };
        5 + self.attribute(Attribute::Strength) + hauled + self.bulk_bonus.get()
    }

    /// Enough to be Encumbered.
    pub(crate) fn carries_too_much(&self) -> bool {
        self.bulk_carried().whole() > self.bulk_limit()
    }

    /// Why `number` may be wrong, if the import left it open.
    pub(crate) fn caveat(&self, number: &Scope) -> Option<&str> {
        let is_about = |caveat: &&Caveat| caveat.about.iter().any(|target| target.covers(number));
        self.to_confirm.iter().find(is_about).map(|caveat| caveat.text.as_str())
    }
}
