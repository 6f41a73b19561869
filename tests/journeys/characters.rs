//! `bigtop sheet` and `bigtop import`, through the real binary.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;

use crate::commands::bigtop;

pub(crate) fn export(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/characters/{name}.json"))
}

#[test]
fn sheet_prints_totals_and_casting_odds() {
    let sheet = |name| bigtop(&[&"sheet", &export(name), &"--json"]).json();
    let (wren, imp) = (sheet("pathbuilder"), sheet("foundry-npc"));
    assert_eq!((&wren["hp"], &wren["class"]), (&json!(56), &json!("druid")));
    assert_eq!(wren["skills"].as_object().unwrap().len(), 16);
    // d20 + 2 against DC 1, 2 and 3 fails only on a natural 1.
    assert_eq!(wren["casting"], json!([{ "system": "shaman", "success": [0.95, 0.95, 0.95] }]));
    assert_eq!((&imp["level"], &imp["casting"]), (&json!(-1), &json!([])));
}

#[test]
fn import_adds_then_updates_and_a_bad_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (campaign, other) = (folder.path().join("circus.bigtop"), folder.path().join("other.json"));
    fs::write(&campaign, r#"{ "format": "bigtop", "version": 1 }"#).unwrap();
    fs::write(&other, r#"{ "name": "A shopping list" }"#).unwrap();
    let (wren, imp) = (export("pathbuilder"), export("foundry-npc"));

    assert_eq!(bigtop(&[&"import", &campaign, &wren]).out, "Added Wren Ashdown\n");
    let saved = fs::read(&campaign).unwrap();
    let refused = bigtop(&[&"import", &campaign, &imp, &other]);
    assert_eq!((refused.status, fs::read(&campaign).unwrap()), (Some(1), saved));
    assert!(refused.err.contains("other.json: this is not a character"));

    let again = bigtop(&[&"import", &campaign, &wren, &imp]);
    assert_eq!(again.out, "Updated Wren Ashdown\nAdded Ticket Imp\n");
    assert_eq!(bigtop(&[&"check", &campaign]).status, Some(0));
}
