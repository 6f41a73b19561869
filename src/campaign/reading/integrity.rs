//! What a campaign from outside must get right before the app works on it.

use std::{collections::HashSet, hash::Hash, sync::Arc};

use crate::{
    campaign::{Campaign, MOST_PERFORMERS, MOST_SHOWS, troupe::MOST_ROLES},
    rules::{
        Bonus, Keyword, Score,
        circus::{
            Act, Influence, Night, PerformerId, Role, Show, ShowContext, Slot, Trick, Verdict,
        },
        season::SeasonTables,
        words::{clipped, count, join},
    },
};

/// Bounds the sums that effects go into.
const MOST_EFFECTS: usize = 100_000;
/// Room for every role and every slot.
const MOST_IN_A_NIGHT: usize = 2 * MOST_ROLES;

impl Campaign {
    /// Broken references and passed limits, each with the path to its value.
    pub(crate) fn errors(&self) -> Vec<String> {
        for (key, what, found, limit) in [
            ("performers", "performers", self.troupe.len(), MOST_PERFORMERS),
            ("shows", "shows", self.shows.len(), MOST_SHOWS),
            ("custom_roles", "roles", self.roles.own().len(), MOST_ROLES),
        ] {
            if found > limit {
                return vec![format!("{key}: the limit is {limit} {what}")];
            }
        }
        if self.is_character_file() && (self.troupe.len() != 1 || !self.shows.is_empty()) {
            return vec!["handed_out: a character file holds one character, and no shows".into()];
        }
        let mut errors = Vec::new();
        let mut ids = HashSet::new();
        for (index, performer) in self.troupe.iter().enumerate() {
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
        for (index, role) in self.roles.own().iter().enumerate() {
            if !role_ids.insert(&role.id) {
                errors.push(format!(
                    "custom_roles[{index}].id: two roles have the id “{}”",
                    role.id.as_str()
                ));
            }
        }
        if self.roles.own().iter().map(|role| role.effects.len()).sum::<usize>() > MOST_EFFECTS {
            errors.push(format!("custom_roles: the limit is {MOST_EFFECTS} effects"));
        }
        let roles = self.roles.all();
        for (index, show) in self.shows.iter().enumerate() {
            let found = match &show.night {
                Some(night) => night_errors(show, night),
                None => show_errors(show, &ids, &roles),
            };
            errors.extend(found.iter().map(|error| format!("shows[{index}].{error}")));
            errors.extend(
                other_plans_errors(show, &ids, &roles)
                    .map(|error| format!("shows[{index}].{error}")),
            );
        }
        errors.extend(self.table_errors());
        errors.extend(self.encounters.errors());
        errors
    }

    fn table_errors(&self) -> Vec<String> {
        let (events, upgrades) = (self.tables.events(), self.tables.upgrades());
        let sizes = [
            ("advertisements", self.tables.advertisements().len()),
            ("events", events.len()),
            ("upgrades", upgrades.len()),
        ];
        let too_long = sizes.into_iter().filter(|(_, rows)| *rows > SeasonTables::MOST_ROWS);
        let mut errors: Vec<_> = too_long
            .map(|(table, _)| {
                format!("tables.{table}: the limit is {} rows", SeasonTables::MOST_ROWS)
            })
            .collect();
        let rows = events.iter().map(|event| (&event.id, &event.effects));
        let mut ids = HashSet::new();
        for (id, effects) in
            rows.chain(upgrades.iter().map(|upgrade| (&upgrade.id, &upgrade.effects)))
        {
            if !ids.insert(id) {
                errors.push(format!("tables: two rows have the id “{}”", id.as_str()));
            }
            if effects.len() > Influence::MOST_EFFECTS {
                errors.push(format!(
                    "tables: “{}” is past the limit of {} effects",
                    id.as_str(),
                    Influence::MOST_EFFECTS
                ));
            }
        }
        errors
    }

    /// Puts right what has only one meaning, and says what it changed.
    pub(crate) fn repair(&mut self) -> Vec<String> {
        let mut warnings = Vec::new();
        for performer in self.troupe.iter_mut() {
            if performer.has_sheet && !performer.modifiers.is_empty() {
                warnings.push(format!(
                    "{} has a sheet, so the modifiers beside it are not used.",
                    performer.creature.name
                ));
            }
            let Some(trick) = &mut performer.trick else { continue };
            if drop_repeats(&mut trick.checks) | drop_repeats(&mut trick.traits) {
                warnings.push(format!(
                    "{}’s trick lists a check or a trait twice; it counts once.",
                    performer.creature.name
                ));
            }
            for (gained, reason) in trick.add_mandatory_traits() {
                warnings.push(format!(
                    "{}’s trick gains the {gained} trait, since {reason}.",
                    performer.creature.name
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

/// A show that has started answers to its own copy of the roster.
fn night_errors(show: &Show, night: &Night) -> Vec<String> {
    let ShowContext { members, roles, influences, .. } = &night.context;
    let effects: usize = roles.iter().chain(influences).map(|source| source.effects.len()).sum();
    if night.entries.len() > Night::MOST_ENTRIES {
        return vec![format!("night.deeds: the limit is {} deeds", Night::MOST_ENTRIES)];
    } else if effects > MOST_EFFECTS || members.len().max(roles.len()) > MOST_IN_A_NIGHT {
        return vec![format!(
            "night.setting: the limit is {MOST_EFFECTS} effects, and {MOST_IN_A_NIGHT} performers or roles"
        )];
    }
    // The copy has only those with a place, and a plan may name others.
    let ids = members.iter().map(|member| &member.id).chain(show.others_named()).collect();
    let mut errors = show_errors(show, &ids, roles);
    errors.extend(night.verdict.iter().flat_map(result_errors));
    if night.finished.is_none() && night.on_paper.is_some() {
        errors.push("night.finished: a show played on paper is a finished one".into());
    } else if night.finished.is_none() && night.verdict.is_some() {
        errors.push("night.finished: a show with a result is a finished one".into());
    } else if night.finished.is_some() && night.verdict.is_none() && night.judge(show).is_none() {
        errors.push("night.deeds: the show is finished, but they do not reach its end".into());
    }
    errors
}

fn result_errors(verdict: &Verdict) -> Vec<String> {
    let largest_prestige = i64::from(*Bonus::RANGE.end());
    let numbers = [
        ("payout", verdict.payout, 0..=Verdict::LARGEST_PAYOUT),
        ("prestige", verdict.prestige.into(), -largest_prestige..=largest_prestige),
        ("carry_over", verdict.carry_over.into(), 0..=i64::from(*Score::RANGE.end())),
    ];
    let mut errors = Vec::new();
    for (key, value, range) in numbers {
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            errors.push(format!("night.result.{key}: expected a number from {least} to {most}"));
        }
    }
    errors
}

fn other_plans_errors(
    show: &Show,
    performers: &HashSet<&PerformerId>,
    roles: &[Role],
) -> impl Iterator<Item = String> {
    let mut errors = Vec::new();
    if show.other_plans.len() >= Show::MOST_PLANS {
        errors.push(format!("other_plans: the limit is {} plans in all", Show::MOST_PLANS));
    } else if show.night.is_none() && !show.other_plans.is_empty() {
        let mut others = show.with_each_plan();
        others.remove(show.chosen_position());
        for (index, other) in others.iter().enumerate() {
            let found = show_errors(other, performers, roles).into_iter();
            errors.extend(found.map(|error| format!("other_plans[{index}].{error}")));
        }
    }
    if show.night.is_none() && show.usual_plan.is_some() {
        let found = show_errors(&show.as_usual(), performers, roles).into_iter();
        errors.extend(found.map(|error| format!("usual_plan.{error}")));
    }
    errors.into_iter()
}

fn show_errors(show: &Show, performers: &HashSet<&PerformerId>, roles: &[Role]) -> Vec<String> {
    let mut errors = Vec::new();
    let mut references: Vec<_> = show.away.iter().map(|id| ("away".to_owned(), id)).collect();
    for (role, id) in &show.roles {
        let path = format!("roles.{}", role.as_str());
        if !roles.iter().any(|known| known.id == *role) {
            let expected = join(roles.iter().take(30).map(|role| clipped(role.id.as_str())), ", ");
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
