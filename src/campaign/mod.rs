//! The document: roster, shows and house rules, and the edits and undo on it.

mod arrival;
mod audience;
mod books;
mod chat;
mod event_question;
mod gm_change;
mod guards;
mod handout;
mod highlights;
mod history;
mod injuries;
mod integrity;
mod migration;
mod nights;
mod on_paper;
mod outlook;
mod party;
mod planning;
mod playbill;
mod portraits;
mod procedure;
mod reading;
mod recap;
mod records;
mod reroll;
mod roster;
mod show_task;
mod shows;
mod spell_details;
#[cfg(test)]
mod tests;
mod tour;
mod warnings;
mod whose_dice;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::Serialize;

use self::reading::KnownVersion;
pub use self::shows::ShowError;
pub(crate) use self::{
    arrival::{Arrival, Clash, SheetChange, SheetUpdate, Side, UNNAMED},
    audience::{AudienceView, Slide, SlideKind},
    books::{LedgerEntry, Posting, PostingSource, ShowCount},
    gm_change::GmChange,
    handout::{CHARACTER_FORMAT, Handout},
    highlights::Share,
    history::History,
    injuries::GmInjury,
    playbill::Playbill,
    portraits::{Pictured, Portrait, Portraits, initials},
    procedure::{Procedure, Rewind},
    reading::{FORMAT_VERSION, Unchecked},
    recap::Recap,
    records::{Record, last_in_the_ring},
    reroll::RerollOffer,
    show_task::ShowTask,
    shows::ResolvedShow,
    tour::Balances,
};
use crate::rules::{
    Level, Score,
    casting::{CastingRules, Surroundings},
    circus::{HouseRules, Performer, PerformerId, Role, Show},
    dice::RollLog,
    is_default,
    season::{Money, Tables},
};

pub(crate) const MOST_PERFORMERS: usize = 2_000;
pub(crate) const MOST_SHOWS: usize = 5_000;

/// A circus with its troupe and its shows.
///
/// Cloning is cheap, since clones share every performer and show that neither has changed.
/// Deserializing one checks and migrates it as [`Campaign::load`] does, but drops the warnings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Campaign {
    #[serde(skip)]
    pub(crate) version: KnownVersion,
    pub(crate) name: String,
    /// Before the first show in the file.
    pub(crate) prestige: Score,
    /// Before the first show in the file.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gold: Money,
    /// Set by the GM, in place of the highest PC's level.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) party_level: Option<Level>,
    /// When the GM expects the party to gain a level, for the outlook.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) level_ups: BTreeSet<ShowCount>,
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
    /// Whether what the players see and hold leaves DCs out.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hide_dcs: bool,
    pub(crate) performers: Vec<Arc<Performer>>,
    /// The table's own roles, and standard ones that it has given effects.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) custom_roles: Vec<Role>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tables: Tables,
    pub(crate) shows: Vec<Arc<Show>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ledger: Vec<Arc<LedgerEntry>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gm_injuries: Vec<GmInjury>,
    /// The elements that all shamans share.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) surroundings: Surroundings,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) log: RollLog,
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

impl Default for Campaign {
    fn default() -> Self {
        Self {
            version: KnownVersion,
            name: "Our circus".into(),
            prestige: Score::new(1),
            circus_rules: HouseRules::default(),
            casting_rules: CastingRules::default(),
            my_dice: false,
            own_dice: BTreeMap::new(),
            hide_dcs: false,
            performers: Vec::new(),
            custom_roles: Vec::new(),
            shows: Vec::new(),
            gold: Money::default(),
            party_level: None,
            level_ups: BTreeSet::new(),
            tables: Tables::default(),
            ledger: Vec::new(),
            gm_injuries: Vec::new(),
            surroundings: Surroundings::default(),
            log: RollLog::default(),
            handed_out: None,
            returned: BTreeMap::new(),
            portraits: Portraits::default(),
        }
    }
}

impl Campaign {
    /// A circus with no performers yet, and its first show.
    pub(crate) fn founded() -> Self {
        Self { shows: vec![Arc::new(Show::first())], ..Self::default() }
    }

    /// The circus's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// `stem`, or `stem 2` and so on: the first that is not `taken`.
fn unused_name(stem: &str, separator: char, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    let mut candidates = std::iter::once(stem.to_owned()).chain(numbered);
    candidates.find(|name| !taken(name)).expect("the numbers never run out")
}
