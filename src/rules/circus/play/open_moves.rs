//! The moves that the rules allow at each point of a show.

use super::{Payer, Phase, ShowMove, ShowState};
use crate::rules::circus::{
    Bill, Slot,
    roles::{Opening, Staffed},
};

impl Bill {
    /// Every move that the rules allow at `state`.
    pub(crate) fn moves(&self, state: &ShowState) -> Vec<ShowMove> {
        let Some(performance) = state.performance else {
            return state
                .waiting_in_act()
                .iter()
                .flat_map(|slot| self.trick_moves(state, slot))
                .collect();
        };
        let slot = performance.slot;
        match performance.phase {
            Phase::Choosing => self.trick_moves(state, slot),
            Phase::Aided { check, .. } => vec![ShowMove::Perform { slot, check }],
            Phase::Botched(_) => {
                self.payers(state, slot).map(ShowMove::Clowns).chain([ShowMove::NoClowns]).collect()
            }
            Phase::Hurt => vec![ShowMove::InjuryCheck],
            Phase::Succeeded(..) | Phase::Over(_) => self
                .role_to_act(state, performance.phase)
                .map(|(role, opening)| role.procedure.moves(opening, slot))
                .unwrap_or_default(),
        }
    }

    /// The role that a performance in `phase` waits for, if any.
    #[inline]
    pub(in crate::rules::circus) fn role_to_act(
        &self,
        state: &ShowState,
        phase: Phase,
    ) -> Option<(Staffed<'_>, Opening)> {
        let (opening, done) = phase.opening()?;
        Some((self.staff.acting_at(opening, done.union(state.spent_roles)).next()?, opening))
    }

    fn trick_moves(&self, state: &ShowState, slot: Slot) -> Vec<ShowMove> {
        let mut moves: Vec<_> =
            self[slot].check_indexes().map(|check| ShowMove::Perform { slot, check }).collect();
        for check in self[slot].check_indexes() {
            let helpers = slot
                .act()
                .slots()
                .iter()
                .filter(|&helper| self.can_costar(state, slot, check, helper));
            moves.extend(helpers.map(|helper| ShowMove::Costar { slot, check, helper }));
        }
        if state.performance_of(slot).checks_rolled() > 0 {
            moves.push(ShowMove::Stop(slot));
        } else {
            for role in self.staff.acting_at(Opening::BeforeTrick, state.spent_roles) {
                moves.extend(role.procedure.moves(Opening::BeforeTrick, slot));
            }
        }
        moves
    }

    pub(in crate::rules::circus) fn can_costar(
        &self,
        state: &ShowState,
        slot: Slot,
        check: u8,
        helper: Slot,
    ) -> bool {
        helper != slot
            && state.has_reaction(helper)
            && self.costar_rating(slot, check, helper).is_some()
    }

    pub(in crate::rules::circus) fn costar_rating(
        &self,
        slot: Slot,
        check: u8,
        helper: Slot,
    ) -> Option<&crate::rules::circus::Rating> {
        self.trick_in(helper)?.member.ratings.get(&self[slot].check(check).check)
    }

    pub(crate) fn calls_left(&self, state: &ShowState) -> u8 {
        self.clown_calls().saturating_sub(state.calls_made)
    }

    /// Who could pay for the clowns after a botch in `slot`.
    pub(in crate::rules::circus) fn payers(
        &self,
        state: &ShowState,
        slot: Slot,
    ) -> impl Iterator<Item = Payer> {
        let candidates = slot.act().slots().iter().map(Payer::Slot).chain([Payer::Coordinator]);
        candidates.filter(move |&payer| self.can_pay(state, payer))
    }

    /// The role whose reaction pays for the next call, if there is one.
    pub(crate) fn reacts_for_the_clowns(&self, state: &ShowState) -> Option<Staffed<'_>> {
        self.staff.iter().find(|role| role.procedure.pays_for_the_clowns(state))
    }

    #[inline]
    pub(in crate::rules::circus) fn can_pay(&self, state: &ShowState, payer: Payer) -> bool {
        let is_a_reaction = self.reacts_for_the_clowns(state).is_some();
        self.calls_left(state) > 0
            && match payer {
                Payer::Coordinator => is_a_reaction,
                Payer::Slot(slot) => {
                    // Someone who has not been on yet keeps an action for their own trick.
                    let reserved = usize::from(state.waiting.contains(slot));
                    !is_a_reaction
                        && self.trick_in(slot).is_some()
                        && !state.injured.contains(slot)
                        && state.actions_left(slot) > reserved
                }
            }
    }
}
