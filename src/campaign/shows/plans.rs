//! The shows that have not started. An edit and the button that offers it ask the same question.

use std::sync::Arc;

use super::{ShowId, Shows};
use crate::{
    campaign::unused_name,
    rules::{
        circus::{PerformerId, Plan, PlannedTry, Promotion, Show},
        refuse,
    },
};

impl Shows {
    /// The shows that have not started, and so follow the roster as it changes.
    pub(crate) fn unstarted(&self) -> impl Iterator<Item = &Show> {
        self.iter().map(Arc::as_ref).filter(|show| show.night.is_none())
    }

    pub(in crate::campaign) fn unstarted_mut(&mut self) -> impl Iterator<Item = &mut Arc<Show>> {
        self.iter_mut().filter(|show| show.night.is_none())
    }

    /// Those in which `performer` has a place.
    pub(crate) fn unstarted_with(&self, performer: &PerformerId) -> impl Iterator<Item = &Show> {
        self.unstarted().filter(|show| show.places_of(performer).next().is_some())
    }

    pub(in crate::campaign) fn edit_plans_with(
        &mut self,
        performer: &PerformerId,
        edit: impl Fn(&mut Show),
    ) {
        let is_in_a_plan = |show: &Show| {
            show.mentions(performer)
                || show.as_usual().mentions(performer)
                || show.with_each_plan().iter().any(|plan| plan.mentions(performer))
        };
        for show in self.unstarted_mut().filter(|show| is_in_a_plan(show)) {
            Arc::make_mut(show).edit_each_plan(&edit);
        }
    }

    pub(crate) fn may_change_plan(&self, show_id: ShowId) -> Result<(), String> {
        let show = self.get(show_id)?;
        let state = if show.verdict().is_some() { "is finished" } else { "is under way" };
        refuse(show.night.is_some(), format!("This show {state}, so its plan is settled."))
    }

    /// Once a show has started, only what it is called and its notes can be changed this way.
    pub(crate) fn edit(
        &mut self,
        show_id: ShowId,
        change: impl FnOnce(&mut Show),
    ) -> Result<(), String> {
        let old = self.get(show_id)?;
        let mut new = Show::clone(old);
        change(&mut new);
        let Show { name, town, date, notes, .. } = new.clone();
        if new != (Show { name, town, date, notes, ..Show::clone(old) }) {
            self.may_change_plan(show_id)?;
        }
        self.by_id.insert(show_id, Arc::new(new));
        Ok(())
    }

    pub(crate) fn may_plan_try(&self, show_id: ShowId) -> Result<(), String> {
        self.may_change_plan(show_id)?;
        let show = &self[show_id];
        let is_full = show.open_tries().len() >= show.tries_left();
        refuse(is_full, format!("The week has time for {} tries.", Promotion::TRIES))
    }

    pub(crate) fn plan_try(&mut self, show_id: ShowId, planned: PlannedTry) -> Result<(), String> {
        self.may_plan_try(show_id)?;
        self.edit(show_id, |show| show.preparation.tries.push(planned))
    }

    pub(crate) fn may_add_plan(&self, show_id: ShowId) -> Result<(), String> {
        self.may_change_plan(show_id)?;
        let is_full = self[show_id].other_plans.len() + 1 >= Show::MOST_PLANS;
        refuse(is_full, format!("A show holds at most {} plans.", Show::MOST_PLANS))
    }

    /// Adds `plan` under a name that no other of the show has, and chooses it.
    pub(crate) fn add_plan(&mut self, show_id: ShowId, mut plan: Plan) -> Result<(), String> {
        self.may_add_plan(show_id)?;
        let show = self.get_mut(show_id)?;
        if !plan.name.is_empty() {
            let names = show.plan_names();
            plan.name =
                unused_name(&plan.name, ' ', |name| names.iter().any(|other| other == name));
        }
        show.add_plan(plan);
        Ok(())
    }

    /// Puts a plan that a search has `found` in the place of the chosen one, or beside it under a
    /// `new_name`.
    pub(crate) fn take_plan(
        &mut self,
        show_id: ShowId,
        found: &Show,
        new_name: Option<String>,
    ) -> Result<(), String> {
        let mut plan = found.plan();
        if let Some(name) = new_name {
            plan.name = name;
            return self.add_plan(show_id, plan);
        }
        self.edit(show_id, |show| {
            plan.name.clone_from(&show.plan_name);
            show.replan(plan);
        })
    }
}
