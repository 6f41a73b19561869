//! Replacing a file whole, on disks that do not offer everything.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
    thread,
    time::Duration,
};

use tempfile::NamedTempFile;

use super::{Cause, FileError, disk, permissions};

const TEMPORARY: (&str, &str) = (".bigtop-", ".tmp");
/// A temporary file that has not been written for so long was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);
/// The pauses between tries at a rename, in milliseconds.
const PAUSES: [u64; 7] = [10, 20, 50, 100, 200, 400, 800];

/// Who may read a file that is written.
#[derive(Clone, Copy)]
pub(super) enum Access<'a> {
    /// Whoever may read this file, or any new one if it is not there.
    Like(&'a Path),
    OwnerOnly,
}

/// Writes one of the app's own files, making its folder if need be. A user's file is written
/// through the [`super::Archive`].
pub(crate) fn write_own(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| Cause::Io(error).at(folder))?;
    }
    replace(path, bytes, Access::OwnerOnly)
}

/// Leaves either the old file or the whole new one, whatever happens.
pub(super) fn replace(path: &Path, bytes: &[u8], access: Access<'_>) -> Result<(), FileError> {
    SYSTEM.replace(path, bytes, access).map_err(|cause| cause.at(path))
}

/// The calls that some disks refuse, and that a test therefore replaces.
struct Calls {
    copy_access: fn(&Path, &NamedTempFile) -> io::Result<()>,
    sync: fn(&File) -> io::Result<()>,
    rename: fn(tempfile::TempPath, &Path) -> Result<(), tempfile::PathPersistError>,
}

const SYSTEM: Calls = Calls {
    copy_access: permissions::copy,
    sync: File::sync_all,
    rename: |file, target| file.persist(target),
};

impl Calls {
    fn replace(&self, path: &Path, bytes: &[u8], access: Access<'_>) -> Result<(), Cause> {
        // The rename would replace a symlink, a device or a read-only file without a word.
        let target = disk::resolve(path);
        match fs::symlink_metadata(&target) {
            Ok(old) if !old.is_file() => return Err(Cause::NotAFile),
            Ok(old) if old.permissions().readonly() => return Err(Cause::ReadOnly),
            _ => {}
        }
        let folder = target.parent().ok_or(Cause::NotAFile)?;
        let mut file = temporary_file(folder, access)?;
        if let Access::Like(model) = access {
            // A share may have no owners or modes, and the file is no more open than its model.
            let _ = (self.copy_access)(&disk::resolve(model), &file);
        }
        file.as_file_mut().write_all(bytes)?;
        if let Err(error) = (self.sync)(file.as_file())
            && !is_unsupported(&error)
        {
            return Err(error.into());
        }
        self.rename_patiently(file.into_temp_path(), &target)?;
        // The file is in place by now. Windows and some shares cannot sync a folder.
        let _ = File::open(folder).and_then(|folder| (self.sync)(&folder));
        clear_abandoned(folder);
        Ok(())
    }

    /// A virus scanner or a sync tool holds a file for a moment after it has changed.
    fn rename_patiently(&self, mut file: tempfile::TempPath, target: &Path) -> Result<(), Cause> {
        let mut pauses = PAUSES.into_iter();
        loop {
            let Err(failure) = (self.rename)(file, target) else { return Ok(()) };
            if !is_held(&failure.error) {
                return Err(failure.error.into());
            }
            thread::sleep(Duration::from_millis(pauses.next().ok_or(Cause::Held)?));
            file = failure.path;
        }
    }
}

/// It is removed when dropped.
fn temporary_file(folder: &Path, access: Access<'_>) -> Result<NamedTempFile, Cause> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(match access {
            Access::Like(model) => fs::metadata(model).map_or(0o666, |model| model.mode() & 0o777),
            Access::OwnerOnly => 0o600,
        });
    }
    // Elsewhere a new file takes its access from its folder.
    #[cfg(not(unix))]
    let _ = access;
    let (prefix, suffix) = TEMPORARY;
    let made = tempfile::Builder::new()
        .prefix(prefix)
        .suffix(suffix)
        .make_in(folder, |path| options.open(path));
    made.map_err(|error| match error.kind() {
        ErrorKind::NotFound => Cause::NoFolder,
        _ => error.into(),
    })
}

/// Whether the disk lacks the call, as against having failed at it.
fn is_unsupported(error: &io::Error) -> bool {
    const WITHOUT_A_KIND: &[i32] = cfg_select! {
        // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
        windows => &[1, 50],
        // ENOTTY and ENOTSUP, from F_FULLFSYNC on a share.
        target_os = "macos" => &[25, 45],
        _ => &[],
    };
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| WITHOUT_A_KIND.contains(&code))
}

