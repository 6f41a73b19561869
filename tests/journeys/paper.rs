//! The parts of a show on paper.

use egui::Key;
use serde_json::{Value, json};

use crate::user::{User, case, pdf_text, read_json};

/// Opening night, with Beer bought and a secret wherever the GM can write one.
fn campaign() -> Value {
    let mut campaign = read_json(&case("opening-night"));
    for performer in campaign["performers"].as_array_mut().expect("a roster") {
        performer["notes"] = json!("SECRET");
    }
    let show = &mut campaign["shows"][0];
    (show["notes"], show["town"]) = (json!("SECRET"), json!("Abberton"));
    show["preparation"] = json!({ "purchases": [{ "upgrade": "beer", "gold": 5 }] });
    campaign
}

/// The text of what `bigtop print` makes, and its number of pages.
fn print(campaign: &Value, arguments: &[&str]) -> (String, usize) {
    let folder = tempfile::tempdir().expect("a folder");
    let [file, pdf] = ["circus.bigtop", "out.pdf"].map(|name| folder.path().join(name));
    std::fs::write(&file, campaign.to_string()).expect("a file");
    let mut command = crate::commands::program();
    let output = command.arg("print").arg(file).args(arguments).arg("-o").arg(&pdf).output();
    let output = output.expect("the program");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (pdf_text(&pdf), pdf_extract::extract_text_by_pages(&pdf).expect("a PDF").len())
}

#[track_caller]
fn holds(text: &str, wanted: &[&str], unwanted: &[&str]) {
    for words in wanted {
        assert!(text.contains(words), "“{words}” is not in:\n{text}");
    }
    for words in unwanted {
        assert!(!text.contains(words), "“{words}” is in:\n{text}");
    }
}

#[test]
fn the_poster_has_the_bill_and_nothing_of_the_rules_however_long_the_names() {
    let mut campaign = campaign();
    let (text, _) = print(&campaign, &["--part", "poster"]);
    let wanted = ["Opening night", "Abberton", "BIG NUMBER", "Ysolde Emberlain", "as Ringmaster"];
    holds(&text, &wanted, &["SECRET", "DC", "Excitement", "+"]);

    for performer in campaign["performers"].as_array_mut().unwrap() {
        performer["name"] = json!("Her Most Serene Highness ".repeat(12));
    }
    campaign["shows"][0]["name"] = json!("A night to remember ".repeat(12));
    assert_eq!(print(&campaign, &["--part", "poster", "--paper", "letter"]).1, 1);
}

#[test]
fn cue_cards_carry_no_notes_and_follow_the_setting_for_dcs() {
    let mut campaign = campaign();
    let (text, pages) = print(&campaign, &["--part", "cue-cards"]);
    let wanted = [
        "You go on after Mordaine the Magician",
        "1. Intimidation +9 DC 15",
        "Critical success +1 Excitement, +1 Anticipation",
        "Ringmaster Diplomacy +7",
        "Hecklers is not counted above: −1 for a random performer in each act",
    ];
    holds(&text, &wanted, &["SECRET"]);
    assert_eq!(pages, 1);

    campaign["hide_dcs"] = json!(true);
    holds(&print(&campaign, &["--part", "cue-cards"]).0, &["1. Intimidation +9"], &["DC 1"]);
}

#[test]
fn hecklers_who_have_yet_to_fall_are_in_no_modifier() {
    let (text, pages) = print(&campaign(), &["--act-pages"]);
    // Athletics +10 succeeds against DC 15 on a 5, and critically on a 15.
    holds(&text, &["Athletics +10 5+ · 15+", "not counted", "SECRET"], &["Athletics +9"]);
    assert_eq!(pages, 5);
}

#[test]
fn the_dialog_shows_the_pages_that_it_prints() {
    let mut user = User::with_campaign(&campaign());
    user.command(Key::P);
    user.sees("1 page.");
    user.click("Summary");
    user.sees("Choose something to print.");
    user.click("Poster");
    user.click("Cue cards");
    user.sees("Page 2: Circus of Wayward Wonders PROUDLY PRESENTS Opening night Abberton");
    user.sees("DC 15");
    user.click("Hide DCs from the players");
    user.does_not_see("1. Intimidation +9 DC");
    let pdf = user.will_choose("parts.pdf");
    user.click("Export PDF…");
    holds(&pdf_text(&pdf), &["PROUDLY PRESENTS", "You go on after"], &["DC 15", "SECRET"]);
}

#[test]
fn someone_who_goes_on_twice_is_listed_once() {
    let mut campaign = read_json(&case("level-4-handler"));
    campaign["shows"][0]["big_number"] = json!({ "slots": [{ "performer": "axel" }] });
    let (text, _) = print(&campaign, &["--part", "cue-cards"]);
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    holds(&text, &["(Brannoc Mossback and Axel’s Amazing Aviary)"], &[]);
}

#[test]
fn the_summary_has_the_forecast_and_the_events_have_their_answers() {
    let campaign = read_json(&case("opening-night"));
    let (text, pages) = print(&campaign, &["--part", "events", "--part", "summary"]);
    let wanted = [
        "Forecast: 60% chance of a good show",
        "With the event still to roll.",
        "Animal tricks (Axel’s Amazing Aviary and",
        "Nothing, thanks to the Backup Clown.",
        "At risk: Zoë Quillfeather,",
        "Go on as planned.",
        "Pyrotechnic:",
        "For comparison. 66%",
    ];
    holds(&text, &wanted, &[]);
    assert_eq!(pages, 2);
}

#[test]
fn the_printed_rules_say_who_pays_for_the_clowns() {
    let mut campaign = read_json(&case("opening-night"));
    let roles = campaign["shows"][0]["roles"].take();
    let pc = roles.as_object().unwrap().values().next().unwrap().clone();
    let mut printed = |roles| {
        campaign["shows"][0]["roles"] = roles;
        let mut user = User::with_campaign(&campaign);
        let file = user.will_choose("plan.pdf");
        user.click("Print…");
        user.click("Export PDF…");
        pdf_text(&file)
    };
    assert!(printed(json!({})).contains("one action from anyone in it lifts"));
    assert!(printed(json!({ "clown_coordinator": pc })).contains("’s reaction lifts"));
}

#[test]
fn what_the_plan_has_decided_is_on_the_page_and_the_cards() {
    let mut campaign = campaign();
    let zoe =
        campaign["performers"].as_array_mut().unwrap().iter_mut().find(|one| one["id"] == "zoe");
    zoe.unwrap()["modifiers"]["society"] = json!(6);
    let show = &mut campaign["shows"][0];
    (show["clowns"], show["roles"]) = (json!("failures"), json!({ "carnival_barker": "pim" }));
    show["preparation"]["tries"] = json!([{ "performer": "zoe" }, { "performer": "zoe" }]);
    let (text, _) = print(&campaign, &["--part", "summary", "--part", "cue-cards"]);
    assert_eq!(text.matches("Zoë Quillfeather, Society +6 against DC 15").count(), 1, "{text}");
    assert_eq!(text.matches("The plan raises the maximum: every time.").count(), 2, "{text}");
    assert!(text.matches("The plan saves them for plain failures.").count() > 1, "{text}");
}
