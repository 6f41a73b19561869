use super::*;
use crate::rules::{Check, casting::System};

const WREN: &str = "perception, fortitude, will, nature, performance, circus lore";

#[test]
fn a_pathbuilder_export_gives_its_totals() {
    let wren = read(PATHBUILDER).unwrap();
    assert_eq!(wren.performer.creature.name, "Wren Ashdown");
    assert_eq!(totals(&wren, WREN), [6 + 5 * (8 + 1 + 1), 21, 13, 11, 14, 14, 3, 7]);
    assert_eq!(strike(&wren, "+1 Striking Sickle"), "11/7 2d4 − 1 slashing + 1d6 fire");
    assert_eq!(wren.performer.creature.sheet.casting.systems, [System::Shaman].into());
    assert_eq!(
        spells(&wren),
        [
            "Cantrips: Light",
            "Level 1: Heal",
            "Level 3: Fireball",
            "Focus: Cornucopia",
            "Revelation or order: Tempest Surge"
        ]
    );
}

#[test]
fn the_faults_of_real_exports_change_no_total() {
    let clean = totals(&read(PATHBUILDER).unwrap(), WREN);
    let shield = json!({ "name": "Steel Shield", "prof": "shield", "res": 0, "worn": true });
    for faulty in [
        changed(|build| drop(build.as_object_mut().unwrap().remove("equipmentContainers"))),
        changed(|build| build["abilities"]["breakdown"] = Value::Null),
        changed(|build| {
            (build["equipment"], build["feats"]) = (Value::Null, json!([["Homebrew Trick"]]))
        }),
        changed(|build| build["armor"].as_array_mut().unwrap().insert(0, shield)),
        changed(|build| build["class"] = json!("Juggler")),
        read(&format!("```json\n{PATHBUILDER}```\n")).unwrap(),
        read(&PATHBUILDER.replace("\"fortitude", "\"f ortitude").replace("Level\":", "Level \":"))
            .unwrap(),
        read(&serde_json::from_str::<Value>(PATHBUILDER).unwrap()["build"].to_string()).unwrap(),
    ] {
        assert_eq!(totals(&faulty, WREN), clean);
    }
}

#[test]
fn rows_of_any_length_and_unassigned_focus_spells_are_kept() {
    let wren = changed(|build| {
        build["feats"] =
            json!([["Homebrew Trick"], ["Assurance", "Nature", "Skill Feat", 2, "", "", null]]);
        build["spellCasters"] = json!([]);
        build["focus"] = json!({ "Unassigned": { "General": { "focusSpells": ["Ki Rush"] } } });
    });
    assert_eq!(
        sheet(&wren).build.feats,
        ["Homebrew Trick", "Assurance (Nature)", "Wildsong"]
            .map(crate::rules::character::Ability::named)
    );
    assert_eq!(spells(&wren), ["Focus: Ki Rush"]);
}

#[test]
fn untrained_improvisation_adds_the_level() {
    let wren = changed(|build| {
        (build["level"], build["feats"]) = (json!(7), json!([["Untrained Improvisation"]]))
    });
    assert_eq!(totals(&wren, "arcana, medicine")[2..], [7, 13]);
}

fn wielding(weapon: Value, specials: Value) -> Arrival {
    changed(|build| {
        (build["weapons"], build["specials"]) = (json!([weapon]), specials);
        build["abilities"]["str"] = json!(14);
        build["proficiencies"]["unarmed"] = json!(4);
    })
}

#[test]
fn known_armour_has_its_check_penalty_and_leaves_nothing_to_confirm() {
    let weak = read(PATHBUILDER).unwrap();
    assert_eq!(
        (totals(&weak, "stealth, athletics")[2..].to_vec(), weak.to_confirm().count()),
        (vec![2, -2], 0)
    );
    let in_chain = changed(|build| {
        (build["armor"][0]["name"], build["abilities"]["str"]) = (json!("Chain Shirt"), json!(12))
    });
    // It is noisy, so Strength spares all but Stealth.
    assert_eq!(totals(&in_chain, "stealth, thievery")[2..], [2, 3]);
    let no_total = changed(|build| build["acTotal"] = Value::Null);
    assert_eq!(totals(&no_total, "will")[1], 10 + 3 + 7 + 1);
}

#[test]
fn what_the_file_leaves_open_is_marked() {
    let strange = changed(|build| build["armor"][0]["name"] = json!("Eelskin"));
    assert!(is_marked(&strange, "stealth") && !is_marked(&strange, "nature"));
    assert!(is_marked(&changed(|build| build["proficiencies"]["arcana"] = Value::Null), "arcana"));
    assert!(is_marked(
        &changed(|build| build["weapons"][0]["name"] = json!("Juggling Pin")),
        "attack"
    ));
}

