//! Files that are too large, too deep or at odds with themselves.

use serde_json::{Value, json};

use super::*;
use crate::{
    import,
    storage::{self, disk::LARGEST_FILE},
};

fn refusal(pointer: &str, value: Value) -> String {
    parse_with(VERSION_1, pointer, value).err().expect("a refusal")
}

#[test]
fn each_fault_is_named_with_its_place() {
    for (pointer, value, message) in [
        ("/performers/1/id", json!("axel"), "performers[3].id: two performers have the id “axel”"),
        ("/shows/0/opener/slots/0/performer", json!("x"), "shows[0].opener.slots[0].performer: no"),
        ("/shows/0/anticipation", json!(10_001), "shows[0].anticipation: invalid value: 10001"),
        ("/prestige", json!(1e300), "prestige: invalid"),
        ("/performers", vec![json!({}); 2001].into(), "the limit is 2000 performers"),
        (
            "/custom_roles",
            vec![json!({ "id": "r", "name": "R" }); 201].into(),
            "limit is 200 roles",
        ),
        ("/shows/0/night/deeds", json!([]), "shows[0].night.deeds: the show is finished, but"),
        (
            "/custom_roles/0/effects/0",
            json!({ "dc": 1, "tent": 30 }),
            "custom_roles[0].effects[0]: expected one word, or an object with exactly one key at",
        ),
    ] {
        let refusal = refusal(pointer, value);
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let deep = format!("{}{}", "[".repeat(200_000), "]".repeat(200_000));
    let under = |key| format!(r#"{{ "format": "bigtop", "version": 1, "{key}": {deep} }}"#);
    assert!(format::parse(&under("shows")).is_err());
    assert!(format::parse(&under("extra")).unwrap().warnings[0].contains("Unknown key “extra”"));
    assert!(import::read(&deep).unwrap_err().to_string().contains("recursion limit"));
}

#[test]
fn a_file_past_the_size_limit_is_neither_read_nor_written() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("huge.bigtop");
    let huge = Campaign { name: "x".repeat(LARGEST_FILE), ..Campaign::default() };
    let archive = storage::Archive::new(folder.path());
    assert!(archive.save(&huge, &storage::Source::as_found(file.clone())).is_err());
    assert!(!file.exists());

    std::fs::File::create(&file).unwrap().set_len(LARGEST_FILE as u64 + 1).unwrap();
    let refusal = storage::load(&file).err().unwrap().to_string();
    assert!(refusal.ends_with("the limit for a file is 32 MiB"), "{refusal}");
}

#[test]
fn what_a_power_cut_leaves_of_a_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("circus.bigtop");
    for (bytes, message) in [
        (&b""[..], "the file is empty"),
        (b"{\n\"format\": \"big", "the file is cut short at line 2"),
        (b"{\n\n\"name\": \"Zo\xEB\"}", "line 3 is not UTF-8 text"),
        (&[0; 512], "at line 1 column 1"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let refusal = storage::load(&file).err().unwrap().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_title_cannot_steer_a_file_name() {
    assert_eq!(storage::file_name("../Fire/Ice: Zoë?", "pdf"), "Fire Ice  Zoë.pdf");
    assert_eq!(storage::file_name("CON", "bigtop"), "Untitled.bigtop");
}
