//! Show night: before the curtain, in the ring, and afterwards.

mod curtain;
mod gm;
mod hints;
mod options;
mod paper;
mod running_order;
mod scoreboard;
mod story;
mod turn;

use std::sync::{Arc, OnceLock};

use egui::{Panel, Ui};

pub(super) use self::curtain::{next_show_button, start_button};
use self::{
    gm::GmTools, hints::Hints, paper::PaperDialog, scoreboard::Scoreboard, turn::TurnPanel,
};
use super::{
    AppHandle,
    background::Cached,
    rolling, show_picker,
    theme::space,
    widgets::{Icon, button, layout, text},
};
use crate::{
    campaign::{Campaign, Procedure, Recap, ResolvedShow, ShowTask},
    rules::circus::{Bill, FinalScores, Night, PerformerId, Replay, ShowContext, Verdict},
};

#[derive(Default)]
pub(super) struct ShowNight {
    evening: Cached<(u64, usize), Evening>,
    turn: TurnPanel,
    hints: Hints,
    scoreboard: Scoreboard,
    gm: GmTools,
    paper: Option<PaperDialog>,
}

/// The selected show, with all that follows from it worked out once for each edit.
struct Evening {
    /// The revision, and the index of the show.
    key: (u64, usize),
    resolved: ResolvedShow,
    /// `None` until the show starts.
    ring: Option<Ring>,
    recap: Option<Recap>,
    /// The whole roster, for recasting.
    live: OnceLock<ShowContext>,
}

/// A night under way, or over.
struct Ring {
    night: Arc<Night>,
    replay: Replay,
    /// Who could spend a Hero Point on the last check.
    hero: Option<PerformerId>,
    /// What finishing now would come to.
    verdict: Option<Verdict>,
    is_out_of_date: bool,
}

/// What the parts of the screen draw from.
#[derive(Clone, Copy)]
struct Scene<'a> {
    evening: &'a Arc<Evening>,
    bill: &'a Bill,
    ring: &'a Ring,
}

impl Evening {
    fn new(campaign: &Campaign, key: (u64, usize)) -> Self {
        let (_, index) = key;
        let resolved = campaign.resolve(index);
        let ring = resolved.show.night.clone().map(|night| Ring {
            replay: night.replay(&resolved.bill),
            hero: campaign.hero(index),
            verdict: night.judge(&resolved.show),
            is_out_of_date: campaign.has_moved_on_from(&resolved.show),
            night,
        });
        Self { key, resolved, ring, recap: campaign.recap(index), live: OnceLock::new() }
    }
}

impl AppHandle<'_> {
    /// Does `task` for the selected show.
    pub(super) fn do_for_show(&mut self, task: ShowTask) {
        self.play(Procedure::Show(self.selection.show, task));
    }
}

impl ShowNight {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        if app.campaign.shows.is_empty() {
            return show_picker::no_shows(ui, app);
        }
        let key = (app.revision, app.selection.show);
        let evening = &self.evening.get(key, || Evening::new(app.campaign, key));
        let bill = &evening.resolved.bill;
        match (&evening.ring, &evening.recap) {
            (Some(ring), None) => self.under_way(ui, app, Scene { evening, bill, ring }),
            (ring, recap) => layout::page(ui, ("curtain", key.1), |ui| {
                layout::column(ui, 860.0, |ui| match ring.as_ref().zip(recap.as_ref()) {
                    Some((ring, recap)) => curtain::fallen(ui, app, ring, recap, &mut self.paper),
                    None => curtain::waiting(ui, app, &evening.resolved, &mut self.paper),
                });
            }),
        }
        self.paper.take_if(|dialog| !dialog.show(ui, app, &evening.resolved));
    }

    fn under_way(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, scene: Scene<'_>) {
        self.scoreboard.update(app, scene);
        self.hints.update(ui, app, scene);
        let (is_narrow, is_wide) = (layout::is_narrow(ui), ui.available_width() >= 1200.0);
        if !is_narrow {
            layout::side(
                ui,
                Panel::left("running order"),
                if is_wide { 250.0 } else { 200.0 },
                |ui| {
                    layout::scroll(ui, "running order", space::MEDIUM, |ui| {
                        running_order::show(ui, app, scene, &mut self.turn)
                    });
                },
            );
        }
        layout::side(ui, Panel::right("scores"), if is_wide { 270.0 } else { 200.0 }, |ui| {
            layout::scroll(ui, "scores", space::MEDIUM, |ui| {
                self.scoreboard.show(ui, scene);
                self.hints.switch(ui);
            });
        });
        layout::page(ui, ("ring", app.selection.show), |ui| {
            layout::title_row(ui, app, 0.0, show_picker::title, |ui, app| {
                self.menu(ui, app, scene)
            });
            scene.evening.resolved.faults.iter().for_each(|fault| layout::error(ui, fault));
            if scene.ring.is_out_of_date {
                out_of_date(ui, app);
            }
            story::misfits(ui, app, scene);
            self.turn.show(ui, app, scene, &self.hints);
            ui.horizontal_wrapped(|ui| {
                if scene.ring.verdict.is_none() {
                    turn::roll_the_rest(ui, app, self.turn.slot(scene));
                    ui.add_space(space::LARGE);
                }
                self.gm.show(ui, app, scene);
            });
            story::show(ui, app, scene);
            if is_narrow {
                layout::ruled_heading(ui, "Running order");
                running_order::show(ui, app, scene, &mut self.turn);
            }
        });
    }

    fn menu(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, scene: Scene<'_>) {
        let index = app.selection.show;
        button::menu(&button::icon(ui, Icon::MORE, "More for this show"), |ui| {
            if ui.button("Enter the final scores instead…").clicked() {
                let scores = FinalScores::at(scene.ring.replay.now, scene.bill);
                self.paper = Some(PaperDialog { scores });
            }
            if ui.button("Go back to planning").clicked() {
                app.edit("Go back to planning", move |campaign| campaign.abandon_night(index));
                app.notify_with_undo("The show is a plan again, and its rolls are gone.");
            }
        });
        rolling::my_dice(ui, app);
    }
}

fn out_of_date(ui: &mut Ui, app: &mut AppHandle<'_>) {
    layout::callout(ui, text::Tone::Attention, |ui| {
        text::wrapped(
            ui,
            "The roster, the rules or the books have changed since the curtain rose.",
        );
        if ui.button("Replay the night with the changes").clicked() {
            let index = app.selection.show;
            app.edit("Replay the night with the changes", move |campaign| campaign.catch_up(index));
        }
    });
}
