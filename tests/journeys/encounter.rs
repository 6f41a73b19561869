//! An encounter, prepared, played and ended. The numbers are those of the rulings' examples.

use egui::Key;
use serde_json::{Value, json};

use crate::user::User;

fn fixed(total: i32) -> Value {
    json!({ "rank": "trained", "fixed": total })
}

fn strike(name: &str, attack: i32, damage: &str) -> Value {
    json!({ "name": name, "proficiency": fixed(attack), "damage": damage })
}

/// Bruna the fighter, with a wolf; Wren, who casts at DC 21; and three Roughnecks of AC 20 and 50 HP.
pub(crate) fn campaign() -> Value {
    let bruna = json!({ "build": {
        "hp": { "fixed": 60 }, "armor": fixed(12), "xp": 900,
        "checks": { "intimidation": fixed(10), "athletics": fixed(12), "medicine": fixed(10) },
        "strikes": [strike("Sword", 16, "2d8 + 4 slashing")], "feats": ["Vicious Swing"],
        "companions": [{ "name": "Wolf", "hp": 30, "ac": 19, "strikes": [strike("Jaws", 11, "1d8 piercing")] }],
    }});
    let wren = json!({
        "build": { "hp": { "fixed": 40 }, "armor": fixed(8), "spellcasting": fixed(11), "focus_points": 1 },
        "focus_spent": 1,
        "spells": [
            { "name": "Fireball", "level": 2, "dice": "6d6 fire", "heightening": { "adds": "2d6" }, "defence": "basic_reflex", "area": "20-foot burst" },
            { "name": "Mend", "level": 3, "dice": "1d8 healing" },
            { "name": "Courageous Anthem", "kind": "cantrip" },
            { "name": "Shield", "kind": "cantrip" },
            { "name": "Glimmer", "kind": "focus" },
        ],
    });
    let pc = |id, name, sheet| json!({ "id": id, "name": name, "kind": "pc", "level": 5, "sheet": sheet });
    let roughneck = |number: i32| {
        let build = json!({
            "stat_block": { "level": 4 }, "hp": { "fixed": 50 }, "armor": fixed(10), "coins": { "gp": 3 },
            "checks": { "reflex": fixed(7), "will": fixed(5) }, "gear": ["Hatchet"],
            "strikes": [strike("Hatchet", 12, "1d6 + 5 slashing")],
            "feats": [{ "name": "Pepper Bomb", "actions": "2", "dice": "2d6 fire", "defence": "basic_reflex", "dc": 19, "area": "10-foot burst" }],
        });
        let sheet = json!({ "build": build, "dies_at_0_hp": true });
        json!({ "number": number, "creature": { "name": format!("Roughneck {number}"), "level": 4, "sheet": sheet } })
    };
    let wagons = json!({ "name": "The wagons", "notes": "SECRET", "enemies": [roughneck(1), roughneck(2), roughneck(3)] });
    let performers = [pc("bruna", "Bruna", bruna), pc("wren", "Wren", wren)];
    json!({ "format": "bigtop", "version": 1, "performers": performers, "shows": [], "encounters": [wagons] })
}

fn prepared() -> User {
    let mut user = User::with_campaign(&campaign());
    user.click("Encounter");
    user
}

/// In the order Bruna, Wren, and Roughnecks 1 to 3.
fn fighting() -> User {
    let mut user = prepared();
    user.roll("Roll initiative", &[20, 19, 10, 9, 8]);
    user
}

impl User {
    fn encounter(&self) -> Value {
        self.campaign()["encounters"][0].clone()
    }

    fn wounds_of_enemies(&self) -> Vec<i64> {
        let encounter = self.encounter();
        let enemies = encounter["enemies"].as_array().expect("enemies").iter();
        enemies
            .map(|enemy| enemy["creature"]["sheet"]["health"]["damage"].as_i64().unwrap_or(0))
            .collect()
    }

    fn pick(&mut self, names: &[&str]) {
        names.iter().for_each(|name| self.click(&format!("Target {name}")));
    }

    fn by_hand(&mut self, name: &str, amount: &str) {
        self.click(&format!("More for {name}"));
        self.enter("Amount of HP", amount);
        self.click("Close");
    }
}

