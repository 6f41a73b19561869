//! Playing a show in the window.

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use crate::user::{User, case, pdf_text, read_json};

/// The Opener rolls Athletics +10, Acrobatics +8 and Athletics +5 against DC 15.
fn on_the_night() -> User {
    let mut user = User::opening(&case("opening-night"));
    user.start_show();
    user
}

impl User {
    /// With no event, unless it has one already.
    pub(crate) fn start_show(&mut self) {
        self.click("Start the show");
        if self.text().contains("Go on with no event") {
            self.click("Go on with no event");
        }
    }

    /// What a click on the control with this name puts on the clipboard.
    pub(crate) fn copies_with(&mut self, name: &str) -> String {
        self.find(name).click_accesskit();
        self.harness.step();
        let copied =
            self.harness.output().platform_output.commands.iter().find_map(
                |command| match command {
                    egui::OutputCommand::CopyText(text) => Some(text.clone()),
                    _ => None,
                },
            );
        copied.expect("copied text")
    }

    pub(crate) fn faces(&mut self, faces: &[&str]) {
        for face in faces {
            self.type_text(face);
            self.press(Key::Enter);
        }
    }
}

#[test]
fn a_whole_night_is_played_from_the_keyboard() {
    let mut user = on_the_night();
    user.sees("Chance from here: 66%");
    for _ in 0..40 {
        if user.text().contains("Finish the show") {
            break;
        }
        user.faces(&["20"]);
    }
    // 21 checks gain 1 each, and so do the Big Number and the Finale. The Ringmaster gains 4.
    user.sees("Excitement: 27");
    user.does_not_see("Chance from here");
    user.does_not_see("No move here");
    user.press(Key::Enter);
    user.sees("Success. Excitement 27, Anticipation 20.");
    user.sees("Prestige 3");

    let pdf = user.will_choose("recap.pdf");
    user.command(Key::P);
    user.click("Export PDF…");
    assert!(pdf_text(&pdf).contains("Payout 21 gp, Prestige +2."));
    user.click("Reopen");
    user.sees("Prestige 1");
}

#[test]
fn a_wrong_face_is_refused_and_a_mistyped_one_corrected() {
    let mut user = on_the_night();
    user.faces(&["21"]);
    user.sees("A d20 has no 21.");
    user.faces(&["2", ""]);
    user.sees("Send in the clowns, on an action of The Dwarven Throwers");
    user.sees("Anticipation: 15");
    user.fill("Face of step 1", "155");
    user.press(Key::Enter);
    user.sees("A d20 has no 155.");
    user.sees("Anticipation: 15");
    user.fill("Face of step 1", "15");
    user.press(Key::Enter);
    user.sees("These no longer fit");
    user.sees("Anticipation: 16");
    user.click("Take back step 2");
    user.does_not_see("These no longer fit");
}

#[test]
fn a_show_saved_halfway_resumes() {
    let mut user = on_the_night();
    user.click("Roll the rest of the act");
    user.faces(&["12"]);
    user.command(Key::S);
    let before = user.text();
    let user = user.relaunch(Some("circus.bigtop"));
    assert_eq!(user.text(), before);
}

#[test]
fn the_plan_is_only_the_default() {
    let mut user = on_the_night();
    user.sees("Best: ");
    user.press(Key::ArrowDown);
    user.faces(&["10"]);
    user.sees("10 +8 = 18 against DC 15");
    user.click("The Dwarven Throwers: stop here");
    user.click("Zoë Quillfeather says nothing");
    user.click("Recast Axel’s Amazing Aviary");
    user.click("Recast with Elizia and Mister Tickles");
    user.click("Mordaine the Magician goes on next");
    user.faces(&["10"]);
    user.sees("10 +8 = 18 against DC 14");
    let show = &user.campaign()["shows"][0];
    assert_eq!(show["build_up"]["slots"][0]["performer"], "elizia");
    assert_eq!(
        show["night"]["deeds"][3]["roll"]["for"],
        json!({ "perform": { "slot": 3, "check": 0 } })
    );
    user.click("Off");
    user.does_not_see("Best: ");
}

#[test]
fn the_gm_changes_a_score_with_a_note() {
    let mut user = on_the_night();
    user.click("GM’s change…");
    user.click("Excitement");
    user.fill("By how much", "3");
    user.fill("Why", "a duke claps");
    user.click("Apply");
    user.sees("GM: Excitement +3");
    user.sees("a duke claps");
    user.sees("Excitement: 3");
}

#[test]
fn a_pc_rerolls_with_a_hero_point() {
    let mut user = on_the_night();
    user.harness.state().script().faces.extend([20; 11]);
    user.click("Roll the rest of the act");
    user.click("Roll the rest of the act");
    user.faces(&["1"]);
    user.click("Ysolde Emberlain: reroll with a Hero Point");
    user.faces(&["12"]);
    user.sees("a Hero Point on a 1");
}

