//! The library on disk. It is one file, so that one rename replaces it: every entry's JSON, then
//! the index, then where the index starts.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tempfile::NamedTempFile;

use super::{Library, LibraryError, entry::Listing, packs::LARGEST_ENTRY};

const FOLDER: &str = "library";
const FILE: &str = "entries";
const UNFINISHED: &str = "unfinished-";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Index {
    /// By kind, and then by key.
    pub(super) listings: Vec<Listing>,
    /// The key of a name from before the remaster, and the id of what took its place.
    pub(super) renames: Vec<(String, String)>,
    pub(super) phrases: HashMap<String, String>,
    pub(super) skipped: usize,
    /// Those of the zip that are not JSON to their end.
    pub(super) broken_files: Vec<String>,
}

#[derive(Default)]
pub(super) struct Shelf {
    pub(super) index: Index,
    /// The places of the listings, in the order of their ids.
    pub(super) by_id: Vec<usize>,
    /// It stays open, and so readable, if another Bigtop replaces it.
    file: Option<Mutex<File>>,
}

impl Shelf {
    pub(super) fn open(own_folder: &Path) -> Result<Self, LibraryError> {
        let file = match File::open(own_folder.join(FOLDER).join(FILE)) {
            Err(error) if is_absent(&error) => return Ok(Self::default()),
            file => file?,
        };
        let index = read_index(&file).ok_or(LibraryError::DamagedCopy)?;
        Ok(Self::of(index, file))
    }

    fn of(index: Index, file: File) -> Self {
        let mut by_id: Vec<_> = (0..index.listings.len()).collect();
        by_id.sort_by_key(|&place| &index.listings[place].id);
        Self { index, by_id, file: Some(Mutex::new(file)) }
    }

    pub(super) fn remove(own_folder: &Path) -> Result<(), LibraryError> {
        match fs::remove_file(own_folder.join(FOLDER).join(FILE)) {
            Err(error) if is_absent(&error) => Ok(()),
            removed => Ok(removed?),
        }
    }

    pub(super) fn read(&self, (start, length): (u64, u32)) -> Result<Value, LibraryError> {
        let file = self.file.as_ref().ok_or(LibraryError::DamagedCopy)?;
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut json = vec![0; LARGEST_ENTRY.min(length.into()) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut json)?;
        serde_json::from_slice(&json).map_err(|_| LibraryError::DamagedCopy)
    }
}

fn is_absent(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn read_index(mut file: &File) -> Option<Index> {
    let mut start = [0; size_of::<u64>()];
    let end = file.seek(SeekFrom::End(-(start.len() as i64))).ok()?;
    file.read_exact(&mut start).ok()?;
    let start = file.seek(SeekFrom::Start(u64::from_le_bytes(start))).ok()?;
    serde_json::from_reader(BufReader::new(file.take(end.checked_sub(start)?))).ok()
}

/// A new shelf being filled, beside the old one.
pub(super) struct ShelfWriter {
    own_folder: PathBuf,
    file: BufWriter<NamedTempFile>,
    length: u64,
}

impl ShelfWriter {
    pub(super) fn new(own_folder: &Path) -> Result<Self, LibraryError> {
        let folder = own_folder.join(FOLDER);
        fs::create_dir_all(&folder)?;
        for left in fs::read_dir(&folder)?.flatten() {
            if left.file_name().to_string_lossy().starts_with(UNFINISHED) {
                // From a Bigtop that was killed. If it is held, it goes another time.
                let _ = fs::remove_file(left.path());
            }
        }
        let file = BufWriter::new(NamedTempFile::with_prefix_in(UNFINISHED, folder)?);
        Ok(Self { own_folder: own_folder.into(), file, length: 0 })
    }

    /// Returns the span that [`Shelf::read`] finds it by.
    pub(super) fn add(&mut self, json: &str) -> Result<(u64, u32), LibraryError> {
        let span = (self.length, json.len() as u32);
        self.file.write_all(json.as_bytes())?;
        self.length += json.len() as u64;
        Ok(span)
    }

    pub(super) fn finish(mut self, mut index: Index) -> Result<Unpacked, LibraryError> {
        index.listings.sort_by(|one, other| {
            (one.kind, &one.key, &one.id).cmp(&(other.kind, &other.key, &other.id))
        });
        // An adventure's pack repeats the creatures that it takes from a bestiary.
        index.listings.dedup_by(|one, other| {
            !one.id.is_empty()
                && (&one.id, &one.name, one.level) == (&other.id, &other.name, other.level)
        });
        serde_json::to_writer(&mut self.file, &index).map_err(std::io::Error::from)?;
        self.file.write_all(&self.length.to_le_bytes())?;
        let file = self.file.into_inner().map_err(|error| error.into_error())?;
        file.as_file().sync_all()?;
        Ok(Unpacked { own_folder: self.own_folder, file, index })
    }
}

/// A library that is ready to take the old one's place. Dropping it leaves no trace.
#[derive(Debug)]
pub(crate) struct Unpacked {
    own_folder: PathBuf,
    file: NamedTempFile,
    /// Reading it back would take seconds more, after the bar of progress has gone.
    index: Index,
}

impl Unpacked {
    pub(crate) fn keep(self) -> Result<Library, LibraryError> {
        // On Windows `persist` cannot replace a file that is open, and `fs::rename` can.
        let unfinished = self.file.into_temp_path().keep().map_err(|error| error.error)?;
        let kept = self.own_folder.join(FOLDER).join(FILE);
        fs::rename(unfinished, &kept)?;
        Ok(Library(Arc::new(Shelf::of(self.index, File::open(kept)?))))
    }
}
