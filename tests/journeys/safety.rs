//! Crashes, failed saves, other programs and damage: nothing is lost to any of them.

use std::{fs, path::PathBuf};

use egui::{Key, ViewportCommand, ViewportId};
use egui_kittest::kittest::{AccessKitNode, Queryable};
use serde_json::Value;

use crate::user::{User, case, read_json};

const FILE: &str = "circus.bigtop";
const OFFER: &str = "Recover your unsaved work?";
const CHANGED: &str = "The file has changed on disk";

/// The one value that these journeys edit.
fn anticipation(campaign: &Value) -> i64 {
    let planned = campaign["shows"].as_array().and_then(|shows| shows.last());
    planned.and_then(|show| show["anticipation"].as_i64()).unwrap_or_default()
}

impl User {
    fn having_set(anticipation: i64) -> Self {
        let mut user = Self::opening(&case("opening-night"));
        user.set(anticipation);
        user
    }

    fn set(&mut self, anticipation: i64) {
        self.fill("Starting Anticipation", &anticipation.to_string());
        self.press(Key::Enter);
    }

    fn in_window_and_file(&self) -> (i64, i64) {
        (anticipation(&self.campaign()), anticipation(&read_json(&self.path(FILE))))
    }

    fn recovery_copies(&self) -> Vec<PathBuf> {
        let folders = fs::read_dir(self.path("own/recovery")).into_iter().flatten().flatten();
        folders
            .map(|folder| folder.path().join("unsaved.bigtop"))
            .filter(|copy| copy.exists())
            .collect()
    }

    fn is_synced_to(&self, anticipation: i64) {
        let mut theirs = read_json(&case("opening-night"));
        theirs["shows"][0]["anticipation"] = anticipation.into();
        fs::write(self.path(FILE), theirs.to_string()).expect("a file");
    }

    /// Closes the window from the task bar, and returns what the app tells the system.
    fn closes_it_while_minimised(&mut self) -> Vec<ViewportCommand> {
        let mut input = egui::RawInput::default();
        let window = input.viewports.entry(ViewportId::ROOT).or_default();
        window.minimized = Some(true);
        window.events.push(egui::ViewportEvent::Close);
        let ctx = self.harness.ctx.clone();
        let mut output = ctx.run_logic(&input, |_| self.harness.state_mut().tick());
        output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
    }

    fn is_told_it_is_saved(&self) -> bool {
        self.text().contains("· Saved")
    }

    /// The watch may report a change just before or just after a save runs into it.
    fn saves_into_a_conflict(&mut self) {
        self.waits_until(|user| user.text().contains(CHANGED));
        self.click("Not now");
        self.command(Key::S);
        self.sees(CHANGED);
    }
}

#[test]
fn unsaved_work_is_offered_back_and_saves_to_its_own_file() {
    let mut user = User::having_set(9).relaunch(None);
    user.sees(OFFER);
    user.sees(&format!("Its file is {}", user.path(FILE).display()));
    user.sees("1 show), from today at ");
    user.click("Recover");
    assert!(user.harness.state().title().starts_with("• circus.bigtop"));

    let mut user = user.relaunch(Some(FILE));
    assert_eq!(user.recovery_copies().len(), 1);
    user.click("Recover");
    user.command(Key::S);
    assert_eq!(user.in_window_and_file(), (9, 9));
    user.waits_until(|user| user.recovery_copies().is_empty());
}

#[test]
fn two_windows_keep_a_copy_each() {
    let mut first = User::with_sample();
    first.set(8);
    first.waits_until(|user| user.recovery_copies().len() == 1);
    let mut second = first.second_window(None);
    second.does_not_see(OFFER);
    second.click("Try the sample circus");
    second.set(9);
    drop(first);

    let mut user = second.relaunch(None);
    user.sees("It was never saved");
    user.click("Ask me next time");
    user.click("Recover");
    let one = anticipation(&user.campaign());
    let mut other = user.second_window(None);
    other.click("Recover");
    assert!(matches!((one, anticipation(&other.campaign())), (8, 9) | (9, 8)));
}

#[test]
fn work_given_up_on_purpose_is_not_offered_again() {
    let mut user = User::having_set(9);
    user.command(Key::Q);
    user.click("Don’t save");
    let mut user = user.relaunch(Some(FILE));
    user.does_not_see(OFFER);

    user.set(9);
    let mut user = user.relaunch(None);
    user.press(Key::Escape);
    let mut user = user.relaunch(None);
    user.click("Discard");
    user.relaunch(None).does_not_see(OFFER);
}

