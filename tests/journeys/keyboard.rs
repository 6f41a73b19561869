//! The app without a mouse.

use egui::{Key, Modifiers, Rect, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::user::{User, case};

impl User {
    /// The name of the control that has the keyboard.
    pub(crate) fn focus(&self) -> String {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let mut focused = nodes.filter(|node| node.is_focused());
        focused.next().and_then(|node| node.label().or(node.value())).unwrap_or_default()
    }

    pub(crate) fn step(&mut self, key: Key) -> String {
        self.press(key);
        self.focus()
    }

    #[track_caller]
    fn tab_to(&mut self, name: &str) {
        assert!((0..150).any(|_| self.step(Key::Tab) == name), "Tab never reaches “{name}”");
    }
}

#[test]
fn tab_starts_at_the_page_and_reads_each_row_from_the_left() {
    let mut user = User::with_sample();
    let expected = [
        "Rename the show",
        "Shows",
        "Print…",
        "Copy for chat",
        "Start the show",
        "Plan A",
        "Add a plan",
        "More for this plan",
        "Plan the week for me",
        "Promotion",
    ];
    assert_eq!(expected.map(|_| user.step(Key::Tab)), expected);
    user.harness.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    user.settle();
    assert_eq!(user.focus(), "Plan the week for me");

    let panels = [
        "Mean profit: 10.8 gp",
        "File",
        "Rename the circus",
        "Search the bench",
        "Rename the show",
    ];
    assert_eq!(panels.map(|_| user.step(Key::F6)), panels);
}

#[test]
fn tab_goes_round_every_screen_in_reading_order_and_keeps_the_control_in_sight() {
    let mut user = User::with_sample();
    user.harness.set_size(vec2(1024.0, 500.0));
    for screen in [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6] {
        user.command(screen);
        let (mut seen, mut last) = (Vec::new(), Rect::NOTHING);
        loop {
            let name = user.step(Key::Tab);
            let ctx = &user.harness.ctx;
            let id = ctx.memory(egui::Memory::focused).expect("a control has the keyboard");
            if seen.first() == Some(&id) {
                break;
            }
            let control = ctx.read_response(id).expect("it is drawn");
            assert!(!seen.contains(&id), "“{name}” comes twice");
            assert!(
                control.interact_rect.height() > control.rect.height() - 1.0,
                "“{name}” is hidden"
            );
            let is_just_left = (last.left() - control.rect.right()).abs() < 10.0
                && (last.center().y - control.rect.center().y).abs() < 2.0;
            assert!(!is_just_left, "Tab goes backwards to “{name}”");
            seen.push(id);
            last = control.rect;
        }
        assert!(seen.len() > 15, "{screen:?} has only {} controls", seen.len());
    }
}

#[test]
fn page_down_scrolls_the_dialog_or_else_the_panel_with_the_keyboard() {
    let mut user = User::with_sample();
    user.harness.set_size(vec2(1024.0, 400.0));
    user.tab_to("Add a plan");
    let tops = |user: &User, names: [&str; 2]| {
        names.map(|name| user.harness.get_by_label(name).rect().top())
    };
    let [page, bench] = tops(&user, ["The whole show", "ROLES"]);
    user.press(Key::PageDown);
    assert_eq!(tops(&user, ["The whole show", "ROLES"]), [page - 200.0, bench]);
    user.press(Key::PageUp);

    user.press(Key::F1);
    let [_, line] = tops(&user, ["The whole show", "Scroll"]);
    user.press(Key::PageDown);
    assert_eq!(tops(&user, ["The whole show", "Scroll"]), [page, line - 200.0]);

    // Only a line or two of the list is hidden at this height.
    user.press(Key::PageUp);
    user.harness.set_size(vec2(1024.0, 900.0));
    user.press(Key::PageUp);
    let [_, line] = tops(&user, ["The whole show", "Scroll"]);
    user.press(Key::PageDown);
    assert!(tops(&user, ["The whole show", "Scroll"])[1] < line);
}

#[test]
fn a_menu_or_a_dialog_keeps_the_keyboard_and_gives_it_back() {
    let mut user = User::with_sample();
    user.tab_to("Add a plan");
    user.press(Key::Enter);
    let entries = ["Copy this plan", "Start an empty plan", "Copy this plan"];
    assert_eq!(entries.map(|_| user.step(Key::Tab)), entries);
    assert_eq!(user.step(Key::Escape), "Add a plan");
    for key in [Key::Enter, Key::Tab, Key::Enter] {
        user.press(key);
    }
    user.does_not_see("Start an empty plan");

    user.tab_to("Compare…");
    user.press(Key::Enter);
    let controls = ["Choose Plan A", "Choose Plan B", "Close", "Choose Plan A"];
    assert_eq!(controls.map(|_| user.step(Key::Tab)), controls);
    assert_eq!(user.step(Key::Escape), "Compare…");
}

#[test]
fn a_card_in_hand_goes_from_place_to_place_and_the_show_is_played_with_enter() {
    let mut user = User::opening(&case("opening-night"));
    user.tab_to("Opener: The Dwarven Throwers");
    user.press(Key::Enter);
    user.sees("Escape puts the card back.");
    assert!(user.step(Key::ArrowRight).starts_with("Build-up 1: "));
    assert_eq!(user.step(Key::Tab), "Build-up 2: Mordaine the Magician");
    assert_eq!(user.step(Key::Enter), "Build-up 2: The Dwarven Throwers");
    user.sees("Opener: Mordaine the Magician");

    user.command(Key::Num4);
    user.tab_to("Start the show");
    user.press(Key::Enter);
    user.tab_to("Go on with no event");
    assert_eq!(user.step(Key::Enter), "Face of the d20");
    let is_finished = (0..100).any(|_| {
        user.press(Key::Enter);
        user.text().contains("Plan the next show")
    });
    assert!(is_finished, "{}", user.text());
}

#[test]
fn zooming_in_stops_while_everything_still_fits() {
    let mut user = User::with_sample();
    for step in 1..=6 {
        // The harness gives the window's size in points, which a real window loses as it zooms.
        user.harness.set_size(egui::vec2(1024.0, 700.0) / user.harness.ctx.zoom_factor());
        user.command(Key::Plus);
        assert_eq!(user.harness.ctx.zoom_factor(), (10 + step.min(5)) as f32 / 10.0);
    }
    user.sees("Make the window larger to zoom in further.");
}
