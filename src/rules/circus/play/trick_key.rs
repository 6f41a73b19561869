//! One trick, apart from the rest of its show.
//!
//! Played by the plan, a trick depends only on its [`TrickKey`] and the [`Interval`] before it. So
//! how it can go is worked out once, for every bill that has it.

use std::sync::Arc;

use super::{ShowState, Stepped};
use crate::rules::{
    Stack,
    circus::{
        ACTIONS, Act, Bill, ClownPolicy, HouseRules, Slot, SlotSet,
        roles::{RoleSet, StaffKey},
    },
};

/// All that the step function reads of a bill while one slot is played by the plan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TrickKey {
    slot: Slot,
    /// Those who could be injured by now, and are yet to Costar.
    helpers_at_risk: SlotSet,
    /// `None` for an empty slot.
    numbers: Option<Numbers>,
}

/// People are known by address, so a key is good for as long as its bill is kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Numbers {
    member: usize,
    costar: Option<(Slot, usize)>,
    planned: [Option<u8>; ACTIONS],
    effects: Stack,
    excitement_multiplier: i32,
    dc: i32,
    /// The DC of the flat check, and the slots that failing it empties.
    injury: Option<(i32, SlotSet)>,
    clowns: Option<(ClownPolicy, u8)>,
    rules: HouseRules,
    staff: StaffKey,
}

/// What one trick leaves to the next. Later slots count as waiting even if they are empty, so that
/// it does not depend on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interval {
    act: Option<Act>,
    waiting: SlotSet,
    injured: SlotSet,
    opener: i8,
    bonus: i8,
    calls_made: u8,
    spent_roles: RoleSet,
}

impl Interval {
    pub(crate) fn before_the_show() -> Self {
        let waiting = Slot::all().collect();
        Self::of(&ShowState { act: Some(Act::Opener), waiting, ..ShowState::default() })
    }

    fn of(state: &ShowState) -> Self {
        let ShowState { act, waiting, injured, opener, bonus, calls_made, spent_roles, .. } =
            *state;
        Self { act, waiting, injured, opener, bonus, calls_made, spent_roles }
    }

    fn state(self) -> ShowState {
        let Self { act, waiting, injured, opener, bonus, calls_made, spent_roles } = self;
        let blank = ShowState::default();
        ShowState { act, waiting, injured, opener, bonus, calls_made, spent_roles, ..blank }
    }
}

impl Bill {
    pub(crate) fn trick_key(&self, slot: Slot) -> TrickKey {
        let numbers = self.trick_in(slot).map(|trick| Numbers {
            member: Arc::as_ptr(&trick.member).addr(),
            costar: trick.costar.and_then(|helper| {
                Some((helper, Arc::as_ptr(&self.trick_in(helper)?.member).addr()))
            }),
            planned: trick.planned,
            effects: trick.effects,
            excitement_multiplier: trick.excitement_multiplier,
            dc: self.base_dc(slot),
            injury: self
                .risks_injury(slot)
                .then(|| (self.flat_check_dc(), self.slots_shared_with(slot))),
            clowns: self.uses_the_clowns().then(|| (self.clowns, self.clown_calls())),
            rules: self.rules,
            staff: self.staff.key(self, slot),
        });
        TrickKey { slot, helpers_at_risk: self.helpers_at_risk_after(slot), numbers }
    }

    /// Every slot of the performer in `slot`.
    pub(super) fn slots_shared_with(&self, slot: Slot) -> SlotSet {
        let member = &self[slot].member;
        let theirs = self.billed().filter(|(_, trick)| Arc::ptr_eq(&trick.member, member));
        theirs.map(|(slot, _)| slot).collect()
    }

    fn helpers_at_risk_after(&self, slot: Slot) -> SlotSet {
        let later = self.billed().filter(|(other, _)| *other > slot);
        let is_at_risk = |helper: &Slot| {
            self.trick_in(*helper).is_some()
                && self.risks_injury(*helper)
                && self.slots_shared_with(*helper).first() <= Some(slot)
        };
        later.filter_map(|(_, trick)| trick.costar).filter(is_at_risk).collect()
    }

    /// Where the trick in `slot` starts from. An empty slot is skipped, which may end its act.
    pub(crate) fn approach(&self, slot: Slot, before: Interval) -> Stepped {
        let mut state = before.state();
        if self.trick_in(slot).is_none() {
            state.waiting = state.waiting.without(slot);
        }
        self.move_on(state)
    }

    /// [`Self::essence`] while the trick in `slot` goes on. Once it is over, nothing is dropped that
    /// depends on later slots.
    pub(crate) fn essence_after(&self, slot: Slot, state: ShowState) -> ShowState {
        if state.performance.is_some_and(|performance| performance.slot == slot) {
            self.essence(state)
        } else {
            state
        }
    }

    /// The interval that `state` is, once the trick in `slot` is over.
    pub(crate) fn interval_after(&self, slot: Slot, state: &ShowState) -> Option<Interval> {
        if state.is_over() {
            return Some(Interval::of(&ShowState::default()));
        }
        if state.performance.is_some() || state.is_waiting(slot) {
            return None;
        }
        let injured = state.injured.intersection(self.helpers_at_risk_after(slot));
        Some(Interval { injured, ..Interval::of(state) })
    }
}
