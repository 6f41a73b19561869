//! A night in the table's words.

use crate::rules::circus::{NightEntry, ReplayedEntry};
use crate::rules::{
    circus::{Act, Bill, Gain, Move, Payer, ShowState, Slot, roles},
    words::{Number, Signed, join},
};

impl Bill {
    /// `played` as an offer, and as a line of the story: `Mordaine: Thievery`.
    pub(crate) fn narrate(&self, state: &ShowState, played: Move) -> String {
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
            Move::Perform { slot, check: index } => {
                format!("{}: {}", name(slot), check(slot, index))
            }
            Move::Costar { slot, check: index, helper } => {
                format!("{} Costars for {}: {}", name(helper), name(slot), check(slot, index))
            }
            Move::InjuryCheck => match state.slot_for(played) {
                Some(slot) => format!("{}: Injury check", name(slot)),
                None => "Injury check".into(),
            },
            Move::Clowns(Payer::Coordinator) => match self.reacts_for_the_clowns(state) {
                Some(role) => format!("Send in the clowns, on {}’s reaction", role.holder.name),
                None => "Send in the clowns, on a reaction".into(),
            },
            Move::Clowns(Payer::Slot(slot)) => {
                format!("Send in the clowns, on an action of {}", name(slot))
            }
            Move::NoClowns => "No clowns".into(),
            Move::Stop(slot) => format!("{}: stop here", name(slot)),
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
    pub(crate) fn offer(&self, state: &ShowState, played: Move) -> String {
        match played {
            Move::Perform { slot, check } => self[slot].check(check).check.to_string(),
            Move::Costar { slot, check, helper } => {
                format!(
                    "{}: Costar roll by {}",
                    self[slot].check(check).check,
                    self[helper].member.name
                )
            }

            Move::InjuryCheck => "Injury check".into(),
            Move::Stop(_) => "Stop here".into(),
            _ => self.narrate(state, played),
        }
    }

    pub(crate) fn narrate_entry(&self, state: &ShowState, entry: &NightEntry) -> String {
        let with_note = |what: String, note: &str| {
            if note.is_empty() { what } else { format!("{what} ({note})") }
        };
        match entry {
            NightEntry::Choose(played) | NightEntry::Roll { played, .. } => {
                self.narrate(state, *played)
            }
            NightEntry::Modifier { value, note } => {
                with_note(format!("GM: {} on the next trick check", Signed(value.get())), note)
            }
            NightEntry::Adjust { score, by, note } => {
                with_note(format!("GM: {score} {}", Signed(by.get())), note)
            }
        }
    }
}

impl ReplayedEntry {
    pub(crate) fn act(&self) -> Act {
        self.before.state.act().unwrap_or(Act::Finale)
    }

    /// `14 + 7 = 21 against DC 15`.
    pub(crate) fn working(&self, bill: &Bill) -> Option<String> {
        let NightEntry::Roll { played, face, rerolled_from } = &self.entry else { return None };
        let roll = bill.roll(&self.before.state, *played)?;
        let modifier = roll.modifiers.total();
        let sum = match modifier {
            0 => face.to_string(),
            _ => format!("{face} {} = {}", Signed(modifier), Number(face.get() + modifier)),
        };
        let hero_point = rerolled_from.map(|first| format!(", a Hero Point on a {first}"));
        Some(format!(
            "{sum} against DC {}{}",
            Number(roll.dc.total()),
            hero_point.unwrap_or_default()
        ))
    }

    /// What it changed: `+2 E, +1 E as the act ends`.
    pub(crate) fn consequences(&self) -> String {
        let (before, after) = (self.before, self.after);
        let gain = Gain {
            excitement: after.scores.excitement - before.scores.excitement - self.act_bonus,
            anticipation: after.scores.anticipation - before.scores.anticipation,
            maximum: after
                .scores
                .maximum
                .zip(before.scores.maximum)
                .map_or(0, |(new, old)| new - old),
        };
        let (old, new) = (before.state, after.state);
        let parts = [
            Some(gain.brief()).filter(|brief| !brief.is_empty()),
            (new.injured != old.injured).then(|| "injured".into()),
            (self.act_bonus != 0)
                .then(|| format!("{}\u{a0}E as the act ends", Signed(self.act_bonus))),
            (new.opener != old.opener).then(|| format!("later DCs {}", Signed(new.opener))),
            (self.act() == Act::BuildUp && new.bonus > old.bonus)
                .then(|| format!("Big Number {}", Signed(new.bonus))),
        ];
        join(parts.into_iter().flatten(), ", ")
    }

    /// The whole of it on one line.
    pub(crate) fn tell(&self, bill: &Bill) -> String {
        let parts = [
            Some(bill.narrate_entry(&self.before.state, &self.entry)),
            self.working(bill),
            self.degree.map(|degree| degree.to_string()),
            Some(self.consequences()).filter(|words| !words.is_empty()),
        ];
        join(parts.into_iter().flatten(), " · ")
    }
}
