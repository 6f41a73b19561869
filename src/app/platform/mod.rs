//! What each system needs for a double click to work, and a terminal too.
//!
//! Linux needs nothing here: its package brings a menu entry and a file type.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;

/// Lets messages reach the terminal that started the program, if one did.
pub(super) fn join_terminal() {
    #[cfg(windows)]
    windows::attach_console();
}

/// Sees that a double click on a campaign leads here. Call it before the window opens.
pub(super) fn take_double_clicks() {
    #[cfg(target_os = "macos")]
    macos::listen();
    #[cfg(windows)]
    std::thread::spawn(windows::register_file_type);
}

/// A campaign that the system has asked this running app to open. Only macOS does that: the others
/// start the program again, with the file as its argument.
pub(super) fn double_clicked(ctx: &egui::Context) -> Option<PathBuf> {
    cfg_select! {
        target_os = "macos" => macos::take_file(ctx),
        _ => {
            let _ = ctx;
            None
        }
    }
}
