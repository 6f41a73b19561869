//! Picture files, chosen or dropped.

use std::path::{Path, PathBuf};

use super::{Bigtop, desktop::Purpose};
use crate::{
    campaign::Pictured,
    storage::{self, PICTURE_EXTENSIONS},
};

/// Any picture, so that one in another format is refused as a picture and not as a character.
pub(super) fn is_picture(file: &Path) -> bool {
    image::ImageFormat::from_path(file).is_ok()
}

impl Bigtop {
    pub(super) fn choose_portrait(&mut self, pictured: Pictured) {
        let filter = ("Pictures", PICTURE_EXTENSIONS);
        self.choose_files("Choose a picture", Purpose::Open, filter, |app, mut files| {
            app.read_portrait(files.swap_remove(0), Some(pictured));
        });
    }

    pub(super) fn read_portrait(&mut self, file: PathBuf, pictured: Option<Pictured>) {
        if self.document.is_none() {
            return self.notify("Open a circus first, to give someone a picture.");
        }
        self.errand(
            move || storage::read_portrait(&file),
            |app, read| match read {
                Ok(portrait) => app.workspace.offer_portrait(pictured, portrait),
                Err(error) => app.alert("This picture cannot be used", error),
            },
        );
    }
}