#[test]
fn closing_a_minimised_window_brings_it_back_to_ask() {
    let mut user = User::having_set(9);
    let commands = user.closes_it_while_minimised();
    assert!(commands.contains(&ViewportCommand::CancelClose), "{commands:?}");
    assert!(commands.contains(&ViewportCommand::Minimized(false)), "{commands:?}");
    assert!(!commands.contains(&ViewportCommand::Close), "{commands:?}");
    user.settle();
    user.sees("Save your changes?");

    let commands = User::opening(&case("opening-night")).closes_it_while_minimised();
    assert!(commands.contains(&ViewportCommand::Close), "{commands:?}");
}

#[test]
fn a_campaign_is_not_saved_while_its_file_is_gone() {
    let mut user = User::opening(&case("opening-night"));
    let (file, elsewhere) = (user.path(FILE), user.path("elsewhere"));
    fs::rename(&file, &elsewhere).unwrap();
    user.waits_until(|user| !user.is_told_it_is_saved());
    fs::rename(&elsewhere, &file).unwrap();
    user.waits_until(User::is_told_it_is_saved);

    fs::remove_file(&file).unwrap();
    user.waits_until(|user| user.recovery_copies().len() == 1 && !user.is_told_it_is_saved());
    user.command(Key::Q);
    user.click("Save");
    assert_eq!(user.in_window_and_file(), (15, 15));
}

#[test]
fn every_command_given_while_a_dialog_is_open_is_carried_out_in_turn() {
    let mut user = User::having_set(9);
    let (cancel, cancelled) = std::sync::mpsc::channel();
    user.harness.state().script().dialog_waits_for = Some(cancelled);
    for key in [Key::O, Key::S, Key::N] {
        user.harness.key_press_modifiers(egui::Modifiers::COMMAND, key);
        user.harness.run_steps(3);
    }
    cancel.send(()).unwrap();
    user.settle();
    assert_eq!(anticipation(&read_json(&user.path(FILE))), 9);
    assert_eq!(user.campaign()["name"], "Our circus");
}

#[test]
fn saving_works_with_one_of_the_windows_own_dialogs_open() {
    let mut user = User::having_set(9);
    user.press(Key::F1);
    user.command(Key::S);
    assert_eq!(user.in_window_and_file(), (9, 9));
}

#[test]
fn the_apps_own_copies_open_as_unsaved_work() {
    let mut user = User::having_set(9).relaunch(None);
    user.click("Ask me next time");
    let copy = user.recovery_copies();
    user.harness.state().script().choices.push_back(copy);
    user.command(Key::O);
    assert!(!user.is_told_it_is_saved());
    user.command(Key::S);
    assert_eq!(user.in_window_and_file(), (9, 9));

    let first_in = |folder| fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    let version = first_in(first_in(user.path("own/versions")));
    user.harness.state().script().choices.push_back(vec![version]);
    user.command(Key::O);
    let kept = user.will_choose("kept.bigtop");
    user.command(Key::S);
    assert!(kept.exists());
}

#[test]
fn a_file_that_was_open_when_the_app_was_killed_is_not_reopened_unasked() {
    let mut user = User::opening(&case("opening-night"));
    for _ in 0..2 {
        user = user.relaunch_after(FILE);
        user.sees("“circus.bigtop” was not reopened");
        user.harness.state_mut().exit();
    }
    user.click(FILE);
    user.harness.state_mut().exit();
    assert_eq!(user.relaunch_after(FILE).harness.state().title(), "circus.bigtop – Bigtop");
}

#[test]
fn a_newer_bigtops_file_is_not_saved_over() {
    const NEWER: &str = r#"{ "format": "bigtop", "version": 99 }"#;
    let mut user = User::having_set(9);
    let newer = user.will_choose("newer.bigtop");
    fs::write(&newer, NEWER).unwrap();
    user.click("File");
    user.click("Save As…");
    user.sees("from a newer Bigtop");
    assert_eq!(fs::read_to_string(newer).unwrap(), NEWER);
}

