use std::collections::BTreeMap;

use super::Change;
use crate::{
    campaign::{EncounterId, ShowId, ShowTask},
    rules::{
        Check, CreatureId,
        casting::CasterAction,
        character::Activity,
        dice::{Attempt, Damage, LabelledDice, LogEntry},
        encounter::AimedMove,
    },
};

/// Something that one click starts: one log entry and one undo step, however many dice it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Procedure {
    Check(CreatureId, Attempt),
    /// Rolls named damage or healing, for the log to apply.
    Damage(CreatureId, String, Damage),
    /// The dice box.
    Dice(LabelledDice),
    /// What any creature does or suffers.
    Undergo(CreatureId, Activity),
    /// The same, for several at once, under one title.
    UndergoEach(String, Vec<(CreatureId, Activity)>),
    /// What one creature's check does for another, such as Treat Wounds.
    Help {
        helper: CreatureId,
        helped: CreatureId,
        activity: Activity,
    },
    /// What a casting system lets a creature do.
    Casting(CreatureId, CasterAction),
    /// A strike, a spell or any other move, against its targets.
    Move(CreatureId, AimedMove),
    /// Starts an encounter, or places those who have joined it. Some may roll a chosen check.
    RollInitiative(EncounterId, BTreeMap<CreatureId, Check>),
    NextTurn,
    Delay,
    ComeBack(CreatureId),
    EndEncounter,
    /// Ends it with no award, to be taken up again or deleted.
    BreakOff,
    /// Takes back what an entry of the log did, and plays it again with one change.
    Revise(Box<LogEntry>, Change),
    RestParty,
    Show(ShowId, ShowTask),
}

impl Procedure {
    /// What each of some creatures undergoes, as one entry in the log.
    pub(crate) fn for_each(title: &str, all: Vec<(CreatureId, Activity)>) -> Self {
        match <[_; 1]>::try_from(all) {
            Ok([(who, activity)]) => Self::Undergo(who, activity),
            Err(all) => Self::UndergoEach(title.into(), all),
        }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Check(_, Attempt { name, .. })
            | Self::Damage(_, name, _)
            | Self::UndergoEach(name, _) => name.clone(),
            Self::Dice(typed) => typed.title(),
            Self::Undergo(_, activity) | Self::Help { activity, .. } => activity.title(),
            Self::Casting(_, action) => action.title(),
            Self::Move(_, aimed) => aimed.what.title(),
            Self::RollInitiative(..) => "Roll initiative".into(),
            Self::NextTurn => "Next turn".into(),
            Self::Delay => "Delay".into(),
            Self::ComeBack(_) => "Stop delaying".into(),
            Self::EndEncounter => "End the encounter".into(),
            Self::BreakOff => "Break off the encounter".into(),
            Self::Revise(entry, _) => entry.title.clone(),
            Self::RestParty => "The party rests".into(),
            Self::Show(_, task) => task.title(),
        }
    }

    /// Whoever does it, if one creature does.
    pub(super) fn who(&self) -> Option<&CreatureId> {
        match self {
            Self::Check(who, _)
            | Self::Damage(who, ..)
            | Self::Undergo(who, _)
            | Self::Help { helper: who, .. }
            | Self::Casting(who, _)
            | Self::Move(who, _) => Some(who),
            _ => None,
        }
    }

    /// Whoever does it, and those it is done to.
    pub(super) fn names(&self) -> Vec<&CreatureId> {
        let others = match self {
            Self::Help { helped: on, .. } => vec![on],
            Self::UndergoEach(_, all) => all.iter().map(|(who, _)| who).collect(),
            Self::Move(_, aimed) => aimed.targets.iter().map(|at| &at.id).collect(),
            _ => Vec::new(),
        };
        self.who().into_iter().chain(others).collect()
    }
}
