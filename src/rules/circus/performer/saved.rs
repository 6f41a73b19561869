use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_with::rust::maps_duplicate_key_is_error;

use super::{Kind, LastImport, Performer, PerformerId, Trick, Wish};
use crate::rules::{
    Bonus, Check, Level,
    character::{Conditions, Creature, Sheet},
    is_default,
};

/// A performer's keys, with the creature's among them. `#[serde(flatten)]` would do that too, but
/// hides unknown keys and the place of an error.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a performer, with an id, a name, a kind and a level")]
pub(super) struct SavedPerformer {
    id: PerformerId,
    name: String,
    kind: Kind,
    level: Level,
    #[serde(default, skip_serializing_if = "is_default", with = "maps_duplicate_key_is_error")]
    modifiers: BTreeMap<Check, Bonus>,
    #[serde(default, skip_serializing_if = "is_default")]
    trick: Option<Trick>,
    #[serde(default, skip_serializing_if = "is_default")]
    wish: Option<Wish>,
    #[serde(rename = "notes", default, skip_serializing_if = "is_default")]
    gm_notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    player_notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    retired: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    conditions: Conditions,
    #[serde(default, skip_serializing_if = "is_default")]
    last_import: Option<Arc<LastImport>>,
    #[serde(default, skip_serializing_if = "is_default")]
    sheet: Option<Sheet>,
}

impl From<SavedPerformer> for Performer {
    fn from(saved: SavedPerformer) -> Self {
        let SavedPerformer {
            id,
            name,
            kind,
            level,
            modifiers,
            trick,
            wish,
            gm_notes,
            player_notes,
            retired,
            conditions,
            last_import,
            sheet,
        } = saved;
        let has_sheet = sheet.is_some();
        let mut sheet = sheet.unwrap_or_default();
        // Version 1 lists a spell once for each level.
        sheet.list_once();
        let creature = Arc::new(Creature { name, level, conditions, sheet });
        Self {
            id,
            kind,
            creature,
            has_sheet,
            modifiers,
            trick,
            wish,
            gm_notes,
            player_notes,
            retired,
            last_import,
        }
    }
}

impl From<Performer> for SavedPerformer {
    fn from(performer: Performer) -> Self {
        let Performer {
            id,
            kind,
            creature,
            has_sheet,
            modifiers,
            trick,
            wish,
            gm_notes,
            player_notes,
            retired,
            last_import,
        } = performer;
        let Creature { name, level, conditions, sheet } = Arc::unwrap_or_clone(creature);
        let sheet = has_sheet.then_some(sheet);
        Self {
            id,
            name,
            kind,
            level,
            modifiers,
            trick,
            wish,
            gm_notes,
            player_notes,
            retired,
            conditions,
            last_import,
            sheet,
        }
    }
}
