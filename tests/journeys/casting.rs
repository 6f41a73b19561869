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
    fn casting(name: &str) -> Self {
        let mut user = Self::playing(name);
        user.click("Magic");
        user
    }
}

#[test]
fn a_cleric_prepares_casts_doubts_and_does_the_same_next_day() {
    let mut user = User::casting("Oda Brightwater");
    assert!(user.cannot("Cast Heal"));
    user.roll("Daily Dedication", &[10]); // 17 against DC 16
    user.sees("0 of 18 Faith Points spent");
    user.click("Raise Heal (level 1)");
    user.click("Raise Heal (level 1)");
    user.click("Prepare Miracles");
    user.roll("Cast Heal", &[1]);
    user.click("Keep the roll");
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
    user.roll("Cast Command", &[1]);
    user.click("Keep the roll");
    user.type_text("The lamps go out.");
    user.press(Key::Enter);
    user.sees("Malignancy 1");
    user.sees("GM: The lamps go out.");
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
fn a_wizard_memorises_and_a_big_hit_shakes_a_spell_loose() {
    let mut user = User::casting("Pim Tallowick");
    user.click("Set Hero Points to 0");
    user.sees("A misfire, for 4.2 damage on average and 8 at most.");
    user.roll("Memorise Force Barrage", &[9]); // 16 against DC 15 + 1
    user.sees("Memory Strain 2");
    user.click("The next is the turn’s third spell, or later");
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
fn a_sorcerers_failure_costs_double_and_shrinks_the_dice() {
    let mut user = User::casting("Ysolde Emberlain");
    user.roll("Cast Breathe Fire", &[10]); // 14 against DC 17
    user.click("Keep the roll");
    user.sees("14 / 16");
    user.roll("Roll Breathe Fire dice", &[4, 2]);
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
    user.sees("Charm is cast.");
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
    user.click("Keep the roll");
    user.enter("GM: what is the geas?", "Speak only in rhyme.");
    user.sees("Geas: Speak only in rhyme.");
    user.click("Keep a Superstition");
    user.sees("Patron Attention 2");
}

#[test]
fn the_keyboard_reaches_the_reason_for_a_grey_button() {
    let mut user = User::casting("Oda Brightwater");
    let reasons = |user: &User| user.text().matches("It is not prepared.").count();
    let before = reasons(&user);
    user.find("Daily Dedication").focus();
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