#[test]
fn the_rest_of_the_trick_is_that_of_whoever_was_sent_on() {
    let mut user = on_the_night();
    user.click("Roll the rest of the act");
    user.click("Mordaine the Magician goes on next");
    user.click("Roll the rest of the trick");
    let deeds = user.campaign()["shows"][0]["night"]["deeds"].to_string();
    assert!(deeds.contains(r#""slot":3"#) && !deeds.contains(r#""slot":2"#), "{deeds}");
}

#[test]
fn a_total_may_be_typed_in_place_of_a_face() {
    let mut user = on_the_night();
    user.faces(&["=31"]);
    user.sees("At +10 the total is from 11 to 30.");
    user.faces(&["=23"]);
    user.sees("13 +10 = 23 against DC 15");
}

#[test]
fn rolling_the_rest_waits_for_the_players_own_dice() {
    let mut user = on_the_night();
    user.click("Dice…");
    user.click("The players");
    user.click("Real dice for Zoë Quillfeather");
    user.press(Key::Escape);
    user.harness.state().script().faces.extend([20; 11]);
    user.click("Roll the rest of the show");
    user.sees("It waits for Ysolde Emberlain, who rolls real dice.");
    user.faces(&[""]);
    user.sees("Type the face of the d20 first");
    user.harness.state().script().faces.push_back(17);
    user.click("Roll for me");
    user.sees("Just rolled: 17");
}

#[test]
fn the_last_roll_and_the_field_stay_put_through_a_busy_show_on_a_small_screen() {
    // Everyone can Costar every check, so each trick of the Finale has a long list of moves.
    let mut campaign = read_json(&case("opening-night"));
    for performer in campaign["performers"].as_array_mut().unwrap() {
        for check in ["acrobatics", "athletics", "deception", "fortitude", "nature"] {
            performer["modifiers"][check] = json!(7);
        }
    }
    let mut user = User::with_campaign(&campaign);
    user.harness.set_size(egui::vec2(1024.0, 700.0));
    user.start_show();
    user.click("Off");
    let places =
        |user: &User| ["Face of the d20", "GM’s change…"].map(|name| user.find(name).rect());
    let first = places(&user);
    while !user.text().contains("Finish the show") {
        user.click("Roll the rest of the trick");
        assert_eq!(places(&user), first);
        let last_roll = user
            .harness
            .get_by(|node| node.label().is_some_and(|label| label.starts_with("Just rolled")))
            .rect();
        assert!(last_roll.top() > 0.0 && last_roll.bottom() < first[0].top());
    }
}

#[test]
fn the_recap_tells_the_story() {
    let mut user = on_the_night();
    user.harness.state().script().faces.extend([20; 25]);
    user.click("Roll the rest of the show");
    user.click("Finish the show");
    // Each trick gains 3, Ysolde and the Feather-Fall Five a bonus too, and Zoë 1 in each act.
    user.sees("Zoë Quillfeather: +4 Excitement, made 4 of 4 checks, 4 criticals.");
    // 4, 7 and 5 from the first three acts, and 3 from the Five: Zoë's applause ties.
    user.sees("a roll of 20 on Diplomacy by Zoë Quillfeather won the crowd for good, at 20 to 20.");
    user.sees("They were kind: 21 of 21 trick checks made");
    user.sees("the chance of a good show was 66%");
    let chat = user.copies_with("Copy for chat");
    assert!(chat.starts_with("**Opening night**\n• Success. Excitement 27"), "{chat}");
    assert!(chat.contains("• Against the forecast. As it began") && !chat.contains("DC"), "{chat}");
}

#[test]
fn an_event_that_comes_to_nothing_says_who_saw_to_it() {
    let mut user = User::with_sample();
    user.click("Start the show");
    user.harness.state().script().faces.push_back(3);
    user.click("Roll the event");
    user.sees("It comes to nothing, thanks to the Backup Clown.");
}

#[test]
fn starting_asks_about_an_event_that_is_still_unrolled() {
    let mut user = User::opening(&case("opening-night"));
    user.click("Start the show");
    user.harness.state().script().faces.extend([1, 1, 1, 6, 6]);
    user.click("Roll the event");
    user.sees("Animal tricks (Axel’s Amazing Aviary and Brannoc Mossback) cannot go on");
    let show = &user.campaign()["shows"][0];
    assert_eq!(
        (&show["preparation"]["events"], &show["night"]),
        (&json!(["animals_break_loose"]), &json!(null))
    );
    user.click("Take this answer");
    let line_up = |show: &serde_json::Value| {
        ["roles", "opener", "build_up", "big_number", "finale"].map(|part| show[part].clone())
    };
    assert_ne!(line_up(&user.campaign()["shows"][0]), line_up(show));
    user.click("Start the show");
    user.sees("Nothing is rolled yet.");

    for control in ["Roll the rest of the show", "Finish the show", "Plan the next show"] {
        user.click(control);
    }
    assert_eq!(
        line_up(&user.campaign()["shows"][1]),
        line_up(show),
        "the answer was for one night"
    );
}

#[test]
fn a_show_played_on_paper_is_asked_for_its_event() {
    let mut user = User::opening(&case("opening-night"));
    user.click("Show night");
    user.click("We played it on paper…");
    user.type_text("16");
    user.sees("Say which event it had.");
    user.click("Bad Weather");
    // Twice Prestige 1 and Anticipation 15.
    user.sees("Payout 32 gp");
    user.click("Finish the show");
    assert_eq!(user.campaign()["shows"][0]["night"]["result"]["payout"], 32);
}

#[test]
fn hints_go_for_a_good_show_unless_asked_for_gold_and_the_plan_copies_as_text() {
    let mut campaign = read_json(&case("opening-night"));
    let show = &mut campaign["shows"][0];
    (show["goal"], show["name"]) = (json!("payout"), json!("@everyone *Star*"));
    let mut user = User::with_campaign(&campaign);
    let chat = user.copies_with("Copy for chat");
    assert!(chat.starts_with("**@\u{200b}everyone \\*Star\\***\n• Forecast: 60% chance"), "{chat}");
    assert!(chat.contains("• Opener: The Dwarven Throwers (Living ballista)"), "{chat}");

    user.start_show();
    user.faces(&["2"]);
    let best_is_in = |user: &User, unit| {
        user.text().lines().any(|line| line.starts_with("Best: ") && line.ends_with(unit))
    };
    assert!(best_is_in(&user, "%"));
    user.does_not_see("aiming at a tie");
    user.click("Gold");
    assert!(best_is_in(&user, " gp"));
    user.sees("Gold means aiming at a tie");
}

#[test]
fn a_correction_gives_back_what_it_frees() {
    let mut user = on_the_night();
    // A failure, the clowns, a success, the Ringmaster, and the next act's first check.
    user.faces(&["2", "", "12", "12", "12"]);
    user.fill("Face of step 1", "12");
    user.press(Key::Enter);
    user.sees("1 action · reaction");
    user.sees("2 later steps held back");
    user.click("Roll");
    user.does_not_see("held back");
    user.sees("Axel’s Amazing Aviary: Nature");
}

#[test]
fn with_no_one_rolling_real_dice_the_event_is_rolled_by_the_app_too() {
    let mut campaign = read_json(&case("opening-night"));
    campaign["my_dice"] = json!(true);
    let mut user = User::with_campaign(&campaign);
    for control in ["Show night", "Dice…", "No one"] {
        user.click(control);
    }
    user.press(Key::Escape);
    user.harness.state().script().faces.push_back(10);
    user.click("Start the show");
    user.click("Roll the event");
    user.sees("Stars Align");
}

#[test]
fn npc_turns_stop_for_a_player_and_each_run_is_one_undo_step() {
    let mut user = on_the_night();
    let deeds =
        |user: &User| user.campaign()["shows"][0]["night"]["deeds"].as_array().map_or(0, Vec::len);
    user.harness.state().script().faces.extend([20; 9]);
    user.click("NPC turns play themselves");
    // The Opener's three checks, and then it is for the Ringmaster, who is a PC.
    assert_eq!(deeds(&user), 3);
    user.faces(&["12"]);
    assert!(deeds(&user) > 4);
    user.click("Edit");
    user.click(&user.name_starting("Undo"));
    assert_eq!(deeds(&user), 3);
}

#[test]
fn starting_asks_a_player_with_real_dice_for_their_promotion() {
    let mut campaign = read_json(&case("opening-night"));
    campaign["shows"][0]["preparation"] =
        json!({ "no_event": true, "tries": [{ "performer": "zoe" }] });
    campaign["own_dice"] = json!({ "zoe": true });
    let zoe =
        campaign["performers"].as_array_mut().unwrap().iter_mut().find(|who| who["id"] == "zoe");
    zoe.unwrap()["modifiers"]["society"] = json!(7);
    let mut user = User::with_campaign(&campaign);
    user.click("Start the show");
    user.sees("Zoë Quillfeather’s promotion");
    user.faces(&["20"]);
    user.sees("Anticipation: 17");
}

#[test]
fn a_finished_show_is_corrected_where_it_stands() {
    let mut user = on_the_night();
    user.harness.state().script().faces.extend([20; 25]);
    for control in ["Roll the rest of the show", "Finish the show", "Correct…"] {
        user.click(control);
    }
    user.sees("Prestige 3");
    user.fill("Face of step 3", "1");
    user.press(Key::Enter);
    user.click("Finish the show");
    // A critical success becomes a critical failure.
    user.sees("Success. Excitement 25, Anticipation 20.");
}
