//! Shows and characters on paper.

use std::path::Path;

use egui::Key;
use serde_json::{Value, json};

use crate::user::{User, case, pdf_text, read_json};

/// Opening night, with Beer bought and a secret wherever the GM can write one.
fn campaign() -> Value {
    let mut campaign = read_json(&case("opening-night"));
    for performer in campaign["performers"].as_array_mut().expect("a roster") {
        performer["notes"] = json!("SECRET");
    }
    let show = &mut campaign["shows"][0];
    (show["notes"], show["town"]) = (json!("SECRET"), json!("Abberton"));
    show["preparation"] = json!({ "purchases": [{ "upgrade": "beer", "gold": 5 }] });
    campaign
}

/// The text of what `bigtop print` makes, and its number of pages.
fn print(campaign: &Value, arguments: &[&str]) -> (String, usize) {
    let folder = tempfile::tempdir().expect("a folder");
    let [file, pdf] = ["circus.bigtop", "out.pdf"].map(|name| folder.path().join(name));
    std::fs::write(&file, campaign.to_string()).expect("a file");
    let mut command = crate::commands::program();
    let output = command.arg("print").arg(file).args(arguments).arg("-o").arg(&pdf).output();
    let output = output.expect("the program");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (pdf_text(&pdf), pdf_extract::extract_text_by_pages(&pdf).expect("a PDF").len())
}

/// The reader of PDFs guesses where the spaces go.
fn unspaced(text: &str) -> String {
    text.split_whitespace().collect()
}

#[track_caller]
pub(crate) fn holds(text: &str, wanted: &[&str], unwanted: &[&str]) {
    for words in wanted {
        assert!(unspaced(text).contains(&unspaced(words)), "“{words}” is not in:\n{text}");
    }
    for words in unwanted {
        assert!(!unspaced(text).contains(&unspaced(words)), "“{words}” is in:\n{text}");
    }
}

fn week(name: &str) -> Value {
    read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cases/weeks/{name}.json")))
}

fn performer<'a>(campaign: &'a mut Value, id: &str) -> &'a mut Value {
    let troupe = campaign["performers"].as_array_mut().expect("a roster");
    troupe.iter_mut().find(|one| one["id"] == id).expect("a performer")
}

#[track_caller]
fn holds_in_order(text: &str, wanted: &[&str]) {
    wanted.iter().fold(unspaced(text).as_str(), |rest, words| {
        rest.split_once(&unspaced(words))
            .unwrap_or_else(|| panic!("“{words}” is not next in:\n{rest}"))
            .1
    });
}

#[test]
fn the_summary_has_every_roll_of_the_week_in_order_on_one_page() {
    let (text, pages) = print(&week("level-12"), &["--paper", "letter"]);
    let rows = [
        "Brannoc Mossback 20 Society +20 Helps with the next check +2 +2",
        "Zoë Quillfeather 30 Society +20 Promotes. A failure is +1 A +12 A +24 A",
        "The event: a d12, on the Events page After a 12, two more Its dice and draws",
        "Beer: +2d6 Anticipation",
        "Confections: +2d6 Excitement",
        "The show starts with 0 E and 4 A",
        "Anticipation never passes 200. Pim raises that by 5",
        "Hecklers: −1, counted below",
        "Zoë Quillfeather 30 Diplomacy +25 Ringmaster, before the trick +6 A +12 A",
        "Waltzing bear 30 Nature +25 Athletics +22 Nature +20 +12 E +12 E +6 A −6 E",
        "□ Critical success: DCs −2",
        "Hecklers: −1 to one. Roll a d2",
        "Water tank escape 30 Fortitude +25",
        "After a critical failure 15 Injury flat check",
        "Dragon’s breath 30 Intimidation +31 Intimidation +21",
        "□ A tie: Prestige +4, and gold of 2 × (50 + A)",
        "Axel’s Amazing Aviary Level 12. Animal 30 Nature +25 Nature +20 Nature +15",
    ];
    holds_in_order(&text, &rows);
    assert_eq!(pages, 1);
    for name in ["everyone-on", "second-show", "level-4", "level-8", "mixed-levels"] {
        assert_eq!(print(&week(name), &["--paper", "letter"]).1, 1, "{name}");
    }
}

