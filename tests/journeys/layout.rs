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
const LAPTOP: (&str, Vec2) = ("laptop", vec2(1280.0, 680.0));
const LARGE: (&str, Vec2) = ("large", vec2(1920.0, 1080.0));

/// The controls to press, by the start of their names, and then the picture to take. Escape
/// follows one whose name ends in `!`.
type Visit = (&'static [&'static str], &'static str);

const CROWDED: &[Visit] = &[
    (&[], "planner"),
    (&["Options for Mordaine"], "card menu!"),
    (&["Medic: empty"], "bench menu!"),
    (&["Options for Mordaine", "Move to", "Move to Ringmaster"], "missing modifier!"),
    (&["Shows"], "shows!"),
    (&["Set the crowd…"], "crowd!"),
    (&["Promotion", "Plan a try"], "promotion"),
    (&["Advertising"], "advertising"),
    (&["For this show"], "purchases"),
    (&["Event", "Roll the d12", "More figures"], "event"),
    (&["Event", "Add a plan", "Copy this plan", "Compare…"], "compare!"),
    (&["Plan the week for me", "The players’ wishes"], "search!"),
    (&["Print…"], "print!"),
    (&["Print…", "For a phone"], "phone!"),
    (&["Roster"], "roster"),
    (&["Edit Mordaine"], "performer"),
    (&["Close the editor", "Edit Pim", "Advise on the trick…"], "adviser!"),
    (&["Open the sheet"], "sheet"),
    (&["Magic"], "wizard’s spells"),
    (&["Add a spell", "Other dice"], "spell!"),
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
    (&[">Cast Command"], "cast options!"),
    (&["?Oracle"], "oracle"),
    (&["The Mystery", "What it does: Its Catastrophe"], "consequence!"),
    (&["@Old Nettle", "Magic"], "witch’s spells"),
    (&["?Witch"], "witch"),
    (&["Play", "Start turn", "Roll Perception"], "turn"),
    (&[">Roll Perception"], "roll options!"),
    (&["?Characters…", "Paste JSON…"], "paste!"),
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
    (&["Correct…"], "correction"),
    (&["Finish the show"], "corrected"),
    (&["Season"], "tour"),
    (&["Ledger"], "ledger"),
    (&["Upgrades"], "upgrades"),
    (&["Tables"], "payouts"),
    (&["Events", "Add an event"], "events"),
    (&["Rules"], "house rules"),
    (&["Tricks"], "reference"),
    (&["File", "Library"], "no library!"),
    (&["Help", "Keyboard shortcuts"], "shortcuts!"),
    (&["Help", "About"], "about!"),
];

const FIGHT: &[Visit] = &[
    (&["Encounter"], "encounter"),
    (&["Add enemies…"], "short form!"),
    (&["Edit Roughneck", "Pepper Bomb", "What each degree brings"], "enemy!"),
    (&["Roll initiative", "Target Roughneck", "Flanked", "Strike Sword"], "fight"),
    (&["More for Roughneck"], "stat block!"),
    (&["Any check…"], "any check!"),
    (&["An effect…"], "effects!"),
    (&["Set up a feat…", "Vicious Swing"], "feat!"),
    (&["Next turn", "Cast Mend"], "whom!"),
    (&["Cast Courageous Anthem", "Cast Fireball", "On all enemies"], "spells"),
    (&["About Fireball"], "move!"),
    (&["?Rolls", "Change Cast Fireball"], "revise!"),
    (&["My dice", "?Order", "Next turn", "Use Pepper Bomb", "On the whole party"], "several!"),
    (&["More for this encounter", "End the encounter"], "award"),
    (&["Give coins"], "giving!"),
];

const EMPTY: &[Visit] = &[
    (&[], "welcome"),
    (&["New circus"], "planner"),
    (&["Plan the week for me"], "search!"),
    (&["Roster"], "roster"),
    (&["Sheets"], "sheets"),
    (&["Encounter"], "no encounters"),
    (&["Prepare an encounter"], "new encounter"),
    (&["Show night"], "show night"),
    (&["Season"], "tour"),
    (&["Outlook"], "outlook"),
    (&["Ledger"], "ledger"),
    (&["Roster", "Take in the NPC acts", "Season", "Outlook"], "outlook of the NPC acts"),
];

