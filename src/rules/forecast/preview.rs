//! What a change to a plan would bring.

use rayon::prelude::*;

use super::{figures::Figures, forecaster::Forecaster, precision::Precision};
use crate::rules::circus::{PerformerId, Place, Show, Slot};

/// Of a longer bench, only those with the best estimates get a figure.
const LONGEST_BENCH: usize = 16;

impl Forecaster<'_> {
    /// Those that a plan is compared by. `None` if it has no forecast.
    pub(crate) fn close_figures(&self, show: &Show) -> Option<Figures> {
        Some(self.forecast_to(Precision::Close, show).ok()?.figures())
    }

    /// What each of `others` would gain over `show`, leaving out those with no forecast. A show
    /// with no forecast of its own counts as bringing nothing.
    pub(super) fn gains<K: Send>(&self, show: &Show, others: Vec<(K, Show)>) -> Vec<(K, Figures)> {
        let now = self.close_figures(show).unwrap_or_default();
        others
            .into_par_iter()
            .filter_map(|(key, other)| Some((key, self.close_figures(&other)? - now)))
            .collect()
    }

    /// What moving `performer` from `from` would gain, at each other place that can take them.
    pub(crate) fn previews(
        &self,
        show: &Show,
        performer: &PerformerId,
        from: &Place,
    ) -> Vec<(Place, Figures)> {
        let context = self.circus.context_for(show);
        let roles = context.roles.iter().map(|role| Place::Role(role.id.clone()));
        let places =
            Slot::all().map(Place::Slot).chain(roles).chain([Place::Bench]).filter(|to| to != from);
        let moved = places
            .filter_map(|to| Some((to.clone(), show.moved(performer, from, &to, &context).ok()?)));
        self.gains(show, moved.collect())
    }

    /// What each of those on the bench would gain in `place`.
    pub(crate) fn bench_for(&self, show: &Show, place: &Place) -> Vec<(PerformerId, Figures)> {
        let context = self.circus.context_for(show);
        let placed = show.bench(&context).into_iter().filter_map(|member| {
            Some((member.id.clone(), show.moved(&member.id, &Place::Bench, place, &context).ok()?))
        });
        self.gains(show, self.most_promising(placed.collect()))
    }

    /// Half for their profit and half for their chance, if there are too many `plans`.
    fn most_promising<K: Send>(&self, plans: Vec<(K, Show)>) -> Vec<(K, Show)> {
        if plans.len() <= LONGEST_BENCH {
            return plans;
        }
        let estimated = |plan: (K, Show)| {
            Some((self.forecast_to(Precision::Estimate, &plan.1).ok()?.figures(), plan))
        };
        let mut rated: Vec<_> = plans.into_par_iter().filter_map(estimated).collect();
        rated.sort_by(|(one, _), (other, _)| other.profit.total_cmp(&one.profit));
        if let Some(rest) = rated.get_mut(LONGEST_BENCH / 2..) {
            rest.sort_by(|(one, _), (other, _)| other.good_show.total_cmp(&one.good_show));
        }
        rated.into_iter().take(LONGEST_BENCH).map(|(_, plan)| plan).collect()
    }
}
