//! The step function: the one place that says what a move does.

use crate::rules::circus::{
    Act, Bill, Gain, Move, Payer, Performance, Phase, RingmasterReward, ScoreKind, ShowState, Slot,
    TrickResult, half, house_rules::ActBonus,
};
use crate::rules::{Degree, Rank};

/// What the Barker adds to the maximum.
pub(crate) const BARKER_RAISE: i32 = 5;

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
    match (degree, rank) {
        (Degree::CriticalSuccess, Rank::Legendary) => 4,
        (Degree::CriticalSuccess, Rank::Master) => 3,
        (Degree::CriticalSuccess, _) => 2,
        (Degree::Success, _) => 1,
        (Degree::Failure, _) => 0,
        (Degree::CriticalFailure, _) => -1,
    }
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
        let mut step = Stepper::new(self, state);
        step.end_finished_acts();
        step.result.state
    }

    /// Plays one of [`Self::moves`]. `degree` is how its roll went, if it has one.
    pub(crate) fn step(&self, state: &ShowState, played: Move, degree: Option<Degree>) -> Stepped {
        let mut step = Stepper::new(self, *state);
        match (played, state.performance, degree) {
            (Move::Perform { slot, check }, _, Some(degree)) => step.perform(slot, check, degree),
            (Move::Costar { slot, check, helper }, _, Some(degree)) => {
                step.costar(slot, check, helper, degree)
            }
            (Move::Ringmaster { slot, aim }, _, Some(degree)) => step.present(slot, aim, degree),
            (Move::InjuryCheck, Some(performance), Some(degree)) => {
                step.injury_check(performance, degree)
            }
            (
                Move::Clowns(payer),
                Some(performance @ Performance { phase: Phase::Botched(botch), .. }),
                _,
            ) => {
                step.send_in_the_clowns(performance, payer, botch);
            }
            (
                Move::NoClowns,
                Some(performance @ Performance { phase: Phase::Botched(botch), .. }),
                _,
            ) => {
                step.score(performance, botch);
            }
            (
                Move::Barker { raises },
                Some(performance @ Performance { phase: Phase::Succeeded(degree), .. }),
                _,
            ) => {
                step.result.gain.maximum = if raises { BARKER_RAISE } else { 0 };
                step.score(performance, degree);
            }
            (Move::Stop(_), Some(performance), _) => step.end_trick(performance),
            (Move::NoRingmaster, ..) => step.leave_the_ring(),
            _ => unreachable!("{played:?} with {degree:?} is not a move at {state:?}"),
        }
        step.result
    }

    /// What the Ringmaster gains for the trick in `slot`.
    pub(crate) fn ringmaster_reward(&self, slot: Slot, degree: Degree) -> i32 {
        match (degree, self.rules.ringmaster) {
            (Degree::CriticalSuccess, RingmasterReward::ByLevel) => self[slot].level(),
            (Degree::Success, RingmasterReward::ByLevel) => half(self[slot].level()),
            (Degree::CriticalSuccess, RingmasterReward::OneAndTwo) => 2,
            (Degree::Success, RingmasterReward::OneAndTwo) => 1,
            (Degree::Failure | Degree::CriticalFailure, _) => 0,
        }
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
            self.call_the_barker(performance, degree);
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

    fn present(&mut self, slot: Slot, aim: ScoreKind, degree: Degree) {
        self.result.gain = Gain::of(aim, self.bill.ringmaster_reward(slot, degree));
        self.result.state.ringmaster_spoke = true;
        match aim {
            ScoreKind::Anticipation => {
                self.result.state.performance = Some(self.take_the_ring(slot))
            }
            ScoreKind::Excitement => self.leave_the_ring(),
        }
    }

    fn send_in_the_clowns(&mut self, performance: Performance, payer: Payer, botch: Degree) {
        self.result.state.calls_made += 1;
        if let Payer::Slot(slot) = payer {
            self.result.state.actions_spent[slot.position()] += 1;
        }
        self.call_the_barker(performance, botch.raised());
    }

    fn call_the_barker(&mut self, performance: Performance, degree: Degree) {
        if degree.succeeded() && self.bill.barker.is_some() {
            self.wait(performance, Phase::Succeeded(degree));
        } else {
            self.score(performance, degree);
        }
    }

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
        let victim = &self.bill[performance.slot].member.id;
        let state = &mut self.result.state;
        for (slot, _) in self.bill.billed().filter(|(_, billed)| billed.member.id == *victim) {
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
        if self.bill.ringmaster_is_free(&self.result.state) {
            self.wait(Performance::new(performance.slot), Phase::Bowing);
        } else {
            self.leave_the_ring();
        }
    }

    fn leave_the_ring(&mut self) {
        self.result.state.performance = None;
        self.end_finished_acts();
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
