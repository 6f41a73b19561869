//! Ways of playing a show: by its plan, or with the choices that best play leaves open.

use std::cmp::Reverse;

use super::{
    ACTIONS, Act, ClownPolicy, Move, Payer, Programme, Roll, ScoreKind, Slot, SlotSet, Stage,
    stage::{Phase, Turn},
};
use crate::rules::{Check, Degree};

impl Programme {
    /// What the plan does at `stage`, or `None` once the show is over.
    pub(crate) fn planned_move(&self, stage: &Stage) -> Option<Move> {
        let turn = stage.turn.or_else(|| stage.waiting_in_act().first().map(Turn::new))?;
        let slot = turn.slot;
        let is_cued =
            |aim| self.ringmaster_is_free(stage) && self.cue(slot.act()) == Some((slot, aim));
        Some(match turn.phase {
            Phase::Choosing if turn.checks_rolled() == 0 && is_cued(ScoreKind::Anticipation) => {
                Move::Ringmaster { slot, aim: ScoreKind::Anticipation }
            }
            Phase::Choosing => match self.planned_check(stage, turn) {
                Some(check) => self.attempt(stage, slot, check),
                None => Move::Stop(slot),
            },
            Phase::Aided { check, .. } => Move::Perform { slot, check },
            Phase::Botched(botch) => {
                let wanted = match self.clowns {
                    ClownPolicy::Any => true,
                    ClownPolicy::Failures => botch == Degree::Failure,
                    ClownPolicy::Never => false,
                };
                self.own_clown_call(stage, slot).filter(|_| wanted).unwrap_or(Move::NoClowns)
            }
            Phase::Succeeded(_) => Move::Barker { raises: self.barker == Some(true) },
            Phase::Hurt => Move::InjuryCheck,
            Phase::Bowing if is_cued(ScoreKind::Excitement) => {
                Move::Ringmaster { slot, aim: ScoreKind::Excitement }
            }
            Phase::Bowing => Move::NoRingmaster,
        })
    }

    /// What the plan does at `stage` if, between tricks, the one in `slot` goes on next.
    pub(crate) fn planned_move_for(&self, stage: &Stage, slot: Slot) -> Option<Move> {
        self.planned_move(&Stage { turn: Some(stage.turn_of(slot)), ..*stage })
    }

    /// The moves that best play picks from, in its order of preference among equals.
    pub(crate) fn open_choices(&self, stage: &Stage) -> Vec<Move> {
        let Some(planned) = self.planned_move(stage) else { return Vec::new() };
        match (planned, stage.turn) {
            (_, Some(Turn { phase: Phase::Botched(_), slot, .. })) => {
                [Move::NoClowns].into_iter().chain(self.own_clown_call(stage, slot)).collect()
            }
            (_, Some(Turn { phase: Phase::Aided { .. }, .. })) => vec![planned],
            (Move::Perform { slot, .. } | Move::Costar { slot, .. } | Move::Stop(slot), _) => {
                let stop = (stage.turn_of(slot).checks_rolled() > 0).then_some(Move::Stop(slot));
                let checks =
                    self[slot].check_indexes().map(|check| self.attempt(stage, slot, check));
                stop.into_iter().chain(checks).collect()
            }
            _ => vec![planned],
        }
    }

    /// The move that follows from the last one with nothing to choose, unless it starts a new
    /// check. When playing `freely`, stopping and the clowns are choices.
    pub(crate) fn follow_up(&self, stage: &Stage, freely: bool) -> Option<Move> {
        let turn = stage.turn?;
        match turn.phase {
            Phase::Choosing => {
                let planned = self[turn.slot].planned.len();
                (!freely && (1..=turn.checks_rolled()).contains(&planned))
                    .then_some(Move::Stop(turn.slot))
            }
            Phase::Botched(_) if freely && self.own_clown_call(stage, turn.slot).is_some() => None,
            _ => self
                .planned_move(stage)
                .filter(|planned| !matches!(planned, Move::Ringmaster { .. })),
        }
    }

