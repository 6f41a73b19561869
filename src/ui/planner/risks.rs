//! What could go wrong: each event, worst first, with the best answer to it.

use std::sync::Arc;

use egui::Ui;

use super::planned_show::PlannedShow;
use crate::{
    rules::{
        circus::Id,
        forecast::{BestAnswer, EventOdds, Figures, Forecast},
        words::{self, percent},
    },
    ui::{
        AppHandle, ShowRevision,
        background::Memo,
        theme::palette,
        widgets::{button, layout, meter, odds, text},
    },
};

const SHOWN_AT_FIRST: usize = 3;

/// To each event that is shown, if anything helps.
type Answers = Vec<(Id, Option<BestAnswer>)>;

#[derive(Default)]
pub(super) struct Risks {
    shows_all: bool,
    answers: Memo<(ShowRevision, bool), Answers>,
}

impl Risks {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        forecast: &Forecast,
        is_stale: bool,
    ) {
        if !planned.resolved.show.preparation.events().is_empty() {
            return;
        }
        let mut events = forecast.worst_events_first();
        if events.is_empty() {
            return;
        }
        let all = format!("All {} events", events.len());
        events.truncate(if self.shows_all { usize::MAX } else { SHOWN_AT_FIRST });
        if is_stale {
            self.answers.abandon();
        } else {
            let ids: Vec<_> = events.iter().map(|alone| alone.event.clone()).collect();
            self.answers.ask(
                app.jobs,
                (app.show_revision(), self.shows_all),
                planned,
                |planned, cancel| {
                    let forecaster = planned.forecaster(cancel);
                    let answer = |event: Id| {
                        (event.clone(), forecaster.answer_to(&planned.resolved.show, &event))
                    };
                    ids.into_iter().map(answer).collect()
                },
            );
        }
        layout::section(ui, "What could go wrong");
        let is_safe = |alone: &&EventOdds| forecast.figures_of(alone).is_safe();
        let key = match (events.iter().all(is_safe), events.iter().any(is_safe)) {
            (true, _) => "No event puts the show at risk. The profit with each:",
            (false, true) => {
                "The chance of a good show with each event, or the profit where that is no worry:"
            }
            (false, false) => "The chance of a good show with each event:",
        };
        text::wrapped(ui, text::note(key));
        odds::stale_unless(ui, !is_stale, |ui| {
            for alone in events {
                let answer = self
                    .answers
                    .fresh()
                    .and_then(|all| all.iter().find(|(event, _)| *event == alone.event));
                ui.push_id(&alone.event, |ui| {
                    card(
                        ui,
                        planned,
                        &alone.event,
                        forecast.figures_of(alone),
                        answer.map(|(_, answer)| answer.as_ref()),
                    )
                });
            }
        });
        if forecast.events.len() > SHOWN_AT_FIRST {
            button::disclosure(ui, &all, &mut self.shows_all);
        }
    }
}

fn in_words(answer: &BestAnswer) -> String {
    format!("Best answer: {} ({}).", answer.words, percent(answer.figures.good_show, 0))
}

/// A show that is safe even so is told apart by its profit. `answer` is `None` until it has been looked for.
fn card(
    ui: &mut Ui,
    planned: &PlannedShow,
    event: &Id,
    figures: Figures,
    answer: Option<Option<&BestAnswer>>,
) {
    let (show, context) = (&planned.resolved.show, &planned.resolved.context);
    let Some(event) = planned.circus.tables.event(event) else { return };
    layout::framed(ui, layout::card_frame(ui), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 16.0;
        let (chance, profit) = (percent(figures.good_show, 0), words::gold(figures.profit));
        let is_good = odds::is_likely(figures.good_show);
        let (value, colour) = if figures.is_safe() {
            (&profit, palette(ui).ink)
        } else {
            (&chance, palette(ui).verdict(is_good))
        };
        let figure = |ui: &mut Ui| text::focusable(ui, text::bold(value).color(colour));
        let (_, figure) =
            layout::ends(ui, |ui| ui.label(text::bold(&event.name).size(13.0)), figure);
        text::explained(figure.accessible_name(format!("{}: {value}", event.name)), |ui| {
            ui.label(format!("If it comes up alone: {}.", figures.in_words()));
            context.effects_by_name(show, &event.effects).into_iter().for_each(|effect| {
                ui.label(text::note(effect));
            });
        });
        if !figures.is_safe() {
            meter::bar(ui, figures.good_show as f32, is_good);
            let words = answer.map_or("…".into(), |answer| {
                answer.map_or("No single change helps.".into(), in_words)
            });
            text::wrapped(ui, text::note(words));
        }
    });
}
