//! The PDFs that are handed to the system's viewer.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use jiff::ZonedDateTime;

use super::{FileError, disk, file_name, write_own};

const MARK: &str = " (printed ";
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone)]
pub(crate) struct Prints {
    folder: PathBuf,
}

impl Prints {
    pub(crate) fn within(own_folder: &Path) -> Self {
        Self { folder: own_folder.join("printed") }
    }

    /// Where the viewer can read. On Linux it may be a Snap or a Flatpak, which sees neither hidden
    /// folders nor the system's temporary one.
    pub(crate) fn for_the_viewer(own_folder: &Path) -> Self {
        match directories::UserDirs::new() {
            Some(user) if cfg!(target_os = "linux") => Self {
                folder: user.download_dir().unwrap_or(user.home_dir()).join("Bigtop prints"),
            },
            _ => Self::within(own_folder),
        }
    }

    /// Each gets a name of its own, since a viewer may still hold the last. Old ones are cleared.
    pub(crate) fn add(&self, title: &str, pdf: &[u8]) -> Result<PathBuf, FileError> {
        disk::clear_old(&self.folder, KEPT_FOR, |name| {
            name.contains(MARK) && name.ends_with(").pdf")
        });
        let (stem, now) = (file_name(title, ""), ZonedDateTime::now());
        let numbered = |number: u32| {
            let (stem, day) = (stem.trim_end_matches('.'), now.date());
            self.folder.join(format!("{stem}{MARK}{day}, {number}).pdf"))
        };
        let file = (1..).map(numbered).find(|file| !file.exists());
        let file = file.expect("the numbers never run out");
        write_own(&file, pdf)?;
        Ok(file)
    }
}

#[cfg(test)]
mod tests {
    use std::{fs::File, time::SystemTime};

    use super::*;

    #[test]
    fn each_print_has_its_own_file_and_only_old_prints_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let prints = Prints::within(folder.path());
        let [old, recent] = [(); 2].map(|()| prints.add("Opening night", b"").unwrap());
        assert_ne!(old, recent);
        let kept_by_hand = old.with_file_name("Opening night.pdf");
        for file in [&old, &kept_by_hand] {
            File::create(file).unwrap().set_modified(SystemTime::now() - 2 * KEPT_FOR).unwrap();
        }
        prints.add("Matinée", b"").unwrap();
        assert_eq!([old, recent, kept_by_hand].map(|file| file.exists()), [false, true, true]);
    }
}
