//! Taking in a campaign from a file.

mod integrity;
mod warnings;

use std::sync::Arc;

use serde::Deserialize;

use super::{Campaign, Handout};
use crate::rules::circus::Performer;

/// Of the campaign file and the character file. An older one is read as this, and then migrated.
pub(crate) const FORMAT_VERSION: i32 = 2;

/// A campaign as it was written, with nothing checked yet.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Unchecked(Campaign);

impl Unchecked {
    /// A character file, from its parts. One from version 1 has only the `character`.
    pub(crate) fn character_file(
        character: Arc<Performer>,
        handed_out: Option<Handout>,
        table: Option<Self>,
    ) -> Self {
        let table = table.map(|Self(table)| table).unwrap_or_default();
        let handed_out = handed_out
            .unwrap_or_else(|| Handout { stamp: String::new(), character: Arc::clone(&character) });
        Self(Campaign { troupe: vec![character].into(), handed_out: Some(handed_out), ..table })
    }

    /// The campaign with the warnings about it, or else its errors.
    pub(crate) fn check(self) -> Result<(Campaign, Vec<String>), Vec<String>> {
        let Self(mut campaign) = self;
        let errors = campaign.errors();
        if !errors.is_empty() {
            return Err(errors);
        }
        // Before the migration, which takes note of the deeds that do not fit.
        let mut warnings = campaign.warnings();
        warnings.extend(campaign.repair());
        campaign.migrate();
        Ok((campaign, warnings))
    }
}