#[test]
fn typed_dice_are_unsaved_work_before_their_roll_is_finished() {
    let mut campaign = read_json(&case("opening-night"));
    campaign["my_dice"] = true.into();
    campaign["shows"][0]["preparation"] = serde_json::json!({ "no_event": true });
    let injure = |id| serde_json::json!({ "after_show": 0, "performer": id, "injured": true });
    campaign["gm_injuries"] = vec![injure("mordaine"), injure("axel")].into();
    let mut user = User::with_campaign(&campaign);
    let before = user.campaign();
    let types_the_first_die = |user: &mut User| {
        user.click("Show night");
        user.click("Start the show");
        user.click("Face 17");
    };
    types_the_first_die(&mut user);
    assert!(!user.is_told_it_is_saved());
    user.press(Key::Escape);
    assert!(user.campaign()["log"][0].to_string().contains("17"));
    user.command(Key::Z);

    types_the_first_die(&mut user);
    assert!(user.campaign()["log"].to_string().contains("changed nothing so far"));
    user.click("Face 18");
    assert!(!user.campaign()["log"].to_string().contains("changed nothing so far"));
    user.command(Key::Z);
    assert_eq!(user.campaign(), before);
}

#[test]
fn a_recovery_copy_that_cannot_be_written_is_reported() {
    let mut user = User::with_sample();
    fs::write(user.path("own"), "in the way").unwrap();
    user.fill("Starting Anticipation", "9");
    user.waits_until(|user| user.text().contains("No recovery copy can be kept"));
}

#[test]
fn an_earlier_version_is_restored_as_one_undo_step() {
    let mut user = User::having_set(7);
    user.command(Key::S);
    user.set(8);
    user.command(Key::S);
    user.click("File");
    user.click("Restore an earlier version…");
    user.sees("Open now");
    let text = user.text();
    let mut earlier = text.lines().filter(|line| line.starts_with("Restore: Today at "));
    let oldest = earlier.next_back().unwrap();
    assert_eq!(earlier.count(), 1);
    user.click(oldest);
    assert_eq!(user.in_window_and_file(), (anticipation(&read_json(&case("opening-night"))), 8));
    user.command(Key::Z);
    assert_eq!(user.in_window_and_file(), (8, 8));
}

#[test]
fn a_failed_save_says_why_and_offers_save_as() {
    let mut user = User::having_set(9);
    let before = fs::read(user.path(FILE)).unwrap();
    let mut permissions = user.path(FILE).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(user.path(FILE), permissions).unwrap();
    user.command(Key::S);
    user.sees("the file is read-only");

    user.will_choose("gone/circus.bigtop");
    user.click("Save As…");
    user.sees("its folder is not there");

    let elsewhere = user.will_choose("elsewhere.bigtop");
    user.click("Save As…");
    assert_eq!(anticipation(&read_json(&elsewhere)), 9);
    assert_eq!(fs::read(user.path(FILE)).unwrap(), before);
}

#[test]
fn a_change_on_disk_is_noticed_and_reloading_can_be_undone() {
    let mut user = User::having_set(9);
    user.is_synced_to(5);
    user.waits_until(|user| user.text().contains(CHANGED));
    user.click("Reload");
    assert_eq!(user.in_window_and_file(), (5, 5));
    user.command(Key::Z);
    user.command(Key::S);
    assert_eq!(user.in_window_and_file(), (9, 9));
}

#[test]
fn unsaved_work_outlives_a_reload_or_a_restore_as_an_earlier_version() {
    let restores = |user: &mut User, age: usize| {
        user.click("File");
        user.click("Restore an earlier version…");
        let is_a_version =
            |node: &AccessKitNode<'_>| node.label().is_some_and(|it| it.starts_with("Restore: "));
        user.harness.query_all_by(is_a_version).nth(age).unwrap().click();
        user.settle();
    };
    let mut user = User::having_set(9);
    user.is_synced_to(5);
    user.waits_until(|user| user.text().contains(CHANGED));
    user.click("Reload");
    let mut user = user.relaunch(Some(FILE));
    user.set(7);
    restores(&mut user, 1);
    assert_eq!(user.in_window_and_file(), (9, 5));
    restores(&mut user, 0);
    assert_eq!(user.in_window_and_file(), (7, 5));
}

#[test]
fn a_second_windows_save_is_never_overwritten_unasked() {
    let mut user = User::having_set(9);
    let mut other = user.second_window(Some(FILE));
    other.set(5);
    other.command(Key::S);
    user.saves_into_a_conflict();
    user.press(Key::Enter);
    assert_eq!(user.in_window_and_file(), (9, 5));
    let copy = user.harness.state().title().trim_end_matches(" – Bigtop");
    assert!(copy.starts_with("circus (my copy "), "{copy}");
    assert_eq!(anticipation(&read_json(&user.path(copy))), 9);
}

