//! A character goes to the player's own laptop, and comes back.

use egui::Key;
use serde_json::json;

use crate::{
    commands::bigtop,
    user::{User, read_json},
};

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
    player.command(Key::S);
    std::fs::copy(&copy, gm.path("older.bigtop")).expect("a copy");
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
    gm.sees("HP: 14 → 11");
    gm.sees("Log: adds 2 rolls");
    gm.click("13, as in the file");
    gm.click("Import 1 character");
    let sheet = &gm.performer("pim")["sheet"];
    assert_eq!(
        [&sheet["health"]["damage"], &sheet["hero_points"], &sheet["casting"]["wizard"]["strain"]],
        [3, 3, 2]
    );
    gm.sees("Memorise Force Barrage");

    gm.harness.state().script().choices.push_back(vec![gm.path("older.bigtop")]);
    gm.click("Import…");
    gm.sees("older than one that has already been imported");
    gm.does_not_see("Import 1 character");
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

#[test]
fn a_clash_that_does_not_add_up_waits_for_a_choice_in_the_window_and_by_keep() {
    let mut gm = User::playing("Pim Tallowick");
    let file = gm.will_choose("pim.bigtop");
    gm.click("More for this character");
    gm.click("Export for a player…");
    gm.click("Set Hero Points to 3");
    gm.enter("Amount of HP", "2");
    let campaign = gm.will_choose("circus.bigtop");
    gm.command(Key::S);
    let mut returned = read_json(&file);
    returned["character"]["sheet"]["hero_points"] = json!(2);
    returned["character"]["sheet"]["health"] = json!({ "damage": 3 });
    std::fs::write(gm.will_choose("pim.bigtop"), returned.to_string()).unwrap();
    let points_and_damage = |campaign: &serde_json::Value| {
        let mut performers = campaign["performers"].as_array().unwrap().iter();
        let sheet = &performers.find(|one| one["id"] == "pim").unwrap()["sheet"];
        json!([sheet["hero_points"], sheet["health"]["damage"]])
    };

    for (side, expected) in [("ours", [3, 5]), ("theirs", [2, 5])] {
        let copy = gm.path(side);
        std::fs::copy(&campaign, &copy).unwrap();
        let refused = bigtop(&[&"import", &copy, &file]);
        assert!(refused.err.contains("Hero Points: 3 here, and 2 in the file"), "{}", refused.err);
        assert_eq!((refused.status, read_json(&copy)), (Some(1), read_json(&campaign)));
        assert_eq!(bigtop(&[&"import", &copy, &file, &"--keep", &side]).status, Some(0));
        assert_eq!(points_and_damage(&read_json(&copy)), json!(expected));
    }

    gm.click("Import…");
    gm.press(Key::Enter);
    gm.sees("Choose which to keep: Hero Points.");
    gm.click("2, as in the file");
    gm.click("Import 1 character");
    assert_eq!(points_and_damage(&gm.campaign()), json!([2, 5]));
}
