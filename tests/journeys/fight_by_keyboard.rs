//! An encounter at level 15, from the library to the loot, with no pointer.

use egui::Key::{self, *};
use serde_json::json;

use crate::{encounter::campaign, user::User};

impl User {
    fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.press(key));
    }

    /// Enter, which must roll just these `faces`.
    #[track_caller]
    fn enter_rolling(&mut self, faces: &[i32]) {
        self.harness.state().script().faces.extend(faces);
        self.press(Enter);
        assert_eq!(self.harness.state().script().faces, [0; 0], "{}", self.text());
    }

    #[track_caller]
    fn makes(&mut self, typed: &str, faces: &[i32]) {
        self.press(F);
        if !typed.is_empty() {
            self.type_text(typed);
        }
        self.enter_rolling(faces);
    }
}

/// Bruna, her wolf, Wren and two Ring Drakes of AC 30, 60 HP and Reflex +10, in that order.
fn fighting() -> User {
    let mut campaign = campaign();
    (campaign["encounters"], campaign["party_level"]) = (json!([]), json!(15));
    let mut user = User::with_campaign(&campaign);
    user.get_the_library();
    user.command(E);
    user.press(Enter);
    assert_eq!(user.focus(), "Add enemies…");
    user.press(Enter);
    user.type_text("drake");
    user.keys(&[Enter, Enter, Escape]);
    user.sees("Extreme, 80 XP");
    assert_eq!(user.focus(), "Add enemies…");
    user.keys(&[ArrowUp, ArrowUp]);
    assert_eq!(user.focus(), "Roll initiative");
    user.enter_rolling(&[20, 19, 3, 2]);
    assert_eq!(user.focus(), "Target Bruna");
    user
}

#[test]
fn two_rounds_are_played_and_the_loot_is_shared() {
    let mut user = fighting();
    user.sees("Press the number of one or more in the order");
    user.press(Num4);
    user.makes("sw", &[14, 8, 8]);
    user.makes("", &[19, 3, 3]);
    user.sees("HP 40 → 30.");
    user.press(C);
    user.type_text("prone");
    user.keys(&[Enter, Escape]);
    user.sees("+6 against AC 28");

    // The saves are a failure and a success, and then the first is ruled a success too.
    user.keys(&[N, Num4, Num5]);
    user.makes("fire", &[4, 4, 4, 4, 4, 4, 10, 11]);
    user.sees("HP 30 → 6.");
    user.keys(&[R, ArrowDown, ArrowDown, Tab, Tab, Tab]);
    assert_eq!(user.focus(), "Success for Ring Drake 1: Reflex");
    user.press(Enter);
    user.sees("HP 30 → 18.");

    user.keys(&[N, Num1]);
    user.makes("breath", &[1, 1, 15, 3]);
    user.keys(&[N, N, E]);
    user.sees("Round 2");
    user.sees("Recharging Spark Breath, 3 rounds");
    user.makes("sw", &[14, 8, 8]);
    user.keys(&[N, Num5, H]);
    user.type_text("99");
    user.keys(&[Enter, Escape, E]);
    user.sees("Each PC gained 160 XP");

    assert_eq!(user.focus(), "More loot");
    user.type_text("10 gp");
    user.press(Enter);
    assert_eq!(user.focus(), "More loot");
    user.harness.key_press_modifiers(egui::Modifiers::SHIFT, Tab);
    user.settle();
    user.keys(&[ArrowLeft, Enter, ArrowDown]);
    assert_eq!(user.step(Tab), "Split it: 5 gp each");
    user.press(Enter);
    assert_eq!(user.performer("wren")["sheet"]["build"]["coins"], json!({ "gp": 5 }));
}

#[test]
fn finding_a_move_never_keeps_the_keys_or_a_stale_name() {
    let mut user = fighting();
    user.makes("sw", &[]);
    assert_eq!(user.step(ArrowDown), "On Ring Drake 1");
    user.keys(&[Escape, Num5]);
    user.sees("+16 against AC 30");

    user.makes("harp", &[]);
    user.sees("No move has that name.");
    user.press(Escape);
    user.sees("Strike Sword");

    user.press(F);
    user.harness.key_press_modifiers(egui::Modifiers::SHIFT, Enter);
    user.settle();
    user.sees("1 action · 2d8 + 4 slashing");
    user.press(Escape);

    user.keys(&[F, ArrowDown]);
    user.enter_rolling(&[1]);
    assert_eq!(user.campaign()["log"].to_string().matches("Demoralize").count(), 2);
}
