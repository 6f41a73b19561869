//! What may be done to a show. An edit and the button that offers it ask the same question.

use std::sync::Arc;

use super::{Campaign, ResolvedShow};
use crate::rules::{
    circus::{PerformerId, Promotion, Show},
    refuse,
    season::Promoter,
};

impl Campaign {
    pub(crate) fn may_change_plan(&self, index: usize) -> Result<(), String> {
        let show = self.shows.get(index).ok_or("There is no such show.")?;
        let state = if show.verdict().is_some() { "is finished" } else { "is under way" };
        refuse(show.night.is_some(), format!("This show {state}, so its plan is settled."))
    }

    /// Once a show has started, only what it is called and its notes can be changed this way.
    pub(crate) fn edit_show(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Show),
    ) -> Result<(), String> {
        let old = self.shows.get(index).ok_or("There is no such show.")?;
        let mut new = Show::clone(old);
        change(&mut new);
        let Show { name, town, date, notes, .. } = new.clone();
        if new != (Show { name, town, date, notes, ..Show::clone(old) }) {
            self.may_change_plan(index)?;
        }
        self.shows[index] = Arc::new(new);
        Ok(())
    }

    pub(super) fn may_start_show(&self, index: usize) -> Result<(), String> {
        self.may_start(&self.resolve(index))
    }

    pub(crate) fn may_start(&self, resolved: &ResolvedShow) -> Result<(), String> {
        resolved.legal().map_err(|fault| fault.to_string())?;
        // Deleting a show or choosing another plan can bring together two purchases that were apart.
        let Some((_, last, _)) = self.finished_shows().pop() else { return Ok(()) };
        let before: Vec<_> = last.preparation.bought().collect();
        for upgrade in resolved.show.preparation.bought().filter_map(|id| self.tables.upgrade(id)) {
            let reason =
                format!("{} cannot be had for two shows running. Return it first.", upgrade.name);
            refuse(upgrade.repeats(&self.tables, &before), reason)?;
        }
        Ok(())
    }

    pub(crate) fn may_delete_show(&self, index: usize) -> Result<(), String> {
        let show = self.shows.get(index).ok_or("There is no such show.")?;
        refuse(show.verdict().is_some(), "It is finished. Reopen it first.")
    }

    pub(crate) fn may_plan_try(&self, index: usize) -> Result<(), String> {
        self.may_change_plan(index)?;
        let show = &self.shows[index];
        let is_full = show.open_tries().len() >= show.tries_left();
        refuse(is_full, format!("The week has time for {} tries.", Promotion::TRIES))
    }

    pub(crate) fn may_add_plan(&self, index: usize) -> Result<(), String> {
        self.may_change_plan(index)?;
        let is_full = self.shows[index].other_plans.len() + 1 >= Show::MOST_PLANS;
        refuse(is_full, format!("A show holds at most {} plans.", Show::MOST_PLANS))
    }

    /// `who`, if they may make the next try at promotion or help with it.
    pub(crate) fn may_promote(&self, index: usize, who: &PerformerId) -> Result<Promoter, String> {
        self.may_change_plan(index)?;
        let show = &self.shows[index];
        refuse(
            show.tries_left() == 0,
            format!("The week’s {} tries are used up.", Promotion::TRIES),
        )?;
        let promoter = Promoter::new(self.performer(who).ok_or("They have left the circus.")?)?;
        refuse(
            show.preparation.busy.contains(who),
            format!("{} is busy this week.", promoter.name),
        )?;
        Ok(promoter)
    }
}
