//! Character files, in and out.

use std::path::{Path, PathBuf};

use super::{Bigtop, desktop::Purpose, library::is_zip, portraits::is_picture};
use crate::{
    campaign::{Arrival, Campaign},
    import,
    library::Library,
    rules::circus::PerformerId,
    storage::{self, Kind},
    ui::Request,
};

const CHARACTERS: (&str, &[&str]) = ("Character files", &[storage::EXTENSION, "json", "txt"]);
/// A Wanderer's Guide file can be chosen, so that its owner learns what to do with it.
const EXPORTS: (&str, &[&str]) =
    ("Character files", &[storage::EXTENSION, "json", "txt", "guidechar"]);

/// A character, or a message that names the file and the cause.
pub(super) fn read_character(file: &Path, library: &Library) -> Result<Arrival, String> {
    let text = storage::read_text(file).map_err(|error| error.to_string())?;
    import::read_with(&text, library).map_err(|error| format!("{}: {error}", file.display()))
}

/// Whether `file` is opened, and not imported. A character file is opened when nothing else is.
fn opens_by_itself(file: &Path, has_campaign: bool) -> bool {
    match storage::read_text(file).ok().and_then(|text| Kind::of(text.as_bytes())) {
        Some(Kind::Campaign) => true,
        Some(Kind::Character) => !has_campaign,
        None => file
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(storage::EXTENSION)),
    }
}

impl Bigtop {
    pub(super) fn choose_characters(&mut self) {
        self.choose_files("Import characters", Purpose::OpenMany, EXPORTS, Self::read_characters);
    }

    /// A campaign is opened, a picture becomes a portrait, a zip becomes the library, and anything
    /// else is taken for characters.
    pub(super) fn take_dropped(&mut self, files: Vec<PathBuf>) {
        match &files[..] {
            [file] if is_zip(file) => return self.read_library(file.clone()),
            [file] if is_picture(file) => return self.read_portrait(file.clone(), None),
            [file, ..] if is_picture(file) => return self.notify("Drop one picture at a time."),
            _ => {}
        }
        let has_campaign = self.document.is_some() || files.len() > 1;
        let look = move || {
            (files.first().filter(|file| opens_by_itself(file, has_campaign)).cloned(), files)
        };
        self.errand(look, |app, (campaign, files)| match campaign {
            Some(file) => app.waiting.push_back(Request::Open(file)),
            None => app.read_characters(files),
        });
    }

    fn read_characters(&mut self, files: Vec<PathBuf>) {
        let library = self.library.clone();
        self.errand(
            move || files.iter().map(|file| read_character(file, &library)).collect(),
            Self::preview,
        );
    }

    pub(super) fn read_pasted(&mut self, text: String) {
        let library = self.library.clone();
        let read = move || {
            vec![
                import::read_with(&text, &library)
                    .map_err(|error| format!("The pasted text: {error}")),
            ]
        };
        self.errand(read, Self::preview);
    }

    fn preview(&mut self, read: Vec<Result<Arrival, String>>) {
        if self.document.is_none() {
            self.adopt(Campaign::founded(), None);
        }
        if let Some(document) = &self.document {
            self.workspace.preview_import(document.history.campaign(), read);
        }
    }

    pub(super) fn export_character(&mut self, id: &PerformerId) {
        let Some(campaign) = self.campaign() else { return };
        let Some(alone) = campaign.character_file(id, storage::sortable_now()) else { return };
        // What a player exports is a save of their own file.
        let as_text =
            if campaign.is_character_file() { storage::as_saved_text } else { storage::as_text };
        let title = alone.file_title().to_owned();
        self.choose_destination("Export a character", &title, CHARACTERS, move |app, file| {
            let archive = app.archive.clone();
            let write = move || {
                let text = as_text(&alone).map_err(|error| error.to_string())?;
                archive.export(&file, text.as_bytes()).map_err(|error| error.to_string())?;
                Ok::<_, String>(file)
            };
            app.errand(write, |app, written| match written {
                Ok(file) => app.notify(format!("Exported {}.", file.display())),
                Err(error) => app.alert("The character was not exported", error),
            });
        });
    }
}
