//! Getting the library, and what it brings to a sheet.

use std::{path::Path, sync::Arc};

use bigtop::testing::{invented_export, invented_library};
use egui::Key;

use serde_json::{Value, json};

use crate::{commands::program, sheets::Dropped, user::User};

const SEARCH: &str = "Search by name, trait, level or book";

impl User {
    fn drop_zip(&mut self, bytes: &[u8]) {
        let zip = self.path("json-assets.zip");
        std::fs::write(&zip, bytes).expect("a file");
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(zip)));
        self.harness.run_steps(1);
        // The bar of progress repaints for as long as it shows.
        while self.harness.state().is_busy() || self.text().contains("Reading the library") {
            self.harness.run_steps(1);
        }
        self.settle();
    }

    pub(crate) fn get_the_library(&mut self) {
        self.drop_zip(&invented_library());
    }

    /// A druid, whose spells, feats and gear the library has.
    pub(crate) fn import_names(&mut self) {
        self.preview_names();
        self.click("Import 1 character");
    }

    fn preview_names(&mut self) {
        let export = self.path("druid.json");
        std::fs::write(&export, invented_export()).expect("a file");
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(export)));
        self.settle();
    }

    fn first_sheet(&self) -> Value {
        self.campaign()["performers"][0]["sheet"].clone()
    }
}

#[test]
fn the_library_is_taken_once_browsed_and_removed() {
    let mut user = User::new();
    user.command(Key::L);
    user.click("Open the download page");
    let page = Path::new("https://github.com/foundryvtt/pf2e/releases");
    assert_eq!(user.harness.state().script().viewed, [page]);
    user.get_the_library();
    user.sees("The library holds 5 spells, 4 feats");

    let mut user = user.relaunch(None);
    user.drop_zip(&invented_library()[..500]);
    user.sees("json-assets.zip: the zip file is cut short; download it again.");
    user.click("OK");
    user.command(Key::L);
    user.fill(SEARCH, "fear");
    user.sees("Critical Success Nothing.");
    user.click("Glitter Gale");
    user.sees("Burning sequins whirl through a 15-foot cone.");
    user.click("Back");
    user.click("Prone");
    user.sees("From the rules");
    user.click("Back");
    user.click("Remove the library");
    user.sees("Get the library");
}

#[test]
fn a_sheet_of_bare_names_offers_the_library_and_is_filled_in_after_a_preview() {
    let mut user = User::new();
    user.import_names();
    user.click("Magic");
    user.sees("For the dice and text of");
    let bare = user.campaign();
    user.get_the_library();
    user.sees("Tinker's Tinsel (3d6 fire)");
    user.click("Not now");
    assert_eq!(user.campaign(), bare);
    user.sees("The library has details for 4 spells.");
    user.click("Fill in…");
    user.click("Fill in 1 sheet");
    user.does_not_see("The library has details");

    user.click("Look for Stage Flight");
    user.click("Use this");
    user.click("Stage Flight");
    user.sees("Every eye turns on the target");
    user.click("Cancel");
    user.click("Feats");
    user.click("Read Show Stance");
    user.click("Start Show Stance");
    assert!(user.first_sheet()["build"]["effects"].to_string().contains("Show Stance"));
}

#[test]
fn a_library_that_comes_during_the_preview_fills_in_the_import_unasked() {
    let mut user = User::new();
    user.preview_names();
    std::fs::write(user.will_choose("json-assets.zip"), invented_library()).expect("a file");
    user.find("choose it here.").click();
    while !user.text().contains("The library holds") {
        user.harness.run_steps(1);
    }
    user.settle();
    user.click("Import 1 character");
    user.does_not_see("Not now");
    assert!(user.first_sheet()["spells"].to_string().contains("3d6 fire"));
}

#[test]
fn adding_by_hand_searches_the_library() {
    let mut user = User::new();
    user.get_the_library();
    user.import_names();
    user.click("Magic");
    user.click("Add a spell");
    user.click("2");
    user.does_not_see("You toss a spark.");
    user.click("Add it");
    user.sees("It is on the sheet.");
    user.click("Done");
    let sheet = user.first_sheet();
    let added = sheet["spells"].as_array().and_then(|spells| spells.last()).expect("spells");
    assert_eq!((&added["name"], &added["dice"]), (&json!("Glitter Gale"), &json!("3d6 fire")));

    user.click("Gear");
    user.fill("New item", "unicy");
    user.press(Key::Enter);
    user.press(Key::Enter);
    assert_eq!(user.first_sheet()["build"]["gear"][0]["price"], "5 gp, 5 sp");
}

#[test]
fn with_no_library_a_new_pc_still_gets_what_bigtop_knows() {
    let mut user = User::new();
    user.import_names();
    user.click("Add a PC");
    user.fill("Class", "Sorcerer");
    user.click("Done");
    user.click("Gear");
    for item in ["Longsword", "Rations"] {
        user.fill("New item", item);
        user.press(Key::Enter);
    }
    user.click("Use Rations");
    user.sees("6 uses left.");
    let pc = &user.campaign()["performers"][1];
    let (build, systems) = (&pc["sheet"]["build"], &pc["sheet"]["casting"]["systems"]);
    assert_eq!((&pc["level"], systems), (&json!(5), &json!(["sorcerer"])));
    assert_eq!(build["strikes"][0]["damage"], "1d8 slashing");
    assert_eq!(
        (&build["gear"][0]["quantity"], &build["gear"][1]["bulk"]),
        (&json!(1), &json!("1"))
    );
}

#[test]
fn the_command_takes_a_library_and_sheet_then_uses_it() {
    let folder = tempfile::tempdir().expect("a folder");
    std::fs::write(folder.path().join("json-assets.zip"), invented_library()).expect("a file");
    std::fs::write(folder.path().join("druid.json"), invented_export()).expect("a file");
    let run = |arguments: &[&str]| {
        let mut command = program();
        let command =
            command.current_dir(folder.path()).env("BIGTOP_HOME", folder.path().join("own"));
        let output = command.args(arguments).output().expect("it runs");
        (output.status.code(), String::from_utf8(output.stdout).expect("text"))
    };
    let named = |list: &str, name: &str, keys: &[&str]| {
        let sheet: Value =
            serde_json::from_str(&run(&["sheet", "druid.json", "--json"]).1).expect("JSON");
        let found =
            sheet[list].as_array().and_then(|all| all.iter().find(|one| one["name"] == name));
        keys.iter().map(|key| found.expect("it is listed")[key].clone()).collect::<Value>()
    };
    let gale = || named("spells", "Tinker's Tinsel", &["level", "dice", "defence", "element"]);
    assert_eq!(gale(), json!([null, null, null, null]));
    assert!(run(&["library", "json-assets.zip"]).1.starts_with("The library holds 5 spells"));
    assert_eq!(run(&["library", "druid.json"]).0, Some(1));
    assert_eq!(gale(), json!([2, "3d6 fire", "basic_reflex", "fire"]));
    assert_eq!(
        named("abilities", "Fire Eater", &["dice", "defence", "description"]),
        json!([
            "5d4 fire",
            "basic_reflex",
            "You breathe 5d4 fire damage over a 15-foot cone (basic Reflex save)."
        ])
    );
    assert!(run(&["library", "--remove"]).1.starts_with("There is no library."));
}
