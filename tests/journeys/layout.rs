//! Every screen and dialog, crowded and empty, in the smallest windows that they are made for.
//! `PICTURES=FOLDER scripts/test layout` saves a picture of each, to be looked at.

use std::{collections::HashMap, path::Path};

use egui::{Key, Rect, Role, Theme, Vec2, WidgetRect, pos2, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use serde_json::Value;

use crate::user::{User, read_json};

const LONG: &str = " of the Far-Flung and Much-Travelled Isles of Kortos";

const SMALL: (&str, Vec2) = ("small", vec2(1024.0, 700.0));
const ZOOMED: (&str, Vec2) = ("zoomed", vec2(1024.0 / 1.5, 700.0 / 1.5));
const LARGE: (&str, Vec2) = ("large", vec2(1920.0, 1080.0));

/// The controls to press, by the start of their names, and then the picture to take. Escape
/// follows one whose name ends in `!`.
type Visit = (&'static [&'static str], &'static str);

const CROWDED: &[Visit] = &[
    (&[], "planner"),
    (&["Options for Mordaine"], "card menu!"),
    (&["Medic: empty"], "bench menu!"),
    (&["Shows"], "shows!"),
    (&["Promotion", "Plan a try"], "promotion"),
    (&["Advertising"], "advertising"),
    (&["For this show"], "purchases"),
    (&["Event", "Roll the d12", "More figures"], "event"),
    (&["Event", "Add a plan", "Copy this plan", "Compare…"], "compare!"),
    (&["Plan the week for me", "The players’ wishes"], "search!"),
    (&["Print…"], "print!"),
    (&["Roster"], "roster"),
    (&["Edit Mordaine"], "performer"),
    (&["Close the editor", "Edit Pim", "Advise on the trick…"], "adviser!"),
    (&["Open the sheet"], "sheet"),
    (&["Magic"], "wizard’s spells"),
    (&["Add a spell"], "spell!"),
    (&["?Wizard"], "wizard"),
    (&["Gear"], "gear"),
    (&["Feats"], "feats"),
    (&["Add a modifier…"], "modifier!"),
    (&["Circus"], "trick"),
    (&["+ Condition or effect"], "conditions"),
    (&["New effect…"], "effect!"),
    (&["Edit"], "sheet editor"),
    (&["Done", "@Zoë", "Magic"], "bard’s spells"),
    (&["?Bard"], "bard"),
    (&["@Brannoc", "Magic"], "shaman’s spells"),
    (&["?Shaman"], "shaman"),
    (&["@Ysolde", "Magic"], "sorcerer’s spells"),
    (&["?Sorcerer"], "sorcerer"),
    (&["@Oda", "Magic"], "cleric’s spells"),
    (&["?Cleric"], "cleric"),
    (&["@Tamsin", "Magic"], "oracle’s spells"),
    (&["?Oracle"], "oracle"),
    (&["@Old Nettle", "Magic"], "witch’s spells"),
    (&["?Witch"], "witch"),
    (&["Play", "Start turn", "Roll Perception"], "turn"),
    (&["How the d20s have fallen"], "fairness!"),
    (&["Roll Dagger damage", "Apply Dagger damage"], "apply!"),
    (&["My dice", "Roll Perception"], "own dice!"),
    (&["App dice", "Roster", "Close the editor", "Import…"], "import!"),
    (&["Roles", "Add a role"], "roles"),
    (&["Show night"], "before the show"),
    (&["We played it on paper…"], "paper!"),
    (&["Audience…"], "audience!"),
    (&["Dice…"], "dice!"),
    (&["Start the show", "Roll the rest of the act", "Roll the rest of the trick"], "show night"),
    (&["GM’s change…"], "change!"),
    (&["Roll the rest of the show", "Finish the show"], "recap"),
    (&["Season"], "tour"),
    (&["Ledger"], "ledger"),
    (&["Upgrades"], "upgrades"),
    (&["Tables"], "payouts"),
    (&["Events", "Add an event"], "events"),
    (&["Rules"], "house rules"),
    (&["Tricks"], "reference"),
    (&["Help", "Keyboard shortcuts"], "shortcuts!"),
];

const EMPTY: &[Visit] = &[
    (&[], "welcome"),
    (&["New circus"], "planner"),
    (&["Plan the week for me"], "search!"),
    (&["Roster"], "roster"),
    (&["Sheets"], "sheets"),
    (&["Show night"], "show night"),
    (&["Season"], "tour"),
    (&["Outlook"], "outlook"),
    (&["Ledger"], "ledger"),
    (&["Roster", "Take in the NPC acts", "Season", "Outlook"], "outlook of the NPC acts"),
];

/// The sample, with a long name for everything that has one.
fn crowded() -> User {
    let mut sample = read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sample.bigtop"));
    let lengthen = |owner: &mut Value, key: &str| {
        if let Some(Value::String(name)) = owner.get_mut(key) {
            name.push_str(LONG);
        }
    };
    lengthen(&mut sample, "name");
    for performer in sample["performers"].as_array_mut().expect("performers") {
        lengthen(performer, "name");
        lengthen(&mut performer["trick"], "name");
    }
    for show in sample["shows"].as_array_mut().expect("shows") {
        lengthen(show, "name");
        lengthen(show, "town");
    }
    User::with_campaign(&sample)
}

fn sweep((window, size): (&str, Vec2), theme: Theme) {
    let mut faults = Vec::new();
    for (state, mut user, visits) in
        [("crowded", crowded(), CROWDED), ("empty", User::new(), EMPTY)]
    {
        user.harness.ctx.set_theme(theme);
        user.harness.set_size(size).set_render_cursor(false);
        // An event with nothing more to roll.
        user.harness.state().script().faces.push_back(2);
        let export =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/characters/pathbuilder.json");
        user.harness.state().script().choices.push_back(vec![export]);
        user.settle();
        for (number, (controls, picture)) in visits.iter().enumerate() {
            controls.iter().for_each(|control| press(&mut user, control));
            user.harness.remove_cursor();
            user.settle();
            let name =
                format!("{window} {theme:?} {state} {number:02} {}", picture.trim_end_matches('!'));
            faults.extend(
                misplaced(&user.harness).into_iter().map(|fault| format!("{name}: {fault}")),
            );
            if let Some(folder) = std::env::var_os("PICTURES") {
                let file = Path::new(&folder).join(name.replace(' ', "-") + ".png");
                user.harness.render().expect("a picture").save(file).expect("a folder to save in");
            }
            if picture.ends_with('!') {
                user.press(Key::Escape);
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// `@Zoë` opens her sheet, by a way that there is in a window of any size. `?Bard` is a tab that
/// only a narrow window has.
fn press(user: &mut User, control: &str) {
    if let Some(tab) = control.strip_prefix('?') {
        if user.harness.query_by_role_and_label(Role::Button, tab).is_some() {
            user.click(tab);
        }
        return;
    }
    let Some(performer) = control.strip_prefix('@') else {
        return user.click(&user.name_starting(control));
    };
    user.click("Roster");
    user.click("Close the editor");
    user.fill("Search the roster", performer);
    press(user, &format!("Edit {performer}"));
    user.click("Open the sheet");
}

/// Whatever is cut off where no scroll bar leads, or lies across something else.
fn misplaced<State>(harness: &Harness<'_, State>) -> Vec<String> {
    let nodes = harness.root().children_recursive().map(|node| node.accesskit_node());
    let names: HashMap<_, _> = nodes
        .filter_map(|node| Some((node.locate().0, node.label().or(node.value())?)))
        .filter(|(_, name)| !name.is_empty())
        .collect();
    let widgets: Vec<(WidgetRect, &String)> = harness.ctx.viewport(|viewport| {
        let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        all.filter_map(|widget| Some((*widget, names.get(&widget.id.accesskit_id())?))).collect()
    });
    let window = harness.ctx.content_rect();
    let floating = harness.ctx.memory(|memory| {
        memory
            .areas()
            .visible_layer_ids()
            .iter()
            .filter_map(|layer| memory.area_rect(layer.id))
            .collect::<Vec<_>>()
    });
    let outside = floating.iter().filter(|area| !window.expand(1.0).contains_rect(**area));
    let mut faults: Vec<_> = outside.map(|area| format!("a menu or dialog is at {area}")).collect();

    for (index, (widget, name)) in widgets.iter().enumerate() {
        let shown = widget.interact_rect.intersect(window);
        if shown.width() < widget.rect.width() - 1.0 {
            faults.push(format!("“{name}” is cut off"));
        }
        for (other, other_name) in &widgets[..index] {
            let (one, two) = (shown.shrink(1.5), other.interact_rect.shrink(1.5));
            let is_nested = shown.contains_rect(two) || other.interact_rect.contains_rect(one);
            if widget.layer_id == other.layer_id && one.intersect(two).is_positive() && !is_nested {
                faults.push(format!("“{name}” lies across “{other_name}”"));
            }
        }
    }
    faults
}

#[test]
fn nothing_is_cut_off_in_a_small_window() {
    sweep(SMALL, Theme::Light);
}

#[test]
fn nothing_is_cut_off_in_a_small_window_at_150_percent() {
    sweep(ZOOMED, Theme::Dark);
}

#[test]
#[ignore = "the theme moves nothing and a large window has room, so this is for its pictures"]
fn nothing_is_cut_off_in_the_other_theme_or_a_large_window() {
    for (window, theme) in
        [(SMALL, Theme::Dark), (ZOOMED, Theme::Light), (LARGE, Theme::Light), (LARGE, Theme::Dark)]
    {
        sweep(window, theme);
    }
}

#[test]
fn the_sweep_sees_each_kind_of_fault() {
    let harness = Harness::builder().with_size([200.0, 100.0]).build_ui(|ui| {
        for (name, left) in [("One", 10.0), ("Two", 40.0), ("Three", 170.0)] {
            ui.put(
                Rect::from_min_size(pos2(left, 10.0), vec2(60.0, 20.0)),
                egui::Button::new(name),
            );
        }
        egui::Area::new(egui::Id::unique("menu")).show(ui, |ui| ui.set_min_size(vec2(20.0, 300.0)));
    });
    let faults = misplaced(&harness);
    assert!(faults[0].starts_with("a menu or dialog is at"), "{faults:?}");
    assert_eq!(faults[1..], ["“Two” lies across “One”", "“Three” is cut off"]);
}
