//! Planning a whole week: the forecast, the search and a show's several plans.

use std::path::{Path, PathBuf};

use egui::Key;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    commands::bigtop,
    planning::forecast,
    user::{User, read_json},
};

fn in_cases(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().expect("a map").iter()
}

/// Every number in `known` is in `found`, at the same path.
#[track_caller]
fn assert_holds(found: &Value, known: &Value, path: &str) {
    match known.as_f64() {
        Some(known) => assert!(
            (found.as_f64().expect(path) - known).abs() < 1e-9,
            "{path}: {found} is not {known}"
        ),
        None => entries(known)
            .for_each(|(key, known)| assert_holds(&found[key], known, &format!("{path}.{key}"))),
    }
}

#[test]
fn the_forecast_of_every_case_is_the_known_one() {
    for (name, known) in entries(&read_json(&in_cases("forecasts-expected.json"))) {
        let found = bigtop(&[&"forecast", &in_cases(name), &"--json"]).json();
        assert_holds(&found, known, name);
        if let Some(events) = known["events"].as_object() {
            assert_eq!(entries(&found["events"]).count(), events.len(), "{name}");
        }
    }
}

#[test]
fn the_forecast_of_every_late_week_is_the_known_one() {
    for (name, known) in entries(&read_json(&in_cases("late-weeks-expected.json"))) {
        assert_holds(&bigtop(&[&"forecast", &in_cases(name), &"--json"]).json(), known, name);
    }
}

#[test]
#[ignore = "takes minutes without optimisation; .ci/run runs it"]
fn slow_plans_reach_the_best_known_weeks() {
    let folder = TempDir::new().unwrap();
    let planned = folder.path().join("planned.json");
    for (name, goals) in entries(&read_json(&in_cases("best-weeks.json"))) {
        for (goal, best) in entries(goals) {
            let ran = bigtop(&[
                &"plan",
                &in_cases(&format!("weeks/{name}")),
                &"--goal",
                goal,
                &"-o",
                &planned,
            ]);
            assert_eq!(ran.status, Some(0), "{}", ran.err);
            let found =
                forecast(&planned, if goal == "success" { "good_show" } else { "mean_profit" });
            assert!(found > best["value"].as_f64().unwrap() - 1e-9, "{name}, {goal}: {found}");
        }
    }
}

fn second_show() -> Value {
    read_json(&in_cases("weeks/second-show.json"))
}

/// With so little left to choose that a search is quick without optimisation.
fn small_second_show() -> Value {
    let mut campaign = second_show();
    let kept = ["throwers", "axel", "zoe", "brannoc"];
    campaign["performers"]
        .as_array_mut()
        .expect("a list")
        .retain(|who| kept.iter().any(|id| who["id"] == *id));
    campaign["shows"] = json!([{
        "name": "Second show",
        "pinned": ["throwers", "axel"],
        "opener": { "slots": [{ "performer": "throwers", "checks": ["athletics"] }] },
        "build_up": { "slots": [{ "performer": "axel", "checks": ["nature"] }] },
    }]);
    campaign
}

#[test]
fn plan_refuses_a_chance_that_no_plan_has() {
    let folder = TempDir::new().unwrap();
    let (file, planned) = (folder.path().join("small.json"), folder.path().join("planned.json"));
    std::fs::write(&file, small_second_show().to_string()).unwrap();
    let plan = |least: &str| {
        bigtop(&[&"plan", &file, &"--goal", &"profit", &"--at-least", &least, &"-o", &planned])
    };
    let refused = plan("0.9999");
    assert_eq!((refused.status, planned.exists()), (Some(1), false));
    assert!(refused.err.contains("The safest has"), "{}", refused.err);
    assert_eq!(plan("90").status, Some(2));
    assert_eq!(plan("0.75").status, Some(0));
    assert!(forecast(&planned, "good_show") >= 0.75);
}

