//! A fight, and the gear that it takes.

use egui::Key;
use serde_json::{Value, json};

use crate::user::User;

/// At the sheet of Bruna, a level 5 fighter with 68 HP. Her friend Moss has 48, and Medicine +12.
fn party() -> User {
    let strike = |name, damage| {
        json!({ "name": name, "proficiency": { "rank": "expert" }, "damage": damage,
                "strength_damage": true, "notes": "sweep" })
    };
    let bruna = json!({
        "attributes": { "str": 4, "con": 2 }, "hp": { "base": 8, "per_level": 10 }, "speed": 25,
        "armor": { "rank": "trained", "item": 5 }, "shield": {},
        "strikes": [strike("Axe", "2d8 slashing + 1d6 fire"), strike("Boss", "1d6 bludgeoning"),
                    strike("Knife", "1d4 piercing"), strike("Flail", "1d6 bludgeoning")],
        "gear": [{ "name": "Potion", "quantity": 2, "consumable": true, "dice": "2d8 + 5 healing" }],
    });
    let moss = json!({
        "attributes": { "wis": 3 }, "hp": { "base": 8, "per_level": 8 }, "speed": 25,
        "checks": { "medicine": { "rank": "expert" } },
        "defences": { "resistances": [{ "to": "fire", "value": 5 }] },
    });
    let pc = |id, name, build: Value| json!({ "id": id, "name": name, "kind": "pc", "level": 5, "sheet": { "build": build } });
    let performers = [pc("bruna", "Bruna", bruna), pc("moss", "Moss", moss)];
    let campaign =
        json!({ "format": "bigtop", "version": 2, "performers": performers, "shows": [] });
    let mut user = User::with_campaign(&campaign);
    user.click("Sheets");
    user
}

#[test]
fn a_sign_in_the_hp_box_says_which_way() {
    let mut user = User::playing("Pim Tallowick");
    user.enter("Amount of HP", "-7");
    user.enter("Amount of HP", "+5");
    user.sees("14 / 16");
}

#[test]
fn someone_is_knocked_out_brought_back_and_treated() {
    let mut user = party();
    user.click("Start turn");
    user.click("Raise a Shield");
    user.sees("Set Actions left to 3");
    user.sees("24 ▲");
    user.click("End turn");
    user.enter("Amount of HP", "15 slashing + 1d6 persistent bleed");
    user.click("Shield Block");
    user.sees("Shield HP 20 → 10: it is broken.");
    user.enter("Amount of HP", "60 crit");
    user.sees("Dying 2");
    user.roll("Start turn", &[12]);
    user.sees("No actions");
    user.roll("End turn", &[3, 15]);
    user.sees("Dying 1 → 2.");
    user.click("Use Potion");
    user.roll("On Bruna", &[4, 6]);
    user.sees("15 / 68");
    assert_eq!(user.performer("bruna")["conditions"], json!({ "prone": 1, "wounded": 1 }));

    user.click("Sheet of Moss");
    user.click("Treat…");
    user.click("DC 20");
    user.sees("Heals 2d8 + 10");
    user.roll("Treat Bruna", &[8, 1, 2]);
    user.sees("HP 15 → 28.");
    user.sees("No longer Wounded.");
}

#[test]
fn real_damage_dice_are_typed_by_type_and_applied_to_the_party() {
    let mut user = party();
    user.click("My dice");
    user.click("Roll Axe damage");
    user.type_text("13");
    user.press(Key::Enter);
    user.type_text("6");
    user.sees("= 23");
    user.press(Key::Enter);
    user.sees("17 slashing and 6 fire");
    user.click("Apply Axe damage");
    user.click("Half to Bruna");
    user.click("Double to Moss");
    user.click("Apply");
    user.sees("HP 68 → 57.");
    user.sees("HP 48 → 7."); // 34 slashing, and 12 − 5 fire
    user.command(Key::Z);
    user.sees("68 / 68");
}

#[test]
fn an_effect_is_put_on_several_runs_out_and_is_remembered() {
    let mut user = party();
    user.click("+ Condition or effect");
    user.click("New effect…");
    user.fill("Name of the effect", "War song");
    user.click("Add a modifier");
    user.click("Applies to");
    user.click("Strikes");
    user.click("Moss");
    user.fill("Rounds", "1");
    user.click("Switch on");
    user.sees("Roll Axe +14");
    user.click("Start turn");
    user.click("End turn");
    user.sees("Roll Axe +13");
    user.click("War song");
    user.sees("Roll Axe +14");
    user.click("Sheet of Moss");
    user.sees("War song, 1 round");
}

