//! What one plan changes in another, in plain words, and what each part of that brings.

use crate::rules::{
    circus::{ACTIONS, Act, Bill, PerformerId, Place, Show, ShowContext, Slot, SlotPlan, roles},
    forecast::{Figures, Forecaster},
    words::{join, list},
};

/// One part of the difference between two plans.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) part: &'static str,
    pub(crate) lines: Vec<String>,
    /// On top of the parts before it. `None` where there was no forecast to compare with.
    pub(crate) gain: Option<Figures>,
}

/// The parts in which `new` differs from `old`.
pub(crate) fn changes(forecaster: &Forecaster<'_>, old: &Show, new: &Show) -> Vec<Change> {
    let (circus, context) = (forecaster.circus, &forecaster.circus.context_for(new));
    let with_its_play = Show { preparation: old.preparation.clone(), ..new.clone() };
    let with_its_places = placed_like(new, old);
    let mut promoted = with_its_play.clone();
    promoted.preparation.tries.clone_from(&new.preparation.tries);
    let mut advertised = promoted.clone();
    advertised.preparation.advertisement = new.preparation.advertisement;
    let in_place_of = |words: &dyn Fn(&Show) -> String| {
        let (was, is) = (words(old), words(new));
        if was == is { Vec::new() } else { vec![format!("{is} (was: {was}).")] }
    };
    let parts = [
        ("Line-up", places(old, new, context), &with_its_places),
        (
            "Checks, Costars and aims",
            ways_of_playing(&with_its_places, &with_its_play, context),
            &with_its_play,
        ),
        ("Promotion", in_place_of(&|show| circus.promotion_in_words(show)), &promoted),
        ("Advertising", in_place_of(&|show| show.preparation.advertising_in_words()), &advertised),
        ("For this show", in_place_of(&|show| circus.purchases_in_words(show)), new),
    ];

    let mut before = forecaster.close_figures(old);
    let mut changes = Vec::new();
    for (part, lines, show) in parts.into_iter().filter(|(_, lines, _)| !lines.is_empty()) {
        let after = forecaster.close_figures(show);
        changes.push(Change {
            part,
            lines,
            gain: after.zip(before).map(|(after, before)| after - before),
        });
        before = after;
    }
    changes
}

/// `old` with everyone where `new` has them. They keep their checks, and any Costar who stays.
fn placed_like(new: &Show, old: &Show) -> Show {
    let mut show = Show { roles: new.roles.clone(), ..old.clone() };
    for slot in Slot::all() {
        let plan = new.slot(slot).map(|plan| {
            let own = old.filled_slots().find(|(_, own)| own.performer == plan.performer);
            own.map_or_else(|| SlotPlan::new(plan.performer.clone()), |(_, own)| own.clone())
        });
        show.set_slot(slot, plan);
    }
    show.drop_stale_references();
    show
}

fn places(old: &Show, new: &Show, context: &ShowContext) -> Vec<String> {
    let whereabouts = |show: &Show, who: &PerformerId| {
        let places: Vec<_> = show.places_of(who).map(|place| place.describe(context)).collect();
        if places.is_empty() { Place::Bench.describe(context) } else { list(places) }
    };
    let mut people: Vec<&PerformerId> = Vec::new();
    for (_, who) in new.places().chain(old.places()) {
        if !people.contains(&who) {
            people.push(who);
        }
    }
    let was_empty = old.places().next().is_none();
    let moves = people.into_iter().filter_map(|who| {
        let (was, is) = (whereabouts(old, who), whereabouts(new, who));
        let before = if was_empty { String::new() } else { format!(" (was {was})") };
        (was != is).then(|| format!("{}: {is}{before}.", context.name_of(who)))
    });
    let reordered = Act::all().filter_map(|act| {
        let order = |show: &Show| -> Vec<_> {
            show.act(act)
                .slots
                .iter()
                .flatten()
                .map(|plan| context.name_of(&plan.performer))
                .collect()
        };
        let (was, is) = (order(old), order(new));
        let is_a_shuffle =
            was != is && was.len() == is.len() && was.iter().all(|name| is.contains(name));
        is_a_shuffle.then(|| format!("The {act} runs: {}.", join(is, ", then ")))
    });
    moves.chain(reordered).collect()
}

/// Of two plans with everyone in the same place.
fn ways_of_playing(old: &Show, new: &Show, context: &ShowContext) -> Vec<String> {
    let mut lines = Vec::new();
    let (old_bill, new_bill) = (Bill::new(old, context), Bill::new(new, context));
    for (slot, plan) in new.filled_slots() {
        let (name, checks) = (context.name_of(&plan.performer), new_bill.planned_checks(slot));
        if checks != old_bill.planned_checks(slot) {
            let stop = if checks.len() < ACTIONS { ", then stop" } else { "" };
            lines.push(format!("{name}: {}{stop}.", join(checks, ", ")));
        }
        if Some(&plan.costar) != old.slot(slot).map(|plan| &plan.costar) {
            lines.push(match &plan.costar {
                Some(helper) => format!("Costar for {name}: {}.", context.name_of(helper)),
                None => format!("No Costar for {name}."),
            });
        }
    }
    for role in new.roles.keys().filter_map(roles::procedure) {
        for (was, is) in role.options(old, context).iter().zip(role.options(new, context)) {
            if was.chosen(old) != is.chosen(new) {
                lines.push(format!("{}: {}.", is.name, is.chosen(new)));
            }
        }
    }
    if old.clowns != new.clowns {
        lines.push(format!("Send in the clowns for: {}.", new.clowns.to_string().to_lowercase()));
    }
    lines
}
