//! The one way to read a file, and the one way to write one.

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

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

/// Leaves either the old file or the whole new one, whatever happens.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        // The rename would replace a symlink, a device or a read-only file without a word.
        let target = resolve(path);
        match fs::symlink_metadata(&target) {
            Ok(old) if !old.is_file() => return Err(Cause::NotAFile),
            Ok(old) if old.permissions().readonly() => return Err(Cause::ReadOnly),
            _ => {}
        }
        let mut file = AtomicWriteFile::open(target).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => Cause::NoFolder,
            _ => error.into(),
        })?;
        file.write_all(bytes)?;
        Ok(file.commit()?)
    };
    write().map_err(|cause| cause.at(path))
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

/// Whatever is in `folder`: nothing, if it cannot be read.
pub(super) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn writing_keeps_a_symlink_and_the_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        write_atomically(&link, b"through a link to nothing").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        write_atomically(&link, b"new").unwrap();

        assert!(link.is_symlink());
        assert_eq!(read_text(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(entries(folder.path()).count(), 2);
    }

    #[test]
    fn what_is_not_a_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let circle = folder.path().join("circle");
        symlink("circle", &circle).unwrap();
        for path in [folder.path(), &circle] {
            assert!(matches!(write_atomically(path, b"").unwrap_err().cause, Cause::NotAFile));
        }
    }
}
