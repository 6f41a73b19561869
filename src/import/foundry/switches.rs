//! Puts terms on the sheet: as modifiers, switched off if they are situational, or in effects.

use super::{
    actor::{Actor, ActorItem, slug},
    engine::{Circumstance, Engine, Truth},
    terms::RuleTerm,
};
use crate::{
    import::draft::{Draft, StrikeForm, chosen_strikes, compressed},
    rules::{
        character::{Amount, ChosenStrikes, ExtraDamage, NamedModifier, Scope, SheetEffect, Stat},
        words::{capitalised, join},
    },
};

/// Collects terms number by number, so that a rule which reaches many is listed once.
#[derive(Default)]
pub(super) struct Switches {
    on_numbers: Vec<(RuleTerm, Vec<Scope>)>,
    on_strikes: Vec<(RuleTerm, Stat, Vec<StrikeForm>)>,
}

impl Switches {
    pub(super) fn add(&mut self, terms: Vec<RuleTerm>, scope: &Scope) {
        for term in terms {
            match self.on_numbers.iter_mut().find(|(old, _)| *old == term) {
                Some((_, scopes)) => scopes.push(scope.clone()),
                None => self.on_numbers.push((term, vec![scope.clone()])),
            }
        }
    }

    pub(super) fn add_to_strike(&mut self, term: RuleTerm, stat: Stat, form: StrikeForm) {
        match self.on_strikes.iter_mut().find(|(old, to, _)| *old == term && *to == stat) {
            Some((.., forms)) => forms.push(form),
            None => self.on_strikes.push((term, stat, vec![form])),
        }
    }

    pub(super) fn put_on_sheet(mut self, actor: &Actor<'_>, draft: &mut Draft) {
        for item in actor.all("effect") {
            let option = item.effect_option();
            effect(actor, &Circumstance { option, is_on: None }, draft);
        }
        // A bonus to every strike shares the switch that it has on other numbers.
        self.on_strikes.retain(|(term, stat, forms)| {
            let is_for_all =
                chosen_strikes(forms, &draft.sheet.build) == [ChosenStrikes::default()];
            match self.on_numbers.iter_mut().find(|(other, _)| other == term && is_for_all) {
                Some((_, scopes)) => {
                    scopes.push((*stat).into());
                    false
                }
                None => true,
            }
        });
        for (term, scopes) in self.on_numbers {
            let modifier = term.as_modifier(compressed(scopes, &draft.sheet.build));
            draft.check_range(&term.name, term.value, modifier.value.get(), &modifier.to);
            if let Some(only) = only_effect(&term.when) {
                effect(actor, only, draft).modifiers.push(unnamed(modifier));
            } else if !term.against.is_empty() && term.when.len() == 1 {
                draft.sheet.build.modifiers.push(NamedModifier { with: term.against, ..modifier });
            } else {
                let (off, when) = (!hold_now(&term.when), in_words(&term.when));
                draft.sheet.build.modifiers.push(NamedModifier { off, when, ..modifier });
            }
        }
        // An effect takes its name before any other switch can.
        self.on_strikes.sort_by_key(|(term, ..)| only_effect(&term.when).is_none());
        let mut named: Vec<(&RuleTerm, String)> = Vec::new();
        for (term, stat, forms) in &self.on_strikes {
            let choices = chosen_strikes(forms, &draft.sheet.build);
            let is_alike = |(other, _): &&(&RuleTerm, String)| {
                other.name == term.name && other.when == term.when
            };
            let (switch, when) = match (only_effect(&term.when), named.iter().find(is_alike)) {
                (Some(only), _) => (effect(actor, only, draft), String::new()),
                (None, Some((_, name))) => (draft.effect(name, false), in_words(&term.when)),
                (None, None) => {
                    let switch = new_switch(&term.name, &term.when, draft);
                    named.push((term, switch.name.clone()));
                    (switch, in_words(&term.when))
                }
            };
            for strikes in choices {
                if term.is_modifier() {
                    let modifier = unnamed(term.as_modifier(vec![(*stat).into()]));
                    switch.modifiers.push(NamedModifier {
                        strikes,
                        when: when.clone(),
                        ..modifier
                    });
                } else {
                    switch.damage.push(ExtraDamage { damage: term.as_damage().into(), strikes });
                }
            }
        }
    }
}