#[test]
fn loot_and_coins_are_kept_and_typed_text_stays_with_its_character() {
    let mut user = party();
    user.fill("Amount of HP", "777");
    user.click("Gear");
    user.enter("Gain or spend coins", "3 gp");
    user.enter("Gain or spend coins", "-5 sp");
    user.enter("New item", "Anvil");
    user.enter("Bulk of Anvil", "10");
    user.sees("Bulk 10: over 9");
    user.fill("Bulk of Anvil", "2");
    user.type_text(" tons");
    user.sees("Bulk 10: over 9");
    let build = &user.performer("bruna")["sheet"]["build"];
    assert_eq!(build["coins"], json!({ "gp": 2, "sp": 5 }));
    assert_eq!(build["gear"][0], json!({ "name": "Anvil", "quantity": 1, "bulk": "10" }));
    user.click("Sheet of Moss");
    user.does_not_see("777");
}

#[test]
fn the_dead_neither_roll_nor_perform() {
    let mut user = User::playing("Ysolde Emberlain");
    user.enter("Amount of HP", "99");
    let logged = user.rolls_logged();
    user.click("Roll Intimidation +7");
    assert_eq!(user.rolls_logged(), logged);
    user.click("Planner");
    user.sees("With Ysolde Emberlain dead, Big Number counts as empty.");
}

#[test]
fn a_casting_check_is_rerolled_afterwards_and_its_cost_is_taken_back() {
    let mut user = User::playing("Ysolde Emberlain");
    user.click("Magic");
    user.roll("Cast Breathe Fire", &[14]);
    let cost = |user: &User| user.performer("ysolde")["sheet"]["health"]["damage"].as_i64();
    let first = cost(&user);
    user.enter("Dice to roll", "d4");
    user.roll("Reroll Arcana for a Hero Point", &[20]);
    user.sees("d20 (20, rerolled from 14)");
    assert!(cost(&user) < first, "{first:?}");
    assert_eq!(user.performer("ysolde")["sheet"]["hero_points"], Value::Null);
}

#[test]
fn up_recalls_a_formula_and_the_d20s_are_tallied() {
    let mut user = party();
    user.enter("Dice to roll", "4d6dl1 Strength");
    user.press(Key::ArrowUp);
    user.press(Key::Enter);
    assert_eq!(user.campaign()["log"][1]["title"], "Strength");
    user.roll("Roll Axe +13", &[20]);
    user.roll("Roll Axe +13", &[5]);
    user.click("How the d20s have fallen");
    user.sees("2 rolls, mean 12.5");
}

#[test]
fn a_martials_whole_turn_fits_a_laptop() {
    let mut user = party();
    user.harness.set_size(egui::vec2(1360.0, 860.0));
    user.settle();
    for control in
        ["Roll Fist damage", "Raise a Shield", "Use Potion", "Roll Thievery +0", "Roll Strength +4"]
    {
        assert!(user.find(control).rect().bottom() < 860.0, "{control}");
    }
}

#[test]
fn a_sorcerers_own_magic_can_leave_her_dying() {
    let mut user = User::playing("Ysolde Emberlain");
    user.enter("Amount of HP", "15");
    user.click("Magic");
    user.roll("Cast Breathe Fire", &[14]);
    user.click("Become Dying 1");
    assert_eq!(user.performer("ysolde")["conditions"]["dying"], 1);
}

#[test]
fn a_condition_is_typed_with_its_value() {
    let mut user = User::playing("Ysolde Emberlain");
    user.click("+ Condition or effect");
    user.enter("Another condition", "frightened 2");
    user.sees("Roll Intimidation +5");
}

#[test]
fn the_log_says_when_a_roll_has_been_applied_already() {
    let mut user = User::playing("Ysolde Emberlain");
    user.enter("Dice to roll", "1d4 fire # Torch");
    user.does_not_see(" again");
    user.enter("Amount of HP", "1d4 fire");
    user.sees("Apply Damage again");
}
