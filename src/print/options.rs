use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::paper::Paper;
use crate::rules::keywords;

keywords! {
    /// What can be printed for a show, in the order of its pages.
    pub(crate) enum Part: "a part to print" {
        Summary = "summary", "Summary";
        Events = "events", "Events";
        CueCards = "cue-cards", "Cue cards";
        Poster = "poster", "Poster";
    }
}

impl Part {
    pub(crate) fn is_for_players(self) -> bool {
        matches!(self, Self::CueCards | Self::Poster)
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Summary => "A score sheet for the week and the whole show.",
            Self::Events => "For its back: the table to roll the event on, and the rules.",
            Self::CueCards => "A card for each PC, to cut out.",
            Self::Poster => "A playbill to pin up.",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub(crate) paper: Paper,
    pub(crate) parts: BTreeSet<Part>,
    /// Whether a show also gets a page for each act.
    pub(crate) act_pages: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { paper: Paper::default(), parts: [Part::Summary].into(), act_pages: false }
    }
}
