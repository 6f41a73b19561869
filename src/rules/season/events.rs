//! The random event.

use super::SeasonTables;
use crate::rules::{
    Ranged,
    circus::{Effect, Id, Influence},
    dice::{Step, Table},
    refuse,
};

impl SeasonTables {
    pub(crate) fn event_die(&self) -> usize {
        self.events().len() + 1
    }

    /// Rolls a show's events, and gives the faces with them. `at_work` are its roles and upgrades,
    /// which may call for a reroll.
    pub(crate) fn roll_events(
        &self,
        at_work: &[&Influence],
        table: &mut Table<'_>,
    ) -> Step<(Vec<Id>, Vec<Ranged<1, 100>>)> {
        let all_rerolled = self.events().iter().all(|event| event.rerolled_by(at_work).is_some());
        refuse(all_rerolled, "The table has no event that could come up.")?;
        let die = format!("d{}", self.event_die()).parse()?;
        let (mut events, mut rolls_left, mut has_doubled) = (Vec::new(), 1, false);
        let mut faces = Vec::new();
        while rolls_left > 0 {
            let face = table.roll("Random event", &die)?.total();
            faces.push(Ranged::new(face));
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
                        if !events.contains(&event.id) {
                            events.push(event.id.clone());
                        }
                        rolls_left -= 1;
                    }
                },
            }
        }
        Ok((events, faces))
    }

    /// The rows that [`Self::roll_events`] can give, each set with its chance. Without `pairs`, the
    /// last face is left out. It is empty if no event can come up.
    pub(crate) fn event_odds(&self, at_work: &[&Influence], pairs: bool) -> Vec<(Vec<usize>, f64)> {
        let can_come_up = |row: &usize| self.events()[*row].rerolled_by(at_work).is_none();
        let rows: Vec<_> = (0..self.events().len()).filter(can_come_up).collect();
        let count = rows.len() as f64;
        let twice_more = if pairs { 1.0 / (count + 1.0) } else { 0.0 };
        // Of two given rows in a given order. The same row twice counts once.
        let two_rolls = twice_more / (count * count);
        let mut odds = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            odds.push((vec![row], (1.0 - twice_more) / count + two_rolls));
            if pairs {
                odds.extend(rows[..index].iter().map(|&other| (vec![other, row], 2.0 * two_rolls)));
            }
        }
        odds
    }

    /// `events`, and those that they or the others `at_work` bring, in the order of the table.
    pub(crate) fn with_those_brought<'a>(
        &'a self,
        mut events: Vec<&'a Influence>,
        at_work: &[&Influence],
    ) -> Vec<&'a Influence> {
        let brought_by = |source: &Influence| -> Vec<_> {
            source.effects.iter().filter_map(|effect| self.event(effect.added_event()?)).collect()
        };
        let mut waiting: Vec<_> =
            at_work.iter().chain(&events).flat_map(|source| brought_by(source)).collect();
        while let Some(event) = waiting.pop() {
            if !events.contains(&event) {
                events.push(event);
                waiting.extend(brought_by(event));
            }
        }
        let is_occurring =
            |event: &&Influence| events.iter().any(|other| std::ptr::eq(*event, *other));
        self.events().iter().filter(is_occurring).collect()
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
