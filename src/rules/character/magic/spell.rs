use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use serde_with::{As, Same};

use super::{Element, System};
use crate::rules::{
    Degree, Keyword, Level, Ranged, Save, Traits,
    character::{Outcomes, Share, SheetEffect},
    dice::{Damage, DamagePart, DamageType, Formula},
    is_default, keywords, prose, words,
};

pub(crate) type SpellLevel = Ranged<1, 10>;

impl SpellLevel {
    /// The highest that a character of `level` can cast.
    pub(crate) fn highest_at(level: Level) -> Self {
        Self::new((level.get() + 1) / 2)
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum SpellKind: "a kind of spell" {
        Cantrip = "cantrip", "Cantrip";
        #[default]
        Levelled = "spell", "Spell";
        Fixed = "fixed", "Spell of one level, with no system";
        Focus = "focus", "Focus spell";
        Revelation = "revelation", "Revelation or order spell";
        Innate = "innate", "Innate spell";
    }
}

impl SpellKind {
    /// Whether it is cast at one level alone and by no system, as a stat block's prepared spell is.
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Fixed | Self::Innate)
    }
}

keywords! {
    /// How a wizard came by a spell.
    pub(crate) enum Learning: "a way to learn a spell" {
        Tutor = "tutor", "From a tutor";
        Peer = "peer", "From a peer's collection";
        Research = "research", "By research";
    }
}

keywords! {
    /// What stands between a spell and its target.
    pub(crate) enum AttackOrSave: "a spell’s attack or save" {
        Attack = "attack", "Spell attack";
        Fortitude = "fortitude", "Fortitude";
        Reflex = "reflex", "Reflex";
        Will = "will", "Will";
        BasicFortitude = "basic_fortitude", "Basic Fortitude";
        BasicReflex = "basic_reflex", "Basic Reflex";
        BasicWill = "basic_will", "Basic Will";
    }
}

impl AttackOrSave {
    /// The save, and whether it is a basic one.
    pub(crate) fn save(self) -> Option<(Save, bool)> {
        let save = match self {
            Self::Attack => return None,
            Self::Fortitude | Self::BasicFortitude => Save::Fortitude,
            Self::Reflex | Self::BasicReflex => Save::Reflex,
            Self::Will | Self::BasicWill => Save::Will,
        };
        Some((save, self >= Self::BasicFortitude))
    }
}

/// Dice that a spell gains for `every` so many levels above its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heightening {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) every: Ranged<1, 9>,
    pub(crate) adds: Damage,
}

impl Heightening {
    /// `dice`, `levels` higher. An addition with no type joins the first part.
    fn apply(&self, dice: &Damage, levels: i32) -> Result<Damage, String> {
        let mut parts = dice.parts().to_vec();
        for _ in 0..levels / self.every.get() {
            for added in self.adds.parts() {
                let joins = |part: &&mut DamagePart| {
                    added.label().is_empty() || part.label() == added.label()
                };
                match parts.iter_mut().find(joins) {
                    Some(part) => {
                        part.formula = Formula::sum([&part.formula, &added.formula])?.gathered()
                    }
                    None => parts.push(added.clone()),
                }
            }
        }
        let mut grown = Damage::new(parts)?;
        grown.nonlethal = dice.nonlethal;
        Ok(grown)
    }
}

/// A second way to cast a spell, such as Heal with two actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OtherDice {
    pub(crate) when: String,
    /// At the spell's own level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
    /// At each step of the spell's heightening.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) adds: Option<Damage>,
}

impl OtherDice {
    pub(crate) fn name(&self) -> &str {
        if self.when.trim().is_empty() { "other dice" } else { &self.when }
    }
}