/// Worked by hand from the summary and its back. The events are Bad Weather and an Overflowing
/// Crowd, and the hecklers fall on the Throwers, whose −2 for the weather is worse, and on Gorm.
#[test]
fn the_app_comes_to_the_result_of_the_week_as_played_on_paper() {
    let mut user = User::with_campaign(&week("level-12"));
    user.click("Show night");
    user.click("Start the show");
    user.roll("Roll the event", &[12, 2, 8, 3, 4, 5, 6]);
    // Promotion brings 37, then come Beer, Confections and the hecklers.
    user.roll("Start the show", &[5, 8, 20, 4, 2, 5, 6, 1, 1, 3]);
    // The Ringmaster's face comes first. The clowns rescue a check in all but the Big Number, and
    // Mordaine fails her Injury check.
    let acts: [(&[i32], _, _); 4] = [
        (&[5, 15, 7], 31, 78),
        (&[2, 3, 15, 7, 1, 1, 14], 49, 84),
        (&[13, 7, 8, 7], 85, 96),
        (&[3, 13, 5, 6, 6, 5, 12, 6, 7], 163, 108),
    ];
    for (faces, excitement, anticipation) in acts {
        user.roll("Roll the rest of the act", faces);
        user.sees(&format!("Excitement: {excitement}"));
        user.sees(&format!("Anticipation: {anticipation}"));
    }
    user.sees("Payout 316 gp, Prestige +2.");
}

/// Ysolde's Fire trait gives Intimidation +1 circumstance, as a Costar's success does.
#[test]
fn a_costar_gives_only_what_stacks() {
    let mut campaign = read_json(&case("opening-night"));
    campaign["shows"][0]["big_number"] = json!({ "slots": [] });
    campaign["shows"][0]["build_up"] = json!({ "slots": [{ "performer": "ysolde", "costar": "elizia" }, { "performer": "elizia" }] });
    let (text, _) = print(&campaign, &["--part", "summary", "--part", "cue-cards"]);
    let rows = [
        "Elizia and Mister Tickles 15 Intimidation +7 Costar, for the first check +0 +1 −1",
        "Ysolde Emberlain Dragon’s breath 15",
        "Costars your first check: Success +0, critical +1, critical failure −1.",
    ];
    holds_in_order(&text, &rows);
}

#[test]
fn a_stand_in_has_what_falls_on_their_trait_and_not_what_falls_on_a_slot() {
    let mut campaign = campaign();
    let show = &mut campaign["shows"][0];
    show["roles"] = json!({ "animal_handler": "zoe" });
    show["preparation"]["draws"] = json!({ "hecklers": { "targets": [[{ "slot": 1 }]] } });
    let (text, _) = print(&campaign, &[]);
    holds_in_order(&text, &["Athletics +9", "Standing in", "Elizia", "Nature +9"]);
}

#[test]
fn the_poster_has_the_bill_and_nothing_of_the_rules_however_long_the_names() {
    let mut campaign = campaign();
    let (text, _) = print(&campaign, &["--part", "poster"]);
    let wanted =
        ["OPENING NIGHT", "ABBERTON", "STAR ATTRACTION", "Ysolde Emberlain", "as Ringmaster"];
    holds(&text, &wanted, &["SECRET", "DC", "Excitement", "+"]);

    for performer in campaign["performers"].as_array_mut().unwrap() {
        performer["name"] = json!("Her Most Serene Highness ".repeat(12));
    }
    campaign["shows"][0]["name"] = json!("A night to remember ".repeat(12));
    assert_eq!(print(&campaign, &["--part", "poster", "--paper", "letter"]).1, 1);
}

#[test]
fn cue_cards_carry_no_notes_and_follow_the_setting_for_dcs() {
    let mut campaign = campaign();
    campaign["shows"][0]["preparation"]["tries"] = json!([{ "performer": "zoe" }]);
    performer(&mut campaign, "zoe")["modifiers"]["society"] = json!(6);
    let (text, pages) = print(&campaign, &["--part", "cue-cards"]);
    let wanted = [
        "You go on after Mordaine the Magician. Intimidation +8 Intimidation +2",
        "by the Opener’s result: □ DC 13 Critical success □ DC 14 Success □ DC 15 Failure",
        "Critical success +1 Excitement +1 Anticipation",
        "Diplomacy +7 For the Opener: DC 15",
        "You promote the show: Society +6 against DC 15.",
    ];
    holds(&text, &wanted, &["SECRET"]);
    holds(&print(&campaign, &["--phone", "ysolde"]).0, &[], &["not counted"]);
    let open = "Hecklers, not counted above: −1 for a random performer in each act";
    holds(&print(&campaign, &["--phone", "brannoc"]).0, &[open], &[]);
    assert_eq!(pages, 1);

    campaign["hide_dcs"] = json!(true);
    for arguments in [["--part", "cue-cards"], ["--phone", "zoe"]] {
        holds(&print(&campaign, &arguments).0, &["Diplomacy +7"], &["DC 1", "SECRET"]);
    }
}