#[test]
fn an_encounter_is_prepared_with_no_library() {
    let mut campaign = campaign();
    campaign["encounters"] = json!([]);
    let mut user = User::with_campaign(&campaign);
    user.command(Key::E);
    user.click("Prepare an encounter");
    user.sees("Add an enemy first.");
    user.click("Add enemies…");
    user.type_text("Ogre");
    user.fill("Level of the enemy", "4");
    user.fill("AC", "20");
    user.fill("HP", "50");
    user.click("Add the enemy");
    user.sees("Moderate, 30 XP");
    user.click("Copy Ogre");
    user.click("Elite: Ogre 2");
    user.sees("Level 5 · AC 22 · 65 HP");
    user.sees("Extreme, 70 XP");
    user.sees("Each gains 140 XP.");
    user.click("Wren is here");
    user.sees("For 1 PC of level 5.");

    user.click("Edit Ogre 1");
    user.click("Add an ability");
    user.fill("Name of the ability", "Roar");
    user.fill("Dice of the ability", "3d6 sonic");
    user.click("Save the enemy");
    user.click("Stat block of Ogre 1");
    user.sees("Roar  2 actions · 3d6 sonic");
    user.click("Dying at 0 HP: Ogre 1");
    assert_eq!(user.encounter()["enemies"][0]["creature"]["sheet"]["dies_at_0_hp"], Value::Null);
}

#[test]
fn an_imported_creature_is_an_enemy_or_an_act_who_can_join() {
    let mut user = prepared();
    let export =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/characters/foundry-npc.json");
    for choice in ["As an enemy", "As an act of the circus"] {
        user.harness.state().script().choices.push_back(vec![export.clone()]);
        user.click("Import…");
        user.click(choice);
        user.click("Import 1 character");
    }
    let act = user.campaign()["performers"][2].clone();
    assert_eq!(user.encounter()["enemies"][3]["creature"]["name"], act["name"]);
    user.click("An act joins…");
    user.click(act["name"].as_str().expect("a name"));
    user.click("Initiative of Bruna");
    user.click("Athletics +12");
    user.roll("Roll initiative", &[10; 7]);
    assert_eq!(
        user.encounter()["fight"]["order"][0],
        json!({ "who": { "ally": "bruna" }, "initiative": 22 })
    );
}

#[test]
fn enemies_and_hazards_come_from_the_library() {
    let mut user = prepared();
    user.get_the_library();
    user.press(Key::Escape);
    user.click("Add enemies…");
    user.type_text("lion");
    user.press(Key::Enter);
    user.click("Add it");
    user.sees("Sawdust Lion 1, Sawdust Lion 2");
    user.sees("Extreme, 130 XP");
    user.click("Hazards");
    user.fill("Search by name, trait, level or book", "rope");
    user.click("Add it");
    user.click("Done");
    user.sees("Stat block of Loose Rope");
}

#[test]
fn the_preview_of_a_hazard_says_what_it_is_and_only_what_it_has() {
    let mut user = prepared();
    let system = json!({ "attributes": { "stealth": { "value": 9 } }, "details": { "level": { "value": 0 } } });
    let hazard = json!({ "name": "Trapdoor", "type": "hazard", "system": system, "items": [] });
    std::fs::write(user.will_choose("trapdoor.json"), hazard.to_string()).expect("a file");
    user.click("Import…");
    user.sees("Simple hazard 0, from");
    user.sees("1 skill");
    user.does_not_see("Maximum HP");
}

#[test]
fn a_fighters_turn_takes_four_clicks_and_shows_its_odds() {
    let mut user = fighting();
    user.pick(&["Roughneck 1"]);
    user.sees("+16 against AC 20");
    user.sees("15.6 damage");
    user.sees("Critical failure 5%, Failure 10%, Success 50%, Critical success 35%");
    user.roll("Try Demoralize", &[5]);
    user.roll("Strike Sword", &[9, 3, 6]);
    user.sees("HP 50 → 37.");
    user.sees("+11 against AC 19");
    user.click("Flanked");
    user.roll("Strike Sword", &[17, 8, 2]);
    user.sees("9/50");
    assert_eq!(user.performer("bruna")["sheet"]["turn"]["left"], 0);
    user.click("Next turn");
    assert_eq!(user.encounter()["fight"]["turn"], json!({ "ally": "wren" }));

    // Her foe is remembered, and that he was flanked is not.
    (0..4).for_each(|_| user.click("Next turn"));
    user.sees("Round 2");
    user.sees("+16 against AC 20");
    user.click("Cover: No cover");
    user.click("Cover: Lesser cover");
    user.sees("+16 against AC 22");
}

