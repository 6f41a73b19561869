use serde_json::{Value, json};

use super::*;
use crate::{
    campaign::Campaign,
    rules::{
        Check,
        casting::System,
        character::{Amount, NamedModifier, Sheet, Stat},
        circus::Trick,
    },
};

const PATHBUILDER: &str = include_str!("../../tests/characters/pathbuilder.json");
const CHARACTER: &str = include_str!("../../tests/characters/foundry-character.json");
const NPC: &str = include_str!("../../tests/characters/foundry-npc.json");

/// The Pathbuilder file, with a change to its `build`.
fn changed(change: impl FnOnce(&mut Value)) -> Arrival {
    let mut file: Value = serde_json::from_str(PATHBUILDER).unwrap();
    change(&mut file["build"]);
    read(&file.to_string()).unwrap()
}

fn sheet(arrival: &Arrival) -> &Sheet {
    arrival.performer.sheet.as_ref().unwrap()
}

/// HP, AC, then each of `checks`.
fn totals(arrival: &Arrival, checks: &str) -> Vec<i32> {
    let stats = arrival.performer.stats().unwrap();
    let checks = checks.split(", ").map(|name| stats.check(&name.parse().unwrap()).total());
    [stats.max_hp(), stats.ac().total()].into_iter().chain(checks).collect()
}

fn first_strike(arrival: &Arrival) -> String {
    let (stats, strike) = (arrival.performer.stats().unwrap(), &sheet(arrival).build.strikes[0]);
    let [first, second] = [0, 1].map(|earlier| stats.attack(strike, earlier).total());
    format!("{first}/{second} {}", stats.damage(strike, false).unwrap())
}

fn spells(arrival: &Arrival) -> Vec<String> {
    let dice = |spell: &crate::rules::casting::Spell| {
        spell.dice.as_ref().map_or(String::new(), |dice| format!(" {dice}"))
    };
    arrival
        .performer
        .magic
        .spells
        .iter()
        .map(|spell| format!("{}: {}{}", spell.rank_label(), spell.name, dice(spell)))
        .collect()
}

const WREN: &str = "perception, fortitude, will, nature, performance, circus lore";

