//! What each system needs for a double click, quitting and a terminal to work.
//!
//! Linux needs nothing here: its package brings a menu entry and a file type.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

/// Lets messages reach the terminal that started the program, if one did. The window must not
/// call it: Windows ends every process that is attached to a terminal when that is closed.
pub(super) fn join_terminal() {
    #[cfg(windows)]
    windows::attach_console();
}

/// Sees that a double click on a campaign leads here, and that quitting can be refused. Call it
/// before the window opens.
pub(super) fn prepare() {
    #[cfg(target_os = "macos")]
    macos::listen();
    #[cfg(windows)]
    std::thread::spawn(windows::register_file_type);
}

cfg_select! {
    target_os = "macos" => {
        pub(super) use self::macos::{double_clicked, guard_quitting, wake_with, was_asked_to_quit};
    }
    // The others start the program again for a double click, and quit it by closing its window.
    _ => {
        pub(super) fn wake_with(_: &egui::Context) {}

        pub(super) fn double_clicked() -> Option<std::path::PathBuf> {
            None
        }

        pub(super) fn guard_quitting(_: bool) {}

        pub(super) fn was_asked_to_quit() -> bool {
            false
        }
    }
}
