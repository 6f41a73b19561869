//! Our own character file: one performer, exactly as a campaign holds them.

use std::sync::Arc;

use super::{ImportError, Node};
use crate::{
    campaign::{Arrival, CHARACTER_FORMAT, Campaign, FORMAT_VERSION},
    rules::circus::Performer,
};

pub(super) const FORMAT: &str = CHARACTER_FORMAT;

/// With only the character, as version 1 wrote it. Refuses whatever importing would.
#[cfg(test)]
pub(crate) fn write(performer: &Performer) -> Result<String, ImportError> {
    let file =
        serde_json::json!({ "format": FORMAT, "version": FORMAT_VERSION, "character": performer });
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
    let handed_out = serde_path_to_error::deserialize(root.at("handed_out").0)
        .map_err(|error| ImportError::Mistake(format!("in “handed_out”, {error}")))?;

    // A campaign of one puts the character through the checks of a campaign file.
    let mut alone = Campaign { troupe: vec![Arc::new(performer)].into(), ..Campaign::default() };
    if let Some(error) = alone.errors().first() {
        return Err(ImportError::Mistake(error.replace("performers[0]", "character")));
    }
    left_out.extend(alone.repair());
    let performer = Performer::clone(&alone.troupe[0]);
    Ok(Arrival {
        level: performer.level.get(),
        performer,
        source: "Bigtop",
        is_whole: true,
        handed_out,
        replaces_all: false,
        left_out,
        choices: Default::default(),
    })
}