/// Gives each effect the temporary HP that it starts with.
pub(super) fn add_temporary_hp(engine: &Engine<'_>, draft: &mut Draft) {
    for rule in engine.rules("TempHP").filter(|rule| engine.test(rule, &[]) != Some(Truth::No)) {
        let comes_once = rule.item.kind == "effect" && !rule.at("events").exists();
        match engine.number(rule, rule.at("value"), &[]) {
            Some(hp) if comes_once && engine.holds(rule, &[]) => {
                let own = Circumstance { option: rule.item.effect_option(), is_on: None };
                effect(engine.actor, &own, draft).temporary_hp = Amount::new(hp);
            }
            _ => draft.leave_out("Temporary HP, to enter as they come", rule.item.name()),
        }
    }
}

/// The effect that is all that a rule depends on, if there is one.
pub(super) fn only_effect(when: &[Circumstance]) -> Option<&Circumstance> {
    match when {
        [only] if only.effect().is_some() => Some(only),
        _ => None,
    }
}

/// An effect on the sheet for these circumstances alone. Its name says what they are if `name` is
/// taken, or is not that of its toggle: `Precise Strike (finisher)`.
pub(super) fn new_switch<'d>(
    name: &str,
    when: &[Circumstance],
    draft: &'d mut Draft,
) -> &'d mut SheetEffect {
    let is_toggle = |one: &&Circumstance| one.is_on.is_some() && !one.option.contains(':');
    let is_named = |one: &Circumstance| one.option.split('-').any(|word| slug(name).contains(word));
    let is_taken = draft.sheet.build.effects.iter().any(|effect| effect.name == name);
    let name = if is_taken || when.iter().filter(is_toggle).any(|toggle| !is_named(toggle)) {
        let besides: Vec<_> = when.iter().filter(|one| one.effect().is_none()).cloned().collect();
        format!("{name} ({})", if when.is_empty() { "always".into() } else { in_words(&besides) })
    } else {
        name.into()
    };
    draft.effect(&name, hold_now(when))
}

/// In an effect, a modifier goes by the effect's name.
fn unnamed(modifier: NamedModifier) -> NamedModifier {
    NamedModifier { name: String::new(), ..modifier }
}

fn hold_now(circumstances: &[Circumstance]) -> bool {
    circumstances.iter().all(|one| one.is_on == Some(true))
}

/// The sheet's effect for a circumstance such as `self:effect:rage`. It is on if the file has it.
pub(super) fn effect<'d>(
    actor: &Actor<'_>,
    circumstance: &Circumstance,
    draft: &'d mut Draft,
) -> &'d mut SheetEffect {
    let Some(&item) = actor.effects.get(&circumstance.option) else {
        let words = circumstance.effect().unwrap_or_default().split('-').map(capitalised);
        return draft.effect(&join(words, " "), false);
    };
    let effect = draft.effect(item.effect_name(), !item.has_expired());
    effect.rounds = Amount::new(rounds(item));
    effect
}

/// A duration of hours or days is left to the table.
fn rounds(effect: ActorItem<'_>) -> i32 {
    match effect.at("duration.unit").text() {
        "rounds" => effect.at("duration").or_zero(),
        "minutes" => effect.at("duration").or_zero() * 10,
        _ => 0,
    }
}

/// `action:seek` and `target:condition:hidden` become `seek, target hidden`.
pub(super) fn in_words(circumstances: &[Circumstance]) -> String {
    const UNSAID: [&str; 11] = [
        "action",
        "self",
        "item",
        "trait",
        "condition",
        "effect",
        "mark",
        "origin",
        "check",
        "statistic",
        "base",
    ];
    let words = |one: &Circumstance| match one.option.strip_prefix("holding:") {
        Some(_) => "in hand".into(),
        None => {
            join(one.option.split(':').filter(|part| !UNSAID.contains(part)), " ").replace('-', " ")
        }
    };
    join(circumstances.iter().map(words), ", ")
}
