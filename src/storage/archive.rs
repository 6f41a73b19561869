//! The one way to a user's files, which keeps a copy of what each has held.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use jiff::{Timestamp, tz::TimeZone};

use super::{
    Cause, EXTENSION, FileError, Loaded, Recovered, Source, disk,
    format::{self, Kind},
    recovery,
    source::Fingerprint,
    writing::{self, Access},
};
use crate::campaign::Campaign;

const FOLDER: &str = "versions";
const LOCK: &str = "writing.lock";
const LATEST_KEPT: usize = 20;
/// Beyond the latest, the last of each day stays, so one evening's saves cannot push out a month.
const DAYS_KEPT: usize = 10;

/// The earlier versions of every campaign file. They are kept in the app's own folder, out of
/// reach of whatever befalls a synced one.
#[derive(Clone)]
pub(crate) struct Archive {
    own_folder: PathBuf,
}

/// What opening a file gives.
#[derive(Clone)]
pub(crate) enum Opened {
    File(Loaded, Source),
    /// A recovery copy or an earlier version. The app deletes those, so no one may work in one.
    OwnCopy(Recovered),
}

/// What a campaign file once held.
#[derive(Clone)]
pub(crate) struct Version {
    pub(crate) time: Timestamp,
    pub(crate) file: PathBuf,
}