/// A spell before one caster's attribute, feats or innate level have changed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AsPublished {
    pub(crate) level: SpellLevel,
    pub(crate) dice: Option<Damage>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Spell {
    pub(crate) name: String,
    /// Its own, which is the lowest that it is cast at. A fixed spell is cast at no other.
    pub(crate) level: SpellLevel,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) kind: SpellKind,
    /// At its own level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dice: Option<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) heightening: Option<Heightening>,
    /// Dice that take the place of the others from a higher level on.
    #[serde(skip_serializing_if = "is_default", with = "As::<Vec<(Same, Same)>>")]
    pub(crate) dice_from: BTreeMap<SpellLevel, Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) other_dice: OtherDice,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) defence: Option<AttackOrSave>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) outcomes: Outcomes,
    /// Dice that take the place of an outcome's own from a higher level on.
    #[serde(skip_serializing_if = "is_default", with = "As::<Vec<(Same, Same)>>")]
    pub(crate) damage_from: BTreeMap<SpellLevel, BTreeMap<Degree, Damage>>,
    /// What heightening adds to the persistent damage among its outcomes.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) persistent_heightening: Option<Heightening>,
    /// What it puts on its targets with no roll.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) effect: Option<SheetEffect>,
    /// Effects that take its place from a higher level on.
    #[serde(skip_serializing_if = "is_default", with = "As::<Vec<(Same, Same)>>")]
    pub(crate) effect_from: BTreeMap<SpellLevel, SheetEffect>,
    /// `None` if its level and its dice are the published ones.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) as_published: Option<AsPublished>,
    /// Whether its vitality or void heals one sort of creature and hurts the other.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) heals_and_harms: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) traits: Traits,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) range: String,
    /// Such as `20-foot burst`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) area: String,
    /// The highest level at which it is for one creature only.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) one_target_up_to: Option<SpellLevel>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) duration: String,
    /// The time that it takes to cast: `2`, `1 to 3`, `reaction`, `10 minutes`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) actions: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) description: String,
    /// The name of one of the sheet's sources of spells. Blank for the main one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) source: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    /// `None` goes by the character's first system.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) system: Option<System>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) element: Option<Element>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) learned: Option<Learning>,
    /// A new import may take away only what an import brought.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) imported: bool,
}

impl Spell {
    pub(crate) fn new(name: impl Into<String>, level: i32) -> Self {
        Self { name: name.into(), level: SpellLevel::new(level), ..Self::default() }
    }

    pub(crate) fn at(&self, level: SpellLevel) -> SpellRef {
        SpellRef { name: self.name.clone(), level }
    }

    /// Whether `spell` is this one, at its own level or a higher one.
    pub(crate) fn covers(&self, spell: &SpellRef) -> bool {
        self.name == spell.name && self.level <= spell.level
    }

    /// The first that its dice name.
    pub(crate) fn damage_type(&self) -> Option<DamageType> {
        let dice = self.dice.iter().chain(self.dice_from.values());
        dice.flat_map(Damage::parts).map(|part| part.kind).find(|kind| !is_default(kind))
    }

    /// This spell with its other dice in place of the usual ones, if it has any.
    pub(crate) fn with_other_dice(&self) -> Option<Self> {
        let OtherDice { dice, adds, .. } = &self.other_dice;
        let every = self.heightening.as_ref().map(|growth| growth.every).unwrap_or_default();
        Some(Self {
            dice: Some(dice.clone()?),
            heightening: adds.clone().map(|adds| Heightening { every, adds }),
            dice_from: BTreeMap::new(),
            other_dice: OtherDice::default(),
            // The second way adds to the healing alone.
            heals_and_harms: false,
            ..self.clone()
        })
    }

    /// What `healing` is to the creatures that this spell hurts, if there are any.
    pub(crate) fn harm_of(&self, healing: &Damage) -> Option<Damage> {
        let kind = if self.traits.has("void") { DamageType::Void } else { DamageType::Vitality };
        self.heals_and_harms.then(|| healing.as_type(kind))
    }

    /// Some `dice` of this spell: `6d6 fire`, or `1d8 void or healing`.
    pub(crate) fn in_words(&self, dice: &Damage) -> String {
        self.harm_of(dice)
            .map_or_else(|| dice.to_string(), |harm| harm.or_healing(&dice.as_healing()))
    }

    /// `2 actions`, or `10 minutes`.
    pub(crate) fn time(&self) -> String {
        words::actions(&self.actions)
    }

    /// `6d6 fire, +2d6 a level`.
    pub(crate) fn dice_summary(&self) -> String {
        let mut parts: Vec<_> = self.dice.iter().map(|dice| self.in_words(dice)).collect();
        parts.extend(
            self.dice_from
                .iter()
                .map(|(level, dice)| format!("{} from level {level}", self.in_words(dice))),
        );
        if let Some(Heightening { every, adds }) = &self.heightening {
            let adds = self.in_words(adds);
            parts.push(match every.get() {
                1 => format!("+{adds} a level"),
                _ => format!("+{adds} every {every} levels"),
            });
        }
        let usual = parts.join(", ");
        match self.with_other_dice() {
            Some(other) => format!("{usual}; {}: {}", self.other_dice.name(), other.dice_summary()),
            None => usual,
        }
    }

    /// Its dice when cast at `level`. They stop growing at the limits of a formula.
    pub(crate) fn dice_at(&self, level: SpellLevel) -> Option<Damage> {
        let (from, dice) = match self.dice_from.range(..=level).next_back() {
            Some((&from, dice)) => (from, dice),
            None => (self.level, self.dice.as_ref()?),
        };
        let grown = self
            .heightening
            .as_ref()
            .and_then(|growth| growth.apply(dice, level.get() - from.get()).ok());
        Some(grown.unwrap_or_else(|| dice.clone()))
    }

