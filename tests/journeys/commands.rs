//! The subcommands of the real binary.

use std::{ffi::OsStr, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::user::{case, pdf_text, read_json};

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

pub(crate) fn bigtop(arguments: &[&dyn AsRef<OsStr>]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bigtop"));
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    let output = command.args(arguments).env_remove("DISPLAY").output().expect("it runs");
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

#[test]
fn the_odds_of_every_case_are_the_known_ones() {
    let expected =
        read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/expected.json"));
    for (name, expected) in expected.as_object().unwrap() {
        let file = case(name.trim_end_matches(".json"));
        let odds = bigtop(&[&"odds", &file, &"--json"]).json();
        let close = |found: &Value, key: &str| {
            let (found, known) = (found.as_f64().unwrap(), expected[key].as_f64().unwrap());
            assert!((found - known).abs() < 1e-9, "{name}, {key}: {found} is not {known}");
        };
        for key in ["above", "tie", "below", "mean_excitement", "mean_anticipation", "mean_payout"]
        {
            close(&odds[key], key);
        }
    }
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