#[test]
fn a_class_that_is_nearly_known_is_pointed_out() {
    let caveats = |class: &str| {
        changed(|build| build["class"] = json!(class))
            .to_confirm()
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        caveats("Sorceror"),
        ["The class is “Sorceror”. If that means Sorcerer, correct it and import again."]
    );
    assert!(caveats("Juggler").is_empty() && caveats("Fighter (Circus Guard)").is_empty());
}

#[test]
fn a_known_weapon_has_its_traits_and_keeps_the_files_totals() {
    // An expert in picks by some feat: 5 + 4 + Str 2, and 3 damage that the file does not explain.
    let pick =
        json!({ "name": "Pick", "prof": "martial", "die": "d6", "attack": 11, "damageBonus": 5 });
    let wren = wielding(pick, json!([]));
    assert_eq!(strike(&wren, "Pick"), "11/6 1d6 + 5 piercing");
    assert_eq!(critical(&wren, "Pick"), "(1d10 + 5) × 2 piercing + 1d10 piercing, critical");
    assert_eq!(strike(&wren, "Fist"), "12/8 1d4 + 2 bludgeoning, nonlethal");

    let bow = json!({ "name": "Composite Longbow", "prof": "simple", "die": "d8", "runes": ["Frost"], "extraDamage": ["1d6 Cold"] });
    assert_eq!(
        strike(&wielding(bow, json!([])), "Composite Longbow"),
        "10/5 1d8 + 1 piercing + 1d6 cold"
    );
}

#[test]
fn an_old_export_works_a_strike_out_from_its_best_rank() {
    let wren = changed(|build| {
        build["weapons"] = json!([{ "name": "Rapier", "prof": "martial", "die": "d6", "pot": 1 }]);
        build["specificProficiencies"] = json!({ "expert": ["Rapier"] });
        build["specials"] = json!(["Weapon Specialization", "Thief Racket"]);
    });
    assert_eq!(strike(&wren, "Rapier"), "13/8 1d6 + 5 piercing");
}

#[test]
fn rage_and_sneak_attack_reach_the_right_strikes() {
    let spear = json!({ "name": "Spear", "prof": "simple", "die": "d6" });
    let wren = wielding(spear, json!(["Rage", "Sneak Attack"]));
    let names = ["Spear", "Spear (thrown)", "Fist"];
    let damage = |effect| {
        names.map(|name| {
            strike(&switched(&wren, effect), name).split_once(' ').unwrap().1.to_owned()
        })
    };
    assert_eq!(
        damage("Rage"),
        ["1d6 + 4 piercing", "1d6 + 2 piercing", "1d4 + 3 bludgeoning, nonlethal"]
    );
    let sneaky = "1d4 + 2 bludgeoning + 2d6 precision bludgeoning, nonlethal";
    assert_eq!(damage("Sneak Attack"), ["1d6 + 2 piercing", "1d6 + 2 piercing", sneaky]);
}

#[test]
fn a_feat_offers_its_bonus_to_a_trick() {
    let wren = changed(|build| {
        (build["feats"], build["proficiencies"]["performance"]) =
            (json!([["Virtuosic Performer", "Dance"]]), json!(6))
    });
    assert_eq!(
        situational(&wren),
        ["Virtuosic Performer: +2 circumstance to Performance: in the specialty"]
    );
}

#[test]
fn the_lists_come_across() {
    let wren = changed(|build| {
        let shield =
            json!({ "name": "Steel Shield", "prof": "shield", "runes": ["Reinforcing (Minor)"] });
        build["armor"].as_array_mut().unwrap().push(shield);
        build["equipment"] = json!([["Healing Potion (Lesser)", 2]]);
        (build["deity"], build["money"]) = (json!("Gozreh"), json!({ "gp": 12, "sp": 5 }));
        (build["languages"], build["resistances"]) = (json!(["Elven"]), json!(["cold 2"]));
        build["pets"] = json!([{ "type": "Animal Companion", "name": "Bramble", "animal": "Bear", "mature": true }]);
    });
    let build = build(&wren);
    assert_eq!(
        (&*build.deity, &*build.coins.to_string(), &*build.languages[0]),
        ("Gozreh", "12 gp, 5 sp", "Elven")
    );
    assert_eq!(build.defences.lists(), [("Resistances", "cold 2".into())]);
    assert_eq!(
        build.shield.as_ref().map(|shield| (shield.hardness.get(), shield.hp.get())),
        Some((8, 64))
    );
    let potion = build.gear.last().unwrap();
    assert!(potion.consumable && potion.dice == "2d8 + 5 healing".parse().ok());

    // A mature bear has Str +4, Dex +3, Con +3 and Wis +2, and is an expert in Perception.
    let bear = &build.companions[0];
    assert_eq!(
        [bear.hp.get(), bear.ac.get(), bear.checks[&Check::Perception].get()],
        [8 + 5 * 9, 20, 11]
    );
    assert_eq!(bear.strikes[0].damage, "2d8 + 4 piercing".parse().ok());
}

