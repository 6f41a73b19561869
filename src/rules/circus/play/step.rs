//! The step function: the one place that says what a move does.

use crate::rules::circus::{
    Act, Bill, Gain, Payer, Performance, Phase, ShowMove, ShowState, Slot, TrickResult,
    house_rules::ActBonus,
    roles::{RoleSet, Staffed},
};
use crate::rules::{Degree, Rank};

/// What an Opener with this result does to later DCs.
pub(crate) fn opener_dc_change(result: Degree) -> i8 {
    match result {
        Degree::CriticalSuccess => -2,
        Degree::Success => -1,
        Degree::Failure => 0,
        Degree::CriticalFailure => 1,
    }
}

/// The circumstance modifier that a Costar of this rank gives.
pub(crate) fn costar_bonus(degree: Degree, rank: Rank) -> i8 {
    rank.aid(degree) as i8
}

/// What came of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stepped {
    pub(crate) state: ShowState,
    pub(crate) gain: Gain,
    /// The part of the Excitement gained that is an act's bonus.
    pub(crate) act_bonus: i32,
}

impl Bill {
    /// The state as the show starts.
    pub(crate) fn opening(&self) -> ShowState {
        let state = ShowState {
            act: Some(Act::Opener),
            waiting: self.billed_slots(),
            ..ShowState::default()
        };
        self.move_on(state).state
    }

    /// Ends each act that has no trick left to wait for.
    pub(super) fn move_on(&self, state: ShowState) -> Stepped {
        let mut step = Stepper::new(self, state);
        step.end_finished_acts();
        step.result
    }

    /// Plays one of [`Self::moves`]. `degree` is how its roll went, if it has one.
    pub(crate) fn step(
        &self,
        state: &ShowState,
        played: ShowMove,
        degree: Option<Degree>,
    ) -> Stepped {
        let mut step = Stepper::new(self, *state);
        match (played, state.performance, degree) {
            (ShowMove::Perform { slot, check }, _, Some(degree)) => {
                step.perform(slot, check, degree)
            }
            (ShowMove::Costar { slot, check, helper }, _, Some(degree)) => {
                step.costar(slot, check, helper, degree)
            }

            (ShowMove::InjuryCheck, Some(performance), Some(degree)) => {
                step.injury_check(performance, degree)
            }
            (
                ShowMove::Clowns(payer),
                Some(performance @ Performance { phase: Phase::Botched(botch), .. }),
                _,
            ) => {
                step.send_in_the_clowns(performance, payer, botch);
            }
            (
                ShowMove::NoClowns,
                Some(performance @ Performance { phase: Phase::Botched(botch), .. }),
                _,
            ) => {
                step.score(performance, botch);
            }
            (ShowMove::Stop(_), Some(performance), _) => step.end_trick(performance),
            _ => match self.staff.owner_of(played) {
                Some(role) => step.role_move(role, played, degree),
                None => unreachable!("{played:?} with {degree:?} is not a move at {state:?}"),
            },
        }
        step.result
    }

    /// Whether a trick in `act` must succeed to earn the act's bonus.
    pub(crate) fn bonus_needs_success(&self, act: Act) -> bool {
        act == Act::BigNumber || self.rules.act_bonus == ActBonus::NeedsSuccess
    }

    /// Whether a trick in `act` is judged by its first check, and not by its best.
    pub(crate) fn judged_by_first_check(&self, act: Act) -> bool {
        matches!(act, Act::Opener | Act::BigNumber)
            && self.rules.trick_result == TrickResult::FirstCheck
    }
}

/// Carries one move on to the next point where a roll or a choice is needed.
struct Stepper<'a> {
    bill: &'a Bill,
    result: Stepped,
}

impl<'a> Stepper<'a> {
    fn new(bill: &'a Bill, state: ShowState) -> Self {
        Self { bill, result: Stepped { state, gain: Gain::default(), act_bonus: 0 } }
    }

    fn take_the_ring(&mut self, slot: Slot) -> Performance {
        let state = &mut self.result.state;
        state.waiting = state.waiting.without(slot);
        state.performance_of(slot)
    }

    fn wait(&mut self, performance: Performance, phase: Phase) {
        self.result.state.performance = Some(Performance { phase, ..performance });
    }

    fn perform(&mut self, slot: Slot, check: u8, degree: Degree) {
        let mut performance = self.take_the_ring(slot);
        performance.rolled[0] = Some(check);
        performance.rolled.sort_unstable();
        let state = &mut self.result.state;
        state.actions_spent[slot.position()] += 1;
        state.one_off = 0;
        if slot.act() == Act::BigNumber {
            state.bonus = 0;
        }
        if !degree.succeeded() && self.bill.payers(state, slot).next().is_some() {
            self.wait(performance, Phase::Botched(degree));
        } else {
            self.settle_check(performance, degree, RoleSet::default());
        }
    }

