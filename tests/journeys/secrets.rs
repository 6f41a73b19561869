//! What is the GM's reaches no player's file, page, message or screen.

use std::{fs, path::Path};

use egui::Key;
use serde_json::{Value, json};

use crate::{
    commands::bigtop,
    paper::holds,
    user::{User, pdf_text, read_json},
};

const SECRET: &str = "SECRET";
/// The hidden DC of every trick, as a page and as a file would have it.
const DC: [&str; 2] = ["DC 47", "\"dc\": 47"];

/// The sample, with a secret in every field that is the GM's. A new such field belongs here.
fn full_of_secrets() -> Value {
    let mut campaign =
        read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sample.bigtop"));
    campaign["hide_dcs"] = json!(true);
    campaign["ledger"] = json!([{ "after_show": 1, "note": SECRET, "gold": 3 }]);
    campaign["log"] = json!([{ "who": "Ysolde", "performer": "ysolde", "title": SECRET }]);
    let enemy = json!({ "number": 1, "hidden": true, "creature": { "name": SECRET, "level": 1 } });
    campaign["encounters"] = json!([{ "name": SECRET, "notes": SECRET, "enemies": [enemy] }]);
    for performer in campaign["performers"].as_array_mut().expect("a roster") {
        (performer["notes"], performer["player_notes"]) = (json!(SECRET), json!("Fond of geese"));
        if let Some(trick) = performer.get_mut("trick") {
            trick["dc"] = json!(47);
        }
    }
    for show in campaign["shows"].as_array_mut().expect("shows") {
        show["notes"] = json!(SECRET);
    }
    campaign
}

impl User {
    fn prints(&mut self, name: &str) -> String {
        let pdf = self.will_choose(name);
        self.command(Key::P);
        self.click("Export PDF…");
        pdf_text(&pdf)
    }
}

#[test]
fn nothing_that_a_player_can_get_holds_a_secret() {
    let mut gm = User::with_campaign(&full_of_secrets());
    let (campaign, pdf) = (gm.path("circus.bigtop"), gm.path("part.pdf"));
    let print = |option: &str| {
        let ran = bigtop(&[&"print", &campaign, &option, &"-o", &pdf]);
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        pdf_text(&pdf)
    };
    holds(&print("--act-pages"), &[SECRET, DC[0]], &[]);

    let mut given = vec![
        print("--part=cue-cards"),
        print("--part=poster"),
        print("--phone=ysolde"),
        print("--spell-cards=ysolde"),
    ];
    given.push(gm.copies_with("Copy for chat"));
    gm.click("Sheets");
    gm.click("Sheet of Ysolde Emberlain");
    given.push(gm.prints("by the GM.pdf"));
    let file = gm.will_choose("ysolde.bigtop");
    gm.click("More for this character");
    gm.click("Export for a player…");
    given.push(fs::read_to_string(&file).unwrap());
    gm.command(Key::Num4);
    gm.click("Audience…");
    gm.click("Open the audience’s window");
    given.push(gm.audience_text());

    let mut finished = full_of_secrets();
    finished["shows"].as_array_mut().unwrap().truncate(1);
    let mut gm_afterwards = User::with_campaign(&finished);
    gm_afterwards.command(Key::Num4);
    given.extend([gm_afterwards.copies_with("Copy for chat"), gm_afterwards.prints("recap.pdf")]);

    let mut player = User::opening(&file);
    for tab in ["Circus", "Notes"] {
        player.click(tab);
        given.push(player.text());
    }
    player.does_not_see("GM’s notes");
    let sheet = player.prints("by the player.pdf");
    // Nor is the usual DC of her level given as the trick's.
    holds(&sheet, &["Fond of geese"], &["against DC 15"]);
    given.push(sheet);

    for text in given {
        holds(&text, &[], &[SECRET, DC[0], DC[1]]);
    }
}
