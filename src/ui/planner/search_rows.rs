//! The rows of the search's dialog: its progress, a plan on offer, and a part of what that changes.

use std::sync::{Arc, Mutex, PoisonError};

use egui::Ui;

use super::planned_show::PlannedShow;
use crate::{
    rules::{
        circus::Kind,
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
    let (profit, chance) = (words::gold(best.figures.profit), percent(best.figures.good_show, 0));
    let so_far = |ui: &mut Ui| {
        ui.label(format!("The best so far: about {profit}, and {chance} for a good show."))
    };
    let (_, stops) = layout::ends(ui, so_far, |ui| ui.button("Stop here").clicked());
    stops.then(|| Findings { best, spotlight: Vec::new(), tried: 0 })
}

/// One plan on offer. Says whether it was clicked.
pub(super) fn offer(
    ui: &mut Ui,
    planned: &PlannedShow,
    (name, found): (&str, &Found),
    exact: Option<Figures>,
    is_selected: bool,
    now: Option<Figures>,
) -> bool {
    let context = &planned.resolved.context;
    let (figures, about) = exact.map_or((found.figures, "about "), |exact| (exact, ""));
    let row = ui.horizontal(|ui| {
        let is_clicked = layout::cell(ui, 150.0, |ui| {
            ui.radio(is_selected, text::bold(name))
                .accessible_name(format!("Plan: {name}"))
                .clicked()
        });
        let gain = now.map(|now| figures - now);
        for (value, change) in [
            (
                words::gold(figures.profit),
                gain.map(|gain| odds::signed_change(ui, gain.profit, " gp")),
            ),
            (
                format!("{} good", percent(figures.good_show, 1)),
                gain.map(|gain| odds::change(ui, gain.good_show)),
            ),
        ] {
            layout::cell(ui, 150.0, |ui| {
                ui.label(text::bold(format!("{about}{value}")));
                change.map(|change| ui.label(change.small()));
            });
        }
        let names = |ids: Vec<_>| {
            list(ids.into_iter().filter_map(|id| Some(context.member(id)?.short_name())))
        };
        let on_stage = found.show.filled_slots().map(|(_, plan)| &plan.performer);
        let mut pcs: Vec<_> = on_stage
            .filter(|id| context.member(id).is_some_and(|who| who.kind == Kind::Pc))
            .collect();
        pcs.sort_unstable();
        pcs.dedup();
        text::clipped(
            ui,
            match &found.wishes_set_aside[..] {
                [] if pcs.is_empty() => text::note("No PC on stage"),
                [] => text::note(names(pcs)),
                denied => {
                    text::alarm(ui, format!("Not as wished for {}", names(denied.iter().collect())))
                }
            },
        );
        is_clicked
    });
    row.inner
}

pub(super) fn describe(ui: &mut Ui, change: &Change) {
    ui.horizontal(|ui| {
        ui.label(text::bold(change.part));
        if let Some(gain) = change.gain {
            ui.label(odds::signed_change(ui, gain.profit, " gp").small());
            ui.label(odds::change(ui, gain.good_show).small());
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        change.lines.iter().for_each(|line| {
            text::wrapped(ui, text::small(line));
        });
    });
}
