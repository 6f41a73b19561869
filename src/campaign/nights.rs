//! A show's night: changing it, finishing it and reopening it.

use std::sync::Arc;

use super::Campaign;
use crate::rules::{
    Ranged,
    character::Sheet,
    circus::{Bill, Night, NightEntry, PerformerId, Show, ShowContext, Slot},
    dice::Step,
    refuse,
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

    pub(super) fn night_under_way(&self, index: usize) -> Result<&Night, String> {
        let night = self.shows.get(index).and_then(|show| show.under_way());
        night.ok_or_else(|| "The show is not under way.".into())
    }

    pub(crate) fn edit_night(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Night, &Bill),
    ) -> Result<(), String> {
        let mut night = self.night_under_way(index)?.clone();
        let bill = Bill::new(&self.shows[index], &night.context);
        change(&mut night, &bill);
        Arc::make_mut(&mut self.shows[index]).night = Some(Arc::new(night));
        Ok(())
    }

    /// [`Self::edit_night`] within a procedure, which drops its changes if it stops.
    pub(super) fn on_the_night(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Night, &Bill) -> Step,
    ) -> Step {
        let mut step = Ok(());
        self.edit_night(index, |night, bill| step = change(night, bill))?;
        step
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
    pub(crate) fn take_back(&mut self, index: usize, entry: usize) -> Result<(), String> {
        let taken =
            self.night_under_way(index)?.entries.get(entry).ok_or("There is no such step.")?;
        if let NightEntry::Roll { played, rerolled_from: Some(_), .. } = *taken
            && let Some(plan) = played.slot().and_then(|slot| self.shows[index].slot(slot)).cloned()
            && let Some(sheet) = self.sheet_mut(&plan.performer)
        {
            sheet.refund_hero_point();
        }
        self.edit_night(index, |night, _| drop(night.entries.remove(entry)))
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

    fn take_back_every_entry(&mut self, index: usize) -> Result<(), String> {
        let entries = self.night_under_way(index)?.entries.len();
        (0..entries).rev().try_for_each(|entry| self.take_back(index, entry))
    }

    /// Back to a plan, without those who have left the roster since.
    pub(crate) fn abandon_night(&mut self, index: usize) -> Result<(), String> {
        self.take_back_every_entry(index)?;
        let mut show = Show { night: None, ..Show::clone(&self.shows[index]) };
        self.fit_to_roster(&mut show);
        self.shows[index] = Arc::new(show);
        Ok(())
    }

    pub(crate) fn delete_show(&mut self, index: usize) -> Result<(), String> {
        self.may_delete_show(index)?;
        if self.shows[index].night.is_some() {
            self.take_back_every_entry(index)?;
        }
        self.shows.remove(index);
        Ok(())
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
        for show in
            self.unstarted_shows_mut().filter(|show| !show.preparation.recoveries.is_empty())
        {
            healed.iter().for_each(|id| Arc::make_mut(show).preparation.forget_recovery(id));
        }
    }

    /// Only the latest finished show can be, since each feeds the next.
    pub(crate) fn may_reopen(&self, index: usize) -> Result<(), String> {
        let latest = self.finished_shows().pop().map(|(latest, ..)| latest);
        refuse(latest != Some(index), "Only the latest show can be reopened.")
    }

    /// Takes a show out of the books. One played on paper keeps its context, with nothing rolled.
    pub(crate) fn reopen(&mut self, index: usize) -> Result<(), String> {
        self.may_reopen(index)?;
        if let Some(night) = self.night_mut(index) {
            (night.finished, night.verdict, night.on_paper) = (None, None, None);
        }
        Ok(())
    }
}
