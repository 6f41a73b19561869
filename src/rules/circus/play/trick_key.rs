//! One trick, apart from the rest of its show.
//!
//! Played by the plan, a trick depends only on its [`TrickKey`] and the [`Handover`] before it. So
//! how it can go is worked out once, for every bill that has it.
//!
//! What goes into a key is taken apart with no `..`, so that a new field does not compile until it
//! has a place in the key or a reason to have none.

use super::{ShowState, Stepped};
use crate::rules::{
    Rank, Stack,
    circus::{
        ACTIONS, Act, Bill, BilledTrick, ClownPolicy, EffectTotals, HouseRules, Slot, SlotSet,
        TrickCheck,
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

/// It names no one, so two performers with the same numbers have the same key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Numbers {
    level: i32,
    act_bonus: i32,
    checks: Vec<CheckNumbers>,
    planned: [Option<u8>; ACTIONS],
    costar: Option<Slot>,
    dc: i32,
    repeat_penalty: i32,
    excitement_multiplier: i32,
    /// The DC of the flat check, and the slots that failing it empties.
    injury: Option<(i32, SlotSet)>,
    clowns: Option<(ClownPolicy, u8)>,
    rules: HouseRules,
    staff: StaffKey,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct CheckNumbers {
    modifiers: Stack,
    /// The planned Costar's total and rank.
    costar: Option<(i32, Rank)>,
}

/// What one trick leaves to the next. Later slots count as waiting even if they are empty, so that
/// it does not depend on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handover {
    act: Option<Act>,
    waiting: SlotSet,
    injured: SlotSet,
    opener: i8,
    bonus: i8,
    calls_made: u8,
    spent_roles: RoleSet,
}

impl Handover {
    pub(crate) fn before_the_show() -> Self {
        let waiting = Slot::all().collect();
        Self::of(&ShowState { act: Some(Act::Opener), waiting, ..ShowState::default() })
    }

    fn of(state: &ShowState) -> Self {
        let ShowState {
            act,
            waiting,
            injured,
            opener,
            bonus,
            calls_made,
            spent_roles,
            // There is none between two tricks.
            performance: _,
            // The plan gives no one-off modifier, and has no one pay for another's clowns.
            one_off: _,
            actions_spent: _,
            // A helper is planned for one slot only.
            reacted: _,
        } = *state;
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
        let numbers = self.trick_in(slot).map(|trick| self.numbers(slot, trick));
        TrickKey { slot, helpers_at_risk: self.helpers_at_risk_after(slot), numbers }
    }

    fn numbers(&self, slot: Slot, trick: &BilledTrick) -> Numbers {
        let Self {
            staff,
            rules,
            clowns,
            totals,
            // Other tricks matter as Costars, as cues and as second slots, which are all below.
            tricks: _,
            // No trick looks at the scores, the payout or where a number comes from.
            start: _,
            terms: _,
            raised_prestige: _,
            prestige_penalty: _,
            sources: _,
        } = self;
        let EffectTotals {
            dc_change,
            // These come to `clown_calls`,
            extra_calls: _,
            no_clowns: _,
            // and these to `injury_dc_for`.
            flat_check_dc: _,
            no_injury: _,
        } = totals;
        let &BilledTrick {
            ref member,
            ref checks,
            planned,
            costar,
            dc,
            repeat_penalty,
            effects,
            excitement_multiplier,
        } = trick;
        let check_numbers = |(index, TrickCheck { stack, check: _, own: _ }): (u8, &TrickCheck)| {
            let rating = costar.and_then(|helper| self.costar_rating(slot, index, helper));
            CheckNumbers {
                modifiers: stack.joined(effects),
                costar: rating.map(|rating| (rating.modifiers.total(), rating.rank)),
            }
        };
        Numbers {
            level: member.level.get(),
            act_bonus: trick.act_bonus(slot.act()),
            checks: (0..).zip(checks.iter()).map(check_numbers).collect(),
            planned,
            costar,
            dc: dc + dc_change,
            repeat_penalty,
            excitement_multiplier,
            injury: self.injury_dc_for(slot).map(|dc| (dc, self.slots_shared_with(slot))),
            clowns: self.uses_the_clowns().then(|| (*clowns, self.clown_calls())),
            rules: *rules,
            staff: staff.key(self, slot),
        }
    }

    /// Every slot of the performer in `slot`.
    pub(super) fn slots_shared_with(&self, slot: Slot) -> SlotSet {
        let id = &self[slot].member.id;
        self.billed().filter(|(_, trick)| trick.member.id == *id).map(|(slot, _)| slot).collect()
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
    pub(crate) fn approach(&self, slot: Slot, before: Handover) -> Stepped {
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

    /// The handover that `state` is, once the trick in `slot` is over.
    pub(crate) fn handover_after(&self, slot: Slot, state: &ShowState) -> Option<Handover> {
        if state.is_over() {
            return Some(Handover::of(&ShowState::default()));
        }
        if state.performance.is_some() || state.is_waiting(slot) {
            return None;
        }
        let injured = state.injured.intersection(self.helpers_at_risk_after(slot));
        Some(Handover { injured, ..Handover::of(state) })
    }
}
