//! What a change to a plan would bring.

use rayon::prelude::*;

use super::{Figures, Forecaster, Precision};
use crate::rules::circus::{PerformerId, Place, Show, ShowContext, Slot};

/// Up to this sum of the levels on the bill, an exact figure takes no longer than a glance.
const MOST_LEVELS_FOR_QUICK_TABLES: i32 = 42;

impl Precision {
    /// The finest that is quick for this bill and those like it.
    pub(crate) fn quick_for(show: &Show, context: &ShowContext) -> Self {
        let members = show.filled_slots().filter_map(|(_, plan)| context.member(&plan.performer));
        let levels: i32 = members.map(|member| member.level.get()).sum();
        if levels <= MOST_LEVELS_FOR_QUICK_TABLES { Self::SingleEvents } else { Self::Estimate }
    }
}

impl Forecaster<'_> {
    pub(crate) fn quick_precision(&self, show: &Show) -> Precision {
        Precision::quick_for(show, &self.circus.context)
    }

    /// The finest precision that dozens of figures can be waited for in.
    pub(crate) fn careful_precision(&self, show: &Show) -> Precision {
        match self.quick_precision(show) {
            Precision::Estimate => Precision::Estimate,
            _ => Precision::Exact,
        }
    }

    /// What each of `others` would gain over `show`, leaving out those with no forecast. A show
    /// with no forecast of its own counts as bringing nothing.
    pub(crate) fn gains<K: Send>(
        &self,
        precision: Precision,
        show: &Show,
        others: Vec<(K, Show)>,
    ) -> Vec<(K, Figures)> {
        let figures = |show: &Show| Some(self.forecast_to(precision, show).ok()?.figures());
        let now = figures(show).unwrap_or_default();
        others
            .into_par_iter()
            .filter_map(|(key, other)| Some((key, figures(&other)? - now)))
            .collect()
    }

    /// What moving `performer` from `from` would gain, at each other place that can take them.
    pub(crate) fn previews(
        &self,
        precision: Precision,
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
        self.gains(precision, show, moved.collect())
    }

    /// What each of those on the bench would gain in `place`.
    pub(crate) fn bench_for(
        &self,
        precision: Precision,
        show: &Show,
        place: &Place,
    ) -> Vec<(PerformerId, Figures)> {
        let context = self.circus.context_for(show);
        let placed = show.bench(&context).into_iter().filter_map(|member| {
            Some((member.id.clone(), show.moved(&member.id, &Place::Bench, place, &context).ok()?))
        });
        self.gains(precision, show, placed.collect())
    }
}
