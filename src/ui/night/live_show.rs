use std::sync::{Arc, OnceLock};

use crate::{
    campaign::ResolvedShow,
    rules::circus::{Bill, Night, PerformerId, Replay, ShowContext, ShowState, StoryLine, Verdict},
    ui::{AppHandle, ShowRevision},
};

/// A show under way, with all that follows from it worked out once for each edit.
pub(super) struct LiveShow {
    pub(super) key: ShowRevision,
    pub(super) resolved: ResolvedShow,
    pub(super) night: Arc<Night>,
    pub(super) replay: Replay,
    pub(super) story: Vec<StoryLine>,
    /// Who could spend a Hero Point on the last check.
    pub(super) hero: Option<PerformerId>,
    /// What finishing now would come to.
    pub(super) verdict: Option<Verdict>,
    pub(super) is_out_of_date: bool,
    /// The whole roster, for recasting.
    pub(super) roster: OnceLock<ShowContext>,
}

impl LiveShow {
    pub(super) fn new(app: &AppHandle<'_>, resolved: ResolvedShow, night: Arc<Night>) -> Self {
        let replay = night.replay(&resolved.bill);
        Self {
            key: app.show_revision(),
            story: replay.story(&resolved.bill),
            hero: app.campaign.hero(app.selection.show),
            verdict: night.judge(&resolved.show),
            is_out_of_date: app.campaign.has_moved_on_from(&resolved.show),
            roster: OnceLock::new(),
            resolved,
            night,
            replay,
        }
    }

    pub(super) fn bill(&self) -> &Bill {
        &self.resolved.bill
    }

    pub(super) fn state(&self) -> &ShowState {
        &self.replay.now.state
    }
}
