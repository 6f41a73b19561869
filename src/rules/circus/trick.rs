//! Signature tricks, their traits and their design limits.

use serde::{Deserialize, Serialize};

use super::{HouseRules, TraitBonus};
use crate::rules::{
    Check, Keyword, Level, Modifier, ModifierType, Modifiers, Ranged, Skill, dc_by_level,
    is_default, keywords, refuse, words::count,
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
    /// Injury and Team follow from the trick, and count towards no limit.
    pub(crate) fn is_chosen(self) -> bool {
        !matches!(self, Self::Injury | Self::Team)
    }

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
    /// Set by the GM, in place of the DC for its level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dc: Option<Ranged<1, 99>>,
}

impl Trick {
    /// A trick may pass the design limits, with a warning, but never this.
    pub(crate) const MOST_CHECKS: usize = 20;

    pub(crate) fn may_add_check(&self) -> Result<(), String> {
        let limit = format!("A trick holds at most {} checks.", Self::MOST_CHECKS);
        refuse(self.checks.len() >= Self::MOST_CHECKS, limit)
    }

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
    pub(in crate::rules) fn trait_bonuses(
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

    /// Its DC when it is performed at `level`, before anything in a show changes that.
    pub(crate) fn dc_at(&self, level: Level) -> i32 {
        self.dc.map_or_else(|| dc_by_level(level.get()), Ranged::get)
    }

    /// [`Self::dc_at`], with its source.
    pub(crate) fn explained_dc(&self, level: Level) -> Modifiers {
        let source = match self.dc {
            Some(_) => "set by the GM".into(),
            None => format!("for level {level}"),
        };
        Modifiers::from_iter([Modifier::untyped(source, self.dc_at(level))])
    }

    /// The penalty for each earlier roll of the same check in one performance.
    pub(crate) fn repeat_penalty(&self) -> i32 {
        if self.has(Trait::Agile) { -4 } else { -5 }
    }

    /// How many checks a PC of `level` may have, and how many traits besides Injury and Team.
    pub(crate) fn limits(level: Level) -> (usize, usize) {
        let allowed = |gains: &[i32]| 1 + gains.iter().filter(|&&at| level.get() >= at).count();
        (allowed(&[4, 16]), allowed(&[8, 12, 20]))
    }

    /// The traits that count towards the limit.
    pub(crate) fn chosen_traits(&self) -> impl Iterator<Item = Trait> {
        self.traits.iter().copied().filter(|held| held.is_chosen())
    }

    /// What a PC may add on reaching `level`.
    pub(crate) fn earned_at(level: Level) -> Option<&'static str> {
        more(Self::limits(Level::new(level.get() - 1)), Self::limits(level))
    }

    /// What a PC of `level` has earned by levelling, and not yet added.
    pub(crate) fn room_at(&self, level: Level) -> Option<&'static str> {
        more((self.checks.len().max(1), self.chosen_traits().count().max(1)), Self::limits(level))
    }

    /// The design limits that this trick passes, for a PC of `level`.
    pub(crate) fn over_the_limits(&self, level: Level) -> Vec<String> {
        let (checks, traits) = Self::limits(level);
        let mut over = Vec::new();
        if self.checks.len() > checks {
            over.push(format!(
                "A level {level} PC’s trick has at most {}.",
                count(checks, "check")
            ));
        }
        if self.chosen_traits().count() > traits {
            let traits = count(traits, "trait");
            over.push(format!("A level {level} PC’s trick has {traits} besides Injury and Team."));
        }
        over
    }
}

/// What `limits` allow beyond the checks and traits that are `held`.
fn more(held: (usize, usize), limits: (usize, usize)) -> Option<&'static str> {
    match (held.0 < limits.0, held.1 < limits.1) {
        (true, true) => Some("another check and another trait"),
        (true, false) => Some("another check"),
        (false, true) => Some("another trait"),
        (false, false) => None,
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
    fn levels_earn_checks_and_traits() {
        let earned =
            Level::RANGE.filter_map(|level| Some((level, Trick::earned_at(Level::new(level))?)));
        let (check, gained) = ("another check", "another trait");
        assert!(earned.eq([(4, check), (8, gained), (12, gained), (16, check), (20, gained)]));
        let room = [3, 4, 8].map(|level| Trick::default().room_at(Level::new(level)));
        assert_eq!(room, [None, Some(check), Some("another check and another trait")]);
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
