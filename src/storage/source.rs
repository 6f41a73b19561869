//! Knowing whether a file is still as the app last saw it.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::disk;

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

/// Tells contents apart. Times would not do: sync tools touch files that they have not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    length: usize,
    checksum: u32,
}

impl Fingerprint {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len(), checksum: crc32fast::hash(bytes) }
    }

    fn of_file(path: &Path) -> Option<Self> {
        // Reading a pipe or a device could go on for ever.
        if !path.is_file() {
            return None;
        }
        disk::read_bytes(path).ok().map(|bytes| Self::of(&bytes))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:x}{:08x}", self.length, self.checksum)
    }
}

/// A campaign's file, and what it held when the app last read or wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// `None` if nothing could be read there.
    pub(super) seen: Option<Fingerprint>,
    /// For a file that is not there yet: the one that it is to be as private as.
    #[serde(skip)]
    pub(super) copy_of: Option<PathBuf>,
    /// Whether what it holds is other work than the campaign's own past.
    #[serde(skip)]
    pub(super) holds_other_work: bool,
}

/// How a file compares with what the app last read or wrote there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileState {
    AsSeen,
    Changed,
    Gone,
}

impl Source {
    /// The file as it is now, for a user who has agreed to replace it.
    pub(crate) fn as_found(path: PathBuf) -> Self {
        Self { holds_other_work: true, ..Self::own(path) }
    }

    /// The campaign's own file, as it is now.
    pub(crate) fn own(path: PathBuf) -> Self {
        Self { seen: Fingerprint::of_file(&path), path, copy_of: None, holds_other_work: false }
    }

    /// A copy of `original` that is not there yet.
    pub(crate) fn copy_of(original: PathBuf, path: PathBuf) -> Self {
        Self { path, seen: None, copy_of: Some(original), holds_other_work: false }
    }

    pub(super) fn holding(path: &Path, bytes: &[u8]) -> Self {
        let seen = Some(Fingerprint::of(bytes));
        Self { path: path.into(), seen, copy_of: None, holds_other_work: false }
    }

    /// Whether `other` leads to the same file.
    pub(crate) fn is_at(&self, other: &Path) -> bool {
        self.path.canonicalize().is_ok_and(|path| other.canonicalize().ok() == Some(path))
    }

    /// Looks at the file from another thread, and calls `wake` when there is news of it.
    /// It polls, since network drives and some sync tools send no notifications.
    pub(crate) fn watch(&self, wake: impl Fn() + Send + 'static) -> Watch {
        let (report, news) = channel();
        let (stop, stopped) = channel();
        let Self { path, seen, .. } = self.clone();
        thread::spawn(move || {
            let (mut previous, mut examined, mut reported) = (None, None, seen);
            while stopped.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                let file = fs::metadata(&path).ok().filter(fs::Metadata::is_file);
                let stamp = file.map(|file| (file.len(), file.modified().ok()));
                // A file that is being written or replaced is left until it has settled.
                let has_settled = previous.replace(stamp) == Some(stamp);
                if !has_settled || examined == Some(stamp) {
                    continue;
                }
                let found = Fingerprint::of_file(&path);
                let state = match (found, stamp) {
                    (None, None) => FileState::Gone,
                    // Another program may be holding it.
                    (None, Some((length, _))) if length <= disk::LARGEST_FILE as u64 => continue,
                    _ if found == seen => FileState::AsSeen,
                    _ => FileState::Changed,
                };
                if found != reported && report.send(state).is_ok() {
                    wake();
                }
                (examined, reported) = (Some(stamp), found);
            }
        });
        Watch { news, _stop: stop }
    }
}

/// An eye on a file, until it is dropped.
pub(crate) struct Watch {
    news: Receiver<FileState>,
    _stop: Sender<()>,
}

impl Watch {
    /// The state of the file, if it has changed since this was last asked.
    pub(crate) fn news(&self) -> Option<FileState> {
        self.news.try_iter().last()
    }
}