    pub(crate) fn effect_at(&self, level: SpellLevel) -> Option<&SheetEffect> {
        self.effect_from
            .range(..=level)
            .next_back()
            .map(|(_, effect)| effect)
            .or(self.effect.as_ref())
    }

    pub(crate) fn outcomes_at(&self, level: SpellLevel) -> Outcomes {
        let mut outcomes = self.outcomes.clone();
        for (&degree, dice) in self.damage_from.range(..=level).flat_map(|(_, each)| each) {
            outcomes[degree].damage = Some(dice.clone());
        }
        for &degree in Degree::ALL {
            if let (Some(damage), Some(growth)) =
                (&mut outcomes[degree].damage, &self.persistent_heightening)
                && damage.at_once().is_none()
                && let Ok(grown) = growth.apply(damage, level.get() - self.level.get())
            {
                *damage = grown;
            }
        }
        outcomes
    }

    pub(crate) fn outcomes_deal_damage(&self) -> bool {
        Degree::ALL.iter().any(|&degree| self.outcomes[degree].damage.is_some())
    }

    /// Whether no degree takes any share of its dice, which are for when it is sustained, say.
    pub(crate) fn deals_its_dice_later(&self) -> bool {
        Degree::ALL.iter().all(|&degree| self.outcomes[degree].share == Some(Share::Nothing))
    }

    /// Whether its description calls for dice, and it has none to roll.
    pub(crate) fn leaves_dice_to_the_table(&self) -> bool {
        let has_any = self.dice.is_some() || !self.dice_from.is_empty() || self.effect.is_some();
        let is_basic = self.defence.and_then(AttackOrSave::save).is_some_and(|(_, basic)| basic);
        !has_any
            && !self.description.is_empty()
            && (is_basic || (!self.outcomes_deal_damage() && prose::states_dice(&self.description)))
    }

    /// Takes whatever it lacks from another entry for the same spell, and the lower of their levels.
    pub(in crate::rules) fn absorb(&mut self, mut other: Self) {
        if other.level < self.level {
            if let Some(dice) = self.dice.take() {
                self.dice_from.entry(self.level).or_insert(dice);
            }
            // They were those of the higher level.
            self.other_dice = OtherDice::default();
            self.level = other.level;
        }
        self.heightening = self.heightening.take().or(other.heightening);
        if other.level == self.level {
            self.dice = self.dice.take().or(other.dice);
            if is_default(&self.other_dice) {
                self.other_dice = other.other_dice;
            }
        } else if let Some(dice) = other.dice {
            other.dice_from.entry(other.level).or_insert(dice);
        }
        for (level, dice) in other.dice_from {
            self.dice_from.entry(level).or_insert(dice);
        }
        for (level, dice) in std::mem::take(&mut self.dice_from) {
            if self.dice_at(level).as_ref() != Some(&dice) {
                self.dice_from.insert(level, dice);
            }
        }
        for (own, others) in [
            (&mut self.actions, other.actions),
            (&mut self.range, other.range),
            (&mut self.area, other.area),
            (&mut self.duration, other.duration),
            (&mut self.description, other.description),
        ] {
            if own.is_empty() {
                *own = others;
            }
        }
        if !self.notes.contains(&other.notes) {
            self.notes = format!("{} {}", self.notes, other.notes).trim().into();
        }
        if is_default(&self.outcomes) {
            (self.outcomes, self.damage_from) = (other.outcomes, other.damage_from);
            self.persistent_heightening = other.persistent_heightening;
        }
        if is_default(&self.traits) {
            self.traits = other.traits;
        }
        if self.effect.is_none() {
            (self.effect, self.effect_from) = (other.effect, other.effect_from);
        }
        self.as_published = self.as_published.take().or(other.as_published);
        self.heals_and_harms |= other.heals_and_harms;
        self.defence = self.defence.or(other.defence);
        self.one_target_up_to = self.one_target_up_to.or(other.one_target_up_to);
        self.element = self.element.or(other.element);
        self.learned = self.learned.or(other.learned);
    }

    /// The heading that it is listed under.
    pub(crate) fn level_label(&self) -> String {
        match self.kind {
            SpellKind::Cantrip => "Cantrips".into(),
            SpellKind::Levelled | SpellKind::Fixed => format!("Level {}", self.level),
            SpellKind::Focus => "Focus".into(),
            SpellKind::Revelation => "Revelation or order".into(),
            SpellKind::Innate => format!("Innate, level {}", self.level),
        }
    }
}

/// A spell that is prepared, held in mind or on a scroll. It outlives the entry it came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SpellRef {
    pub(crate) level: SpellLevel,
    pub(crate) name: String,
}

impl fmt::Display for SpellRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (level {})", self.name, self.level)
    }
}
