//! The user's own copy of the published spells, feats, gear and creatures.
//!
//! It is made once from the `json-assets.zip` of Foundry VTT's pf2e system. Only its index is held
//! in memory. An entry stays the JSON that it came as, for `import` to read.

mod entry;
#[cfg(any(test, feature = "test-support"))]
pub(crate) mod invented;
mod packs;
mod renames;
mod search;
mod shelf;
#[cfg(test)]
mod tests;
mod unzip;

use std::{fmt, io, path::Path, sync::Arc};

use self::shelf::Shelf;
pub(crate) use self::{
    entry::{Entry, EntryKind},
    packs::unpack,
    shelf::Unpacked,
};
use crate::{
    rules::{
        Keyword,
        words::{count, list},
    },
    storage::Cause,
};

pub(crate) const ZIP_NAME: &str = "json-assets.zip";
pub(crate) const DOWNLOAD_PAGE: &str = "https://github.com/foundryvtt/pf2e/releases";

/// Why there is no new library, or no entry. Its `Display` is a message for the user.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LibraryError {
    #[error("{0}")]
    Disk(Cause),
    #[error("this is a folder. If your browser unpacked {ZIP_NAME}, compress the folder again")]
    Folder,
    #[error("this is not a zip file. The library is made from {ZIP_NAME}")]
    NotAZip,
    #[error("the zip file is cut short; download it again")]
    CutShort,
    #[error("the zip file is damaged ({0}); download it again")]
    Damaged(String),
    #[error("the zip file has a password, or is compressed in an unusual way")]
    Unusual,
    #[error("the limit for a library’s zip file is {} MB", unzip::LARGEST_ZIP >> 20)]
    TooLarge,
    #[error("the limit for a library is {} GiB unpacked", unzip::LARGEST_UNPACKED >> 30)]
    TooLargeUnpacked,
    #[error(
        "{0} unpacks to more than the zip file claims. The limit for a library is {most} GiB unpacked",
        most = unzip::LARGEST_UNPACKED >> 30
    )]
    LargerThanClaimed(String),
    #[error("the limit for a library is {} entries", packs::MOST_ENTRIES)]
    TooMany,
    #[error(
        "this zip file has no spells, feats, gear or creatures in a folder called packs. The \
        library is made from {ZIP_NAME}, of a release named pf2e"
    )]
    NothingForUs,
    #[error("this is Starfinder’s data. Take {ZIP_NAME} from a release named pf2e, not sf2e")]
    OtherGame,
    #[error("Bigtop’s copy of the library is damaged; choose {ZIP_NAME} again")]
    DamagedCopy,
    #[error("the reading was stopped")]
    Stopped,
}

impl From<io::Error> for LibraryError {
    fn from(error: io::Error) -> Self {
        Self::Disk(error.into())
    }
}

/// Cheap to clone. The default is that of a user who has none, in which nothing is found.
#[derive(Clone, Default)]
pub(crate) struct Library(Arc<Shelf>);

impl Library {
    /// The library in Bigtop's `own_folder`, which is empty if there is none.
    pub(crate) fn open(own_folder: &Path) -> Result<Self, LibraryError> {
        Shelf::open(own_folder).map(|shelf| Self(Arc::new(shelf)))
    }

    pub(crate) fn remove(own_folder: &Path) -> Result<(), LibraryError> {
        Shelf::remove(own_folder)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.index.listings.is_empty()
    }

    /// The English for one of Foundry's keys, such as `PF2E.NPC.Abilities.Glossary.Grab`.
    pub(crate) fn phrase(&self, key: &str) -> Option<&str> {
        self.0.index.phrases.get(key).map(String::as_str)
    }

    /// `The library holds 3 spells and 1 feat.`, and what could not be read.
    pub(crate) fn summary(&self) -> String {
        let index = &self.0.index;
        if self.is_empty() {
            return "There is no library.".into();
        }
        let held = EntryKind::ALL.iter().map(|&kind| (self.places_of(kind).len(), kind.key()));
        let held = held.filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun));
        let mut summary = format!("The library holds {}.", list(held));
        match index.skipped {
            0 => {}
            1 => summary += " 1 entry could not be read, and was skipped.",
            skipped => {
                summary += &format!(" {skipped} entries could not be read, and were skipped.")
            }
        }
        if !index.broken_files.is_empty() {
            summary += &format!(" Not all of {} could be read.", list(&index.broken_files));
        }
        summary
    }
}

/// The same copy, and not one with the same entries.
impl PartialEq for Library {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())
    }
}
