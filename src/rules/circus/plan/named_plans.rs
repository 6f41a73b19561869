//! The several plans that one show can hold. The chosen one is in the show's own keys.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_with::rust::maps_duplicate_key_is_error;

use super::{Advertisement, ClownPolicy, PlannedTry, Purchase, Show, show::ActPlan};
use crate::rules::{
    Ranged,
    circus::{Id, PerformerId},
    is_default, keywords,
};

keywords! {
    #[derive(Default)]
    pub(crate) enum Goal: "a goal" {
        #[default]
        Success = "success", "Chance of a good show";
        Payout = "payout", "Mean payout";
    }
}

/// What is chosen for a show. What is rolled belongs to the show, and so does the purchase that it
/// was rolled for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, expecting = "a plan, with a name and its acts")]
pub(crate) struct Plan {
    pub(crate) name: String,
    #[serde(skip_serializing_if = "is_default")]
    goal: Option<Goal>,
    clowns: ClownPolicy,
    barker_raises: bool,
    #[serde(skip_serializing_if = "is_default")]
    pinned: BTreeSet<PerformerId>,
    #[serde(skip_serializing_if = "is_default", with = "maps_duplicate_key_is_error")]
    roles: BTreeMap<Id, PerformerId>,
    #[serde(skip_serializing_if = "is_default")]
    opener: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    build_up: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    big_number: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    finale: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tries: Vec<PlannedTry>,
    #[serde(skip_serializing_if = "is_default")]
    advertisement: Option<Advertisement>,
    #[serde(skip_serializing_if = "is_default")]
    purchases: Vec<Purchase>,
}

impl Default for Plan {
    fn default() -> Self {
        Show::default().plan()
    }
}

impl Show {
    pub(crate) const MOST_PLANS: usize = 6;

    /// The chosen plan.
    pub(crate) fn plan(&self) -> Plan {
        let week = &self.preparation;
        Plan {
            name: self.plan_name.clone(),
            goal: self.goal,
            clowns: self.clowns,
            barker_raises: self.barker_raises,
            pinned: self.pinned.clone(),
            roles: self.roles.clone(),
            opener: self.opener.clone(),
            build_up: self.build_up.clone(),
            big_number: self.big_number.clone(),
            finale: self.finale.clone(),
            tries: week.tries.clone(),
            advertisement: week.advertisement,
            purchases: week
                .purchases
                .iter()
                .filter(|one| !week.is_rolled_for(one))
                .cloned()
                .collect(),
        }
    }

    /// Puts `plan` in the place of the chosen one.
    pub(crate) fn set_plan(&mut self, plan: Plan) {
        (self.plan_name, self.goal) = (plan.name, plan.goal);
        (self.clowns, self.barker_raises) = (plan.clowns, plan.barker_raises);
        (self.pinned, self.roles) = (plan.pinned, plan.roles);
        (self.opener, self.build_up) = (plan.opener, plan.build_up);
        (self.big_number, self.finale) = (plan.big_number, plan.finale);
        let week = &mut self.preparation;
        (week.tries, week.advertisement) = (plan.tries, plan.advertisement);
        let mut purchases = std::mem::take(&mut week.purchases);
        purchases.retain(|purchase| week.is_rolled_for(purchase));
        for purchase in plan.purchases {
            if purchases.iter().all(|kept| kept.upgrade != purchase.upgrade) {
                purchases.push(purchase);
            }
        }
        week.purchases = purchases;
    }

    /// Puts `plan` in the place of the chosen one, which is kept for the next week if an event is
    /// the reason.
    pub(crate) fn replan(&mut self, plan: Plan) {
        let answers_an_event =
            !self.preparation.events().is_empty() && self.filled_slots().next().is_some();
        if answers_an_event && self.usual_plan.is_none() {
            self.usual_plan = Some(Box::new(self.plan()));
        }
        self.set_plan(plan);
    }

    /// This show with the plan that it had before its event was answered.
    pub(crate) fn as_usual(&self) -> Self {
        let mut show = self.clone();
        if let Some(plan) = show.usual_plan.take()
            && !show.preparation.events().is_empty()
        {
            show.set_plan(*plan);
        }
        show
    }

    /// Where the chosen plan stands among them all.
    pub(crate) fn chosen_position(&self) -> usize {
        self.other_plans.len().min(self.plan_position.get() as usize)
    }

    /// Of every plan, in order. One with no name goes by its letter.
    pub(crate) fn plan_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.other_plans.iter().map(|plan| plan.name.clone()).collect();
        names.insert(self.chosen_position(), self.plan_name.clone());
        let named = |(name, letter): (String, char)| {
            if name.trim().is_empty() { format!("Plan {letter}") } else { name }
        };
        names.into_iter().zip('A'..).map(named).collect()
    }

    pub(crate) fn choose_plan(&mut self, position: usize) {
        if position <= self.other_plans.len() && position != self.chosen_position() {
            self.other_plans.insert(self.chosen_position(), self.plan());
            let chosen = self.other_plans.remove(position);
            self.set_plan(chosen);
            self.plan_position = Ranged::new(position as i32);
        }
    }

    /// Adds `plan` last, and chooses it.
    pub(crate) fn add_plan(&mut self, plan: Plan) {
        self.other_plans.push(plan);
        self.choose_plan(self.other_plans.len());
    }

    /// Deletes the chosen plan, unless it is the only one, and chooses its neighbour.
    pub(crate) fn delete_plan(&mut self) {
        if !self.other_plans.is_empty() {
            let position = self.chosen_position().saturating_sub(1);
            let neighbour = self.other_plans.remove(position);
            self.set_plan(neighbour);
            self.plan_position = Ranged::new(position as i32);
        }
    }

    /// This show with each of its plans chosen in turn, and no others beside it.
    pub(crate) fn with_each_plan(&self) -> Vec<Self> {
        let alone =
            Self { other_plans: Vec::new(), plan_position: Ranged::default(), ..self.clone() };
        let with = |plan: &Plan| {
            let mut show = alone.clone();
            show.set_plan(plan.clone());
            show
        };
        let mut shows: Vec<_> = self.other_plans.iter().map(with).collect();
        shows.insert(self.chosen_position(), alone);
        shows
    }

    /// For a change that every plan must follow, such as someone leaving.
    pub(crate) fn edit_each_plan(&mut self, edit: impl Fn(&mut Self)) {
        let mut others = self.with_each_plan();
        others.remove(self.chosen_position());
        others.iter_mut().for_each(&edit);
        self.other_plans = others.iter().map(Self::plan).collect();
        if self.usual_plan.is_some() {
            let mut usual = self.as_usual();
            edit(&mut usual);
            self.usual_plan = Some(Box::new(usual.plan()));
        }
        edit(self);
    }
}
