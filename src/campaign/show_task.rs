//! What is rolled for a show, from its week to its last trick.

use super::Campaign;
use crate::rules::{
    circus::{Id, Move, Night, PlannedTry, Preparation, Slot, Stretch},
    dice::{Step, Table},
    refuse,
};
use std::sync::Arc;

/// Something done for one show that may take dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ShowTask {
    Promote(PlannedTry),
    RollEvent,
    PickEvent(Id),
    Recover,
    /// Rolls what this role, upgrade or event leaves to chance.
    Draw(Id),
    /// Rolls all that is still open, and starts the show.
    Start,
    /// [`Self::Start`], after asking about an event that is still unrolled.
    StartAtTheTable,
    Play(Move),
    SpendHeroPoint,
    /// From this trick, if it is not the one that the plan has next.
    RollOn(Stretch, Option<Slot>),
    /// [`Self::RollOn`], but it stops at anyone who rolls real dice.
    RollAppDice(Stretch, Option<Slot>),
}

impl ShowTask {
    /// Starts a show with no one to ask: with the recoveries rolled first, starting asks nothing.
    pub(crate) const UNATTENDED_START: [Self; 2] = [Self::Recover, Self::Start];

    fn is_for_the_week(&self) -> bool {
        matches!(self, Self::Promote(_) | Self::RollEvent | Self::PickEvent(_) | Self::Draw(_))
    }

    pub(super) fn title(&self) -> String {
        match self {
            Self::Promote(_) => "Promote the Circus".into(),
            Self::RollEvent | Self::PickEvent(_) => "Random event".into(),
            Self::Recover => "Recovery".into(),
            Self::Draw(_) => "Before the show".into(),
            Self::Start | Self::StartAtTheTable => "Start the show".into(),
            Self::Play(_) => "In the ring".into(),
            Self::SpendHeroPoint => "Hero Point".into(),
            Self::RollOn(stretch, _) | Self::RollAppDice(stretch, _) => {
                format!("The rest of the {stretch}")
            }
        }
    }
}

impl Campaign {
    pub(super) fn do_for_show(
        &mut self,
        index: usize,
        task: &ShowTask,
        table: &mut Table<'_>,
    ) -> Step {
        let show =
            Arc::clone(self.shows.get(index).ok_or_else(|| "There is no such show.".to_owned())?);
        refuse(show.verdict().is_some(), format!("“{}” has been performed.", show.name))?;
        if task.is_for_the_week() {
            self.may_change_plan(index)?;
        }
        match task {
            ShowTask::Promote(planned) => {
                let promoter = self.may_promote(index, &planned.performer)?;
                let helper = planned.helper.as_ref().filter(|helper| **helper != planned.performer);
                let helper = helper.map(|helper| self.may_promote(index, helper)).transpose()?;
                let promotion =
                    promoter.roll(helper.as_ref(), self.current_party_level(), table)?;
                Arc::make_mut(&mut self.shows[index]).add_promotion(planned, promotion);
                Ok(())
            }
            ShowTask::RollEvent => {
                let (events, faces) = self
                    .tables
                    .roll_events(&self.live_context(&show).influences_on(&show), table)?;
                self.week_mut(index).replace_events(events.clone());
                self.week_mut(index).event_faces = faces;
                self.draw(index, |id| events.contains(id), table)
            }
            ShowTask::PickEvent(event) => {
                self.week_mut(index).add_event(event);
                self.draw(index, |id| id == event, table)
            }
            ShowTask::Recover => self.recover(index, table),
            ShowTask::Draw(source) => {
                self.live_context(&show).may_draw(&show, source)?;
                self.draw(index, |id| id == source, table)
            }
            ShowTask::Start => self.start_show(index, table),
            ShowTask::StartAtTheTable => {
                if self.ask_about_the_event(index, table)? {
                    self.start_show(index, table)?;
                }
                Ok(())
            }
            ShowTask::Play(played) => {
                self.on_the_night(index, |night, bill| night.play(bill, *played, table))
            }
            ShowTask::RollOn(stretch, first) => self.on_the_night(index, |night, bill| {
                night.roll_on(bill, *stretch, *first, |_| false, table)
            }),
            ShowTask::RollAppDice(stretch, first) => {
                let before = self.clone();
                self.on_the_night(index, |night, bill| {
                    night.roll_on(bill, *stretch, *first, |id| before.has_own_dice(id), table)
                })
            }
            ShowTask::SpendHeroPoint => {
                let hero = self
                    .hero(index)
                    .ok_or_else(|| "No one can spend a Hero Point now.".to_owned())?;
                if let Some(sheet) = self.sheet_mut(&hero) {
                    sheet.spend_hero_point()?;
                }
                self.on_the_night(index, |night, bill| night.reroll(bill, table))
            }
        }
    }

    fn week_mut(&mut self, index: usize) -> &mut Preparation {
        &mut Arc::make_mut(&mut self.shows[index]).preparation
    }

    fn recover(&mut self, index: usize, table: &mut Table<'_>) -> Step {
        let show = &self.shows[index];
        *self.week_mut(index) =
            self.live_context(show).roll_recoveries(show, &self.injured(), table)?;
        Ok(())
    }

    fn draw(&mut self, index: usize, wanted: impl Fn(&Id) -> bool, table: &mut Table<'_>) -> Step {
        let show = &self.shows[index];
        *self.week_mut(index) = self.live_context(show).roll_draws(show, wanted, table)?;
        Ok(())
    }

    /// As in the forecast, a try lapses with its promoter, and goes on without its helper.
    fn roll_planned_tries(&mut self, index: usize, table: &mut Table<'_>) -> Step {
        for mut planned in self.shows[index].open_tries().to_vec() {
            if self.may_promote(index, &planned.performer).is_ok() {
                planned.helper =
                    planned.helper.filter(|helper| self.may_promote(index, helper).is_ok());
                self.do_for_show(index, &ShowTask::Promote(planned), table)?;
            }
        }
        Ok(())
    }

    fn start_show(&mut self, index: usize, table: &mut Table<'_>) -> Step {
        if self.shows[index].night.is_none() {
            self.may_start_show(index)?;
            let before = self.resolve(index);
            self.roll_planned_tries(index, table)?;
            self.recover(index, table)?;
            let after = self.resolve(index);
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
            self.draw(index, |_| true, table)?;
            self.set_night(index, |show, live| Some(Night::new(live.trimmed_to(show))));
        }
        Ok(())
    }
}
