//! The subcommands of the real binary.

use std::{cmp::Ordering, ffi::OsStr, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::user::{User, case, pdf_text, read_json};

pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.err);
        serde_json::from_str(&self.out).expect("JSON")
    }
}

/// The real program, with an own folder that is not the developer's.
pub(crate) fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bigtop"));
    command.env("BIGTOP_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("bigtop"));
    command
}

pub(crate) fn bigtop(arguments: &[&dyn AsRef<OsStr>]) -> Ran {
    let output = program().args(arguments).env_remove("DISPLAY").output().expect("it runs");
    let text = |bytes| String::from_utf8(bytes).expect("text");
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// Writes `opening-night` into `folder`, as `change` leaves it.
fn changed(folder: &TempDir, change: impl FnOnce(&mut Value)) -> std::path::PathBuf {
    let (mut campaign, file) =
        (read_json(&case("opening-night")), folder.path().join("changed.json"));
    change(&mut campaign);
    std::fs::write(&file, campaign.to_string()).expect("a file");
    file
}

/// The case with this name, in `folder`, marked as having no event.
fn with_no_event(folder: &TempDir, name: &str) -> std::path::PathBuf {
    let (mut campaign, file) = (read_json(&case(name)), folder.path().join(name));
    campaign["shows"][0]["preparation"]["no_event"] = json!(true);
    std::fs::write(&file, campaign.to_string()).expect("a file");
    file
}

/// Each case's file, with its known figures.
fn known_cases(folder: &TempDir) -> Vec<(std::path::PathBuf, Value)> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/expected.json");
    let cases: serde_json::Map<_, _> = serde_json::from_value(read_json(&file)).expect("a map");
    cases
        .into_iter()
        .map(|(name, known)| (with_no_event(folder, name.trim_end_matches(".json")), known))
        .collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

#[test]
fn the_odds_of_every_case_are_the_known_ones() {
    let folder = TempDir::new().unwrap();
    for (file, known) in known_cases(&folder) {
        let odds = bigtop(&[&"odds", &file, &"--json"]).json();
        for key in ["above", "tie", "below", "mean_excitement", "mean_anticipation", "mean_payout"]
        {
            assert!((number(&odds[key]) - number(&known[key])).abs() < 1e-9, "{file:?}: {key}");
        }
    }
}

#[test]
#[ignore = "takes a minute or two without optimisation; .ci/run runs it"]
fn slow_best_play_reaches_the_known_values() {
    let folder = TempDir::new().unwrap();
    for (file, known) in known_cases(&folder) {
        for (goal, key) in [("success", "good_show"), ("payout", "mean_payout")] {
            let odds = bigtop(&[&"odds", &file, &"--best-play", &goal, &"--json"]).json();
            let known = number(&known[format!("best_play_{goal}")]);
            assert!((number(&odds[key]) - known).abs() < 1e-9, "{file:?}: {goal}");
        }
    }
}

#[test]
#[ignore = "takes a minute or two without optimisation; .ci/run runs it"]
fn slow_plans_match_the_best_known_line_ups() {
    let folder = TempDir::new().unwrap();
    let planned = folder.path().join("planned.json");
    for (show, goal, key, best_known) in [
        ("opening-night", "success", "good_show", 0.979_069_561_746),
        ("opening-night", "profit", "mean_profit", 19.490_021_577_62),
        ("level-4-handler", "success", "good_show", 0.813_750_175_529),
        ("level-4-handler", "profit", "mean_profit", 44.582_132_508_586),
    ] {
        let file = with_no_event(&folder, show);
        assert_eq!(bigtop(&[&"plan", &file, &"--goal", &goal, &"-o", &planned]).status, Some(0));
        let found = number(&bigtop(&[&"forecast", &planned, &"--json"]).json()[key]);
        assert!(found >= best_known - 1e-9, "{show}, {goal}: {found}");
    }
}

#[test]
fn play_repeats_with_its_seed_and_finishes_the_show() {
    let folder = TempDir::new().unwrap();
    let played = folder.path().join("played.json");
    let file = with_no_event(&folder, "opening-night");
    let play = || bigtop(&[&"play", &file, &"--seed", &"7", &"--json", &"-o", &played]).json();
    let result = play();
    assert_eq!(result, play());
    let [excitement, anticipation] =
        ["excitement", "anticipation"].map(|score| result[score].as_i64().unwrap());
    let (payout, prestige) = match excitement.cmp(&anticipation) {
        Ordering::Greater => (1 + anticipation, 3),
        Ordering::Equal => (2 * (1 + anticipation), 5),
        Ordering::Less => ((1 + excitement) / 4, 2),
    };
    assert_eq!((&result["payout"], &result["prestige"]), (&json!(payout), &json!(prestige)));
    let again = bigtop(&[&"play", &played, &"--show", &"Opening night"]);
    assert_eq!((again.status, again.err.trim()), (Some(1), "“Opening night” has been performed."));
}

#[test]
fn one_show_has_one_answer() {
    let file = case("opening-night");
    let [odds, forecast] =
        ["odds", "forecast"].map(|command| bigtop(&[&command, &file, &"--json"]).json());
    assert!(odds.as_object().unwrap().iter().all(|(key, value)| forecast[key] == *value));
    let (campaign, _) = bigtop::Campaign::load(&file).unwrap();
    assert!(
        (campaign.odds(None).unwrap().good_show - number(&forecast["good_show"])).abs() < 1e-12
    );

    let refused = bigtop(&[&"odds", &file, &"--best-play", &"success"]);
    assert_eq!(refused.status, Some(1));
    assert!(refused.err.contains("settle the event of “Opening night”"), "{}", refused.err);
    let played = bigtop(&[&"play", &file, &"--seed", &"1", &"--json"]).json();
    assert!(played["events"][0].is_string(), "{played}");
}

#[test]
fn an_illegal_plan_has_no_odds() {
    let folder = TempDir::new().unwrap();
    let file =
        changed(&folder, |campaign| campaign["shows"][0]["roles"]["medic"] = json!("mordaine"));
    for subcommand in ["odds", "check"] {
        let ran = bigtop(&[&subcommand, &file]);
        assert_eq!(ran.status, Some(1));
        assert!((ran.out + &ran.err).contains("Mordaine the Magician is already in the Build-up"));
    }
    assert_eq!(bigtop(&[&"odds"]).status, Some(2));
}

#[test]
fn a_plan_with_no_one_on_the_bill_has_no_odds_and_is_not_played() {
    let folder = TempDir::new().unwrap();
    let file = changed(&folder, |campaign| campaign["shows"][0] = json!({ "name": "Empty" }));
    for command in ["odds", "play"] {
        let ran = bigtop(&[&command, &file]);
        assert_eq!(ran.status, Some(1));
        assert!(ran.err.contains("No one is on the bill of “Empty”."), "{}", ran.err);
    }
    let checked = bigtop(&[&"check", &file]);
    assert_eq!(checked.status, Some(0));
    assert!(checked.out.contains("warning: Empty: Every slot is empty."), "{}", checked.out);
}

#[test]
fn output_never_replaces_a_newer_bigtops_file() {
    let folder = TempDir::new().unwrap();
    let newer = changed(&folder, |campaign| campaign["version"] = json!(99));
    for subcommand in ["play", "print"] {
        let ran = bigtop(&[&subcommand, &case("01-one-check"), &"-o", &newer]);
        assert_eq!(ran.status, Some(1));
        assert!(ran.err.contains("from a newer Bigtop"), "{}", ran.err);
        assert_eq!(read_json(&newer)["version"], 99);
    }
}

#[test]
fn a_show_under_way_has_odds_from_here_as_well() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("played.json");
    let planned = with_no_event(&folder, "01-one-check");
    let result = bigtop(&[&"play", &planned, &"--json", &"-o", &file]).json();
    let mut campaign = read_json(&file);
    let night = campaign["shows"][0]["night"].as_object_mut().unwrap();
    night.retain(|key, _| key != "finished" && key != "result");
    std::fs::write(&file, campaign.to_string()).unwrap();

    let ran = bigtop(&[&"odds", &file, &"--json"]);
    assert!(ran.err.contains("is under way"), "{}", ran.err);
    let mut odds = ran.json();
    let from_here = odds.as_object_mut().unwrap().shift_remove("from_here").unwrap();
    assert_eq!(number(&from_here["mean_payout"]), number(&result["payout"]));
    assert_eq!(odds, bigtop(&[&"odds", &planned, &"--json"]).json());
}

