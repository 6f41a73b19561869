//! All that other programs may do with a campaign.

use std::path::Path;

use crate::{
    FileError, ShowError, campaign,
    rules::{Odds, odds::Cancel},
};

/// A circus with its troupe and its shows. Cloning one is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Campaign(campaign::Campaign);

impl Campaign {
    /// Reads a campaign file, and returns it with any warnings about what it holds.
    ///
    /// # Errors
    /// If the file cannot be read, has a mistake, is past a limit or is from a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<(Self, Vec<String>), FileError> {
        campaign::Campaign::load(path).map(|(campaign, warnings)| (Self(campaign), warnings))
    }

    /// The circus's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The exact odds of the show with this name, or of the first one not yet performed. They
    /// count all that is still to be rolled: the event, the promotion and any recovery.
    ///
    /// # Errors
    /// If there is no such show, or its plan breaks the rules.
    pub fn odds(&self, show: Option<&str>) -> Result<Odds, ShowError> {
        self.0.odds(self.0.shows.find(show)?, &Cancel::default())
    }
}
