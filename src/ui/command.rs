//! What the menus, the shortcuts and the Help page all list.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::Screen;
use crate::rules::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New,
    Open,
    OpenSample,
    Save,
    SaveAs,
    Restore,
    Library,
    Print,
    Quit,
    Undo,
    Redo,
    GoTo(Screen),
    Audience,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Shortcuts,
    About,
}

impl Command {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Command::*;
        let screens = Screen::ALL.iter().copied().map(GoTo);
        let editing =
            [New, Open, OpenSample, Save, SaveAs, Restore, Library, Print, Quit, Undo, Redo];
        editing
            .into_iter()
            .chain(screens)
            .chain([Audience, ZoomIn, ZoomOut, ActualSize, Shortcuts, About])
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::New => "New circus",
            Self::Open => "Open…",
            Self::OpenSample => "Try the sample circus",
            Self::Save => "Save",
            Self::SaveAs => "Save As…",
            Self::Restore => "Restore an earlier version…",
            Self::Library => "Library…",
            Self::Print => "Print or export PDF…",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::GoTo(screen) => screen.label(),
            Self::Audience => "Open or close the audience’s window",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::ActualSize => "Actual size",
            Self::Shortcuts => "Keyboard shortcuts",
            Self::About => "About Bigtop",
        }
    }

    /// The first is the one that the menus show.
    pub(super) fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let plain = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
        let shifted = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::New => vec![plain(Key::N)],
            Self::Open => vec![plain(Key::O)],
            Self::Save => vec![plain(Key::S)],
            Self::SaveAs => vec![shifted(Key::S)],
            Self::Library => vec![plain(Key::L)],
            Self::Print => vec![plain(Key::P)],
            Self::Quit => vec![plain(Key::Q)],
            Self::Undo => vec![plain(Key::Z)],
            Self::Redo => vec![shifted(Key::Z), plain(Key::Y)],
            Self::GoTo(screen) => vec![plain(match screen {
                Screen::Planner => Key::Num1,
                Screen::Roster => Key::Num2,
                Screen::Sheets => Key::Num3,
                Screen::Encounter => Key::E,
                Screen::Night => Key::Num4,
                Screen::Season => Key::Num5,
                Screen::Rules => Key::Num6,
            })],
            Self::Audience => vec![shifted(Key::A)],
            Self::ZoomIn => vec![plain(Key::Plus), plain(Key::Equals)],
            Self::ZoomOut => vec![plain(Key::Minus)],
            Self::ActualSize => vec![plain(Key::Num0)],
            Self::Shortcuts => vec![KeyboardShortcut::new(Modifiers::NONE, Key::F1)],
            Self::OpenSample | Self::Restore | Self::About => Vec::new(),
        }
    }

    pub(super) fn needs_a_campaign(self) -> bool {
        use Command::*;
        matches!(self, Save | SaveAs | Restore | Print | Undo | Redo | GoTo(_) | Audience)
    }

    pub(super) fn works_in_a_dialog(self) -> bool {
        matches!(self, Self::Save | Self::Quit)
    }

    /// The `wanted` commands in the order that they were pressed. It takes their keys before any
    /// text field sees them, so that there is only one undo.
    pub(super) fn pressed(ctx: &Context, wanted: impl Fn(Self) -> bool) -> Vec<Self> {
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let command = Self::of_event(event).filter(|&command| wanted(command));
                pressed.extend(command);
                command.is_none()
            });
        });
        pressed
    }

    fn of_event(event: &Event) -> Option<Self> {
        let &Event::Key { key, modifiers, pressed: true, .. } = event else { return None };
        let bindings = Self::all()
            .flat_map(|command| command.shortcuts().into_iter().map(move |keys| (keys, command)));
        let matching = bindings.filter(|(keys, _)| {
            keys.logical_key == key && modifiers.matches_logically(keys.modifiers)
        });
        // egui lets Ctrl+Shift+S match Ctrl+S too, so the longer chord wins.
        matching.max_by_key(|(keys, _)| keys.modifiers.shift).map(|(_, command)| command)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_commands_share_keys() {
        let mut taken = HashSet::new();
        for keys in Command::all().flat_map(Command::shortcuts) {
            assert!(taken.insert(keys), "{keys:?}");
        }
    }
}