#[test]
fn a_player_gets_their_card_as_a_message_and_as_a_page_for_a_phone() {
    let mut user = User::with_campaign(&campaign());
    user.command(Key::P);
    user.click("For a phone");
    user.click("Whose card");
    user.click("Ysolde Emberlain");
    user.sees("Page 1: Ysolde Emberlain");
    let pdf = user.will_choose("ysolde.pdf");
    user.click("Export PDF…");
    holds(&pdf_text(&pdf), &["Intimidation +8", "DC 13"], &["SECRET", "Brannoc"]);

    user.command(Key::P);
    user.click("For a phone");
    let message = user.copies_with("Copy as a message");
    let wanted = ["**Ringmaster**", "• Roll Diplomacy +7", "DC 13 after a critical success"];
    holds(&message, &wanted, &["SECRET"]);
}

#[test]
fn an_act_page_has_the_faces_and_counts_the_hecklers_only_on_a_lone_trick() {
    let mut campaign = campaign();
    performer(&mut campaign, "throwers")["trick"]["description"] = json!("Up they go!");
    let (text, pages) = print(&campaign, &["--act-pages"]);
    // Athletics +9 succeeds against DC 15 on a 6, and critically on a 16.
    let opener = ["Up they go!", "Athletics +9", "−1 Hecklers", "DC 15 1 6–15 16–20"];
    let build_up = ["Fortitude +8", "pass a DC 15 flat check", "Hecklers, not counted"];
    holds_in_order(&text, &[&opener[..], &build_up].concat());
    holds(&text, &["SECRET"], &[]);
    assert_eq!(pages, 5);
    assert_eq!(print(&sample(), &["--act-pages", "--paper", "letter"]).1, 5);
}

#[test]
fn the_dialog_shows_the_pages_that_it_prints() {
    let mut user = User::with_campaign(&campaign());
    user.command(Key::P);
    user.sees("1 page.");
    user.click("Summary");
    user.sees("Choose something to print.");
    user.click("Poster");
    user.click("Cue cards");
    user.sees("PROUDLY PRESENTS OPENING NIGHT");
    user.sees("DC 13");
    user.click("Hide DCs from the players");
    user.does_not_see("DC 13");
    let pdf = user.will_choose("parts.pdf");
    user.click("Export PDF…");
    holds(&pdf_text(&pdf), &["PROUDLY PRESENTS", "You go on after"], &["DC 15", "SECRET"]);
}

#[test]
fn someone_who_goes_on_twice_is_listed_once() {
    let mut campaign = read_json(&case("level-4-handler"));
    campaign["shows"][0]["big_number"] = json!({ "slots": [{ "performer": "axel" }] });
    let (text, _) = print(&campaign, &["--part", "cue-cards"]);
    holds(&text, &["(Brannoc Mossback and Axel’s Amazing Aviary)"], &[]);
}

#[test]
fn the_events_and_the_rules_are_the_back_of_the_summary() {
    let campaign = read_json(&case("opening-night"));
    let arguments = ["--part", "events", "--part", "summary", "--paper", "letter"];
    let (text, pages) = print(&campaign, &arguments);
    let wanted = [
        "60% chance of a good show",
        "Animal tricks (Axel’s Amazing Aviary and",
        "Nothing, thanks to the Backup Clown.",
        "Draw from 1 to 4: 1 Zoë Quillfeather,",
        "Best answer:",
        "go on as planned. 66%",
        "only the best bonus and the worst penalty count",
    ];
    holds(&text, &wanted, &[]);
    assert_eq!(pages, 2);
}

/// Beer's hecklers already give Ysolde −1 circumstance, and Brannoc too.
#[test]
fn the_events_say_what_does_not_stack_and_leave_out_a_chance_that_none_changes() {
    let (text, _) = print(&week("level-12"), &["--part", "events"]);
    let wanted = ["−2 adds only −1 for Ysolde.", "−1 adds nothing for Brannoc and Ysolde."];
    holds(&text, &wanted, &[">99%"]);
}

