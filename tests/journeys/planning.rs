//! The planner.

use egui::Key;
use serde_json::json;

use crate::{
    commands::bigtop,
    user::{User, case, pdf_text, read_json},
};

pub(crate) fn forecast(file: &std::path::Path, key: &str) -> f64 {
    bigtop(&[&"forecast", &file, &"--json"]).json()[key].as_f64().expect("a number")
}

fn opening_night() -> User {
    User::opening(&case("opening-night"))
}

#[test]
fn from_an_empty_circus_to_a_saved_file_and_a_pdf() {
    let mut user = User::new();
    user.click("New circus");
    user.click("Take in the NPC acts");
    user.click("Roster");
    user.click("Add a PC");
    user.type_text("Zoë Quillfeather");
    user.click("Planner");

    user.drag("Bench: The Dwarven Throwers", "Opener: empty");
    user.drag("Bench: Axel’s Amazing Aviary", "Build-up 1: empty");
    user.drag("Bench: Mordaine the Magician", "Big Number: empty");
    user.drag("Bench: The Flamboni Sisters", "Grand Finale 1: empty");
    user.drag("Bench: Zoë Quillfeather", "Ringmaster: empty");
    user.sees("needs a modifier for Diplomacy");
    user.type_text("7");
    user.press(Key::Enter);
    user.sees("Ringmaster: Zoë Quillfeather");
    user.sees("Empty slots: Build-up 2, Grand Finale 2 and Grand Finale 3.");
    assert_eq!(user.harness.state().title(), "• Our circus – Bigtop");

    user.will_choose("wonders");
    user.command(Key::S);
    assert_eq!(user.harness.state().title(), "wonders.bigtop – Bigtop");
    let file = user.path("wonders.bigtop");
    let saved = read_json(&file);
    assert_eq!(saved["shows"][0]["anticipation"], 15);
    assert_eq!(saved["shows"][0]["big_number"]["slots"][0]["performer"], "mordaine");
    assert_eq!(saved["performers"][6]["modifiers"], json!({ "diplomacy": 7 }));
    user.sees(&format!("Mean profit: {:.1} gp", forecast(&file, "mean_profit")));

    let pdf = user.will_choose("summary.pdf");
    user.click("Print…");
    user.click("Export PDF…");
    let page = pdf_text(&pdf);
    for words in
        ["Opening night", "The Dwarven Throwers", "Ringmaster, after the trick", "Diplomacy +7"]
    {
        assert!(page.contains(words), "{words}: {page}");
    }
}

#[test]
fn the_panel_shows_the_known_forecast_and_then_the_odds() {
    let mut user = opening_night();
    user.click("More figures");
    for figure in [
        "Chance of a good show: 60%",
        "Mean profit: 16.0 gp",
        "With the event still to roll.",
        "47.6%",
        "12.5%",
        "39.9%",
        "best play adds 7.3 points to the chance",
    ] {
        user.sees(figure);
    }
    user.click("Event");
    user.click("This show has no event");
    user.sees("Chance of a good show: 66%");
}

#[test]
fn a_drag_swaps_two_cards_as_one_undo_step() {
    let mut user = opening_night();
    let before = user.campaign();
    user.drag("Opener: The Dwarven Throwers", "Big Number: Ysolde Emberlain");
    user.sees("Opener: Ysolde Emberlain");
    user.sees("Big Number: The Dwarven Throwers");
    user.command(Key::Z);
    assert_eq!(user.campaign(), before);
    assert_eq!(user.harness.state().title(), "circus.bigtop – Bigtop");
    user.command(Key::Y);
    user.drag("Opener: Ysolde Emberlain", "Bench: Elizia and Mister Tickles");
    user.sees("Opener: empty");
}

#[test]
fn a_preview_is_the_change_that_the_drop_makes() {
    let chance = |user: &mut User| {
        user.command(Key::S);
        forecast(&user.path("circus.bigtop"), "good_show") * 100.0
    };
    let mut user = opening_night();
    let before = chance(&mut user);
    let target = user.hold_over("Bench: Elizia and Mister Tickles", "Big Number: Ysolde Emberlain");
    let previews = user.text();
    user.harness.drop_at(target);
    user.settle();
    let change = format!("{:+.1}%", chance(&mut user) - before).replace('-', "−");
    assert!(previews.contains(&change), "{change}: {previews}");
}

#[test]
fn cards_move_by_click_by_keyboard_and_by_menu() {
    let mut user = opening_night();
    user.click("Bench: Elizia and Mister Tickles");
    user.click("Opener: The Dwarven Throwers");
    user.sees("Opener: Elizia and Mister Tickles");
    user.click("Build-up 1: Axel’s Amazing Aviary");
    user.press(Key::Delete);
    user.sees("Build-up 1: empty");

    for (card, key) in [
        ("Bench: The Dwarven Throwers", Key::Enter),
        ("Medic: empty", Key::Enter),
        ("Opener: Elizia and Mister Tickles", Key::Backspace),
    ] {
        user.find(card).focus();
        user.press(key);
    }
    user.sees("Medic: The Dwarven Throwers");
    user.click("Opener: empty");
    user.click("Place Elizia and Mister Tickles");
    user.click("Options for Elizia and Mister Tickles");
    user.click("Mark as away for this show");
    user.sees("Opener: empty");
    user.click("Bring Elizia and Mister Tickles back");
    user.sees("Bench: Elizia and Mister Tickles");
}

#[test]
fn an_illegal_drop_says_why_and_changes_nothing() {
    let mut user = opening_night();
    for control in ["Roster", "Edit Zoë Quillfeather", "Remove the trick", "Planner"] {
        user.click(control);
    }
    let before = user.campaign();
    user.drag("Ringmaster: Zoë Quillfeather", "Opener: The Dwarven Throwers");
    user.sees("Zoë Quillfeather has no trick to perform");
    assert_eq!(user.campaign(), before);
}

#[test]
fn a_slot_takes_its_checks_and_a_costar() {
    let mut user = opening_night();
    user.click("Options for Mordaine the Magician");
    user.click("First check: Thievery");
    user.click("Second check: Stop");
    user.click("Costar: Axel’s Amazing Aviary");
    let slot = &user.campaign()["shows"][0]["build_up"]["slots"][1];
    assert_eq!(*slot, json!({ "performer": "mordaine", "checks": ["thievery"], "costar": "axel" }));
}

#[test]
fn shows_are_duplicated_renamed_and_deleted() {
    let mut user = opening_night();
    user.click("Shows");
    user.click("Duplicate this show");
    user.click("Shows");
    user.click("Name, town and date…");
    user.type_text("Matinée");
    user.press(Key::Enter);
    let shows = &user.campaign()["shows"];
    assert_eq!((&shows[1]["name"], &shows[1]["finale"]), (&json!("Matinée"), &shows[0]["finale"]));
    for _ in 0..2 {
        user.click("Shows");
        user.click("Delete this show");
    }
    user.sees("No shows yet");
}

#[test]
fn a_house_rule_reaches_the_odds_and_the_file() {
    let mut user = opening_night();
    user.click("Rules");
    user.click("Failure");
    user.click("Planner");
    user.sees("Chance of a good show: 48%");
    assert_eq!(user.campaign()["circus_rules"], json!({ "tie": "failure" }));
}
