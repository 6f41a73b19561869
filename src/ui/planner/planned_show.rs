use std::collections::BTreeMap;

use crate::{
    campaign::{ResolvedShow, last_in_the_ring},
    rules::{
        circus::{Kind, Member, PerformerId, Show},
        forecast::{Forecaster, Precision, TrickTables},
        odds::Cancel,
        season::Circus,
    },
    ui::AppHandle,
};

/// The selected show, with all that the planner asks of it worked out once for each edit.
pub(super) struct PlannedShow {
    pub(super) resolved: ResolvedShow,
    pub(super) circus: Circus,
    /// Shared by every question about this plan, since they have most of their tricks in common.
    pub(super) tricks: TrickTables,
    pub(super) warnings: Vec<String>,
    pub(super) still_to_roll: String,
    pub(super) assumptions: Option<String>,
    /// `None` until a show has been finished.
    pub(super) shows_off_stage: Option<BTreeMap<PerformerId, usize>>,
}

impl PlannedShow {
    pub(super) fn new(app: &AppHandle<'_>) -> Self {
        let show_id = app.selection.show;
        let circus = app.campaign.circus(show_id);
        let resolved = app.campaign.resolve_with(show_id, || circus.context.members.clone());
        let still_to_roll = circus.still_to_roll(&resolved.show);
        let has_a_past = app.campaign.shows.played().get() > 0;
        Self {
            tricks: TrickTables::default(),
            warnings: resolved.warnings(),
            still_to_roll,
            assumptions: app.campaign.assumptions(show_id),
            shows_off_stage: has_a_past.then(|| app.campaign.shows.shows_off_stage()),
            resolved,
            circus,
        }
    }

    pub(super) fn forecaster<'a>(&'a self, cancel: &'a Cancel) -> Forecaster<'a> {
        Forecaster::sharing(&self.circus, cancel, &self.tricks)
    }

    /// Whether `plan` is of too high a level for its gains to be exact.
    pub(super) fn has_estimates(&self, plan: &Show) -> bool {
        Precision::quick_for(plan, &self.circus.context) == Precision::Estimate
    }

    /// How long a PC has been off stage.
    pub(super) fn last_in_the_ring(&self, member: &Member) -> Option<String> {
        let shows_off_stage = self.shows_off_stage.as_ref().filter(|_| member.kind == Kind::Pc)?;
        Some(last_in_the_ring(shows_off_stage.get(&member.id).copied()))
    }
}
