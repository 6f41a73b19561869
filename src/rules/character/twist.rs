//! What an effect does that is no modifier, condition or defence.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Amount, Attribute, ConditionName, Conditions, Creature, Sheet, Stats, magic::Element};
use crate::rules::{
    dice::{Damage, DamageCategory, DamagePart, DamageType, Dice, Step, Table},
    words::count,
};

/// A number, or the level or the Wisdom of whoever the effect comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Measure {
    Level,
    Wisdom,
    #[serde(untagged)]
    Fixed(Amount),
}

impl Measure {
    pub(crate) fn given(self, level: i32, wisdom: i32) -> Amount {
        match self {
            Self::Level => Amount::new(level),
            Self::Wisdom => Amount::new(wisdom),
            Self::Fixed(amount) => amount,
        }
    }

    pub(crate) fn of(self, creature: &Creature) -> Amount {
        self.given(creature.level.get(), creature.attribute(Attribute::Wisdom))
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "level" => Ok(Self::Level),
            "wisdom" => Ok(Self::Wisdom),
            number => (number.parse().ok().and_then(Amount::checked).map(Self::Fixed))
                .ok_or_else(|| "Type a number, level or Wisdom.".into()),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => f.write_str("level"),
            Self::Wisdom => f.write_str("Wisdom"),
            Self::Fixed(amount) => amount.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Twist {
    /// From the bearer's spells and abilities.
    NoPersistent(DamageType),
    /// From the bearer's magic, before any save.
    MagicHalved(DamageType),
    PersistentDoubled(DamageType),
    SlashesBleed(Measure),
    /// Once, for as long as the Saturation holds.
    Energized(Measure),
    HurtsTheBloodied(Measure),
    HurtsEachRound(Damage),
    /// By the DC of the flat check.
    LiquidsFreeze(Amount),
    /// By so many sizes.
    Larger(Amount),
    SideEffect(Element),
    RunsWild(Element),
    Dread,
    Zeal,
    Sorrow,
    Laughter,
}

/// The conditions that Dread makes worse.
const DREADED: [ConditionName; 3] =
    [ConditionName::Frightened, ConditionName::Stunned, ConditionName::Enfeebled];

impl Twist {
    /// One of each kind, to start from.
    pub(crate) fn kinds() -> Vec<Self> {
        vec![
            Self::HurtsEachRound(Damage::of(Dice::new(1, 6).into(), DamageType::Electricity)),
            Self::HurtsTheBloodied(Measure::Wisdom),
            Self::Energized(Measure::Level),
            Self::MagicHalved(DamageType::Fire),
            Self::NoPersistent(DamageType::Fire),
            Self::PersistentDoubled(DamageType::Bleed),
            Self::SlashesBleed(Measure::Wisdom),
            Self::LiquidsFreeze(Amount::new(5)),
            Self::Larger(Amount::new(1)),
            Self::SideEffect(Element::Lightning),
            Self::RunsWild(Element::Lightning),
            Self::Dread,
            Self::Zeal,
            Self::Sorrow,
            Self::Laughter,
        ]
    }

    /// Only those that a creature without blood is spared have one.
    pub(crate) fn measure_mut(&mut self) -> Option<&mut Measure> {
        match self {
            Self::SlashesBleed(measure)
            | Self::Energized(measure)
            | Self::HurtsTheBloodied(measure) => Some(measure),
            _ => None,
        }
    }

    /// Whether it is a graver form of an `earlier` one.
    pub(super) fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::RunsWild(one), Self::SideEffect(other)) => one == other,
            (Self::Larger(_), Self::Larger(_)) => true,
            _ => self == earlier,
        }
    }
}

impl fmt::Display for Twist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPersistent(kind) => {
                write!(f, "spells and abilities leave no persistent {kind} damage")
            }
            Self::MagicHalved(kind) => write!(f, "{kind} damage from magic is halved"),
            Self::PersistentDoubled(kind) => write!(f, "persistent {kind} deals double"),
            Self::SlashesBleed(amount) => {
                write!(f, "a slashing hit adds {amount} persistent bleed, doubled if critical")
            }
            Self::Energized(amount) => write!(f, "{amount} temporary HP, once"),
            Self::HurtsTheBloodied(amount) => {
                write!(f, "{amount} damage each round at half HP or less")
            }
            Self::HurtsEachRound(damage) => write!(f, "{damage} each round"),
            Self::LiquidsFreeze(dc) => {
                write!(f, "a potion, an elixir or an oil takes a DC {dc} flat check")
            }
            Self::Larger(sizes) => write!(f, "{} larger", count(sizes, "size")),
            Self::SideEffect(element) => write!(f, "{element} spells have a side effect"),
            Self::RunsWild(element) => write!(f, "{element} spells run wild"),
            Self::Dread => f.write_str("Frightened, Stunned and Enfeebled are 1 higher"),
            Self::Zeal => f.write_str("a Strike at once, for a reaction"),
            Self::Sorrow => f.write_str("a failed check or any damage costs the reaction"),
            Self::Laughter => f.write_str("1d4 actions are lost each turn, and on a 4 Prone"),
        }
    }
}

