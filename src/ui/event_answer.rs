//! The best answer to an event that has come up, for wherever one is rolled.

use egui::{Align, Layout, Ui};

use crate::{
    campaign::ResolvedShow,
    rules::forecast::{BestAnswer, Forecaster},
    ui::{
        AppHandle, ShowRevision,
        background::Memo,
        widgets::{
            button, layout,
            text::{self, Tone},
        },
    },
};

/// Two lines, whatever is in them, so that nothing moves when the answer comes.
const HEIGHT: f32 = 36.0;

#[derive(Default)]
pub(super) struct EventAnswer(Memo<ShowRevision, Option<BestAnswer>>);

impl EventAnswer {
    /// For the selected show. `more` adds buttons, from the right.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        resolved: &ResolvedShow,
        more: impl FnOnce(&mut Ui),
    ) {
        let (ResolvedShow { show, context, .. }, show_id) = (resolved, app.selection.show);
        if show.preparation.events().is_empty() {
            return;
        }
        self.0.ask(app.jobs, app.show_revision(), app.campaign, move |campaign, cancel| {
            Forecaster::new(&campaign.circus(show_id), cancel).answer(&campaign.shows[show_id])
        });
        let words = match self.0.fresh() {
            None => text::note("Looking for the best answer…"),
            Some(None) => text::note("No single change makes the show safer."),
            Some(Some(BestAnswer { words, figures, .. })) => {
                text::bold(format!("{words}: {}.", figures.in_words()))
            }
        };
        let tone = if matches!(self.0.fresh(), Some(Some(_))) { Tone::Good } else { Tone::Plain };
        layout::callout(ui, tone, |ui| {
            let row = egui::vec2(ui.available_width(), HEIGHT);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_height(HEIGHT);
                more(ui);
                if let Some(Some(answer)) = self.0.fresh()
                    && button::secondary(ui, "Take this answer").clicked()
                    && let Some(mended) = answer.remedy.applied_to(show, context)
                {
                    app.edit_show("Answer the event", move |show| show.replan(mended.plan()));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| text::wrapped(ui, words));
            });
        });
    }
}
