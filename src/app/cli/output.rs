//! Where `-o` leads.

use std::path::{Path, PathBuf};

use super::CommandResult;
use crate::{
    campaign::Campaign,
    storage::{self, Archive, Source},
};

pub(super) struct Output {
    archive: Archive,
    path: PathBuf,
    /// The command's own campaign as it was before the work began, if the output replaces that.
    input: Option<Source>,
}

impl Output {
    /// Call it before `input` is read, so that any change to it after that is noticed.
    pub(super) fn new(input: &Path, path: &Path) -> Self {
        Self {
            archive: Archive::new(&storage::own_folder()),
            path: path.into(),
            input: Some(Source::own(path.into())).filter(|source| source.is_at(input)),
        }
    }

    pub(super) fn save(self, campaign: &Campaign) -> CommandResult {
        let source = self.input.unwrap_or_else(|| Source::as_found(self.path));
        self.archive.save(campaign, &source)?;
        Ok(())
    }

    /// For anything but a campaign.
    pub(super) fn write(self, bytes: &[u8]) -> CommandResult {
        Ok(self.archive.export(&self.path, bytes)?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_made_while_a_command_works_on_its_own_file_is_not_undone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("circus.bigtop");
        fs::write(&file, "as it was read").unwrap();
        let output = Output { archive: Archive::new(folder.path()), ..Output::new(&file, &file) };
        fs::write(&file, "with an import").unwrap();
        let refusal = output.save(&Campaign::default()).unwrap_err().to_string();
        assert!(refusal.contains("another program has changed the file"), "{refusal}");
        assert_eq!(fs::read_to_string(file).unwrap(), "with an import");
    }
}
