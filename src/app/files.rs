//! Opening and saving campaigns.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Bigtop,
    bigtop::{Alert, FollowUp},
    desktop::{Filter, Purpose},
    document::Document,
    launch,
};
use crate::storage::{self, Cause, Loaded, Opened, Recovered, Source, Unsaved};

const CAMPAIGNS: Filter = ("Bigtop campaigns and characters", &[storage::EXTENSION, "json"]);

/// What was waiting for a save. Several answers to one alert may lead to it.
pub(super) type AfterSaving = Arc<dyn Fn(&mut Bigtop) + Send + Sync>;

impl Bigtop {
    /// Does `next` once the user has had the chance to save.
    pub(super) fn leave_campaign(
        &mut self,
        next: impl FnOnce(&mut Self) + Clone + Send + Sync + 'static,
    ) {
        let Some(document) = self.document.as_ref().filter(|open| open.history.is_modified())
        else {
            return next(self);
        };
        let message = format!(
            "“{}” has changes that are not saved.",
            document.history.campaign().file_title()
        );
        let saved = next.clone();
        // A slow disk leaves time for more edits, so it looks again.
        let after_saving: AfterSaving = Arc::new(move |app| app.leave_campaign(saved.clone()));
        self.ask(
            Alert::new("Save your changes?", message)
                .answer("Save", |app| app.save(after_saving))
                .answer("Don’t save", next)
                .or("Cancel"),
        );
    }

    pub(super) fn source(&self) -> Option<Source> {
        self.document.as_ref().and_then(Document::source).cloned()
    }

    pub(super) fn choose_and_open(&mut self) {
        self.choose_files(
            "Open a campaign or a character",
            Purpose::Open,
            CAMPAIGNS,
            |app, mut files| {
                let file = files.swap_remove(0);
                app.leave_campaign(|app| app.open(file, Box::new(|_| {})));
            },
        );
    }

    /// `next` follows whether or not the file could be opened.
    pub(super) fn open(&mut self, file: PathBuf, next: FollowUp) {
        let (archive, file) = (self.archive.clone(), std::path::absolute(&file).unwrap_or(file));
        let (given_up, own_folder) = (self.campaign().cloned(), self.own_folder.clone());
        let read = move || {
            launch::suspend_reopening(&own_folder);
            (archive.open(&file), file)
        };
        self.errand(read, move |app, (opened, file)| {
            app.start_trial();
            let opened = match opened {
                Ok(opened) => opened,
                Err(error) => return app.offer_last_good_version(error, next),
            };
            let adopt = move |app: &mut Self| app.adopt_opened(opened, &file);
            // The user has agreed to leave it as it was, not with edits made since.
            if app.campaign() == given_up.as_ref() {
                adopt(app);
            } else {
                app.leave_campaign(adopt);
            }
            next(app);
        });
    }

    fn adopt_opened(&mut self, opened: Opened, file: &Path) {
        match opened {
            Opened::File(Loaded { campaign, warnings }, source) => {
                self.adopt(campaign, Some(source));
                self.warn_of(&warnings);
            }
            Opened::OwnCopy(Recovered { work: Unsaved { campaign, source }, lacks_changes }) => {
                self.preferences.recent.retain(|recent| recent != file);
                self.adopt_unsaved(campaign, source);
                self.notify("This is from one of Bigtop’s own copies. Save to keep it.");
                if lacks_changes {
                    self.warn_of(&[Recovered::LACKS_CHANGES.into()]);
                }
            }
        }
    }

    pub(super) fn warn_of(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.alert("Opened, with warnings", warnings.join("\n"));
        }
    }

    /// `next` follows only if the campaign was saved.
    pub(super) fn save(&mut self, next: AfterSaving) {
        match self.source() {
            Some(source) => self.save_to(|| source, next),
            None => self.save_as(next),
        }
    }

    pub(super) fn save_as(&mut self, next: AfterSaving) {
        let Some(name) = self.campaign().map(|campaign| campaign.file_title().to_owned()) else {
            return;
        };
        self.choose_destination("Save the campaign", &name, CAMPAIGNS, |app, file| {
            let own = app.source();
            app.save_to(
                move || match own {
                    Some(own) if own.is_at(&file) => Source::own(file),
                    _ => Source::as_found(file),
                },
                next,
            );
        });
    }

    /// `destination` is called off the UI thread, so it may look at the disk.
    pub(super) fn save_to(
        &mut self,
        destination: impl FnOnce() -> Source + Send + 'static,
        next: AfterSaving,
    ) {
        let Some(campaign) = self.campaign().cloned() else { return };
        self.protect_work();
        let (archive, flush_recovery) = (self.archive.clone(), self.safety_net.recovery.flusher());
        let write = move || {
            // Or a crash just after the save would offer back something older than the file.
            flush_recovery();
            (archive.save(&campaign, &destination()), campaign)
        };
        self.errand(write, |app, (written, campaign)| match written {
            Ok(source) => {
                app.remember(&source.path);
                if let Some(document) = &mut app.document {
                    document.mark_saved(&app.ctx, campaign, source);
                }
                app.workspace.set_notice(None);
                next(app);
            }
            Err(error) if matches!(error.cause, Cause::Changed) => {
                app.ask_before_overwriting(error.path, next);
            }
            Err(error) => {
                let message =
                    format!("{error}\n\nYour work is still open, and no file was changed.");
                let alert = Alert::new("The campaign was not saved", message);
                app.ask(alert.answer("Save As…", |app| app.save_as(next)).or("Cancel"));
            }
        });
    }
}
