//! Our own character file: one performer, exactly as a campaign holds them.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::json;

use super::{ImportError, Node};
use crate::{
    campaign::{Arrival, Campaign, FORMAT_VERSION},
    rules::circus::Performer,
};

pub(super) const FORMAT: &str = "bigtop-character";

/// Refuses whatever importing would.
pub(crate) fn write(performer: &Performer) -> Result<String, ImportError> {
    let file = json!({ "format": FORMAT, "version": FORMAT_VERSION, "character": performer });
    let text = format!("{file:#}\n");
    super::read(&text).map(|_| text)
}

pub(super) fn read(root: Node<'_>) -> Result<Arrival, ImportError> {
    if root.required("version")? > FORMAT_VERSION {
        return Err(ImportError::Newer);
    }
    let mut left_out = Vec::new();
    let mut unknown = |key: serde_ignored::Path<'_>| {
        left_out.push(format!("The unknown key “{}”.", key.to_string().replace(".?", "")));
    };
    let character = serde_ignored::Deserializer::new(root.at("character").0, &mut unknown);
    let performer: Performer = serde_path_to_error::deserialize(character)
        .map_err(|error| ImportError::Mistake(format!("in the character, {error}")))?;

    // A campaign of one puts the character through the checks of a campaign file.
    let mut alone = Campaign { performers: vec![Arc::new(performer)], ..Campaign::default() };
    if let Some(error) = alone.errors().first() {
        return Err(ImportError::Mistake(error.replace("performers[0]", "character")));
    }
    left_out.extend(alone.repair());
    let performer = Arc::unwrap_or_clone(alone.performers.remove(0));
    Ok(Arrival {
        level: performer.level.get(),
        performer,
        source: "Bigtop",
        is_whole: true,
        left_out,
        conceded: BTreeSet::new(),
    })
}
