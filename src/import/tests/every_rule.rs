//! No rule, rune or material of the sample libraries passes in silence. Each is put on a character
//! by itself, and must change the sheet, mark it, or be of a kind that changes no number.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::*;

/// Kinds of rule that are about tokens, chat, crafting or size, or only feed other rules.
const SILENT_KEYS: &str = "ActorTraits ChoiceSet CraftingAbility CreatureSize LoseHitPoints Note \
    RollOption TokenEffectIcon TokenLight TokenMark";
const SILENT_PATHS: &str = "flags. emitsSound flanking. reach. shield.raised languages.max crafting. \
    details.ancestry. tiebreakPriority maxAddend terrain. aliases. investiture versatileVials \
    classDCs.inventor theivery";
const SILENT_PROPERTIES: &str = "area-size badge-max description name other-tags tags";
/// The headings in the preview under which nothing is a number of the sheet.
const NO_NUMBERS: [&str; 11] = [
    "Changes to a degree of success",
    "Changes to modifiers that come and go",
    "Effects on others",
    "Extra dice on a spell",
    "Modifiers to numbers that a sheet does not have",
    "Other effects of a critical hit",
    "Other speeds that come and go",
    "Rolls that are replaced or made twice",
    "Situational bonuses to a spell’s dice",
    "Strikes that are not in the stat block",
    "Temporary HP",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Applied,
    Marked,
    Listed,
    WithoutNumbers,
    Silent,
}

fn changes_no_number(rule: Node<'_>) -> bool {
    let is_among =
        |words: &str, field| words.split_whitespace().any(|word| rule.at(field).is(word));
    let is_of_a_weapon = rule.at("itemType").is("weapon") || rule.at("key").is("AdjustStrike");
    let selector = rule.first_of(&["selector", "selectors.0"]).text();
    let is_off_the_sheet =
        selector.is_empty() || selector.contains("inline") || selector.ends_with("-lens");
    is_among(SILENT_KEYS, "key")
        || is_among(SILENT_PROPERTIES, "property")
        || SILENT_PATHS.split_whitespace().any(|part| rule.at("path").text().contains(part))
        // The item that it grants is in an export, with rules of its own.
        || (rule.at("key").is("GrantItem") && rule.at("inMemoryOnly").flag() != Some(true))
        || (rule.at("property").is("traits") && !is_of_a_weapon)
        || rule.at("slug").is("impulse")
        // Everyone has a fist, and nobody a trait that is to be taken away.
        || rule.at("fist").exists()
        || (rule.at("mode").is("remove") && is_of_a_weapon)
        || (rule.at("key").is("AdjustModifier") && is_off_the_sheet)
}

fn item(kind: &str, name: &str, system: Value) -> Value {
    json!({ "_id": name, "name": name, "type": kind, "system": system })
}

fn weapon(slug: &str, range: Value) -> Value {
    let damage = json!({ "dice": 1, "die": "d6", "damageType": "bleed" });
    item(
        "weapon",
        slug,
        json!({ "slug": slug, "category": "simple", "group": "sword", "range": range, "damage": damage }),
    )
}

fn armor(mut system: Value) -> Value {
    for (key, value) in [("acBonus", 3), ("dexCap", 1), ("checkPenalty", -3), ("speedPenalty", -10)]
    {
        system[key] = json!(value);
    }
    system["category"] = json!("light");
    item("armor", "Suit", system)
}

/// Of level 20, and trained in nothing.
fn character(items: &[Value]) -> Arrival {
    let abilities: BTreeMap<_, _> =
        ["str", "dex", "con", "int", "wis", "cha"].map(|key| (key, json!({ "mod": 1 }))).into();
    let origins = [
        item("ancestry", "Wayfolk", json!({ "hp": 1, "speed": 5 })),
        item("class", "Roustabout", json!({ "slug": "roustabout", "hp": 8, "classDC": 0 })),
    ];
    let system = json!({ "details": { "level": 20 }, "attributes": {}, "abilities": abilities });
    let items = [&origins, items].concat();
    read(
        &json!({ "name": "Odo", "type": "character", "system": system, "items": items })
            .to_string(),
    )
    .unwrap()
}

fn fate(without: &Arrival, with: &Arrival) -> Fate {
    let mut news = with.left_out.iter().filter(|line| !without.left_out.contains(line)).peekable();
    if !with.to_confirm().eq(without.to_confirm()) {
        Fate::Marked
    } else if with.performer != without.performer {
        Fate::Applied
    } else if news.peek().is_some()
        && news.all(|line| NO_NUMBERS.iter().any(|start| line.starts_with(start)))
    {
        Fate::Listed
    } else {
        Fate::Silent
    }
}