#[test]
fn a_pathbuilder_export_gives_its_totals() {
    let wren = read(PATHBUILDER).unwrap();
    assert_eq!(wren.performer.name, "Wren Ashdown");
    assert_eq!(totals(&wren, WREN), [6 + 5 * (8 + 1 + 1), 21, 13, 11, 14, 14, 3, 7]);
    assert_eq!(first_strike(&wren), "11/6 2d4 + 1d6 − 1");
    assert_eq!(wren.performer.magic.casting.systems, [System::Shaman].into());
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
fn what_the_file_leaves_open_is_marked() {
    let is_marked = |arrival: &Arrival, check: &str| {
        sheet(arrival).build.caveat(&check.parse::<Check>().unwrap().into()).is_some()
    };
    let weak = read(PATHBUILDER).unwrap();
    assert!(is_marked(&weak, "stealth") && !is_marked(&weak, "nature"));
    assert!(!is_marked(&changed(|build| build["abilities"]["str"] = json!(12)), "stealth"));
    assert!(is_marked(&changed(|build| build["proficiencies"]["arcana"] = Value::Null), "arcana"));
    assert!(
        sheet(&changed(|build| build["acTotal"] = Value::Null))
            .build
            .caveat(&Stat::Ac.into())
            .is_some()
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
    assert_eq!(sheet(&wren).build.feats, ["Homebrew Trick", "Assurance (Nature)", "Wildsong"]);
    assert_eq!(spells(&wren), ["Focus: Ki Rush"]);
}

#[test]
fn an_old_export_works_a_strike_out_from_its_best_rank() {
    let wren = changed(|build| {
        build["weapons"] = json!([{ "name": "Rapier", "prof": "martial", "die": "d6", "pot": 1 }]);
        build["specificProficiencies"] = json!({ "expert": ["Rapier"] });
    });
    assert_eq!(first_strike(&wren), "9/4 1d6 − 1");
    assert!(sheet(&wren).build.caveat(&Stat::Damage.into()).is_some());
}

#[test]
fn untrained_improvisation_adds_the_level() {
    let wren = changed(|build| {
        (build["level"], build["feats"]) = (json!(7), json!([["Untrained Improvisation"]]))
    });
    assert_eq!(totals(&wren, "arcana, medicine")[2..], [7, 13]);
}

#[test]
fn a_foundry_character_is_rebuilt_from_its_choices() {
    // Str −1, Dex +3, Con +3, Int +4 and a half, Wis +1, Cha +2.
    let ilse = read(CHARACTER).unwrap();
    let checks = "perception, reflex, will, arcana, society, stealth, medicine, ledger lore";
    assert_eq!(totals(&ilse, checks), [8 + 5 * (6 + 1 + 3), 23, 8, 12, 10, 13, 11, 2, 1, 11]);
    assert_eq!(ilse.performer.stats().unwrap().hp(), 40);
    assert_eq!(first_strike(&ilse), "11/7 2d4 − 1");
    assert_eq!(spells(&ilse), ["Level 1: Breathe Fire 2d6", "Level 3: Breathe Fire 6d6"]);
    assert_eq!(ilse.performer.magic.casting.systems, [System::Wizard].into());
    assert_eq!(
        ilse.to_confirm().collect::<Vec<_>>(),
        ["Odd Knack changes Medicine by a formula, which is not counted."]
    );
}

#[test]
fn a_foundry_bonus_that_steps_with_the_level_is_worked_out() {
    let steps = "ternary(gte(@actor.level, 7), 3, ternary(gte(@actor.level,5),2,1))";
    let ilse = read(&CHARACTER.replace("floor(@actor.level / 2)", steps)).unwrap();
    assert_eq!((totals(&ilse, "medicine")[2], ilse.to_confirm().count()), (1 + 2, 0));
}

/// The Foundry character, with more items.
fn carrying(items: impl IntoIterator<Item = Value>) -> Arrival {
    let mut file: Value = serde_json::from_str(CHARACTER).unwrap();
    file["items"].as_array_mut().unwrap().extend(items);
    read(&file.to_string()).unwrap()
}

fn feat(slug: &str, rules: Value) -> Value {
    json!({ "name": slug, "type": "feat", "system": { "slug": slug, "rules": rules } })
}

#[test]
fn a_foundry_rule_on_an_attribute_is_applied_or_marked() {
    let with_rule = |mode| {
        let path = "system.abilities.wis.mod";
        carrying([feat(
            "wise",
            json!([{ "key": "ActiveEffectLike", "mode": mode, "path": path, "value": 3 }]),
        )])
    };
    assert_eq!(totals(&with_rule("add"), "perception")[2], 8 + 3);
    assert!(with_rule("multiply").to_confirm().any(|text| text == "wise may change an attribute."));
}

#[test]
fn a_foundry_monk_hits_with_handwraps_and_specialization() {
    let damage = json!({ "base": { "dice": 1, "die": "d6" } });
    let fist = json!({ "key": "Strike", "label": "PF2E.Strike.Fist.Label", "category": "unarmed", "damage": damage });
    let mastery = json!({ "key": "ActiveEffectLike", "mode": "upgrade", "path": "system.martial.unarmed.rank", "value": 3 });
    let runes = json!({ "potency": 1, "striking": 1, "property": ["flaming"] });
    let handwraps =
        json!({ "slug": "handwraps-of-mighty-blows", "category": "unarmed", "runes": runes });
    let monk = carrying([
        feat("powerful-fist", json!([fist, mastery])),
        feat("weapon-specialization", json!([])),
        json!({ "name": "Handwraps", "type": "weapon", "system": handwraps }),
    ]);
    let (stats, fist) = (monk.performer.stats().unwrap(), &sheet(&monk).build.strikes[1]);
    // Strength −1, level 5, master, +1 potency; a master's specialization is +3.
    assert_eq!((&*fist.name, stats.attack(fist, 0).total()), ("Fist", -1 + 5 + 6 + 1));
    assert_eq!(stats.damage(fist, false).unwrap().to_string(), "2d6 + 2");
    assert!(sheet(&monk).build.caveat(&Stat::Damage.into()).is_some());
}

#[test]
fn a_foundry_bonus_that_hangs_on_armour_is_settled() {
    let will = |predicate: Value| {
        let rule = json!({ "key": "FlatModifier", "selector": "will", "value": 2, "predicate": [predicate] });
        totals(&carrying([feat("steady", json!([rule]))]), "will")[2]
    };
    assert_eq!([json!("self:armored"), json!({ "not": "self:armored" })].map(will), [12, 10]);
}

#[test]
fn an_old_foundry_spell_is_heightened() {
    let old = read(&CHARACTER.replace("heightening", "scaling")).unwrap();
    assert_eq!(spells(&old)[1], "Level 3: Breathe Fire 6d6");
}

#[test]
fn innate_spells_do_not_set_the_spell_dc_of_a_focus_caster() {
    let monk = changed(|build| {
        let spells = json!([{ "spellLevel": 0, "list": ["Light"] }]);
        build["spellCasters"] = json!([{ "name": "Gift", "innate": true, "ability": "cha", "proficiency": 2, "spells": spells }]);
        build["focus"] =
            json!({ "divine": { "wis": { "proficiency": 4, "focusSpells": ["Ki Rush"] } } });
    });
    assert_eq!(monk.performer.stats().unwrap().spell_dc().total(), 10 + 4 + 5 + 4);
    assert!(monk.left_out.iter().any(|what| what.contains("“Gift”")));
}

#[test]
fn a_foundry_npc_keeps_its_stat_block() {
    let imp = read(NPC).unwrap();
    assert_eq!(totals(&imp, "perception, reflex, thievery, athletics"), [9, 15, 5, 8, 7, -2]);
    assert_eq!(first_strike(&imp), "8/4 1d4 + 1");
    assert_eq!((imp.level, imp.performer.level.get(), imp.to_confirm().count()), (-1, 1, 1));
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    let long = format!("[{}0]", "0,".repeat(MOST_ENTRIES));
    for (text, message) in [
        ("", "this is not JSON"),
        ("[1]", "Export JSON"),
        (r#"{ "success": false }"#, "this export failed"),
        (r#"{ "format": "bigtop" }"#, "a whole campaign"),
        (r#"{ "format": "bigtop-character", "version": 3 }"#, "newer Bigtop"),
        (
            &PATHBUILDER.replace("\"dex\": 16", "\"dex\": \"high\""),
            "abilities.dex: expected a whole number",
        ),
        (&PATHBUILDER.replace("\"level\": 5", "\"level\": 21"), "from 1 to 20"),
        (&NPC.replace("npc", "vehicle"), "“vehicle”"),
        (&long, "the limit is 2000"),
        (&" ".repeat(LARGEST_TEXT + 1), "16 MiB"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_second_import_updates_the_build_and_keeps_the_rest() {
    let mut campaign = Campaign::default();
    let id = campaign.take_in(read(PATHBUILDER).unwrap(), None).unwrap();
    let wren = campaign.performer_mut(&id).unwrap();
    (wren.name, wren.notes, wren.trick) =
        ("The Great Wren".into(), "Owes Pim".into(), Some(Trick::default()));
    let played = wren.sheet.as_mut().unwrap();
    played.modifiers.push(NamedModifier::default());
    played.health.damage = Amount::new(4);
    let mut expected = wren.clone();

    let newer = changed(|build| build["proficiencies"]["arcana"] = json!(2));
    expected.sheet.as_mut().unwrap().build = sheet(&newer).build.clone();
    assert_eq!(campaign.earlier_version(&newer), Some(&id));
    campaign.take_in(newer, Some(&id)).unwrap();
    assert_eq!(campaign.performers, [expected.into()]);

    let namesake =
        changed(|build| (build["class"], build["ancestry"]) = (json!("Fighter"), json!("Orc")));
    assert_eq!(campaign.earlier_version(&namesake), None);
}

#[test]
fn a_second_import_keeps_what_the_file_cannot_know() {
    let (mut campaign, lore) = (Campaign::default(), "juggling lore".parse::<Check>().unwrap());
    let id = campaign.take_in(read(PATHBUILDER).unwrap(), None).unwrap();
    let wren = campaign.performer_mut(&id).unwrap();
    wren.trick = Some(Trick { checks: vec![lore.clone()], ..Trick::default() });
    let build = &mut wren.sheet.as_mut().unwrap().build;
    build.set_proficiency(lore, build.class_dc);
    (build.strikes[0].agile, build.strikes[0].deadly) = (true, "d8".parse().ok());
    let edited = campaign.clone();
    campaign.take_in(read(PATHBUILDER).unwrap(), Some(&id)).unwrap();
    assert_eq!(campaign, edited);
}

#[test]
fn two_unnamed_characters_of_one_ancestry_are_two() {
    let unnamed = |class: &str| {
        changed(|build| {
            (build["name"], build["class"]) = (json!("Unknown Adventurer"), json!(class))
        })
    };
    let mut campaign = Campaign::default();
    let id = campaign.take_in(unnamed("Fighter"), None).unwrap();
    let matches = ["Fighter", "Inventor"].map(|class| campaign.earlier_version(&unnamed(class)));
    assert_eq!(matches, [Some(&id), None]);
}

#[test]
fn our_own_file_holds_everything() {
    for performer in &crate::storage::sample().performers {
        let arrival = read(&own::write(performer).unwrap()).unwrap();
        assert_eq!((&arrival.performer, arrival.left_out), (&**performer, Vec::new()));
    }
}

#[test]
fn no_value_in_a_file_can_cause_a_panic_or_an_unsavable_sheet() {
    fn pointers(value: &Value, here: &str, all: &mut Vec<String>) {
        all.push(here.into());
        let keyed = Node::new(value).entries().map(|(key, child)| (key.to_owned(), child.0));
        let indexed = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(index, child)| (index.to_string(), child));
        keyed
            .chain(indexed)
            .for_each(|(key, child)| pointers(child, &format!("{here}/{key}"), all));
    }
    for text in [PATHBUILDER, CHARACTER, NPC] {
        let (file, mut all) = (serde_json::from_str(text).unwrap(), Vec::new());
        pointers(&file, "", &mut all);
        for (pointer, wrong) in all.iter().flat_map(|pointer| {
            [json!(null), json!(-99_999), json!("é{")].map(|wrong| (pointer, wrong))
        }) {
            let mut damaged = file.clone();
            *damaged.pointer_mut(pointer).unwrap() = wrong;
            if let Ok(arrival) = read(&damaged.to_string()) {
                assert_eq!(
                    own::write(&arrival.performer).err().map(|error| error.to_string()),
                    None,
                    "{pointer}"
                );
            }
        }
    }
}
