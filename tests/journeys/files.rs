//! Opening, saving and closing.

use egui::Key;

use crate::{
    characters::export,
    user::{User, case, pdf_text, read_json},
};

#[test]
fn a_bad_file_leaves_itself_and_the_open_campaign_alone() {
    let mut user = User::with_sample();
    let before = user.campaign();
    let text = std::fs::read_to_string(case("opening-night"))
        .unwrap()
        .replace("\"thievery\"", "\"thievry\"");
    let file = user.will_choose("typo.bigtop");
    std::fs::write(&file, &text).unwrap();
    user.command(Key::O);
    user.sees("“thievry” is not a check");
    user.sees("performers[");
    assert_eq!((user.campaign(), std::fs::read_to_string(file).unwrap()), (before, text));
}

#[test]
fn leaving_asks_about_unsaved_changes() {
    let mut user = User::opening(&case("opening-night"));
    user.fill("Starting Anticipation", "9");
    user.command(Key::N);
    user.click("Cancel");
    assert_eq!(user.campaign()["shows"][0]["anticipation"], 9);
    user.command(Key::N);
    user.click("Save");
    assert_eq!(read_json(&user.path("circus.bigtop"))["shows"][0]["anticipation"], 9);
    assert_eq!(user.campaign()["name"], "Our circus");
}

#[test]
fn an_added_extension_does_not_replace_a_file_unasked() {
    let mut user = User::with_sample();
    std::fs::write(user.path("other.bigtop"), "precious").unwrap();
    user.will_choose("other");
    user.command(Key::S);
    user.sees("already exists");
    user.press(Key::Escape);
    assert_eq!(std::fs::read_to_string(user.path("other.bigtop")).unwrap(), "precious");
}

#[test]
fn print_hands_the_page_to_the_viewer() {
    let mut user = User::opening(&case("opening-night"));
    user.command(Key::P);
    user.press(Key::Enter);
    let viewed = user.harness.state().script().viewed.clone();
    assert!(pdf_text(&viewed[0]).contains("Grand Finale"));
}

#[test]
fn a_drop_down_works_each_time_that_its_dialog_opens() {
    let mut user = User::with_sample();
    user.click("Roster");
    for _ in 0..2 {
        user.harness.state().script().choices.push_back(vec![export("pathbuilder")]);
        user.tap("Import…");
        user.tap("Add or update");
        user.tap("Update Pim Tallowick");
        user.sees("Level: 1 → 5");
        user.press(Key::Escape);
    }
}

#[test]
#[should_panic(expected = "“Roster” is covered")]
fn a_control_under_a_dialog_cannot_be_clicked() {
    let mut user = User::with_sample();
    user.press(Key::F1);
    user.click("Roster");
}
