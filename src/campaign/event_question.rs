//! Every show has an event, so one that is still unrolled is asked about before the show.

use super::{Campaign, ShowTask};
use crate::rules::{
    circus::Id,
    dice::{Step, Table},
    words::{capitalised, join},
};

impl Campaign {
    pub(crate) fn awaits_its_event(&self, index: usize) -> bool {
        let show = &self.shows[index];
        show.night.is_none() && !show.preparation.has_its_event()
    }

    /// With no `events`, the show has none.
    pub(crate) fn settle_event(&mut self, index: usize, events: &[Id]) -> Result<(), String> {
        self.edit_show(index, |show| {
            show.preparation.set_no_event(true);
            events.iter().for_each(|event| show.preparation.add_event(event));
        })
    }

    /// Says whether the show is to go on now.
    pub(super) fn ask_about_the_event(
        &mut self,
        index: usize,
        table: &mut Table<'_>,
    ) -> Step<bool> {
        if !self.awaits_its_event(index) {
            return Ok(true);
        }
        self.may_start_show(index)?;
        let options = [("Roll the event", true), ("Go on with no event", false)];
        if !table.choose("This show’s event is still to be rolled.", options)? {
            self.settle_event(index, &[])?;
            return Ok(true);
        }
        self.do_for_show(index, &ShowTask::RollEvent, table)?;
        let resolved = self.resolve(index);
        let (show, context) = (&resolved.show, &resolved.context);
        let (at_work, rolled) = (context.influences_on(show), show.preparation.events());
        let events = at_work.iter().filter(|source| rolled.contains(&source.id));
        let effects = context.effects_by_name(show, events.flat_map(|event| &event.effects));
        let guard = rolled.iter().find_map(|id| self.tables.event(id)?.negated_by(&at_work));
        let outcome = match guard {
            _ if !effects.is_empty() => join(effects, "; "),
            Some(guard) => format!("it comes to nothing, thanks to the {}", guard.name),
            None => "it comes to nothing".into(),
        };
        let options = [("Go on with the show", true), ("Hold the show, to change the plan", false)];
        table.choose(format!("{}.", capitalised(&outcome)), options)
    }
}
