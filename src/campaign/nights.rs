//! A show's night: changing it, finishing it and reopening it.

use std::sync::Arc;

use super::Campaign;
use crate::rules::{
    Ranged,
    character::Sheet,
    circus::{Bill, FinalScores, Night, NightEntry, PerformerId, Show, ShowContext, Slot},
    dice::Step,
};

impl Campaign {
    fn night_mut(&mut self, index: usize) -> Option<&mut Night> {
        Arc::make_mut(&mut self.shows[index]).night.as_mut().map(Arc::make_mut)
    }

    pub(super) fn set_night(
        &mut self,
        index: usize,
        night: impl FnOnce(&Show, ShowContext) -> Option<Night>,
    ) {
        let night = night(&self.shows[index], self.live_context(&self.shows[index]));
        let show = Arc::make_mut(&mut self.shows[index]);
        show.night = night.map(Arc::new);
        // The plans that were not chosen would only go out of date.
        (show.plan_position, show.other_plans) = Default::default();
    }

    /// Changes a night that is under way. Any other show is left alone.
    pub(crate) fn edit_night(&mut self, index: usize, change: impl FnOnce(&mut Night, &Bill)) {
        let edit = |night: &mut Night, bill: &Bill| {
            change(night, bill);
            Ok(())
        };
        self.on_the_night(index, edit).unwrap_or_default();
    }

    pub(super) fn on_the_night(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Night, &Bill) -> Step,
    ) -> Step {
        let show = Arc::make_mut(&mut self.shows[index]);
        let mut night =
            show.under_way().cloned().ok_or_else(|| "The show is not under way.".to_owned())?;
        let bill = Bill::new(show, &night.context);
        change(&mut night, &bill)?;
        show.night = Some(Arc::new(night));
        Ok(())
    }

    /// The PC who could reroll the last check. One with no sheet keeps their own count.
    pub(crate) fn hero(&self, index: usize) -> Option<PerformerId> {
        let show = &self.shows[index];
        let night = show.night.as_ref()?;
        let bill = Bill::new(show, &night.context);
        let (_, slot) = night.open_to_a_hero_point(&bill, &night.replay(&bill))?;
        let hero = self.performer(&bill[slot].member.id)?;
        hero.sheet.as_ref().is_none_or(|sheet| sheet.has_hero_point()).then(|| hero.id.clone())
    }

    pub(super) fn sheet_mut(&mut self, who: &PerformerId) -> Option<&mut Sheet> {
        self.performer_mut(who)?.sheet.as_deref_mut()
    }

    /// Puts `performer` in a `slot` of a show under way that is yet to be played, or empties it.
    pub(crate) fn substitute(
        &mut self,
        index: usize,
        slot: Slot,
        performer: Option<&PerformerId>,
    ) -> Result<(), String> {
        let show = &self.shows[index];
        self.shows[index] = Arc::new(show.substitute(slot, performer, &self.live_context(show))?);
        Ok(())
    }

    /// Removes one entry of a night under way, and gives back a Hero Point that it took.
    pub(crate) fn take_back(&mut self, index: usize, entry: usize) {
        let Some(night) = self.night_mut(index) else { return };
        if let NightEntry::Roll { played, rerolled_from: Some(_), .. } = night.entries.remove(entry)
            && let Some(plan) = played.slot().and_then(|slot| self.shows[index].slot(slot)).cloned()
            && let Some(sheet) = self.sheet_mut(&plan.performer)
        {
            sheet.refund_hero_point();
        }
    }

    /// Whether the roster, the rules or the books have changed since this show began.
    pub(crate) fn has_moved_on_from(&self, show: &Show) -> bool {
        show.under_way().is_some_and(|night| {
            let live = self.live_context(show).trimmed_to(show);
            night.context != live && show.faults(&live).is_empty()
        })
    }

    /// Replays a night under way with the campaign as it is now.
    pub(crate) fn catch_up(&mut self, index: usize) {
        self.set_night(index, |show, live| {
            Some(Night { context: live.trimmed_to(show), ..Night::clone(show.night.as_ref()?) })
        });
    }

    fn take_back_every_entry(&mut self, index: usize) {
        let entries = self.shows[index].night.as_ref().map_or(0, |night| night.entries.len());
        (0..entries).rev().for_each(|entry| self.take_back(index, entry));
    }

    /// Back to a plan, without those who have left the roster since.
    pub(crate) fn abandon_night(&mut self, index: usize) {
        self.take_back_every_entry(index);
        let mut show = Show { night: None, ..Show::clone(&self.shows[index]) };
        self.fit_to_roster(&mut show);
        self.shows[index] = Arc::new(show);
    }

    pub(crate) fn delete_show(&mut self, index: usize) -> Result<(), String> {
        self.may_delete_show(index)?;
        self.take_back_every_entry(index);
        self.shows.remove(index);
        Ok(())
    }

    /// A night under way keeps its context, and loses its rolls.
    pub(crate) fn record_on_paper(&mut self, index: usize, scores: FinalScores) {
        if self.shows[index].verdict().is_none() {
            self.take_back_every_entry(index);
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

    /// Puts a show that is over in the books. Doing it again changes nothing.
    pub(crate) fn finish(&mut self, index: usize) {
        let show = &self.shows[index];
        let Some(verdict) = show.under_way().and_then(|night| night.judge(show)) else { return };
        self.forget_recoveries();
        let latest = self.shows.iter().filter_map(|show| show.night.as_ref()?.finished).max();
        if let Some(night) = self.night_mut(index) {
            night.finished = Some(Ranged::new(latest.map_or(1, |latest| latest.get() + 1)));
            night.verdict = Some(verdict);
        }
    }

    /// An injury lasts one show, so what other plans rolled for it must not meet a later one.
    fn forget_recoveries(&mut self) {
        let healed = self.injured();
        for plan in
            self.unstarted_shows_mut().filter(|plan| !plan.preparation.recoveries.is_empty())
        {
            healed.iter().for_each(|id| Arc::make_mut(plan).preparation.forget_recovery(id));
        }
    }

    /// Only the latest finished show can be, since each feeds the next.
    pub(crate) fn can_reopen(&self, index: usize) -> bool {
        self.finished_shows().last().is_some_and(|(latest, ..)| *latest == index)
    }

    /// Takes a show out of the books. One played on paper keeps its context, with nothing rolled.
    pub(crate) fn reopen(&mut self, index: usize) {
        if self.can_reopen(index)
            && let Some(night) = self.night_mut(index)
        {
            (night.finished, night.verdict, night.on_paper) = (None, None, None);
        }
    }
}