#[test]
fn a_fireball_on_three_takes_five_clicks_and_can_be_changed_afterwards() {
    let mut user = fighting();
    user.click("Next turn");
    user.pick(&["Roughneck 1", "Roughneck 2", "Roughneck 3"]);
    user.sees("62.8 damage"); // 3 × 20.925
    user.roll("Cast Fireball", &[1, 2, 3, 4, 5, 6, 4, 13, 14]);
    assert_eq!(user.wounds_of_enemies(), [42, 21, 10]);
    user.click("Change Cast Fireball");
    user.click("Critical success for Roughneck 1: Reflex");
    assert_eq!(user.wounds_of_enemies(), [0, 21, 10]);
    user.click("Change Cast Fireball");
    user.click("Die of Roughneck 3: Reflex");
    user.click("d20: 2");
    user.click("Change Cast Fireball");
    user.click("Roughneck 2 is a target");
    user.click("Change the targets");
    assert_eq!((user.wounds_of_enemies(), user.rolls_logged()), (vec![0, 0, 42], 2));

    user.click("Level of Fireball");
    user.click("Level 3");
    user.sees("8d6 fire");
    user.by_hand("Roughneck 3", "1");
    user.does_not_see("Change Cast Fireball");
}

#[test]
fn an_anthem_is_one_click_and_one_more_each_round() {
    let mut user = fighting();
    user.click("Next turn");
    user.click("Cast Courageous Anthem");
    user.click("Cast Shield");
    user.sees("AC 19");
    user.click("Cast Courageous Anthem");
    (0..4).for_each(|_| user.click("Next turn"));
    user.sees("+17 against AC");
    user.click("Next turn");
    user.does_not_see("Courageous Anthem, 1 round");
    user.click("Again: Courageous Anthem");
    user.sees("Courageous Anthem, 1 round");
    user.click("An effect…");
    user.click("Bless on all enemies");
    assert_eq!(
        user.encounter()["enemies"][2]["creature"]["sheet"]["passing_effects"][0]["name"],
        "Bless"
    );
}

#[test]
fn a_pc_drops_and_comes_back_and_a_move_with_no_target_asks() {
    let mut user = fighting();
    user.by_hand("Bruna", "55");
    user.click("More for Roughneck 2");
    user.click("Act now");
    user.click("Strike Hatchet");
    user.roll("On Bruna", &[10, 1]);
    user.sees("Dying 1");
    assert_eq!(user.encounter()["enemies"][1]["creature"]["sheet"]["reaction_spent"], true);
    user.click("Back to the turn");
    user.click("Next turn");
    user.pick(&["Roughneck 1"]);
    user.click("Cast Mend");
    user.roll("On Bruna", &[7]);
    assert_eq!(user.performer("bruna")["conditions"], json!({ "prone": 1, "wounded": 1 }));
    (0..4).for_each(|_| user.click("Next turn"));
    user.click("Stand");
    assert_eq!(user.performer("bruna")["conditions"], json!({ "wounded": 1 }));
}

