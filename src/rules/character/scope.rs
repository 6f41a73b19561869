use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Check, Keyword, keywords};

keywords! {
    /// A number on the sheet that is not a [`Check`], or a whole group of numbers.
    pub(crate) enum Stat: "a statistic" {
        AllChecks = "all_checks", "All checks";
        Skills = "skills", "All skills";
        Saves = "saves", "All saves";
        Attributes = "attributes", "Attribute checks";
        Initiative = "initiative", "Initiative";
        Attack = "attack", "Strikes";
        Damage = "damage", "Strike damage";
        MultipleAttack = "multiple_attack", "Multiple attack penalty";
        SpellAttack = "spell_attack", "Spell attack";
        SpellDc = "spell_dc", "Spell DC";
        ClassDc = "class_dc", "Class DC";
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
}

impl Scope {
    /// Whether a modifier to this applies to the single number `other`.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        use Stat::{AllChecks, Attack, Attributes, Saves, Skills, SpellAttack};
        match (self, other) {
            (Self::Stat(AllChecks), Self::Check(_))
            | (Self::Stat(AllChecks), Self::Stat(Attributes | Attack | SpellAttack))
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
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check(check) => check.fmt(f),
            Self::Stat(stat) => stat.fmt(f),
        }
    }
}
