//! A show under way: changing it, its Hero Points, and calling it off.

use std::sync::Arc;

use super::{ShowId, Shows};
use crate::{
    campaign::Campaign,
    rules::{
        character::Sheet,
        circus::{Bill, Kind, Night, PerformerId, Show, Slot, Stretch},
        dice::{Step, Table},
        refuse,
    },
};

impl Shows {
    pub(super) fn night_under_way(&self, show_id: ShowId) -> Result<&Night, String> {
        self.get(show_id)?.under_way().ok_or_else(|| "The show is not under way.".into())
    }

    pub(super) fn set_night(&mut self, show_id: ShowId, night: Night) -> Result<(), String> {
        self.get_mut(show_id)?.night = Some(Arc::new(night));
        Ok(())
    }

    pub(crate) fn edit_night(
        &mut self,
        show_id: ShowId,
        change: impl FnOnce(&mut Night, &Bill),
    ) -> Result<(), String> {
        let mut night = self.night_under_way(show_id)?.clone();
        let bill = Bill::new(&self[show_id], &night.context);
        change(&mut night, &bill);
        self.set_night(show_id, night)
    }

    /// [`Self::edit_night`] within a procedure, which drops its changes if it stops.
    pub(super) fn on_the_night(
        &mut self,
        show_id: ShowId,
        change: impl FnOnce(&mut Night, &Bill) -> Step,
    ) -> Step {
        let mut step = Ok(());
        self.edit_night(show_id, |night, bill| step = change(night, bill))?;
        step
    }
}

impl Campaign {
    /// The PC who could reroll the last check. One with no sheet keeps their own count.
    pub(crate) fn hero(&self, show_id: ShowId) -> Option<PerformerId> {
        let show = &self.shows[show_id];
        let night = show.night.as_ref()?;
        let bill = Bill::new(show, &night.context);
        let replay = night.replay(&bill);
        let hero = self.troupe.get(&night.open_to_a_hero_point(&bill, &replay)?.1.id)?;
        hero.sheet().is_none_or(|sheet| sheet.has_hero_point()).then(|| hero.id.clone())
    }

    /// Rolls the last check again, and charges its [`Self::hero`].
    pub(super) fn spend_hero_point(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        let hero =
            self.hero(show_id).ok_or_else(|| "No one can spend a Hero Point now.".to_owned())?;
        if let Some(sheet) = self.sheet_mut(&hero) {
            sheet.spend_hero_point()?;
        }
        self.shows.on_the_night(show_id, |night, bill| night.reroll(bill, table))
    }

    /// If they play themselves. Going on would cost a player the chance to reroll a miss, so that
    /// is left to the GM.
    pub(super) fn play_npc_turns(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        if !self.npcs_play_themselves {
            return Ok(());
        }
        let has_a_hero = self.hero(show_id).is_some();
        self.shows.on_the_night(show_id, |night, bill| {
            let replay = night.replay(bill);
            let last = night.open_to_a_hero_point(bill, &replay).and_then(|(last, _)| last.degree);
            if has_a_hero && last.is_some_and(|degree| !degree.succeeded()) {
                return Ok(());
            }
            night.roll_on(bill, Stretch::Show, None, |mover| mover.kind == Kind::Pc, table)
        })
    }

    fn sheet_mut(&mut self, who: &PerformerId) -> Option<&mut Sheet> {
        self.troupe.get_mut(who)?.sheet_mut()
    }

    /// Puts `performer` in a `slot` of a show under way that is yet to be played, or empties it.
    pub(crate) fn substitute(
        &mut self,
        show_id: ShowId,
        slot: Slot,
        performer: Option<&PerformerId>,
    ) -> Result<(), String> {
        let show = self.shows.get(show_id)?;
        let recast = show.substitute(slot, performer, &self.live_context(show))?;
        *self.shows.get_mut(show_id)? = recast;
        Ok(())
    }

    /// Removes one entry of a night under way, and gives back a Hero Point that it took.
    pub(crate) fn take_back(&mut self, show_id: ShowId, entry: usize) -> Result<(), String> {
        let (night, show) = (self.shows.night_under_way(show_id)?, &self.shows[show_id]);
        refuse(entry >= night.entries.len(), "There is no such step.")?;
        let bill = Bill::new(show, &night.context);
        if let Some(hero) = night.hero_of(&bill, entry).filter(|_| show.verdict().is_none())
            && let Some(sheet) = self.sheet_mut(&hero.id)
        {
            sheet.refund_hero_point();
        }
        self.shows.edit_night(show_id, |night, _| drop(night.entries.remove(entry)))
    }

    /// Whether the roster, the rules or the books have changed since this show began.
    pub(crate) fn has_moved_on_from(&self, show: &Show) -> bool {
        show.under_way().filter(|night| !night.correcting).is_some_and(|night| {
            let live = self.live_context(show).trimmed_to(show);
            night.context != live && show.faults(&live).is_empty()
        })
    }

    /// Replays a night under way with the campaign as it is now.
    pub(crate) fn catch_up(&mut self, show_id: ShowId) -> Result<(), String> {
        let show = self.shows.get(show_id)?;
        refuse(
            show.verdict().is_some(),
            "A finished show keeps the numbers that it was played with.",
        )?;
        let context = self.live_context(show).trimmed_to(show);
        self.shows.edit_night(show_id, |night, _| night.context = context)
    }

    fn take_back_every_entry(&mut self, show_id: ShowId) -> Result<(), String> {
        let entries = self.shows.night_under_way(show_id)?.entries.len();
        (0..entries).rev().try_for_each(|entry| self.take_back(show_id, entry))
    }

    /// Back to a plan, without those who have left the roster since.
    pub(crate) fn abandon_night(&mut self, show_id: ShowId) -> Result<(), String> {
        self.shows.may_delete(show_id)?;
        self.take_back_every_entry(show_id)?;
        let mut show = Show { night: None, ..Show::clone(&self.shows[show_id]) };
        show.preparation.in_the_area = false;
        show.edit_each_plan(|plan| self.fit_to_roster(plan));
        *self.shows.get_mut(show_id)? = show;
        Ok(())
    }

    /// Adds `show` last, without those who have left the roster.
    pub(crate) fn add_show(&mut self, mut show: Show) -> Result<(), String> {
        self.fit_to_roster(&mut show);
        self.shows.add(show)
    }

    pub(crate) fn delete_show(&mut self, show_id: ShowId) -> Result<(), String> {
        self.shows.may_delete(show_id)?;
        if self.shows[show_id].night.is_some() {
            self.take_back_every_entry(show_id)?;
        }
        self.shows.by_id.remove(&show_id);
        Ok(())
    }
}
