//! The roster and the trick designer.

use egui::{Key, accesskit::Role};
use egui_kittest::kittest::Queryable;
use serde_json::json;

use crate::user::{User, case};

fn roster() -> User {
    let mut user = User::opening(&case("opening-night"));
    user.click("Roster");
    user
}

#[test]
fn the_designer_sets_mandatory_traits_and_warns_past_the_limits() {
    let mut user = roster();
    user.click("Edit Zoë Quillfeather");
    user.click("Remove the trick");
    user.click("Design a trick");
    assert!(user.find("Name of the trick").is_focused());
    user.click("Add a check");
    user.click("Reflex");
    user.fill("Reflex modifier", "7");
    user.sees("65%"); // d20 + 7 against DC 15 needs an 8
    user.fill("People in the trick", "2");
    user.click("Add a check");
    user.fill("New lore", "Circus");
    user.press(Key::Enter);
    user.sees("A level 1 PC’s trick has at most 1 check.");
    let campaign = user.campaign();
    let zoe = campaign["performers"].as_array().unwrap().iter().find(|who| who["id"] == "zoe");
    let trick = &zoe.unwrap()["trick"];
    assert_eq!(trick["checks"], json!(["reflex", "circus lore"]));
    assert_eq!(trick["traits"], json!(["injury", "team"]));
}

#[test]
fn an_act_keeps_its_chances_at_any_level() {
    let mut user = roster();
    user.click("Edit Mordaine the Magician");
    // DC 15 becomes 30.
    user.fill("Level", "12");
    user.sees("Fortitude +23");
    user.sees("Thievery +22");
    user.click("Add a check");
    user.click("Arcana");
    assert_eq!(user.performer("mordaine")["modifiers"]["arcana"], 22);
}

#[test]
fn a_number_is_taken_whole_or_not_at_all() {
    let mut user = roster();
    let level = |user: &User| user.performer("mordaine")["level"].clone();
    user.click("Edit Mordaine the Magician");
    user.fill("Level", "12");
    user.type_text("2");
    user.sees("Type a whole number from");
    user.press(Key::Enter);
    assert_eq!(level(&user), 1);
    user.fill("Level", "4");
    user.press(Key::ArrowUp);
    assert_eq!(level(&user), 5);
}

#[test]
fn deleting_someone_in_a_plan_says_so_and_can_be_undone() {
    let mut user = roster();
    let before = user.campaign();
    user.click("Edit Mordaine the Magician");
    user.click("Delete");
    user.sees("Deleted Mordaine the Magician. They were in the plan for “Opening night”.");
    assert!(!user.campaign().to_string().contains("mordaine"));
    user.click("Undo");
    assert_eq!(user.campaign(), before);
}

#[test]
fn the_table_searches_and_sorts() {
    let mut user = roster();
    user.fill("Search the roster", "FIRE");
    user.does_not_see("Mordaine");
    let sisters_come_first =
        |user: &User| user.text().find("Flamboni") < user.text().find("Ysolde");
    assert!(sisters_come_first(&user));
    user.click("Sort by Name");
    assert!(!sisters_come_first(&user));
}

#[test]
fn a_custom_role_changes_the_cards() {
    let mut user = roster();
    user.click("Roles");
    user.click("Add a role");
    user.fill("Name", "Lamplighter");
    user.harness.query_all_by_label("Add an effect").next().unwrap().click();
    user.settle();
    user.harness.get_by_role_and_label(Role::Button, "Modifier").click();
    user.settle();
    user.click("Planner");
    user.drag("Backup Clown: Pim Tallowick", "Lamplighter: empty");
    user.sees("+1 Lamplighter");
}

#[test]
fn the_party_levels_up_together() {
    let mut user = roster();
    user.click("Level up the party");
    let (zoe, axel) = (user.performer("zoe"), user.performer("axel"));
    assert_eq!(
        (&zoe["level"], &zoe["modifiers"]["diplomacy"], &axel["level"]),
        (&json!(2), &json!(8), &json!(1))
    );
    user.click("NPC acts rise too");
    user.click("Level up the party");
    let axel = user.performer("axel");
    assert_eq!((&axel["level"], &axel["modifiers"]["nature"]), (&json!(2), &json!(8)));
}

#[test]
fn an_act_with_a_sheet_rises_unless_its_totals_are_fixed() {
    let act = |id, nature| {
        let sheet = json!({ "build": { "checks": { "nature": nature } } });
        json!({ "id": id, "name": id, "kind": "npc", "level": 1, "sheet": sheet, "trick": { "checks": ["nature"] } })
    };
    let performers = [
        json!({ "id": "zoe", "name": "Zoë", "kind": "pc", "level": 1 }),
        act("Tamer", json!({ "rank": "trained" })),
        act("Bear", json!({ "rank": "trained", "fixed": 7 })),
    ];
    let mut user = User::with_campaign(
        &json!({ "format": "bigtop", "version": 1, "performers": performers, "shows": [] }),
    );
    user.click("Roster");
    user.click("NPC acts rise too");
    user.click("Level up the party");
    user.sees("a level higher, except Bear, whose totals are fixed.");
    assert_eq!(["Tamer", "Bear"].map(|id| user.performer(id)["level"].clone()), [2, 1]);
}