/// `rule` made to hold, with the first answer to each of its item's choices, and without what
/// tells it from others of its shape.
fn bared(rule: Node<'_>, item: Node<'_>) -> Value {
    let mut bare = rule.0.clone();
    let fields = bare.as_object_mut().unwrap();
    for key in [
        "predicate",
        "definition",
        "label",
        "text",
        "title",
        "img",
        "hideIfDisabled",
        "removeAfterRoll",
    ] {
        fields.remove(key);
    }
    if rule.at("key").is("FlatModifier") {
        fields.remove("slug");
        fields.extend(rule.at("value").number().map(|_| ("value".into(), json!(9))));
    }
    let mut text = bare.to_string();
    for choice in item.at("system.rules").items().filter(|other| other.at("key").is("ChoiceSet")) {
        if let Some(answer) = choice.at("choices.0").scalar() {
            let path = format!("flags.pf2e.rulesSelections.{}", choice.at("flag").text());
            text = text.replace(&format!("{{item|{path}}}"), &answer);
        }
    }
    json!({ "rule": serde_json::from_str::<Value>(&text).unwrap(), "is_effect": item.at("type").is("effect") })
}

fn mentions(rule: Node<'_>, words: &str) -> bool {
    let text = rule.0.to_string().to_lowercase();
    words.split(' ').any(|word| text.contains(word))
}

fn selectors(rule: Node<'_>) -> Vec<&str> {
    ["selector", "selectors"].into_iter().flat_map(|key| rule.at(key).texts()).collect()
}

/// The gear and spells that `rule` needs to act on, with small numbers or large ones.
fn items_for(rule: Node<'_>, is_small: bool) -> Vec<Value> {
    // A bonus to one type of damage needs damage of that type.
    let stated = rule.at("damageType").texts().find(|_| rule.at("key").is("FlatModifier"));
    let (kind, die) = (stated.unwrap_or("bleed"), if is_small { "d4" } else { "d12" });
    let persistent = json!({ "number": 1, "type": kind });
    let damage = json!({ "dice": 2, "die": die, "damageType": kind, "persistent": persistent });
    let mut items = Vec::new();
    if mentions(rule, "strike weapon melee ranged critical martial attacks. damage") {
        items.extend([weapon("blade", Value::Null), weapon("bow", json!(20))]);
    }
    for selector in selectors(rule) {
        let stem = ["-damage", "-attack", "-attack-roll"]
            .iter()
            .find_map(|end| selector.strip_suffix(end));
        let is_a_kind = |stem: &&str| {
            ["spell", "impulse", "blast", "inline"].iter().any(|kind| stem.contains(kind))
        };
        items.extend(stem.filter(|stem| !is_a_kind(stem)).map(|stem| weapon(stem, Value::Null)));
    }
    items.iter_mut().for_each(|weapon| weapon["system"]["damage"] = damage.clone());
    if mentions(rule, "armor resilient shield defense") {
        let (strength, runes) =
            (if is_small { 1 } else { 2 }, json!({ "potency": 1, "resilient": 1 }));
        items.push(armor(json!({ "strength": strength, "traits": ["noisy"], "runes": runes })));
        let shield = json!({ "acBonus": 2, "hardness": 3, "hp": { "max": 9 } });
        items.push(item("shield", "Lid", shield));
    }
    if mentions(rule, "spell") {
        items.push(item("spellcastingEntry", "Spells", json!({})));
        for does in ["damage", "healing"] {
            let dice = json!({ "formula": format!("2{die}"), "type": kind, "kinds": [does] });
            let system = json!({ "level": 10, "traits": ["attack"], "damage": { "0": dice } });
            items.push(item("spell", does, system));
        }
    }
    let kind = rule.at("itemType").text();
    if !["", "weapon", "armor", "shield", "spell"].contains(&kind) {
        items.push(item(kind, "Thing", json!({})));
    }
    items
}

