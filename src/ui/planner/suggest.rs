//! The dialog that searches for a line-up, and shows what it would change.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU8, Ordering},
    },
    time::Duration,
};

use egui::{ProgressBar, Ui};

use crate::{
    campaign::ResolvedShow,
    rules::{
        Odds,
        odds::Goal,
        search::{NoSuggestion, Suggestion, suggest},
        words::percent,
    },
    ui::{
        AppHandle,
        background::Memo,
        theme::{palette, space},
        widgets::{button, dialog, field, layout, odds, text},
    },
};

/// Dropping it cancels the search.
#[derive(Default)]
pub(super) struct SuggestDialog {
    goal: Goal,
    search: Memo<(u64, Goal), Result<Suggestion, NoSuggestion>>,
    percent_done: Arc<AtomicU8>,
}

/// At this chance of a good show, a better one is not worth looking for.
const ALL_BUT_SAFE: f64 = 0.995;

fn is_safe(now: Option<&Odds>) -> bool {
    now.is_some_and(|odds| odds.good_show >= ALL_BUT_SAFE)
}

impl SuggestDialog {
    pub(super) fn new(now: Option<&Odds>) -> Self {
        Self { goal: if is_safe(now) { Goal::Payout } else { Goal::Success }, ..Self::default() }
    }

    /// Says whether it stays open. `now` is the odds of the plan as it stands.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        app: &mut AppHandle<'_>,
        resolved: &Arc<ResolvedShow>,
        now: Option<&Odds>,
    ) -> bool {
        let (goal, done) = (self.goal, Arc::clone(&self.percent_done));
        self.search.ask(app.jobs, (app.revision, goal), resolved, move |resolved, cancel| {
            let report = |part: f32| done.store((part * 100.0) as u8, Ordering::Relaxed);
            suggest(&resolved.show, &resolved.context, goal, cancel, &report)
        });
        let body = |ui: &mut Ui| {
            layout::captioned(ui, "Aim for the best", |ui| {
                field::segments(ui, &mut self.goal, field::keywords())
            });
            if is_safe(now) {
                text::wrapped(ui, text::note("The plan is all but safe, so the gain is in gold."));
            }
            ui.add_space(space::TINY);
            match self.search.fresh() {
                Some(Ok(found)) => {
                    findings(ui, found, resolved, now);
                    return Some(found.show.clone()).filter(|found| *found != *resolved.show);
                }
                Some(Err(reason)) => layout::error(ui, reason),
                None => progress(ui, self.percent_done.load(Ordering::Relaxed)),
            }
            None
        };
        dialog::show(ui, "Suggest a line-up", 600.0, body, |ui, better| {
            let applied = ui
                .add_enabled_ui(better.is_some(), |ui| dialog::confirm(ui, "Use this line-up"))
                .inner;
            if let Some(better) = better.filter(|_| applied) {
                app.edit_show("Take the suggested line-up", |show| *show = better);
            }
            button::item(ui, "Cancel");
        })
    }
}

fn progress(ui: &mut Ui, percent_done: u8) {
    ui.label("Trying line-ups…");
    ui.visuals_mut().extreme_bg_color = palette(ui).panel;
    ui.add(
        ProgressBar::new(f32::from(percent_done) / 100.0)
            .fill(palette(ui).gold)
            .desired_height(10.0),
    )
    .accessible_name("Progress");
    text::wrapped(ui, text::note("To keep someone where they are, pin their card from its menu."));
    ui.ctx().request_repaint_after(Duration::from_millis(100));
}

fn findings(ui: &mut Ui, found: &Suggestion, resolved: &ResolvedShow, now: Option<&Odds>) {
    layout::callout(ui, text::Tone::Good, |ui| {
        ui.label(text::bold(found.title()));
        ui.columns_const(|[chance, payout]| {
            let Odds { good_show, mean_payout, .. } = found.odds;
            let changes = now.map(|now| {
                (
                    odds::change(chance, good_show - now.good_show),
                    odds::signed_change(payout, mean_payout - now.mean_payout, " gp"),
                )
            });
            let (more_chance, more_gold) = changes.unzip();
            figure(chance, "Chance of a good show", percent(good_show, 1), more_chance);
            figure(payout, "Mean payout", odds::gold(mean_payout), more_gold);
        });
        text::wrapped(ui, text::note(found.grounds()));
    });
    if found.show == *resolved.show {
        ui.label("That is the plan as it stands.");
    }
    for row in found.beside(&resolved.show, &resolved.context) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(150.0);
                text::clipped(ui, text::muted(&row.what));
            });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if row.before == row.after {
                    text::wrapped(ui, &row.after);
                } else {
                    text::wrapped(ui, text::bold(&row.after));
                    text::wrapped(ui, text::note(format!("was {}", row.before)));
                }
            });
        });
    }
}

fn figure(ui: &mut Ui, name: &str, value: String, change: Option<egui::RichText>) {
    layout::captioned(ui, name, |ui| {
        ui.horizontal(|ui| {
            ui.label(text::display(value, 28.0));
            change.map(|change| ui.label(change));
        });
    });
}
