//! `bigtop library`.

use std::{ops::ControlFlow, path::Path};

use super::{CommandResult, report, warn};
use crate::{
    library::{self, DOWNLOAD_PAGE, Library, ZIP_NAME},
    storage,
};

pub(super) fn library(zip: Option<&Path>, remove: bool) -> CommandResult {
    let folder = storage::own_folder();
    if remove {
        Library::remove(&folder)?;
    }
    let library = match zip {
        Some(zip) => library::unpack(zip, &folder, &|_| ControlFlow::Continue(()))
            .and_then(library::Unpacked::keep)
            .map_err(|error| format!("{}: {error}", zip.display()))?,
        None => Library::open(&folder)?,
    };
    let mut summary = library.summary();
    if library.is_empty() {
        summary +=
            &format!(" Give this command the {ZIP_NAME} of a pf2e release at {DOWNLOAD_PAGE}");
    }
    report(summary)
}

/// For a command that can do without.
pub(super) fn if_there_is_one() -> Library {
    Library::open(&storage::own_folder()).unwrap_or_else(|error| {
        warn(&format!("the library is not used: {error}"));
        Library::default()
    })
}
