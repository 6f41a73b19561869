//! `bigtop sheet` and `bigtop import`, through the real binary.
#![cfg(test)]

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::{Value, json};

const WREN: &str = "tests/characters/pathbuilder.json";
const IMP: &str = "tests/characters/foundry-npc.json";

fn bigtop(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_bigtop")).args(arguments).output().unwrap()
}

#[test]
fn sheet_prints_totals_and_casting_odds() {
    let sheet =
        |file| serde_json::from_slice::<Value>(&bigtop(&["sheet", file, "--json"]).stdout).unwrap();
    let wren = sheet(WREN);
    assert_eq!((&wren["hp"], &wren["class"]), (&json!(56), &json!("druid")));
    assert_eq!(wren["skills"].as_object().unwrap().len(), 16);
    // d20 + 2 against DC 1, 2 and 3 fails only on a natural 1.
    assert_eq!(wren["casting"], json!([{ "system": "shaman", "success": [0.95, 0.95, 0.95] }]));
    assert_eq!((&sheet(IMP)["level"], &sheet(IMP)["casting"]), (&json!(-1), &json!([])));
}

#[test]
fn import_adds_then_updates_and_a_bad_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("circus.bigtop");
    fs::write(&path, r#"{ "format": "bigtop", "version": 1 }"#).unwrap();
    let campaign = path.to_str().unwrap();

    assert_eq!(bigtop(&["import", campaign, WREN]).stdout, b"Added Wren Ashdown\n");
    let saved = fs::read(&path).unwrap();
    let refused = bigtop(&["import", campaign, IMP, "assets/casting/tables.json"]);
    assert_eq!((refused.status.code(), fs::read(&path).unwrap()), (Some(1), saved));
    assert!(
        String::from_utf8(refused.stderr).unwrap().contains("tables.json: this is not a character")
    );

    assert_eq!(
        bigtop(&["import", campaign, WREN, IMP]).stdout,
        b"Updated Wren Ashdown\nAdded Ticket Imp\n"
    );
    assert!(bigtop(&["check", campaign]).status.success());
}
