//! Making a library from a zip's `packs` and `lang`. A pack is read an entry at a time, so memory
//! does not grow with it.

use std::{
    cell::Cell,
    collections::HashMap,
    fmt,
    io::{self, BufReader, Read},
    ops::ControlFlow,
    path::Path,
};

use serde::{
    Deserializer,
    de::{self, SeqAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

use super::{
    EntryKind, LibraryError, Unpacked,
    entry::Listing,
    renames,
    shelf::{Index, ShelfWriter},
    unzip::{Zip, ZippedFile},
};

pub(super) const MOST_ENTRIES: usize = 500_000;
/// The largest real one is a journal of 2 MB.
pub(super) const LARGEST_ENTRY: u64 = 8 << 20;
const MOST_BROKEN_NAMED: usize = 10;

/// Hears how much is done, from 0 to 1, and may stop the work.
type Progress<'a> = &'a dyn Fn(f32) -> ControlFlow<()>;

/// Reads `zip` into Bigtop's `own_folder`, beside any library that is there.
pub(crate) fn unpack(
    zip: &Path,
    own_folder: &Path,
    progress: Progress<'_>,
) -> Result<Unpacked, LibraryError> {
    let zip = Zip::open(zip)?;
    let wanted: Vec<_> =
        zip.files.iter().filter(|file| is_pack(file) || is_english(file)).collect();
    let meter = Meter {
        total: wanted.iter().map(|file| file.size).sum(),
        done: Cell::new(0),
        of_this_entry: Cell::new(0),
        progress,
    };
    let mut stock = Stock {
        shelf: ShelfWriter::new(own_folder)?,
        index: Index::default(),
        seen: 0,
        of_another_game: 0,
    };
    for file in wanted {
        let mut bytes = Metered { bytes: &mut zip.contents(file)?, file, meter: &meter };
        meter.of_this_entry.set(0);
        let is_whole = if is_pack(file) {
            stock.add_pack(&mut bytes)?
        } else {
            stock.add_phrases(&mut bytes)?
        };
        if !is_whole {
            // Only its checksum tells a damaged download from a file that was never JSON.
            bytes.skip_to_end()?;
            stock.index.skipped += 1;
            if stock.index.broken_files.len() < MOST_BROKEN_NAMED {
                stock.index.broken_files.push(file.name.clone());
            }
        }
    }
    let Stock { shelf, index, of_another_game, .. } = stock;
    if index.listings.is_empty() {
        return Err(LibraryError::NothingForUs);
    }
    if of_another_game * 2 > index.listings.len() {
        return Err(LibraryError::OtherGame);
    }
    shelf.finish(index)
}

fn is_pack(file: &ZippedFile) -> bool {
    file.folder == "packs" && !file.name.ends_with("_folders.json")
}

fn is_english(file: &ZippedFile) -> bool {
    file.folder == "lang" && (file.name == "en.json" || file.name.ends_with("-en.json"))
}

/// What has been read so far.
struct Stock {
    shelf: ShelfWriter,
    index: Index,
    seen: usize,
    of_another_game: usize,
}

impl Stock {
    /// Says whether all of it was a list in JSON.
    fn add_pack(&mut self, bytes: &mut Metered<'_>) -> Result<bool, LibraryError> {
        let (meter, mut failure) = (bytes.meter, None);
        let mut add = |json: &str| {
            meter.of_this_entry.set(0);
            failure = self.add_entry(json).err();
            failure.is_none()
        };
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(bytes));
        let read = json.deserialize_seq(EachEntry(&mut add)).and_then(|()| json.end());
        failure.map_or_else(|| is_whole(read), Err)
    }

    fn add_entry(&mut self, text: &str) -> Result<(), LibraryError> {
        self.seen += 1;
        if self.seen > MOST_ENTRIES {
            return Err(LibraryError::TooMany);
        }
        let json: Value = serde_json::from_str(text).unwrap_or_default();
        match json["type"].as_str().map(EntryKind::of_type) {
            Some(Some(kind)) => match Listing::of(&json, kind, self.shelf.add(text)?) {
                Some(listing) => {
                    self.of_another_game += usize::from(json["_stats"]["systemId"] == "sf2e");
                    self.index.listings.push(listing);
                }
                None => self.index.skipped += 1,
            },
            // A class, a deity or a macro.
            Some(None) => {}
            // A journal or a table.
            None if json["name"].is_string() && json["system"].is_null() => {
                self.index.renames.extend(renames::in_journal(&json));
            }
            None => self.index.skipped += 1,
        }
        Ok(())
    }

    fn add_phrases(&mut self, bytes: &mut Metered<'_>) -> Result<bool, LibraryError> {
        let json = serde_json::from_reader(BufReader::new(bytes));
        is_whole(json.map(|json| flatten("", json, &mut self.index.phrases)))
    }
}

/// A fault in the JSON loses the rest of one file. A fault below it loses the library.
fn is_whole(read: serde_json::Result<()>) -> Result<bool, LibraryError> {
    match read.map_err(|error| io::Error::from(error).downcast::<LibraryError>()) {
        Ok(()) => Ok(true),
        Err(Ok(failure)) => Err(failure),
        Err(Err(_)) => Ok(false),
    }
}

/// Puts each text under its whole path, as in `PF2E.NPC.Abilities.Glossary.Grab`.
fn flatten(path: &str, json: Value, phrases: &mut HashMap<String, String>) {
    const LONGEST_PATH: usize = 200;
    match json {
        _ if path.len() > LONGEST_PATH || phrases.len() > MOST_ENTRIES => {}
        Value::String(text) => drop(phrases.insert(path.trim_start_matches('.').into(), text)),
        Value::Object(fields) => {
            for (key, field) in fields {
                flatten(&format!("{path}.{key}"), field, phrases);
            }
        }
        _ => {}
    }
}

/// Hands on the text of each member of a list, for as long as that is wanted.
struct EachEntry<'a>(&'a mut dyn FnMut(&str) -> bool);

impl<'de> Visitor<'de> for EachEntry<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of entries")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(entry) = entries.next_element::<Box<RawValue>>()? {
            if !self.0(entry.get()) {
                return Err(de::Error::custom("no more is wanted"));
            }
        }
        Ok(())
    }
}

/// Counts the bytes of the whole zip as they are unpacked.
struct Meter<'a> {
    total: u64,
    done: Cell<u64>,
    of_this_entry: Cell<u64>,
    progress: Progress<'a>,
}

/// One file's bytes. An error that ends the whole work carries its [`LibraryError`].
struct Metered<'a> {
    bytes: &'a mut dyn Read,
    file: &'a ZippedFile,
    meter: &'a Meter<'a>,
}

impl Metered<'_> {
    fn fill(&mut self, buffer: &mut [u8]) -> Result<usize, LibraryError> {
        let Meter { total, done, progress, .. } = self.meter;
        let read = self.bytes.read(buffer).map_err(|error| self.file.fault(&error))?;
        done.update(|done| done + read as u64);
        match progress(done.get() as f32 / (*total).max(1) as f32) {
            ControlFlow::Continue(()) => Ok(read),
            ControlFlow::Break(()) => Err(LibraryError::Stopped),
        }
    }

    fn skip_to_end(&mut self) -> Result<(), LibraryError> {
        let mut buffer = vec![0; 1 << 16];
        while self.fill(&mut buffer)? > 0 {}
        Ok(())
    }
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.fill(buffer).map_err(io::Error::other)?;
        self.meter.of_this_entry.update(|bytes| bytes + read as u64);
        if self.meter.of_this_entry.get() > LARGEST_ENTRY {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(read)
    }
}
