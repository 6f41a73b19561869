//! A character's attributes, which newer files leave to be rebuilt from the boosts.

use super::{Actor, modifiers::amount, predicate::Facts};
use crate::{
    import::{
        Node,
        draft::{Draft, modifier_of_score},
    },
    rules::{
        Keyword,
        character::{Attribute, Stat},
    },
};

/// Modifiers are counted in halves, since from +4 a boost is worth only one.
const HALF_BOOSTS_FROM: i32 = 8;

pub(super) fn read(actor: Actor<'_>, draft: &mut Draft) {
    let key = chosen(actor.one("class").at("keyAbility"));
    let key = key.or_else(|| Attribute::parse(actor.at("details.keyability").text()));
    draft.sheet.build.key_attribute = key.unwrap_or_default();

    let stored = actor.at("abilities");
    if stored.items().next().is_none() {
        rebuild(actor, draft);
    } else {
        for &attribute in Attribute::ALL {
            let entry = stored.at(attribute.key());
            let modifier = entry.number().map_or(entry.at("mod").or_zero(), modifier_of_score);
            draft.sheet.build.set_attribute(attribute, modifier);
        }
    }
    apply_rules(actor, draft);
}

/// Rules that change `system.abilities.dex.mod` or the like, as an animal companion's do.
fn apply_rules(actor: Actor<'_>, draft: &mut Draft) {
    let facts = Facts::new(actor, draft.level);
    for (item, rule) in actor.rules("ActiveEffectLike") {
        let path = item.with_choice(rule.at("path").text());
        let Some((_, field)) = path.split_once(".abilities.") else { continue };
        let attribute = field.strip_suffix(".mod").and_then(Attribute::parse);
        let change = amount(rule.at("value"), draft.level).filter(|_| rule.at("mode").is("add"));
        match (facts.allow(rule), attribute.zip(change)) {
            (Some(false), _) => {}
            (Some(true), Some((attribute, change))) => {
                draft.sheet.build.set_attribute(attribute, draft.attribute(attribute) + change);
            }
            _ => draft.doubt(
                format!("{} may change an attribute.", item.name()),
                [Stat::Attributes.into()],
            ),
        }
    }
}

/// A slot with one option has nothing `selected`.
fn chosen(slot: Node<'_>) -> Option<Attribute> {
    let only = || match slot.texts().collect::<Vec<_>>()[..] {
        [only] => Attribute::parse(only),
        _ => None,
    };
    Attribute::parse(slot.at("selected").text()).or_else(only)
}

fn listed(list: Node<'_>) -> impl Iterator<Item = Attribute> {
    list.texts().filter_map(Attribute::parse)
}

fn rebuild(actor: Actor<'_>, draft: &mut Draft) {
    let ancestry = actor.one("ancestry");
    let alternate = ancestry.at("alternateAncestryBoosts");
    let printed = |key| if alternate.exists() { Node::NONE } else { ancestry.at(key) }.items();
    let slots: Vec<_> = printed("boosts")
        .chain(actor.one("background").at("boosts").items())
        .chain([actor.one("class").at("keyAbility")])
        .collect();
    let by_level = actor.system.first_of(&["build.attributes.boosts", "build.abilities.boosts"]);
    let levels = [1, 5, 10, 15, 20].into_iter().filter(|&level| level <= draft.level);
    let by_level: Vec<Vec<_>> =
        levels.map(|level| listed(by_level.at(&level.to_string())).collect()).collect();

    let mut halves = [0; 6];
    for flaw in printed("flaws").filter_map(chosen).chain(listed(ancestry.at("voluntary.flaws"))) {
        halves[flaw as usize] -= 2;
    }
    let free = listed(alternate).chain(listed(ancestry.at("voluntary.boost")));
    for boost in free.chain(slots.iter().copied().filter_map(chosen)).chain(by_level.concat()) {
        halves[boost as usize] += if halves[boost as usize] >= HALF_BOOSTS_FROM { 1 } else { 2 };
    }
    let apex = actor
        .items()
        .find(|item| item.is_in_use() && item.at("apex.selected").flag() == Some(true));
    let apex = apex.map_or(actor.at("build.attributes.apex"), |item| item.at("apex.attribute"));
    for (&attribute, halves) in Attribute::ALL.iter().zip(halves) {
        let modifier = i32::div_euclid(halves, 2);
        let modifier = if apex.is(attribute.key()) { (modifier + 1).max(4) } else { modifier };
        draft.sheet.build.set_attribute(attribute, modifier);
    }
    let is_open = |&slot: &Node<'_>| slot.texts().next().is_some() && chosen(slot).is_none();
    if slots.iter().any(is_open) || by_level.iter().any(|boosts| boosts.len() < 4) {
        draft.doubt("Some attribute boosts are not chosen in the file.", [Stat::Attributes.into()]);
    }
}
