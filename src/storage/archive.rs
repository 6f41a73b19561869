//! Opening and saving that keep a copy of what the file has held.

use std::{
    cmp::Reverse,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use jiff::{Timestamp, tz::TimeZone};

use super::{Cause, EXTENSION, FileError, Loaded, Source, disk, format, source::Fingerprint};
use crate::campaign::Campaign;

const LATEST_KEPT: usize = 20;
/// Beyond the latest, the last of each day stays, so one evening's saves cannot push out a month.
const DAYS_KEPT: usize = 10;

/// The earlier versions of every campaign file. They are kept in the app's own folder, out of
/// reach of whatever befalls a synced one.
#[derive(Clone)]
pub(crate) struct Archive {
    folder: PathBuf,
}

/// What a campaign file once held.
#[derive(Clone)]
pub(crate) struct Version {
    pub(crate) time: Timestamp,
    pub(crate) file: PathBuf,
}

impl Archive {
    pub(crate) fn new(own_folder: &Path) -> Self {
        Self { folder: own_folder.join("versions") }
    }

    pub(crate) fn open(&self, path: &Path) -> Result<(Loaded, Source), FileError> {
        let bytes = disk::read_bytes(path).map_err(|cause| cause.at(path))?;
        let loaded = disk::decode(&bytes).and_then(|text| format::parse(&text));
        let loaded = loaded.map_err(|cause| cause.at(path))?;
        Ok((loaded, self.note(path, &bytes)))
    }

    /// Refuses with [`Cause::Changed`] if the file holds something that `source` has not seen.
    pub(crate) fn save(&self, campaign: &Campaign, source: &Source) -> Result<Source, FileError> {
        let path = &source.path;
        let bytes = format::render(campaign).map_err(|cause| cause.at(path))?;
        match disk::read_bytes(path) {
            Ok(old) if Some(Fingerprint::of(&old)) != source.seen => {
                return Err(Cause::Changed.at(path));
            }
            Ok(old) => drop(self.note(path, &old)),
            Err(Cause::Io(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(cause) => return Err(cause.at(path)),
        }
        disk::write_atomically(path, &bytes)?;
        Ok(self.note(path, &bytes))
    }

    /// The versions of `path` that can be read, the latest first.
    pub(crate) fn readable(&self, path: &Path) -> impl Iterator<Item = (Version, Campaign)> {
        versions(&self.shelf(path)).into_iter().filter_map(|version| {
            let campaign = super::load(&version.file).ok()?.campaign;
            Some((version, campaign))
        })
    }

    /// Records that `path` holds `bytes`. A full or missing archive must not stop a save.
    fn note(&self, path: &Path, bytes: &[u8]) -> Source {
        let fingerprint = Fingerprint::of(bytes);
        if let Err(error) = shelve(&self.shelf(path), bytes, fingerprint) {
            log::warn!("No earlier version was kept: {error}");
        }
        Source { path: path.into(), seen: Some(fingerprint) }
    }

    /// The folder for one file's versions, named so that a person can find it.
    fn shelf(&self, path: &Path) -> PathBuf {
        let path = disk::resolve(path);
        let name = slug::slugify(path.file_stem().unwrap_or_default().to_string_lossy());
        let place = crc32fast::hash(path.as_os_str().as_encoded_bytes());
        self.folder.join(format!("{name:.40}-{place:08x}"))
    }
}

fn shelve(shelf: &Path, bytes: &[u8], fingerprint: Fingerprint) -> Result<(), FileError> {
    let ending = format!("-{fingerprint}.{EXTENSION}");
    let latest = versions(shelf).into_iter().next();
    if latest.as_ref().is_some_and(|latest| latest.file.to_string_lossy().ends_with(&ending)) {
        return Ok(());
    }
    // The order has to hold even when the clock is put back.
    let earliest = latest.map_or(0, |latest| latest.time.as_millisecond() + 1);
    let time = Timestamp::now().as_millisecond().max(earliest);
    fs::create_dir_all(shelf).map_err(|error| Cause::Io(error).at(shelf))?;
    disk::write_atomically(&shelf.join(format!("{time}{ending}")), bytes)?;
    surplus(&versions(shelf), &TimeZone::system()).try_for_each(|old| {
        fs::remove_file(&old.file).map_err(|error| Cause::Io(error).at(&old.file))
    })
}

/// The latest first.
fn versions(shelf: &Path) -> Vec<Version> {
    let dated = |file: PathBuf| {
        let (time, _) = file.file_name()?.to_str()?.split_once('-')?;
        Some(Version { time: Timestamp::from_millisecond(time.parse().ok()?).ok()?, file })
    };
    let mut versions: Vec<_> = disk::entries(shelf).filter_map(dated).collect();
    versions.sort_by_key(|version| Reverse(version.time));
    versions
}

fn surplus<'a>(versions: &'a [Version], zone: &TimeZone) -> impl Iterator<Item = &'a Version> {
    let day = |version: &Version| version.time.to_zoned_datetime(zone.clone()).date();
    let older = versions.get(LATEST_KEPT..).unwrap_or_default();
    let days = older.chunk_by(move |one, other| day(one) == day(other));
    days.enumerate().flat_map(|(age, day)| day.iter().skip(usize::from(age < DAYS_KEPT)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_versions_stay_and_one_for_each_earlier_day() {
        const HOUR: i64 = 3600;
        let every_six_hours = (0..200).rev().map(|index| Version {
            time: Timestamp::from_second(index * 6 * HOUR).unwrap(),
            file: PathBuf::new(),
        });
        let versions: Vec<_> = every_six_hours.collect();
        let dropped: Vec<_> = surplus(&versions, &TimeZone::UTC).map(|old| old.time).collect();
        let kept = (0..200).filter(|&age| !dropped.contains(&versions[age].time));
        assert!(kept.eq((0..20).chain((20..60).step_by(4))));
    }

    #[test]
    fn saving_often_keeps_a_bounded_set_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let archive = Archive::new(folder.path());
        let mut source = Source::vacant(folder.path().join("circus.bigtop"));
        for number in (0..40).flat_map(|number| [number, number]) {
            let campaign = Campaign { name: number.to_string(), ..Campaign::default() };
            source = archive.save(&campaign, &source).unwrap();
        }
        let names: Vec<_> = archive.readable(&source.path).map(|(_, kept)| kept.name).collect();
        // One more if midnight has just passed.
        assert!((LATEST_KEPT + 1..=LATEST_KEPT + 2).contains(&names.len()), "{names:?}");
        assert!(names.into_iter().take(20).eq((20..40).rev().map(|number| number.to_string())));
    }
}
