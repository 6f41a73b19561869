//! The step function: the one place that says what a move does.

use super::{
    Act, Gain, Move, Payer, Programme, RingmasterReward, ScoreKind, Slot, Stage, TrickResult, half,
    house_rules::ActBonus,
    stage::{Phase, Turn},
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
    pub(crate) stage: Stage,
    pub(crate) gain: Gain,
    /// The part of the Excitement gained that is an act's bonus.
    pub(crate) act_bonus: i32,
}

impl Programme {
    /// The stage as the curtain rises.
    pub(crate) fn curtain_up(&self) -> Stage {
        let stage =
            Stage { act: Some(Act::Opener), waiting: self.billed_slots(), ..Stage::default() };
        let mut step = Stepper::new(self, stage);
        step.end_finished_acts();
        step.result.stage
    }

    /// Plays one of [`Self::moves`]. `degree` is how its roll went, if it has one.
    pub(crate) fn step(&self, stage: &Stage, played: Move, degree: Option<Degree>) -> Stepped {
        let mut step = Stepper::new(self, *stage);
        match (played, stage.turn, degree) {
            (Move::Perform { slot, check }, _, Some(degree)) => step.perform(slot, check, degree),
            (Move::Costar { slot, check, helper }, _, Some(degree)) => {
                step.costar(slot, check, helper, degree)
            }
            (Move::Ringmaster { slot, aim }, _, Some(degree)) => step.present(slot, aim, degree),
            (Move::InjuryCheck, Some(turn), Some(degree)) => step.injury_check(turn, degree),
            (Move::Clowns(payer), Some(turn @ Turn { phase: Phase::Botched(botch), .. }), _) => {
                step.send_in_the_clowns(turn, payer, botch);
            }
            (Move::NoClowns, Some(turn @ Turn { phase: Phase::Botched(botch), .. }), _) => {
                step.score(turn, botch);
            }
            (
                Move::Barker { raises },
                Some(turn @ Turn { phase: Phase::Succeeded(degree), .. }),
                _,
            ) => {
                step.result.gain.maximum = if raises { BARKER_RAISE } else { 0 };
                step.score(turn, degree);
            }
            (Move::Stop(_), Some(turn), _) => step.end_trick(turn),
            (Move::NoRingmaster, ..) => step.leave_the_ring(),
            _ => unreachable!("{played:?} with {degree:?} is not a move at {stage:?}"),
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
    programme: &'a Programme,
    result: Stepped,
}

impl<'a> Stepper<'a> {
    fn new(programme: &'a Programme, stage: Stage) -> Self {
        Self { programme, result: Stepped { stage, gain: Gain::default(), act_bonus: 0 } }
    }

    fn take_the_ring(&mut self, slot: Slot) -> Turn {
        let stage = &mut self.result.stage;
        stage.waiting = stage.waiting.without(slot);
        stage.turn_of(slot)
    }

    fn wait(&mut self, turn: Turn, phase: Phase) {
        self.result.stage.turn = Some(Turn { phase, ..turn });
    }

    fn perform(&mut self, slot: Slot, check: u8, degree: Degree) {
        let mut turn = self.take_the_ring(slot);
        turn.rolled[0] = Some(check);
        turn.rolled.sort_unstable();
        let stage = &mut self.result.stage;
        stage.actions_spent[slot.position()] += 1;
        stage.one_off = 0;
        if slot.act() == Act::BigNumber {
            stage.bonus = 0;
        }
        if !degree.succeeded() && self.programme.payers(stage, slot).next().is_some() {
            self.wait(turn, Phase::Botched(degree));
        } else {
            self.call_the_barker(turn, degree);
        }
    }

    fn costar(&mut self, slot: Slot, check: u8, helper: Slot, degree: Degree) {
        let turn = self.take_the_ring(slot);
        let rank = self.programme.costar_rating(slot, check, helper).map(|rating| rating.rank);
        self.result.stage.reacted = self.result.stage.reacted.with(helper);
        self.wait(
            turn,
            Phase::Aided { check, bonus: costar_bonus(degree, rank.unwrap_or_default()) },
        );
    }

    fn present(&mut self, slot: Slot, aim: ScoreKind, degree: Degree) {
        self.result.gain = Gain::of(aim, self.programme.ringmaster_reward(slot, degree));
        self.result.stage.ringmaster_spoke = true;
        match aim {
            ScoreKind::Anticipation => self.result.stage.turn = Some(self.take_the_ring(slot)),
            ScoreKind::Excitement => self.leave_the_ring(),
        }
    }

    fn send_in_the_clowns(&mut self, turn: Turn, payer: Payer, botch: Degree) {
        self.result.stage.calls_made += 1;
        if let Payer::Slot(slot) = payer {
            self.result.stage.actions_spent[slot.position()] += 1;
        }
        self.call_the_barker(turn, botch.raised());
    }

    fn call_the_barker(&mut self, turn: Turn, degree: Degree) {
        if degree.succeeded() && self.programme.barker.is_some() {
            self.wait(turn, Phase::Succeeded(degree));
        } else {
            self.score(turn, degree);
        }
    }

    fn score(&mut self, mut turn: Turn, degree: Degree) {
        self.result.gain = self.result.gain + self.programme[turn.slot].gain(degree);
        if turn.checks_rolled() == 1 || !self.programme.judged_by_first_check(turn.slot.act()) {
            turn.result = turn.result.max(Some(degree));
        }
        if degree == Degree::CriticalFailure && self.programme.risks_injury(turn.slot) {
            self.wait(turn, Phase::Hurt);
        } else {
            self.carry_on(turn);
        }
    }

    fn injury_check(&mut self, turn: Turn, degree: Degree) {
        if degree.succeeded() {
            return self.carry_on(turn);
        }
        let victim = &self.programme[turn.slot].member.id;
        let stage = &mut self.result.stage;
        for (slot, _) in self.programme.billed().filter(|(_, billing)| billing.member.id == *victim)
        {
            stage.injured = stage.injured.with(slot);
            stage.waiting = stage.waiting.without(slot);
        }
        self.end_trick(turn);
    }

    fn carry_on(&mut self, turn: Turn) {
        if self.result.stage.actions_left(turn.slot) > 0 {
            self.wait(turn, Phase::Choosing);
        } else {
            self.end_trick(turn);
        }
    }

    fn end_trick(&mut self, turn: Turn) {
        let act = turn.slot.act();
        let earned =
            turn.result.is_some_and(Degree::succeeded) || !self.programme.bonus_needs_success(act);
        let bonus = if earned { self.programme[turn.slot].act_bonus(act) } else { 0 };
        let stage = &mut self.result.stage;
        match act {
            Act::Opener => stage.opener = turn.result.map_or(0, opener_dc_change),
            Act::BuildUp | Act::Finale => stage.bonus = stage.bonus.max(bonus as i8),
            Act::BigNumber => self.award(bonus),
        }
        if self.programme.ringmaster_is_free(&self.result.stage) {
            self.wait(Turn::new(turn.slot), Phase::Bowing);
        } else {
            self.leave_the_ring();
        }
    }

    fn leave_the_ring(&mut self) {
        self.result.stage.turn = None;
        self.end_finished_acts();
    }

    fn end_finished_acts(&mut self) {
        while let Some(act) = self.result.stage.act
            && self.result.stage.waiting_in_act().first().is_none()
        {
            let Stage { waiting, injured, opener, bonus, one_off, .. } = self.result.stage;
            if act == Act::Finale {
                self.award(bonus.into());
            }
            let bonus = if act == Act::BuildUp { bonus } else { 0 };
            self.result.stage = Stage {
                act: act.next(),
                waiting,
                injured,
                opener,
                bonus,
                one_off,
                ..Stage::default()
            };
        }
    }

    fn award(&mut self, act_bonus: i32) {
        self.result.gain.excitement += act_bonus;
        self.result.act_bonus += act_bonus;
    }
}
