//! The tables, held against the sample libraries.

use std::collections::BTreeSet;

use super::{
    armor::ARMOR,
    weapons::{STANCES, WEAPONS},
    *,
};
use crate::{
    import::{Node, tests::samples},
    rules::{Keyword, dice::DamageType},
};

fn entry(kind: &str, name: &str) -> Node<'static> {
    let bare = |name| plain(name).trim_end_matches("armor").to_owned();
    let found = samples::of_type(kind).find(|entry| bare(entry.at("name").text()) == bare(name));
    found.unwrap_or_else(|| panic!("the library has no {name}")).at("system")
}

fn light_items(system: Node<'_>) -> i32 {
    (10.0 * system.at("bulk").decimal().unwrap()).round() as i32
}

fn rules_with<'a>(system: Node<'a>, key: &str) -> impl Iterator<Item = Node<'a>> {
    system.at("rules").items().filter(move |rule| rule.at("key").is(key))
}

/// Without those that say only who uses it, or what it is fixed to.
fn of_play<'a>(traits: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    const OTHERS: &str = "attached-to-shield dwarf elf gnome goblin halfling orc unarmed";
    traits
        .filter(|name| {
            !OTHERS.split(' ').any(|other| other == *name) && !name.starts_with("reload")
        })
        .collect()
}

#[test]
#[ignore = "reads the sample libraries"]
fn sampled_weapons_agree() {
    // A shield bash is no item.
    for known in WEAPONS.iter().filter(|known| known.name != "Shield Bash") {
        let system = entry("weapon", known.name);
        let die = system.at("damage.die").text().trim_start_matches('d').parse().unwrap_or(0);
        let kind = DamageType::read(system.at("damage.damageType").text()).unwrap();
        assert_eq!(
            (known.die, known.damage_type, known.range, known.bulk, known.group),
            (
                die,
                kind,
                system.at("range").or_zero(),
                light_items(system),
                system.at("group").text()
            ),
            "{}",
            known.name
        );
        assert_eq!(of_play(known.traits()), of_play(system.at("traits").texts()), "{}", known.name);
    }
    for (feat, known) in STANCES {
        let stance = format!("Stance: {}", feat.replace("Initiate", "Stance"));
        let rule = rules_with(entry("effect", &stance), "Strike").next().unwrap();
        assert_eq!(
            (&*format!("d{}", known.die), known.damage_type.key(), known.range),
            (
                rule.at("damage.base.die").text(),
                rule.at("damage.base.damageType").text(),
                rule.at("range.increment").or_zero()
            ),
            "{feat}"
        );
        assert_eq!(of_play(known.traits()), of_play(rule.at("traits").texts()), "{feat}");
    }
}

#[test]
#[ignore = "reads the sample libraries"]
fn sampled_armour_and_shields_agree() {
    for (name, group, numbers, _) in ARMOR {
        let (system, known) = (entry("armor", name), KnownArmor::named(name).unwrap());
        let stated =
            ["acBonus", "dexCap", "checkPenalty", "strength"].map(|key| system.at(key).or_zero());
        assert_eq!((&numbers[..4], numbers[4]), (&stated[..], light_items(system)), "{name}");
        assert_eq!(group, system.at("group").text(), "{name}");
        for one in ["bulwark", "flexible", "hindering", "noisy", "ponderous"] {
            assert_eq!(known.has(one), system.at("traits").lists(one), "{name}, {one}");
        }
    }
    let mut compared = 0;
    for shield in samples::of_type("shield") {
        let Some(known) = KnownShield::named(shield.at("name").text()) else { continue };
        let [bonus, hardness, hp] =
            ["acBonus", "hardness", "hp.max"].map(|key| shield.at("system").at(key).or_zero());
        assert_eq!(known, KnownShield { bonus, hardness, hp }, "{}", shield.at("name").text());
        compared += 1;
    }
    assert_eq!(compared, 12);
    for rule in rules_with(entry("feat", "Armor Expertise"), "Resistance") {
        let asked: Vec<_> =
            rule.at("predicate").texts().filter_map(|one| one.rsplit(':').next()).collect();
        if let Some(known) = armor_specialization(asked[1], asked[0] == "heavy", 0) {
            assert_eq!(known.to, rule.at("type").text());
            assert!(
                rule.at("value").text().starts_with(&format!("{} +", known.value)),
                "{asked:?}"
            );
        }
    }
}

#[test]
#[ignore = "reads the sample libraries"]
fn sampled_runes_and_blasts_agree() {
    let mut compared = 0;
    for rune in samples::of_type("equipment")
        .filter(|item| item.at("system.usage").text().starts_with("etched"))
    {
        let Some(damage) = rune_damage(rune.at("name").text()) else { continue };
        let (part, text) = (&damage.parts()[0], rune.at("system.description").text());
        let is_there = text.contains(&part.formula.to_string()) && text.contains(part.kind.key());
        assert!(is_there, "{}: {damage}", rune.at("name").text());
        compared += 1;
    }
    assert!(compared >= 20, "{compared}");
    for known in BLASTS {
        let mut values =
            rules_with(entry("feat", &format!("{} Gate", known.element)), "ActiveEffectLike");
        let stated = values.find(|rule| rule.at("value.dieFaces").exists()).unwrap().at("value");
        let types: Vec<_> = stated.at("damageTypes").texts().filter_map(DamageType::read).collect();
        assert_eq!(
            (known.die, known.range, known.damage_types),
            (stated.at("dieFaces").or_zero(), stated.at("range").or_zero(), &types[..])
        );
    }
}
