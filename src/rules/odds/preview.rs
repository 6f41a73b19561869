//! What moving one card would do.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Cancel, Goal, Solver};
use crate::rules::circus::{LegalBill, PerformerId, Place, Show, ShowContext, Slot};

/// The change in the chance of a good show if `performer` went from `from` to each other place
/// that can take them. It is empty while the plan has no odds.
pub(crate) fn previews(
    show: &Show,
    context: &ShowContext,
    performer: &PerformerId,
    from: &Place,
    cancel: &Cancel,
) -> BTreeMap<Place, f64> {
    let roles = context.roles.iter().map(|role| Place::Role(role.id.clone()));
    let places: Vec<_> = Slot::all().map(Place::Slot).chain(roles).chain([Place::Bench]).collect();
    let chance = |to: Place| {
        let moved = show.moved(performer, from, &to, context).ok()?;
        let bill = LegalBill::new(&moved, context).ok()?;
        let (chance, _) = Solver::new(&bill, cancel).value(Goal::Success).ok()?;
        Some((to, chance))
    };
    let mut chances: BTreeMap<_, _> = places.into_par_iter().filter_map(chance).collect();
    let Some(now) = chances.remove(from) else { return BTreeMap::new() };
    chances.values_mut().for_each(|chance| *chance -= now);
    chances
}
