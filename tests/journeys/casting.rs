//! A cast with each system, by the sample circus's level 1 casters.

use egui::Key;
use egui_kittest::kittest::NodeT;

use crate::user::User;

impl User {
    fn cannot(&self, name: &str) -> bool {
        self.find(name).accesskit_node().is_disabled()
    }
}

impl User {
    /// At the Magic tab of someone in the sample circus.
    pub(crate) fn casting(name: &str) -> Self {
        let mut user = Self::playing(name);
        user.click("Magic");
        user
    }
}

#[test]
fn a_cleric_prepares_casts_doubts_and_does_the_same_next_day() {
    let mut user = User::casting("Oda Brightwater");
    user.sees("The Daily Dedication is due.");
    user.roll("Daily Dedication", &[10]); // 17 against DC 16
    user.sees("0 of 18 Faith Points spent");
    user.click("Raise Heal (level 1)");
    user.click("Raise Heal (level 1)");
    user.click("Prepare Miracles");
    user.click("Cast Heal");
    user.roll("On Oda Brightwater", &[1]);
    user.sees("Doubt 1");
    user.roll("Rite of Purification", &[12]);
    user.click("Heal (level 1)");
    user.sees("Heal × 2");

    user.click("Rest the party");
    user.roll("Daily Dedication", &[10]);
    user.click("Same as yesterday");
    user.sees("2 of 18 Faith Points spent");
}

#[test]
fn an_oracles_catastrophe_is_one_entry_and_one_undo_step() {
    let mut user = User::casting("Tamsin Farsight");
    let before = user.campaign();
    user.roll("Cast Command", &[1, 3]);
    user.sees("Malignancy 1");
    user.sees("Blinded (Catastrophe), 10 rounds");
    user.sees("11/14");
    assert_eq!(user.rolls_logged(), 1);
    user.command(Key::Z);
    assert_eq!(user.campaign(), before);
}

#[test]
fn a_shaman_overflows_and_dawn_settles_it() {
    let mut user = User::casting("Brannoc Mossback");
    user.click("Correct");
    user.enter("Correct Fire Infusion", "5");
    user.sees("Fire Infusion 0 → 5.");
    user.roll("Cast Breathe Fire", &[5]);
    user.press(Key::Escape);
    user.sees("Fire Saturation 1");
    user.sees("It is uncomfortably warm");
    user.click("Dawn or dusk");
    assert!(user.cannot("Dawn or dusk"));
}

#[test]
fn someone_is_put_outside_before_there_is_any_saturation() {
    let mut user = User::casting("Brannoc Mossback");
    user.click("Who is in it");
    user.click("Pim Tallowick is in the area");
    user.sees("1 outside");
}

#[test]
fn a_wizard_memorises_and_a_big_hit_shakes_a_spell_loose() {
    let mut user = User::casting("Pim Tallowick");
    user.click("Set Hero Points to 0");
    user.sees("Misfire 5%");
    user.roll("Memorise Force Barrage", &[9]); // 16 against DC 15 + 1
    user.sees("Memory Strain 2");
    user.click("Start turn");
    user.click("Cast Prestidigitation");
    user.click("Cast Prestidigitation");
    user.roll("Cast Grease", &[10]);
    user.sees("The spells hold.");
    user.click("My dice");
    user.enter("Amount of HP", "4");
    user.sees("A Tremendous Hit.");
    user.click("Face 1");
    user.click("Let it Fizzle");
    user.sees("12 / 16");
    user.sees("Memory Strain 0");
}

#[test]
fn the_face_typed_picks_the_held_spell_that_goes_off() {
    let mut user = User::casting("Pim Tallowick");
    user.click("Set Hero Points to 0");
    user.roll("Memorise Force Barrage", &[9]);
    user.click("My dice");
    user.click("Surprise");
    user.click("Face 1");
    user.sees("Which held spell goes off?");
    let second = user.name_starting("2. ");
    user.type_text("2");
    assert!(user.find("Faces rolled").is_focused());
    user.press(Key::Enter);
    user.does_not_see(&second);
}

#[test]
fn a_sorcerers_failure_costs_double_and_shrinks_the_dice() {
    let mut user = User::casting("Ysolde Emberlain");
    user.roll("Cast Breathe Fire", &[10, 4, 2]); // 14 against DC 17

    user.sees("14 / 16");

    user.sees("2d4 (4, 2)");
}

#[test]
fn a_bards_typed_pool_is_shown_as_dice_and_a_setting_applies() {
    let mut user = User::casting("Zoë Quillfeather");
    user.sees("60%"); // a six among five dice
    user.click("Rules");
    user.click("Per point of total Shame");
    user.click("Sheets");
    user.click("My dice");
    user.click("Cast Charm");
    user.enter("Faces rolled", "6 1 2 3 4");
    user.sees("Charm is cast at level 1.");
    user.sees("A die showing 6");
    user.click("Cast Charm");
    user.enter("Faces rolled", "1 2 2 3 4");
    user.sees("2 mental damage.");
}