#[test]
fn the_printed_rules_say_who_pays_for_the_clowns_and_when() {
    let mut campaign = campaign();
    holds(&print(&campaign, &[]).0, &["one action from anyone in it lifts"], &[]);
    let show = &mut campaign["shows"][0];
    (show["clowns"], show["roles"]) = (json!("failures"), json!({ "clown_coordinator": "pim" }));
    let wanted =
        ["Pim’s reaction lifts", "The plan saves them for failures that are not critical."];
    holds(&print(&campaign, &[]).0, &wanted, &[]);
}

fn sample() -> Value {
    read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sample.bigtop"))
}

#[test]
fn no_number_on_a_sheet_counts_what_passes() {
    let numbers = |campaign: &Value| {
        let (text, _) = print(campaign, &["--sheet", "pim"]);
        let between = |from, to| text.split_once(from).unwrap().1.split_once(to).unwrap().0;
        let parts = [("AC", "Max HP"), ("Strikes", "Conditions"), ("Skills", "Gear")];
        (parts.map(|(from, to)| between(from, to).to_owned()), text)
    };
    let mut campaign = sample();
    let (before, _) = numbers(&campaign);
    let pim = performer(&mut campaign, "pim");
    pim["conditions"] = json!({ "frightened": 2 });
    let to = ["attack", "spell_attack", "skills", "ac"];
    let modifiers = json!([{ "to": to, "type": "status", "value": 3 }]);
    pim["sheet"]["build"]["effects"] =
        json!([{ "name": "Anthem", "on": true, "rounds": 1, "modifiers": modifiers }]);
    let (after, text) = numbers(&campaign);
    assert_eq!(before, after);
    holds(&text, &["■ Frightened 2", "■ Anthem: +3 status"], &[]);
}

#[test]
fn a_sheet_has_what_a_fight_needs_and_follows_the_setting_for_dcs() {
    let mut campaign = sample();
    let build = &mut performer(&mut campaign, "pim")["sheet"]["build"];
    build["shield"] = json!({ "damage": 11 });
    build["defences"] = json!({ "resistances": [{ "to": "fire", "value": 2 }] });
    build["gear"] =
        json!([{ "name": "Potion", "quantity": 2, "bulk": "L", "dice": "1d8 healing" }]);
    build["companions"] = json!([{ "name": "Soot", "familiar": true }]);
    build["feats"] = json!(["Diehard"]);
    let wanted = [
        "HP 9 / 20, broken",
        "Resistances: fire 2",
        "□□□□□ Dying",
        "Memory Strain",
        "Arcana trained +7",
        "Arcana +7 against that DC + Strain",
        "Potion × 2 (Bulk L, 1d8 healing)",
        "Soot, familiar: HP 5 / 5",
        "Vanishing cabinet",
    ];
    let (text, _) = print(&campaign, &["--sheet", "Pim Tallowick"]);
    holds(&text, &wanted, &[]);
    assert!(text.contains("against DC 15"));
    campaign["hide_dcs"] = json!(true);
    holds(&print(&campaign, &["--sheet", "pim"]).0, &["Vanishing cabinet"], &["against DC 15"]);
    holds(&print(&campaign, &["--sheet", "mordaine"]).0, &["Thievery +7"], &["Arcana"]);
    holds(&print(&campaign, &["--sheet", "brannoc"]).0, &["Something ignites or melts."], &[]);
}

/// Arcana +7 needs an 8 against DC 15, and an 11 against DC 18.
#[test]
fn a_spell_card_has_its_text_and_its_dice_and_chance_by_level() {
    let mut campaign = sample();
    let sheet = &mut performer(&mut campaign, "pim")["sheet"];
    sheet["casting"]["highest_level"] = json!(2);
    sheet["spells"] = json!([{
        "name": "Sparks", "level": 1, "dice": "2d6 fire", "heightening": { "adds": "1d6" },
        "description": "**Failure** It is [[Dazzled]].",
    }]);
    let mut user = User::with_campaign(&campaign);
    user.click("Sheets");
    user.click("Sheet of Pim Tallowick");
    user.command(Key::P);
    user.click("Spell cards");
    let pdf = user.will_choose("spells.pdf");
    user.click("Export PDF…");
    let wanted = ["Level 1 65% 2d6 fire", "Level 2 50% 3d6 fire", "Failure It is Dazzled."];
    holds(&pdf_text(&pdf), &wanted, &["**", "[["]);
}

