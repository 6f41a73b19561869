//! The season ahead, and a troupe that grows.

use egui::Key;

use crate::user::{User, case, pdf_text};

impl User {
    fn plays_the_next_show(&mut self, name: &str, town: &str) {
        self.click("Season");
        self.click("Tour");
        self.click(&format!("Town, date and notes of {name}"));
        self.fill("Town", town);
        self.press(Key::Enter);
        self.click(&format!("Open {name}"));
        self.click("Show night");
        self.start_show();
        if self.text().contains("Go on without them") {
            self.click("Go on without them");
        }
        self.click("Roll the rest of the show");
        self.click("Finish the show");
    }
}

#[test]
fn three_shows_in_two_towns_with_a_purchase_and_a_level_between_them() {
    let mut campaign = crate::user::read_json(&case("opening-night"));
    for performer in campaign["performers"].as_array_mut().unwrap() {
        if performer["kind"] == "pc" {
            performer["level"] = 3.into();
        }
    }
    let mut user = User::with_campaign(&campaign);
    user.click("Season");
    user.click("Add a show");
    user.click("Add a show");
    user.sees("“Opening night” comes first. This assumes today’s Prestige of 1");
    user.sees("2 shows come first.");

    user.plays_the_next_show("Opening night", "Abberton");
    user.click("Season");
    user.click("Upgrades");
    user.click("Buy Watermarked tickets");
    user.plays_the_next_show("Show 2", "Abberton");
    user.click("Roster");
    user.click("Level up the party");
    user.sees("may add another check to their trick.");
    user.sees("Can grow");
    user.plays_the_next_show("Show 3", "Escadar");

    user.click("Season");
    user.click("Ledger");
    user.fill("Note for the ledger", "=Hay");
    user.fill("Gold gained", "-2 gp 5 sp");
    user.press(Key::Enter);
    let shows = user.campaign()["shows"].as_array().unwrap().clone();
    let paid: i64 =
        shows.iter().map(|show| show["night"]["result"]["payout"].as_i64().unwrap()).sum();
    let ledger = user.will_choose("ledger.csv");
    user.click("Export the ledger…");
    let last_line = format!("3,\"'=Hay\",-2.5,{},0,", paid as f64 - 50.0 - 2.5);
    assert!(std::fs::read_to_string(ledger).unwrap().contains(&last_line));

    user.click("Tour");
    user.sees("Escadar");
    let listed = user.will_choose("shows.csv");
    user.click("Export the shows…");
    assert_eq!(std::fs::read_to_string(listed).unwrap().matches("\"Abberton\"").count(), 2);

    user.click("Roster");
    user.click("Edit Axel’s Amazing Aviary");
    user.sees("3\nShows in the ring");
}

#[test]
fn the_gms_word_shows_as_the_gms_and_reaches_the_paper() {
    let mut user = User::opening(&case("opening-night"));
    user.click("Roster");
    user.click("Edit Mordaine the Magician");
    user.click("The GM sets its DC");
    user.fill("DC of the trick", "23");
    user.fill("The GM’s modifier", "2");
    user.click("Injure");
    user.sees("Injured by the GM");
    user.click("Planner");
    user.sees("The GM gives Mordaine the Magician +2 for this show.");
    user.command(Key::P);
    user.press(Key::Enter);
    let printed = pdf_text(&user.harness.state().script().viewed[0]);
    assert!(printed.contains("The GM has set the trick of Mordaine the Magician at DC 23."));
}

#[test]
fn a_tricks_check_can_be_an_attack_from_the_sheet() {
    let mut user = User::with_sample();
    user.click("Roster");
    user.click("Edit Pim Tallowick");
    user.click("Add a check");
    let text = user.text();
    user.click(text.lines().find(|line| line.starts_with("Spell attack +")).unwrap());
    let campaign = user.campaign();
    let pim = campaign["performers"].as_array().unwrap().iter().find(|who| who["id"] == "pim");
    assert_eq!(pim.unwrap()["trick"]["checks"][1], "spell attack");
    user.does_not_see("Not on the sheet");
}

/// Two PCs, so that the searches are short.
fn duo() -> User {
    let pc = |id: &str, skill: &str| {
        serde_json::json!({ "id": id, "name": id, "kind": "pc", "level": 8, "wish": "perform",
            "modifiers": { "society": 22, "nature": 10, skill: 24 }, "trick": { "checks": [skill] } })
    };
    User::with_campaign(
        &serde_json::json!({ "format": "bigtop", "version": 2, "prestige": 4, "gold": 45,
        "performers": [pc("Ash", "arcana"), pc("Birch", "stealth")],
        "tables": { "upgrades": [{ "id": "tent", "name": "Tent", "gold": 40, "effects": [{ "tent": 50 }] }] },
        "shows": [{ "name": "One", "opener": { "slots": [{ "performer": "Ash" }] } }] }),
    )
}

#[test]
fn the_outlook_says_what_to_buy_and_follows_the_purchase() {
    let mut user = duo();
    let printed =
        crate::commands::bigtop(&[&"outlook", &user.path("circus.bigtop"), &"--json"]).json();
    assert_eq!(
        (printed["shows"].as_array().unwrap().len(), &printed["buy_next"]),
        (12, &"tent".into())
    );
    user.click("Season");
    user.click("Outlook");
    user.sees("Buy next: Tent, now.");
    user.sees(&format!("earns its 40 gp in {} show", printed["upgrades"]["tent"]["pays_back_in"]));
    user.sees(&format!("Gold: {:.0} gp", printed["shows"][11]["mean_gold"].as_f64().unwrap()));
    user.sees("This is an estimate.");
    user.sees("With a level every 2 shows it adds");
    user.click("6 shows");
    user.click("Pace of levelling");
    user.click("never");
    user.sees("With no new levels it adds");
    assert_eq!(user.campaign()["shows_per_level"], 0);
    user.click("Level up after show 3");
    assert_eq!(user.campaign()["level_ups"], serde_json::json!([3]));
    user.click("Buy Tent");
    user.sees("With a level after show 3, no upgrade pays for itself within 6 shows.");
}

#[test]
fn the_adviser_starts_from_the_players_idea() {
    let mut user = duo();
    user.click("Roster");
    user.click("Edit Ash");
    user.sees("At level 8 this trick may have another check and another trait.");
    user.click("Advise on the trick…");
    // Birch's Stealth +24 against DC 24 fails only on a 1.
    user.sees("95% · ");
    for control in ["The idea is Fire", "The idea is Audience", "The idea is Plant"] {
        user.click(control);
    }
    user.click("Use Society +23, suits Audience");
    user.click("Use this trick");
    let trick = &user.performer("Ash")["trick"];
    assert_eq!(trick["checks"], serde_json::json!(["arcana", "society"]));
    assert_eq!(trick["traits"], serde_json::json!(["audience", "plant"]));
    user.does_not_see("has at most");
}
