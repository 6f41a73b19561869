//! The week before the show: a strip of its four parts, each of which opens below it.

mod advertising;
mod event;
mod gains;
mod promotion;
mod purchases;
mod recovery;

use egui::{Sense, Ui, UiBuilder, WidgetInfo};

use super::{forecasts::Forecasts, planned_show::PlannedShow};
use crate::{
    rules::{forecast::Prospects, words::Number},
    ui::{
        AppHandle,
        event_answer::EventAnswer,
        rolling,
        theme::{RADIUS, palette, space},
        widgets::{layout, rule, text},
    },
};

/// In the order of `Circus::week_in_words`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WeekPart {
    Promotion,
    Advertising,
    Purchases,
    Event,
}

const PARTS: [WeekPart; 4] =
    [WeekPart::Promotion, WeekPart::Advertising, WeekPart::Purchases, WeekPart::Event];

#[derive(Default)]
pub(super) struct WeekStrip {
    open: Option<WeekPart>,
    answer: EventAnswer,
}

impl WeekStrip {
    /// Says whether the user asked for the week to be planned again.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        planned: &PlannedShow,
        forecasts: &Forecasts,
        may_change: bool,
    ) -> bool {
        let prospects = forecasts
            .details()
            .filter(|(_, is_fresh)| *is_fresh)
            .map(|(details, _)| &details.prospects);
        let words = planned.circus.week_in_words(&planned.resolved.show);
        layout::framed(ui, layout::card_frame(ui).inner_margin(3), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            layout::grid(ui, PARTS.len(), 120.0, |ui, index| {
                let (part, (name, state)) = (PARTS[index], &words[index]);
                let advice = may_change.then(|| part.advice(planned, prospects));
                if cell(ui, name, state, advice, self.open == Some(part)) {
                    self.open = (self.open != Some(part)).then_some(part);
                }
            });
            if let Some(part) = self.open.filter(|_| may_change) {
                ui.spacing_mut().item_spacing.x = space::SMALL;
                layout::framed(ui, egui::Frame::NONE.inner_margin(7), |ui| {
                    part.show(ui, app, planned, prospects, forecasts)
                });
            }
        });
        let mut wants_a_search = false;
        if may_change {
            let plan_again =
                |ui: &mut Ui| wants_a_search = ui.button("Plan again around it").clicked();
            self.answer.show(ui, app, &planned.resolved, plan_again);
            recovery::show(ui, app, &planned.resolved);
        }
        wants_a_search
    }
}

impl WeekPart {
    fn advice(self, planned: &PlannedShow, prospects: Option<&Prospects>) -> String {
        match self {
            Self::Promotion => promotion::advice(planned),
            Self::Advertising => prospects
                .and_then(|prospects| advertising::advice(planned, prospects))
                .unwrap_or_default(),
            Self::Purchases => prospects
                .and_then(|prospects| purchases::advice(planned, prospects))
                .unwrap_or_default(),
            Self::Event => event::advice(planned),
        }
    }

    fn show(
        self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        planned: &PlannedShow,
        prospects: Option<&Prospects>,
        forecasts: &Forecasts,
    ) {
        let (name, topic) = match self {
            Self::Promotion => ("Promote the Circus", "promotion"),
            Self::Advertising => ("Advertise", "promotion"),
            Self::Purchases => ("For this show only", "upgrades"),
            Self::Event => ("Random event", "events"),
        };
        let is_next = app.campaign.shows.next() == Some(app.selection.show);
        let title = |ui: &mut Ui| {
            ui.label(text::bold(name));
            rule::icon(ui, name, topic);
        };
        layout::ends(ui, title, |ui| match self {
            Self::Promotion | Self::Event => rolling::my_dice(ui, app),
            _ if is_next => {
                ui.label(text::note(format!(
                    "The circus has {} gp left.",
                    Number(app.campaign.books().gold())
                )));
            }
            _ => {
                ui.label(text::note("Pencilled in: it is paid for when this show is next."));
            }
        });
        match self {
            Self::Promotion => promotion::show(ui, app, planned),
            Self::Advertising => advertising::show(ui, app, planned, prospects),
            Self::Purchases => {
                let found = forecasts.headline().and_then(|found| found.as_ref().ok());
                let crowd = found.map(|found| found.forecast.odds.mean_anticipation);
                purchases::show(ui, app, planned, prospects, crowd)
            }
            Self::Event => event::show(ui, app, &planned.resolved),
        }
    }
}

/// One part of the strip. It is a button if it has `advice`, and says whether it was clicked.
fn cell(ui: &mut Ui, name: &str, state: &str, advice: Option<String>, is_open: bool) -> bool {
    let sense = if advice.is_some() { Sense::click() } else { Sense::hover() };
    let cell = ui.scope_builder(UiBuilder::new().id_salt(name).sense(sense), |ui| {
        let fill = match advice {
            Some(_) if is_open => palette(ui).highlight,
            Some(_) if ui.response().hovered() => palette(ui).panel,
            _ => egui::Color32::TRANSPARENT,
        };
        let frame = egui::Frame::NONE
            .fill(fill)
            .corner_radius(RADIUS)
            .inner_margin(egui::Margin::symmetric(7, 3));
        layout::framed(ui, frame, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 0.0;
            let arrow = if advice.is_none() {
                ""
            } else if is_open {
                " ▲"
            } else {
                " ▼"
            };
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.label(text::eyebrow(name));
                ui.label(text::note(arrow).size(7.0));
            });
            text::clipped(ui, text::bold(state).size(13.0));
            if let Some(advice) = &advice {
                text::clipped(ui, text::note(advice));
            }
        });
    });
    if advice.is_some() {
        cell.response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_open, name));
    }
    cell.response.clicked()
}