#[test]
fn each_source_of_spells_has_its_own_dc() {
    let monk = changed(|build| {
        let spells = json!([{ "spellLevel": 0, "list": ["Light"] }]);
        build["spellCasters"] = json!([{ "name": "Gift", "innate": true, "ability": "cha", "proficiency": 2, "spells": spells }]);
        build["focus"] =
            json!({ "divine": { "wis": { "proficiency": 4, "focusSpells": ["Ki Rush"] } } });
    });
    let stats = monk.performer.stats().unwrap();
    let dcs: Vec<_> = monk
        .performer
        .creature
        .sheet
        .spells
        .iter()
        .map(|spell| stats.spell_dc_from(&spell.source).total())
        .collect();
    assert_eq!(dcs, [10 + 2 + 5 + 2, 10 + 4 + 5 + 4]);
}

/// What the effect adds to the damage of each strike, at the least.
fn gains(arrival: &Arrival, effect: &str) -> Vec<i32> {
    let least = |arrival: &Arrival| -> Vec<i32> {
        let stats = arrival.performer.stats().unwrap();
        let damage =
            stats.strikes().into_iter().map(|strike| stats.damage(&strike, false).unwrap());
        damage.map(|damage| damage.showing(&[1; 20]).amount()).collect()
    };
    least(&switched(arrival, effect))
        .into_iter()
        .zip(least(arrival))
        .map(|(on, off)| on - off)
        .collect()
}

fn armed(class: &str, specials: Value, weapons: &[(&str, &str)]) -> Arrival {
    changed(|build| {
        (build["class"], build["level"], build["specials"]) = (json!(class), json!(7), specials);
        build["abilities"]["str"] = json!(14);
        let weapon = |(name, category): &(&str, &str)| match *name {
            "Jaws" | "Large Maul" => json!({ "name": name, "prof": category, "die": "d10" }),
            _ => json!({ "name": name, "prof": category }),
        };
        build["weapons"] = weapons.iter().map(weapon).collect();
    })
}

#[test]
fn a_ruffians_sneak_attack_goes_by_the_category_and_the_die() {
    let weapons = [("Longspear", "simple"), ("Longsword", "martial"), ("Khakkhara", "martial")];
    let rogue = armed("Rogue", json!(["Sneak Attack", "Ruffian Racket"]), &weapons);
    assert_eq!(gains(&rogue, "Sneak Attack"), [2, 0, 2, 2]);
}

#[test]
fn an_instinct_raises_the_rage_of_its_own_weapons() {
    let weapons = [("Jaws", "unarmed"), ("Large Maul", "martial"), ("Mace", "simple")];
    let rage = |instinct| gains(&armed("Barbarian", json!([instinct]), &weapons), "Rage");
    assert_eq!(rage("Animal Instinct"), [5, 2, 2, 1]);
    assert_eq!(rage("Giant Instinct"), [2, 10, 2, 1]);
    assert_eq!(rage("Fury Instinct"), [7, 7, 7, 3]);
    let unsure = armed("Barbarian", json!(["Giant Instinct"]), &weapons[2..]);
    assert_eq!(gains(&unsure, "Rage, with an oversized weapon"), [8, 0]);
    assert!(is_marked(&unsure, "damage"));
}

#[test]
fn a_dabblers_rage_costs_ac() {
    let ac = |class| {
        let calm = armed(class, json!(["Barbarian Dedication"]), &[]);
        totals(&switched(&calm, "Rage"), "will")[1] - totals(&calm, "will")[1]
    };
    assert_eq!([ac("Fighter"), ac("Barbarian")], [-1, 0]);
}

#[test]
fn a_finisher_replaces_a_precise_strikes_damage() {
    let duellist = armed(
        "Swashbuckler",
        json!(["Precise Strike", "Stylish Combatant"]),
        &[("Rapier", "simple")],
    );
    assert!(strike(&duellist, "Rapier").ends_with("1d6 + 2 piercing + 3 precision piercing"));
    let finishing = switched(&duellist, "Precise Strike (finisher)");
    assert!(strike(&finishing, "Rapier").ends_with("1d6 + 2 piercing + 3d6 precision piercing"));
}

#[test]
fn a_kineticist_has_a_blast_for_each_element() {
    let kineticist = armed("Kineticist", json!(["Earth Gate"]), &[]);
    assert!(strike(&kineticist, "Earth Blast").ends_with(" 2d8 bludgeoning"));
    assert!(strike(&kineticist, "Earth Blast (melee)").ends_with(" 2d8 + 2 bludgeoning"));
    assert_eq!(gains(&kineticist, "Two-action blast"), [0, 1, 1]);
    assert_eq!(armed("Kineticist", json!([]), &[]).to_confirm().count(), 1);
}

#[test]
fn xp_comes_across_and_a_bird_flies() {
    let wren = changed(|build| {
        build["xp"] = json!(340);
        build["pets"] = json!([{ "type": "Animal Companion", "name": "Pip", "animal": "Bird" }]);
    });
    assert_eq!((build(&wren).xp.get(), &*build(&wren).companions[0].notes), (340, "Fly 60 feet"));
}
