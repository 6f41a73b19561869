use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Attribute, Strike};
use crate::rules::{Check, Keyword, Traits, fold, keywords};

keywords! {
    /// A number on the sheet that is not a [`Check`], or a whole group of numbers.
    pub(crate) enum Stat: "a statistic" {
        AllChecks = "all_checks", "All checks";
        Dcs = "dcs", "All DCs";
        Skills = "skills", "All skills";
        Saves = "saves", "All saves";
        Attributes = "attributes", "Attribute checks";
        Initiative = "initiative", "Initiative";
        Attack = "attack", "Strikes";
        Damage = "damage", "Strike damage";
        MultipleAttack = "multiple_attack", "Multiple attack penalty";
        SpellAttack = "spell_attack", "Spell attack";
        SpellDamage = "spell_damage", "Spell damage";
        SpellDc = "spell_dc", "Spell DC";
        ClassDc = "class_dc", "Class DC";
        AbilityDamage = "ability_damage", "Ability damage";
        CastingCheck = "casting_check", "Casting checks";
        Tricks = "tricks", "Tricks";
        EndingDamage = "ending_damage", "Checks to end persistent damage";
        Ac = "ac", "AC";
        HitPoints = "hp", "Maximum HP";
        Speed = "speed", "Speed";
    }
}

/// What a modifier applies to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Scope {
    Check(Check),
    Stat(Stat),
    /// Every check, DC and damage that rests on the attribute.
    RestingOn(Attribute),
}

/// One number, and what it is wanted for.
#[derive(Clone, Copy)]
pub(super) struct Purpose<'a> {
    pub(super) number: &'a Scope,
    pub(super) rests_on: Option<Attribute>,
    pub(super) strike: Option<&'a Strike>,
    /// Of the action that it is rolled for, or that it stands against.
    pub(super) traits: &'a Traits,
}

impl Purpose<'_> {
    pub(super) fn is_within(self, scope: &Scope) -> bool {
        match scope {
            Scope::RestingOn(attribute) => self.rests_on == Some(*attribute),
            _ => scope.covers(self.number),
        }
    }

    /// Besides a trait, `only fire` fits a strike that deals nothing else, and `str based` what
    /// rests on Strength.
    pub(super) fn has_any(self, wanted: &Traits) -> bool {
        let own = self.strike.map(Strike::all_traits).unwrap_or_default();
        let damage = self.strike.and_then(|strike| strike.damage.as_ref());
        let deals_only =
            |kind| damage.is_some_and(|all| all.parts().iter().all(|part| part.kind.key() == kind));
        let rests_on = |key| self.rests_on.is_some_and(|attribute| attribute.key() == key);
        wanted.iter().any(|name| {
            self.traits.has(name)
                || own.has(name)
                || name.strip_prefix("only ").is_some_and(deals_only)
                || name.strip_suffix(" based").is_some_and(rests_on)
        })
    }
}

impl Scope {
    /// Whether a modifier to this applies to the single number `other`.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        use Stat::{
            Ac, AllChecks, Attack, Attributes, ClassDc, Dcs, Saves, Skills, SpellAttack, SpellDc,
        };
        match (self, other) {
            (Self::Stat(AllChecks), Self::Check(_))
            | (Self::Stat(AllChecks), Self::Stat(Attributes | Attack | SpellAttack))
            | (Self::Stat(Dcs), Self::Stat(Ac | SpellDc | ClassDc))
            | (Self::Stat(Skills), Self::Check(Check::Skill(_) | Check::Lore(_)))
            | (Self::Stat(Saves), Self::Check(Check::Save(_))) => true,
            _ => self == other,
        }
    }
}

impl From<Check> for Scope {
    fn from(check: Check) -> Self {
        match check {
            Check::Attack(_) => Stat::Attack.into(),
            Check::SpellAttack => Stat::SpellAttack.into(),
            check => Self::Check(check),
        }
    }
}

impl From<Stat> for Scope {
    fn from(stat: Stat) -> Self {
        Self::Stat(stat)
    }
}

impl TryFrom<String> for Scope {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Some(attribute) = fold(&text).strip_suffix("_based").and_then(Attribute::parse) {
            return Ok(Self::RestingOn(attribute));
        }
        match Stat::parse(&text) {
            Some(stat) => Ok(stat.into()),
            None => text.parse::<Check>().map(Self::from).map_err(|not_a_check| {
                let stats: Vec<_> = Stat::ALL.iter().map(|stat| stat.key()).collect();
                format!("{not_a_check}, or one of {}", stats.join(", "))
            }),
        }
    }
}

impl From<Scope> for String {
    fn from(target: Scope) -> Self {
        match target {
            Scope::Check(check) => check.into(),
            Scope::Stat(stat) => stat.key().into(),
            Scope::RestingOn(attribute) => format!("{}_based", attribute.key()),
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check(check) => check.fmt(f),
            Self::Stat(stat) => stat.fmt(f),
            Self::RestingOn(attribute) => write!(f, "what rests on {attribute}"),
        }
    }
}
