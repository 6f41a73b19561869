//! When something else has changed or removed the open campaign's file.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::ZonedDateTime;

use super::{Bigtop, bigtop::Alert, files::AfterSaving, words};
use crate::storage::{EXTENSION, FileState, Loaded, Source};

const TITLE: &str = "The file has changed on disk";

impl Bigtop {
    /// Call it only while no save is under way, or the app would report itself.
    pub(super) fn look_for_outside_changes(&mut self) {
        let Some(document) = &mut self.document else { return };
        let Some(state) = document.take_news() else { return };
        let Some(file) = document.source().map(|source| source.path.clone()) else { return };
        let (has_own_changes, name) = (document.has_own_changes(), words::file_name(&file));
        match state {
            FileState::AsSeen => self.notify(format!("“{name}” is back as it was.")),
            FileState::Gone => self.notify(format!("“{name}” has gone. Save to keep your work.")),
            FileState::Changed => self.offer_to_reload(file, has_own_changes),
        }
    }

    fn offer_to_reload(&mut self, file: PathBuf, has_own_changes: bool) {
        let alert = Alert::new(TITLE, explanation(&file));
        let keep_both = |app: &mut Self| app.keep_both(file, Arc::new(|_| {}));
        let alert = if has_own_changes {
            alert.answer("Keep both", keep_both).answer("Reload", Self::reload)
        } else {
            alert.answer("Reload", Self::reload).answer("Keep both", keep_both)
        };
        self.ask(alert.or("Not now"));
    }

    /// `next` follows only if the campaign is saved after all.
    pub(super) fn ask_before_overwriting(&mut self, file: PathBuf, next: AfterSaving) {
        let message = format!("{}\n• Replace saves over the other version.", explanation(&file));
        let (other, after_keeping) = (file.clone(), Arc::clone(&next));
        self.ask(
            Alert::new(TITLE, message)
                .answer("Keep both", |app| app.keep_both(file, after_keeping))
                .answer("Reload", Self::reload)
                .answer("Replace", |app| app.save_to(|| Source::as_found(other), next))
                .or("Cancel"),
        );
    }

    /// Goes on in a new file beside `file`.
    fn keep_both(&mut self, file: PathBuf, next: AfterSaving) {
        let tell = move |app: &mut Self| {
            if let Some(Source { path, .. }) = app.source() {
                app.notify(format!("You are now working in “{}”.", words::file_name(&path)));
            }
            next(app);
        };
        self.save_to(move || Source::copy_of(file.clone(), name_for_copy(&file)), Arc::new(tell));
    }

    /// It is an undo step, so that unsaved changes can still be had back.
    fn reload(&mut self) {
        self.put_work_aside(Self::read_the_file_again);
    }

    fn read_the_file_again(&mut self) {
        let Some(Source { path, .. }) = self.source() else { return };
        let archive = self.archive.clone();
        self.errand(
            move || archive.open_file(&path),
            |app, opened| match opened {
                Ok((Loaded { campaign, warnings }, source)) => {
                    app.replace_campaign("Reload", campaign.clone(), "Reloaded from disk.");
                    if let Some(document) = &mut app.document {
                        document.mark_saved(&app.ctx, campaign, source);
                    }
                    app.warn_of(&warnings);
                }
                Err(error) => app.alert(
                    "The file cannot be reloaded",
                    format!("{error}\n\nYour work is still open."),
                ),
            },
        );
    }
}

fn explanation(file: &Path) -> String {
    format!(
        "Another program or window has changed “{}”.\n\n\
         • Keep both saves what you have here as a copy beside it.\n\
         • Reload shows what is on disk, and keeps what you have here as an earlier version.",
        words::file_name(file)
    )
}

/// `circus (my copy 2026-12-04).bigtop`, with a number if that is taken.
fn name_for_copy(file: &Path) -> PathBuf {
    let today = ZonedDateTime::now().date();
    let numbered = |number: u32| {
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        let number = if number == 1 { String::new() } else { format!(", {number}") };
        name.push(format!(" (my copy {today}{number}).{EXTENSION}"));
        file.with_file_name(name)
    };
    (1..).map(numbered).find(|copy| !copy.exists()).expect("the numbers never run out")
}