#[test]
fn a_companion_acts_and_the_order_changes() {
    let mut user = fighting();
    let order = |user: &User| {
        let (encounter, names) = (user.encounter(), |place: &Value| place["who"].to_string());
        encounter["fight"]["order"]
            .as_array()
            .expect("an order")
            .iter()
            .map(names)
            .collect::<Vec<_>>()
    };
    user.click("Delay");
    user.click("Bruna stops delaying");
    assert!(order(&user)[1].contains("bruna"));
    user.pick(&["Roughneck 3"]);
    user.click("Who acts");
    user.click("Wolf");
    user.roll("Strike Jaws", &[9, 4]);
    assert_eq!(
        (user.wounds_of_enemies(), user.performer("bruna")["sheet"]["turn"]["left"].as_i64()),
        (vec![0, 0, 4], Some(2))
    );
    user.click("More for Roughneck 2");
    user.click("Earlier");
    user.click("Close");
    user.drag("Target Roughneck 3", "Target Wren");
    assert_eq!(
        [0, 3].map(|place| order(&user)[place].clone()),
        [r#"{"enemy":3}"#, r#"{"enemy":2}"#]
    );
}

#[test]
fn a_feat_is_set_up_once_and_aid_and_any_check_are_rolled() {
    let mut user = fighting();
    user.click("Set up a feat…");
    user.click("Vicious Swing");
    user.fill("Actions of the ability", "2");
    user.click("Made with");
    user.click("Sword");
    user.fill("Dice of the ability", "1d8");
    user.fill("Attacks that it counts as", "2");
    user.click("Save the feat");
    user.pick(&["Roughneck 1"]);
    user.roll("Use Vicious Swing", &[9, 1, 2, 3]);
    user.sees("HP 50 → 40.");
    user.sees("+6 against AC 20");

    user.click("Any check…");
    user.click("Against");
    user.click("The target’s Will DC");
    user.roll("Try", &[15]);
    user.sees("DC\u{a0}15");
    user.click("Aid…");
    user.click("Try");
    user.roll("On Wren", &[3]);
    assert_eq!(user.performer("wren")["sheet"]["passing_effects"][0]["mark"], "aided");
}

#[test]
fn those_with_real_dice_are_asked_once_and_the_app_rolls_for_the_rest() {
    let mut user = prepared();
    user.click("Sheets");
    user.click("Each player’s dice");
    user.click("The players");
    user.press(Key::Escape);
    user.click("Encounter");
    user.click("Roll initiative");
    user.type_text("21");
    user.press(Key::Enter);
    user.type_text("2");
    user.press(Key::Enter);
    user.sees("Bruna: A d20 has no 21.");
    user.fill("Rolled by Bruna", "3");
    user.roll("Continue", &[20, 9, 8]);

    user.pick(&["Bruna", "Roughneck 2", "Wren"]);
    user.roll("Use Pepper Bomb", &[4, 4]);
    user.fill("Rolled by Wren", "19");
    user.roll("Roll for me", &[1, 20]);
    user.sees("HP 60 → 44.");
    user.sees("HP 40 → 36.");
    assert_eq!(user.rolls_logged(), 2);
}

#[test]
fn a_turn_is_played_by_keyboard_and_outlasts_a_restart() {
    let mut user = fighting();
    user.press(Key::Num5); // after Bruna, her wolf, Wren and the first
    user.press(Key::F);
    user.type_text("sword");
    user.harness.state().script().faces.extend([9, 3, 6]);
    user.press(Key::Enter);
    assert_eq!(user.wounds_of_enemies(), [0, 13, 0]);
    user.command(Key::S);

    let mut user = user.relaunch(Some("circus.bigtop"));
    user.press(Key::Num5);
    user.sees("+11 against AC 20");
    user.sees("37/50");
    user.press(Key::N);
    assert_eq!(user.encounter()["fight"]["turn"], json!({ "ally": "wren" }));
}

#[test]
fn no_number_of_an_enemy_and_no_hidden_enemy_reaches_the_players() {
    let mut campaign = campaign();
    for enemy in campaign["encounters"][0]["enemies"].as_array_mut().expect("enemies") {
        let build = &mut enemy["creature"]["sheet"]["build"];
        (build["hp"], build["armor"]) = (json!({ "fixed": 777 }), fixed(-3));
        (build["strikes"][0]["proficiency"], build["feats"][0]["dc"]) = (fixed(83), json!(91));
        build["feats"][0]["recharge"] = json!("1d4 + 760");
    }
    let mut user = User::with_campaign(&campaign);
    user.click("Encounter");
    user.roll("Roll initiative", &[20, 19, 10, 9, 8]);
    user.click("More for Roughneck 3");
    user.click("Unrevealed: Roughneck 3");
    user.click("Close");
    user.click("Audience…");
    user.click("Open the audience’s window");
    let is_discreet = |text: &str| {
        for secret in ["777", "764", "769", "773", "83", "91", "DC", "Roughneck 3", "SECRET"] {
            assert!(!text.contains(secret), "“{secret}” is in:\n{text}");
        }
    };
    let mut play = |controls: &[&str], faces: &[i32], seen: &[&str]| {
        user.harness.state().script().faces.extend(faces);
        for control in controls {
            user.reach(control);
            is_discreet(&user.audience_text());
        }
        user.audience_sees(seen);
    };
    play(&[], &[], &["Round 1", "▶ Bruna", "60 / 60 HP", "Unhurt"]);
    play(
        &["Next turn", "Target Roughneck 1", "Target Roughneck 3", "Cast Fireball"],
        &[1, 1, 1, 1, 1, 3, 5, 5],
        &["Scratched", "Reflex: Failure."],
    );
    play(
        &["Next turn", "Target Bruna", "Strike Hatchet"],
        &[2, 1],
        &["Hatchet: Critical success.", "48 / 60 HP"],
    );
    play(&["Use Pepper Bomb"], &[1, 1, 5, 4], &["Pepper Bomb"]);
    play(
        &["Next turn", "Next turn", "Target Wren", "Strike Hatchet"],
        &[2, 1],
        &["Something unseen"],
    );

    user.find("Copy these rolls").click_accesskit();
    user.harness.step();
    let copied = format!("{:?}", user.harness.output().platform_output.commands);
    assert!(copied.contains("Pepper Bomb"));
    is_discreet(&copied);
    user.reach("Sheets");
    let file = user.will_choose("bruna.bigtop");
    user.reach("More for this character");
    user.reach("Export for a player…");
    let file = std::fs::read_to_string(file).expect("a file");
    assert!(file.contains("Bruna") && !file.contains("Roughneck") && !file.contains("SECRET"));
}

#[test]
fn the_end_brings_xp_a_level_and_loot_to_share() {
    let mut user = fighting();
    (1..=3).for_each(|number| user.by_hand(&format!("Roughneck {number}"), "50"));
    user.click("End the encounter");
    user.sees("Each PC gained 180 XP");
    user.click("Level up Bruna");
    let bruna = user.performer("bruna");
    assert_eq!((&bruna["level"], &bruna["sheet"]["build"]["xp"]), (&json!(6), &json!(80)));

    user.click("Give coins");
    user.fill("Coins to give", "5 gp");
    user.click("Split it: 2 gp, 5 sp each");
    user.click("Give coins");
    user.click("To the circus’s purse");
    user.sees("4 gp · Prestige");
    user.click("Give Hatchet");
    user.fill("How many to give", "2");
    user.click("To Wren");
    let wren = &user.performer("wren")["sheet"]["build"];
    assert_eq!(
        (&wren["coins"], &wren["gear"][0]["quantity"]),
        (&json!({ "gp": 2, "sp": 5 }), &json!(2))
    );
    user.click("Sheets");
    user.sees("2 gp, 5 sp each to Bruna and Wren.");
    user.click("Sheet of Wren");
    user.click("Gear");
    user.click("Give Hatchet");
    user.click("To Bruna");
    user.click("Give coins");
    user.click("To Bruna");
    let bruna = &user.performer("bruna")["sheet"]["build"];
    assert_eq!(
        (&bruna["coins"], &bruna["gear"][0]["quantity"]),
        (&json!({ "gp": 4, "sp": 10 }), &json!(2))
    );
    user.click("Edit");
    user.fill("XP", "1200");
    user.fill("Level", "6");
    assert_eq!(user.performer("wren")["sheet"]["build"]["xp"], 200);
}

#[test]
fn a_table_that_levels_by_the_story_or_breaks_off_gains_no_xp() {
    let mut user = fighting();
    user.click("More for this encounter");
    user.click("Break it off, with no XP");
    user.click("We level by the story, with no XP");
    user.click("Roll initiative");
    user.click("More for this encounter");
    user.click("End the encounter");
    user.sees("The encounter is over");
    assert_eq!(user.performer("bruna")["sheet"]["build"]["xp"], 900);
}

#[test]
fn a_sheet_casts_strikes_and_tends_by_the_same_procedure() {
    let mut user = prepared();
    user.click("Sheets");
    user.click("Start turn");
    user.roll("Strike with Sword", &[9, 3, 6]);
    user.sees("Compare that with the target’s AC.");
    assert_eq!(user.performer("bruna")["sheet"]["turn"]["left"], 2);
    user.enter("Amount of HP: Wolf", "20");
    user.click("+ Condition or effect: Wolf");
    user.enter("Another condition", "sickened 2");
    user.sees("Roll Wolf: Jaws +9");
    user.click("Treat…");
    user.roll("Treat Wolf", &[10, 2, 3]);
    user.sees("HP 10 → 15.");

    user.click("Sheet of Wren");
    user.click("Magic");
    user.roll("Cast Fireball", &[1; 6]);
    user.sees("Each target makes a basic Reflex save against DC 21.");
    user.click("Cast Mend");
    user.roll("On Wolf", &[4]);
    user.sees("HP 15 → 19.");
    user.click("Refocus");
    user.sees("Focus Points 0 → 1");
}

#[test]
fn the_samples_encounter_starts_in_a_saturation_that_halves_fire() {
    let mean_of_ignition = |level: &str| {
        let mut user = User::with_sample();
        user.click("Encounter");
        user.sees("Moderate, 140 XP");
        user.fill("Level of Saturation", level);
        user.roll("Roll initiative", &[1, 1, 20, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
        user.sees(&format!("Water Saturation 0 → {level}."));
        user.pick(&["Roughneck 1"]);
        user.fill("Find a move", "ignition");
        let text = user.text();
        text.lines()
            .find_map(|line| line.strip_suffix(" damage")?.parse::<f64>().ok())
            .expect("its odds")
    };
    // At 3 the attack takes −4, and at 4 the damage is halved too.
    let means = ["1", "3", "4"].map(mean_of_ignition);
    assert!(means[0] > means[1] && means[1] > 1.9 * means[2], "{means:?}");
}

#[test]
fn a_companion_rolls_as_itself() {
    let mut user = prepared();
    user.click("Sheets");
    user.enter("Amount of HP", "500");
    user.roll("Roll Wolf: Jaws +11", &[7]);
    let log = user.campaign()["log"].take();
    assert_eq!(log.as_array().and_then(|log| log.last()).expect("a roll")["who"], "Wolf");
}

#[test]
fn a_fixed_ac_is_typed_as_a_stat_block_gives_it() {
    let mut user = prepared();
    user.click("Sheets");
    user.click("Edit");
    user.enter("fixed AC", "25");
    assert_eq!(user.performer("bruna")["sheet"]["build"]["armor"]["fixed"], 15);
}

#[test]
fn battle_medicine_is_a_move_and_at_hand_even_when_its_feat_is_filled_in() {
    let mut campaign = campaign();
    let feat = json!({ "name": "Battle Medicine", "actions": "1" });
    campaign["performers"][0]["sheet"]["build"]["feats"] = json!([feat]);
    let mut user = User::with_campaign(&campaign);
    user.click("Encounter");
    user.roll("Roll initiative", &[20, 19, 10, 9, 8]);
    user.by_hand("Wren", "20");
    user.click("Try Battle Medicine");
    user.roll("On Wren", &[10, 2, 3]);
    user.sees("HP 20 → 25.");
    user.click("Open the sheet");
    user.enter("Amount of HP: Wolf", "20");
    user.click("Patch up…");
    user.roll("Treat Wolf", &[10, 4, 4]);
    user.sees("HP 10 → 18.");
}

#[test]
fn a_flanked_target_brings_sneak_attack_to_the_row() {
    let mut campaign = campaign();
    let sneak = json!({ "name": "Sneak Attack", "damage": [{ "damage": "1d6 precision" }] });
    campaign["performers"][0]["sheet"]["build"]["effects"] = json!([sneak]);
    let mut user = User::with_campaign(&campaign);
    user.click("Encounter");
    user.roll("Roll initiative", &[20, 19, 10, 9, 8]);
    user.pick(&["Roughneck 1"]);
    user.does_not_see("With Sneak Attack");
    user.click("Flanked");
    user.sees("With Sneak Attack");
    user.sees("23.1 damage");
    user.click("+ Condition or effect");
    user.click("Heroism");
    user.sees("+17 against AC 18");
}

#[test]
fn a_cleric_with_nothing_prepared_is_told_before_initiative() {
    let mut campaign = campaign();
    campaign["performers"][1]["sheet"]["casting"] = json!({ "systems": ["cleric"] });
    let mut user = User::with_campaign(&campaign);
    user.click("Encounter");
    user.sees("No spell is prepared");
    user.click("Open the magic of Wren");
    user.sees("Fireball");
}

#[test]
fn an_encounter_that_is_over_is_only_read_and_leads_to_a_rest() {
    let mut user = fighting();
    user.by_hand("Bruna", "5");
    (1..=3).for_each(|number| user.by_hand(&format!("Roughneck {number}"), "50"));
    user.click("End the encounter");
    user.sees("Level 4 · Dead");
    user.click("Stat block of Roughneck 1");
    user.sees("AC  20");
    user.does_not_see("Elite");
    user.click("Close");
    user.click("Rest the party");
    user.sees("HP 55 → 60");
}