#[test]
fn a_second_show_is_planned_by_hand_and_each_roll_narrows_its_forecast() {
    let mut user = User::with_campaign(&second_show());
    for words in [
        "Mean profit: 6.6 gp",
        "Chance of a good show: 93%",
        "With promotion and the event still to roll.",
        "11 gp · ",
    ] {
        user.sees(words);
    }
    user.click("Advertising");
    user.click("Advertise for Nothing");
    user.sees("16 gp · ");
    user.click("Promotion");
    user.click("Brannoc Mossback is busy");
    assert_eq!(
        user.campaign()["shows"][0]["preparation"]["tries"],
        json!([{ "performer": "zoe" }])
    );
    user.roll("Roll try 1 of 3", &[19]);
    user.sees("d20 (19) +7 Society, DC 15");
    user.sees("With the event still to roll.");

    // The third of the six NPC acts, Mordaine, is out, and Elizia is on the bench.
    user.click("Event");
    user.roll("Roll the d12", &[4, 3]);
    user.sees("Only the show itself is still to roll.");
    user.sees("Will not go on");
    user.sees("Plan again around it");
}

#[test]
fn the_best_answer_to_an_event_is_one_click() {
    let mut campaign = read_json(&in_cases("shows/opening-night.json"));
    campaign["shows"][0]["preparation"] = json!({
        "events": ["equipment_malfunction"],
        "draws": { "equipment_malfunction": { "targets": [[{ "performer": "mordaine" }]] } },
    });
    let mut user = User::with_campaign(&campaign);
    user.sees("Have Pim become the Pyrotechnic");
    user.click("Take this answer");
    user.sees("Pyrotechnic: Pim Tallowick");
    user.sees("Chance of a good show: 83%");
}

#[test]
fn a_second_show_is_planned_by_search_and_kept_beside_the_first_plan() {
    let mut user = User::with_campaign(&small_second_show());
    user.sees("Zoë Quillfeather and Brannoc Mossback have nothing to do.");
    let before = user.campaign();
    user.click("Plan the week for me");
    for words in [
        "Plan: 2 PCs on stage",
        "Not as wished for Zoë",
        "Brannoc Mossback: in the",
        "3 tries, by ",
    ] {
        user.sees(words);
    }
    user.does_not_see("Plan: 1 PC on stage");
    let (pos, button) = (egui::pos2(5.0, 300.0), egui::PointerButton::Primary);
    user.harness.hover_at(pos);
    user.harness.step();
    user.harness.input_mut().events.extend([true, false].map(|pressed| {
        egui::Event::PointerButton { pos, button, pressed, modifiers: egui::Modifiers::NONE }
    }));
    user.settle();
    user.sees("What it changes");
    user.click("Add it as a new plan");
    user.does_not_see("What it changes");
    user.does_not_see("nothing to do");
    let show = &user.campaign()["shows"][0];
    assert_eq!((&show["plan_name"], &show["goal"]), (&json!("The most profit"), &json!("payout")));
    assert_eq!(show["other_plans"][0]["opener"], before["shows"][0]["opener"]);

    user.click("Compare…");
    user.click("Choose Plan A");
    user.click("Close");
    user.sees("have nothing to do.");
    for _ in 0..2 {
        user.command(Key::Z);
    }
    assert_eq!(user.campaign(), before);
}

#[test]
fn plans_share_what_is_rolled_and_only_the_next_show_is_paid_for() {
    let mut user = User::with_campaign(&small_second_show());
    user.click("Add a plan");
    user.click("Copy this plan");
    user.click("For this show");
    user.click("Buy Beer");
    user.sees("11 gp · ");
    user.click("Plan A");
    user.sees("16 gp · ");
    user.click("Plan B");
    user.roll("Roll for Beer", &[3, 4]);
    user.click("Plan A");
    user.sees("The dice showed 3 and 4.");
    user.sees("11 gp · ");

    user.click("Shows");
    user.click("Duplicate this show");
    user.click("Buy Beer");
    user.sees("Pencilled in");
    user.sees("11 gp · ");
}

#[test]
fn merchandise_says_what_it_brings_next_week() {
    let mut campaign = small_second_show();
    (campaign["prestige"], campaign["shows"][0]["anticipation"]) = (json!(6), json!(20));
    campaign["shows"][0]["preparation"] = json!({ "no_event": true });
    let mut user = User::with_campaign(&campaign);
    user.click("For this show");
    user.sees("About +5 Anticipation next week, which is 40 gp of advertising.");
    user.sees("About +10 Anticipation next week, which is 150 gp of advertising.");
}

