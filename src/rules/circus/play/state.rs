//! Where a show stands, and the kinds of move.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::rules::Degree;
use crate::rules::circus::{
    Act, ScoreKind, Slot, SlotSet,
    roles::{Opening, RoleSet},
};

/// Each performer's actions in an act.
pub(crate) const ACTIONS: usize = 3;

/// Who pays for Send in the Clowns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Payer {
    Coordinator,
    Slot(Slot),
}

/// One thing that happens in a show. A `check` is an index into the trick's checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShowMove {
    Perform {
        slot: Slot,
        check: u8,
    },
    /// Commits the performer to that check.
    Costar {
        slot: Slot,
        check: u8,
        helper: Slot,
    },
    Ringmaster {
        slot: Slot,
        aim: ScoreKind,
    },
    InjuryCheck,
    Clowns(Payer),
    /// Keep a botched check as it is.
    NoClowns,
    Barker {
        raises: bool,
    },
    /// End a performance with actions to spare.
    Stop(Slot),
    /// The Ringmaster lets this trick go by.
    NoRingmaster,
}

impl ShowMove {
    /// The trick that it names. A move that answers a check names none.
    pub(crate) fn slot(self) -> Option<Slot> {
        match self {
            Self::Perform { slot, .. }
            | Self::Costar { slot, .. }
            | Self::Ringmaster { slot, .. }
            | Self::Stop(slot) => Some(slot),
            _ => None,
        }
    }

    /// Whether the performer in `slot` has a part in it.
    pub(in crate::rules::circus) fn involves(self, slot: Slot) -> bool {
        self.slot() == Some(slot)
            || self == Self::Clowns(Payer::Slot(slot))
            || matches!(self, Self::Costar { helper, .. } if helper == slot)
    }
}

/// What a performance is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules::circus) enum Phase {
    Choosing,
    Aided {
        check: u8,
        bonus: i8,
    },
    /// The clowns could still come.
    Botched(Degree),
    /// Roles could still answer a success. Those in the set have had their turn.
    Succeeded(Degree, RoleSet),
    /// The Injury check is due.
    Hurt,
    /// The trick is over, and roles could still act. Those in the set have had their turn.
    Over(RoleSet),
}

impl Phase {
    /// If it waits for roles: at which opening, and who has had their turn.
    pub(in crate::rules::circus) fn opening(self) -> Option<(Opening, RoleSet)> {
        match self {
            Self::Succeeded(_, done) => Some((Opening::AfterSuccess, done)),
            Self::Over(done) => Some((Opening::AfterTrick, done)),
            _ => None,
        }
    }
}

/// The performance under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules::circus) struct Performance {
    pub(in crate::rules::circus) slot: Slot,
    pub(in crate::rules::circus) phase: Phase,
    /// The checks rolled so far, sorted, since their order no longer matters.
    pub(in crate::rules::circus) rolled: [Option<u8>; ACTIONS],
    /// The degree that speaks for the trick so far.
    pub(in crate::rules::circus) result: Option<Degree>,
}

impl Performance {
    pub(in crate::rules::circus) fn new(slot: Slot) -> Self {
        Self { slot, phase: Phase::Choosing, rolled: [None; ACTIONS], result: None }
    }

    pub(in crate::rules::circus) fn checks_rolled(self) -> usize {
        self.rolled.iter().flatten().count()
    }

    pub(in crate::rules::circus) fn times_rolled(self, check: u8) -> i32 {
        self.rolled.iter().filter(|rolled| **rolled == Some(check)).count() as i32
    }
}

/// Everything about a show in progress but its scores, which no rule depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShowState {
    /// `None` once the show is over.
    pub(in crate::rules::circus) act: Option<Act>,
    pub(in crate::rules::circus) performance: Option<Performance>,
    /// Tricks not yet begun.
    pub(in crate::rules::circus) waiting: SlotSet,
    pub(in crate::rules::circus) injured: SlotSet,
    /// What the Opener did to later DCs.
    pub(in crate::rules::circus) opener: i8,
    /// The best bonus earned so far in the Build-up or the Finale.
    pub(in crate::rules::circus) bonus: i8,
    /// The GM's modifier for the next trick check.
    pub(in crate::rules::circus) one_off: i8,
    // The rest starts afresh in each act.
    pub(in crate::rules::circus) actions_spent: [u8; Act::MOST_SLOTS],
    pub(in crate::rules::circus) reacted: SlotSet,
    pub(in crate::rules::circus) calls_made: u8,
    pub(in crate::rules::circus) spent_roles: RoleSet,
}

/// Eight fields to a word, since hashing them one by one takes a tenth of the time of the odds.
impl Hash for ShowState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let ([first, second, third], waiting) = (self.actions_spent, self.waiting.bits());
        let (opener, bonus) = (self.opener.cast_unsigned(), self.bonus.cast_unsigned());
        let injured = self.injured.bits();
        let word = [first, second, third, waiting, injured, opener, bonus, self.calls_made];
        hasher.write_u64(u64::from_le_bytes(word));
        if let Some(Performance { phase, rolled, result, .. }) = self.performance {
            let [first, second, third] = rolled.map(|check| check.unwrap_or(u8::MAX));
            let result = result.map_or(u8::MAX, |degree| degree as u8);
            hasher.write_u32(u32::from_le_bytes([first, second, third, result]));
            phase.hash(hasher);
        }
    }
}

impl ShowState {
    pub(crate) fn is_over(&self) -> bool {
        self.act.is_none()
    }

    /// `None` once the show is over.
    pub(crate) fn act(&self) -> Option<Act> {
        self.act
    }

    /// The trick that `played` belongs to.
    pub(crate) fn slot_for(&self, played: ShowMove) -> Option<Slot> {
        played.slot().or(self.performance.map(|performance| performance.slot))
    }

    pub(crate) fn is_waiting(&self, slot: Slot) -> bool {
        self.waiting.contains(slot)
    }

    /// Between tricks, anyone in the act who has not been on may.
    pub(crate) fn may_go_next(&self, slot: Slot) -> bool {
        self.performance.is_none() && self.waiting_in_act().contains(slot)
    }

    pub(crate) fn is_injured(&self, slot: Slot) -> bool {
        self.injured.contains(slot)
    }

    pub(crate) fn actions_left(&self, slot: Slot) -> usize {
        ACTIONS - usize::from(self.actions_spent[slot.position()])
    }

    pub(crate) fn has_reaction(&self, slot: Slot) -> bool {
        !self.reacted.contains(slot) && !self.injured.contains(slot)
    }

    /// The performance of `slot`: the one under way, or a fresh one.
    pub(in crate::rules::circus) fn performance_of(&self, slot: Slot) -> Performance {
        self.performance.unwrap_or_else(|| Performance::new(slot))
    }

    pub(in crate::rules::circus) fn waiting_in_act(&self) -> SlotSet {
        self.act.map(|act| self.waiting.intersection(act.slots())).unwrap_or_default()
    }
}
