//! What the user is told when the window cannot start, or cannot go on.

use std::{
    backtrace::Backtrace,
    cell::Cell,
    env::consts,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use super::{journal, launch, terminal};
use crate::storage;

const LOG: &str = "crash.log";
const NO_WINDOW: &str = "Bigtop cannot open its window. It needs a desktop, and a graphics driver \
    with OpenGL 2 or later. The basic driver of Windows has only OpenGL 1.1, as do some remote \
    desktops and virtual machines: install the one from the maker of the graphics card.";

/// Runs `window`, and reports any failure in a log and in one of the system's own message boxes,
/// since someone who started the app with a double click has no terminal to read. `window` is to
/// say when it has opened.
pub(super) fn guard(
    own_folder: &Path,
    message_box: fn(&str, &str),
    window: impl FnOnce(&Cell<bool>) -> Result<(), String>,
) -> Result<(), String> {
    let reporter = Arc::new(Reporter { folder: own_folder.into(), message_box });
    watch_for_panics(Arc::clone(&reporter));
    let has_opened = Cell::new(false);
    // Unwinding drops the app, and that writes the recovery copy.
    let (title, message) = match panic::catch_unwind(AssertUnwindSafe(|| window(&has_opened))) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(reason)) => {
            reporter.log(&reason);
            ("Bigtop cannot start", format!("{NO_WINDOW}\n\n{reason}"))
        }
        // eframe panics where a driver offers no way to draw at all.
        Err(_) if !has_opened.get() => ("Bigtop cannot start", NO_WINDOW.into()),
        Err(_) => {
            launch::suspend_reopening(own_folder);
            let message = "Bigtop has run into a fault of its own. Start it again, and it will \
                           offer back any unsaved work.";
            ("Bigtop has to close", message.into())
        }
    };
    Err(reporter.tell(title, &message))
}

fn watch_for_panics(reporter: Arc<Reporter>) {
    let (window_thread, usual) = (thread::current().id(), panic::take_hook());
    let has_told = AtomicBool::new(false);
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        reporter.log(&format!("{panic}\n\n{}", Backtrace::force_capture()));
        // The window outlives a panic in work done for it, and the user can still save.
        if thread::current().id() != window_thread && !has_told.swap(true, Ordering::Relaxed) {
            let message = "Part of Bigtop has run into a fault of its own. Your work is still \
                           open: save it, then start Bigtop again.";
            reporter.tell("Something went wrong", message);
        }
    }));
}

struct Reporter {
    folder: PathBuf,
    /// Takes a title and a message.
    message_box: fn(&str, &str),
}

impl Reporter {
    fn log(&self, details: &str) {
        let (version, now) = (env!("CARGO_PKG_VERSION"), jiff::Timestamp::now());
        let heading = format!("Bigtop {version} on {} {}, {now}", consts::OS, consts::ARCH);
        let text = format!("{heading}\n\n{details}\n\n{}\n", journal::latest());
        if let Err(error) = storage::write_own(&self.folder.join(LOG), text.as_bytes()) {
            terminal::message(error);
        }
    }

    /// Returns all that it said.
    fn tell(&self, title: &str, message: &str) -> String {
        let message =
            format!("{message}\n\nThe details are in {}", self.folder.join(LOG).display());
        (self.message_box)(title, &message);
        message
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::{
        campaign::Campaign,
        storage::{Abandoned, Recovery, Unsaved},
    };

    static SHOWN: Mutex<Vec<String>> = Mutex::new(Vec::new());

    #[test]
    fn a_panic_leaves_a_recovery_copy_a_log_and_a_message() {
        let folder = tempfile::tempdir().unwrap();
        let remember = |title: &str, _: &str| SHOWN.lock().unwrap().push(title.into());
        let message = guard(folder.path(), remember, |has_opened| {
            has_opened.set(true);
            assert!(thread::spawn(|| panic!("in a job")).join().is_err());
            let recovery = Recovery::start(folder.path(), drop);
            for name in ["First", "Latest"] {
                let campaign = Campaign { name: name.into(), ..Campaign::default() };
                recovery.keep(Some(Unsaved { campaign, source: None }), None);
            }
            panic!("the tent fell down");
        });
        drop(panic::take_hook());
        let shown = SHOWN.lock().unwrap().clone();

        assert_eq!(shown, ["Something went wrong", "Bigtop has to close"]);
        let log = folder.path().join(LOG);
        assert!(message.unwrap_err().ends_with(log.to_str().unwrap()));
        assert!(storage::read_text(&log).unwrap().contains("the tent fell down"));
        let (_, work) = Abandoned::find(folder.path()).remove(0);
        assert_eq!(work.unwrap().work.campaign.name, "Latest");
        assert!(launch::is_reopening_suspended(folder.path()));

        // In the same test, since a process has one panic hook.
        let before_opening = guard(folder.path(), |_, _| {}, |_| panic!("no configuration"));
        drop(panic::take_hook());
        assert!(before_opening.unwrap_err().contains("OpenGL 2 or later"));
    }
}
