use super::*;
use crate::rules::{
    Degree,
    character::{Ability, Hazard, Stat, StatBlock},
    prose,
};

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
    assert_eq!(
        (imp.level, imp.performer.creature.level.get(), imp.to_confirm().count()),
        (-1, 1, 1)
    );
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
        imp.performer.creature.sheet.spells.iter().map(|spell| numbers(&spell.source)).collect();
    assert_eq!(by_spell, [[12, 20], [7, 17]]);
    assert!(is_marked(&with_items(NPC, [entry("Blank", 0, 0), spell("Blank")]), "spell_dc"));
}

fn action(name: &str, system: Value) -> Value {
    json!({ "name": name, "type": "action", "system": system })
}

fn lists(arrival: &Arrival) -> Vec<String> {
    let lists = arrival.performer.stats().unwrap().defences().lists().into_iter();
    lists.map(|(heading, entries)| format!("{heading}: {entries}")).collect()
}

#[test]
fn hardness_doubling_and_an_immunitys_exception_come_across() {
    let except = json!([{ "label": "PF2E.IWR.Custom.MagicalSilver" }, "force"]);
    let imp = imp(
        3,
        json!({
            "hardness": { "value": 4 },
            "immunities": [{ "type": "physical", "exceptions": ["adamantine"] }],
            "resistances": [{ "type": "all-damage", "value": 5, "exceptions": except, "doubleVs": ["non-magical"] }],
        }),
    );
    let resistance = "all damage 5 (except force or magical silver) (doubled against non magical)";
    assert_eq!(lists(&imp)[..2], ["Hardness: 4", "Immunities: physical (except adamantine)"]);
    assert!(lists(&imp).last().unwrap().ends_with(resistance), "{:?}", lists(&imp));
}

#[test]
fn regeneration_has_a_switch_and_void_healing_is_a_trait() {
    let rules = json!([
        { "key": "FastHealing", "type": "regeneration", "value": 5, "deactivatedBy": ["acid", "fire"] },
        { "key": "ActiveEffectLike", "mode": "override", "path": "system.attributes.hp.negativeHealing", "value": true },
    ]);
    let imp = with_items(NPC, [action("Knit", json!({ "rules": rules }))]);
    let healing = |imp: &Arrival| imp.performer.stats().unwrap().defences().fast_healing.get();
    assert_eq!(
        [healing(&imp), healing(&switched(&imp, "Regeneration (stopped by acid or fire)"))],
        [5, 0]
    );
    assert!(build(&imp).traits.has("void healing"));
}

#[test]
fn a_strike_has_its_weapons_substance_and_names_what_it_leads_to() {
    let system = json!({ "material": { "type": "cold-iron" }, "runes": { "property": ["ghostTouch", "flaming"] } });
    let rolls = json!([{ "damage": "1d6", "damageType": "piercing" }]);
    let line = json!({ "bonus": 9, "damageRolls": rolls, "attackEffects": { "value": ["imp-sting", "grab"] } });
    let imp = with_items(
        NPC,
        [
            json!({ "_id": "w", "name": "Hook", "type": "weapon", "system": system }),
            json!({ "name": "Hook", "type": "melee", "system": line, "flags": { "pf2e": { "linkedWeapon": "w" } } }),
            action("Itching Venom", json!({ "slug": "imp-sting" })),
        ],
    );
    let hook = build(&imp).strikes.last().unwrap();
    assert_eq!(
        (hook.riders.join(", "), strike(&imp, "Hook")),
        ("Itching Venom, Grab".into(), "9/4 1d6 piercing, cold iron, ghost touch".into())
    );
}

#[test]
fn another_forms_strike_is_listed_and_a_bonus_against_magic_applies_by_itself() {
    let damage =
        json!({ "base": { "dice": 2, "die": "d8", "modifier": 5, "damageType": "piercing" } });
    let rules = json!([
        { "key": "RollOption", "option": "hound", "toggleable": true },
        { "key": "Strike", "label": "Jaws", "attackModifier": 13, "damage": damage, "predicate": ["hound"] },
        { "key": "FlatModifier", "selector": "saving-throw", "type": "status", "value": 1, "predicate": [{ "or": ["item:magical", "arcane"] }] },
    ]);
    let imp = with_items(NPC, [action("Gifts", json!({ "rules": rules }))]);
    assert_eq!(strike(&imp, "Jaws (hound)"), "13/8 2d8 + 5 piercing");
    let against = |name: &str| {
        let traits = [name].into_iter().collect();
        imp.performer.stats().unwrap().involving(&traits).check(&"reflex".parse().unwrap()).total()
    };
    assert_eq!([against("magical"), against("fire")], [9, 8]);
}

#[test]
fn a_hazard_is_a_stat_block() {
    let system = json!({
        "attributes": { "ac": { "value": 18 }, "hardness": 6, "hp": { "max": 24, "value": 24 }, "stealth": { "value": 9, "details": "<p>(trained)</p>" } },
        "details": { "level": { "value": 2 }, "isComplex": true, "disable": "<p>Cut the rope</p>" },
        "saves": { "reflex": { "value": 4 }, "will": { "value": null } },
        "traits": { "value": ["trap"] },
    });
    let file =
        json!({ "name": "Swinging Sandbag", "type": "hazard", "system": system, "items": [] });
    let trap = read(&file.to_string()).unwrap();
    assert_eq!(
        (totals(&trap, "stealth, reflex"), trap.to_confirm().count()),
        (vec![24, 18, 9, 4], 0)
    );
    let block = build(&trap).stat_block.as_ref().unwrap();
    assert_eq!((block.hazard, &block.initiative), (Some(Hazard::Complex), &"stealth".parse().ok()));
    assert_eq!(prose::plain(&block.notes), "Stealth DC 19 (trained)\nDisable Cut the rope");
    assert!(build(&trap).traits.has("trap") && lists(&trap)[1].contains("mental"));
}

