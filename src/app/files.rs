//! Opening and saving campaigns.

use std::path::{Path, PathBuf};

use super::{
    Bigtop,
    bigtop::Sequel,
    desktop::{FileDialog, Purpose},
    question::Question,
};
use crate::storage::{self, Loaded};

const CAMPAIGNS: (&str, &[&str]) = ("Bigtop campaigns", &[storage::EXTENSION, "json"]);

impl Bigtop {
    /// Does `next` once the user has had the chance to save.
    pub(super) fn leave_campaign(&mut self, next: impl FnOnce(&mut Self) + Clone + Send + 'static) {
        let Some(document) = self.document.as_ref().filter(|open| open.history.is_modified())
        else {
            return next(self);
        };
        let message =
            format!("“{}” has changes that are not saved.", document.history.campaign().name);
        let after_saving = next.clone();
        self.ask(
            Question::new("Save your changes?", message)
                .answer("Save", |app| app.save(Box::new(after_saving)))
                .answer("Don’t save", next)
                .or("Cancel"),
        );
    }

    /// Asks for files to read. `finish` is not called if the dialog is cancelled.
    pub(super) fn choose_files(
        &mut self,
        title: &'static str,
        purpose: Purpose,
        filter: (&'static str, &'static [&'static str]),
        finish: impl FnOnce(&mut Self, Vec<PathBuf>) + Send + 'static,
    ) {
        let folder =
            self.preferences.recent.first().and_then(|file| file.parent()).map(Path::to_owned);
        let choosing = self.desktop.choose(&FileDialog { title, purpose, filter, folder });
        self.errand(choosing, |app, files| {
            if !files.is_empty() {
                finish(app, files);
            }
        });
    }

    /// Asks where to write a file called `title`, and sees that it gets its extension.
    pub(super) fn choose_destination(
        &mut self,
        heading: &'static str,
        title: &str,
        filter: (&'static str, &'static [&'static str]),
        finish: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        let (_, extensions) = filter;
        let purpose = Purpose::Save { name: storage::file_name(title, extensions[0]) };
        self.choose_files(heading, purpose, filter, move |app, mut files| {
            let file = files.swap_remove(0);
            let typed = file.extension().unwrap_or_default();
            if extensions.iter().any(|extension| typed.eq_ignore_ascii_case(extension)) {
                finish(app, file);
            } else {
                app.confirm_replacing(file.with_added_extension(extensions[0]), finish);
            }
        });
    }

    /// The system's dialog has asked only about the name as it was typed.
    fn confirm_replacing(
        &mut self,
        file: PathBuf,
        finish: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        let look = move || (file.exists(), file);
        self.errand(look, |app, (exists, file)| {
            if !exists {
                return finish(app, file);
            }
            let question =
                Question::new("Replace the file?", format!("{} already exists.", file.display()));
            app.ask(question.answer("Replace", |app| finish(app, file)).or("Cancel"));
        });
    }

    pub(super) fn choose_and_open(&mut self) {
        self.choose_files("Open a campaign", Purpose::Open, CAMPAIGNS, |app, mut files| {
            let file = files.swap_remove(0);
            app.leave_campaign(|app| app.open(file));
        });
    }

    pub(super) fn open(&mut self, file: PathBuf) {
        let file = std::path::absolute(&file).unwrap_or(file);
        let read = move || (storage::load(&file), file);
        self.errand(read, |app, (loaded, file)| match loaded {
            Ok(Loaded { campaign, warnings }) => {
                app.preferences.remember(&file);
                app.adopt(campaign, Some(file));
                if !warnings.is_empty() {
                    app.alert("Opened, with warnings", warnings.join("\n"));
                }
            }
            Err(error) => {
                app.preferences.recent.retain(|recent| *recent != file);
                app.alert("This file cannot be opened", error);
            }
        });
    }

    /// `next` follows only if the campaign was saved.
    pub(super) fn save(&mut self, next: Sequel) {
        match self.document.as_ref().and_then(|document| document.file.clone()) {
            Some(file) => self.save_to(file, next),
            None => self.save_as(next),
        }
    }

    pub(super) fn save_as(&mut self, next: Sequel) {
        let Some(name) = self.campaign().map(|campaign| campaign.name.clone()) else { return };
        self.choose_destination("Save the campaign", &name, CAMPAIGNS, |app, file| {
            app.save_to(file, next);
        });
    }

    fn save_to(&mut self, file: PathBuf, next: Sequel) {
        let Some(campaign) = self.campaign().cloned() else { return };
        let write = move || storage::save(&campaign, &file).map(|()| (campaign, file));
        self.errand(write, |app, written| match written {
            Ok((campaign, file)) => {
                app.preferences.remember(&file);
                if let Some(document) = &mut app.document {
                    document.history.mark_saved(Some(campaign));
                    document.file = Some(file);
                }
                next(app);
            }
            Err(error) => {
                let message = format!("{error}\n\nYour work is still open.");
                let question = Question::new("The campaign was not saved", message);
                app.ask(question.answer("Save As…", |app| app.save_as(next)).or("Cancel"));
            }
        });
    }
}
