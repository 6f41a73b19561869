//! Going back to what a campaign's file held earlier.

use super::{
    Bigtop,
    bigtop::{Alert, FollowUp, Form},
    words,
};
use crate::{
    campaign::Campaign,
    storage::{self, Cause, FileError, Source, Version},
    ui::{self, VersionRow},
};

const CANNOT_OPEN: &str = "This file cannot be opened";

impl Bigtop {
    pub(super) fn choose_version(&mut self) {
        let Some((current, source)) = self.campaign().cloned().zip(self.source()) else {
            return self.notify("Earlier versions are kept from the first time that you save.");
        };
        let archive = self.archive.clone();
        let list = move || -> (Vec<_>, Vec<_>) {
            let describe = |(version, campaign): (Version, Campaign)| {
                let row = VersionRow {
                    when: capitalised(words::when(version.time)),
                    contents: format!("{}, {}", words::contents(&campaign), campaign.name),
                    is_current: campaign == current,
                };
                (row, version)
            };
            archive.readable(&source.path).map(describe).unzip()
        };
        self.errand(list, |app, (rows, mut versions)| {
            if rows.iter().all(|row| row.is_current) {
                return app.notify("There is no earlier version yet. Each save keeps one.");
            }
            app.ask(Form::new(
                move |ctx| ui::versions_dialog(ctx, &rows),
                move |app, index| app.restore(versions.swap_remove(index)),
            ));
        });
    }

    fn restore(&mut self, Version { time, file }: Version) {
        self.errand(
            move || storage::load(&file),
            move |app, loaded| match loaded {
                Ok(loaded) => {
                    let report = format!("Restored the version from {}.", words::when(time));
                    app.put_work_aside(move |app| {
                        app.replace_campaign("Restore", loaded.campaign, &report);
                    });
                }
                Err(error) => app.alert("This version cannot be restored", error),
            },
        );
    }

    /// Does `next` once any unsaved work is an earlier version, since its recovery copy will go.
    pub(super) fn put_work_aside(&mut self, next: impl FnOnce(&mut Self) + Send + 'static) {
        let changed = self.document.as_ref().filter(|open| open.has_own_changes());
        let work = changed.map(|open| open.history.campaign().clone());
        let Some((campaign, source)) = work.zip(self.source()) else { return next(self) };
        let archive = self.archive.clone();
        self.errand(
            move || archive.keep_unsaved(&campaign, &source.path),
            |app, kept| match kept {
                Ok(()) => next(app),
                Err(error) => app.alert(
                    "Your unsaved work cannot be put aside",
                    format!("{error}\n\nIt is still open. Use Save As first."),
                ),
            },
        );
    }

    /// Says why a file cannot be opened, then does `next`.
    pub(super) fn offer_last_good_version(&mut self, error: FileError, next: FollowUp) {
        let (archive, file) = (self.archive.clone(), error.path.clone());
        // A newer Bigtop's file is not damaged, and must never be saved over.
        let may_replace = !matches!(error.cause, Cause::Newer(_));
        let look = move || {
            let (version, campaign) = archive.readable(&file).next().filter(|_| may_replace)?;
            Some((version, campaign, Source::own(file)))
        };
        self.errand(look, move |app, found| {
            if let Some((version, campaign, source)) = found {
                let message = format!(
                    "{error}\n\nBigtop has the last good version, from {} ({}). The file stays as \
                     it is until you save.",
                    words::when(version.time),
                    words::contents(&campaign),
                );
                let open = |app: &mut Self| app.adopt_unsaved(campaign, Some(source));
                let alert = Alert::new(CANNOT_OPEN, message);
                app.ask(alert.answer("Open the last good version", open).or("Cancel"));
            } else {
                app.preferences.recent.retain(|recent| *recent != error.path);
                app.alert(CANNOT_OPEN, error);
            }
            next(app);
        });
    }
}

fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
