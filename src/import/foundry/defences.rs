//! Immunities, weaknesses, resistances, Hardness and fast healing, from a stat block and from rules.

use super::{
    actor::spaced,
    engine::{ChangeMode, Circumstance, Engine, RuleElement},
    switches,
};
use crate::{
    import::{Node, draft::Draft},
    rules::{
        character::{Amount, Defence, Defences},
        words::join,
    },
};

/// What a stat block calls object immunities.
const OF_AN_OBJECT: &str = "bleed death disease doomed drained fatigued healing mental nonlethal \
    paralyzed poison sickened spirit unconscious vitality void";

pub(super) fn read(engine: &Engine<'_>, draft: &mut Draft) {
    let (actor, defences) = (engine.actor, &mut draft.sheet.build.defences);
    defences.hardness = Amount::new(engine.values.number("attributes.hardness.value").unwrap_or(0));
    let old = actor.at("traits.di");
    for name in old.texts().chain(old.at("custom").texts()) {
        add(defences, "Immunity", Defence::new(words(name), 0));
    }
    for (key, paths) in [
        ("Immunity", &["attributes.immunities"][..]),
        ("Weakness", &["attributes.weaknesses", "traits.dv"]),
        ("Resistance", &["attributes.resistances", "traits.dr"]),
    ] {
        for entry in actor.system.first_of(paths).items() {
            add(defences, key, defence(words(entry.at("type").text()), entry.or_zero(), entry));
        }
    }
    // Foundry leaves these unsaid for a hazard that is a thing.
    if actor.is_hazard() && defences.hardness.get() > 0 {
        add(defences, "Immunity", Defence::new("object immunities", 0));
    }
    for key in ["Immunity", "Weakness", "Resistance"] {
        engine.rules(key).for_each(|rule| apply(engine, rule, draft));
    }
    engine.rules("FastHealing").for_each(|rule| add_fast_healing(engine, rule, draft));
}

/// With the exceptions of `stated`, which is a stat block's entry or a rule.
fn defence(to: String, value: i32, stated: Node<'_>) -> Defence {
    let mut doubled_against = exceptions(stated.at("doubleVs"));
    // Old files say it in the phrase of their exceptions.
    let phrase = stated.at("exceptions").text();
    doubled_against.extend(
        phrase.split_once("double").and_then(|(_, rest)| {
            Some(words(rest.split_once("vs")?.1.trim_matches(['.', ' ', ')'])))
        }),
    );
    Defence {
        except: exceptions(stated.at("exceptions")),
        doubled_against,
        ..Defence::new(to, value)
    }
}

fn apply(engine: &Engine<'_>, rule: &RuleElement<'_>, draft: &mut Draft) {
    let doubt = |draft: &mut Draft| {
        let (name, kind) = (rule.item.name(), rule.key.to_lowercase());
        draft.doubt(format!("The {kind} from {name} is not counted."), []);
    };
    let Some(truth) = engine.test(rule, &[]) else { return doubt(draft) };
    let Some(when) = truth.circumstances() else { return };
    let value =
        if rule.key == "Immunity" { Some(0) } else { engine.number(rule, rule.at("value"), &[]) };
    let name = |text| match engine.fill(rule, text)?.as_str() {
        "custom" => Some(format!("some damage ({})", rule.item.name())),
        other => Some(words(other)),
    };
    let names: Option<Vec<_>> = rule.at("type").texts().map(name).collect();
    let Some((names, value)) = names.zip(value) else { return doubt(draft) };
    let defences = defences_for(engine, rule.name(), &when, draft);
    for to in names {
        if rule.mode() == Some(ChangeMode::Remove) {
            let mut gone = Vec::new();
            add_immunity(&mut gone, &Defence::new(&to, 0));
            defences.immunities.retain(|old| rule.key != "Immunity" || !gone.contains(old));
            defences.weaknesses.retain(|old| rule.key != "Weakness" || old.to != to);
            defences.resistances.retain(|old| rule.key != "Resistance" || old.to != to);
        } else {
            add(defences, rule.key, defence(to, value, rule.whole()));
        }
    }
}

