mod descriptions;
mod every_creature;
mod every_rule;
mod foundry;
mod gear;
mod npc;
mod pathbuilder;
mod reimport;
pub(super) mod samples;
mod spells;

use serde_json::{Value, json};

use super::*;
use crate::rules::character::{Build, Scope, Sheet};

const PATHBUILDER: &str = include_str!("../../../tests/characters/pathbuilder.json");
const CHARACTER: &str = include_str!("../../../tests/characters/foundry-character.json");
const BARBARIAN: &str = include_str!("../../../tests/characters/foundry-barbarian.json");
const NPC: &str = include_str!("../../../tests/characters/foundry-npc.json");

/// `text`, after a change to its JSON.
fn edited(text: &str, change: impl FnOnce(&mut Value)) -> Arrival {
    let mut file: Value = serde_json::from_str(text).unwrap();
    change(&mut file);
    read(&file.to_string()).unwrap()
}

/// The Pathbuilder file, with a change to its `build`.
fn changed(change: impl FnOnce(&mut Value)) -> Arrival {
    edited(PATHBUILDER, |file| change(&mut file["build"]))
}

/// A Foundry file, with more items.
fn with_items(text: &str, items: impl IntoIterator<Item = Value>) -> Arrival {
    edited(text, |file| file["items"].as_array_mut().unwrap().extend(items))
}

/// With only the character, as version 1 wrote it.
fn through_our_own_file(
    performer: &crate::rules::circus::Performer,
) -> Result<Arrival, ImportError> {
    read(&json!({ "format": "bigtop-character", "version": 1, "character": performer }).to_string())
}

fn build(arrival: &Arrival) -> &Build {
    &sheet(arrival).build
}

fn is_marked(arrival: &Arrival, number: &str) -> bool {
    build(arrival).caveat(&Scope::try_from(number.to_owned()).unwrap()).is_some()
}

/// The first and second attack, and the damage: `11/7 2d4 piercing`.
fn strike(arrival: &Arrival, name: &str) -> String {
    let stats = arrival.performer.stats().unwrap();
    let strike = stats.strikes().into_iter().find(|strike| strike.name == name).expect(name);
    let [first, second] = [0, 1].map(|earlier| stats.attack(&strike, earlier).total());
    format!("{first}/{second} {}", stats.damage(&strike, false).unwrap())
}

fn critical(arrival: &Arrival, name: &str) -> String {
    let strike = build(arrival).strikes.iter().find(|strike| strike.name == name).expect(name);
    arrival.performer.stats().unwrap().damage(strike, true).unwrap().to_string()
}

/// With the effect of this name switched on, or off.
fn switched(arrival: &Arrival, name: &str) -> Arrival {
    let mut arrival = arrival.clone();
    let effects = &mut arrival.performer.sheet_mut().unwrap().build.effects;
    effects.iter_mut().find(|effect| effect.name == name).expect(name).on ^= true;
    arrival
}

/// Each modifier that arrives switched off.
fn situational(arrival: &Arrival) -> Vec<String> {
    let off = build(arrival).modifiers.iter().filter(|modifier| modifier.off);
    off.map(|modifier| format!("{}: {}", modifier.name, modifier.summary())).collect()
}

fn spells(arrival: &Arrival) -> Vec<String> {
    let spells = arrival.performer.creature.sheet.spells.iter();
    spells.map(|spell| format!("{}: {}", spell.level_label(), spell.name)).collect()
}

fn sheet(arrival: &Arrival) -> &Sheet {
    arrival.performer.sheet().unwrap()
}

/// HP, AC, then each of `checks`.
fn totals(arrival: &Arrival, checks: &str) -> Vec<i32> {
    let stats = arrival.performer.stats().unwrap();
    let checks = checks.split(", ").map(|name| stats.check(&name.parse().unwrap()).total());
    [stats.max_hp(), stats.ac().total()].into_iter().chain(checks).collect()
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    let long = format!("[{}0]", "0,".repeat(MOST_ENTRIES));
    for (text, message) in [
        ("", "this is not JSON"),
        ("[1]", "Export JSON"),
        (r#"{ "success": false }"#, "this export failed"),
        (r#"{ "format": "bigtop" }"#, "a whole campaign"),
        (r#"{ "format": "bigtop-character", "version": 4 }"#, "newer Bigtop"),
        (r#"{ "format": "bigtop-character", "version": 0 }"#, "there is no version 0"),
        (r#"{ "format": "bigtop-character", "version": "x" }"#, "version: invalid type"),
        (
            &PATHBUILDER.replace("\"dex\": 16", "\"dex\": \"high\""),
            "abilities.dex: expected a whole number",
        ),
        (&PATHBUILDER.replace("\"level\": 5", "\"level\": 21"), "from 1 to 20"),
        (&NPC.replace("npc", "vehicle"), "“vehicle”"),
        (r#"{ "version": 3, "character": { "name": "Ash" }, "stats": {} }"#, "Wanderer’s Guide"),
        (r#"{ "version": 4, "character": { "name": "Ash" }, "content": {} }"#, "Wanderer’s Guide"),
        (&long, "the limit is 2000"),
        (&" ".repeat(LARGEST_TEXT + 1), "16 MiB"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_number_past_a_sheets_range_is_named() {
    let giant = changed(|build| {
        (build["abilities"]["str"], build["attributes"]["speed"]) = (json!(999), json!(1e9))
    });
    let caveats: Vec<_> = giant.to_confirm().collect();
    assert_eq!(caveats[0], "Strength comes to 494 in the file, and a sheet can hold only 20.");
    assert!(
        is_marked(&giant, "athletics") && is_marked(&giant, "speed") && !is_marked(&giant, "will")
    );
    let titan = edited(NPC, |file| file["data"]["attributes"]["hp"]["max"] = json!(20_000));
    assert!(is_marked(&titan, "hp"));
}

#[test]
fn our_own_file_holds_everything() {
    for performer in crate::storage::sample().troupe.iter() {
        let arrival = through_our_own_file(performer).unwrap();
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
    for text in [PATHBUILDER, CHARACTER, BARBARIAN, NPC] {
        let (file, mut all) = (serde_json::from_str(text).unwrap(), Vec::new());
        pointers(&file, "", &mut all);
        for (pointer, wrong) in all.iter().flat_map(|pointer| {
            [json!(null), json!(-99_999), json!("é{")].map(|wrong| (pointer, wrong))
        }) {
            let mut damaged = file.clone();
            *damaged.pointer_mut(pointer).unwrap() = wrong;
            if let Ok(arrival) = read(&damaged.to_string()) {
                assert_eq!(
                    through_our_own_file(&arrival.performer).err().map(|error| error.to_string()),
                    None,
                    "{pointer}"
                );
            }
        }
    }
}