fn ability<'a>(arrival: &'a Arrival, name: &str) -> &'a Ability {
    build(arrival).feats.iter().find(|ability| ability.name == name).expect(name)
}

#[test]
fn abilities_in_shorthand_arrive_ready() {
    let text = |html: &str| json!({ "description": { "value": html } });
    let rolls = json!([{ "damage": "2d6+3", "damageType": "bludgeoning" }]);
    let mut dread = text(
        "<p>30 feet. @Check[will|dc:19]</p><p>@Localize[PF2E.NPC.Abilities.Glossary.FrightfulPresence]</p>",
    );
    (dread["rules"], dread["traits"]) =
        (json!([{ "key": "Aura", "radius": 30 }]), json!(["occult"]));
    let imp = with_items(
        NPC,
        [
            json!({ "name": "Hoof", "type": "melee", "system": { "bonus": 9, "damageRolls": rolls } }),
            action(
                "Trample",
                text(
                    "<p>Small, hoof, @Check[reflex|dc:18|basic]</p><p>@Localize[PF2E.NPC.Abilities.Glossary.Trample]</p>",
                ),
            ),
            action("Dread", dread),
            action(
                "Sneeze",
                text(
                    "<p>It deals 3d6 acid damage (@Check[reflex|dc:17|basic]). It can't sneeze again for a round.</p>",
                ),
            ),
        ],
    );
    let [trample, dread, sneeze] = ["Trample", "Dread", "Sneeze"].map(|name| ability(&imp, name));
    assert_eq!((&trample.dice, trample.limited), (&"2d6 + 3 bludgeoning".parse().ok(), false));
    assert_eq!((&sneeze.dice, sneeze.limited), (&"3d6 acid".parse().ok(), true));
    assert_eq!((&trample.recharge, &sneeze.recharge), (&None, &Some(1.into())));
    assert_eq!(dread.outcomes[Degree::CriticalFailure].conditions.summary(), "Frightened 4");
    assert_eq!((&*dread.area, dread.traits.has("magical")), ("30-foot emanation", true));
}

#[test]
fn spells_come_with_their_own_slots_and_uses() {
    let entry = |way: &str, slots: Value| {
        let system =
            json!({ "prepared": { "value": way }, "spelldc": { "dc": 20 }, "slots": slots });
        json!({ "_id": way, "name": way, "type": "spellcastingEntry", "system": system })
    };
    let spell = |name: &str, location: Value| {
        let growth = json!({ "interval": 1, "damage": { "0": "1d6" } });
        let damage = json!({ "0": { "formula": "1d6", "type": "fire" } });
        let system =
            json!({ "level": 1, "location": location, "damage": damage, "heightening": growth });
        json!({ "_id": name, "name": name, "type": "spell", "system": system })
    };
    let prepared = json!({ "slot1": { "prepared": [{ "id": "Spark" }] }, "slot3": { "prepared": [{ "id": "Spark" }, { "id": "Spark" }] } });
    let imp = with_items(
        NPC,
        [
            entry("prepared", prepared),
            entry("spontaneous", json!({ "slot2": { "max": "3" } })),
            entry("innate", json!({})),
            spell("Spark", json!({ "value": "prepared" })),
            spell("Unprepared", json!({ "value": "prepared" })),
            spell("Cinder", json!({ "value": "spontaneous", "heightenedLevel": 2 })),
            spell("Glow (At Will)", json!({ "value": "innate" })),
            spell("Blaze", json!({ "value": "innate", "heightenedLevel": 4 })),
        ],
    );
    let spells = sheet(&imp).spells.iter().map(|spell| {
        format!("{}: {} {}", spell.level_label(), spell.name, spell.dice_at(spell.level).unwrap())
    });
    assert_eq!(
        spells.collect::<Vec<_>>(),
        [
            "Level 2: Cinder 2d6 fire",
            "Level 1: Spark 1d6 fire",
            "Level 3: Spark 3d6 fire",
            "Innate, level 1: Glow (At Will) 1d6 fire",
            "Innate, level 4: Blaze 4d6 fire"
        ]
    );
    let uses = build(&imp).daily_uses.iter().map(|uses| format!("{}: {}", uses.name, uses.per_day));
    assert_eq!(
        uses.collect::<Vec<_>>(),
        ["Spark (level 1): 1", "Spark (level 3): 2", "Blaze (level 4): 1", "Level 2 slots: 3"]
    );
}

#[test]
fn an_elites_spells_deal_4_more() {
    let elite = imp(3, json!({ "adjustment": "elite" }));
    let limited = [StatBlock::LIMITED].into_iter().collect();
    let stats = elite.performer.stats().unwrap().involving(&limited);
    assert_eq!(
        stats.with_bonus(&"2d6 fire".parse().unwrap(), Stat::SpellDamage).to_string(),
        "2d6 + 4 fire"
    );
}

#[test]
fn what_an_ability_only_mentions_does_not_reach_its_target() {
    let html = "<p>It regains @Damage[10[healing]] HP, and the target attempts a @Check[will|dc:20] \
        save. On a failure, it is Sickened 2. On a critical failure, it is also Slowed 1 for as long \
        as it is sickened.</p>";
    let imp = with_items(NPC, [action("Sip", json!({ "description": html }))]);
    let sip = ability(&imp, "Sip");
    let sickened =
        sip.outcomes[Degree::CriticalFailure].conditions.value_of(&"sickened".to_owned().into());
    assert_eq!((&sip.dice, sickened), (&None, 2));
}