const WITH_A_LIBRARY: &[Visit] = &[
    (&[], "filling in"),
    (&["Fill in 1"], "filled spells"),
    (&["Add a spell"], "spell picker!"),
    (&["Stage Fright"], "published spell"),
    (&["Prone"], "look-up!"),
    (&["Cancel", "Feats", "Read Fire Eater"], "feat!"),
    (&["Gear", "New item", "More about Tent"], "item!"),
    (&["File", "Library"], "library!"),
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

/// One size and theme, and what has been found wrong in it.
struct Sweep {
    window: (&'static str, Vec2),
    theme: Theme,
    seen: usize,
    faults: Vec<String>,
}

impl Sweep {
    fn fit(&self, mut user: User) -> User {
        user.harness.ctx.set_theme(self.theme);
        user.harness.set_size(self.window.1).set_render_cursor(false);
        user.settle();
        user
    }

    fn visit(&mut self, user: &mut User, visits: &[Visit]) {
        for (controls, picture) in visits {
            controls.iter().for_each(|control| press(user, control));
            self.look(user, picture);
        }
    }

    fn look(&mut self, user: &mut User, picture: &str) {
        user.harness.remove_cursor();
        user.settle();
        self.seen += 1;
        let Self { window: (window, _), theme, seen, .. } = self;
        let name = format!("{window} {theme:?} {seen:02} {}", picture.trim_end_matches('!'));
        let faults = misplaced(&user.harness).into_iter().map(|fault| format!("{name}: {fault}"));
        self.faults.extend(faults);
        if let Some(folder) = std::env::var_os("PICTURES") {
            let file = Path::new(&folder).join(name.replace(' ', "-") + ".png");
            user.harness.render().expect("a picture").save(file).expect("a folder to save in");
        }
        if picture.ends_with('!') {
            if self.window == SMALL {
                use_a_drop_down_twice(user);
            }
            user.press(Key::Escape);
        }
    }

    fn visit_a_fight(&mut self) {
        let mut campaign = crate::encounter::campaign();
        campaign["encounters"][0]["loot"] =
            serde_json::json!({ "coins": { "gp": 9 }, "items": [LONG] });
        let mut campaign = campaign.to_string();
        for name in ["Bruna", "Wren", "Roughneck", "Wolf", "Sword", "Fireball", "The wagons"] {
            campaign = campaign.replace(name, &format!("{name}{LONG}"));
        }
        let mut user =
            self.fit(User::with_campaign(&serde_json::from_str(&campaign).expect("JSON")));
        user.harness
            .state()
            .script()
            .faces
            .extend([20, 19, 10, 9, 8, 12].into_iter().chain([2; 20]));
        self.visit(&mut user, FIGHT);
    }

    /// The dialogs that a file, or trouble with one, brings up.
    fn visit_files(&mut self) {
        let mut user = self.fit(crowded());
        let picture = user.will_choose_a_picture();
        user.drop_picture(picture);
        self.look(&mut user, "whose picture!");

        user.harness.state().script().choices.clear();
        let exported = user.will_choose("pim.bigtop");
        let hand_out =
            ["Roster", "Edit Pim", "Open the sheet", "More for this", "Export for a player…"];
        hand_out.iter().for_each(|control| press(&mut user, control));
        user.click("Set Hero Points to 3");
        let mut returned = read_json(&exported);
        returned["character"]["sheet"]["hero_points"] = 2.into();
        returned["character"]["player_notes"] = LONG.repeat(3).into();
        std::fs::write(user.will_choose("pim.bigtop"), returned.to_string()).expect("a file");
        self.visit(&mut user, &[(&["?Characters…", "Import…"], "clash!")]);

        user.command(Key::S);
        user.click("Set Hero Points to 2");
        self.visit(
            &mut user,
            &[
                (&["File", "Restore an earlier version…"], "restore!"),
                (&["File", "New"], "unsaved!"),
            ],
        );
        user.harness.state().script().lacks_dialogs = true;
        self.visit(&mut user, &[(&["File", "Save As…"], "typed path!")]);
        self.look(&mut self.fit(user.relaunch(None)), "recovery");
    }
}

fn sweep(window: (&'static str, Vec2), theme: Theme) {
    let mut sweep = Sweep { window, theme, seen: 0, faults: Vec::new() };
    let mut user = sweep.fit(crowded());
    // An event with nothing more to roll.
    user.harness.state().script().faces.push_back(2);
    let export = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/characters/pathbuilder.json");
    user.harness.state().script().choices.push_back(vec![export]);
    sweep.visit(&mut user, CROWDED);
    sweep.visit(&mut sweep.fit(User::new()), EMPTY);
    sweep.visit_files();
    let mut user = sweep.fit(User::new());
    user.import_names();
    sweep.visit(&mut user, &[(&["Magic"], "bare spells")]);
    user.get_the_library();
    sweep.visit(&mut user, WITH_A_LIBRARY);
    sweep.visit_a_fight();
    assert!(sweep.faults.is_empty(), "{}", sweep.faults.join("\n"));
}

/// The first in the dialog that is open, if it has one.
fn use_a_drop_down_twice(user: &mut User) {
    let ctx = user.harness.ctx.clone();
    let Some(dialog) = ctx.memory(|memory| memory.top_modal_layer()) else { return };
    let lists = user.harness.query_all_by_role(Role::ComboBox);
    let lists = lists.filter(|list| user.layer_of(list) == Some(dialog));
    let Some(name) = lists.filter_map(|list| list.accesskit_node().label()).next() else { return };
    for _ in 0..2 {
        // As opening it again does.
        ctx.move_to_top(dialog);
        user.settle();
        user.tap(&name);
        let mut options = user.harness.get_by_role(Role::ListBox).children_recursive();
        let first = options.find(|node| node.accesskit_node().label().is_some());
        let on_top = ctx.layer_id_at(first.expect("an option").rect().center());
        assert_ne!(on_top, Some(dialog), "“{name}” opens behind its dialog");
        drop(options);
        user.press(Key::Escape);
    }
}

/// `@Zoë` opens her sheet, by a way that there is in a window of any size. `?Bard` is a button that
/// only a narrow window has. `>Roll` is a right click.
fn press(user: &mut User, control: &str) {
    if let Some(tab) = control.strip_prefix('?') {
        if user.harness.query_by_role_and_label(Role::Button, tab).is_some() {
            user.click(tab);
        }
        return;
    }
    if let Some(start) = control.strip_prefix('>') {
        let name = user.name_starting(start);
        user.find(&name).scroll_to_me();
        user.settle();
        user.find(&name).click_secondary();
        return user.settle();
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
fn nothing_is_cut_off_on_a_laptop() {
    sweep(LAPTOP, Theme::Dark);
}

#[test]
#[ignore = "the theme moves nothing and a large window has room, so this is for its pictures"]
fn nothing_is_cut_off_in_the_other_theme_or_a_large_window() {
    for (window, theme) in
        [(SMALL, Theme::Dark), (LAPTOP, Theme::Light), (LARGE, Theme::Light), (LARGE, Theme::Dark)]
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
