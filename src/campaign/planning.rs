//! A show's forecast, and its plans.

use std::sync::Arc;

use super::{Campaign, ShowError, unused_name};
use crate::rules::{
    circus::{Plan, PlannedTry, Show},
    forecast::{Forecast, Forecaster},
    odds::Cancel,
    season::{Circus, Promoter},
};

impl Campaign {
    /// The circus as the show with this index finds it.
    pub(crate) fn circus(&self, index: usize) -> Circus {
        let is_for_sale = |upgrade: &&_| self.may_buy(upgrade, index).is_ok();
        let one_show = self.tables.upgrades().iter().filter(|upgrade| !upgrade.is_permanent());
        Circus {
            context: self.common_context(&self.shows[index], self.members()),
            tables: self.tables.clone(),
            carry_over: self.carry_over_to(index),
            promoters: self.performers.iter().filter_map(|who| Promoter::new(who).ok()).collect(),
            party_level: self.current_party_level(),
            purse: self.current_gold() + self.paid_for(index),
            for_sale: one_show.filter(is_for_sale).cloned().collect(),
        }
    }

    /// Of a show that has started, it is the odds that it started with.
    pub(crate) fn forecast(&self, index: usize, cancel: &Cancel) -> Result<Forecast, ShowError> {
        let show = &self.shows[index];
        let forecast = Forecaster::new(&self.circus(index), cancel).forecast(show);
        forecast.map_err(|reason| ShowError::no_forecast(show, &reason))
    }

    pub(crate) fn plan_try(&mut self, index: usize, planned: PlannedTry) -> Result<(), String> {
        self.may_plan_try(index)?;
        self.edit_show(index, |show| show.preparation.tries.push(planned))
    }

    /// Adds `plan` under a name that no other of the show has, and chooses it.
    pub(crate) fn add_plan(&mut self, index: usize, mut plan: Plan) -> Result<(), String> {
        self.may_add_plan(index)?;
        let show = Arc::make_mut(&mut self.shows[index]);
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
        index: usize,
        found: &Show,
        new_name: Option<String>,
    ) -> Result<(), String> {
        let mut plan = found.plan();
        if let Some(name) = new_name {
            plan.name = name;
            return self.add_plan(index, plan);
        }
        self.edit_show(index, |show| {
            plan.name.clone_from(&show.plan_name);
            show.set_plan(plan);
        })
    }
}
