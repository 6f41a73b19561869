//! A weapon or an unarmed attack, as it is written on the sheet.

use serde::{Deserialize, Serialize};

use super::{Amount, Attribute, ChosenStrikes, NamedModifier, Outcome, Proficiency, StrikeKind};
use crate::rules::{
    Keyword, Ranged, Rank, Traits,
    dice::{Damage, DamageCategory, DamagePart, DamageType, Dice, Formula},
    is_default,
};

/// The sides of a weapon's die.
pub(crate) type DieSize = Ranged<2, 20>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Strike {
    pub(crate) name: String,
    /// What an import knows it by, whatever its runes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) imported_as: String,
    /// The attribute of the attack roll, unless finesse finds Dexterity better.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) attribute: Attribute,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) proficiency: Proficiency,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) agile: bool,
    /// Before `striking`, an attribute and modifiers. The first dice are the weapon's own. Some
    /// strikes only grab.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) damage: Option<Damage>,
    /// Whether melee damage rests on Strength. A stat block's damage already includes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) strength_damage: bool,
    /// What may stand in for Strength in melee damage, as a thief's Dexterity does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) damage_attribute: Option<Attribute>,
    /// The weapon dice that a striking rune adds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) striking: Ranged<0, 3>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) deadly: Option<Formula>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fatal: Option<DieSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) two_hand: Option<DieSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) in_two_hands: bool,
    /// The range increment in feet, or 0 if it is not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) thrown: Option<Amount>,
    /// A ranged strike's damage takes Strength only if it is thrown or propulsive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) ranged: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) finesse: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) propulsive: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) nonlethal: bool,
    /// Added to a critical hit alone, and not doubled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) on_critical: Option<Damage>,
    /// What else a critical hit brings, such as critical specialization.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) critical_hit: Outcome,
    /// The names of the abilities that a hit leads to, such as Grab.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) riders: Vec<String>,
    /// To this strike's attack or damage alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) modifiers: Vec<NamedModifier>,
    /// Its other traits and its material, with commas between, and anything else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) notes: String,
}

impl Strike {
    pub(crate) fn set_ranged(&mut self, is_ranged: bool) {
        self.ranged = is_ranged;
        self.attribute = if is_ranged { Attribute::Dexterity } else { Attribute::Strength };
    }

