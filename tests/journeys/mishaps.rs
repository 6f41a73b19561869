//! Magic that lands on others than its caster.

use egui::Key;

use crate::user::User;

/// At the sample shaman's Magic tab, with one track set by hand.
fn after_setting(track: &str, value: &str) -> User {
    let mut user = User::casting("Brannoc Mossback");
    user.click("Correct");
    user.enter(&format!("Correct {track}"), value);
    user
}

#[test]
fn a_saturation_is_on_every_sheet_until_the_gm_puts_someone_outside() {
    let mut user = after_setting("Fire Saturation", "2");
    user.click("Sheet of Pim Tallowick");
    user.click("Play");
    user.sees("A heat wave dries");
    let arcana = |user: &User| user.name_starting("Roll Arcana");
    let usual = arcana(&user);
    user.click("+2 to start a fire");
    assert_ne!(arcana(&user), usual);
    user.click("Who is in it");
    user.click("Pim Tallowick is in the area");
    user.sees("1 outside");
    assert_eq!(arcana(&user), usual);
}

#[test]
fn what_the_gm_says_of_a_surge_falls_on_those_who_are_ticked() {
    let mut user = after_setting("Fire Infusion", "5");
    user.roll("Cast Breathe Fire", &[5, 3, 3]);
    user.type_text("The straw catches: 2 fire, Dazzled for 2 rounds");
    user.sees("Bigtop will apply: 2 fire; Dazzled; for 2 rounds");
    user.press(Key::Enter);
    user.click("Falls on Old Nettle");
    user.click("Continue");
    user.sees("Dazzled (The straw catches), 2 rounds");
    let damage = |id| user.performer(id)["sheet"]["health"]["damage"].as_i64();
    assert_eq!(["brannoc", "nettle", "pim"].map(damage), [Some(2), Some(2), None]);
}

#[test]
fn a_level_of_malignancy_is_given_a_condition() {
    let mut user = User::casting("Tamsin Farsight");
    user.click("Correct");
    user.enter("Correct Malignancy", "1");
    user.click("Correct");
    user.click("The Mystery");
    user.click("What it does: At Malignancy 1");
    user.fill("Conditions", "clumsy 2");
    user.click("Done");
    user.sees("Clumsy 2 (Malignancy 1)");
}

#[test]
fn another_circle_gives_its_order_spell() {
    let mut user = User::casting("Brannoc Mossback");
    user.click("Circle");
    user.click("Tide and Tempest");
    user.sees("Cast Tempest Surge");
    assert_eq!(
        user.performer("brannoc")["sheet"]["build"]["checks"]["acrobatics"]["rank"],
        "trained"
    );
}