impl Archive {
    pub(crate) fn new(own_folder: &Path) -> Self {
        Self { own_folder: own_folder.into() }
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Opened, FileError> {
        if self.is_own(path) {
            return recovery::read_unsaved(path).map(Opened::OwnCopy);
        }
        self.open_file(path).map(|(loaded, source)| Opened::File(loaded, source))
    }

    /// For a file that is to be saved again.
    pub(crate) fn open_file(&self, path: &Path) -> Result<(Loaded, Source), FileError> {
        let bytes = disk::read_bytes(path).map_err(|cause| cause.at(path))?;
        let loaded = disk::decode(&bytes).and_then(|text| format::parse(&text));
        let loaded = loaded.map_err(|cause| cause.at(path))?;
        self.try_to_keep(path, &bytes);
        Ok((loaded, Source::holding(path, &bytes)))
    }

    /// Refuses with [`Cause::Changed`] if the file holds something that `source` has not seen.
    pub(crate) fn save(&self, campaign: &Campaign, source: &Source) -> Result<Source, FileError> {
        let path = &source.path;
        let text = format::render_saved(campaign).map_err(|cause| cause.at(path))?;
        self.replace(source, text.as_bytes())?;
        self.try_to_keep(path, text.as_bytes());
        Ok(Source::holding(path, text.as_bytes()))
    }

    /// Keeps work that is about to be put aside unsaved, as an earlier version of `path`.
    pub(crate) fn keep_unsaved(&self, campaign: &Campaign, path: &Path) -> Result<(), FileError> {
        let text = format::render(campaign).map_err(|cause| cause.at(path))?;
        self.keep(path, text.as_bytes())
    }

    /// Writes a PDF, a spreadsheet or a player's file. It never replaces a campaign, and only a
    /// character replaces a character.
    pub(crate) fn export(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let source = Source::as_found(path.into());
        let old = self.replaceable(&source).map_err(|cause| cause.at(path))?;
        match old.and_then(|old| Kind::of_file(path, &old)) {
            Some(kind) if Kind::of(bytes) != Some(kind) => Err(Cause::WouldReplaceOurs.at(path)),
            _ => self.replace(&source, bytes),
        }
    }

    fn replace(&self, source: &Source, bytes: &[u8]) -> Result<(), FileError> {
        let path = &source.path;
        let _turn = self.take_turn();
        if let Some(old) = self.replaceable(source).map_err(|cause| cause.at(path))? {
            if source.holds_other_work && Kind::of_file(path, &old).is_some() {
                self.keep(path, &old).map_err(|error| Cause::NotKept(error.into()).at(path))?;
            } else {
                self.try_to_keep(path, &old);
            }
        }
        writing::replace(path, bytes, Access::Like(source.copy_of.as_ref().unwrap_or(path)))
    }

    /// What the file holds, if there is one, or why it must stay.
    fn replaceable(&self, source: &Source) -> Result<Option<Vec<u8>>, Cause> {
        if self.is_own(&source.path) {
            return Err(Cause::OwnFolder);
        }
        match fs::metadata(&source.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(file) if !file.is_file() => return Err(Cause::NotAFile),
            _ => {}
        }
        match disk::read_bytes(&source.path) {
            Ok(old) if format::is_newer(&old) => Err(Cause::WouldReplaceNewer),
            Ok(old) if Some(Fingerprint::of(&old)) != source.seen => Err(Cause::Changed),
            Ok(old) => Ok(Some(old)),
            Err(Cause::TooLarge) => Err(Cause::TooLargeToKeep),
            Err(cause) => Err(cause),
        }
    }

    /// Keeps this user's other windows and commands from writing between a look at a file and its
    /// replacement. Where no lock can be had, the save goes on without one.
    fn take_turn(&self) -> Option<Turn> {
        fs::create_dir_all(&self.own_folder).ok()?;
        let lock = disk::open_to_lock(&self.own_folder.join(LOCK)).ok()?;
        lock.lock().ok()?;
        Some(Turn(lock))
    }

    fn is_own(&self, path: &Path) -> bool {
        let path = disk::resolve(path);
        let mut folders = [FOLDER, recovery::FOLDER].into_iter();
        folders.any(|name| {
            self.own_folder.join(name).canonicalize().is_ok_and(|own| path.starts_with(own))
        })
    }

    /// The versions of `path` that can be read, the latest first.
    pub(crate) fn readable(&self, path: &Path) -> impl Iterator<Item = (Version, Campaign)> {
        versions(&self.shelf(path)).into_iter().filter_map(|version| {
            let campaign = super::load(&version.file).ok()?.campaign;
            Some((version, campaign))
        })
    }

    /// Records that `path` holds `bytes`.
    fn keep(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let extension = path.extension().and_then(|extension| extension.to_str());
        shelve(&self.shelf(path), bytes, extension.unwrap_or(EXTENSION))
    }

    /// A full or missing archive must not stop a campaign from being opened, or saved over itself.
    fn try_to_keep(&self, path: &Path, bytes: &[u8]) {
        if let Err(error) = self.keep(path, bytes) {
            log::warn!("No earlier version was kept: {error}");
        }
    }

    /// The folder for one file's versions, named so that a person can find it.
    fn shelf(&self, path: &Path) -> PathBuf {
        let path = disk::resolve(path);
        let name = slug::slugify(path.file_stem().unwrap_or_default().to_string_lossy());
        let place = crc32fast::hash(path.as_os_str().as_encoded_bytes());
        self.own_folder.join(FOLDER).join(format!("{name:.40}-{place:08x}"))
    }
}

/// The lock on writing, until it is dropped.
struct Turn(File);

impl Drop for Turn {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is starting shares the file.
        let _ = self.0.unlock();
    }
}

