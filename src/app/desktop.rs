//! The system's dialogs and viewer, behind a trait that tests can fill.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use rfd::{AsyncFileDialog, MessageDialog, MessageLevel};

use super::journal;

/// A dialog that is open. Calling it waits for the files chosen: none if it was cancelled.
pub(super) type Choosing = Box<dyn FnOnce() -> Result<Vec<PathBuf>, NoDialog> + Send>;

/// The system could not show a dialog.
pub(super) struct NoDialog;

/// A kind of file, and its extensions. A saved file gets the first.
pub(super) type Filter = (&'static str, &'static [&'static str]);

pub(super) struct FileDialog {
    pub(super) title: &'static str,
    pub(super) purpose: Purpose,
    pub(super) filter: Filter,
    pub(super) folder: Option<PathBuf>,
}

pub(super) enum Purpose {
    Open,
    OpenMany,
    Save { name: String },
}

pub(super) trait Desktop: Send + Sync {
    /// Call it on the UI thread, and wait for the answer on another.
    fn choose(&self, dialog: &FileDialog) -> Choosing;

    /// Opens a file in the program that the system has for it.
    fn view(&self, file: &Path) -> Result<(), String>;

    /// Opens a page in the user's browser.
    fn browse(&self, address: &str) -> Result<(), String>;
}

pub(super) struct NativeDesktop<W> {
    /// The parent of each dialog, which could otherwise open behind it.
    pub(super) window: Option<Arc<W>>,
}

impl<W: HasWindowHandle + HasDisplayHandle + Send + Sync> Desktop for NativeDesktop<W> {
    fn choose(&self, dialog: &FileDialog) -> Choosing {
        let (kind, extensions) = dialog.filter;
        let mut native =
            AsyncFileDialog::new().set_title(dialog.title).add_filter(kind, extensions);
        if let Some(folder) = &dialog.folder {
            native = native.set_directory(folder);
        }
        if let Some(window) = &self.window {
            native = native.set_parent(&**window);
        }
        match &dialog.purpose {
            Purpose::Open => waiting_for(native.pick_file()),
            Purpose::OpenMany => {
                let answer = native.pick_files();
                waiting_for(async { answer.await.unwrap_or_default() })
            }
            Purpose::Save { name } => waiting_for(native.set_file_name(name).save_file()),
        }
    }

    fn view(&self, file: &Path) -> Result<(), String> {
        opener::open(file).map_err(|error| error.to_string())
    }

    fn browse(&self, address: &str) -> Result<(), String> {
        opener::open_browser(address).map_err(|error| error.to_string())
    }
}

/// Shows an error without the app's window, and waits until it has been read.
pub(super) fn message_box(title: &str, message: &str) {
    let dialog = MessageDialog::new().set_level(MessageLevel::Error);
    dialog.set_title(title).set_description(message).show();
}

fn waiting_for<Files: IntoIterator<Item = rfd::FileHandle>>(
    answer: impl Future<Output = Files> + Send + 'static,
) -> Choosing {
    let failures = journal::failed_dialogs();
    Box::new(move || {
        let files = pollster::block_on(answer).into_iter().map(PathBuf::from).collect();
        if journal::failed_dialogs() == failures { Ok(files) } else { Err(NoDialog) }
    })
}
