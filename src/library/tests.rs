use std::{cell::RefCell, fs, ops::ControlFlow};

use super::{
    EntryKind::*,
    invented::{FILES, install, library, zipped},
    *,
};

const HELD: &str = "The library holds 5 spells, 4 feats, 1 action, 4 items, 3 creatures, 1 hazard, \
    1 condition and 2 effects.";

fn names(entries: Vec<Entry>) -> Vec<String> {
    entries.iter().map(|entry| entry.name.to_string()).collect()
}

/// With every file's unpacked size claimed to be `size`.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    for start in 0..zip.len() - 28 {
        if zip[start..].starts_with(b"PK\x01\x02") {
            zip[start + 24..start + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn it_is_kept_until_it_is_replaced_or_removed() {
    let (folder, first) = library();
    assert_eq!(Library::open(folder.path()).unwrap().summary(), HELD);
    let second = install(&zipped(&FILES[..1]), folder.path()).unwrap();
    assert_eq!(second.summary(), "The library holds 5 spells.");
    assert_eq!(first.named(Gear, "Unicycle")[0].json().unwrap()["system"]["bulk"]["value"], 2);
    Library::remove(folder.path()).unwrap();
    assert!(Library::open(folder.path()).unwrap().is_empty());
}

#[test]
fn a_name_is_found_in_any_spelling_and_from_before_the_remaster() {
    let (_folder, library) = library();
    assert_eq!(
        names(library.named(Gear, "roustabout's tonic, minor")),
        ["Roustabout’s Tonic (Minor)"]
    );
    assert_eq!(names(library.named(Spell, "Tinker’s Tinsel")), ["Glitter Gale"]);
    for (kind, name) in
        [(Feat, "Tinker’s Tinsel"), (Spell, "Vanish"), (Spell, "Glitter"), (Spell, "")]
    {
        assert_eq!(library.named(kind, name), []);
    }
    assert_eq!(names(library.near(&[Spell], "Stage Fight")), ["Stage Fright"]);
}

#[test]
fn a_search_goes_by_name_level_trait_and_book() {
    let (_folder, library) = library();
    let found = |typed| names(library.search(&[Creature, Hazard], typed));
    assert_eq!(found(""), ["Flea Tamer", "Ring Drake", "Sawdust Lion", "Loose Rope"]);
    assert_eq!(found("3"), ["Sawdust Lion", "Loose Rope"]);
    assert_eq!(found("-1"), ["Flea Tamer"]);
    assert_eq!(found("3 ringside"), ["Loose Rope"]);
    assert_eq!(found("ANIMAL"), ["Sawdust Lion"]);
    assert_eq!(found("sawdsut lion"), ["Sawdust Lion"]);
    assert_eq!(names(library.search(&[Spell, Feat], "fire")), ["Fire Eater", "Glitter Gale"]);
    assert_eq!(names(library.search(&[Spell], "tinker's tinsel")), ["Glitter Gale"]);
}

#[test]
fn a_wrong_cut_or_oversized_file_is_refused_and_the_old_library_stays() {
    let (folder, _) = library();
    let whole = zipped(&FILES);
    let mut flipped = whole.clone();
    flipped[200] ^= 0x10;
    let starfinder =
        r#"[{"name": "Zap", "type": "spell", "system": {}, "_stats": {"systemId": "sf2e"}}]"#;
    for (zip, cause) in [
        (Vec::new(), "not a zip file"),
        (FILES[0].1.into(), "not a zip file"),
        (whole[..whole.len() / 2].into(), "cut short"),
        (flipped, "spells.json"),
        (zipped(&[("photos/list.json", FILES[0].1)]), "has no spells"),
        (zipped(&[("packs/spells.json", starfinder)]), "Starfinder"),
        (claiming(whole.clone(), 200 << 20), "1 GiB unpacked"),
        (claiming(whole, 100), "more than the zip file claims"),
    ] {
        let refusal = install(&zip, folder.path()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let huge = folder.path().join("huge.zip");
    fs::File::create(&huge).unwrap().set_len(unzip::LARGEST_ZIP + 1).unwrap();
    let refusal = unpack(&huge, folder.path(), &|_| ControlFlow::Continue(())).unwrap_err();
    assert_eq!(refusal.to_string(), "the limit for a library’s zip file is 256 MB");
    assert_eq!(Library::open(folder.path()).unwrap().summary(), HELD);
    assert_eq!(fs::read_dir(folder.path().join("library")).unwrap().count(), 1);
}

#[test]
fn what_cannot_be_read_is_counted_and_skipped() {
    let odd = r#"[7, {"type": "spell", "system": {}}, {"name": "Zap", "type": "spell", "system": 1},
        {"name": "\ud800", "type": "spell", "system": {}}, {"name": "Bard", "type": "class"},
        {"name": "Zip", "type": "spell", "system": {"level": "high", "traits": 3}}]"#;
    let files = [
        ("again/packs/odd.json", odd),
        ("again/packs/cut.json", r#"[{"name": "Hop", "type": "feat", "system": {}}, {"na"#),
        ("__MACOSX/again/packs/._odd.json", "?"),
    ];
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        install(&zipped(&files), folder.path()).unwrap().summary(),
        "The library holds 1 spell and 1 feat. 5 entries could not be read, and were skipped. \
        Not all of cut.json could be read."
    );
}

#[test]
fn reading_tells_how_far_it_is_and_can_be_stopped() {
    let (folder, _) = library();
    let (zip, heard) = (folder.path().join(ZIP_NAME), RefCell::new(Vec::new()));
    let listen = |done| {
        heard.borrow_mut().push(done);
        ControlFlow::Continue(())
    };
    unpack(&zip, folder.path(), &listen).unwrap();
    assert!(
        heard.borrow().is_sorted() && heard.borrow()[0] < 0.5 && heard.borrow().ends_with(&[1.0])
    );
    let stopped = unpack(&zip, folder.path(), &|_| ControlFlow::Break(()));
    assert!(matches!(stopped, Err(LibraryError::Stopped)));
}

#[test]
fn a_damaged_copy_asks_for_the_zip_again() {
    let (folder, _) = library();
    fs::write(folder.path().join("library/entries"), "cut short by a full disk").unwrap();
    assert!(matches!(Library::open(folder.path()), Err(LibraryError::DamagedCopy)));
}
