//! What could go wrong: each event, worst first, with the best answer to it.

use std::sync::Arc;

use egui::Ui;

use super::planned_show::PlannedShow;
use crate::{
    rules::{
        circus::Id,
        forecast::{BestAnswer, EventOdds, Forecast},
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
        text::wrapped(ui, text::note("Good show, if it happens"));
        odds::stale_unless(ui, !is_stale, |ui| {
            for alone in events {
                let answer = self
                    .answers
                    .fresh()
                    .and_then(|all| all.iter().find(|(event, _)| *event == alone.event));
                ui.push_id(&alone.event, |ui| {
                    card(ui, planned, alone, answer.map(|(_, answer)| answer.as_ref()))
                });
            }
        });
        if forecast.events.len() > SHOWN_AT_FIRST {
            button::disclosure(ui, &all, &mut self.shows_all);
        }
    }
}

fn in_words(answer: &BestAnswer) -> String {
    format!("{}: {}", answer.words, percent(answer.figures.good_show, 0))
}

/// `answer` is `None` until it has been looked for.
fn card(
    ui: &mut Ui,
    planned: &PlannedShow,
    alone: &EventOdds,
    answer: Option<Option<&BestAnswer>>,
) {
    let (show, context) = (&planned.resolved.show, &planned.resolved.context);
    let Some(event) = planned.circus.tables.event(&alone.event) else { return };
    layout::framed(ui, layout::card_frame(ui), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 16.0;
        let (chance, is_good) = (percent(alone.good_show, 0), odds::is_likely(alone.good_show));
        let figure = |ui: &mut Ui| {
            text::focusable(ui, text::bold(&chance).color(palette(ui).verdict(is_good)))
        };
        let (_, figure) =
            layout::ends(ui, |ui| ui.label(text::bold(&event.name).size(13.0)), figure);
        text::explained(figure.accessible_name(format!("{}: {chance}", event.name)), |ui| {
            ui.label(format!(
                "The chance of a good show if it comes up alone. The mean payout is then {}.",
                words::gold(alone.mean_payout)
            ));
            context.effects_by_name(show, &event.effects).into_iter().for_each(|effect| {
                ui.label(text::note(effect));
            });
        });
        meter::bar(ui, alone.good_show as f32, is_good);
        let words = answer.map_or("…".into(), |answer| match answer {
            Some(answer) => in_words(answer),
            None if alone.good_show > 0.99 => {
                format!("It pays {} on average.", words::gold(alone.mean_payout))
            }
            None => "No single change helps.".into(),
        });
        text::wrapped(ui, text::note(words));
    });
}