    /// A plain melee weapon in trained hands.
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            proficiency: Proficiency::of(Rank::Trained),
            damage: Some(Formula::from(Dice::new(1, 6)).into()),
            strength_damage: true,
            ..Self::default()
        }
    }

    pub(crate) fn fist() -> Self {
        Self {
            damage: Some(Damage::of(Dice::new(1, 4).into(), DamageType::Bludgeoning)),
            agile: true,
            finesse: true,
            nonlethal: true,
            ..Self::named("Fist")
        }
    }

    /// For each earlier attack in a turn, before any feat eases it.
    pub(crate) fn multiple_attack_penalty(&self) -> i32 {
        if self.agile { -4 } else { -5 }
    }

    /// What effects know it by.
    pub(crate) fn key(&self) -> &str {
        if self.imported_as.is_empty() { &self.name } else { &self.imported_as }
    }

    /// Takes a trait in any spelling, such as `fatal-d10`, `Deadly 2d8` or `thrown 20 ft`. One
    /// that changes no number goes in the notes.
    pub(crate) fn add_trait(&mut self, text: &str) {
        let spaced = text.trim().to_lowercase().replace(['-', '_'], " ");
        let (name, value) = spaced.rsplit_once(' ').unwrap_or((&spaced, ""));
        let dice: Option<Formula> = value.parse().ok();
        let size = dice.iter().flat_map(Formula::dice).next().map(|dice| DieSize::new(dice.sides));
        match (name, size) {
            ("deadly", Some(_)) => self.deadly = dice,
            ("fatal", Some(_)) => self.fatal = size,
            ("two hand" | "two handed", Some(_)) => self.two_hand = size,
            _ if spaced == "agile" => self.agile = true,
            _ if spaced == "finesse" => self.finesse = true,
            _ if spaced == "propulsive" => self.propulsive = true,
            _ if spaced == "nonlethal" => self.nonlethal = true,
            _ if spaced.starts_with("thrown") => {
                let feet = spaced.split(' ').find_map(|word| word.parse().ok());
                self.thrown = Some(Amount::new(feet.unwrap_or(0)));
            }
            _ if spaced.is_empty() => {}
            _ if self.notes.is_empty() => self.notes = spaced,
            _ => self.notes += &format!(", {spaced}"),
        }
    }

    /// The traits that change its numbers, in words that [`Self::add_trait`] reads.
    pub(crate) fn traits(&self) -> Vec<String> {
        let thrown = |feet: Amount| match feet.get() {
            0 => "thrown".into(),
            feet => format!("thrown {feet} ft"),
        };
        let deadly = |dice: &Formula| format!("deadly {dice}").replace(" 1d", " d");
        let traits = [
            self.agile.then(|| "agile".into()),
            self.deadly.as_ref().map(deadly),
            self.fatal.map(|sides| format!("fatal d{sides}")),
            self.finesse.then(|| "finesse".into()),
            self.nonlethal.then(|| "nonlethal".into()),
            self.propulsive.then(|| "propulsive".into()),
            self.thrown.map(thrown),
            self.two_hand.map(|sides| format!("two-hand d{sides}")),
        ];
        traits.into_iter().flatten().collect()
    }

    /// All that a modifier or a defence may pick it by, its types of damage included.
    pub(crate) fn all_traits(&self) -> Traits {
        let types = self.damage.iter().flat_map(Damage::parts).map(|part| part.kind.key());
        let reach = if self.ranged { StrikeKind::Ranged } else { StrikeKind::Melee };
        let has_runes = self.striking.get() > 0 || self.proficiency.item.get() > 0;
        let implied = ["attack", reach.key()].into_iter().chain(has_runes.then_some("magical"));
        types.chain(implied).chain(self.notes.split(',')).collect::<Traits>().with(self.traits())
    }

    pub(crate) fn is_unarmed(&self) -> bool {
        self.name.to_lowercase().contains("fist") || self.all_traits().has("unarmed")
    }

    /// With `more` damage, which takes the weapon's type unless it has its own.
    pub(crate) fn adding(&self, more: Option<&Damage>) -> Self {
        let Some((own, more)) = self.damage.as_ref().zip(more) else { return self.clone() };
        let typed = |part: &DamagePart| match part.kind {
            DamageType::Untyped => DamagePart { kind: own.parts()[0].kind, ..part.clone() },
            _ => part.clone(),
        };
        let parts = own.parts().iter().cloned().chain(more.parts().iter().map(typed)).collect();
        Self { damage: Damage::new(parts).ok().or(Some(own.clone())), ..self.clone() }
    }

    /// Whether its damage is still that of a new strike.
    pub(crate) fn has_no_dice_of_its_own(&self) -> bool {
        self.damage == Self::named("").damage
    }

    /// With the traits of `known`, and its die and type if none have been entered here. Runes and
    /// training stay the wielder's own.
    pub(crate) fn with_facts_of(&self, known: &Self) -> Self {
        let mut strike = self.clone();
        known.traits().iter().for_each(|words| strike.add_trait(words));
        let others = known.notes.split(", ").filter(|words| !self.notes.contains(words));
        others.for_each(|words| strike.add_trait(words));
        if known.ranged {
            (strike.ranged, strike.attribute) = (true, known.attribute);
        }
        let is_blank = self.damage.is_none() || self.has_no_dice_of_its_own();
        if let Some(part) = known.damage.as_ref().map(|damage| &damage.parts()[0])
            && let Some(dice) = part.formula.dice().next()
            && is_blank
        {
            strike.damage = Some(Damage::of(Dice::new(1, dice.sides).into(), part.kind));
        }
        strike
    }

    pub(super) fn is_among(&self, chosen: &ChosenStrikes) -> bool {
        let own = if self.ranged { StrikeKind::Ranged } else { StrikeKind::Melee };
        let is_named = |name: &String| *name == self.name || name == self.key();
        chosen.kind.is_none_or(|kind| kind == own)
            && (chosen.names.is_empty() || chosen.names.iter().any(is_named))
    }

    pub(super) fn splashes(&self) -> bool {
        let mut parts = self.damage.iter().flat_map(Damage::parts);
        parts.any(|part| part.category == DamageCategory::Splash)
    }

    /// The ranged attack of a melee weapon that can be thrown.
    pub(super) fn when_thrown(&self) -> Option<Self> {
        if self.ranged || self.thrown.is_none() {
            return None;
        }
        Some(Self {
            name: format!("{} (thrown)", self.name),
            imported_as: self.key().into(),
            attribute: Attribute::Dexterity,
            ranged: true,
            finesse: false,
            two_hand: None,
            ..self.clone()
        })
    }
}
