//! The conditions that a sheet knows, and what each does.

use super::{Attribute, Scope, Stat};
use crate::rules::{Check, ModifierType, Save, keywords};

keywords! {
    pub(crate) enum ConditionName: "a condition" {
        Dead = "dead", "Dead";
        Dying = "dying", "Dying";
        Unconscious = "unconscious", "Unconscious";
        Frightened = "frightened", "Frightened";
        Sickened = "sickened", "Sickened";
        Clumsy = "clumsy", "Clumsy";
        Enfeebled = "enfeebled", "Enfeebled";
        Drained = "drained", "Drained";
        Stupefied = "stupefied", "Stupefied";
        Blinded = "blinded", "Blinded";
        Concealed = "concealed", "Concealed";
        Confused = "confused", "Confused";
        Dazzled = "dazzled", "Dazzled";
        Deafened = "deafened", "Deafened";
        Doomed = "doomed", "Doomed";
        Encumbered = "encumbered", "Encumbered";
        Fascinated = "fascinated", "Fascinated";
        Fatigued = "fatigued", "Fatigued";
        Fleeing = "fleeing", "Fleeing";
        Grabbed = "grabbed", "Grabbed";
        Immobilized = "immobilized", "Immobilized";
        OffGuard = "off_guard", "Off-guard";
        Paralyzed = "paralyzed", "Paralyzed";
        Prone = "prone", "Prone";
        Quickened = "quickened", "Quickened";
        Restrained = "restrained", "Restrained";
        Slowed = "slowed", "Slowed";
        Stunned = "stunned", "Stunned";
        Wounded = "wounded", "Wounded";
    }
}

/// One row of the table.
pub(crate) struct ConditionRule {
    pub(crate) summary: &'static str,
    pub(crate) has_value: bool,
    pub(super) penalty: Option<Penalty>,
    /// Each at a value of 1, for as long as this one lasts.
    pub(super) brings: &'static [ConditionName],
}

pub(super) struct Penalty {
    /// For each point of the condition's value, if it has one.
    pub(super) size: i32,
    pub(super) kind: ModifierType,
    pub(super) to: &'static [Affected],
}

/// The numbers that a penalty lowers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Affected {
    ChecksAndDcs,
    RestingOn(Attribute),
    Ac,
    AttackRolls,
    Perception,
    Reflex,
    Saves,
    Skills,
    /// These two rest on no attribute, and are asked for by name.
    PerceptionForInitiative,
    Speed,
}

impl Affected {
    pub(super) fn includes(self, number: &Scope, rests_on: Attribute) -> bool {
        match self {
            Self::ChecksAndDcs => *number != Stat::Damage.into(),
            Self::RestingOn(attribute) => attribute == rests_on,
            Self::Ac => *number == Stat::Ac.into(),
            Self::AttackRolls => matches!(number, Scope::Stat(Stat::Attack | Stat::SpellAttack)),
            Self::Perception => *number == Check::Perception.into(),
            Self::Reflex => *number == Check::Save(Save::Reflex).into(),
            Self::Saves => Scope::from(Stat::Saves).covers(number),
            Self::Skills => Scope::from(Stat::Skills).covers(number),
            Self::PerceptionForInitiative | Self::Speed => false,
        }
    }
}

impl ConditionRule {
    fn plain(summary: &'static str) -> Self {
        Self { summary, has_value: false, penalty: None, brings: &[] }
    }

    fn valued(summary: &'static str) -> Self {
        Self { has_value: true, ..Self::plain(summary) }
    }

    fn lowers(self, size: i32, kind: ModifierType, to: &'static [Affected]) -> Self {
        Self { penalty: Some(Penalty { size, kind, to }), ..self }
    }

    fn brings(self, brings: &'static [ConditionName]) -> Self {
        Self { brings, ..self }
    }
}

impl ConditionName {
    pub(crate) fn rule(self) -> ConditionRule {
        use Affected::*;
        use Attribute::*;
        use ConditionName::*;
        use ModifierType::{Circumstance, Status, Untyped};
        let (plain, valued) = (ConditionRule::plain, ConditionRule::valued);
        match self {
            Frightened => valued("Lowers all checks and DCs, and falls by 1 as each turn ends.")
                .lowers(1, Status, &[ChecksAndDcs]),
            Sickened => valued("Lowers all checks and DCs.").lowers(1, Status, &[ChecksAndDcs]),
            Clumsy => valued("Lowers what rests on Dexterity, AC included.").lowers(
                1,
                Status,
                &[RestingOn(Dexterity)],
            ),
            Enfeebled => valued("Lowers what rests on Strength, damage included.").lowers(
                1,
                Status,
                &[RestingOn(Strength)],
            ),
            Drained => valued("Lowers what rests on Constitution, and HP by level × its value.")
                .lowers(1, Status, &[RestingOn(Constitution)]),
            Stupefied => valued(
                "Lowers what rests on Intelligence, Wisdom or Charisma. Casting takes a flat check \
                 of DC 5 + its value.",
            )
            .lowers(
                1,
                Status,
                &[RestingOn(Intelligence), RestingOn(Wisdom), RestingOn(Charisma)],
            ),
            OffGuard => plain("−2 to AC.").lowers(2, Circumstance, &[Ac]),
            Prone => plain("Off-guard, and −2 to attack rolls.")
                .lowers(2, Circumstance, &[AttackRolls])
                .brings(&[OffGuard]),
            Grabbed | Restrained => {
                plain("Off-guard and Immobilized.").brings(&[OffGuard, Immobilized])
            }
            Confused | Paralyzed => plain("Off-guard.").brings(&[OffGuard]),
            Fatigued => {
                plain("−1 to AC and saves, until a night’s rest.").lowers(1, Status, &[Ac, Saves])
            }
            Fascinated => {
                plain("−2 to Perception and skills.").lowers(2, Status, &[Perception, Skills])
            }
            Blinded => plain("−4 to Perception.").lowers(4, Status, &[Perception]),
            Deafened => plain("−2 to Perception for initiative.").lowers(
                2,
                Status,
                &[PerceptionForInitiative],
            ),
            Encumbered => plain("Clumsy 1, and 10 feet slower.")
                .lowers(10, Untyped, &[Speed])
                .brings(&[Clumsy]),
            Unconscious => plain("−4 to AC, Perception and Reflex. Blinded, Off-guard and Prone.")
                .lowers(4, Status, &[Ac, Perception, Reflex])
                .brings(&[Blinded, OffGuard, Prone]),
            Dying => valued("Unconscious, with a recovery check as each turn starts.")
                .brings(&[Unconscious]),
            Wounded => valued("Adds to Dying at the next drop to 0 HP."),
            Doomed => valued("Death comes at a Dying value this much lower."),
            Dead => {
                plain("No resting, healing, rolling, casting or performing until the GM says so.")
            }
            Slowed => valued("That many fewer actions each turn."),
            Stunned => valued("Takes away actions, and falls by as many as it takes."),
            Quickened => plain("One more action each turn."),
            Concealed => plain("Targeting this character takes a DC 5 flat check."),
            Dazzled => plain("Targeting anything by sight takes a DC 5 flat check."),
            Fleeing => plain("Every action goes on getting away."),
            Immobilized => plain("Cannot move from the spot."),
        }
    }
}
