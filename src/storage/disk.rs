//! The one way to read a file, and the one way to write one.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use super::{Cause, FileError};

pub(super) const LARGEST_FILE: usize = 32 << 20;

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > LARGEST_FILE {
            return Err(Cause::TooLarge);
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed { Err(Cause::NotText) } else { Ok(text.into_owned()) }
    };
    read().map_err(|cause| cause.at(path))
}

/// Leaves either the old file or the whole new one, whatever happens.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        // The rename would replace a symlink, so go to what it points at.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| Cause::Io(error).at(path))
}
