//! Importing: small exports that each show one fault, and the preview in the window.

use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    characters::export,
    commands::bigtop,
    user::{User, read_json},
};

/// Whether `found` has all that `expected` has. A list may hold more, in any order.
fn holds(found: &Value, expected: &Value) -> bool {
    let has_field = |(key, field): (&String, &Value)| match (&found[key], field) {
        // A strike is named by a part of its name.
        (Value::String(name), Value::String(part)) if key == "name" => name.contains(part),
        (Value::String(own), Value::String(sum)) if key == "damage" => {
            let terms = |sum: &str| sum.split('+').map(String::from).sorted().collect_vec();
            terms(own) == terms(sum)
        }
        (own, _) => holds(own, field),
    };
    match (found, expected) {
        (_, Value::Object(fields)) => fields.iter().all(has_field),
        (Value::Array(all), Value::Array(wanted)) => {
            wanted.iter().all(|one| all.iter().any(|any| holds(any, one)))
        }
        _ => found == expected,
    }
}

#[test]
fn every_case_has_its_right_values() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let all = read_json(&cases.join("imports-expected.json"));
    for (file, case) in all.as_object().unwrap() {
        let sheet = bigtop(&[&"sheet", &cases.join("imports").join(file), &"--json"]).json();
        for (key, expected) in case.as_object().unwrap() {
            let is_right = match key.as_str() {
                // The number itself is right, so there is no need for the mark that would excuse it.
                "working" | "or_marked" => true,
                "mentions" => sheet.to_string().contains(expected.as_str().unwrap()),
                _ => holds(&sheet[key], expected),
            };
            assert!(
                is_right,
                "{file}: {key} should have {expected} ({}), in {sheet}",
                case["working"]
            );
        }
        let is_in_doubt = sheet["to_confirm"].as_array().is_some_and(|all| !all.is_empty());
        assert_eq!(is_in_doubt, file == "gradual-boosts.json", "{file}: {}", sheet["to_confirm"]);
    }
}

#[test]
fn importing_again_updates_the_build_and_keeps_the_play() {
    let mut user = User::playing("Pim Tallowick");
    user.harness
        .state()
        .script()
        .choices
        .push_back(vec![export("pathbuilder"), user.path("gone.json")]);
    user.click("Import…");
    user.sees("HP 56 · AC 21");
    user.sees("For the text and dice of spells, feats and gear,");
    user.sees("gone.json");
    user.click("Import 1 character");
    user.enter("Amount of HP", "10");
    user.click("Notes");
    user.fill("Notes on the character", "Afraid of geese");
    user.click("Sheet of Pim Tallowick");

    let mut newer = read_json(&export("pathbuilder"));
    newer["build"]["level"] = json!(6);
    newer["build"]["weapons"][0]["name"] = json!("Juggling Pin");
    user.paste(&newer.to_string());
    user.sees("Update Wren Ashdown");
    user.sees("Maximum HP: 56 → 66");
    user.click("Import 1 character");
    user.sees("56 / 66");
    user.sees("Afraid of geese");
    user.click("The import left 1 thing to confirm");
    user.click("Confirm: The file has no traits for Juggling Pin. Add any, such as agile or deadly, under Edit.");
    user.does_not_see("to confirm");

    user.paste("{}");
    user.sees("this is not a character. Bigtop reads a Pathbuilder 2e export");
}

#[test]
fn a_value_that_changed_on_both_sides_is_chosen_in_the_preview() {
    let mut file = read_json(&export("pathbuilder"));
    let mut user = User::playing("Pim Tallowick");
    user.paste(&file.to_string());
    user.click("Import 1 character");
    let mut campaign = user.campaign();
    let wren = campaign["performers"].as_array_mut().unwrap().last_mut().unwrap();
    wren["sheet"]["build"]["coins"] = json!({ "gp": 7 });
    (campaign["format"], campaign["version"]) = (json!("bigtop"), json!(2));

    let mut user = User::with_campaign(&campaign);
    user.click("Sheets");
    file["build"]["money"] = json!({ "gp": 40 });
    user.paste(&file.to_string());
    user.sees("with both changes");
    user.click("40 gp, as in the file");
    user.sees("Coins: 7 gp → 40 gp");
    user.click("Import 1 character");
    let campaign = user.campaign();
    let wren = campaign["performers"].as_array().unwrap().last().unwrap();
    assert_eq!(wren["sheet"]["build"]["coins"], json!({ "gp": 40 }));
}

#[test]
fn a_new_circus_goes_from_an_import_to_a_plan_with_the_players_wish() {
    let mut user = User::new();
    for control in ["New circus", "Take in the NPC acts", "Roster"] {
        user.click(control);
    }
    user.harness.state().script().choices.push_back(vec![export("pathbuilder")]);
    user.click("Import…");
    user.click("Import 1 character");
    user.sees("No trick");
    user.click("Design a trick");
    user.sees("Needs a check");
    user.click("Remove the trick");

    user.click("Advise on the trick…");
    user.click("The idea is Dance");
    user.click("Use this trick");
    user.type_text("Knife dance");
    assert_eq!(user.performer("wren-ashdown")["trick"]["name"], "Knife dance");

    for control in ["Planner", "Plan the week for me", "The players’ wishes"] {
        user.click(control);
    }
    user.click("Wren Ashdown: To take a role");
    user.click("Use this plan");
    let roles = user.campaign()["shows"][0]["roles"].take();
    assert!(roles.as_object().unwrap().values().any(|holder| holder == "wren-ashdown"), "{roles}");
}
