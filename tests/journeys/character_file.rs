//! A character goes to the player's own laptop, and comes back.

use egui::Key;
use serde_json::json;

use crate::user::{User, read_json};

#[test]
fn a_player_plays_alone_and_the_gm_chooses_at_a_clash() {
    let mut gm = User::playing("Pim Tallowick");
    let file = gm.will_choose("pim.bigtop");
    gm.click("More for this character");
    gm.click("Export for a player…");
    gm.enter("Amount of HP", "2");
    gm.click("Set Hero Points to 3");

    let mut player = User::new();
    let copy = player.will_choose("pim.bigtop");
    std::fs::copy(&file, &copy).expect("a copy");
    player.click("Open…");
    player.sees("Character file · Saved");
    player.does_not_see("Planner");
    player.enter("Amount of HP", "3");
    player.click("Magic");
    player.roll("Memorise Force Barrage", &[15]);
    player.command(Key::S);
    assert_eq!(read_json(&copy)["format"], "bigtop-character");
    let player = player.relaunch(Some("pim.bigtop"));
    player.sees("13 / 16");
    player.sees("Memorise Force Barrage");

    std::fs::copy(&copy, gm.will_choose("pim.bigtop")).expect("a copy");
    gm.click("Import…");
    gm.sees("Memory Strain: 1 → 2");
    gm.sees("11, with both changes");
    gm.click("13, as in the file");
    gm.click("Import 1 character");
    let sheet = &gm.performer("pim")["sheet"];
    assert_eq!(
        [&sheet["health"]["damage"], &sheet["hero_points"], &sheet["casting"]["wizard"]["strain"]],
        [3, 3, 2]
    );
}

#[test]
fn a_character_file_from_version_1_opens_by_itself() {
    let character = User::with_sample().performer("oda");
    let player = User::with_campaign(
        &json!({ "format": "bigtop-character", "version": 1, "character": character }),
    );
    player.sees("Character file · Saved");
    assert_eq!(player.performer("oda"), character);
}
