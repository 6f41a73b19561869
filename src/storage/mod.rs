//! Reading and safely writing files, with their earlier versions and recovery copies.

mod archive;
mod changes;
mod disk;
mod format;
mod permissions;
mod picture;
mod prints;
mod recovery;
mod source;
#[cfg(test)]
mod tests;
mod writing;

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

pub(crate) use self::{
    archive::{Archive, Opened, Version},
    disk::read_text,
    format::{
        Kind, Loaded, read_arrival, render as as_text, render_saved as as_saved_text, sortable_now,
    },
    picture::{PICTURE_EXTENSIONS, read_portrait},
    prints::Prints,
    recovery::{Abandoned, Recovered, Recovery, Unsaved},
    source::{FileState, Source, Watch},
    writing::write_own,
};
use crate::campaign::Campaign;

pub(crate) const EXTENSION: &str = "bigtop";

/// Why a file could not be read or written. Its `Display` is a message for the user.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{}", in_plain_words(.0))]
    Io(#[from] io::Error),
    #[error("the limit for a file is {} MiB", disk::LARGEST_FILE >> 20)]
    TooLarge,
    #[error("the file is read-only")]
    ReadOnly,
    #[error("its folder is not there")]
    NoFolder,
    #[error("this is not an ordinary file")]
    NotAFile,
    #[error("another program has changed the file since it was read")]
    Changed,
    #[error("another program is holding the file; close it there, and try again")]
    Held,
    #[error("the file that is there is too large to keep as an earlier version")]
    TooLargeToKeep,
    #[error("the file that is there is left alone, since no earlier version can be kept ({0})")]
    NotKept(Box<FileError>),
    #[error("that would replace a campaign or a character; choose another name")]
    WouldReplaceOurs,
    #[error("this folder is for Bigtop’s own copies, which it deletes; choose another")]
    OwnFolder,
    #[error("the file that is there is from a newer Bigtop, and is left alone")]
    WouldReplaceNewer,
    #[error("line {line} is not UTF-8 text; save the file as UTF-8")]
    NotText { line: usize },
    #[error("the file is empty")]
    Empty,
    #[error("the file is cut short at line {line}")]
    CutShort { line: usize },
    #[error("this is not a Bigtop campaign, which has \"format\": \"bigtop\" and a \"version\"")]
    NotACampaign,
    #[error("this is format version {0}, from a newer Bigtop; update Bigtop to open it")]
    Newer(i32),
    #[error("the limit is {limit} {what}, and this has {found}")]
    TooMany { what: &'static str, limit: usize, found: usize },
    /// Each mistake with its line or its path.
    #[error("{}", .0.join("\n"))]
    Mistakes(Vec<String>),
}

fn in_plain_words(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file".into(),
        ErrorKind::IsADirectory => "this is a folder".into(),
        ErrorKind::PermissionDenied => "you do not have permission".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        _ => error.to_string(),
    }
}

impl Cause {
    pub(crate) fn at(self, path: &Path) -> FileError {
        FileError { path: path.into(), cause: self }
    }
}

/// Where this user's recovery copies, earlier versions and crash log go.
pub(crate) fn own_folder() -> PathBuf {
    const NAME: &str = "bigtop";
    let usual = || Some(directories::ProjectDirs::from("", "", NAME)?.data_local_dir().into());
    chosen_folder().or_else(usual).unwrap_or_else(|| std::env::temp_dir().join(NAME))
}

/// The [`own_folder`], if the user has named one.
pub(crate) fn chosen_folder() -> Option<PathBuf> {
    std::env::var_os("BIGTOP_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

pub(crate) fn load(path: &Path) -> Result<Loaded, FileError> {
    let (text, lacks_changes) = recovery::read_with_changes(path)?;
    let mut loaded = format::parse(&text).map_err(|cause| cause.at(path))?;
    loaded.warnings.extend(lacks_changes.then(|| Recovered::LACKS_CHANGES.into()));
    Ok(loaded)
}

pub(crate) fn sample() -> Campaign {
    format::parse(include_str!("../../assets/sample.bigtop")).expect("the sample is valid").campaign
}

/// A file name made of a user's text, safe on every system.
pub(crate) fn file_name(title: &str, extension: &str) -> String {
    const LONGEST_STEM: usize = 120;
    // In bytes, which is how most disks limit a name.
    let title = &title[..title.floor_char_boundary(LONGEST_STEM)];
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: " " };
    let stem = sanitize_filename::sanitize_with_options(title, options);
    let stem = stem.trim_matches([' ', '.', '-']);
    format!("{}.{extension}", if stem.is_empty() { "Untitled" } else { stem })
}

impl Campaign {
    /// Reads a campaign file, and returns it with any warnings about what it holds.
    pub(crate) fn load(path: impl AsRef<Path>) -> Result<(Self, Vec<String>), FileError> {
        load(path.as_ref()).map(|Loaded { campaign, warnings }| (campaign, warnings))
    }
}
