//! What a campaign from outside must get right before the app works on it.

use std::{collections::HashSet, hash::Hash, sync::Arc};

use super::Campaign;
use crate::rules::{
    Keyword,
    circus::{Act, PerformerId, Role, Show, Slot, Trick},
    words::{count, join},
};

/// Bounds the sums that effects go into.
const MOST_EFFECTS: usize = 100_000;

impl Campaign {
    /// Broken references and passed limits, each with the path to its value.
    pub(crate) fn errors(&self) -> Vec<String> {
        let mut errors = Vec::new();
        let mut ids = HashSet::new();
        for (index, performer) in self.performers.iter().enumerate() {
            if !ids.insert(&performer.id) {
                errors.push(format!(
                    "performers[{index}].id: two performers have the id “{}”",
                    performer.id
                ));
            }
            if performer.trick.as_ref().is_some_and(|trick| trick.checks.len() > Trick::MOST_CHECKS)
            {
                errors.push(format!(
                    "performers[{index}].trick.checks: the limit is {} checks",
                    Trick::MOST_CHECKS
                ));
            }
        }
        let mut role_ids = HashSet::new();
        for (index, role) in self.custom_roles.iter().enumerate() {
            if !role_ids.insert(&role.id) {
                errors.push(format!(
                    "custom_roles[{index}].id: two roles have the id “{}”",
                    role.id.as_str()
                ));
            }
        }
        if self.custom_roles.iter().map(|role| role.effects.len()).sum::<usize>() > MOST_EFFECTS {
            errors.push(format!("custom_roles: the limit is {MOST_EFFECTS} effects"));
        }
        let roles = self.roles();
        for (index, show) in self.shows.iter().enumerate() {
            errors.extend(
                show_errors(show, &ids, &roles)
                    .iter()
                    .map(|error| format!("shows[{index}].{error}")),
            );
        }
        errors
    }

    /// Puts right what has only one meaning, and says what it changed.
    pub(crate) fn repair(&mut self) -> Vec<String> {
        let mut warnings = Vec::new();
        for performer in self.performers.iter_mut().map(Arc::make_mut) {
            if performer.sheet.is_some() && !performer.modifiers.is_empty() {
                warnings.push(format!(
                    "{} has a sheet, so the plain modifiers are not used.",
                    performer.name
                ));
            }
            let Some(trick) = &mut performer.trick else { continue };
            if drop_repeats(&mut trick.checks) | drop_repeats(&mut trick.traits) {
                warnings.push(format!(
                    "{}’s trick lists a check or a trait twice; it counts once.",
                    performer.name
                ));
            }
            for (gained, reason) in trick.add_mandatory_traits() {
                warnings.push(format!(
                    "{}’s trick gains the {gained} trait, since {reason}.",
                    performer.name
                ));
            }
        }
        for show in self.shows.iter_mut().map(Arc::make_mut) {
            for slot in Slot::all() {
                let plan = show.set_slot(slot, None);
                show.set_slot(slot, plan);
            }
        }
        warnings
    }
}

fn drop_repeats<T: Clone + Eq + Hash>(items: &mut Vec<T>) -> bool {
    let (before, mut seen) = (items.len(), HashSet::new());
    items.retain(|item| seen.insert(item.clone()));
    items.len() < before
}

fn show_errors(show: &Show, performers: &HashSet<&PerformerId>, roles: &[Role]) -> Vec<String> {
    let mut errors = Vec::new();
    let mut references: Vec<_> = show.away.iter().map(|id| ("away".to_owned(), id)).collect();
    for (role, id) in &show.roles {
        let path = format!("roles.{}", role.as_str());
        if !roles.iter().any(|known| known.id == *role) {
            let expected = join(roles.iter().take(30).map(|role| role.id.as_str()), ", ");
            errors.push(format!(
                "{path}: “{}” is not a role; expected one of {expected}",
                role.as_str()
            ));
        }
        references.push((path, id));
    }
    for act in Act::all() {
        let (key, plan, slots) = (act.key(), show.act(act), act.slots().iter().count());
        if plan.slots.iter().skip(slots).any(Option::is_some) {
            errors.push(format!("{key}.slots: the {act} has only {}", count(slots, "slot")));
        }
        references.extend(
            plan.ringmaster.performer.iter().map(|id| (format!("{key}.ringmaster.performer"), id)),
        );
    }
    for (slot, plan) in show.filled_slots() {
        let path = |field| format!("{}.slots[{}].{field}", slot.act().key(), slot.position());
        references.push((path("performer"), &plan.performer));
        references.extend(plan.costar.iter().map(|id| (path("costar"), id)));
    }
    let dangling = references.into_iter().filter(|(_, id)| !performers.contains(id));
    errors.extend(dangling.map(|(path, id)| format!("{path}: no performer has the id “{id}”")));
    errors
}
