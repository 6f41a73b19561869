//! The one vocabulary that roles, events and upgrades share.

use serde::{Deserialize, Serialize};

use super::{Id, Member, PerformerId, ScoreKind, Slot, Trait, Trick};
use crate::rules::{
    Bonus, ModifierType, Ranged, Score, is_default, refuse,
    words::{Signed, count, join},
};

/// Whose tricks an effect touches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AppliesTo {
    #[default]
    All,
    Trait(Trait),
    Performer(PerformerId),
    Slot(Slot),
    // The rest are drawn before the show, and become one of the above.
    RandomTrait,
    RandomPc,
    RandomInEachAct,
    HighestNpc,
}

impl AppliesTo {
    #[inline]
    pub(crate) fn covers(&self, slot: Slot, member: &Member) -> bool {
        match self {
            Self::All => true,
            Self::Trait(wanted) => member.has(*wanted),
            Self::Performer(id) => *id == member.id,
            Self::Slot(wanted) => *wanted == slot,
            // Until the draw, the odds let it fall on the first slot.
            Self::RandomInEachAct => slot.position() == 0,
            Self::RandomTrait | Self::RandomPc | Self::HighestNpc => false,
        }
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(
            self,
            Self::RandomTrait | Self::RandomPc | Self::RandomInEachAct | Self::HighestNpc
        )
    }

