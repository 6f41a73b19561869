//! What is rolled in the week before a show, and starting it.

use super::{ResolvedShow, ShowId};
use crate::{
    campaign::Campaign,
    rules::{
        circus::{Id, Night, PerformerId, PlannedTry, Promotion},
        dice::{Step, Table},
        refuse,
        season::Promoter,
    },
};

impl Campaign {
    /// `who`, if they may make the next try at promotion or help with it.
    pub(crate) fn may_promote(
        &self,
        show_id: ShowId,
        who: &PerformerId,
    ) -> Result<Promoter, String> {
        self.shows.may_change_plan(show_id)?;
        let show = &self.shows[show_id];
        refuse(
            show.tries_left() == 0,
            format!("The week’s {} tries are used up.", Promotion::TRIES),
        )?;
        let promoter = Promoter::new(self.troupe.get(who).ok_or("They have left the circus.")?)?;
        refuse(
            show.preparation.busy.contains(who),
            format!("{} is busy this week.", promoter.name),
        )?;
        Ok(promoter)
    }

    pub(super) fn promote(
        &mut self,
        show_id: ShowId,
        planned: &PlannedTry,
        table: &mut Table<'_>,
    ) -> Step {
        let promoter = self.may_promote(show_id, &planned.performer)?;
        let helper = planned.helper.as_ref().filter(|helper| **helper != planned.performer);
        let helper = helper.map(|helper| self.may_promote(show_id, helper)).transpose()?;
        let promotion = promoter.roll(helper.as_ref(), self.current_party_level(), table)?;
        self.shows.get_mut(show_id)?.add_promotion(planned, promotion);
        Ok(())
    }

    pub(super) fn roll_event(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        let show = &self.shows[show_id];
        let (events, faces) =
            self.tables.roll_events(&self.live_context(show).influences_on(show), table)?;
        let week = &mut self.shows.get_mut(show_id)?.preparation;
        week.replace_events(events.clone());
        week.event_faces = faces;
        self.draw(show_id, |id| events.contains(id), table)
    }

    /// Every show has an event. One that is rolled now holds the show, for the GM to answer it.
    pub(super) fn start_at_the_table(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        if self.shows[show_id].awaits_its_event() {
            self.may_start(&self.resolve(show_id))?;
            let options = [("Roll the event", true), ("Go on with no event", false)];
            if table.choose("This show’s event is still to be rolled.", options)? {
                return self.roll_event(show_id, table);
            }
            self.shows.get_mut(show_id)?.preparation.set_no_event(true);
        }
        if self.shows[show_id].night.is_none() {
            self.may_start(&self.resolve(show_id))?;
            self.ask_about_the_ring(show_id, table)?;
        }
        self.start_show(show_id, table)
    }

    pub(super) fn recover(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        let show = &self.shows[show_id];
        self.shows.get_mut(show_id)?.preparation =
            self.live_context(show).roll_recoveries(show, &self.injured(), table)?;
        Ok(())
    }

    pub(super) fn draw(
        &mut self,
        show_id: ShowId,
        wanted: impl Fn(&Id) -> bool,
        table: &mut Table<'_>,
    ) -> Step {
        let show = &self.shows[show_id];
        self.shows.get_mut(show_id)?.preparation =
            self.live_context(show).roll_draws(show, wanted, table)?;
        Ok(())
    }

    /// As in the forecast, a try lapses with its promoter, and goes on without its helper.
    fn roll_planned_tries(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        for mut planned in self.shows[show_id].open_tries().to_vec() {
            if self.may_promote(show_id, &planned.performer).is_ok() {
                planned.helper =
                    planned.helper.filter(|helper| self.may_promote(show_id, helper).is_ok());
                self.promote(show_id, &planned, table)?;
            }
        }
        Ok(())
    }

    pub(super) fn start_show(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        if self.shows[show_id].night.is_none() {
            let before = self.resolve(show_id);
            self.may_start(&before)?;
            self.roll_planned_tries(show_id, table)?;
            self.recover(show_id, table)?;
            let after = self.resolve(show_id);
            // Losing the Animal Handler can break the plan. The rolls stand, and the show waits.
            if after.legal().is_err() {
                return Ok(());
            }
            let options = [("Hold the show, to recast", true), ("Go on without them", false)];
            if after.places_filled() < before.places_filled()
                && table.choose("That leaves a gap.", options)?
            {
                return Ok(());
            }
            self.draw(show_id, |_| true, table)?;
            let show = &self.shows[show_id];
            let night = Night::new(self.live_context(show).trimmed_to(show));
            self.shows.set_night(show_id, night)?;
        }
        Ok(())
    }

    pub(crate) fn may_start(&self, resolved: &ResolvedShow) -> Result<(), String> {
        resolved.legal().map_err(|fault| fault.to_string())?;
        // Deleting a show or choosing another plan can bring together two purchases that were apart.
        let Some((_, last, _)) = self.shows.finished().pop() else { return Ok(()) };
        let before: Vec<_> = last.preparation.bought().collect();
        for upgrade in resolved.show.preparation.bought().filter_map(|id| self.tables.upgrade(id)) {
            let reason =
                format!("{} cannot be had for two shows running. Return it first.", upgrade.name);
            refuse(upgrade.repeats(&self.tables, &before), reason)?;
        }
        Ok(())
    }
}
