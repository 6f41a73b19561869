//! Taking in a campaign from a file.

mod integrity;
mod migration;
mod warnings;

use std::sync::Arc;

use serde::Deserialize;

use super::{Campaign, Handout};
use crate::rules::circus::Performer;

/// Of the campaign file and the character file. An older one is read as this, and then migrated.
pub(crate) const FORMAT_VERSION: i32 = 3;

/// Reads JSON, and tells `unknown` of each key that nothing takes. Every sheet is read through this,
/// since each kind of deserializer would compile the reading of all its fields again.
pub(crate) fn from_json<'a, T: Deserialize<'a>>(
    text: &'a str,
    mut unknown: &mut dyn FnMut(serde_ignored::Path<'_>),
) -> Result<T, serde_path_to_error::Error<serde_json::Error>> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(
        &mut json,
        &mut unknown,
    ))?;
    let at_the_top =
        |error| serde_path_to_error::Error::new(serde_path_to_error::Track::new().path(), error);
    json.end().map(|()| value).map_err(at_the_top)
}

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
        let handed_out = handed_out.unwrap_or_else(|| Handout::unstamped(Arc::clone(&character)));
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
        campaign.refresh_standing();
        Ok((campaign, warnings))
    }
}
