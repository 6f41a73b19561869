//! Reading files and folders.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Cause, FileError};

pub(super) const LARGEST_FILE: usize = 32 << 20;

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|cause| cause.at(path))
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_FILE { Err(Cause::TooLarge) } else { Ok(bytes) }
}

pub(super) fn decode(bytes: &[u8]) -> Result<String, Cause> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let sound = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        return Err(Cause::NotText { line: sound.count() + 1 });
    }
    Ok(text.into_owned())
}

/// Where `path` leads through any symlinks, even if no file is there.
pub(super) fn resolve(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path)
}

/// Windows locks a file only if it is open for reading or writing: appending is not enough.
pub(super) fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Whatever is in `folder`: nothing, if it cannot be read.
pub(super) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Removes the files in `folder` that are `ours` by name and older than `age`, as far as it can.
pub(super) fn clear_old(folder: &Path, age: Duration, ours: impl Fn(&str) -> bool) {
    for file in entries(folder) {
        let is_ours = file.file_name().and_then(|name| name.to_str()).is_some_and(&ours);
        let idle = || file.symlink_metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_ours && idle().is_some_and(|idle| idle > age) {
            // One that is still open somewhere goes another time.
            let _ = fs::remove_file(&file);
        }
    }
}