fn is_held(error: &io::Error) -> bool {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    let on_windows = cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    on_windows || error.kind() == ErrorKind::ResourceBusy
}

fn clear_abandoned(folder: &Path) {
    let (prefix, suffix) = TEMPORARY;
    disk::clear_old(folder, ABANDONED_AFTER, |name| {
        name.starts_with(prefix) && name.ends_with(suffix)
    });
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, time::SystemTime};

    use super::*;

    /// Replaces an old file, and returns the outcome with all that its folder then holds.
    fn replace_with(calls: Calls) -> (Result<(), String>, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("circus.bigtop");
        fs::write(&file, "old").unwrap();
        let outcome = calls.replace(&file, b"new", Access::Like(&file));
        let contents = disk::entries(folder.path()).map(|file| fs::read_to_string(file).unwrap());
        (outcome.map_err(|cause| cause.to_string()), contents.collect())
    }

    #[test]
    fn a_disk_without_modes_or_syncing_is_written_all_the_same() {
        let disks = [
            Calls { copy_access: |_, _| Err(ErrorKind::Unsupported.into()), ..SYSTEM },
            Calls { sync: |_| Err(ErrorKind::Unsupported.into()), ..SYSTEM },
            Calls { sync: |_| Err(ErrorKind::InvalidInput.into()), ..SYSTEM },
        ];
        for calls in disks {
            assert_eq!(replace_with(calls), (Ok(()), vec!["new".into()]));
        }
    }

    #[test]
    fn a_sync_that_fails_leaves_the_old_file_alone() {
        let full = Calls { sync: |_| Err(ErrorKind::StorageFull.into()), ..SYSTEM };
        assert_eq!(replace_with(full), (Err("the disk is full".into()), vec!["old".into()]));
    }

    #[test]
    fn a_file_that_is_held_is_tried_again_for_a_while() {
        thread_local!(static REFUSALS: Cell<usize> = const { Cell::new(0) });
        let held = || Calls {
            rename: |path, target| {
                let Some(left) = REFUSALS.get().checked_sub(1) else { return path.persist(target) };
                REFUSALS.set(left);
                Err(tempfile::PathPersistError { error: ErrorKind::ResourceBusy.into(), path })
            },
            ..SYSTEM
        };
        REFUSALS.set(3);
        assert_eq!(replace_with(held()), (Ok(()), vec!["new".into()]));
        REFUSALS.set(usize::MAX);
        assert_eq!(replace_with(held()), (Err(Cause::Held.to_string()), vec!["old".into()]));
    }

    #[cfg(windows)]
    #[test]
    fn a_scanner_that_lets_go_does_not_fail_the_save() {
        use std::os::windows::fs::OpenOptionsExt;

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("circus.bigtop");
        fs::write(&file, "old").unwrap();
        let scanner = File::options().read(true).share_mode(1).open(&file).unwrap();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(100));
            drop(scanner);
        });
        replace(&file, b"new", Access::Like(&file)).unwrap();
        assert_eq!(fs::read_to_string(file).unwrap(), "new");
    }

    #[test]
    fn what_a_killed_save_left_is_cleared_by_a_later_one() {
        let folder = tempfile::tempdir().unwrap();
        let [left, in_use, other] = [".bigtop-1.tmp", ".bigtop-2.tmp", "notes.tmp"].map(|name| {
            let path = folder.path().join(name);
            (File::create(&path).unwrap(), path)
        });
        for (file, _) in [&left, &other] {
            file.set_modified(SystemTime::now() - 2 * ABANDONED_AFTER).unwrap();
        }
        let paths = [left, in_use, other].map(|(_, path)| path);
        write_own(&folder.path().join("circus.bigtop"), b"").unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_folder_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        assert!(matches!(write_own(folder.path(), b"").unwrap_err().cause, Cause::NotAFile));
    }

    #[cfg(unix)]
    #[test]
    fn writing_keeps_a_symlink_and_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [file, link, circle] = ["file", "link", "circle"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        replace(&link, b"through a link to nothing", Access::Like(&link)).unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o660)).unwrap();
        replace(&link, b"new", Access::Like(&link)).unwrap();

        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o660);
        assert_eq!(disk::entries(folder.path()).count(), 2);

        symlink("circle", &circle).unwrap();
        assert!(matches!(write_own(&circle, b"").unwrap_err().cause, Cause::NotAFile));
    }
}
