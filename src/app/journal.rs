//! The latest warnings from the app and its libraries, kept in memory for a crash log.

use std::{
    collections::VecDeque,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use log::{Level, LevelFilter, Log, Metadata, Record};

const MOST_LINES: usize = 50;
/// rfd answers just as for Cancel when Linux has neither a portal nor zenity. The one difference
/// is an error from this module.
const DIALOG_MODULE: &str = "rfd::backend::xdg_desktop_portal";

static JOURNAL: Journal =
    Journal { lines: Mutex::new(VecDeque::new()), failed_dialogs: AtomicUsize::new(0) };

struct Journal {
    lines: Mutex<VecDeque<String>>,
    failed_dialogs: AtomicUsize,
}

pub(super) fn start() {
    if log::set_logger(&JOURNAL).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

pub(super) fn latest() -> String {
    JOURNAL.lines().make_contiguous().join("\n")
}

/// How many of the system's dialogs have failed to appear.
pub(super) fn failed_dialogs() -> usize {
    JOURNAL.failed_dialogs.load(Ordering::SeqCst)
}

impl Journal {
    fn lines(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for Journal {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record<'_>) {
        if record.level() == Level::Error && record.target() == DIALOG_MODULE {
            self.failed_dialogs.fetch_add(1, Ordering::SeqCst);
        }
        let line = format!("{} {}: {}", record.level(), record.target(), record.args());
        let mut lines = self.lines();
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    fn flush(&self) {}
}
