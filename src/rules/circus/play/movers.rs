//! Whose move each one is.

use std::sync::Arc;

use crate::rules::circus::{Bill, Member, Payer, ShowMove, ShowState};

impl Bill {
    /// Who rolls for `played`, or decides on it.
    pub(crate) fn mover(&self, state: &ShowState, played: ShowMove) -> Option<&Arc<Member>> {
        let slot = match (played, self.staff.owner_of(played)) {
            (_, Some(role)) => return Some(role.holder),
            (ShowMove::Costar { helper: slot, .. } | ShowMove::Clowns(Payer::Slot(slot)), _) => {
                slot
            }
            _ => state.slot_for(played)?,
        };
        Some(&self.trick_in(slot)?.member)
    }

    /// Everyone who may roll in this show, once for each place that they have.
    pub(crate) fn rollers(&self) -> impl Iterator<Item = &Arc<Member>> {
        let staff = self.staff.iter().filter(|role| role.procedure.check().is_some());
        self.billed().map(|(_, trick)| &trick.member).chain(staff.map(|role| role.holder))
    }
}