    fn costar(&mut self, slot: Slot, check: u8, helper: Slot, degree: Degree) {
        let performance = self.take_the_ring(slot);
        let rank = self.bill.costar_rating(slot, check, helper).map(|rating| rating.rank);
        self.result.state.reacted = self.result.state.reacted.with(helper);
        self.wait(
            performance,
            Phase::Aided { check, bonus: costar_bonus(degree, rank.unwrap_or_default()) },
        );
    }

    fn role_move(&mut self, role: Staffed<'_>, played: ShowMove, degree: Option<Degree>) {
        self.result.gain = role.procedure.gain(self.bill, played, degree);
        let state = &mut self.result.state;
        if degree.is_some() && role.procedure.is_once_an_act() {
            state.spent_roles = state.spent_roles.with(role);
        }
        match state.performance {
            Some(performance @ Performance { phase: Phase::Succeeded(degree, done), .. }) => {
                self.settle_check(performance, degree, done.with(role));
            }
            Some(Performance { slot, phase: Phase::Over(done), .. }) => {
                self.leave_the_ring(slot, done.with(role));
            }
            _ => self.result.state.performance = played.slot().map(|slot| self.take_the_ring(slot)),
        }
    }

    fn send_in_the_clowns(&mut self, performance: Performance, payer: Payer, botch: Degree) {
        self.result.state.calls_made += 1;
        if let Payer::Slot(slot) = payer {
            self.result.state.actions_spent[slot.position()] += 1;
        }
        self.settle_check(performance, botch.raised(), RoleSet::default());
    }

    /// Scores a check once the roles that answer a success are `done`.
    fn settle_check(&mut self, performance: Performance, degree: Degree, done: RoleSet) {
        let phase = Phase::Succeeded(degree, done);
        if degree.succeeded() && self.bill.role_to_act(&self.result.state, phase).is_some() {
            self.wait(performance, phase);
        } else {
            self.score(performance, degree);
        }
    }

    #[inline]
    fn score(&mut self, mut performance: Performance, degree: Degree) {
        self.result.gain = self.result.gain + self.bill[performance.slot].gain(degree);
        if performance.checks_rolled() == 1
            || !self.bill.judged_by_first_check(performance.slot.act())
        {
            performance.result = performance.result.max(Some(degree));
        }
        if degree == Degree::CriticalFailure && self.bill.risks_injury(performance.slot) {
            self.wait(performance, Phase::Hurt);
        } else {
            self.carry_on(performance);
        }
    }

    fn injury_check(&mut self, performance: Performance, degree: Degree) {
        if degree.succeeded() {
            return self.carry_on(performance);
        }
        let state = &mut self.result.state;
        for slot in self.bill.slots_shared_with(performance.slot).iter() {
            state.injured = state.injured.with(slot);
            state.waiting = state.waiting.without(slot);
        }
        self.end_trick(performance);
    }

    fn carry_on(&mut self, performance: Performance) {
        if self.result.state.actions_left(performance.slot) > 0 {
            self.wait(performance, Phase::Choosing);
        } else {
            self.end_trick(performance);
        }
    }

    fn end_trick(&mut self, performance: Performance) {
        let act = performance.slot.act();
        let earned = performance.result.is_some_and(Degree::succeeded)
            || !self.bill.bonus_needs_success(act);
        let bonus = if earned { self.bill[performance.slot].act_bonus(act) } else { 0 };
        let state = &mut self.result.state;
        match act {
            Act::Opener => state.opener = performance.result.map_or(0, opener_dc_change),
            Act::BuildUp | Act::Finale => state.bonus = state.bonus.max(bonus as i8),
            Act::BigNumber => self.award(bonus),
        }
        self.leave_the_ring(performance.slot, RoleSet::default());
    }

    /// Moves on once the roles that act after a trick are `done`.
    fn leave_the_ring(&mut self, slot: Slot, done: RoleSet) {
        if self.bill.role_to_act(&self.result.state, Phase::Over(done)).is_some() {
            self.wait(Performance::new(slot), Phase::Over(done));
        } else {
            self.result.state.performance = None;
            self.end_finished_acts();
        }
    }

    fn end_finished_acts(&mut self) {
        while let Some(act) = self.result.state.act
            && self.result.state.waiting_in_act().first().is_none()
        {
            let ShowState { waiting, injured, opener, bonus, one_off, .. } = self.result.state;
            if act == Act::Finale {
                self.award(bonus.into());
            }
            let bonus = if act == Act::BuildUp { bonus } else { 0 };
            self.result.state = ShowState {
                act: act.next(),
                waiting,
                injured,
                opener,
                bonus,
                one_off,
                ..ShowState::default()
            };
        }
    }

    fn award(&mut self, act_bonus: i32) {
        self.result.gain.excitement += act_bonus;
        self.result.act_bonus += act_bonus;
    }
}
