//! The document: its parts, the edits that span them, and undo.
//!
//! A part is one key of the file, and owns the edits and guards that need no other part. The rest
//! are methods of [`Campaign`], in the folder of the part that they are mostly about.

mod books;
mod encounters;
mod exchange;
mod for_players;
mod history;
mod outlook;
mod party;
mod play;
mod reading;
mod shows;
mod spell_details;
#[cfg(test)]
mod tests;
mod troupe;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

pub use self::shows::ShowError;
use self::{
    books::Ledger,
    encounters::Encounters,
    play::Rewinds,
    troupe::{GmInjury, Roles},
};
pub(crate) use self::{
    books::{Balances, LedgerEntry, Posting, PostingSource},
    encounters::{EncounterId, Holder, Payee},
    exchange::{Arrival, Clash, Handout, SheetChange, SheetUpdate, Side, UNNAMED},
    for_players::{
        AudienceView, CueCard, FightView, Fighter, Happening, Playbill, Recap, Share, Slide,
        SlideKind,
    },
    history::History,
    play::{Change, Procedure},
    reading::{FORMAT_VERSION, Unchecked, from_json},
    shows::{GmChange, MOST_SHOWS, ResolvedShow, ShowCount, ShowId, ShowTask, Shows},
    troupe::{
        MOST_PERFORMERS, Pictured, Portrait, Portraits, Record, Troupe, initials, last_in_the_ring,
    },
};
use crate::rules::{
    Level, Score,
    casting::{CastingRules, Surroundings},
    circus::{HouseRules, PerformerId, Show},
    dice::RollLog,
    is_default,
    outlook::ShowsPerLevel,
    season::{Money, SeasonTables},
};

/// A circus with its troupe and its shows.
///
/// Cloning is cheap, since clones share every performer and show that neither has changed.
/// Its fields are the keys of the file, which is read as an [`Unchecked`].
#[derive(Clone, Debug, PartialEq, Eq, SmartDefault, Serialize, Deserialize)]
#[serde(default, expecting = "a campaign")]
pub(crate) struct Campaign {
    #[default = "Our circus"]
    pub(crate) name: String,
    /// Before the first show in the file.
    #[default(Score::new(1))]
    pub(crate) prestige: Score,
    /// Before the first show in the file.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gold: Money,
    /// Set by the GM, in place of the highest PC's level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) party_level: Option<Level>,
    /// Whether the NPC acts gain a level when the party does.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) acts_rise: bool,
    /// When the GM expects the party to gain a level, for the outlook.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) level_ups: BTreeSet<ShowCount>,
    /// The outlook's pace where none of those is ahead, if the GM has set one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shows_per_level: Option<ShowsPerLevel>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) circus_rules: HouseRules,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) casting_rules: CastingRules,
    /// Whether every roll asks for the faces of real dice.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) my_dice: bool,
    /// Whether each rolls real dice on show night, where that is not left to `my_dice`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) own_dice: BTreeMap<PerformerId, bool>,
    /// Whether a show plays on by its plan after each move, as far as a player's next.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) npcs_play_themselves: bool,
    /// Whether what the players see and hold leaves DCs out.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hide_dcs: bool,
    #[serde(rename = "performers")]
    pub(crate) troupe: Troupe,
    #[serde(rename = "custom_roles", skip_serializing_if = "is_default")]
    pub(crate) roles: Roles,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tables: SeasonTables,
    pub(crate) shows: Shows,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ledger: Ledger,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gm_injuries: Vec<GmInjury>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) encounters: Encounters,
    /// Whether encounters bring no XP.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) levels_by_story: bool,
    /// The elements that all shamans share.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) surroundings: Surroundings,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) log: RollLog,
    #[serde(skip)]
    pub(crate) rewinds: Rewinds,
    /// In a character file, how the GM handed it out.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) handed_out: Option<Handout>,
    /// Each character's file as it last came back from their player.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) returned: BTreeMap<PerformerId, Handout>,
    /// Last, to be out of the way of someone who reads the file.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) portraits: Portraits,
}

impl Campaign {
    /// A circus with no performers yet, and its first show.
    pub(crate) fn founded() -> Self {
        Self { shows: vec![Show::first()].into(), ..Self::default() }
    }
}

/// `stem`, or `stem 2` and so on: the first that is not `taken`.
fn unused_name(stem: &str, separator: char, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    let mut candidates = std::iter::once(stem.to_owned()).chain(numbered);
    candidates.find(|name| !taken(name)).expect("the numbers never run out")
}
