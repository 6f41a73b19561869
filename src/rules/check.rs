//! What a d20 can be rolled for.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Degree, Keyword, keywords,
    words::{capitalised, join},
};

keywords! {
    pub(crate) enum Skill: "a skill" {
        Acrobatics = "acrobatics", "Acrobatics";
        Arcana = "arcana", "Arcana";
        Athletics = "athletics", "Athletics";
        Crafting = "crafting", "Crafting";
        Deception = "deception", "Deception";
        Diplomacy = "diplomacy", "Diplomacy";
        Intimidation = "intimidation", "Intimidation";
        Medicine = "medicine", "Medicine";
        Nature = "nature", "Nature";
        Occultism = "occultism", "Occultism";
        Performance = "performance", "Performance";
        Religion = "religion", "Religion";
        Society = "society", "Society";
        Stealth = "stealth", "Stealth";
        Survival = "survival", "Survival";
        Thievery = "thievery", "Thievery";
    }
}

keywords! {
    pub(crate) enum Save: "a save" {
        Fortitude = "fortitude", "Fortitude";
        Reflex = "reflex", "Reflex";
        Will = "will", "Will";
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum Rank: "a proficiency rank" {
        #[default]
        Untrained = "untrained", "untrained";
        Trained = "trained", "trained";
        Expert = "expert", "expert";
        Master = "master", "master";
        Legendary = "legendary", "legendary";
    }
}

impl Rank {
    /// The circumstance modifier that a helper of this rank gives, as an aid or a Costar.
    pub(crate) fn aid(self, degree: Degree) -> i32 {
        match (degree, self) {
            (Degree::CriticalSuccess, Self::Legendary) => 4,
            (Degree::CriticalSuccess, Self::Master) => 3,
            (Degree::CriticalSuccess, _) => 2,
            (Degree::Success, _) => 1,
            (Degree::Failure, _) => 0,
            (Degree::CriticalFailure, _) => -1,
        }
    }

    /// The proficiency bonus that it gives at `level`.
    pub(crate) fn bonus(self, level: i32) -> i32 {
        if self == Self::Untrained { 0 } else { level + 2 * self as i32 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Check {
    Skill(Skill),
    /// The topic in lower case, without the word "lore".
    Lore(String),
    Perception,
    Save(Save),
    /// With the strike of this name, in lower case. With no name, the best one.
    Attack(String),
    SpellAttack,
}

impl Check {
    /// Every check but the lores and the attacks.
    pub(crate) fn standard() -> impl Iterator<Item = Self> {
        let skills = Skill::ALL.iter().copied().map(Self::Skill);
        skills.chain([Self::Perception]).chain(Save::ALL.iter().copied().map(Self::Save))
    }

    /// Perception, then the saves.
    pub(crate) fn senses_and_saves() -> impl Iterator<Item = Self> {
        Self::standard().filter(|check| !matches!(check, Self::Skill(_)))
    }

    /// The lore on `topic`, which may end in the word "Lore". `None` if the topic is blank.
    pub(crate) fn lore(topic: &str) -> Option<Self> {
        let topic = topic.to_lowercase();
        let mut words: Vec<_> = topic.split_whitespace().collect();
        words.pop_if(|word| *word == "lore");
        (!words.is_empty()).then(|| Self::Lore(words.join(" ")))
    }

    pub(crate) fn attack(strike: &str) -> Self {
        match join(strike.to_lowercase().split_whitespace(), " ").as_str() {
            "spell" => Self::SpellAttack,
            strike => Self::Attack(strike.into()),
        }
    }

    pub(crate) fn is_attack(&self) -> bool {
        matches!(self, Self::Attack(_) | Self::SpellAttack)
    }

    pub(crate) fn is_save(&self) -> bool {
        matches!(self, Self::Save(_))
    }
}

impl FromStr for Check {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let known = match lower.as_str() {
            "perception" => Some(Self::Perception),
            "spell_attack" => Some(Self::SpellAttack),
            attack if attack == "attack" || attack.ends_with(" attack") => {
                attack.strip_suffix("attack").map(Self::attack)
            }
            lore if lore.ends_with(" lore") => Self::lore(lore),
            word => {
                Skill::parse(word).map(Self::Skill).or_else(|| Save::parse(word).map(Self::Save))
            }
        };
        known.ok_or_else(|| {
            format!(
                "“{text}” is not a check; expected a skill such as acrobatics, perception, \
                 fortitude, reflex, will, a lore such as “circus lore”, \
                 or an attack such as “dagger attack”"
            )
        })
    }
}

impl TryFrom<String> for Check {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// The spelling in a file.
impl From<Check> for String {
    fn from(check: Check) -> Self {
        match check {
            Check::Lore(topic) => format!("{topic} lore"),
            Check::Attack(strike) => format!("{strike} attack").trim_start().into(),
            standard => standard.to_string().to_lowercase(),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skill(skill) => skill.fmt(f),
            Self::Perception => f.write_str("Perception"),
            Self::Save(save) => save.fmt(f),
            Self::SpellAttack => f.write_str("Spell attack"),
            Self::Attack(_) => f.write_str(&capitalised(&String::from(self.clone()))),
            Self::Lore(topic) => {
                write!(f, "{} Lore", join(topic.split(' ').map(capitalised), " "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_letter_case_reads_the_same() {
        assert_eq!(" ACROBATICS".parse(), Ok(Check::Skill(Skill::Acrobatics)));
        let lore: Check = "High  Seas LORE".parse().unwrap();
        assert_eq!(lore.to_string(), "High Seas Lore");
        assert_eq!(String::from(lore), "high seas lore");
    }

    #[test]
    fn an_attack_is_written_as_it_is_read() {
        for name in ["Attack", "Spell attack", "Thrown dagger attack"] {
            let check: Check = name.to_uppercase().parse().unwrap();
            assert!(check.is_attack() && check.to_string() == name);
            assert_eq!(String::from(check), name.to_lowercase());
        }
    }

    #[test]
    fn a_typo_is_not_a_lore() {
        assert!("acrobatic".parse::<Check>().unwrap_err().contains("“acrobatic” is not a check"));
    }
}