#[test]
fn a_closed_standard_error_stops_nothing() {
    let folder = TempDir::new().unwrap();
    let warned = changed(&folder, |campaign| campaign["typo"] = json!(1));
    for (file, status) in [(warned, 0), (folder.path().join("missing"), 1)] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = program().arg("odds").arg(file).stderr(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.is_empty()), (Some(status), status == 1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_name_is_not_copied_for_every_effect() {
    let folder = TempDir::new().unwrap();
    let file = changed(&folder, |campaign| {
        let effects = vec![json!({ "modifier": { "value": 1 } }); 100];
        let name = "x".repeat(2 << 20);
        campaign["custom_roles"] = json!([{ "id": "long", "name": name, "effects": effects }]);
        campaign["shows"][0]["roles"] = json!({ "long": "zoe" });
    });
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -d 200000 && exec "$0" check "$1""#, env!("CARGO_BIN_EXE_bigtop")]);
    assert!(shell.arg(file).output().unwrap().status.success());
}

#[test]
fn an_unknown_key_is_named() {
    let folder = TempDir::new().unwrap();
    let ran = bigtop(&[
        &"check",
        &changed(&folder, |campaign| campaign["shows"][0]["clown"] = json!("never")),
    ]);
    assert_eq!(ran.status, Some(0));
    assert!(ran.out.contains("shows[0].clown"), "{}", ran.out);
}

#[test]
fn a_whole_show_fits_one_page_of_either_paper() {
    let folder = TempDir::new().unwrap();
    let pdf = folder.path().join("show.pdf");
    for (show, paper) in
        [("opening-night", "a4"), ("busy-levels-1-4", "letter"), ("busy-levels-14-20", "letter")]
    {
        assert_eq!(
            bigtop(&[&"print", &case(show), &"--paper", &paper, &"-o", &pdf]).status,
            Some(0)
        );
        assert_eq!(pdf_extract::extract_text_by_pages(&pdf).unwrap().len(), 1, "{show}");
    }
}

#[test]
fn long_notes_flow_on_and_a_missing_glyph_is_named() {
    let folder = TempDir::new().unwrap();
    let file = changed(&folder, |campaign| {
        campaign["shows"][0]["name"] = json!("Цирк (και) \\ 団");
        campaign["shows"][0]["notes"] = json!("Mind the bear. ".repeat(900) + "The very end.");
    });
    let pdf = folder.path().join("show.pdf");
    let ran = bigtop(&[&"print", &file, &"--act-pages", &"-o", &pdf]);
    assert!(ran.err.contains('団'), "{}", ran.err);
    let text = pdf_text(&pdf);
    assert!(text.contains("Цирк (και) \\") && text.contains("The very end."), "{text}");
    assert_eq!(text.matches("bear.").count(), 900);
}

#[test]
fn a_show_whose_ringmaster_waits_for_someone_on_the_bench_can_be_finished() {
    let folder = TempDir::new().unwrap();
    let file = changed(&folder, |campaign| {
        campaign["shows"][0]["opener"]["ringmaster"] = json!({ "performer": "elizia" })
    });
    let ran = bigtop(&[&"play", &file, &"-o", &file]);
    assert_eq!((ran.status, bigtop(&[&"check", &file]).status), (Some(0), Some(0)), "{}", ran.err);
}

#[test]
fn play_goes_on_without_someone_who_fails_to_recover() {
    let mut user = User::before_opening_night();
    for control in ["Show night", "We played it on paper…", "No event", "Mordaine the Magician"] {
        user.click(control);
    }
    user.click("Finish the show");
    user.click("Plan the next show");
    let file = user.path("circus.bigtop");
    user.command(egui::Key::S);
    let plays = (0..6).map(|seed| bigtop(&[&"play", &file, &"--seed", &seed.to_string()]));
    let missed = plays.filter(|ran| {
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        !ran.out.contains("Mordaine")
    });
    assert!(missed.count() > 0);
}
