//! Runes, materials and specialization, from either kind of export.

use super::*;

fn item(kind: &str, name: &str, system: Value) -> Value {
    json!({ "name": name, "type": kind, "system": system })
}

fn feat(rules: Value) -> Value {
    item("feat", "Drill", json!({ "rules": rules }))
}

/// The barbarian (level 7, Str +4, Dex +2), with a change to the item of this type.
fn barbarian(kind: &str, key: &str, value: Value) -> Arrival {
    edited(BARBARIAN, |file| {
        let mut items = file["items"].as_array_mut().unwrap().iter_mut();
        items.find(|item| item["type"] == kind).unwrap()["system"][key] = value;
    })
}

/// The wizard (level 5, Str −1, Dex +3), with a simple d6 weapon named Tool.
fn wizard_with(mut system: Value, rules: Value) -> Arrival {
    system["category"] = json!("simple");
    system["damage"] = json!({ "dice": 1, "die": "d6", "damageType": "piercing" });
    with_items(CHARACTER, [item("weapon", "Tool", system), feat(rules)])
}

/// The druid (level 5, Str −1, Dex +3) in other armour, with these features.
fn druid_in(armor: Value, specials: Value) -> Arrival {
    changed(|build| (build["armor"], build["specials"]) = (json!([armor]), specials))
}

fn resistances(arrival: &Arrival) -> Vec<String> {
    build(arrival).defences.resistances.iter().map(ToString::to_string).collect()
}

fn shield(arrival: &Arrival) -> (i32, i32) {
    build(arrival).shield.as_ref().map(|shield| (shield.hardness.get(), shield.hp.get())).unwrap()
}

#[test]
fn armour_runes_apply_or_are_marked() {
    let with = |runes: Value| barbarian("armor", "runes", json!({ "property": runes }));
    let warded = with(json!(["greaterFireResistant", "majorSlick", "raiment"]));
    assert_eq!((resistances(&warded), warded.to_confirm().count()), (vec!["fire 10".into()], 0));
    assert!(
        situational(&warded).contains(&"Slick: +3 item to Acrobatics: to Escape or Squeeze".into())
    );
    assert!(is_marked(&with(json!(["jangling"])), "ac"));

    let runes = json!(["Shadow (Greater)", "Energy-Resistant (Cold)"]);
    let wren = druid_in(
        json!({ "name": "Padded", "prof": "light", "worn": true, "runes": runes }),
        json!([]),
    );
    assert_eq!((totals(&wren, "stealth")[2], resistances(&wren)), (3 + 2, vec!["cold 5".into()]));
}

#[test]
fn a_material_applies_or_is_marked() {
    let made_of = |kind, name: &str| {
        barbarian(kind, "material", json!({ "type": name, "grade": "standard" }))
    };
    // Standard cold iron is 7 and 28, and the minor rune brings it to its limits.
    assert_eq!(shield(&made_of("shield", "cold-iron")), (8, 64));
    assert_eq!(shield(&made_of("shield", "adamantine")), (10, 64));
    assert_eq!(made_of("shield", "siccatite").to_confirm().count(), 1);
    assert!(is_marked(&made_of("weapon", "siccatite"), "damage"));
    assert!(is_marked(&made_of("armor", "dragonhide"), "will"));

    let buckler = json!({ "name": "Buckler", "prof": "shield", "mat": "Mithral (High-Grade)" });
    assert_eq!(shield(&druid_in(buckler, json!([]))), (6, 24));
}

#[test]
fn a_blessing_on_a_shield_that_has_the_rune_adds_hardness() {
    let sturdy = json!({ "name": "Sturdy Shield (Minor)", "prof": "shield" });
    assert_eq!(shield(&druid_in(sturdy, json!(["Blessed Shield"]))), (9, 64));
}

