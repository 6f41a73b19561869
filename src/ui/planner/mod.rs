//! The act planner: the bench and the roles, the four acts, and the odds.

mod acts;
mod card_menu;
mod hand;
mod header;
mod margin_chart;
mod odds_panel;
mod settings;
mod wings;

use std::sync::Arc;

use egui::{Panel, Ui};

use self::{hand::Hand, odds_panel::OddsPanel};
use super::{
    Desk,
    background::Cached,
    theme::space,
    widgets::{button, layout},
};
use crate::campaign::Staging;

#[derive(Default)]
pub(super) struct Planner {
    staging: Cached<(u64, usize), Staging>,
    hand: Hand,
    odds: OddsPanel,
    bench_query: String,
}

/// What every part of the planner works with.
struct Board<'a, 'desk> {
    desk: &'a mut Desk<'desk>,
    staging: &'a Arc<Staging>,
    hand: &'a mut Hand,
}

impl Planner {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        if desk.campaign.shows.is_empty() {
            return layout::page(ui, "planner", |ui| no_shows(ui, desk));
        }
        let index = desk.selection.show;
        let staging = self.staging.get((desk.revision, index), || desk.campaign.stage(index));
        self.hand.begin_frame(ui, desk, &staging);
        self.odds.update(desk, &staging);
        let board = &mut Board { desk, staging: &staging, hand: &mut self.hand };

        let is_narrow = layout::is_narrow(ui);
        let (left, right) =
            if ui.available_width() < 1200.0 { (190.0, 220.0) } else { (230.0, 270.0) };
        layout::side(ui, Panel::left("wings"), left, |ui| {
            wings::show(ui, board, &mut self.bench_query)
        });
        if !is_narrow {
            layout::side(ui, Panel::right("odds"), right, |ui| {
                layout::scroll(ui, "odds", space::MEDIUM, |ui| self.odds.show(ui, &staging));
            });
        }
        layout::page(ui, "planner", |ui| {
            header::show(ui, board.desk);
            if is_narrow {
                self.odds.brief(ui);
            }
            ui.add_space(space::TINY);
            acts::show(ui, board);
            settings::show(ui, board.desk, &staging);
            if is_narrow {
                ui.add_space(space::LARGE);
                self.odds.show(ui, &staging);
            }
        });
        board.end_frame(ui);
    }
}

fn no_shows(ui: &mut Ui, desk: &mut Desk<'_>) {
    layout::empty_state(
        ui,
        "No shows yet",
        "A show has four acts and seven slots to fill.",
        |ui| {
            if button::primary(ui, "Plan a show").clicked() {
                header::add_show(desk, desk.campaign.new_show());
            }
        },
    );
}
