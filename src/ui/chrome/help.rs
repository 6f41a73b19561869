use egui::{Context, Grid, Ui};

use crate::{
    rules::words::join,
    ui::{
        Command,
        theme::space,
        widgets::{dialog, layout, text},
    },
};

/// Keys that mean something on one screen only.
const LOCAL_KEYS: &[(&str, &[(&str, &str)])] = &[
    (
        "Anywhere",
        &[
            ("Go to the next control, or back", "Tab or Shift+Tab"),
            ("Go to the next panel, or back", "F6 or Shift+F6"),
            ("Scroll", "Page Up or Page Down"),
            ("Press a control", "Enter or Space"),
            ("Close a menu or a dialog", "Escape"),
        ],
    ),
    (
        "Planner",
        &[
            ("Pick a card up, or put it down", "Enter"),
            ("Choose where it goes", "The arrows, or Tab"),
            ("Send it to the bench", "Delete or Backspace"),
            ("Leave it where it was", "Escape"),
        ],
    ),
    (
        "Encounter",
        &[
            ("Pick a target by its place in the order", "1 to 9, or 0"),
            ("Find a move, and make it", "F, its name, Enter"),
            ("Its level, a modifier or its text", "Shift+Enter there"),
            ("Make the last move again", "F, Enter"),
            ("The target’s HP, or a condition", "H or C"),
            ("Change the last result", "R"),
            ("Next turn", "N"),
            ("End a fight that is won", "E"),
        ],
    ),
    (
        "Show night",
        &[
            ("Roll, or go ahead", "Enter"),
            ("Use a real die", "Its face, then Enter"),
            ("Pick another move", "↑ or ↓"),
        ],
    ),
];

const ABOUT: [&str; 3] = [
    "Runs the shows and the fights of a Pathfinder 2e travelling circus, under one table’s \
     house rules. It makes no network calls.",
    "Bigtop is an unofficial fan tool under the MIT licence. Paizo, which owns Pathfinder, has \
     not published or endorsed it.",
    "Set in Inter, by the Inter Project Authors, and Alfa Slab One, by the Alfa Slab One Project \
     Authors, both under the SIL Open Font License. The icons are Phosphor, under the MIT licence.",
];

/// A page of the Help menu.
#[derive(Clone, Copy)]
pub(in crate::ui) enum Help {
    Shortcuts,
    About,
}

impl Help {
    /// Says whether it stays open.
    pub(in crate::ui) fn show(self, ctx: &Context) -> bool {
        let (title, body): (_, fn(&mut Ui)) = match self {
            Self::Shortcuts => ("Keyboard shortcuts", shortcuts),
            Self::About => (concat!("Bigtop ", env!("CARGO_PKG_VERSION")), about),
        };
        dialog::show(ctx, title, 500.0, body, |ui, ()| {
            dialog::confirm(ui, "Close");
        })
    }
}

fn shortcuts(ui: &mut Ui) {
    let commands = Command::all().filter_map(|command| {
        let keys =
            join(command.shortcuts().iter().map(|keys| ui.ctx().format_shortcut(keys)), " or ");
        (!keys.is_empty()).then(|| (command.label(), keys))
    });
    key_table(ui, "Commands", commands.collect());
    for (screen, keys) in LOCAL_KEYS {
        key_table(ui, screen, keys.iter().map(|(what, keys)| (*what, (*keys).into())).collect());
    }
}

fn key_table(ui: &mut Ui, name: &str, rows: Vec<(&str, String)>) {
    layout::section(ui, name);
    Grid::new(name).min_col_width(260.0).min_row_height(0.0).spacing([0.0, space::TINY]).show(
        ui,
        |ui| {
            for (what, keys) in rows {
                ui.label(what);
                ui.label(text::bold(keys));
                ui.end_row();
            }
        },
    );
}

fn about(ui: &mut Ui) {
    for paragraph in ABOUT {
        text::wrapped(ui, paragraph);
    }
}