/// The other rules that `rule` needs to act on.
fn rules_for(rule: Node<'_>, is_small: bool) -> Vec<Value> {
    let set = |path, value| json!({ "key": "ActiveEffectLike", "mode": "override", "path": path, "value": value });
    let (selectors, slug) = (selectors(rule), rule.at("slug").text());
    let mut rules = Vec::new();
    for (family, kind) in [("attacks.", "attack"), ("defenses.", "defense")] {
        if let Some((_, key)) = rule.at("path").text().trim_end_matches(".rank").split_once(family)
        {
            rules.push(
                json!({ "key": "MartialProficiency", "kind": kind, "slug": key, "value": 0 }),
            );
        }
    }
    if mentions(rule, "blast impulse") {
        let blast = json!({ "damageTypes": ["bleed"] });
        rules.push(set("flags.pf2e.kineticist.elementalBlast.air", blast));
    }
    if rule.at("property").is("category") {
        rules.push(set("system.proficiencies.defenses.light.rank", json!(1)));
    }
    let other_speeds =
        selectors.iter().filter(|one| one.ends_with("-speed") && **one != "land-speed");
    for selector in other_speeds.filter(|_| !rule.at("key").is("BaseSpeed")) {
        rules.push(json!({ "key": "BaseSpeed", "selector": selector, "value": 30 }));
    }
    let mut target = match rule.at("key").text() {
        "AdjustModifier" if !["str", "dex", "base", "resilient"].contains(&slug) => {
            json!({ "key": "FlatModifier", "value": if is_small { -4 } else { 7 } })
        }
        "DamageAlteration" if !["", "base"].contains(&slug) => {
            json!({ "key": "DamageDice", "diceNumber": 1, "dieSize": "d4" })
        }
        "Immunity" if rule.at("mode").is("remove") => {
            json!({ "key": "Immunity", "type": rule.at("type").0, "priority": 0 })
        }
        _ => return rules,
    };
    (target["selector"], target["slug"]) = (json!(selectors), json!(slug));
    rules.push(target);
    rules
}

fn fate_of_rule(bared: &Value) -> Fate {
    let kind = if bared["is_effect"] == true { "effect" } else { "feat" };
    let carrier =
        |rules: Value| item(kind, "Carrier", json!({ "level": 9, "badge": 2, "rules": rules }));
    let try_it = |rule: &Value, is_small| {
        let mut props = items_for(Node::new(rule), is_small);
        props.push(item("feat", "Props", json!({ "rules": rules_for(Node::new(rule), is_small) })));
        let with = |rules| character(&[&props[..], &[carrier(rules)]].concat());
        fate(&with(json!([])), &with(json!([rule])))
    };
    // Whatever item it is for becomes the weapon.
    let mut rule = bared["rule"].clone();
    if rule.as_object_mut().unwrap().remove("itemId").is_some() {
        let is_of_armor = "ac-bonus hardness runes-resilient speed-penalty strength category"
            .contains(Node::new(&rule).at("property").text());
        rule["itemType"] = json!(if rule["property"] == "hardness" {
            "shield"
        } else if is_of_armor {
            "armor"
        } else {
            "weapon"
        });
    }
    for own in ["{item|id}", "{item|_id}"] {
        rule = serde_json::from_str(&rule.to_string().replace(own, "blade")).unwrap();
    }
    if changes_no_number(Node::new(&bared["rule"])) {
        return Fate::WithoutNumbers;
    }
    let first = try_it(&rule, true);
    if first != Fate::Silent {
        return first;
    }
    // Its value may come to what this character has anyway.
    let mut other = rule.clone();
    other["value"] = json!(4);
    other["sameAs"] = Value::Null;
    if !other["diceNumber"].is_null() {
        other["diceNumber"] = json!(4);
    }
    try_it(&rule, false).min(try_it(&other, false))
}

#[test]
#[ignore = "reads the sample libraries"]
fn sampled_rules_are_applied_or_marked_or_change_no_number() {
    let mut shapes: BTreeMap<String, (&str, usize)> = BTreeMap::new();
    let items = samples::entries().flat_map(|entry| entry.at("items").items().chain([entry]));
    for item in items {
        for rule in item.at("system.rules").items() {
            shapes.entry(bared(rule, item).to_string()).or_insert((item.at("name").text(), 0)).1 +=
                1;
        }
    }
    let fates: Vec<_> = shapes
        .par_iter()
        .map(|(shape, _)| fate_of_rule(&serde_json::from_str(shape).unwrap()))
        .collect();
    let mut counts = BTreeMap::<_, usize>::new();
    let mut silent = Vec::new();
    for ((shape, (name, count)), fate) in shapes.iter().zip(fates) {
        *counts.entry(fate).or_default() += count;
        silent.extend((fate == Fate::Silent).then(|| format!("{name}: {shape}")));
    }
    println!("Rules in the sample libraries: {counts:?}");
    assert!(counts[&Fate::Applied] > 5_000 && silent.is_empty(), "{}", silent.join("\n"));
}

