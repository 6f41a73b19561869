//! A show that was played on paper, of which only the final scores are known.

use super::Campaign;
use crate::rules::{
    circus::{FinalScores, Id, Night},
    refuse,
};

impl Campaign {
    pub(crate) fn may_record_on_paper(
        &self,
        index: usize,
        events: Option<&[Id]>,
    ) -> Result<(), String> {
        refuse(self.awaits_its_event(index) && events.is_none(), "Say which event it had.")
    }

    /// `events` are those that the show had, if that was still to be settled.
    pub(crate) fn record_on_paper_with(
        &mut self,
        index: usize,
        scores: FinalScores,
        events: Option<&[Id]>,
    ) -> Result<(), String> {
        self.may_record_on_paper(index, events)?;
        if let Some(events) = events.filter(|_| self.awaits_its_event(index)) {
            self.settle_event(index, events)?;
        }
        self.record_on_paper(index, scores);
        Ok(())
    }

    /// A night under way keeps its context, and loses its rolls. Its Hero Points stay spent.
    pub(crate) fn record_on_paper(&mut self, index: usize, scores: FinalScores) {
        if self.shows[index].verdict().is_none() {
            self.set_night(index, |show, live| {
                let context = show
                    .night
                    .as_ref()
                    .map_or_else(|| live.trimmed_to(show), |night| night.context.clone());
                Some(Night { on_paper: Some(scores), ..Night::new(context) })
            });
            self.finish(index);
        }
    }
}
