//! The dialogs about files that need more than a message and buttons.

use egui::{Context, Ui};

use crate::ui::widgets::{button, dialog, field, layout, text};

/// Where a dialog that asks for a value has got to.
pub(crate) enum Reply<T> {
    Pending,
    Cancelled,
    Given(T),
}

impl<T> Reply<T> {
    fn new(is_open: bool, value: Option<T>) -> Self {
        value.map_or(if is_open { Self::Pending } else { Self::Cancelled }, Self::Given)
    }
}

/// Stands in for the system's file dialog.
pub(crate) struct PathDialog {
    title: &'static str,
    verb: &'static str,
    path: String,
}

impl PathDialog {
    pub(crate) fn new(title: &'static str, verb: &'static str, path: String) -> Self {
        Self { title, verb, path }
    }

    pub(crate) fn show(&mut self, ctx: &Context) -> Reply<String> {
        let body = |ui: &mut Ui| {
            let path = layout::captioned(ui, "Path of the file", |ui| {
                field::line(ui, "Path of the file", &mut self.path)
            });
            dialog::focus_on_opening(&path);
            layout::warning(
                ui,
                "This computer has no file dialog for Bigtop to use, so type the path. To get one, \
                 install the package “zenity” or “xdg-desktop-portal-gtk”.",
            );
            let typed = self.path.trim_end();
            (!typed.is_empty() && !typed.ends_with(std::path::is_separator))
                .then(|| typed.to_owned())
        };
        let mut given = None;
        let is_open = dialog::show(ctx, self.title, 520.0, body, |ui, path| {
            let refusal = path.is_none().then_some("Type the path of a file.");
            if dialog::confirm_unless(ui, refusal, self.verb) {
                given = path;
            }
            button::item(ui, "Cancel");
        });
        Reply::new(is_open, given)
    }
}

/// One line of the list of earlier versions.
pub(crate) struct VersionRow {
    pub(crate) when: String,
    pub(crate) contents: String,
    /// Whether it is the same as what is open.
    pub(crate) is_current: bool,
}

/// Gives the index of the version to restore.
pub(crate) fn versions_dialog(ctx: &Context, rows: &[VersionRow]) -> Reply<usize> {
    let body = |ui: &mut Ui| {
        let advice = "Restoring can be undone, and the file stays as it is until you save.";
        text::wrapped(ui, text::muted(advice));
        let mut chosen = None;
        for (index, row) in rows.iter().enumerate() {
            if layout::framed(ui, layout::card_frame(ui), |ui| version(ui, row)) {
                chosen = Some(index);
            }
        }
        chosen
    };
    let mut given = None;
    let is_open = dialog::show(ctx, "Restore an earlier version", 520.0, body, |ui, chosen| {
        given = chosen;
        button::item(ui, "Cancel");
    });
    Reply::new(is_open, given)
}

/// Says whether it was chosen.
fn version(ui: &mut Ui, row: &VersionRow) -> bool {
    let describe = |ui: &mut Ui| {
        ui.label(text::bold(&row.when));
        text::clipped(ui, text::note(&row.contents));
    };
    let offer = |ui: &mut Ui| {
        if row.is_current {
            text::chip(ui, "Open now", text::Tone::Good);
            return false;
        }
        let name = format!("Restore: {}, {}", row.when, row.contents);
        ui.button("Restore").accessible_name(name).clicked()
    };
    layout::ends(ui, describe, offer).1
}