/// Two PCs for the one slot that pins leave. The better of them was on last time.
fn a_turn_is_due() -> Value {
    let performer = |id: &str, kind: &str, total: i32| {
        json!({ "id": id, "name": id, "kind": kind, "level": 1,
            "modifiers": { "nature": total }, "trick": { "checks": ["nature"] } })
    };
    let acts = ["a", "b", "c", "d", "e", "f"];
    let mut performers = acts.map(|id| performer(id, "npc", 7)).to_vec();
    performers.extend([performer("Ace", "pc", 15), performer("Dot", "pc", 2)]);
    let act = |ids: &[&str]| {
        let slot = |id| json!({ "performer": id, "checks": ["nature"] });
        json!({ "slots": ids.iter().map(slot).collect::<Vec<_>>() })
    };
    let show = |name: &str| {
        json!({ "name": name, "anticipation": 4, "pinned": acts, "preparation": { "no_event": true },
            "opener": act(&acts[..1]), "build_up": act(&acts[1..3]), "big_number": act(&["Ace"]),
            "finale": act(&acts[3..]) })
    };
    json!({ "format": "bigtop", "version": 1, "performers": performers,
        "shows": [show("One"), show("Two")] })
}

#[test]
fn plan_takes_turns_when_it_is_asked_to() {
    let folder = TempDir::new().unwrap();
    let (file, planned) = (folder.path().join("due.json"), folder.path().join("planned.json"));
    std::fs::write(&file, a_turn_is_due().to_string()).unwrap();
    let star = || read_json(&planned)["shows"][1]["big_number"]["slots"][0]["performer"].clone();
    bigtop(&[&"plan", &file, &"--show", &"Two", &"--goal", &"profit", &"-o", &planned]);
    assert_eq!(star(), "Ace");
    // The show before it counts as it is planned.
    let ran = bigtop(&[
        &"plan",
        &file,
        &"--show",
        &"Two",
        &"--goal",
        &"profit",
        &"--take-turns",
        &"-o",
        &planned,
    ]);
    assert_eq!(star(), "Dot");
    assert!(ran.out.contains("Taking turns costs ") && !ran.out.contains("nothing"), "{}", ran.out);
}

#[test]
fn the_window_takes_turns_until_it_is_told_not_to() {
    let folder = TempDir::new().unwrap();
    let (file, played) = (folder.path().join("due.json"), folder.path().join("played.json"));
    std::fs::write(&file, a_turn_is_due().to_string()).unwrap();
    assert_eq!(bigtop(&[&"play", &file, &"--seed", &"1", &"-o", &played]).status, Some(0));
    let mut user = User::opening(&played);
    user.click("Plan the week for me");
    user.sees("Dot: in the Big Number");
    user.sees("Taking turns costs ");
    user.click("Take turns");
    user.does_not_see("Dot: in the Big Number");
    user.does_not_see("Taking turns costs ");
}

#[test]
fn a_show_that_cannot_fail_says_so_and_the_gm_sets_the_crowd() {
    let mut campaign = a_turn_is_due();
    campaign["shows"][0]["excitement"] = json!(40);
    campaign["shows"][0]["preparation"] = json!({});
    let mut user = User::with_campaign(&campaign);
    user.sees("This show can hardly fail, and is usually won by the end of the Opener.");
    user.sees("No event puts the show at risk.");
    user.does_not_see("Hecklers: >99%");
    user.click("More figures");
    user.does_not_see("the chance from");
    user.click("Set the crowd…");
    user.click("Even");
    user.sees("20 → 4");
    user.click("Set this crowd");
    user.does_not_see("can hardly fail");
    user.command(Key::S);
    // One point of Anticipation is worth up to 15 points of chance here.
    assert!((forecast(&user.path("circus.bigtop"), "good_show") - 0.5).abs() < 0.08);
}

#[test]
fn the_maximum_shown_is_the_one_in_force() {
    let mut campaign = small_second_show();
    campaign["ledger"] = json!([{ "after_show": 0, "note": "Tent", "upgrade": "big_tent" }]);
    let user = User::with_campaign(&campaign);
    user.sees("Maximum before upgrades and events");
    let text = user.text();
    let lines: Vec<_> = text.lines().collect();
    let name = lines.iter().position(|line| *line == "Maximum Anticipation").unwrap();
    assert!(lines[name - 1..=name + 1].contains(&"50"), "{text}");
}
