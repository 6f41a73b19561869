//! The menu bar.

use egui::{
    Align2, Area, Button, Frame, Id, Label, Margin, MenuBar, Order, Panel, ThemePreference, Ui,
};

use crate::{
    campaign::History,
    rules::Keyword,
    ui::{
        Command, Request, Screen, View,
        theme::{RADIUS, palette, space},
        widgets::{layout, text},
    },
};

pub(in crate::ui) fn menus(ui: &mut Ui, view: &View<'_>, requests: &mut Vec<Request>) {
    use Command::*;
    let frame = Frame::NONE.fill(palette(ui).panel).inner_margin(Margin::symmetric(6, 0));
    Panel::top("menus").frame(frame).show_separator_line(false).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.menu_button("File", |ui| {
                entries(ui, view, requests, [New, Open]);
                ui.add_enabled_ui(!view.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| {
                        super::welcome::recent(ui, view.recent, requests)
                    });
                });
                entries(ui, view, requests, [OpenSample]);
                for group in [&[Save, SaveAs, Restore][..], &[Library], &[Print], &[Quit]] {
                    ui.separator();
                    entries(ui, view, requests, group.iter().copied());
                }
            });
            ui.menu_button("Edit", |ui| entries(ui, view, requests, [Undo, Redo]));
            ui.menu_button("View", |ui| {
                let suits = |screen: &Screen| {
                    view.history.is_none_or(|history| screen.suits(history.campaign()))
                };
                entries(ui, view, requests, Screen::ALL.iter().copied().filter(suits).map(GoTo));
                ui.separator();
                entries(ui, view, requests, [Audience]);
                ui.separator();
                entries(ui, view, requests, [ZoomIn, ZoomOut, ActualSize]);
                ui.separator();
                ui.menu_button("Theme", themes);
            });
            ui.menu_button("Help", |ui| entries(ui, view, requests, [Shortcuts, About]));
            if layout::is_narrow(ui)
                && let Some(status) = view.status()
            {
                layout::right_aligned(ui, text::note(status));
            }
        });
    });
}

/// What to do next, over the spare end of the menu bar, where it hides no control.
pub(in crate::ui) fn hint(ui: &Ui, words: &str) {
    let area = Area::new(Id::unique("hint")).order(Order::Foreground).interactable(false);
    area.anchor(Align2::RIGHT_TOP, [-space::TINY, 2.0]).show(ui, |ui| {
        let frame = Frame::NONE.fill(palette(ui).highlight).stroke((1.0, palette(ui).gold));
        let frame = frame.corner_radius(RADIUS).inner_margin(Margin::symmetric(10, 2));
        frame.show(ui, |ui| ui.add(Label::new(text::small(words)).extend()));
    });
}

fn entries(
    ui: &mut Ui,
    view: &View<'_>,
    requests: &mut Vec<Request>,
    commands: impl IntoIterator<Item = Command>,
) {
    for command in commands {
        let step = match command {
            Command::Undo => Some(view.history.and_then(History::undo_label)),
            Command::Redo => Some(view.history.and_then(History::redo_label)),
            _ => None,
        };
        let label = match step.flatten() {
            Some(step) => format!("{}: {step}", command.label()),
            None => command.label().into(),
        };
        let is_possible =
            step != Some(None) && (view.history.is_some() || !command.needs_a_campaign());
        let keys = command.shortcuts().first().map(|keys| ui.ctx().format_shortcut(keys));
        let entry = Button::new(&label).shortcut_text(keys.unwrap_or_default());
        if ui.add_enabled(is_possible, entry).accessible_name(label).clicked() {
            requests.push(Request::Command(command));
            ui.close();
        }
    }
}

fn themes(ui: &mut Ui) {
    let current = ui.ctx().options(|options| options.theme_preference);
    for (theme, label) in [
        (ThemePreference::System, "Like the system"),
        (ThemePreference::Light, "Light"),
        (ThemePreference::Dark, "Dark"),
    ] {
        if ui.selectable_label(theme == current, label).clicked() {
            ui.ctx().set_theme(theme);
            ui.close();
        }
    }
}
