//! The rows of the search's dialog: its progress, a plan on offer, and a part of what that changes.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{RichText, Ui};

use super::planned_show::PlannedShow;
use crate::{
    rules::{
        circus::{Kind, Member, ShowContext},
        forecast::Figures,
        search::{Change, Findings, Found},
        words::{self, list, percent},
    },
    ui::widgets::{layout, meter, odds, text},
};

/// How far a search is, and the best plan so far.
pub(super) type Progress = Arc<Mutex<Option<(f32, Found)>>>;

/// What the search has so far, if the user stops it there.
pub(super) fn progress(ui: &mut Ui, progress: &Progress) -> Option<Findings> {
    let latest = progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
    meter::progress(ui, latest.as_ref().map_or(0.0, |(done, _)| *done));
    let (_, best) = latest?;
    let so_far = |ui: &mut Ui| {
        ui.label(best.figures_to_show().map_or("Trying line-ups…".into(), |figures| {
            format!("The best so far: {}.", figures.in_words())
        }))
    };
    let (_, stops) = layout::ends(ui, so_far, |ui| ui.button("Stop here").clicked());
    stops.then(|| Findings { best, spotlight: Vec::new(), without_turns: None, tried: 0 })
}

/// One plan on offer.
pub(super) struct Offer<'a> {
    pub(super) name: &'a str,
    pub(super) found: &'a Found,
    /// `None` until they are known closely enough to be shown.
    pub(super) figures: Option<Figures>,
    pub(super) is_selected: bool,
    pub(super) shows_chance: bool,
}

impl Offer<'_> {
    /// Says whether it was clicked. `now` is for the plan as it stands.
    pub(super) fn show(&self, ui: &mut Ui, planned: &PlannedShow, now: Option<Figures>) -> bool {
        let row = ui.horizontal(|ui| {
            let is_clicked = layout::cell(ui, 150.0, |ui| {
                let radio = ui.radio(self.is_selected, text::bold(self.name));
                radio.accessible_name(format!("Plan: {}", self.name)).clicked()
            });
            let gain = self.figures.zip(now).map(|(figures, now)| figures - now);
            let profit = self.figures.map(|figures| words::gold(figures.profit));
            let change = gain.map(|gain| odds::signed_change(ui, gain.profit, " gp"));
            figure(ui, profit, change);
            if self.shows_chance {
                let chance = self.figures.map(|it| format!("{} good", percent(it.good_show, 1)));
                let change = gain.map(|gain| odds::change(ui, gain.good_show));
                figure(ui, chance, change);
            }
            let pcs = self.pcs(ui, &planned.resolved.context);
            text::clipped(ui, pcs);
            is_clicked
        });
        row.inner
    }

    /// Who is on stage, or else who is let down.
    fn pcs(&self, ui: &Ui, context: &ShowContext) -> RichText {
        let Found { show, wishes_set_aside, turns_missed, .. } = self.found;
        let names = |is_named: &dyn Fn(&Member) -> bool| {
            let pcs = context.members.iter().filter(|one| one.kind == Kind::Pc && is_named(one));
            list(pcs.map(|pc| pc.short_name()))
        };
        let on_stage = names(&|pc| show.has_on_stage(&pc.id));
        if !wishes_set_aside.is_empty() {
            let denied = names(&|pc| wishes_set_aside.contains(&pc.id));
            text::alarm(ui, format!("Not as wished for {denied}"))
        } else if on_stage.is_empty() {
            text::note("No PC on stage")
        } else if *turns_missed > 0 {
            text::note(format!("{on_stage}, not taking turns"))
        } else {
            text::note(on_stage)
        }
    }
}

fn figure(ui: &mut Ui, value: Option<String>, change: Option<RichText>) {
    layout::cell(ui, 150.0, |ui| {
        ui.label(text::bold(value.unwrap_or("…".into())));
        change.map(|change| ui.label(change.small()));
    });
}

pub(super) fn describe(ui: &mut Ui, change: &Change) {
    ui.horizontal(|ui| {
        ui.label(text::bold(change.part));
        if let Some(gain) = change.gain {
            ui.label(odds::signed_change(ui, gain.profit, " gp").small());
            if gain.changes_the_chance() {
                ui.label(odds::change(ui, gain.good_show).small());
            }
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        change.lines.iter().for_each(|line| {
            text::wrapped(ui, text::small(line));
        });
    });
}
