//! The week before a show, the books and the reference.

use serde_json::json;

use crate::user::{User, case};

#[test]
fn a_week_a_paper_show_and_the_books() {
    let mut user = User::before_opening_night();
    user.click("Advertising");
    user.click("Advertise for 5 gp");
    user.sees("17 of 20");
    user.harness.state().script().faces.extend([2, 1, 11]);
    user.click("Promotion");
    user.click("Plan a try");
    user.click("Roll try 1 of 3");
    user.sees("critical failure, Anticipation +0");
    user.click("Event");
    user.click("Roll the d12");
    user.sees("Rolled 11");
    user.sees("Tent Breaks");
    user.sees("10 of 10");

    user.click("Show night");
    user.click("We played it on paper…");
    user.type_text("-3");
    user.sees("Payout 0 gp");
    user.fill("Final Excitement", "12");
    user.fill("Final Anticipation", "10");
    user.click("Mordaine the Magician");
    user.click("Finish the show");
    user.click("Plan the next show");
    user.sees("Anticipation starts each week at 0");
    user.does_not_see("After an injury");
    user.harness.state().script().faces.push_back(3);
    user.click("Roll to recover");
    user.sees("With Mordaine the Magician injured");
    for control in ["Season", "Upgrades", "Buy Big tent", "Planner"] {
        user.click(control);
    }
    user.sees("0 of 50");

    user.click("Season");
    user.click("Ledger");
    user.fill("Gold gained", "100");
    user.click("Add a line");
    user.click("Tour");
    user.sees("Gold: 66 gp"); // −5 + 11 − 40 + 100
    user.sees("Prestige: 3");
}

#[test]
fn a_paper_show_is_corrected_for_a_stand_ins_injury() {
    let mut user = User::before_opening_night();
    user.click("Show night");
    user.click("We played it on paper…");
    assert_eq!(user.find("Final Anticipation").value().as_deref(), Some("15"));
    user.click("No event");
    user.fill("Final Excitement", "12");
    user.fill("Final Anticipation", "10");
    user.click("Finish the show");
    user.click("Correct…");
    assert!(user.find("Final Excitement").is_focused(), "as the dialog opens a second time");
    user.click("Someone who stood in");
    user.click("Elizia and Mister Tickles");
    user.click("Finish the show");
    user.sees("Payout 11 gp");
    user.sees("The payout is 1 + 10.");
    user.sees("Injured: Elizia and Mister Tickles.");
}

#[test]
fn a_group_halfway_enters_what_it_has_without_paying() {
    let mut user = User::opening(&case("opening-night"));
    user.click("Season");
    user.click("Ledger");
    user.fill("Opening gold", "250");
    user.click("Upgrades");
    user.click("More for Huge tent");
    user.click("We have it already: add it without paying");
    user.sees("The circus has 250 gp.");
    user.click("Planner");
    user.sees("15 of 100");
}

#[test]
fn the_gm_adds_an_event_and_changes_the_payout() {
    let mut user = User::opening(&case("opening-night"));
    user.click("Season");
    user.click("Tables");
    user.fill("Success: times", "3");
    user.click("Events");
    user.click("Add an event");
    user.fill("Name", "A royal visit");
    let tables = &user.campaign()["tables"];
    assert_eq!(
        (&tables["payouts"]["success"]["times"], &tables["events"][11]["name"]),
        (&json!(3), &json!("A royal visit"))
    );
    user.click("Planner");
    user.click("Event");
    user.sees("Roll the d13");
}

#[test]
fn the_reference_is_reached_from_a_screen_and_searched() {
    let mut user = User::before_opening_night();
    user.click("Event");
    user.click("Read the rule: Random event");
    user.sees("One d12 before the show.");
    user.fill("Search the rules", "AGILE repeats");
    user.sees("−4 and −8");
    user.sees("Published");
    user.does_not_see("One d12");
}

#[test]
fn a_failed_recovery_at_the_curtain_leaves_time_to_recast() {
    let mut user = User::before_opening_night();
    user.click("Show night");
    user.click("We played it on paper…");
    user.click("No event");
    user.click("Mordaine the Magician");
    user.click("Finish the show");
    user.click("Planner");
    user.click("Plan the next show");
    user.click("Start the show");
    user.roll("Go on with no event", &[3]);
    user.click("Hold the show, to recast");
    user.sees("With Mordaine the Magician injured");
    assert!(user.campaign()["shows"][1]["night"].is_null());
    user.roll("Start the show", &[]);
    assert!(user.campaign()["shows"][1]["night"].is_object());
}

#[test]
fn the_promoter_who_brings_most_is_chosen() {
    // Zoë's Society +4 against DC 15, with level 1 and Charisma +4:
    // 5% × 10 + 45% × 5 + 45% × 1 = 3.2.
    let mut user = User::before_opening_night();
    user.click("Promotion");
    user.click("Plan a try");
    user.click("Who helps try 1");
    user.click("No one");
    user.sees("Zoë Quillfeather +4");
    user.sees("3.2 Anticipation a try");
}
