//! Rules that change an item, or the rank with which it is used.

use super::{
    actor::{ActorItem, Carried},
    engine::{ChangeMode, Engine, KnownOptions, RuleElement},
};
use crate::{
    import::draft::Draft,
    rules::{
        Keyword, Rank,
        character::{Scope, Stat},
    },
};

/// What a predicate can ask about any item, with the traits and tags that rules give it.
pub(super) fn item_options(engine: &Engine<'_>, item: ActorItem<'_>) -> KnownOptions {
    let mut options = stated_options(engine, item);
    for rule in aimed_at(engine, item.kind, &item.id()) {
        let prefix = match property(rule) {
            "traits" => "item:trait:",
            "other-tags" => "item:tag:",
            _ => continue,
        };
        if engine.holds(rule, &[&options]) {
            let has_it = rule.mode() == Some(ChangeMode::Add);
            options.set(format!("{prefix}{}", engine.text(rule, "value")), has_it);
        }
    }
    options
}

fn stated_options(engine: &Engine<'_>, item: ActorItem<'_>) -> KnownOptions {
    let mut options = KnownOptions::default();
    options.complete(&["item:"]);
    options.add(format!("item:id:{}", item.id()));
    options.add(format!("item:slug:{}", item.slug()));
    options.add(format!("item:type:{}", item.kind));
    options.add(format!("item:category:{}", item.category()));
    options.add_all("item:group:", item.at("group").texts());
    options.add_all("item:base:", item.at("baseItem").texts());
    options.add_all("item:trait:", item.traits());
    options.add_all("item:tag:", item.at("traits.otherTags").texts());
    options.set("item:equipped", item.carried != Carried::Away);
    options.set_number("item:level", engine.level_of(item));
    options
}

/// The `ItemAlteration` rules for the item of this `kind` and `id`, whatever their predicates.
pub(super) fn aimed_at<'e>(
    engine: &'e Engine<'_>,
    kind: &str,
    id: &str,
) -> Vec<&'e RuleElement<'e>> {
    let aims = |rule: &&RuleElement<'_>| match engine.text(rule, "itemId") {
        _ if !engine.spend(4) => false,
        named if rule.at("itemId").exists() => named == id,
        _ => rule.at("itemType").is(kind),
    };
    engine.offered("ItemAlteration").filter(aims).collect()
}

/// Whether `rule` alters any item that the actor has, as the file stands.
pub(super) fn alters_something(engine: &Engine<'_>, rule: &RuleElement<'_>) -> bool {
    let id = engine.text(rule, "itemId");
    let is_aimed_at = |item: &&ActorItem<'_>| {
        if rule.at("itemId").exists() { item.id() == id } else { rule.at("itemType").is(item.kind) }
    };
    let mut items = engine.actor.items.iter().filter(is_aimed_at);
    items.any(|&item| engine.spend(20) && engine.holds(rule, &[&stated_options(engine, item)]))
}

/// The value of `rule` as a word, which may go by the level.
pub(super) fn word_of(engine: &Engine<'_>, rule: &RuleElement<'_>) -> Option<String> {
    engine.fill(rule, engine.bracket(rule, rule.at("value"), &[])?.text())
}

/// The property that a rule alters. Some have had `runes-` put before them.
pub(super) fn property<'a>(rule: &RuleElement<'a>) -> &'a str {
    rule.at("property").text().trim_start_matches("runes-")
}

fn in_force<'e>(
    engine: &'e Engine<'_>,
    item: ActorItem<'_>,
    wanted: &str,
    about: &[Scope],
    draft: &mut Draft,
) -> Vec<&'e RuleElement<'e>> {
    let mut rules = aimed_at(engine, item.kind, &item.id());
    rules.retain(|rule| property(rule) == wanted);
    rules.retain(|rule| {
        rule.is_read.set(true);
        engine.applies(rule, &[&item_options(engine, item)], about, draft)
    });
    rules
}

/// A number on `item`, as rules alter it.
pub(super) fn number(
    engine: &Engine<'_>,
    item: ActorItem<'_>,
    property: &str,
    stated: i32,
    about: &[Scope],
    draft: &mut Draft,
) -> i32 {
    let mut number = stated;
    for rule in in_force(engine, item, property, about, draft) {
        change(engine, rule, &mut number, &[], about, draft);
    }
    number
}

/// Changes `number` by the mode and value of `rule`.
pub(super) fn change(
    engine: &Engine<'_>,
    rule: &RuleElement<'_>,
    number: &mut i32,
    subject: &[&KnownOptions],
    about: &[Scope],
    draft: &mut Draft,
) {
    match rule.mode().zip(engine.decimal(rule, rule.at("value"), subject)) {
        Some((mode, value)) => *number = mode.apply(*number, value),
        None => rule.not_understood(about, draft),
    }
}

/// What a rule puts in place of a word on `item`.
pub(super) fn word(
    engine: &Engine<'_>,
    item: ActorItem<'_>,
    property: &str,
    about: &[Scope],
    draft: &mut Draft,
) -> Option<String> {
    in_force(engine, item, property, about, draft).last().map(|rule| engine.text(rule, "value"))
}

pub(super) fn traits(
    engine: &Engine<'_>,
    item: ActorItem<'_>,
    about: &[Scope],
    draft: &mut Draft,
) -> Vec<String> {
    let mut traits = item.traits().map(String::from).collect();
    for rule in in_force(engine, item, "traits", about, draft) {
        change_list(engine, rule, &mut traits);
    }
    traits
}

/// Adds the value of `rule` to `list`, or takes it out.
pub(super) fn change_list(engine: &Engine<'_>, rule: &RuleElement<'_>, list: &mut Vec<String>) {
    for word in rule.at("value").texts().filter_map(|word| engine.fill(rule, word)) {
        list.retain(|old| *old != word);
        if rule.mode() == Some(ChangeMode::Add) {
            list.push(word);
        }
    }
}

/// The best of `own` and the rank of each `MartialProficiency` that takes in the item.
pub(super) fn best_rank(
    engine: &Engine<'_>,
    own: Rank,
    item: &KnownOptions,
    stat: Stat,
    draft: &mut Draft,
) -> Rank {
    let (mut best, about) = (own, [stat.into()]);
    for rule in engine.rules("MartialProficiency") {
        if rule.at("kind").is("defense") != (stat == Stat::Ac) {
            continue;
        }
        match engine.defines(rule, &[item]) {
            Some(true) if engine.applies(rule, &[], &about, draft) => {
                let rank = match engine.text(rule, "sameAs") {
                    category if category.is_empty() => engine.values.rank(&rule.slug()),
                    category => engine.values.rank(&category),
                };
                let highest = Rank::parse(rule.at("maxRank").text()).unwrap_or(Rank::Legendary);
                best = best.max(rank.min(highest));
            }
            Some(_) => {}
            None => rule.not_understood(&about, draft),
        }
    }
    best
}
