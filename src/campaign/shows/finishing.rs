//! Putting a show in the books, from its rolls or from paper, and taking it out again.

use std::sync::Arc;

use super::{ShowId, Shows};
use crate::{
    campaign::Campaign,
    rules::{
        Ranged,
        circus::{FinalScores, Id, Night},
        refuse,
    },
};

impl Shows {
    pub(crate) fn may_record_on_paper(
        &self,
        show_id: ShowId,
        events: Option<&[Id]>,
    ) -> Result<(), String> {
        refuse(self.awaits_its_event(show_id) && events.is_none(), "Say which event it had.")
    }

    /// Only the latest finished show can be, since each feeds the next.
    pub(crate) fn may_reopen(&self, show_id: ShowId) -> Result<(), String> {
        let latest = self.finished().pop().map(|(latest, ..)| latest);
        refuse(latest != Some(show_id), "Only the latest show can be reopened.")
    }

    /// Takes a show out of the books. One played on paper keeps its context, with nothing rolled.
    pub(crate) fn reopen(&mut self, show_id: ShowId) -> Result<(), String> {
        self.may_reopen(show_id)?;
        if let Some(night) = self.get_mut(show_id)?.night.as_mut().map(Arc::make_mut) {
            (night.finished, night.verdict, night.on_paper) = (None, None, None);
        }
        Ok(())
    }
}

impl Campaign {
    /// Puts a show that is over in the books.
    pub(crate) fn finish(&mut self, show_id: ShowId) -> Result<(), String> {
        let night = self.shows.night_under_way(show_id)?;
        let verdict = night.judge(&self.shows[show_id]).ok_or("The show is not over.")?;
        self.forget_recoveries();
        let latest = self.shows.iter().filter_map(|show| show.night.as_ref()?.finished).max();
        self.shows.edit_night(show_id, |night, _| {
            night.finished = Some(Ranged::new(latest.map_or(1, |latest| latest.get() + 1)));
            night.verdict = Some(verdict);
        })
    }

    /// An injury lasts one show, so what other plans rolled for it must not meet a later one.
    fn forget_recoveries(&mut self) {
        let healed = self.injured();
        for show in
            self.shows.unstarted_mut().filter(|show| !show.preparation.recoveries.is_empty())
        {
            healed.iter().for_each(|id| Arc::make_mut(show).preparation.forget_recovery(id));
        }
    }

    /// `events` are those that the show had, if that was still to be settled.
    pub(crate) fn record_on_paper_with(
        &mut self,
        show_id: ShowId,
        scores: FinalScores,
        events: Option<&[Id]>,
    ) -> Result<(), String> {
        self.shows.may_record_on_paper(show_id, events)?;
        if let Some(events) = events.filter(|_| self.shows.awaits_its_event(show_id)) {
            self.shows.settle_event(show_id, events)?;
        }
        self.record_on_paper(show_id, scores)
    }

    /// A night under way keeps its context, and loses its rolls. Its Hero Points stay spent.
    pub(crate) fn record_on_paper(
        &mut self,
        show_id: ShowId,
        scores: FinalScores,
    ) -> Result<(), String> {
        let show = self.shows.get(show_id)?;
        refuse(show.verdict().is_some(), format!("“{}” has been performed.", show.name))?;
        let context = match &show.night {
            Some(night) => night.context.clone(),
            None => self.live_context(show).trimmed_to(show),
        };
        self.shows.set_night(show_id, Night { on_paper: Some(scores), ..Night::new(context) })?;
        self.finish(show_id)
    }
}
