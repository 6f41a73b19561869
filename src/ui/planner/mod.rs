//! The act planner: the bench and the roles, the four acts, and the odds.

mod acts;
mod card_menu;
mod hand;
mod margin_chart;
mod odds_panel;
mod settings;
mod suggest;
mod wings;

use std::sync::Arc;

use egui::{Panel, Ui};

use self::{hand::Hand, odds_panel::OddsPanel, suggest::SuggestDialog};
use super::{
    Desk, Screen,
    background::Cached,
    night,
    season::Week,
    show_picker,
    theme::space,
    widgets::{button, field, layout, text},
};
use crate::{campaign::Staging, print::Subject};

#[derive(Default)]
pub(super) struct Planner {
    staging: Cached<(u64, usize), Staging>,
    hand: Hand,
    odds: OddsPanel,
    week: Week,
    suggestion: Option<SuggestDialog>,
    bench_query: String,
}

/// What every part of the line-up works with.
struct Board<'a, 'desk> {
    desk: &'a mut Desk<'desk>,
    staging: &'a Arc<Staging>,
    hand: &'a mut Hand,
}

impl Planner {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        if desk.campaign.shows.is_empty() {
            return show_picker::no_shows(ui, desk);
        }
        let index = desk.selection.show;
        let staging = &self.staging.get((desk.revision, index), || desk.campaign.stage(index));
        self.hand.begin_frame(ui, desk, staging);
        self.odds.update(desk, staging);
        let has_started = staging.show.night.is_some();
        let shows_the_week = desk.selection.shows_the_week && !has_started;
        let board = &mut Board { desk, staging, hand: &mut self.hand };

        let is_narrow = layout::is_narrow(ui);
        let (left, right) =
            if ui.available_width() < 1300.0 { (172.0, 210.0) } else { (230.0, 270.0) };
        if !shows_the_week && !has_started {
            layout::side(ui, Panel::left("wings"), left, |ui| {
                wings::show(ui, board, &mut self.bench_query)
            });
        }
        if !is_narrow {
            layout::side(ui, Panel::right("odds"), right, |ui| {
                layout::scroll(ui, "odds", space::MEDIUM, |ui| self.odds.show(ui, staging));
            });
        }
        layout::page(ui, ("planner", index, shows_the_week), |ui| {
            if header(ui, board.desk, staging) {
                self.suggestion = Some(SuggestDialog::new(self.odds.current()));
            }
            if is_narrow {
                self.odds.brief(ui);
            }
            if shows_the_week {
                self.week.show(ui, board.desk, staging);
            } else {
                ui.add_space(space::TINY);
                ui.scope(|ui| {
                    if has_started {
                        // A settled plan cannot be changed, but is still there to be read.
                        ui.visuals_mut().disabled_alpha = 1.0;
                        ui.disable();
                    }
                    acts::show(ui, board);
                    settings::show(ui, board.desk, staging);
                });
            }
            if is_narrow {
                ui.add_space(space::LARGE);
                self.odds.show(ui, staging);
            }
        });
        board.end_frame(ui);
        self.suggestion.take_if(|dialog| !dialog.show(ui, desk, staging, self.odds.current()));
    }
}

/// Says whether a suggestion was asked for.
fn header(ui: &mut Ui, desk: &mut Desk<'_>, staging: &Staging) -> bool {
    let show = &staging.show;
    let least_width = if show.verdict().is_some() { 600.0 } else { 420.0 };
    layout::title_row(ui, desk, least_width, show_picker::title, |ui, desk| {
        if show.night.is_none() {
            night::start_button(ui, desk, staging);
        } else if show.verdict().is_some() {
            night::next_show_button(ui, desk);
            if ui.button("See how it went").clicked() {
                desk.selection.screen = Screen::Night;
            }
        } else if button::primary(ui, "Back to the show").clicked() {
            desk.selection.screen = Screen::Night;
        }
        if ui.button("Print…").clicked() {
            desk.selection.printing = Some(Subject::Summary(desk.selection.show));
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
            &mut desk.selection.shows_the_week,
            [(false, "Line-up"), (true, "The week before")],
        )
    };
    layout::ends(ui, tabs, |ui| ui.button("Suggest a line-up").clicked()).1
}
