//! The JSON files of a zip, within the limits on its size.

use std::{
    fs::File,
    io::{self, Read, Seek},
    path::Path,
};

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, ErrorKind, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use super::LibraryError;

pub(super) const LARGEST_ZIP: u64 = 256 << 20;
pub(super) const LARGEST_UNPACKED: u64 = 1 << 30;
const SIGNATURE: [u8; 2] = *b"PK";

pub(super) struct Zip {
    archive: ZipArchive<FileReader>,
    pub(super) files: Vec<ZippedFile>,
}

pub(super) struct ZippedFile {
    /// The folder that it is directly in. Whoever unpacks a zip and packs it again adds another.
    pub(super) folder: String,
    pub(super) name: String,
    /// As the zip claims. Reading any more than that fails.
    pub(super) size: u64,
    /// `None` if it has a password.
    method: Option<CompressionMethod>,
    place: ZipArchiveEntryWayfinder,
}

impl Zip {
    pub(super) fn open(path: &Path) -> Result<Self, LibraryError> {
        let facts = path.metadata()?;
        if facts.is_dir() {
            return Err(LibraryError::Folder);
        }
        if facts.len() > LARGEST_ZIP {
            return Err(LibraryError::TooLarge);
        }
        let (mut file, mut start) = (File::open(path)?, [0; SIGNATURE.len()]);
        if file.read_exact(&mut start).is_err() || start != SIGNATURE {
            return Err(LibraryError::NotAZip);
        }
        file.rewind()?;
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(file, &mut buffer)?;
        let (mut files, mut unpacked) = (Vec::new(), 0_u64);
        let mut records = archive.entries(&mut buffer);
        while let Some(record) = records.next_entry()? {
            let size = record.uncompressed_size_hint();
            unpacked = unpacked.saturating_add(size);
            if unpacked > LARGEST_UNPACKED {
                return Err(LibraryError::TooLargeUnpacked);
            }
            let path = String::from_utf8_lossy(record.file_path().as_bytes());
            let mut parts = path.rsplit(['/', '\\']).map(String::from);
            // macOS adds a `._NAME` beside each file.
            if let (Some(name), Some(folder)) = (parts.next(), parts.next())
                && name.ends_with(".json")
                && !name.starts_with('.')
            {
                let method = (!record.flags().is_encrypted()).then(|| record.compression_method());
                files.push(ZippedFile { folder, name, size, method, place: record.wayfinder() });
            }
        }
        Ok(Self { archive, files })
    }

    pub(super) fn contents(&self, file: &ZippedFile) -> Result<impl Read, LibraryError> {
        let entry = self.archive.get_entry(file.place)?;
        let bytes: Box<dyn Read> = match file.method {
            Some(CompressionMethod::STORE) => Box::new(entry.reader()),
            Some(CompressionMethod::DEFLATE) => Box::new(DeflateDecoder::new(entry.reader())),
            _ => return Err(LibraryError::Unusual),
        };
        Ok(entry.verifying_reader(bytes))
    }
}

impl ZippedFile {
    /// Why its contents could not be read.
    pub(super) fn fault(&self, error: &io::Error) -> LibraryError {
        let cause = error.get_ref().and_then(|cause| cause.downcast_ref::<rawzip::Error>());
        match cause.map(rawzip::Error::kind) {
            Some(ErrorKind::InvalidSize { expected, actual }) if actual > expected => {
                LibraryError::LargerThanClaimed(self.name.clone())
            }
            _ => LibraryError::Damaged(format!("in {}", self.name)),
        }
    }
}

impl From<rawzip::Error> for LibraryError {
    fn from(error: rawzip::Error) -> Self {
        match error.kind() {
            ErrorKind::MissingEndOfCentralDirectory => Self::CutShort,
            _ => Self::Damaged("in its list of files".into()),
        }
    }
}
