//! Editing a sheet, rolling from it, and getting characters in and out.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{Event, Key, Modifiers};
use serde_json::{Value, json};

use crate::user::{User, pdf_text};

#[derive(Debug)]
pub(crate) struct Dropped(pub(crate) PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl User {
    /// At the sheet of someone in the sample circus.
    pub(crate) fn playing(name: &str) -> Self {
        let mut user = Self::with_sample();
        user.click("Sheets");
        let card = format!("Sheet of {name}");
        if !user.text().contains(&card) {
            user.click("NPC acts");
        }
        user.click(&card);
        user
    }

    /// Clicks `name`, with the app's next dice showing `faces`, all of which must be rolled.
    #[track_caller]
    pub(crate) fn roll(&mut self, name: &str, faces: &[i32]) {
        self.harness.state().script().faces.extend(faces);
        self.click(name);
        assert_eq!(self.harness.state().script().faces, [0; 0], "{}", self.text());
    }

    pub(crate) fn enter(&mut self, name: &str, text: &str) {
        self.fill(name, text);
        self.press(Key::Enter);
    }

    pub(crate) fn performer(&self, id: &str) -> Value {
        let campaign = self.campaign();
        let mut performers = campaign["performers"].as_array().expect("a list").iter();
        performers.find(|who| who["id"] == id).expect("a performer").clone()
    }

    pub(crate) fn rolls_logged(&self) -> usize {
        self.campaign()["log"].as_array().map_or(0, Vec::len)
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.into()));
        self.settle();
    }
}

#[test]
fn a_new_level_a_rank_and_a_condition_reach_the_sheet_and_the_plan() {
    let mut user = User::playing("Ysolde Emberlain");
    user.click("Edit");
    user.fill("Level", "3");
    user.click("Intimidation expert");
    user.fill("Intimidation item bonus", "1");
    user.click("Done");
    user.sees("Roll Intimidation +12"); // 4 + 3 + 4 + 1
    user.sees("32 / 32"); // 8 + 3 × (6 + 2)
    user.click("+ Condition or effect");
    user.click("Frightened");
    user.click("Frightened 1");
    user.click("Raise Frightened");
    user.press(Key::Escape);
    user.click("Circus");
    user.sees("Roll Dragon’s breath (Intimidation) +11"); // and +1 for Fire
    user.click("Planner");
    user.sees("Ysolde Emberlain is Frightened 2, which lowers the odds.");
}

#[test]
fn a_named_modifier_is_added_and_switched_off() {
    let mut user = User::playing("Pim Tallowick");
    user.click("Feats");
    user.click("Add a modifier…");
    user.fill("Name of the modifier", "Lucky hat");
    user.click("Applies to");
    user.click("All saves");
    user.press(Key::Escape);
    user.click("Add");
    user.sees("Roll Will +7");
    user.click("Lucky hat");
    user.sees("Roll Will +6");
}

#[test]
fn a_blank_sheet_takes_a_strike_and_a_spell() {
    let mut user = User::playing("Pim Tallowick");
    user.click("Add a PC");
    user.fill("Strength", "3");
    user.click("Add a strike");
    user.fill("Damage dice", "2d");
    user.sees("“2d” is not a number or dice");
    user.type_text("8");
    user.click("Done");
    user.sees("Roll New strike, third attack −4"); // 3 + 3 − 10
    user.roll("Roll New strike critical damage", &[8, 1]);
    user.sees("(2d8 (8, 1) + 3) × 2");
    user.click("Magic");
    user.click("Add a spell");
    user.type_text("New spell");
    user.click("Save the spell");
    user.click("Witch");
    user.click("Cast New spell");
    user.sees("Patron Attention 1");
    user.sees("Roll Spell attack +6");
}

