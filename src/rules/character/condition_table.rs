//! The conditions that a sheet knows, and what each does.

use super::{Attribute, NamedModifier, Scope, Stat, Stats};
use crate::rules::{Check, ModifierType, Save, Traits, keywords};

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
        Hidden = "hidden", "Hidden";
        Immobilized = "immobilized", "Immobilized";
        Invisible = "invisible", "Invisible";
        OffGuard = "off_guard", "Off-guard";
        Paralyzed = "paralyzed", "Paralyzed";
        Petrified = "petrified", "Petrified";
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
    /// For each point of the condition's value, if it has one.
    pub(super) penalty: Option<NamedModifier>,
    /// Each at a value of 1, for as long as this one lasts.
    pub(super) brings: &'static [ConditionName],
}

impl ConditionRule {
    fn plain(summary: &'static str) -> Self {
        Self { summary, has_value: false, penalty: None, brings: &[] }
    }

    fn valued(summary: &'static str) -> Self {
        Self { has_value: true, ..Self::plain(summary) }
    }

    fn lowers(self, size: i32, kind: ModifierType, to: impl Into<Vec<Scope>>) -> Self {
        Self { penalty: Some(NamedModifier::new("", to.into(), kind, -size)), ..self }
    }

    fn only_for(self, name: &str) -> Self {
        let with = Traits::from_iter([name]);
        Self { penalty: self.penalty.map(|penalty| NamedModifier { with, ..penalty }), ..self }
    }

    fn brings(self, brings: &'static [ConditionName]) -> Self {
        Self { brings, ..self }
    }
}

impl ConditionName {
    pub(crate) fn rule(self) -> ConditionRule {
        use Attribute::*;
        use ConditionName::*;
        use ModifierType::{Circumstance, Status, Untyped};
        use Scope::RestingOn;
        let [checks, dcs, ac, saves, skills, speed] =
            [Stat::AllChecks, Stat::Dcs, Stat::Ac, Stat::Saves, Stat::Skills, Stat::Speed]
                .map(Scope::from);
        let [perception, reflex] = [Check::Perception, Check::Save(Save::Reflex)].map(Scope::from);
        let (plain, valued) = (ConditionRule::plain, ConditionRule::valued);
        match self {
            Frightened => valued("Lowers all checks and DCs, and falls by 1 as each turn ends.")
                .lowers(1, Status, [checks, dcs]),
            Sickened => valued("Lowers all checks and DCs.").lowers(1, Status, [checks, dcs]),
            Clumsy => valued("Lowers what rests on Dexterity, AC included.").lowers(
                1,
                Status,
                [RestingOn(Dexterity)],
            ),
            Enfeebled => valued("Lowers what rests on Strength, damage included.").lowers(
                1,
                Status,
                [RestingOn(Strength)],
            ),
            Drained => valued("Lowers what rests on Constitution, and HP by level × its value.")
                .lowers(1, Status, [RestingOn(Constitution)]),
            Stupefied => valued(
                "Lowers what rests on Intelligence, Wisdom or Charisma. Casting takes a flat check \
                 of DC 5 + its value.",
            )
            .lowers(
                1,
                Status,
                [RestingOn(Intelligence), RestingOn(Wisdom), RestingOn(Charisma)],
            ),
            OffGuard => plain("−2 to AC.").lowers(2, Circumstance, [ac]),
            Prone => plain("Off-guard, and −2 to attack rolls.")
                .lowers(2, Circumstance, [Stat::Attack.into(), Stat::SpellAttack.into()])
                .brings(&[OffGuard]),
            Grabbed | Restrained => {
                plain("Off-guard and Immobilized.").brings(&[OffGuard, Immobilized])
            }
            Confused => plain("Off-guard.").brings(&[OffGuard]),
            Paralyzed => plain("Off-guard, with no actions but mental ones.").brings(&[OffGuard]),
            Petrified => plain("No actions, AC 9 and Hardness 8."),
            Fatigued => {
                plain("−1 to AC and saves, until a night’s rest.").lowers(1, Status, [ac, saves])
            }
            Fascinated => {
                plain("−2 to Perception and skills.").lowers(2, Status, [perception, skills])
            }
            Blinded => plain("−4 to Perception.").lowers(4, Status, [perception]),
            Deafened => plain("−2 to Perception for initiative.")
                .lowers(2, Status, [perception])
                .only_for(Stats::INITIATIVE),
            Encumbered => plain("Clumsy 1, and 10 feet slower.")
                .lowers(10, Untyped, [speed])
                .brings(&[Clumsy]),
            Unconscious => plain("−4 to AC, Perception and Reflex. Blinded, Off-guard and Prone.")
                .lowers(4, Status, [ac, perception, reflex])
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
            Hidden => plain(
                "Targeting this character takes a DC 11 flat check, and others are Off-guard to them.",
            ),
            Invisible => plain("Hidden from all who rely on sight.").brings(&[Hidden]),
            Dazzled => plain("Targeting anything by sight takes a DC 5 flat check."),
            Fleeing => plain("Every action goes on getting away."),
            Immobilized => plain("Cannot move from the spot."),
        }
    }
}
