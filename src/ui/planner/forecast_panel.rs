//! The answer: mean profit and the chance of a good show, and what goes with them.

use std::sync::Arc;

use egui::{Align, Layout, Ui};

use super::{
    capacity_chart::capacity_chart,
    crowd_dialog::CrowdDialog,
    forecasts::{Forecasts, Headline},
    more_figures::MoreFigures,
    planned_show::PlannedShow,
    risks::Risks,
};
use crate::{
    rules::{
        circus::Unplayable,
        forecast::{NoForecast, Precision},
        words::{self, Number, percent},
    },
    ui::{
        AppHandle,
        theme::palette,
        widgets::{
            dialog, layout, odds, rule,
            text::{self, Tone},
        },
    },
};

const ABOUT_PROFIT: &str =
    "The payout less what is spent on this show, over every way that the week and the show can go.";
const ABOUT_CHANCE: &str =
    "The exact chance that the show does not fail, if it is played by this plan.";
const NOT_EXACT: &str = "This week is too large for exact figures. These are within a point.";

#[derive(Default)]
pub(super) struct ForecastPanel {
    risks: Risks,
    more: MoreFigures,
    crowd: Option<CrowdDialog>,
}

impl ForecastPanel {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        forecasts: &Forecasts,
    ) {
        if !layout::is_narrow(ui) {
            headline(ui, forecasts, if ui.available_width() < 240.0 { 32.0 } else { 42.0 });
        }
        match forecasts.headline() {
            Some(Ok(found)) => {
                text::wrapped(
                    ui,
                    text::note(
                        match (forecasts.is_stale(), planned.resolved.show.night.is_some()) {
                            (true, _) => "Working out the new figures…",
                            (false, true) => "The odds that the show started with.",
                            (false, false) if found.is_of_the_show_alone => {
                                "The odds of the show alone."
                            }
                            (false, false) => &planned.still_to_roll,
                        },
                    ),
                );
                if found.is_of_the_show_alone {
                    layout::warning(ui, NoForecast::TooLarge);
                } else if found.precision != Precision::Exact {
                    text::wrapped(ui, text::note(NOT_EXACT));
                }
                odds::stale_unless(ui, !forecasts.is_stale(), |ui| {
                    self.more.show(ui, app, planned, &found.forecast)
                });
                if planned.resolved.show.night.is_none() {
                    odds::stale_unless(ui, !forecasts.is_stale(), |ui| without_suspense(ui, found));
                    if capacity(ui, forecasts) {
                        self.crowd = Some(CrowdDialog::default());
                    }
                    self.risks.show(ui, app, planned, &found.forecast, forecasts.is_stale());
                }
            }
            Some(Err(NoForecast::Unplayable(Unplayable::Empty))) => {
                text::wrapped(
                    ui,
                    text::muted("Put a card in an act, or let Bigtop plan the week."),
                );
                return;
            }
            Some(Err(NoForecast::Unplayable(Unplayable::Illegal(faults)))) => {
                text::wrapped(ui, text::muted("There are no odds until the plan is mended."));
                faults.iter().for_each(|fault| layout::error(ui, fault));
            }
            Some(Err(_)) => {
                layout::error(ui, "This show can end in too many ways to work out exactly.")
            }
            None => {}
        }
        planned.warnings.iter().for_each(|warning| layout::warning(ui, warning));
        dialog::keep_open(&mut self.crowd, |crowd| {
            planned.resolved.show.night.is_none()
                && crowd.show(ui, app, planned, forecasts.figures())
        });
    }
}

/// The two figures, side by side.
pub(super) fn headline(ui: &mut Ui, forecasts: &Forecasts, size: f32) {
    let figures =
        forecasts.headline().and_then(|found| Some(found.as_ref().ok()?.forecast.figures()));
    let profit = figures.map(|figures| (short(figures.profit), figures.profit >= 0.0));
    let chance =
        figures.map(|figures| (percent(figures.good_show, 0), odds::is_likely(figures.good_show)));
    let figure = |ui: &mut Ui, name: &str, value: Option<(String, bool)>, unit: &str, why: &str| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 0.0);
        let colour =
            value.as_ref().map_or(palette(ui).muted, |(_, is_good)| palette(ui).verdict(*is_good));
        let (value, unit) = value.map_or(("–".into(), ""), |(value, _)| (value, unit));
        let mut job = egui::text::LayoutJob::default();
        for part in
            [text::display(&value, size), text::bold(unit).line_height(Some(size * 0.3 + 14.0))]
        {
            part.color(colour).append_to(&mut job, ui.style(), Default::default(), Align::BOTTOM);
        }
        let shown = text::focusable(ui, job).accessible_name(format!("{name}: {value}{unit}"));
        rule::explained(shown, why, "forecast");
    };
    odds::stale_unless(ui, !forecasts.is_stale(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let width = ui.available_width().min(300.0);
        let size = egui::vec2(width, 0.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), |ui| {
            ui.vertical(|ui| {
                ui.label(text::eyebrow("Mean profit"));
                figure(ui, "Mean profit", profit, " gp", ABOUT_PROFIT);
            });
            ui.with_layout(Layout::top_down(Align::Max), |ui| {
                ui.label(text::eyebrow("Good show"));
                figure(ui, "Chance of a good show", chance, "", ABOUT_CHANCE);
            });
        });
    });
}

/// A large one has no room for its decimal.
fn short(profit: f64) -> String {
    if profit.abs() >= 99.95 {
        Number(profit.round() as i64).to_string()
    } else {
        words::mean(profit)
    }
}

fn without_suspense(ui: &mut Ui, headline: &Headline) {
    if headline.forecast.odds.good_show > 0.99 {
        let when =
            headline.won_in.map(|act| format!(", and is usually won by the end of the {act}"));
        let words = format!(
            "This show can hardly fail{}. For some suspense, set the crowd.",
            when.unwrap_or_default()
        );
        layout::callout(ui, Tone::Plain, |ui| text::wrapped(ui, text::small(words)));
    }
}

/// Says whether the user asked to set the crowd.
fn capacity(ui: &mut Ui, forecasts: &Forecasts) -> bool {
    layout::titled_card(ui, "How much this bill can carry", |ui| {
        let details = forecasts.details();
        let capacity = details.and_then(|(details, _)| details.capacity.as_ref());
        odds::stale_unless(ui, details.is_some_and(|(_, is_fresh)| is_fresh), |ui| {
            capacity_chart(ui, capacity);
            let best = capacity.map(|capacity| {
                format!("It pays best from {} Anticipation.", capacity.best_start())
            });
            text::wrapped(ui, text::note(best.unwrap_or_default()));
        });
        ui.button("Set the crowd…").clicked()
    })
}