impl Sheet {
    /// Each with the name of its effect.
    pub(crate) fn twists(&self) -> impl Iterator<Item = (&str, &Twist)> {
        let effects = self.active_effects();
        effects.flat_map(|effect| effect.twists.iter().map(|twist| (effect.name.as_str(), twist)))
    }

    /// The name of an effect that has `twist`.
    pub(crate) fn source_of(&self, twist: &Twist) -> Option<&str> {
        self.twists().find(|(_, held)| *held == twist).map(|(source, _)| source)
    }
}

impl Stats<'_> {
    /// What is left of the `dice` of the action that these totals involve. Each change adds its
    /// reason.
    pub(crate) fn tempered(self, dice: &Damage, reasons: &mut Vec<String>) -> Option<Damage> {
        const MAGICAL: [&str; 5] = ["magical", "arcane", "divine", "occult", "primal"];
        const MUNDANE: [&str; 3] = ["melee", "ranged", "alchemical"];
        let is_any = |names: &[&str]| names.iter().any(|name| self.traits.has(name));
        let mut dice = dice.clone();
        for (source, twist) in self.sheet.twists() {
            let changed = match *twist {
                Twist::NoPersistent(kind) if !is_any(&MUNDANE) => {
                    dice.without(|part| part.kind == kind && !part.is_at_once())
                }
                Twist::MagicHalved(kind) if is_any(&MAGICAL) => Some(dice.map(|part| {
                    if part.kind == kind { part.formula.halved() } else { part.formula.clone() }
                })),
                _ => continue,
            };
            let reason = format!("{source}: {twist}.");
            if changed.as_ref() != Some(&dice) && !reasons.contains(&reason) {
                reasons.push(reason);
            }
            dice = changed?;
        }
        Some(dice)
    }
}

impl Conditions {
    /// As Dread leaves them.
    pub(crate) fn dreaded(&self) -> Self {
        let more = |one| i32::from(DREADED.iter().any(|&name| one == &name.into()));
        self.iter().map(|(one, value)| (one.clone(), value + more(one))).collect()
    }
}

impl Creature {
    pub(crate) fn has_twist(&self, twist: &Twist) -> bool {
        self.sheet.source_of(twist).is_some()
    }

    /// `conditions`, as this creature gains them.
    pub(super) fn as_gained(&self, conditions: &Conditions) -> Conditions {
        if self.has_twist(&Twist::Dread) { conditions.dreaded() } else { conditions.clone() }
    }

    /// Makes worse what it has as Dread begins.
    pub(super) fn begin_to_dread(&mut self, table: &mut Table<'_>) {
        for name in DREADED {
            self.shift(name, i32::from(self.conditions.value(name) > 0), table);
        }
        for effect in &mut self.sheet.passing_effects {
            effect.conditions = effect.conditions.dreaded();
        }
    }

    /// After a failed check, or damage.
    pub(crate) fn sob(&mut self, table: &mut Table<'_>) {
        if let Some(source) = self.sheet.source_of(&Twist::Sorrow)
            && !self.sheet.reaction_spent
            && self.can_act().is_ok()
        {
            table.note(format!("{source}: the reaction is spent sobbing."));
            self.sheet.reaction_spent = true;
        }
    }

    /// The actions that laughter takes of a turn.
    pub(super) fn laugh(&mut self, table: &mut Table<'_>) -> Step<i32> {
        if !self.has_twist(&Twist::Laughter) {
            return Ok(0);
        }
        let lost = table.roll("Actions lost to laughter", &Dice::new(1, 4).into())?.total();
        if lost == 4 {
            self.change_condition(ConditionName::Prone.into(), 1, table);
        }
        Ok(lost)
    }

    /// After a hit that has dealt slashing damage.
    pub(super) fn bleed_from_a_slash(&mut self, is_critical: bool, table: &mut Table<'_>) {
        let bleeding = self.sheet.twists().find_map(|(source, twist)| match twist {
            Twist::SlashesBleed(amount) => Some((source, amount.of(self).get())),
            _ => None,
        });
        if let Some((source, amount @ 1..)) = bleeding {
            table.note(format!("{source}: the wound bleeds."));
            let formula = (amount * if is_critical { 2 } else { 1 }).into();
            let category = DamageCategory::Persistent;
            self.add_persistent(&DamagePart { formula, kind: DamageType::Bleed, category }, table);
        }
    }

    /// The damage that a new round brings, each with the name of its effect.
    pub(crate) fn harms_of_a_round(&self) -> Vec<(String, Damage)> {
        let is_bloodied = 2 * self.stats().hp() <= self.stats().max_hp();
        let harm = |(source, twist): (&str, &Twist)| match twist {
            Twist::HurtsTheBloodied(amount) if is_bloodied && amount.of(self).get() > 0 => {
                Some((source.into(), amount.of(self).get().into()))
            }
            Twist::HurtsEachRound(damage) => Some((source.into(), damage.clone())),
            _ => None,
        };
        self.sheet.twists().filter_map(harm).collect()
    }
}