#[test]
fn a_version_that_was_replaced_on_request_can_be_restored() {
    let mut user = User::having_set(9);
    user.is_synced_to(5);
    user.saves_into_a_conflict();
    user.click("Replace");
    assert_eq!(user.in_window_and_file(), (9, 9));
    let shelf = fs::read_dir(user.path("own/versions")).unwrap().next().unwrap().unwrap();
    let mut versions = fs::read_dir(shelf.path()).unwrap().map(|file| file.unwrap().path());
    assert!(versions.any(|version| anticipation(&read_json(&version)) == 5));
}

#[test]
fn a_damaged_file_is_placed_and_its_last_good_version_offered() {
    let mut user = User::having_set(9);
    user.command(Key::S);
    let text = fs::read_to_string(user.path(FILE)).unwrap();
    let cut: String = text.split_inclusive('\n').take(20).collect();
    fs::write(user.path(FILE), &cut).unwrap();

    let mut user = user.relaunch(Some(FILE));
    user.sees("at line 21");
    user.click("Open the last good version");
    assert_eq!(fs::read_to_string(user.path(FILE)).unwrap(), cut);
    user.command(Key::S);
    assert_eq!(fs::read_to_string(user.path(FILE)).unwrap(), text);
}

#[test]
fn a_newer_file_is_not_taken_for_a_damaged_one() {
    let user = User::opening(&case("opening-night"));
    fs::write(user.path(FILE), r#"{ "format": "bigtop", "version": 99 }"#).unwrap();
    let user = user.relaunch(Some(FILE));
    user.sees("from a newer Bigtop");
    user.does_not_see("last good version");
}

#[test]
fn with_no_file_dialog_a_path_can_be_typed() {
    let mut user = User::having_set(9);
    user.harness.state().script().lacks_dialogs = true;
    let other = user.path("other.bigtop");
    fs::write(&other, "precious").unwrap();
    user.click("File");
    user.click("Save As…");
    user.sees("zenity");
    user.fill("Path of the file", "other.bigtop");
    user.press(Key::Enter);
    user.sees("already exists");
    user.click("Replace");
    assert_eq!(anticipation(&read_json(&other)), 9);

    user.command(Key::O);
    user.type_text(FILE);
    user.press(Key::Enter);
    assert_eq!(user.harness.state().title(), "circus.bigtop – Bigtop");
}

/// zenity stands for the system's message box.
#[cfg(target_os = "linux")]
#[test]
fn a_window_that_cannot_start_says_so_in_a_message_box() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let recorder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/record-arguments");
    symlink(recorder, folder.path().join("zenity")).unwrap();
    let mut bigtop = std::process::Command::new(env!("CARGO_BIN_EXE_bigtop"));
    bigtop.env_clear().env("PATH", folder.path()).env("XDG_DATA_HOME", folder.path());
    assert_eq!(bigtop.current_dir(&folder).output().unwrap().status.code(), Some(1));

    let shown = fs::read_to_string(folder.path().join("arguments")).unwrap();
    assert!(shown.contains("Bigtop cannot start") && shown.contains("crash.log"), "{shown}");
    let log = fs::read_to_string(folder.path().join("bigtop/crash.log")).unwrap();
    assert!(log.contains("DISPLAY"), "{log}");
}

/// A named pipe is a file that takes as long to read as the test likes.
#[cfg(unix)]
#[test]
fn an_edit_made_while_a_slow_file_opens_is_not_dropped() {
    let mut user = User::opening(&case("opening-night"));
    let slow = user.will_choose("slow.bigtop");
    assert!(std::process::Command::new("mkfifo").arg(&slow).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::File::options().write(true).open(slow).unwrap());
    user.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::O);
    while !reader.is_finished() {
        user.harness.step();
    }
    user.find("Starting Anticipation").focus();
    user.harness.run_steps(3);
    user.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    user.harness.event(egui::Event::Text("9".into()));
    user.harness.run_steps(3);
    assert_eq!(user.in_window_and_file(), (9, 15));
    let mut original = fs::File::open(user.path(FILE)).unwrap();
    std::io::copy(&mut original, &mut reader.join().unwrap()).unwrap();
    user.settle();
    user.sees("Save your changes?");
}
