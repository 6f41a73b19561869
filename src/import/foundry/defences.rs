//! Immunities, weaknesses and resistances, from a stat block and from rules.

use super::{
    engine::{ChangeMode, Engine, RuleElement},
    switches,
};
use crate::{
    import::{Node, draft::Draft},
    rules::character::{Defence, Defences},
};

/// The immunities that come with a trait, and that newer stat blocks therefore leave out.
const BY_TRAIT: [(&str, &str); 2] = [
    ("mindless", "mental"),
    (
        "construct",
        "bleed, death effects, disease, healing, nonlethal attacks, poison, spirit, vitality, void",
    ),
];

pub(super) fn read(engine: &Engine<'_>, draft: &mut Draft) {
    let actor = engine.actor;
    let mut stated = std::mem::take(&mut draft.sheet.build.defences);
    let (immunities, old) = (actor.at("attributes.immunities"), actor.at("traits.di"));
    let listed = immunities.items().map(|entry| entry.at("type").text());
    for name in listed.chain(old.texts()).chain(old.at("custom").texts()) {
        add(&mut stated, "Immunity", Defence::new(words(name), 0));
    }
    for (name, immunities) in BY_TRAIT {
        if actor.is_npc() && engine.has(&format!("self:trait:{name}")) {
            immunities.split(", ").for_each(|to| add(&mut stated, "Immunity", Defence::new(to, 0)));
        }
    }
    for (key, paths) in [
        ("Weakness", ["attributes.weaknesses", "traits.dv"]),
        ("Resistance", ["attributes.resistances", "traits.dr"]),
    ] {
        for entry in actor.system.first_of(&paths).items() {
            let defence = Defence::new(words(entry.at("type").text()), entry.or_zero());
            add(
                &mut stated,
                key,
                Defence { except: exceptions(entry.at("exceptions")), ..defence },
            );
            if entry.at("doubleVs").texts().next().is_some()
                || entry.at("exceptions").text().contains("double")
            {
                draft.leave_out("When a resistance is doubled", &words(entry.at("type").text()));
            }
        }
    }
    if let Some(hardness @ 1..) = actor.at("attributes.hardness").number() {
        add(&mut stated, "Resistance", Defence::new("all", hardness));
    }
    draft.sheet.build.defences = stated;
    for key in ["Immunity", "Weakness", "Resistance"] {
        engine.rules(key).for_each(|rule| apply(engine, rule, draft));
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
    let defences = match switches::only_effect(&when) {
        Some(only) => &mut switches::effect(engine.actor, only, draft).defences,
        None if when.is_empty() => &mut draft.sheet.build.defences,
        None => &mut switches::new_switch(rule.name(), &when, draft).defences,
    };
    for to in names {
        if rule.mode() == Some(ChangeMode::Remove) {
            defences.immunities.retain(|old| rule.key != "Immunity" || *old != to);
            defences.weaknesses.retain(|old| rule.key != "Weakness" || old.to != to);
            defences.resistances.retain(|old| rule.key != "Resistance" || old.to != to);
        } else {
            add(
                defences,
                rule.key,
                Defence { except: exceptions(rule.at("exceptions")), ..Defence::new(to, value) },
            );
        }
    }
}

/// Of two to the same thing, the higher stays.
fn add(defences: &mut Defences, key: &str, new: Defence) {
    let listed = match key {
        _ if new.to.is_empty() => return,
        "Immunity" if defences.immunities.contains(&new.to) => return,
        "Immunity" => return defences.immunities.push(new.to),
        "Weakness" => &mut defences.weaknesses,
        _ => &mut defences.resistances,
    };
    match listed.iter_mut().find(|old| old.to == new.to && old.except == new.except) {
        Some(old) => old.value = old.value.max(new.value),
        None if new.value.get() > 0 => listed.push(new),
        None => {}
    }
}

fn words(slug: &str) -> String {
    slug.replace('-', " ")
}

/// A list, or in old files a phrase: `except force, ghost touch, or positive; double resistance…`.
fn exceptions(stated: Node<'_>) -> Vec<String> {
    let labels = stated.items().map(|entry| entry.at("label").text());
    let phrases = stated.texts().chain(labels).filter_map(|phrase| phrase.split(';').next());
    let names = phrases.flat_map(|phrase| phrase.split(',')).flat_map(|part| part.split(" or "));
    let names = names
        .map(|name| words(name.trim().trim_start_matches("except ").trim_start_matches("or ")));
    names.filter(|name| !name.is_empty() && !name.starts_with("double")).collect()
}
