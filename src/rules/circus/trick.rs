//! Signature tricks, their traits and their design limits.

use serde::{Deserialize, Serialize};

use super::{HouseRules, TraitBonus};
use crate::rules::{
    Check, Keyword, Level, Modifier, ModifierType, Ranged, Skill, is_default, keywords,
    words::count,
};

keywords! {
    pub(crate) enum Trait: "a trait" {
        Aerial = "aerial", "Aerial";
        Animal = "animal", "Animal";
        Alchemical = "alchemical", "Alchemical";
        Agile = "agile", "Agile";
        Audience = "audience", "Audience";
        Dance = "dance", "Dance";
        Comedy = "comedy", "Comedy";
        Air = "air", "Air";
        Fire = "fire", "Fire";
        Water = "water", "Water";
        Earth = "earth", "Earth";
        Shadow = "shadow", "Shadow";
        Magical = "magical", "Magical";
        Miraculous = "miraculous", "Miraculous";
        Musical = "musical", "Musical";
        Prop = "prop", "Prop";
        Plant = "plant", "Plant";
        Strength = "strength", "Strength";
        SleightOfHand = "sleight_of_hand", "Sleight of Hand";
        Injury = "injury", "Injury";
        Team = "team", "Team";
    }
}

impl Trait {
    /// The skill that this trait favours.
    pub(crate) fn skill(self) -> Option<Skill> {
        Some(match self {
            Self::Aerial => Skill::Acrobatics,
            Self::Animal | Self::Plant => Skill::Nature,
            Self::Alchemical | Self::Prop => Skill::Crafting,
            Self::Audience => Skill::Society,
            Self::Dance | Self::Comedy | Self::Musical => Skill::Performance,
            Self::Air => Skill::Survival,
            Self::Fire => Skill::Intimidation,
            Self::Water | Self::Strength => Skill::Athletics,
            Self::Earth => Skill::Occultism,
            Self::Shadow => Skill::Stealth,
            Self::Magical => Skill::Arcana,
            Self::Miraculous => Skill::Religion,
            Self::SleightOfHand => Skill::Thievery,
            Self::Agile | Self::Injury | Self::Team => return None,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, expecting = "a trick, with a name, checks and traits")]
pub(crate) struct Trick {
    pub(crate) name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) description: String,
    pub(crate) checks: Vec<Check>,
    pub(crate) traits: Vec<Trait>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) people: Ranged<1, 100>,
}

impl Trick {
    /// The most checks that a file may give one trick.
    pub(crate) const MOST_CHECKS: usize = 20;

    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Why the trick must have this trait, if it must.
    pub(crate) fn requires(&self, wanted: Trait) -> Option<&'static str> {
        match wanted {
            Trait::Injury if self.checks.iter().any(Check::is_save) => {
                Some("one of its checks is a save")
            }
            Trait::Team if self.people.get() > 1 => Some("it takes more than one person"),
            _ => None,
        }
    }

    /// Adds the mandatory traits that are missing, and returns them with their reasons.
    pub(crate) fn add_mandatory_traits(&mut self) -> Vec<(Trait, &'static str)> {
        let missing: Vec<_> = [Trait::Injury, Trait::Team]
            .into_iter()
            .filter(|&mandatory| !self.has(mandatory))
            .filter_map(|mandatory| Some((mandatory, self.requires(mandatory)?)))
            .collect();
        self.traits.extend(missing.iter().map(|(mandatory, _)| mandatory));
        missing
    }

    /// Follows a redesign: a trait that was only there because `before` required it goes.
    pub(crate) fn update_mandatory_traits(&mut self, before: &Self) {
        self.traits.retain(|&held| before.requires(held).is_none());
        self.add_mandatory_traits();
    }

    /// The bonus from each trait that favours `check`.
    pub(super) fn trait_bonuses(
        &self,
        check: &Check,
        rules: HouseRules,
    ) -> impl Iterator<Item = Modifier> {
        let favours = move |held: &&Trait| {
            rules.trait_bonus == TraitBonus::PlusOne
                && held.skill().map(Check::Skill).as_ref() == Some(check)
        };
        let bonus = |held: &Trait| Modifier::new(held.label(), ModifierType::Circumstance, 1);
        self.traits.iter().filter(favours).map(bonus)
    }

    /// The penalty for each earlier roll of the same check in one performance.
    pub(crate) fn repeat_penalty(&self) -> i32 {
        if self.has(Trait::Agile) { -4 } else { -5 }
    }

    /// The design limits that this trick passes, for a PC of `level`.
    pub(crate) fn over_the_limits(&self, level: Level) -> Vec<String> {
        let allowed = |gains: &[i32]| 1 + gains.iter().filter(|&&at| level.get() >= at).count();
        let (checks, traits) = (allowed(&[4, 16]), allowed(&[8, 12, 20]));
        let chosen = self.traits.iter().filter(|held| !matches!(held, Trait::Injury | Trait::Team));
        let mut over = Vec::new();
        if self.checks.len() > checks {
            over.push(format!(
                "A level {level} PC’s trick has at most {}.",
                count(checks, "check")
            ));
        }
        if chosen.count() > traits {
            let traits = count(traits, "trait");
            over.push(format!("A level {level} PC’s trick has {traits} besides Injury and Team."));
        }
        over
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Keyword, Save};

    #[test]
    fn mandatory_traits_come_and_go_with_their_reasons() {
        let checks = vec![Check::Save(Save::Reflex)];
        let mut trick = Trick { checks, people: Ranged::new(2), ..Trick::default() };
        trick.add_mandatory_traits();
        assert_eq!(trick.traits, [Trait::Injury, Trait::Team]);

        let before = trick.clone();
        trick.people = Ranged::new(1);
        trick.update_mandatory_traits(&before);
        assert_eq!(trick.traits, [Trait::Injury]);
    }

    #[test]
    fn design_limits_rise_with_the_level() {
        let first_level_that_allows = |checks: usize, traits: usize| {
            let trick = Trick {
                checks: Check::standard().take(checks).collect(),
                traits: [&Trait::ALL[..traits], &[Trait::Injury, Trait::Team]].concat(),
                ..Trick::default()
            };
            Level::RANGE.clone().find(|&level| trick.over_the_limits(Level::new(level)).is_empty())
        };
        let by_checks = [1, 2, 3, 4].map(|checks| first_level_that_allows(checks, 1));
        assert_eq!(by_checks, [Some(1), Some(4), Some(16), None]);
        let by_traits = [2, 3, 4, 5].map(|traits| first_level_that_allows(1, traits));
        assert_eq!(by_traits, [Some(8), Some(12), Some(20), None]);
    }
}
