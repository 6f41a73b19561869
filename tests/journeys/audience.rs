//! A show played with both windows open. Under test the audience's is drawn inside the GM's.

use egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::json;

use crate::user::{User, case, read_json};

/// Opening night, with a secret wherever the GM can write one.
fn with_both_windows(hides_dcs: bool) -> User {
    let mut campaign = read_json(&case("opening-night"));
    campaign["hide_dcs"] = json!(hides_dcs);
    for performer in campaign["performers"].as_array_mut().expect("a roster") {
        performer["notes"] = json!("SECRET");
    }
    let show = &mut campaign["shows"][0];
    (show["notes"], show["town"]) = (json!("SECRET"), json!("Abberton"));
    show["preparation"] = json!({ "events": ["stars_align"] });
    let mut user = User::with_campaign(&campaign);
    user.command(Key::Num4);
    user.click("Audience…");
    user.click("Open the audience’s window");
    user
}

impl User {
    pub(crate) fn audience_text(&self) -> String {
        let window = self.harness.get_by_label("What the audience sees");
        let nodes = window.children_recursive().map(|node| node.accesskit_node());
        let labels = nodes.filter(|node| node.role() == Role::Label);
        let text = labels.filter_map(|node| node.value()).collect::<Vec<_>>().join("\n");
        for private in ["SECRET", "%", "Best", "Chance"] {
            assert!(!text.contains(private), "the audience sees “{private}” in:\n{text}");
        }
        text
    }

    #[track_caller]
    pub(crate) fn audience_sees(&self, words: &[&str]) {
        let text = self.audience_text();
        for words in words {
            assert!(text.contains(words), "“{words}” is not in:\n{text}");
        }
    }

    /// By its name, since the audience's window may lie over it.
    pub(crate) fn reach(&mut self, name: &str) {
        self.find(name).click_accesskit();
        self.settle();
    }

    fn let_seconds_pass(&mut self, seconds: usize) {
        self.harness.run_steps(4 * seconds);
    }
}

#[test]
fn the_audience_follows_a_whole_show() {
    let mut user = with_both_windows(false);
    user.audience_sees(&["Opening night", "Abberton", "The Dwarven Throwers", "as Ringmaster"]);
    assert!(!user.audience_text().contains("Stars Align"));
    user.reach("Start the show");
    user.audience_sees(&["Stars Align!", "Trick DCs −2", "Anticipation: 15"]);
    user.let_seconds_pass(7);
    user.audience_sees(&["The Dwarven Throwers", "Living ballista", "Into the ring!"]);

    // Athletics +10 against DC 15 − 2.
    user.faces(&["2"]);
    user.audience_sees(&["Failure", "Athletics 12 against DC 13"]);
    user.faces(&[""]);
    user.audience_sees(&["Send in the clowns!", "Now a success", "Excitement: 1"]);
    user.command(Key::Z);
    user.audience_sees(&["Failure", "Excitement: 0"]);
    user.fill("Face of step 1", "20");
    user.press(Key::Enter);
    user.audience_sees(&["Critical success!", "Excitement: 1", "Anticipation: 16"]);

    user.reach("GM’s change…");
    user.reach("Excitement");
    user.fill("By how much", "3");
    user.fill("Why", "SECRET");
    user.reach("Apply");
    user.sees("SECRET");
    user.audience_sees(&["Excitement: 4"]);

    user.harness.state().script().faces.extend([20; 30]);
    user.find("Roll the rest of the show").click_accesskit();
    for _ in 0..15 {
        user.let_seconds_pass(1);
        user.audience_text();
    }
    user.settle();
    user.reach("Finish the show");
    // 27 as when every die is a 20, and the GM's 3. Prestige 1 and Anticipation 20 pay 21.
    user.audience_sees(&["Success", "Payout 21 gp", "Excitement: 30", "Star of the show"]);
    assert_eq!(user.harness.run(), 1, "it goes on repainting");

    user.reach("Audience…");
    user.reach("Close the audience’s window");
    user.does_not_see("What the audience sees");
    user.sees("Payout 21 gp");
}

#[test]
fn hidden_dcs_stay_hidden_and_an_injury_has_its_moment() {
    let mut user = with_both_windows(true);
    user.reach("Audience…");
    user.reach("Motion");
    user.press(Key::Escape);
    user.reach("Start the show");
    assert!(!user.audience_text().contains("DC"));
    user.harness.state().script().faces.extend([20; 4]);
    user.reach("Roll the rest of the act");
    user.reach("Mordaine the Magician goes on next");
    user.faces(&["1"]);
    user.reach("No clowns");
    user.faces(&["14"]);
    user.sees("14 against DC 15");
    user.audience_sees(&["Mordaine the Magician", "Injured!", "Injury check 14"]);
    assert!(!user.audience_text().contains("DC"));
}
