use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::print;

const MOST_RECENT: usize = 8;

/// What is remembered between launches, besides the theme, zoom and window size that eframe keeps.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// The latest first.
    pub(super) recent: Vec<PathBuf>,
    pub(super) print: print::Options,
}

impl Preferences {
    pub(super) fn remember(&mut self, file: &Path) {
        // eframe cannot store a path that is not Unicode, and would lose the rest with it.
        if file.to_str().is_some() {
            self.recent.retain(|other| other != file);
            self.recent.insert(0, file.into());
            self.recent.truncate(MOST_RECENT);
        }
    }
}