    pub(crate) fn describe(&self, name_of: &dyn Fn(&PerformerId) -> String) -> String {
        match self {
            Self::All => "all tricks".into(),
            Self::Trait(wanted) => format!("{wanted} tricks"),
            Self::Performer(id) => name_of(id),
            Self::Slot(slot) => format!("the {slot} trick"),
            Self::RandomTrait => "tricks of a random trait".into(),
            Self::RandomPc => "a random PC".into(),
            Self::RandomInEachAct => "a random performer in each act".into(),
            Self::HighestNpc => "the highest-level NPC act".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    /// On trick checks.
    Modifier {
        value: Bonus,
        #[serde(default, rename = "type")]
        kind: ModifierType,
        #[serde(default)]
        on: AppliesTo,
    },
    Dc(Bonus),
    /// On the Excitement that checks gain.
    ExcitementMultiplier {
        times: Ranged<0, 10>,
        #[serde(default)]
        on: AppliesTo,
    },
    /// More or fewer calls in each act.
    ClownCalls(Ranged<-9, 9>),
    NoClowns,
    /// Keeps tricks off the stage. Their performers may still take a role.
    Ban(AppliesTo),
    StartingScore {
        score: ScoreKind,
        #[serde(default, skip_serializing_if = "is_default")]
        flat: Score,
        #[serde(default, skip_serializing_if = "is_default")]
        d6: Ranged<0, 20>,
        /// The dice that have been rolled, on top of the `d6` that have not.
        #[serde(default, skip_serializing_if = "is_default")]
        rolled: Vec<Ranged<1, 6>>,
    },
    /// A maximum that replaces the show's own if it is larger.
    Tent(Score),
    Maximum(Score),
    NoMaximum,
    InjuryDc(Ranged<2, 20>),
    NoInjury,
    /// For a show that does not fail.
    PayoutMultiplier(Ranged<0, 10>),
    /// Prestige counts so much higher for the payout.
    PayoutPrestige(Bonus),
    /// Prestige gained for good, when a permanent upgrade is bought.
    Prestige(Bonus),
    NegateEvent(Id),
    RerollEvent(Id),
    AddEvent(Id),
    /// The percentage of final Anticipation that the next show starts with.
    CarryOver(Ranged<0, 100>),
}

impl Effect {
    pub(crate) fn target(&self) -> Option<&AppliesTo> {
        match self {
            Self::Modifier { on, .. } | Self::ExcitementMultiplier { on, .. } | Self::Ban(on) => {
                Some(on)
            }
            _ => None,
        }
    }

    /// The same effect on another target, if it has one.
    pub(crate) fn aimed_at(&self, target: AppliesTo) -> Self {
        let mut effect = self.clone();
        if let Self::Modifier { on, .. } | Self::ExcitementMultiplier { on, .. } | Self::Ban(on) =
            &mut effect
        {
            *on = target;
        }
        effect
    }

    /// Whether it has dice still to roll, or a target still to draw.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self, Self::StartingScore { d6, .. } if d6.get() > 0)
            || self.target().is_some_and(AppliesTo::is_random)
    }

    /// Whether it is open, or was decided by dice.
    pub(crate) fn is_chancy(&self) -> bool {
        self.is_open() || matches!(self, Self::StartingScore { rolled, .. } if !rolled.is_empty())
    }

    pub(crate) fn is_about_a_dc(&self) -> bool {
        matches!(self, Self::Dc(_) | Self::InjuryDc(_))
    }

    pub(crate) fn added_event(&self) -> Option<&Id> {
        if let Self::AddEvent(event) = self { Some(event) } else { None }
    }

    pub(crate) fn describe(&self, name_of: &dyn Fn(&PerformerId) -> String) -> String {
        match self {
            Self::Modifier { value, kind, on } => {
                format!("{} {kind} for {}", Signed(value.get()), on.describe(name_of))
            }
            Self::Dc(change) => format!("trick DCs {}", Signed(change.get())),
            Self::ExcitementMultiplier { times, on } => {
                format!("Excitement × {times} for {}", on.describe(name_of))
            }
            Self::ClownCalls(change) => {
                format!("{} to each act’s clown calls", Signed(change.get()))
            }
            Self::NoClowns => "no clowns".into(),
            Self::Ban(on) => format!("{} cannot go on stage", on.describe(name_of)),
            Self::StartingScore { score, flat, d6, rolled } => {
                let known = flat.get() + rolled.iter().map(|face| face.get()).sum::<i32>();
                match (known, d6.get()) {
                    (known, 0) => format!("starting {score} {}", Signed(known)),
                    (0, dice) => format!("starting {score} +{dice}d6"),
                    (known, dice) => format!("starting {score} +{dice}d6 {}", Signed(known)),
                }
            }
            Self::Tent(maximum) => format!("maximum Anticipation {maximum}"),
            Self::Maximum(change) => format!("maximum Anticipation {}", Signed(change.get())),
            Self::NoMaximum => "no maximum Anticipation".into(),
            Self::InjuryDc(dc) => format!("Injury checks are DC {dc}"),
            Self::NoInjury => "no one is injured".into(),
            Self::PayoutMultiplier(times) => format!("a show that does not fail pays × {times}"),
            Self::PayoutPrestige(change) => {
                let way = if change.get() < 0 { "lower" } else { "higher" };
                format!(
                    "Prestige counts {} {way} for the payout",
                    count(change.get().abs(), "point")
                )
            }
            Self::Prestige(change) => format!("Prestige {}", Signed(change.get())),
            Self::NegateEvent(event) => format!("negates {event}"),
            Self::RerollEvent(event) => format!("rerolls {event}"),
            Self::AddEvent(event) => format!("brings {event}"),
            Self::CarryOver(percent) => {
                format!("{percent}% of Anticipation carries to the next show")
            }
        }
    }

    /// The Anticipation that it hands to the next show, if its own ends with this much.
    pub(crate) fn carries_over(&self, anticipation: i32) -> i32 {
        let Self::CarryOver(percent) = self else { return 0 };
        anticipation.max(0) * percent.get() / 100
    }

    pub(crate) fn describe_all(
        effects: &[Self],
        name_of: &dyn Fn(&PerformerId) -> String,
    ) -> String {
        join(effects.iter().map(|effect| effect.describe(name_of)), "; ")
    }
}

/// A role, an event or an upgrade, as far as one show is concerned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Influence {
    pub(crate) id: Id,
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) description: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) effects: Vec<Effect>,
}

impl Influence {
    pub(crate) const MOST_EFFECTS: usize = 100;

    pub(crate) fn names_a_trait_of(&self, trick: &Trick) -> bool {
        let mut targets = self.effects.iter().filter_map(Effect::target);
        targets.any(|target| matches!(target, AppliesTo::Trait(held) if trick.has(*held)))
    }

    pub(crate) fn may_add_effect(effects: &[Effect]) -> Result<(), String> {
        let limit = format!("The limit is {} effects.", Self::MOST_EFFECTS);
        refuse(effects.len() >= Self::MOST_EFFECTS, limit)
    }
}
