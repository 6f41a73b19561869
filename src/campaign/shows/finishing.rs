//! Putting a show in the books, from its rolls or from paper, and correcting it.

use std::sync::Arc;

use super::{ShowId, Shows};
use crate::{
    campaign::Campaign,
    rules::{
        Ranged,
        circus::{FinalScores, Id, Night, Show},
        refuse,
    },
};

impl Shows {
    /// Opens the rolls of any finished show. It keeps its numbers and its place in the season.
    pub(crate) fn correct(&mut self, show_id: ShowId) -> Result<(), String> {
        let show = self.get(show_id)?;
        let night = show.night.as_deref().filter(|_| show.verdict().is_some());
        let night = night.ok_or("The show is not finished.")?;
        refuse(night.on_paper.is_some(), "It was played on paper, and has no rolls.")?;
        self.set_night(show_id, Night { correcting: true, ..night.clone() })
    }

    /// Only the latest finished show can be, since each feeds the next.
    pub(crate) fn may_reopen(&self, show_id: ShowId) -> Result<(), String> {
        let latest = self.finished().pop().map(|(latest, ..)| latest);
        refuse(
            latest != Some(show_id),
            "Only the latest show can leave the books. This one can be corrected.",
        )
    }

    /// Takes a show out of the books. One played on paper keeps its context, with nothing rolled.
    pub(crate) fn reopen(&mut self, show_id: ShowId) -> Result<(), String> {
        self.may_reopen(show_id)?;
        if let Some(night) = self.get_mut(show_id)?.night.as_mut().map(Arc::make_mut) {
            (night.finished, night.verdict, night.on_paper) = (None, None, None);
            night.correcting = false;
        }
        Ok(())
    }
}

impl Campaign {
    /// Puts a show that is over in the books, or its corrected result in the place of the old.
    pub(crate) fn finish(&mut self, show_id: ShowId) -> Result<(), String> {
        let mut night = self.shows.night_under_way(show_id)?.clone();
        night.verdict = Some(night.judge(&self.shows[show_id]).ok_or("The show is not over.")?);
        night.correcting = false;
        if night.finished.is_none() {
            self.forget_recoveries();
            let latest = self.shows.iter().filter_map(|show| show.night.as_ref()?.finished).max();
            night.finished = Some(Ranged::new(latest.map_or(1, |latest| latest.get() + 1)));
        }
        self.shows.set_night(show_id, night)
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

    /// Finishes a show that had these `events`, or corrects one. One that has started keeps its
    /// context, and loses its rolls. Its Hero Points stay spent.
    pub(crate) fn record_on_paper(
        &mut self,
        show_id: ShowId,
        scores: FinalScores,
        events: &[Id],
    ) -> Result<(), String> {
        let mut show = Show::clone(self.shows.get(show_id)?);
        show.correct_events(events, &self.tables);
        let mut night = match show.night.as_deref() {
            Some(night) => {
                Night { correcting: night.finished.is_some(), entries: Vec::new(), ..night.clone() }
            }
            None => Night {
                paper_tries: self.circus(show_id).paper_tries(&show),
                ..Night::new(self.live_context(&show).trimmed_to(&show))
            },
        };
        night.on_paper = Some(scores);
        *self.shows.get_mut(show_id)? = Show { night: Some(Arc::new(night)), ..show };
        self.finish(show_id)
    }
}