#[test]
fn features_reach_heavy_armour_from_pathbuilder() {
    let plate = json!({ "name": "Full Plate", "prof": "heavy", "worn": true, "pot": 1 });
    let plain = druid_in(plate.clone(), json!([]));
    let wren = druid_in(plate, json!(["Armor Expertise", "Armored Stealth", "Mighty Bulwark"]));
    assert_eq!(resistances(&wren), ["slashing 3"]);
    let [before, after] = [&plain, &wren].map(|one| totals(one, "stealth, reflex"));
    assert_eq!([after[2] - before[2], after[3] - before[3]], [1, 4 - 3]);
}

#[test]
fn a_weapons_traits_and_runes_add_their_damage() {
    let damage = |system| strike(&wizard_with(system, json!([])), "Tool");
    let gun = json!({ "range": 30, "traits": { "value": ["scatter-10", "kickback"] } });
    assert_eq!(damage(gun), "8/3 1d6 + 1 piercing + 1 splash piercing");
    let saw = json!({ "traits": { "value": ["tearing"] } });
    assert_eq!(damage(saw), "6/1 1d6 − 1 piercing + 1 persistent bleed");
    let runes = json!({ "runes": { "striking": 1, "property": ["shockwave", "merciful"] } });
    assert_eq!(damage(runes), "6/1 2d6 − 1 piercing + 2 splash bludgeoning, nonlethal");
}

#[test]
fn critical_specialization_goes_by_the_group() {
    let with = |group: &str, predicate: Value| {
        let rules = json!([{ "key": "CriticalSpecialization", "predicate": predicate }]);
        wizard_with(json!({ "group": group, "runes": { "potency": 1 } }), rules)
    };
    assert!(
        critical(&with("knife", json!([])), "Tool").ends_with("1d6 + 1 persistent bleed, critical")
    );
    assert!(!critical(&with("knife", json!(["item:group:axe"])), "Tool").contains("bleed"));
    let raging =
        serde_json::to_string(&build(&with("flail", json!(["self:effect:rage"]))).strikes).unwrap();
    assert!(raging.contains("(rage): Reflex against class DC, or Prone"), "{raging}");
    let sword = build(&with("sword", json!([]))).strikes[1].critical_hit.effects[0].summary();
    assert_eq!(sword, "Off-guard; for 1 round");

    let fighter = changed(|build| {
        build["weapons"] = json!([{ "name": "Greatpick", "prof": "martial", "die": "d10" }]);
        (build["specials"], build["proficiencies"]["martial"]) =
            (json!(["Fighter Weapon Mastery"]), json!(6));
    });
    assert!(critical(&fighter, "Greatpick").ends_with("1d12 piercing + 2 piercing, critical"));
}

#[test]
fn an_unidentified_item_keeps_its_secret_and_gives_its_bonus() {
    let rules = json!([
        { "key": "FlatModifier", "selector": "will", "value": 1, "label": "Doomcloak" },
        { "key": "FlatModifier", "selector": "stealth", "value": 1, "predicate": ["doomcloak"] },
        { "key": "Novelty", "selector": "reflex" },
    ]);
    for (seeming, shown) in [("Grey cloak", "Grey cloak"), ("", "Unidentified item")] {
        let secret = json!({ "status": "unidentified", "unidentified": { "name": seeming } });
        let cloak =
            item("equipment", "Doomcloak", json!({ "identification": secret, "rules": rules }));
        let ilse = with_items(CHARACTER, [cloak]);
        let all = format!("{} {:?}", json!(ilse.performer), ilse.left_out);
        assert!(all.contains(shown) && !all.to_lowercase().contains("doomcloak"), "{all}");
        assert_eq!(totals(&ilse, "will")[2], 11);
    }
}

#[test]
fn a_container_lightens_what_is_in_it() {
    let carried = |container: Value| {
        let mut pack = item("backpack", "Pack", json!({ "bulk": { "value": 0, "ignored": 2 } }));
        pack["_id"] = json!("pack");
        let anvil =
            item("equipment", "Anvil", json!({ "bulk": { "value": 3 }, "containerId": container }));
        build(&with_items(CHARACTER, [pack, anvil])).bulk_carried().whole()
    };
    assert_eq!(carried(Value::Null) - carried(json!("pack")), 2);
}