#[test]
#[ignore = "reads the sample libraries"]
fn sampled_runes_and_materials_are_applied_or_marked_or_promise_no_number() {
    // Their numbers are for allies, for another form, for a thief, or for an action of their own.
    const ELSEWHERE: &str =
        "authorized conducting fanged flickering hopeful pacifying swallow-spike";
    let gear = |is_armor: bool, key: &str, value: Value| {
        let mut gear = if is_armor { armor(json!({})) } else { weapon("blade", Value::Null) };
        gear["system"][key] = value;
        character(&[gear])
    };
    let numbers = |arrival: &Arrival| {
        let mut build = build(arrival).clone();
        build.gear.clear();
        build.strikes.iter_mut().for_each(|strike| strike.notes.clear());
        build
    };
    let mut count = 0;
    for rune in samples::of_type("equipment").map(|item| item.at("system")) {
        let (slug, usage) = (rune.at("slug").text(), rune.at("usage").text());
        let is_fundamental = ["potency", "striking", "resilient", "reinforcing"]
            .iter()
            .any(|word| slug.contains(word));
        if !usage.starts_with("etched")
            || is_fundamental
            || ELSEWHERE.split(' ').any(|name| slug.starts_with(name))
        {
            continue;
        }
        let with =
            |runes| numbers(&gear(usage.contains("armor"), "runes", json!({ "property": runes })));
        let passive = rune.at("description").text().split("Activate").next().unwrap();
        let promises = ["bonus to", "gain resistance", "additional 1d", "extra 1d"]
            .iter()
            .any(|words| passive.contains(words));
        assert!(!promises || with(json!([slug])) != with(json!([])), "{slug}");
        count += 1;
    }
    assert!(count > 80, "{count}");

    let materials: BTreeSet<_> =
        samples::entries().flat_map(|item| item.at("system.material.type").texts()).collect();
    assert!(materials.len() > 8, "{materials:?}");
    for material in materials {
        let armed = gear(false, "material", json!({ "type": material, "grade": "high" }));
        let strike = serde_json::to_string(&build(&armed).strikes[0]).unwrap();
        assert!(strike.contains(&material.replace('-', " ")), "{strike}");
    }
}

#[test]
#[ignore = "reads the sample libraries"]
fn sampled_feats_give_what_their_names_give_from_pathbuilder() {
    let mut compared = BTreeSet::new();
    for feat in samples::of_type("feat") {
        let (name, mut rules) = (feat.at("name").text(), feat.at("system.rules").items());
        let Some(rule) = rules
            .find(|rule| rule.at("key").is("FlatModifier") && rule.at("type").is("circumstance"))
        else {
            continue;
        };
        let by_name = changed(|build| build["feats"] = json!([[name]]));
        let Some(known) = build(&by_name).modifiers.iter().find(|one| one.name == name) else {
            continue;
        };
        let mut rules = json!([bared(rule, feat)["rule"]]);
        rules[0]["value"] = rule.at("value").0.clone();
        let by_rule = character(&[item("feat", name, json!({ "rules": rules }))]);
        let stated = &build(&by_rule).modifiers[0];
        assert_eq!(known.value, stated.value, "{name}");
        assert!(stated.to.iter().any(|to| known.to.iter().any(|own| own.covers(to))), "{name}");
        compared.insert(name);
    }
    assert_eq!(compared.len(), 16, "{compared:?}");

    for instinct in
        samples::of_type("feat").filter(|feat| feat.at("name").text().ends_with(" Instinct"))
    {
        let rules = instinct.at("system.rules").items().filter(|rule| rule.at("slug").is("rage"));
        let stated: Vec<_> = rules.filter_map(|rule| rule.at("value").number()).collect();
        for level in [7, 15].into_iter().filter(|_| !stated.is_empty()) {
            let barbarian = changed(|build| {
                (build["class"], build["level"]) = (json!("Barbarian"), json!(level));
                build["specials"] = json!([instinct.at("name").text()]);
                build["weapons"] =
                    json!([{ "name": "Large Horn", "prof": "unarmed", "die": "d10" }]);
            });
            let damage = build(&barbarian).effects[0].modifiers[0].value.get();
            assert!(stated.contains(&damage), "{}: {damage}", instinct.at("name").text());
        }
    }
}
