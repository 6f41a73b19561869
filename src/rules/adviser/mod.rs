//! What each design of a trick would add to a show.
//!
//! A few quick searches give line-ups with the performer on stage, one for each trait that changes
//! what the rest of the troupe should do. A design is worth the most that any of those line-ups is
//! estimated to earn with it, less the best week with the performer off stage.

mod designs;

use std::sync::Arc;

use rayon::prelude::*;

use self::designs::Designs;
use super::{
    Check,
    circus::{Member, Show, Slot, Trait, Trick, Wish},
    forecast::{Forecaster, Precision},
    odds::Cancel,
    search::{Effort, NoPlan, Objective, SearchRequest, search},
    season::Circus,
};

/// A trick, and the mean profit that it would add to a show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RatedTrick {
    pub(crate) trick: Trick,
    pub(crate) adds: f64,
}

/// Each list has the best first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TrickAdvice {
    /// The trick as it is, with the best check if it has none yet.
    pub(crate) current: RatedTrick,
    pub(crate) best: RatedTrick,
    /// The current trick with each check: added if the limits allow, else in its weakest's place.
    pub(crate) checks: Vec<(Check, RatedTrick)>,
    /// Likewise, in place of the trait chosen last.
    pub(crate) traits: Vec<(Trait, RatedTrick)>,
}

impl TrickAdvice {
    /// For `member` of the `circus`, rated in all that they could roll, in a week such as `show`'s.
    pub(crate) fn new(
        circus: &Circus,
        show: &Show,
        member: &Member,
        cancel: &Cancel,
    ) -> Result<Self, NoPlan> {
        let designs = Designs::new(member, circus.context.rules).ok_or(NoPlan::NoPerformers)?;
        let mut trial = Trial { circus, member, cancel, line_ups: Vec::new(), off_stage: 0.0 };
        let first = trial.plan(Some(&designs.current), show)?;
        let others = Designs::traits_to_plan_around(circus)
            .into_par_iter()
            .map(|held| trial.plan(Some(&designs.built_around(&[held])), &first));
        trial.line_ups = others.collect::<Result<_, _>>()?;
        match trial.plan(None, &first) {
            Ok(without) => trial.off_stage = trial.profit(None, &[without]),
            // They are the only one with a trick.
            Err(NoPlan::NoPerformers) => {}
            Err(reason) => return Err(reason),
        }
        trial.line_ups.push(first);

        let checks = trial.ranked(designs.with_each_check());
        let traits = trial.ranked(designs.with_each_trait());
        let (mut chosen, mut found) = (Vec::new(), Vec::new());
        for _ in 0..designs.most_traits {
            let (added, rated) = trial.ranked(designs.with_another_trait(&chosen)).swap_remove(0);
            chosen.push(added);
            found.push(rated);
        }
        found.extend([checks[0].1.clone(), traits[0].1.clone()]);
        found.retain(|rated| rated.trick.over_the_limits(member.level).is_empty());
        cancel.check()?;
        let best = found.into_iter().max_by(|one, other| one.adds.total_cmp(&other.adds));
        let current = trial.rate(designs.current);
        Ok(Self { best: best.unwrap_or_else(|| current.clone()), current, checks, traits })
    }
}

struct Trial<'a> {
    circus: &'a Circus,
    member: &'a Member,
    cancel: &'a Cancel,
    line_ups: Vec<Show>,
    /// The profit of a week with the performer in a role, or idle.
    off_stage: f64,
}

impl Trial<'_> {
    /// The circus in which the performer has this trick and wants to go on, or has none.
    fn circus_with(&self, trick: Option<&Trick>) -> Circus {
        let mut circus = self.circus.clone();
        let wish = trick.map(|_| Wish::Perform);
        let redesigned =
            Arc::new(Member { trick: trick.cloned(), wish, absence: None, ..self.member.clone() });
        for member in &mut circus.context.members {
            if member.id == redesigned.id {
                *member = Arc::clone(&redesigned);
            }
        }
        circus
    }

    /// A good week, in which the performer rolls whatever their best checks are.
    fn plan(&self, trick: Option<&Trick>, start: &Show) -> Result<Show, NoPlan> {
        let request =
            SearchRequest { effort: Effort::Quick, ..SearchRequest::week(Objective::Profit) };
        let found = search(&self.circus_with(trick), start, &request, self.cancel, &|_, _| {})?;
        let mut show = found.best.show;
        for slot in Slot::all() {
            if let Some(plan) = show.slot_mut(slot).filter(|plan| plan.performer == self.member.id)
            {
                plan.checks.clear();
            }
        }
        Ok(show)
    }

    /// The most that any of `line_ups` earns. One that is illegal with this trick earns nothing.
    fn profit(&self, trick: Option<&Trick>, line_ups: &[Show]) -> f64 {
        let circus = self.circus_with(trick);
        let forecaster = Forecaster::new(&circus, self.cancel);
        let forecasts =
            line_ups.iter().flat_map(|show| forecaster.forecast_to(Precision::Estimate, show));
        forecasts.map(|forecast| forecast.mean_profit()).fold(0.0, f64::max)
    }

    fn rate(&self, trick: Trick) -> RatedTrick {
        RatedTrick { adds: self.profit(Some(&trick), &self.line_ups) - self.off_stage, trick }
    }

    fn ranked<K: Send>(&self, designs: Vec<(K, Trick)>) -> Vec<(K, RatedTrick)> {
        let mut rated: Vec<_> =
            designs.into_par_iter().map(|(key, trick)| (key, self.rate(trick))).collect();
        rated.sort_by(|(_, one), (_, other)| other.adds.total_cmp(&one.adds));
        rated
    }
}