#[test]
fn a_witch_needs_her_familiar_and_meets_the_gaze() {
    let mut user = User::casting("Old Nettle");
    for _ in 0..4 {
        user.click("Cast Sleep");
    }
    user.click("Familiar away");
    assert!(user.cannot("Cast Sleep"));
    user.roll("A night’s rest", &[1]); // DC 4 − 2

    user.enter("GM: what is the geas?", "Speak only in rhyme.");
    user.sees("Geas: Speak only in rhyme.");
    user.click("Keep a Superstition");
    user.sees("Patron Attention 2");
}

#[test]
fn the_keyboard_reaches_the_reason_for_a_grey_button() {
    let mut user = User::casting("Oda Brightwater");
    let reasons = |user: &User| user.text().matches("No Miracle has been cast today.").count();
    let before = reasons(&user);
    user.find("Correct").focus();
    user.settle();
    let tooltip_shows = (0..20).any(|_| {
        user.press(Key::Tab);
        reasons(&user) > before
    });
    assert!(tooltip_shows, "{}", user.text());
}

#[test]
fn a_clerics_picks_wait_while_another_sheet_is_read() {
    let mut user = User::casting("Oda Brightwater");
    user.roll("Daily Dedication", &[10]);
    user.click("Raise Heal (level 1)");
    user.click("Sheet of Tamsin Farsight");
    user.click("Sheet of Oda Brightwater");
    user.sees("1 of 18 Faith Points spent");
}

#[test]
fn memorising_leaves_the_spellbook_where_it_was() {
    let mut user = User::casting("Pim Tallowick");
    let before = user.find("Memorise Force Barrage").rect();
    user.roll("Memorise Force Barrage", &[15]);
    assert_eq!(user.find("Memorise Force Barrage").rect(), before);
}

fn at_level_9(name: &str) -> User {
    let mut campaign = User::with_sample().campaign();
    (campaign["format"], campaign["version"]) = ("bigtop".into(), 2.into());
    let performers = campaign["performers"].as_array_mut().expect("performers");
    // As they come from Pathbuilder, whose exports say nothing of heightening, traits or saves.
    let lists =
        performers.iter_mut().filter_map(|one| one.pointer_mut("/sheet/spells")?.as_array_mut());
    for spell in lists.flatten().filter_map(serde_json::Value::as_object_mut) {
        let unsaid = ["heightening", "traits", "defence", "outcomes", "range", "area"];
        spell.retain(|key, _| !unsaid.contains(&key.as_str()));
    }
    performers.iter_mut().find(|one| one["name"] == name).expect("a caster")["level"] = 9.into();
    let mut user = User::with_campaign(&campaign);
    for button in ["Sheets", &format!("Sheet of {name}"), "Magic"] {
        user.click(button);
    }
    user
}

#[test]
fn dice_entered_once_grow_with_the_level_and_are_offered_to_another_caster() {
    let mut user = at_level_9("Ysolde Emberlain");
    user.click("Breathe Fire");
    user.fill("Dice of the spell", "2d6 fire");
    user.fill("Dice added by heightening", "2d6");
    user.sees("At level 5: 10d6 fire");
    user.click("Save the spell");
    user.click("Level of Breathe Fire");
    user.click("Lv 3");
    user.roll("Cast Breathe Fire", &[20, 1, 1, 1, 1, 1, 1]);
    user.sees("Breathe Fire is cast at level 3.");

    user.sees("6d6 (1, 1, 1, 1, 1, 1) fire");

    user.click("Sheet of Brannoc Mossback");
    user.click("Magic");
    user.sees("Other sheets have details for");
    user.click("Use them");
    user.does_not_see("Other sheets have details");
    assert!(user.performer("brannoc").to_string().contains(r#""adds":"2d6""#));
}

#[test]
fn a_cleric_prepares_a_whole_day_in_three_clicks() {
    let mut user = at_level_9("Oda Brightwater");
    user.roll("Daily Dedication", &[14]); // 29 against DC 28
    user.click("One of each");
    user.click("Spend the rest on Heal (level 1)");
    user.sees("30 of 30 Faith Points spent");
    user.click("Prepare Miracles");
    let ready = &user.performer("oda")["sheet"]["casting"]["cleric"]["ready"];
    assert_eq!(ready.as_array().map(Vec::len), Some(30));
}

#[test]
fn a_right_click_gives_a_casting_check_fortune() {
    let mut user = User::casting("Tamsin Farsight");
    user.find("Cast Command").click_secondary();
    user.settle();
    user.click("Fortune");
    user.roll("Roll", &[1, 19]);
    user.sees("d20 (1 and 19, Fortune)");
}

#[test]
fn a_healing_spell_asks_whom_it_is_for() {
    let mut user = User::casting("Tamsin Farsight");
    user.click("Sheet of Brannoc Mossback");
    user.enter("Amount of HP", "15");
    user.click("Sheet of Tamsin Farsight");
    user.click("Cast Heal, 2 actions");
    user.roll("On Brannoc Mossback", &[19, 3]);
    assert_eq!(user.performer("brannoc")["sheet"]["health"]["damage"], 15 - (3 + 8));
}

#[test]
fn a_spell_leads_to_the_effect_of_its_name() {
    let mut user = User::casting("Oda Brightwater");
    user.click("Cast Guidance");
    user.click("On Oda Brightwater");
    user.sees("Guidance, 1 round");
}
