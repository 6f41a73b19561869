//! Puts terms on the sheet: as modifiers, switched off if they are situational, or in effects.

use super::{
    actor::{Actor, ActorItem, slug},
    engine::Circumstance,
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
            match &term.when[..] {
                [only] if only.effect().is_some() => {
                    effect(actor, only, draft).modifiers.push(unnamed(modifier));
                }
                when => {
                    let (off, when) = (!hold_now(when), in_words(when));
                    draft.sheet.build.modifiers.push(NamedModifier { off, when, ..modifier });
                }
            }
        }
        for (term, stat, forms) in self.on_strikes {
            let choices = chosen_strikes(&forms, &draft.sheet.build);
            let (switch, when) = match &term.when[..] {
                [only] if only.effect().is_some() => (effect(actor, only, draft), String::new()),
                when => (draft.effect(&switch_name(&term), hold_now(when)), in_words(when)),
            };
            for strikes in choices {
                if term.is_modifier() {
                    let modifier = unnamed(term.as_modifier(vec![stat.into()]));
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

/// With the toggle that it hangs on, if that has another name: `Precise Strike (finisher)`.
fn switch_name(term: &RuleTerm) -> String {
    let is_toggle = |one: &&Circumstance| one.is_on.is_some() && !one.option.contains(':');
    let is_named =
        |one: &Circumstance| one.option.split('-').any(|word| slug(&term.name).contains(word));
    match term.when.iter().find(is_toggle) {
        Some(toggle) if !is_named(toggle) => {
            format!("{} ({})", term.name, toggle.option.replace('-', " "))
        }
        _ => term.name.clone(),
    }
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
fn in_words(circumstances: &[Circumstance]) -> String {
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