fn shelve(shelf: &Path, bytes: &[u8], extension: &str) -> Result<(), FileError> {
    let ending = format!("-{}.{extension:.10}", Fingerprint::of(bytes));
    let latest = versions(shelf).into_iter().next();
    if latest.as_ref().is_some_and(|latest| latest.file.to_string_lossy().ends_with(&ending)) {
        return Ok(());
    }
    // The order has to hold even when the clock is put back.
    let earliest = latest.map_or(0, |latest| latest.time.as_millisecond() + 1);
    let time = Timestamp::now().as_millisecond().max(earliest);
    writing::write_own(&shelf.join(format!("{time}{ending}")), bytes)?;
    for old in surplus(&versions(shelf), &TimeZone::system()) {
        // One that is open somewhere goes another time.
        let _ = fs::remove_file(&old.file);
    }
    Ok(())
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
    fn whatever_is_replaced_is_kept_and_a_newer_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (archive, file) = (Archive::new(folder.path()), folder.path().join("show.pdf"));
        fs::write(&file, "precious").unwrap();
        archive.export(&file, b"new").unwrap();
        let kept = versions(&archive.shelf(&file)).remove(0).file;
        assert_eq!(fs::read_to_string(&kept).unwrap(), "precious");
        assert!(matches!(archive.export(&kept, b"").unwrap_err().cause, Cause::OwnFolder));

        for format in ["bigtop", "bigtop-character"] {
            let newer = format!("\u{feff}{{ \"version\": 99, \"format\": \"{format}\" }}");
            fs::write(&file, &newer).unwrap();
            let saved = archive.save(&Campaign::default(), &Source::as_found(file.clone()));
            for error in [saved.unwrap_err(), archive.export(&file, b"").unwrap_err()] {
                assert!(matches!(error.cause, Cause::WouldReplaceNewer));
            }
            assert_eq!(fs::read_to_string(&file).unwrap(), newer);
        }
    }

    #[test]
    fn an_export_replaces_no_campaign_and_only_a_character_replaces_a_character() {
        const CHARACTER: &str = r#"{ "format": "bigtop-character", "version": 1 }"#;
        let folder = tempfile::tempdir().unwrap();
        let archive = Archive::new(folder.path());
        for (name, old, new, is_written) in [
            ("circus.json", r#"{ "format": "bigtop", "version": 1 }"#, "%PDF", false),
            ("circus.json", r#"{ "format": "bigtop", "version": 1 }"#, CHARACTER, false),
            ("damaged.bigtop", r#"{ "format": "bigtop", "ver"#, "%PDF", false),
            ("pim.bigtop", CHARACTER, "%PDF", false),
            ("pim.bigtop", CHARACTER, &format!("{CHARACTER}\n"), true),
        ] {
            let file = folder.path().join(name);
            fs::write(&file, old).unwrap();
            assert_eq!(archive.export(&file, new.as_bytes()).is_ok(), is_written, "{name}");
            assert_eq!(fs::read_to_string(file).unwrap(), if is_written { new } else { old });
        }
    }

    #[test]
    fn with_no_room_for_versions_a_campaign_is_saved_over_itself_and_over_no_other() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FOLDER), "in the way").unwrap();
        let (archive, file) = (Archive::new(folder.path()), folder.path().join("circus.json"));
        let named = |name: &str| Campaign { name: name.into(), ..Campaign::default() };
        let own = archive.save(&named("First"), &Source::as_found(file.clone())).unwrap();
        archive.save(&named("Second"), &own).unwrap();
        archive.save(&named("Third"), &Source::own(file.clone())).unwrap();
        let refusal = archive.save(&named("Other"), &Source::as_found(file.clone())).unwrap_err();
        assert!(matches!(refusal.cause, Cause::NotKept(_)));
        assert_eq!(Campaign::load(file).unwrap().0.name, "Third");
    }

    #[cfg(unix)]
    #[test]
    fn the_versions_and_the_copy_of_a_private_file_are_private() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        let archive = Archive::new(folder.path());
        let [file, copy] = ["circus", "copy"].map(|name| folder.path().join(name));
        fs::write(&file, "secret").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        archive.save(&Campaign::default(), &Source::as_found(file.clone())).unwrap();
        archive.save(&Campaign::default(), &Source::copy_of(file.clone(), copy.clone())).unwrap();
        let kept = versions(&archive.shelf(&file)).into_iter().map(|version| version.file);
        let modes = kept.chain([copy]).map(|file| file.metadata().unwrap().permissions().mode());
        assert_eq!(modes.map(|mode| mode & 0o777).collect::<Vec<_>>(), [0o600; 3]);
    }

    #[test]
    fn saving_often_keeps_a_bounded_set_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let archive = Archive::new(folder.path());
        let mut source = Source::as_found(folder.path().join("circus.bigtop"));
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
