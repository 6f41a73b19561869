//! Character files, turned into our sheet.
//!
//! Other tools' formats change without notice, so they are read leniently, field by field. What a
//! file leaves open becomes a caveat on the sheet, never a silent guess.

mod draft;
mod filling;
mod foundry;
mod node;
mod pathbuilder;
mod published;
#[cfg(test)]
mod tests;

use self::node::Node;
pub(crate) use self::{
    filling::{
        BareName, add_entry, fill_in, fill_in_last_import, fill_with, known_item, known_weapon,
    },
    foundry::article,
};
use crate::{
    campaign::Arrival,
    library::Library,
    storage::{self, Kind},
};

/// The most feats, items or spells in one character.
const MOST_ENTRIES: usize = 2_000;
const MOST_VALUES: usize = 500_000;
const LARGEST_TEXT: usize = 16 << 20;

const HOW_TO_EXPORT: &str = "Bigtop reads a Pathbuilder 2e export (its menu → Export → Export \
    JSON), a Foundry VTT pf2e character or NPC (right-click the actor → Export Data), and its own \
    character files.";

/// Why a text is not a character. Its `Display` is a message for the user.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("this is not JSON ({0}). {HOW_TO_EXPORT}")]
    NotJson(#[from] serde_json::Error),
    #[error("this is not a character. {HOW_TO_EXPORT}")]
    Unknown,
    #[error("this is a whole campaign, which File → Open reads. {HOW_TO_EXPORT}")]
    Campaign,
    #[error(
        "this is a Wanderer’s Guide export, which Bigtop does not read. Build the character in \
        Pathbuilder 2e and use its Export JSON, or add a performer and enter the numbers on a full \
        sheet."
    )]
    WanderersGuide,
    #[error("Pathbuilder reports that this export failed; export the character again")]
    FailedExport,
    #[error(
        "this Foundry actor is of the type “{0}”; only characters, NPCs and hazards have sheets"
    )]
    OtherActor(String),
    #[error("{path}: expected {expected}")]
    Missing { path: String, expected: &'static str },
    #[error("the limit is {MOST_ENTRIES} entries in a list, such as feats, items or spells")]
    TooMany,
    #[error("the limit for a character is {} MiB and {MOST_VALUES} values", LARGEST_TEXT >> 20)]
    TooLarge,
    #[error("this actor has more rules than any character does, and too many to work out")]
    TooIntricate,
    #[error(transparent)]
    OwnFile(#[from] storage::Cause),
}

/// As a user with no library has it.
#[cfg(test)]
pub(crate) fn read(text: &str) -> Result<Arrival, ImportError> {
    read_with(text, &Library::default())
}

pub(crate) fn read_with(text: &str, library: &Library) -> Result<Arrival, ImportError> {
    // An export that was passed through a chat comes in a code fence.
    let fenced = text
        .trim()
        .strip_prefix("```")
        .map(|rest| rest.trim_start_matches("json").trim_end_matches('`'));
    let text = fenced.unwrap_or(text);
    if Kind::of(text.as_bytes()) == Some(Kind::Character) {
        return Ok(storage::read_arrival(text)?);
    }
    if text.len() > LARGEST_TEXT {
        return Err(ImportError::TooLarge);
    }
    let json: serde_json::Value = serde_json::from_str(text)?;
    let root = Node::new(&json);
    if root.at("format").is("bigtop") {
        return Err(ImportError::Campaign);
    }
    if !root.at("format").exists()
        && root.at("version").exists()
        && root.at("character.name").exists()
    {
        return Err(ImportError::WanderersGuide);
    }
    if root.size() > MOST_VALUES {
        return Err(ImportError::TooLarge);
    }
    if root.longest_list() > MOST_ENTRIES {
        return Err(ImportError::TooMany);
    }
    if root.at("success").flag() == Some(false) {
        return Err(ImportError::FailedExport);
    }
    let is_build =
        |node: &Node<'_>| node.at("abilities").exists() && node.at("proficiencies").exists();
    let Some(build) = [root.at("build"), root].into_iter().find(is_build) else {
        return foundry::read(root, library)?.finish();
    };
    let mut arrival = pathbuilder::read(build)?.finish()?;
    filling::fill_in_arrival(&mut arrival, library);
    Ok(arrival)
}