#[test]
fn a_click_rolls_and_a_hero_point_rerolls() {
    let mut user = User::playing("Pim Tallowick");
    user.click("Circus");
    user.roll("Roll Vanishing cabinet (Arcana) +8", &[6]);
    user.sees("Failure");
    user.click("Sheet of Oda Brightwater");
    user.roll("Roll Will +9", &[3]);
    user.roll("Reroll Vanishing cabinet (Arcana) for a Hero Point", &[17]);
    user.sees("d20 (17, rerolled from 6)");
    user.sees("Critical success");
    user.does_not_see("Reroll Vanishing");
    assert_eq!(user.performer("pim")["sheet"]["hero_points"], Value::Null);
    user.fill("Filter the rolls", "critical");
    user.does_not_see("d20 (6)");
}

#[test]
fn the_second_gesture_asks_first_and_my_dice_ask_for_faces() {
    let mut user = User::playing("Pim Tallowick");
    user.click("My dice");
    user.find("Roll Thievery +5").click_modifiers(Modifiers::SHIFT);
    user.settle();
    user.type_text("20");
    user.fill("One-off modifier", "2");
    user.click("Misfortune");
    user.sees("16%"); // two dice of 13 or more, less two twenties
    user.click("Roll");
    user.enter("Faces rolled", "21 3");
    user.sees("A d20 has no 21.");
    assert_eq!(user.rolls_logged(), 0);
    user.enter("Faces rolled", "19 13");
    user.sees("d20 (19 and 13, Misfortune)");
    user.sees("\nSuccess");

    user.enter("Dice to roll", "1001d6");
    user.sees("more than 1,000 dice");
    user.enter("Dice to roll", "2d6+4");
    user.type_text("11");
    user.sees("= 15");
    user.fill("Faces rolled", "3 5");
    user.press(Key::Enter);
    user.sees("2d6 (3, 5) + 4");
}

#[test]
fn a_plain_performer_rolls_and_can_be_given_a_sheet() {
    let mut user = User::playing("Mordaine the Magician");
    user.roll("Roll Thievery +7", &[20]);
    user.sees("Natural 20");
    user.click("Give a full sheet");
    user.click("Done");
    user.sees("Roll Thievery +7");
    user.sees("Roll Arcana +0");
}

#[test]
fn a_sheet_goes_to_another_laptop_and_to_paper() {
    let mut user = User::playing("Pim Tallowick");
    user.enter("Amount of HP", "3");
    let file = user.will_choose("pim.json");
    user.click("More for this character");
    user.click("Export for a player…");
    let pdf = user.will_choose("pim.pdf");
    user.command(Key::P);
    user.click("Export PDF…");
    assert!(pdf_text(&pdf).contains("Max HP 16 HP now 13"));

    let mut player = User::new();
    player.harness.input_mut().dropped_files.push(Arc::new(Dropped(file)));
    player.settle();
    assert_eq!(player.performer("pim"), user.performer("pim"));
}

#[test]
fn the_start_of_a_conditions_name_is_enough() {
    let mut user = User::playing("Ysolde Emberlain");
    user.click("+ Condition or effect");
    user.type_text("fright");
    user.press(Key::Enter);
    user.sees("Frightened 1");
}

#[test]
fn a_companion_does_not_take_its_owners_number_to_confirm() {
    let mut character = User::with_sample().performer("oda");
    let build = &mut character["sheet"]["build"];
    build["to_confirm"] = json!([{ "text": "Is the monocle worn?", "about": ["perception"] }]);
    build["companions"] = json!([{ "name": "Biscuit", "hp": 9, "checks": { "perception": 4 } }]);
    let mut user = User::with_campaign(
        &json!({ "format": "bigtop-character", "version": 1, "character": character }),
    );
    for (roll, is_to_confirm) in [("Roll Perception", true), ("Roll Biscuit: Perception", false)] {
        let name = user.name_starting(roll);
        user.find(&name).focus();
        user.settle();
        assert_eq!(
            user.text().contains("To confirm: Is the monocle worn?"),
            is_to_confirm,
            "{roll}"
        );
    }
}
