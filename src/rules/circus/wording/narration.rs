//! Moves in the table's words.

use crate::rules::{
    circus::{Bill, NightEntry, Payer, ShowMove, ShowState, Slot, roles},
    words::Signed,
};

impl Bill {
    /// `played` as an offer, and as a line of the story: `Mordaine: Thievery`.
    pub(crate) fn narrate(&self, state: &ShowState, played: ShowMove) -> String {
        let name = |slot: Slot| {
            self.trick_in(slot)
                .map_or_else(|| slot.to_string(), |billed| billed.member.name.clone())
        };
        let check = |slot: Slot, index: u8| {
            let check =
                self.trick_in(slot).and_then(|billed| billed.checks.get(usize::from(index)));
            check.map_or("a check".into(), |check| check.check.to_string())
        };
        match played {
            ShowMove::Perform { slot, check: index } => {
                format!("{}: {}", name(slot), check(slot, index))
            }
            ShowMove::Costar { slot, check: index, helper } => {
                format!("{}, as Costar for {}: {}", name(helper), name(slot), check(slot, index))
            }
            ShowMove::InjuryCheck => match state.slot_for(played) {
                Some(slot) => format!("{}: Injury check", name(slot)),
                None => "Injury check".into(),
            },
            ShowMove::Clowns(Payer::Coordinator) => match self.reacts_for_the_clowns(state) {
                Some(role) => format!("Send in the clowns, on {}’s reaction", role.holder.name),
                None => "Send in the clowns, on a reaction".into(),
            },
            ShowMove::Clowns(Payer::Slot(slot)) => {
                format!("Send in the clowns, on an action of {}", name(slot))
            }
            ShowMove::NoClowns => "No clowns".into(),
            ShowMove::Stop(slot) => format!("{}: stop here", name(slot)),
            _ => {
                let holder = self.staff.owner_of(played).map(|role| role.holder.name.as_str());
                let performer = state.slot_for(played).map(name).unwrap_or_default();
                let role = roles::procedures().find(|role| role.owns(played));
                role.map(|role| role.narrate(played, holder.unwrap_or("Someone"), &performer))
                    .unwrap_or_default()
            }
        }
    }

    /// [`Self::narrate`] under the performer's own name, which it leaves out.
    pub(crate) fn offer(&self, state: &ShowState, played: ShowMove) -> String {
        match played {
            ShowMove::Perform { slot, check } => self[slot].check(check).check.to_string(),
            ShowMove::Costar { slot, check, helper } => {
                format!(
                    "{}: Costar roll by {}",
                    self[slot].check(check).check,
                    self[helper].member.name
                )
            }

            ShowMove::InjuryCheck => "Injury check".into(),
            ShowMove::Stop(_) => "Stop here".into(),
            _ => self.narrate(state, played),
        }
    }

    pub(crate) fn narrate_entry(&self, state: &ShowState, entry: &NightEntry) -> String {
        match entry {
            NightEntry::Choose(played) | NightEntry::Roll { played, .. } => {
                self.narrate(state, *played)
            }
            NightEntry::Modifier { value, .. } => {
                format!("GM: {} on the next trick check", Signed(value.get()))
            }
            NightEntry::Adjust { score, by, .. } => format!("GM: {score} {}", Signed(by.get())),
        }
    }
}
