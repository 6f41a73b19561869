//! Reopening the last file at launch, unless it may be what ended the last run.
//!
//! A process that is killed can leave no word. So a marker is written before any file is read, and
//! removed once the app has outlived the opening.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{Bigtop, platform, words};
use crate::storage;

const MARKER: &str = "do-not-reopen";
/// A file that has been open for so long leaves time to turn to another.
const TRIAL: Duration = Duration::from_secs(15);

pub(super) fn suspend_reopening(own_folder: &Path) {
    if let Err(error) = storage::write_own(&own_folder.join(MARKER), b"") {
        log::warn!("{error}");
    }
}

pub(super) fn is_reopening_suspended(own_folder: &Path) -> bool {
    own_folder.join(MARKER).exists()
}

fn resume_reopening(own_folder: &Path) {
    // It may not be there.
    let _ = fs::remove_file(own_folder.join(MARKER));
}

impl Bigtop {
    /// Opens `file`, or else the one that was open last.
    pub(super) fn launch(&mut self, file: Option<PathBuf>) {
        let open = |app: &mut Self, file| app.open(file, Box::new(Self::look_for_abandoned_work));
        // The Finder names its file in an event, which has come by now, and not as an argument.
        let file = file.or_else(platform::double_clicked);
        let last = match (file, self.preferences.recent.first()) {
            (Some(file), _) => return open(self, file),
            (None, Some(last)) => last.clone(),
            (None, None) => return self.look_for_abandoned_work(),
        };
        let folder = self.own_folder.clone();
        self.errand(
            move || is_reopening_suspended(&folder),
            move |app, is_suspended| {
                if !is_suspended {
                    return open(app, last);
                }
                let name = words::file_name(&last);
                app.notify(format!("“{name}” was not reopened, in case it made Bigtop stop."));
                app.look_for_abandoned_work();
            },
        );
    }

    /// Call it when a file becomes the one that the next launch would reopen.
    pub(super) fn remember(&mut self, file: &Path) {
        self.preferences.remember(file);
        self.start_trial();
    }

    /// Reopening resumes if the app lives on for a while from now.
    pub(super) fn start_trial(&mut self) {
        self.trial_ends = Some(Instant::now() + TRIAL);
    }

    pub(super) fn end_trial_when_due(&mut self) {
        let Some(end) = self.trial_ends else { return };
        match end.checked_duration_since(Instant::now()) {
            Some(left) => self.ctx.request_repaint_after(left.max(Duration::from_secs(1))),
            None if self.is_occupied() => {}
            None => {
                let folder = self.own_folder.clone();
                self.trial_ends = None;
                self.errand(move || resume_reopening(&folder), |_, ()| {});
            }
        }
    }

    /// For an exit that the user asked for.
    pub(super) fn end_trial(&mut self) {
        if self.trial_ends.take().is_some() {
            resume_reopening(&self.own_folder);
        }
    }
}