    fn planned_check(&self, stage: &Stage, turn: Turn) -> Option<u8> {
        let billing = &self[turn.slot];
        if billing.planned.is_empty() {
            billing
                .check_indexes()
                .min_by_key(|&check| Reverse(self.trick_modifier(stage, turn.slot, check)))
        } else {
            billing.planned.get(turn.checks_rolled()).copied()
        }
    }

    /// Starts on `check`, with the planned Costar if it is the first.
    fn attempt(&self, stage: &Stage, slot: Slot, check: u8) -> Move {
        match self[slot].costar {
            Some(helper)
                if stage.turn_of(slot).checks_rolled() == 0
                    && self.can_costar(stage, slot, check, helper) =>
            {
                Move::Costar { slot, check, helper }
            }
            _ => Move::Perform { slot, check },
        }
    }

    /// A call paid by the Coordinator, or else by the one who botched.
    fn own_clown_call(&self, stage: &Stage, slot: Slot) -> Option<Move> {
        [Payer::Coordinator, Payer::Slot(slot)]
            .into_iter()
            .find(|&payer| self.can_pay(stage, payer))
            .map(Move::Clowns)
    }

    /// The checks that the plan rolls in `slot`, as they stand with no Opener, Costar or clowns
    /// and with the Build-up's bonus earned.
    pub(crate) fn planned_rolls(&self, slot: Slot) -> Vec<(u8, Roll)> {
        let bonus = self.act_bonus(Act::BuildUp) as i8;
        let mut stage = Stage { act: Some(slot.act()), bonus, ..Stage::default() };
        let mut turn = Turn::new(slot);
        let mut rolls = Vec::new();
        while rolls.len() < ACTIONS
            && let Some(check) = self.planned_check(&stage, turn)
        {
            rolls
                .extend(self.roll(&stage, Move::Perform { slot, check }).map(|roll| (check, roll)));
            turn.rolled[rolls.len() - 1] = Some(check);
            stage = Stage { turn: Some(turn), bonus: 0, ..stage };
        }
        rolls
    }

    /// The checks of [`Self::planned_rolls`], as a plan lists them.
    pub(crate) fn planned_checks(&self, slot: Slot) -> Vec<Check> {
        let Some(billing) = self.billing(slot) else { return Vec::new() };
        self.planned_rolls(slot)
            .iter()
            .map(|(check, _)| billing.check(*check).check.clone())
            .collect()
    }

    /// `stage` without what neither the plan nor best play will look at again, so that
    /// stages with the same future compare equal.
    pub(crate) fn essence(&self, mut stage: Stage) -> Stage {
        if stage.is_over() {
            return Stage::default();
        }
        let unaided =
            stage.turn.filter(|turn| turn.phase == Phase::Choosing && turn.checks_rolled() == 0);
        let to_aid = unaided.map_or(stage.waiting, |turn| stage.waiting.with(turn.slot));
        let helpers: SlotSet = to_aid.iter().filter_map(|slot| self[slot].costar).collect();
        stage.injured = stage.injured.intersection(helpers);
        stage.reacted = stage.reacted.intersection(helpers);

        let acting = stage.turn.filter(|turn| turn.phase != Phase::Bowing).map(|turn| turn.slot);
        let slots = stage.act.map(Act::slots).unwrap_or_default();
        for slot in
            slots.iter().filter(|&slot| !stage.waiting.contains(slot) && Some(slot) != acting)
        {
            stage.actions_spent[slot.position()] = 0;
        }
        if acting.is_none() && stage.waiting_in_act().first().is_none() {
            stage.calls_made = 0;
        }

        if let Some(turn) = &mut stage.turn {
            let act = turn.slot.act();
            if act != Act::Opener {
                let matters = self.bonus_needs_success(act);
                turn.result = turn
                    .result
                    .filter(|result| matters && result.succeeded())
                    .map(|_| Degree::Success);
            }
            if usize::from(stage.actions_spent[turn.slot.position()]) == ACTIONS {
                turn.rolled = turn.rolled.map(|rolled| rolled.map(|_| 0));
            }
        }
        stage
    }
}
