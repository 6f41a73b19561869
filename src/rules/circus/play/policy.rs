//! Ways of playing a show: by its plan, or with the choices that best play leaves open.

use std::cmp::Reverse;

use crate::rules::circus::{
    ACTIONS, Act, Bill, ClownPolicy, Payer, Performance, Phase, Roll, ShowMove, ShowState, Slot,
    SlotSet, roles::Opening,
};
use crate::rules::{Check, Degree};

impl Bill {
    /// What the plan does at `state`, or `None` once the show is over.
    pub(crate) fn planned_move(&self, state: &ShowState) -> Option<ShowMove> {
        let performance =
            state.performance.or_else(|| state.waiting_in_act().first().map(Performance::new))?;
        let slot = performance.slot;
        Some(match performance.phase {
            Phase::Choosing => self.planned_introduction(state, performance).unwrap_or_else(|| {
                match self.planned_check(state, performance) {
                    Some(check) => self.attempt(state, slot, check),
                    None => ShowMove::Stop(slot),
                }
            }),
            Phase::Aided { check, .. } => ShowMove::Perform { slot, check },
            Phase::Botched(botch) => {
                let wanted = match self.clowns {
                    ClownPolicy::Any => true,
                    ClownPolicy::Failures => botch == Degree::Failure,
                    ClownPolicy::Never => false,
                };
                self.own_clown_call(state, slot).filter(|_| wanted).unwrap_or(ShowMove::NoClowns)
            }
            Phase::Hurt => ShowMove::InjuryCheck,
            Phase::Succeeded(..) | Phase::Over(_) => {
                let (role, opening) = self.role_to_act(state, performance.phase)?;
                role.procedure.planned_move(self, opening, slot)?
            }
        })
    }

    /// What a role is to do before this performance's first check.
    fn planned_introduction(
        &self,
        state: &ShowState,
        performance: Performance,
    ) -> Option<ShowMove> {
        if performance.checks_rolled() > 0 {
            return None;
        }
        let mut roles = self.staff.acting_at(Opening::BeforeTrick, state.spent_roles);
        roles.find_map(|role| {
            role.procedure.planned_move(self, Opening::BeforeTrick, performance.slot)
        })
    }

    /// The move at `state` that only lets something go by, and so need not be recorded.
    pub(in crate::rules::circus) fn implied_move(&self, state: &ShowState) -> Option<ShowMove> {
        let performance = state.performance?;
        match performance.phase {
            Phase::Choosing => {
                (performance.checks_rolled() > 0).then_some(ShowMove::Stop(performance.slot))
            }
            Phase::Botched(_) => {
                self.planned_move(state).filter(|&plan| plan == ShowMove::NoClowns)
            }
            Phase::Succeeded(..) | Phase::Over(_) => {
                let (role, opening) = self.role_to_act(state, performance.phase)?;
                role.procedure.implied_move(self, opening, performance.slot)
            }
            Phase::Aided { .. } | Phase::Hurt => None,
        }
    }

    /// What the plan does at `state` if, between tricks, the one in `slot` goes on next.
    pub(crate) fn planned_move_for(&self, state: &ShowState, slot: Slot) -> Option<ShowMove> {
        self.planned_move(&ShowState { performance: Some(state.performance_of(slot)), ..*state })
    }

    /// The moves that best play picks from, in its order of preference among equals.
    pub(crate) fn open_choices(&self, state: &ShowState) -> Vec<ShowMove> {
        let Some(planned) = self.planned_move(state) else { return Vec::new() };
        match (planned, state.performance) {
            (_, Some(Performance { phase: Phase::Botched(_), slot, .. })) => {
                [ShowMove::NoClowns].into_iter().chain(self.own_clown_call(state, slot)).collect()
            }
            (_, Some(Performance { phase: Phase::Aided { .. }, .. })) => vec![planned],
            (
                ShowMove::Perform { slot, .. }
                | ShowMove::Costar { slot, .. }
                | ShowMove::Stop(slot),
                _,
            ) => {
                let stop = (state.performance_of(slot).checks_rolled() > 0)
                    .then_some(ShowMove::Stop(slot));
                let checks =
                    self[slot].check_indexes().map(|check| self.attempt(state, slot, check));
                stop.into_iter().chain(checks).collect()
            }
            _ => vec![planned],
        }
    }