/// The Opener's three natural 20s lower DC 15 by 2.
#[test]
fn once_the_opener_is_played_a_card_has_the_one_dc_in_force() {
    let mut user = User::with_campaign(&read_json(&case("opening-night")));
    user.click("Show night");
    user.start_show();
    user.faces(&["20"; 4]);
    let pdf = user.will_choose("card.pdf");
    user.command(Key::P);
    user.click("For a phone");
    user.click("Whose card");
    user.click("Ysolde Emberlain");
    user.click("Export PDF…");
    let text = pdf_text(&pdf);
    holds(&text, &["For your trick: DC 13"], &["DC 14", "DC 15"]);
}

#[test]
fn an_encounter_prints_a_grid_and_one_stat_block_for_each_kind() {
    let mut campaign = crate::encounter::campaign();
    let third = &mut campaign["encounters"][0]["enemies"][2]["creature"];
    third["sheet"]["build"]["stat_block"]["power"] = json!("elite");
    third["conditions"] = json!({ "frightened": 1 });
    let mut user = User::with_campaign(&campaign);
    user.click("Encounter");
    let pdf = user.will_choose("wagons.pdf");
    user.command(Key::P);
    user.click("Export PDF…");
    // An elite of level 4 gains 2 on its numbers and 15 HP, and counts as level 5.
    let rows = [
        "Bruna Perception +0 22",
        "Roughneck 1 Perception +0 20 +0 +7 +5 50",
        "Roughneck 3 Perception +2 22 +2 +9 +7 65 Frightened 1",
        "Roughneck × 2",
        "Hatchet +12 +7 / +2 1d6 + 5 slashing",
        "Pepper Bomb 2 actions, 10-foot burst basic Reflex DC 19, 2d6 fire",
        "Roughneck 3 AC: 22 Saves: Fortitude +2, Reflex +9, Will +7 Max HP: 65",
        "Level: 5",
        "Elite: counted",
        "basic Reflex DC 21, 2d6 + 2 fire",
    ];
    holds_in_order(&pdf_text(&pdf), &rows);
    holds(&print(&campaign, &["--encounter", "the wagons"]).0, &["SECRET", "100 XP"], &[]);
}

#[test]
fn an_encounter_prints_the_saturation_and_the_ambush_that_it_starts_with() {
    let mut campaign = sample();
    campaign["encounters"][0]["ambush"] = json!(true);
    let (text, _) = print(&campaign, &["--encounter", "Behind the wagons"]);
    let wanted = ["the party is surprised", "Water Saturation 4", "take −4", "deals half damage"];
    holds(&text, &wanted, &["Immune by nature"]);
}

/// Worked by hand from the encounter's page and two sheets. Water Saturation 4 takes 4 from a check
/// to cast a fire spell, and halves the damage of fire magic.
#[test]
fn the_app_comes_to_the_result_of_a_round_as_played_on_paper() {
    let mut campaign = sample();
    let wagons = &mut campaign["encounters"][0];
    wagons["absent"] =
        json!(["zoe", "pim", "oda", "tamsin", "nettle"].map(|id| json!({ "ally": id })));
    wagons["enemies"] = json!([wagons["enemies"][0], wagons["enemies"][4]]);
    let mut user = User::with_campaign(&campaign);
    user.click("Encounter");
    // Ysolde and the Roughneck tie on 13, so he goes first.
    user.roll("Roll initiative", &[15, 10, 11, 5]);
    let turns: [(_, _, &[&[i32]]); 4] = [
        ("Roughneck 1", "Strike Staff", &[&[10, 3], &[14]]),
        ("Ysolde Emberlain", "Strike Tent peg", &[&[19, 2], &[13]]),
        ("The Fire-eater", "Cast Breathe Fire", &[&[17, 6, 5, 5]]),
        ("Brannoc Mossback", "Use Spit Fire", &[&[4, 5, 5]]),
    ];
    for (target, action, rolls) in turns {
        user.click(&format!("Target {target}"));
        rolls.iter().for_each(|faces| user.roll(action, faces));
        user.click("Next turn");
    }
    // Ysolde takes a critical hit for 8 and pays 1 to cast. The Fire-eater resists 3 of 5.
    for standing in ["Round 2", "16/20", "5/9", "7/16", "20/22"] {
        user.sees(standing);
    }
}
