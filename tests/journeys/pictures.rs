//! Image snapshots of the main screens. They are also the pictures in `docs`, so those cannot
//! go out of date. `UPDATE_SNAPSHOTS=1 scripts/test pictures` takes them again.

use egui::{Key, Theme, accesskit::Action, vec2};
use egui_kittest::{SnapshotOptions, SnapshotResults, kittest::NodeT};

use crate::user::User;

/// Software renderers differ a little in how they shade an edge.
const STRAY_PIXELS: usize = 150;

/// Leads the sample circus through every screen, and calls `look` at each.
fn tour(mut user: User, mut look: impl FnMut(&mut User, &str)) {
    user.click("Try the sample circus");
    let target =
        user.hold_over("Bench: Elizia and Mister Tickles", "Grand Finale 3: Brannoc Mossback");
    look(&mut user, "planner");
    user.press(Key::Escape);
    user.harness.drop_at(target);
    user.settle();

    user.harness.state().script().faces.extend([2, 14]);
    for control in ["Event", "Roll the d12", "Promotion", "Plan a try", "Roll try 1 of 3"] {
        user.click(control);
    }

    look(&mut user, "week");
    for (controls, screen) in [
        (&["Roster", "Edit Mordaine the Magician"][..], "roster"),
        (&["Edit Pim Tallowick", "Sheets"], "sheet"),
        (
            &[
                "Show night",
                "Start the show",
                "Roll the rest of the act",
                "Roll the rest of the trick",
            ],
            "show-night",
        ),
        (&["Roll the rest of the show", "Finish the show"], "recap"),
        (&["Season"], "season"),
        (&["Rules", "Tricks"], "rules"),
    ] {
        controls.iter().for_each(|control| user.click(control));
        look(&mut user, screen);
    }

    // The sorcerer is first.
    user.harness.state().script().faces.extend([9, 6, 20, 12, 3, 8, 5, 11, 7, 4, 8, 10]);
    for control in ["Encounter", "Roll initiative", "Target Roughneck 1", "Target Roughneck 2"] {
        user.click(control);
    }
    look(&mut user, "encounter");
}

fn at_the_default_size(theme: Theme) -> User {
    let mut user = User::new();
    user.harness.ctx.set_theme(theme);
    user.harness.set_size(vec2(1360.0, 860.0));
    user.harness.set_render_cursor(false);
    user.settle();
    user
}

#[test]
fn the_screens_look_as_the_manual_shows_them() {
    let options = SnapshotOptions::new().output_path("docs/images").max_failed_pixels(STRAY_PIXELS);
    let mut results = SnapshotResults::new();
    tour(at_the_default_size(Theme::Light), |user, screen| {
        if screen != "planner" {
            user.harness.remove_cursor();
        }
        user.settle();
        results.add(user.harness.try_snapshot_options(screen, &options));
    });
    let mut user = at_the_default_size(Theme::Dark);
    user.click("Try the sample circus");
    user.harness.remove_cursor();
    user.settle();
    results.add(user.harness.try_snapshot_options("planner-dark", &options));
}

/// The harness itself fails any test that meets an input with no name, or a missing glyph.
#[test]
fn every_control_has_a_name_and_takes_the_keyboard() {
    tour(at_the_default_size(Theme::Light), |user, screen| {
        assert_eq!(user.harness.unnamed_widgets(), [""; 0], "on {screen}");
        for node in user.harness.root().children_recursive().map(|node| node.accesskit_node()) {
            if egui::accessibility::is_input(node.role()) && !node.is_disabled() {
                assert!(
                    node.data().supports_action(Action::Focus),
                    "{:?} on {screen}",
                    node.label()
                );
            }
        }
    });
}
