//! A character's attributes, which newer files leave to be rebuilt from the boosts.

use super::actor::{Actor, Carried};
use crate::{
    import::{
        Node,
        draft::{Draft, modifier_of_score, resting_on},
        published::with_apex,
    },
    rules::{
        Keyword,
        character::{Attribute, Scope, Stat},
        words::list,
    },
};

/// Modifiers are counted in halves, since from +4 a boost is worth only one.
const HALF_BOOSTS_FROM: i32 = 8;
const BOOSTS_AT_A_TIME: usize = 4;

pub(super) fn read(actor: &Actor<'_>, draft: &mut Draft) {
    let key =
        key_attribute(actor).or_else(|| Attribute::parse(actor.at("details.keyability").text()));
    draft.sheet.build.key_attribute = key.unwrap_or_default();

    let stored = actor.at("abilities");
    if stored.items().next().is_none() {
        return rebuild(actor, draft);
    }
    for &attribute in Attribute::ALL {
        let entry = stored.at(attribute.key());
        draft.set_attribute(
            attribute,
            entry.number().map_or(entry.at("mod").or_zero(), modifier_of_score),
        );
    }
}

/// A class such as the psychic leaves it to a feature.
fn key_attribute(actor: &Actor<'_>) -> Option<Attribute> {
    let slot = actor.one("class").at("keyAbility");
    let by_feature =
        || actor.items.iter().find_map(|item| chosen(item.at("subfeatures.keyOptions")));
    if slot.texts().next().is_some() { chosen(slot) } else { chosen(slot).or_else(by_feature) }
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

fn rebuild(actor: &Actor<'_>, draft: &mut Draft) {
    let ancestry = actor.one("ancestry");
    let alternate = ancestry.at("alternateAncestryBoosts");
    let printed = |key| if alternate.exists() { Node::NONE } else { ancestry.at(key) }.items();
    let slots: Vec<_> =
        printed("boosts").chain(actor.one("background").at("boosts").items()).collect();
    let key = key_attribute(actor);
    if key.is_none()
        || slots.iter().any(|&slot| slot.texts().next().is_some() && chosen(slot).is_none())
    {
        doubt_all(draft);
    }

    let mut halves = [0; 6];
    for flaw in printed("flaws").filter_map(chosen).chain(listed(ancestry.at("voluntary.flaws"))) {
        halves[flaw as usize] -= 2;
    }
    let free = listed(alternate).chain(listed(ancestry.at("voluntary.boost"))).chain(key);
    for boost in
        free.chain(slots.into_iter().filter_map(chosen)).chain(boosts_by_level(actor, draft))
    {
        halves[boost as usize] += if halves[boost as usize] >= HALF_BOOSTS_FROM { 1 } else { 2 };
    }
    let mut worn =
        actor.items.iter().filter(|item| item.carried == Carried::InUse && !item.is_uninvested());
    let apex = worn.find(|item| item.at("apex.selected").flag() == Some(true));
    let apex = apex.map_or(actor.at("build.attributes.apex"), |item| item.at("apex.attribute"));
    for (&attribute, halves) in Attribute::ALL.iter().zip(halves) {
        let modifier = i32::div_euclid(halves, 2);
        draft.set_attribute(
            attribute,
            if apex.is(attribute.key()) { with_apex(modifier) } else { modifier },
        );
    }
}

fn boosts_by_level(actor: &Actor<'_>, draft: &mut Draft) -> Vec<Attribute> {
    let by_level = actor.system.first_of(&["build.attributes.boosts", "build.abilities.boosts"]);
    let mut all = Vec::new();
    for level in [1, 5, 10, 15, 20] {
        let boosts: Vec<_> = listed(by_level.at(&level.to_string())).collect();
        // The gradual variant gives one at each of the four levels up to this one, and files them
        // here. The file does not say whether it is in use.
        let gradual = (draft.level - level + BOOSTS_AT_A_TIME as i32).max(0) as usize;
        if level <= draft.level {
            if boosts.len() < BOOSTS_AT_A_TIME {
                doubt_all(draft);
            }
        } else if (1..=gradual).contains(&boosts.len()) {
            let text = format!(
                "The level {level} boosts to {} are counted now, as with gradual attribute boosts.",
                list(&boosts)
            );
            draft.doubt(text, boosts.iter().flat_map(|&boost| resting_on(boost)));
        } else {
            continue;
        }
        all.extend(boosts);
    }
    all
}

fn doubt_all(draft: &mut Draft) {
    let about =
        [Stat::AllChecks, Stat::Ac, Stat::HitPoints, Stat::Damage, Stat::ClassDc, Stat::SpellDc];
    draft.doubt("Some attribute boosts are not chosen in the file.", about.map(Scope::from));
}
