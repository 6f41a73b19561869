//! The act planner: the bench and the roles, the four acts, and the odds.

mod acts;
mod bench;
mod card_menu;
mod hand;
mod margin_chart;
mod odds_panel;
mod settings;
mod suggest;

use std::sync::Arc;

use egui::{Panel, Ui};

use self::{hand::Hand, odds_panel::OddsPanel, suggest::SuggestDialog};
use super::{
    AppHandle, Screen,
    background::Cached,
    night,
    season::Week,
    show_picker,
    theme::space,
    widgets::{button, field, layout, text},
};
use crate::{campaign::ResolvedShow, print::Subject};

#[derive(Default)]
pub(super) struct Planner {
    resolved: Cached<crate::ui::ShowRevision, ResolvedShow>,
    hand: Hand,
    odds: OddsPanel,
    week: Week,
    suggestion: Option<SuggestDialog>,
    bench_query: String,
}

/// What every part of the line-up works with.
struct Board<'a, 'app> {
    app: &'a mut AppHandle<'app>,
    resolved: &'a Arc<ResolvedShow>,
    hand: &'a mut Hand,
}

impl Planner {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        if app.campaign.shows.is_empty() {
            return show_picker::no_shows(ui, app);
        }
        let index = app.selection.show;
        let resolved = &self.resolved.get(app.show_revision(), || app.campaign.resolve(index));
        self.hand.begin_frame(ui, app, resolved);
        self.odds.update(app, resolved);
        let has_started = resolved.show.night.is_some();
        let shows_the_week = app.selection.shows_the_week && !has_started;
        let board = &mut Board { app, resolved, hand: &mut self.hand };

        let is_narrow = layout::is_narrow(ui);
        let (left, right) =
            if ui.available_width() < 1300.0 { (172.0, 210.0) } else { (230.0, 270.0) };
        if !shows_the_week && !has_started {
            layout::side(ui, Panel::left("wings"), left, |ui| {
                bench::show(ui, board, &mut self.bench_query)
            });
        }
        if !is_narrow {
            layout::side(ui, Panel::right("odds"), right, |ui| {
                layout::scroll(ui, "odds", space::MEDIUM, |ui| self.odds.show(ui, resolved));
            });
        }
        layout::page(ui, ("planner", index, shows_the_week), |ui| {
            if header(ui, board.app, resolved) {
                self.suggestion = Some(SuggestDialog::new(self.odds.current()));
            }
            if is_narrow {
                self.odds.brief(ui);
            }
            if shows_the_week {
                self.week.show(ui, board.app, resolved);
            } else {
                ui.add_space(space::TINY);
                ui.scope(|ui| {
                    if has_started {
                        // A settled plan cannot be changed, but is still there to be read.
                        ui.visuals_mut().disabled_alpha = 1.0;
                        ui.disable();
                    }
                    acts::show(ui, board);
                    settings::show(ui, board.app, resolved);
                });
            }
            if is_narrow {
                ui.add_space(space::LARGE);
                self.odds.show(ui, resolved);
            }
        });
        board.end_frame(ui);
        self.suggestion.take_if(|dialog| !dialog.show(ui, app, resolved, self.odds.current()));
    }
}

/// Says whether a suggestion was asked for.
fn header(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) -> bool {
    let show = &resolved.show;
    let least_width = if show.verdict().is_some() { 600.0 } else { 420.0 };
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
        if ui.button("Print…").clicked() {
            app.selection.printing = Some(Subject::Show(app.selection.show));
        }
    });
    if show.night.is_some() {
        let state = if show.verdict().is_some() { "has been performed" } else { "is under way" };
        text::wrapped(ui, text::muted(format!("This show {state}, so its plan is settled.")));
        return false;
    }
    let tabs = |ui: &mut Ui| {
        field::segments(
            ui,
            &mut app.selection.shows_the_week,
            [(false, "Line-up"), (true, "The week before")],
        )
    };
    layout::ends(ui, tabs, |ui| ui.button("Suggest a line-up").clicked()).1
}
