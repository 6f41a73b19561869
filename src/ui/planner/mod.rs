//! The planner: the bench and the roles, the week and the four acts, and the forecast.

mod acts;
mod bench;
mod board;
mod capacity_chart;
mod card_lines;
mod card_menu;
mod crowd_dialog;
mod forecast_panel;
mod forecasts;
mod hand;
mod held;
mod margin_chart;
mod more_figures;
mod needed_modifier;
mod planned_show;
mod plans;
mod previews;
mod risks;
mod role_options;
mod roles;
mod search_dialog;
mod search_rows;
mod settings;
mod week;

use egui::{Panel, Ui};

use self::{
    board::Board, forecast_panel::ForecastPanel, forecasts::Forecasts, hand::Hand,
    planned_show::PlannedShow, plans::PlanRow, search_dialog::SearchDialog, week::WeekStrip,
};
use super::{
    AppHandle, Screen, ShowRevision,
    background::Cached,
    night, show_picker,
    theme::space,
    widgets::{button, dialog, layout, text},
};
use crate::{campaign::ResolvedShow, print::Subject};

#[derive(Default)]
pub(super) struct Planner {
    planned: Cached<ShowRevision, PlannedShow>,
    hand: Hand,
    forecasts: Forecasts,
    panel: ForecastPanel,
    plans: PlanRow,
    week: WeekStrip,
    search: Option<SearchDialog>,
    bench_query: String,
}

impl Planner {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        if app.campaign.shows.is_empty() {
            return show_picker::no_shows(ui, app);
        }
        let (show_id, planned) =
            (app.selection.show, &self.planned.get(app.show_revision(), || PlannedShow::new(app)));
        self.forecasts.update(app, planned);
        self.hand.begin_frame(ui, app, planned, self.forecasts.figures());
        let settled = app.campaign.shows.may_change_plan(show_id).err();
        let board = &mut Board { app, planned, hand: &mut self.hand };

        let is_narrow = layout::is_narrow(ui);
        let (left, right) =
            if ui.available_width() < 1300.0 { (168.0, 216.0) } else { (220.0, 290.0) };
        if settled.is_none() {
            layout::side(ui, Panel::left("bench"), left, |ui| {
                bench::show(ui, board, &mut self.bench_query)
            });
        }
        let mut wants_a_search = false;
        if !is_narrow {
            layout::side(ui, Panel::right("forecast"), right, |ui| {
                layout::scroll(ui, "forecast", space::MEDIUM, |ui| {
                    self.panel.show(ui, board.app, planned, &self.forecasts);
                });
            });
        }
        layout::page(ui, ("planner", show_id), |ui| {
            header(ui, board.app, &planned.resolved, &self.forecasts);
            match &settled {
                Some(reason) => {
                    text::wrapped(ui, text::muted(reason));
                }
                None => wants_a_search |= self.plans.show(ui, board.app, planned, &self.forecasts),
            }
            if let Some(assumptions) = &planned.assumptions {
                text::wrapped(ui, text::note(assumptions));
            }
            if is_narrow {
                forecast_panel::headline(ui, &self.forecasts, 30.0);
            }
            wants_a_search |=
                self.week.show(ui, board.app, planned, &self.forecasts, settled.is_none());
            ui.scope(|ui| {
                if settled.is_some() {
                    // A settled plan cannot be changed, but is still there to be read.
                    ui.visuals_mut().disabled_alpha = 1.0;
                    ui.disable();
                }
                acts::show(ui, board);
            });
            settings::show(ui, board.app, planned, settled.is_none());
            if is_narrow {
                ui.add_space(space::LARGE);
                self.panel.show(ui, board.app, planned, &self.forecasts);
            }
        });
        board.end_frame(ui);
        if wants_a_search {
            self.search = Some(SearchDialog::new(planned));
        }
        let now = self.forecasts.figures();
        dialog::keep_open(&mut self.search, |search| {
            settled.is_none() && search.show(ui, app, planned, now)
        });
    }
}

fn header(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow, forecasts: &Forecasts) {
    let show = &resolved.show;
    let least_width = if show.verdict().is_some() { 740.0 } else { 560.0 };
    layout::title_row(ui, app, least_width, show_picker::title, |ui, app| {
        if show.night.is_none() {
            night::start_button(ui, app, resolved);
        } else if show.verdict().is_some() {
            night::next_show_button(ui, app);
            if ui.button("See how it went").clicked() {
                app.selection.screen = Screen::Night;
            }
        } else if button::primary(ui, "Back to the show").clicked() {
            app.selection.screen = Screen::Night;
        }
        night::copy_button(ui, app, forecasts.figures());
        if ui.button("Print…").clicked() {
            app.selection.printing = Some(Subject::Show(app.selection.show));
        }
    });
}
