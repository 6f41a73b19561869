//! The random event.

use super::Tables;
use crate::rules::{
    circus::{Effect, Id, Influence},
    dice::{Step, Table, refuse},
};

impl Tables {
    pub(crate) fn event_die(&self) -> usize {
        self.events().len() + 1
    }

    /// Rolls a show's events. `at_work` are its roles and upgrades, which may call for a reroll.
    pub(crate) fn roll_events(
        &self,
        at_work: &[&Influence],
        table: &mut Table<'_>,
    ) -> Step<Vec<Id>> {
        let all_rerolled = self.events().iter().all(|event| event.rerolled_by(at_work).is_some());
        refuse(all_rerolled, "The table has no event that could come up.")?;
        let die = format!("d{}", self.event_die()).parse()?;
        let (mut events, mut rolls_left, mut has_doubled) = (Vec::new(), 1, false);
        while rolls_left > 0 {
            let face = table.roll("Random event", &die)?.total();
            match self.events().get(face as usize - 1) {
                None if has_doubled => table.note("Roll again."),
                None => {
                    table.note("Roll twice more.");
                    (rolls_left, has_doubled) = (2, true);
                }
                Some(event) => match event.rerolled_by(at_work) {
                    Some(cause) => table
                        .note(format!("{}, but for the {}: roll again.", event.name, cause.name)),
                    None => {
                        table.note(format!("{}.", event.name));
                        events.extend((!events.contains(&event.id)).then(|| event.id.clone()));
                        rolls_left -= 1;
                    }
                },
            }
        }
        Ok(events)
    }
}

impl Influence {
    /// Which of `at_work` has this event rolled again.
    pub(crate) fn rerolled_by<'a>(&self, at_work: &[&'a Self]) -> Option<&'a Self> {
        answered_by(at_work, &Effect::RerollEvent(self.id.clone()))
    }

    /// Which of `at_work` makes this event come to nothing.
    pub(crate) fn negated_by<'a>(&self, at_work: &[&'a Self]) -> Option<&'a Self> {
        answered_by(at_work, &Effect::NegateEvent(self.id.clone()))
    }
}

fn answered_by<'a>(at_work: &[&'a Influence], answer: &Effect) -> Option<&'a Influence> {
    at_work.iter().copied().find(|source| source.effects.contains(answer))
}
