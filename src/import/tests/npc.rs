use super::*;

/// The imp at another level, and with other attributes.
fn imp(level: i32, attributes: Value) -> Arrival {
    edited(NPC, |file| {
        file["data"]["details"]["level"] = json!({ "value": level });
        file["data"]["attributes"]["hp"] = json!({ "max": 50, "value": 50 });
        for (key, value) in attributes.as_object().unwrap() {
            file["data"]["attributes"][key] = value.clone();
        }
    })
}

fn with_strike(traits: Value, rolls: Value) -> Arrival {
    let system =
        json!({ "bonus": { "value": 9 }, "traits": { "value": traits }, "damageRolls": rolls });
    with_items(NPC, [json!({ "name": "Hook", "type": "melee", "system": system })])
}

#[test]
fn a_stat_block_keeps_its_totals() {
    let imp = read(NPC).unwrap();
    assert_eq!(totals(&imp, "perception, reflex, thievery, athletics"), [9, 15, 5, 8, 7, -2]);
    assert!(strike(&imp, &build(&imp).strikes[0].name).starts_with("8/4 1d4 + 1"));
    assert_eq!((imp.level, imp.performer.level.get(), imp.to_confirm().count()), (-1, 1, 1));
}

#[test]
fn an_attribute_that_a_stat_block_lacks_is_marked() {
    let imp = edited(NPC, |file| file["data"]["abilities"]["dex"]["mod"] = Value::Null);
    let text = "The file has no Dexterity modifier, so it is taken as +0.";
    assert!(imp.to_confirm().any(|caveat| caveat == text));
}

#[test]
fn elite_and_weak_go_by_the_level() {
    for (adjustment, level, expected) in [
        ("elite", 0, [2, 60, 17, 7]),
        ("elite", 5, [6, 70, 17, 7]),
        ("elite", 20, [21, 80, 17, 7]),
        ("weak", 1, [-1, 40, 13, 3]),
        ("weak", 5, [4, 35, 13, 3]),
        ("weak", 6, [5, 30, 13, 3]),
    ] {
        let imp = imp(level, json!({ "adjustment": adjustment }));
        assert_eq!([vec![imp.level], totals(&imp, "perception")].concat(), expected);
        assert_eq!(imp.performer.stats().unwrap().hp(), expected[1]);
    }
    let elite = imp(3, json!({ "adjustment": "elite" }));
    assert!(strike(&elite, &build(&elite).strikes[0].name).starts_with("10/6 1d4 + 3"));
}

#[test]
fn fatal_and_deadly_are_read_in_any_spelling() {
    let rolls = json!([{ "damage": "2d6+3", "damageType": "piercing" }]);
    let with = |name| critical(&with_strike(json!([name]), rolls.clone()), "Hook");
    for name in [
        "fatal-d10",
        "Fatal 1d10",
        "fatal-aim-d10",
        "fatal_D10",
        "fatald10",
        "fatal (d10)",
        "fatal-10",
    ] {
        assert_eq!(with(name), "(2d10 + 3) × 2 piercing + 1d10 piercing, critical");
    }
    for name in ["deadly-2d8", "Deadly 2d8"] {
        assert_eq!(with(name), "(2d6 + 3) × 2 piercing + 2d8 piercing, critical");
    }
}

#[test]
fn persistent_damage_is_read_wherever_it_is_said() {
    for bleeding in [
        json!({ "damage": "1d4", "damageType": "bleed", "category": "persistent" }),
        json!({ "damage": "1d4", "damageType": "persistent bleed" }),
        json!({ "damage": "1d4 persistent", "damageType": "bleed" }),
    ] {
        let imp = with_strike(
            json!([]),
            json!([bleeding, { "damage": "1d6", "damageType": "slashing" }]),
        );
        assert_eq!(strike(&imp, "Hook"), "9/4 1d6 slashing + 1d4 persistent bleed");
    }
    assert!(is_marked(&with_strike(json!([]), json!([{ "damage": "varies" }])), "damage"));
}

#[test]
fn a_skills_condition_becomes_a_switch() {
    let skill = |name, system: Value| json!({ "name": name, "type": "lore", "system": system });
    let imp = edited(NPC, |file| {
        file["data"]["skills"]["athletics"] =
            json!({ "base": 6, "special": [{ "base": 9, "label": "to Climb" }] });
        file["data"]["attributes"]["allSaves"] =
            json!({ "value": "+1 status to all saves vs. magic" });
        file["items"] = json!([
            skill(
                "Nature",
                json!({ "mod": { "value": 7 }, "variants": { "0": { "label": "+12 in forests" } } })
            ),
            skill("Lore (Juggling)", json!({ "mod": { "value": 5 } })),
        ]);
    });
    assert_eq!(totals(&imp, "athletics, nature, juggling lore")[2..], [6, 7, 5]);
    assert_eq!(
        situational(&imp),
        [
            "Athletics: +3 untyped to Athletics: to Climb",
            "Nature: +5 untyped to Nature: in forests",
            "All saves: +1 status to All saves: to all saves vs. magic"
        ]
    );
}

#[test]
fn defences_come_across_with_their_exceptions() {
    let imp = imp(
        3,
        json!({
            "immunities": [{ "type": "death-effects" }],
            "weaknesses": [{ "type": "cold-iron", "value": 3 }],
            "resistances": [{ "type": "physical", "value": 5, "exceptions": ["silver"] }],
        }),
    );
    let lists: Vec<_> =
        build(&imp).defences.lists().into_iter().map(|(_, entries)| entries).collect();
    assert_eq!(lists, ["death effects", "cold iron 3", "physical 5 (except silver)"]);
}

#[test]
fn a_spell_dc_of_0_is_a_blank() {
    let entry = |id, dc, attack| json!({ "_id": id, "name": id, "type": "spellcastingEntry", "system": { "spelldc": { "dc": dc, "value": attack } } });
    let spell =
        |id| json!({ "name": id, "type": "spell", "system": { "location": { "value": id } } });
    let imp = with_items(
        NPC,
        [
            entry("Blank", 0, 0),
            entry("Main", 20, 12),
            entry("Other", 17, 0),
            spell("Blank"),
            spell("Other"),
        ],
    );
    let stats = imp.performer.stats().unwrap();
    let numbers = |source: &str| {
        [stats.spell_attack_from(source).total(), stats.spell_dc_from(source).total()]
    };
    let by_spell: Vec<_> =
        imp.performer.sheet.spells.iter().map(|spell| numbers(&spell.source)).collect();
    assert_eq!(by_spell, [[12, 20], [7, 17]]);
    assert!(is_marked(&with_items(NPC, [entry("Blank", 0, 0), spell("Blank")]), "spell_dc"));
}