    /// The move that follows from the last one with nothing to choose, unless it starts a new
    /// check. When playing `freely`, stopping and the clowns are choices.
    pub(crate) fn follow_up(&self, state: &ShowState, freely: bool) -> Option<ShowMove> {
        let performance = state.performance?;
        match performance.phase {
            Phase::Choosing => {
                let planned = self[performance.slot].planned.iter().flatten().count();
                (!freely && (1..=performance.checks_rolled()).contains(&planned))
                    .then_some(ShowMove::Stop(performance.slot))
            }
            Phase::Botched(_)
                if freely && self.own_clown_call(state, performance.slot).is_some() =>
            {
                None
            }
            _ => self.planned_move(state).filter(|&planned| {
                planned.slot().is_none() || self.staff.owner_of(planned).is_none()
            }),
        }
    }

    fn planned_check(&self, state: &ShowState, performance: Performance) -> Option<u8> {
        let billed = &self[performance.slot];
        if billed.planned[0].is_none() {
            billed
                .check_indexes()
                .min_by_key(|&check| Reverse(self.trick_modifier(state, performance.slot, check)))
        } else {
            billed.planned.get(performance.checks_rolled()).copied().flatten()
        }
    }

    /// Starts on `check`, with the planned Costar if it is the first.
    fn attempt(&self, state: &ShowState, slot: Slot, check: u8) -> ShowMove {
        match self[slot].costar {
            Some(helper)
                if state.performance_of(slot).checks_rolled() == 0
                    && self.can_costar(state, slot, check, helper) =>
            {
                ShowMove::Costar { slot, check, helper }
            }
            _ => ShowMove::Perform { slot, check },
        }
    }

    /// A call paid by the Coordinator, or else by the one who botched.
    fn own_clown_call(&self, state: &ShowState, slot: Slot) -> Option<ShowMove> {
        [Payer::Coordinator, Payer::Slot(slot)]
            .into_iter()
            .find(|&payer| self.can_pay(state, payer))
            .map(ShowMove::Clowns)
    }

    /// The checks that the plan rolls in `slot`, as they stand with no Opener, Costar or clowns
    /// and with the Build-up's bonus earned.
    pub(crate) fn planned_rolls(&self, slot: Slot) -> Vec<(u8, Roll)> {
        let bonus = self.act_bonus(Act::BuildUp) as i8;
        let mut state = ShowState { act: Some(slot.act()), bonus, ..ShowState::default() };
        let mut performance = Performance::new(slot);
        let mut rolls = Vec::new();
        while rolls.len() < ACTIONS
            && let Some(check) = self.planned_check(&state, performance)
        {
            rolls.extend(
                self.roll(&state, ShowMove::Perform { slot, check }).map(|roll| (check, roll)),
            );
            performance.rolled[rolls.len() - 1] = Some(check);
            state = ShowState { performance: Some(performance), bonus: 0, ..state };
        }
        rolls
    }

    /// The checks of [`Self::planned_rolls`], as a plan lists them.
    pub(crate) fn planned_checks(&self, slot: Slot) -> Vec<Check> {
        let Some(billed) = self.trick_in(slot) else { return Vec::new() };
        self.planned_rolls(slot)
            .iter()
            .map(|(check, _)| billed.check(*check).check.clone())
            .collect()
    }

    /// `state` without what neither the plan nor best play will look at again, so that
    /// states with the same future compare equal.
    pub(crate) fn essence(&self, mut state: ShowState) -> ShowState {
        if state.is_over() {
            return ShowState::default();
        }
        let unaided = state.performance.filter(|performance| {
            performance.phase == Phase::Choosing && performance.checks_rolled() == 0
        });
        let to_aid =
            unaided.map_or(state.waiting, |performance| state.waiting.with(performance.slot));
        let helpers: SlotSet =
            to_aid.iter().filter_map(|slot| self.trick_in(slot)?.costar).collect();
        state.injured = state.injured.intersection(helpers);
        state.reacted = state.reacted.intersection(helpers);

        let acting = state
            .performance
            .filter(|performance| !matches!(performance.phase, Phase::Over(_)))
            .map(|performance| performance.slot);
        let slots = state.act.map(Act::slots).unwrap_or_default();
        for slot in
            slots.iter().filter(|&slot| !state.waiting.contains(slot) && Some(slot) != acting)
        {
            state.actions_spent[slot.position()] = 0;
        }
        if acting.is_none() && state.waiting_in_act().first().is_none() {
            state.calls_made = 0;
        }

        if let Some(performance) = &mut state.performance {
            let act = performance.slot.act();
            if act != Act::Opener {
                let matters = self.bonus_needs_success(act);
                performance.result = performance
                    .result
                    .filter(|result| matters && result.succeeded())
                    .map(|_| Degree::Success);
            }
            if usize::from(state.actions_spent[performance.slot.position()]) == ACTIONS {
                performance.rolled = performance.rolled.map(|rolled| rolled.map(|_| 0));
            }
        }
        state
    }
}
