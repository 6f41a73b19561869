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
}

impl Source {
    /// The file as it is now, for a user who has agreed to replace it.
    pub(crate) fn as_found(path: PathBuf) -> Self {
        Self { seen: Fingerprint::of_file(&path), path }
    }

    /// A file that is not there yet.
    pub(crate) fn vacant(path: PathBuf) -> Self {
        Self { path, seen: None }
    }

    /// Looks at the file from another thread, and calls `wake` when it holds something new.
    /// It polls, since network drives and some sync tools send no notifications.
    pub(crate) fn watch(&self, wake: impl Fn() + Send + 'static) -> Watch {
        let (report, changes) = channel();
        let (stop, stopped) = channel();
        let Self { path, seen } = self.clone();
        thread::spawn(move || {
            let (mut previous, mut examined, mut reported) = (None, None, seen);
            while stopped.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                let stamp = fs::metadata(&path).ok().map(|file| (file.len(), file.modified().ok()));
                // A file that is still being written is left until it has settled.
                if stamp.is_some() && stamp == previous && stamp != examined {
                    examined = stamp;
                    let found = Fingerprint::of_file(&path).or(reported);
                    if found != reported && found != seen && report.send(()).is_ok() {
                        wake();
                    }
                    reported = found;
                }
                previous = stamp;
            }
        });
        Watch { changes, _stop: stop }
    }
}

/// An eye on a file, until it is dropped.
pub(crate) struct Watch {
    changes: Receiver<()>,
    _stop: Sender<()>,
}

impl Watch {
    /// Whether the file has changed since this was last asked.
    pub(crate) fn has_news(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
