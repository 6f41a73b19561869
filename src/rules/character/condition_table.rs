//! The conditions that a sheet knows, and what each does.

use super::{Attribute, Scope, Stat};
use crate::rules::{ModifierType, keywords};

keywords! {
    pub(crate) enum ConditionName: "a condition" {
        Frightened = "frightened", "Frightened";
        Sickened = "sickened", "Sickened";
        Clumsy = "clumsy", "Clumsy";
        Enfeebled = "enfeebled", "Enfeebled";
        Drained = "drained", "Drained";
        Stupefied = "stupefied", "Stupefied";
        Blinded = "blinded", "Blinded";
        Confused = "confused", "Confused";
        Dazzled = "dazzled", "Dazzled";
        Doomed = "doomed", "Doomed";
        Dying = "dying", "Dying";
        Fatigued = "fatigued", "Fatigued";
        Grabbed = "grabbed", "Grabbed";
        OffGuard = "off_guard", "Off-guard";
        Prone = "prone", "Prone";
        Slowed = "slowed", "Slowed";
        Stunned = "stunned", "Stunned";
        Wounded = "wounded", "Wounded";
    }
}

/// One row of the table.
pub(crate) struct ConditionRule {
    /// Empty for a condition that changes no number.
    pub(crate) summary: &'static str,
    pub(super) penalties: &'static [Penalty],
}

/// A penalty as large as the condition's value.
pub(super) struct Penalty {
    pub(super) kind: ModifierType,
    pub(super) to: Affected,
}

/// The numbers that a penalty lowers.
pub(super) enum Affected {
    ChecksAndDcs,
    RestingOn(&'static [Attribute]),
}

impl Affected {
    pub(super) fn includes(&self, number: &Scope, rests_on: Attribute) -> bool {
        match self {
            Self::ChecksAndDcs => *number != Stat::Damage.into(),
            Self::RestingOn(attributes) => attributes.contains(&rests_on),
        }
    }
}

impl ConditionName {
    pub(crate) fn rule(self) -> ConditionRule {
        use Affected::*;
        use Attribute::*;
        use ModifierType::Status;
        match self {
            Self::Frightened | Self::Sickened => ConditionRule {
                summary: "Lowers all checks and DCs.",
                penalties: &[Penalty { kind: Status, to: ChecksAndDcs }],
            },
            Self::Clumsy => ConditionRule {
                summary: "Lowers what rests on Dexterity, AC included.",
                penalties: &[Penalty { kind: Status, to: RestingOn(&[Dexterity]) }],
            },
            Self::Enfeebled => ConditionRule {
                summary: "Lowers what rests on Strength, damage included.",
                penalties: &[Penalty { kind: Status, to: RestingOn(&[Strength]) }],
            },
            Self::Drained => ConditionRule {
                summary: "Lowers what rests on Constitution, and HP by level × its value.",
                penalties: &[Penalty { kind: Status, to: RestingOn(&[Constitution]) }],
            },
            Self::Stupefied => ConditionRule {
                summary: "Lowers what rests on Intelligence, Wisdom or Charisma. Casting takes a \
                          flat check of DC 5 + its value.",
                penalties: &[Penalty {
                    kind: Status,
                    to: RestingOn(&[Intelligence, Wisdom, Charisma]),
                }],
            },
            Self::Blinded
            | Self::Confused
            | Self::Dazzled
            | Self::Doomed
            | Self::Dying
            | Self::Fatigued
            | Self::Grabbed
            | Self::OffGuard
            | Self::Prone
            | Self::Slowed
            | Self::Stunned
            | Self::Wounded => ConditionRule { summary: "", penalties: &[] },
        }
    }
}
