use crate::{
    campaign::{ResolvedShow, last_in_the_ring},
    rules::{
        circus::{Kind, Member},
        forecast::{Forecaster, TrickTables},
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
}

impl PlannedShow {
    pub(super) fn new(app: &AppHandle<'_>) -> Self {
        let show_id = app.selection.show;
        let circus = app.campaign.circus(show_id);
        let resolved = app.campaign.resolve_with(show_id, || circus.context.members.clone());
        let still_to_roll = circus.still_to_roll(&resolved.show);
        Self {
            tricks: TrickTables::default(),
            warnings: resolved.plan_warnings(),
            still_to_roll,
            assumptions: app.campaign.assumptions(show_id),
            resolved,
            circus,
        }
    }

    pub(super) fn forecaster<'a>(&'a self, cancel: &'a Cancel) -> Forecaster<'a> {
        Forecaster::sharing(&self.circus, cancel, &self.tricks)
    }

    /// How long a PC has been off stage.
    pub(super) fn last_in_the_ring(&self, member: &Member) -> Option<String> {
        let off_stage = &self.circus.shows_off_stage;
        let has_a_past = member.kind == Kind::Pc && !off_stage.is_empty();
        has_a_past.then(|| last_in_the_ring(off_stage.get(&member.id).copied()))
    }
}