/// Those of the switch for these circumstances, or the creature's own if there are none.
fn defences_for<'d>(
    engine: &Engine<'_>,
    name: &str,
    when: &[Circumstance],
    draft: &'d mut Draft,
) -> &'d mut Defences {
    match switches::only_effect(when) {
        Some(only) => &mut switches::effect(engine.actor, only, draft).defences,
        None if when.is_empty() => &mut draft.sheet.build.defences,
        None => &mut switches::new_switch(name, when, draft).defences,
    }
}

/// Regeneration can be stopped, and some fast healing needs its place: each has a switch.
fn add_fast_healing(engine: &Engine<'_>, rule: &RuleElement<'_>, draft: &mut Draft) {
    let (Some(truth), Some(hp)) =
        (engine.test(rule, &[]), engine.number(rule, rule.at("value"), &[]))
    else {
        return rule.not_understood(&[], draft);
    };
    let holds_now = truth.holds_now();
    let Some(when) = truth.circumstances() else { return };
    let stopped_by = join(rule.at("deactivatedBy").texts().map(words), " or ");
    let defences = match label(rule.at("details").text()) {
        _ if switches::only_effect(&when).is_some() => defences_for(engine, "", &when, draft),
        _ if rule.at("type").is("regeneration") => {
            let until = if stopped_by.is_empty() {
                stopped_by
            } else {
                format!(" (stopped by {stopped_by})")
            };
            &mut draft.effect(&format!("Regeneration{until}"), holds_now).defences
        }
        place if !place.is_empty() => {
            &mut draft.effect(&format!("Fast healing ({place})"), false).defences
        }
        _ => defences_for(engine, "Fast healing", &when, draft),
    };
    defences.fast_healing = defences.fast_healing.max(Amount::new(hp));
}

/// Of two to the same thing, the higher stays.
fn add(defences: &mut Defences, key: &str, new: Defence) {
    let listed = match key {
        _ if new.to.is_empty() => return,
        "Immunity" => return add_immunity(&mut defences.immunities, &new),
        "Weakness" => &mut defences.weaknesses,
        _ => &mut defences.resistances,
    };
    match listed.iter_mut().find(|old| old.to == new.to && old.except == new.except) {
        Some(old) => old.value = old.value.max(new.value),
        None if new.value.get() > 0 => listed.push(new),
        None => {}
    }
}

fn add_immunity(immunities: &mut Vec<String>, new: &Defence) {
    let all = match new.to.as_str() {
        "object immunities" => OF_AN_OBJECT.split_whitespace().map(String::from).collect(),
        to if new.except.is_empty() => vec![to.into()],
        to => vec![format!("{to} (except {})", join(&new.except, " or "))],
    };
    for immunity in all {
        if !immunities.contains(&immunity) {
            immunities.push(immunity);
        }
    }
}

fn words(slug: &str) -> String {
    slug.replace('-', " ")
}

/// A label is often a key into Foundry's translations, which ends in the English words.
fn label(stated: &str) -> String {
    let key = stated.strip_prefix("PF2E.").and_then(|key| key.rsplit('.').next());
    key.map_or(stated.into(), spaced).to_lowercase()
}

/// A list, or in old files a phrase: `except force, ghost touch, or positive; double resistance…`.
fn exceptions(stated: Node<'_>) -> Vec<String> {
    let phrases = stated.texts().filter_map(|phrase| phrase.split(';').next());
    let names = phrases.flat_map(|phrase| phrase.split(',')).flat_map(|part| part.split(" or "));
    let names = names
        .map(|name| words(name.trim().trim_start_matches("except ").trim_start_matches("or ")));
    let labels = stated.items().map(|entry| label(entry.at("label").text()));
    names.chain(labels).filter(|name| !name.is_empty() && !name.starts_with("double")).collect()
}
