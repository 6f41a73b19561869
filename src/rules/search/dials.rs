//! What can be changed in a plan without moving anyone.

use std::{cmp::Reverse, iter::repeat_n};

use itertools::Itertools;

use super::judge::Judge;
use crate::rules::{
    Check, Keyword,
    circus::{ACTIONS, ClownPolicy, PerformerId, Show, ShowContext, Slot, SlotPlan, roles},
};

#[derive(Clone, Copy)]
pub(super) enum Dial {
    Roles,
    Clowns,
    Purchases,
    Checks(Slot),
    Costar(Slot),
    /// Not a dial but every move of the line-up, which tuning may have made worth another look.
    Places,
}

impl Dial {
    pub(super) fn all() -> Vec<Self> {
        let slots = Slot::all().map(Self::Checks).chain(Slot::all().map(Self::Costar));
        [Self::Roles, Self::Clowns]
            .into_iter()
            .chain(slots)
            .chain([Self::Purchases, Self::Places])
            .collect()
    }

    /// `show` with each other value that this dial can take.
    pub(super) fn variants(self, judge: &Judge<'_>, show: &Show) -> Vec<Show> {
        let context = judge.context;
        let with_slot = |slot, plan| {
            let mut variant = show.clone();
            variant.set_slot(slot, Some(plan));
            variant
        };
        let mut variants: Vec<_> = match self {
            Self::Roles => {
                let options = show
                    .roles
                    .keys()
                    .filter_map(roles::procedure)
                    .flat_map(|role| role.options(show, context));
                options.flat_map(|option| option.choices).map(|(_, show)| show).collect()
            }
            Self::Clowns => {
                ClownPolicy::ALL.iter().map(|&clowns| Show { clowns, ..show.clone() }).collect()
            }
            Self::Purchases => purchases(judge, show),
            Self::Checks(slot) => check_orders(judge, show, slot)
                .into_iter()
                .map(|plan| with_slot(slot, plan))
                .collect(),
            Self::Costar(slot) => {
                costars(judge, show, slot).into_iter().map(|plan| with_slot(slot, plan)).collect()
            }
            Self::Places => judge.line_ups.neighbours(show),
        };
        variants.retain(|variant| variant != show);
        variants
    }
}

/// `show` with one purchase more or fewer.
pub(super) fn purchases(judge: &Judge<'_>, show: &Show) -> Vec<Show> {
    let (circus, kept) = (judge.forecaster.circus, &judge.line_ups.pinned.preparation);
    let is_kept = |upgrade| {
        kept.bought()
            .filter_map(|id| circus.tables.upgrade(id))
            .any(|other| other.shares_a_line_with(upgrade))
    };
    let on_offer = circus
        .for_sale
        .iter()
        .filter(|upgrade| upgrade.counts_for_its_own_show() && !is_kept(upgrade));
    let toggled = on_offer.map(|upgrade| {
        let mut show = show.clone();
        // A purchase may need the gold. The advertisement is chosen again afterwards.
        show.preparation.advertisement = None;
        show.preparation.buy_or_return(upgrade, &circus.tables);
        show
    });
    toggled.collect()
}

/// The trick's best three checks, unless the user has set the checks of a pinned card.
fn best_checks(judge: &Judge<'_>, plan: &SlotPlan, slot: Slot) -> Vec<Check> {
    let is_set = judge.line_ups.pinned.slot(slot).is_some_and(|pinned| !pinned.checks.is_empty());
    let Some(member) = judge.context.member(&plan.performer).filter(|_| !is_set) else {
        return Vec::new();
    };
    let mut checks = member.trick_checks().to_vec();
    checks.sort_by_key(|check| {
        Reverse(member.ratings.get(check).map(|rating| rating.modifiers.total()))
    });
    checks.truncate(ACTIONS);
    checks
}

/// The default, and every run of one to three of the best checks.
fn check_orders(judge: &Judge<'_>, show: &Show, slot: Slot) -> Vec<SlotPlan> {
    let Some(plan) = show.slot(slot) else { return Vec::new() };
    let checks = best_checks(judge, plan, slot);
    if checks.is_empty() {
        return Vec::new();
    }
    let runs = |length| repeat_n(checks.iter().cloned(), length).multi_cartesian_product();
    (0..=ACTIONS).flat_map(runs).map(|checks| SlotPlan { checks, ..plan.clone() }).collect()
}

/// No Costar, and each one there could be. A Costar aids the first check, so the orders that start
/// with one that they know are tried too.
fn costars(judge: &Judge<'_>, show: &Show, slot: Slot) -> Vec<SlotPlan> {
    let Some(plan) = show.slot(slot) else { return Vec::new() };
    let mut orders = check_orders(judge, show, slot);
    orders.retain(|order| matches!(&order.checks[..], [first, second, ..] if first != second));
    let member = judge.context.member(&plan.performer);
    let checks = member.map_or(&[][..], |member| member.trick_checks());
    let mut plans = vec![SlotPlan { costar: None, ..plan.clone() }];
    for helper in show.possible_costars(slot) {
        let knows = |checks: &[Check]| known_to(judge.context, helper, checks);
        if knows(checks) {
            let reordered = orders.iter().filter(|order| knows(&order.checks[..1]));
            let aided = |plan: &SlotPlan| SlotPlan { costar: Some(helper.clone()), ..plan.clone() };
            plans.extend([plan].into_iter().chain(reordered).map(aided));
        }
    }
    plans
}

fn known_to(context: &ShowContext, helper: &PerformerId, checks: &[Check]) -> bool {
    context
        .member(helper)
        .is_some_and(|helper| checks.iter().any(|check| helper.ratings.contains_key(check)))
}
