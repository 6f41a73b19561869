//! Show night: the GM's screen before, during and after a show.

mod before;
mod dice;
mod gm;
mod hints;
mod live_show;
mod moves;
mod paper;
mod recap;
mod running_order;
mod scoreboard;
mod story;
mod turn;

use std::sync::Arc;

use egui::{Align, Frame, Layout, Margin, Panel, Ui};

pub(super) use self::{
    before::{copy_button, start_button},
    recap::next_show_button,
};
use self::{
    gm::GmTools, hints::Hints, live_show::LiveShow, paper::PaperDialog, recap::RecapPage,
    scoreboard::Scoreboard, turn::TurnPanel,
};
use super::{
    AppHandle, ShowRevision,
    audience::AudienceWindow,
    background::{Cached, Memo},
    event_answer::EventAnswer,
    show_picker,
    theme::{CONTROL_HEIGHT, palette, space},
    widgets::{Icon, button, dialog, layout, text},
};
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::{FinalScores, Slot},
        forecast::Figures,
    },
};

const CORRECTING: &str = "Change a roll below, then finish the show again. It keeps the numbers that it was played with, and later shows stay as they are.";

#[derive(Default)]
pub(super) struct ShowNight {
    selected: Cached<ShowRevision, SelectedShow>,
    /// Of a show that has not started.
    forecast: Memo<ShowRevision, Option<Figures>>,
    answer: EventAnswer,
    turn: TurnPanel,
    hints: Hints,
    scoreboard: Scoreboard,
    gm: GmTools,
    recap: RecapPage,
    paper: Option<PaperDialog>,
}

enum SelectedShow {
    Planned(Box<ResolvedShow>),
    UnderWay(Arc<LiveShow>),
    Finished,
}

impl SelectedShow {
    fn new(app: &AppHandle<'_>) -> Self {
        let resolved = app.campaign.resolve(app.selection.show);
        match resolved.show.night.clone() {
            None => Self::Planned(Box::new(resolved)),
            Some(night) if !night.is_open() => Self::Finished,
            Some(night) => Self::UnderWay(Arc::new(LiveShow::new(app, resolved, night))),
        }
    }
}

impl ShowNight {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        audience: &mut AudienceWindow,
    ) {
        if app.campaign.shows.is_empty() {
            return show_picker::no_shows(ui, app);
        }
        let selected = self.selected.get(app.show_revision(), || SelectedShow::new(app));
        let Self { forecast, recap, paper, answer, .. } = self;
        let page = |ui: &mut Ui, id, contents: &mut dyn FnMut(&mut Ui)| {
            layout::page(ui, id, |ui| layout::column(ui, 900.0, contents));
        };
        let show_id = app.selection.show;
        match &*selected {
            SelectedShow::Planned(resolved) => page(ui, ("planned", show_id), &mut |ui| {
                forecast.ask(
                    app.jobs,
                    app.show_revision(),
                    app.campaign,
                    move |campaign, cancel| {
                        Some(campaign.forecast(show_id, cancel).ok()?.figures())
                    },
                );
                before::show(
                    ui,
                    app,
                    resolved,
                    paper,
                    audience,
                    answer,
                    forecast.fresh().copied().flatten(),
                );
            }),
            SelectedShow::UnderWay(live) => self.under_way(ui, app, live, audience),
            SelectedShow::Finished => page(ui, ("finished", show_id), &mut |ui| {
                recap.show(ui, app, paper, audience);
            }),
        }
        dialog::keep_open(&mut self.paper, |paper| paper.show(ui, app));
    }

    pub(super) fn sent_on(&self, app: &AppHandle<'_>) -> Option<Slot> {
        self.turn.sent_on(app)
    }

    fn under_way(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        live: &Arc<LiveShow>,
        audience: &mut AudienceWindow,
    ) {
        self.turn.update(live);
        let slot = self.turn.slot(live);
        self.scoreboard.update(app, live);
        self.hints.update(ui, app, live, slot);
        let (is_narrow, is_wide) = (layout::is_narrow(ui), ui.available_width() >= 1200.0);
        if !is_narrow {
            let width = if is_wide { 250.0 } else { 220.0 };
            layout::side(ui, Panel::left("running order"), width, |ui| {
                layout::scroll(ui, "running order", space::MEDIUM, |ui| {
                    self.running_order(ui, app, live);
                });
            });
        }
        layout::side(ui, Panel::right("scores"), if is_wide { 270.0 } else { 200.0 }, |ui| {
            layout::scroll(ui, "scores", space::MEDIUM, |ui| {
                self.scoreboard.show(ui, live, slot.is_none());
                if slot.is_some() {
                    dice::npc_turns(ui, app);
                }
                // The last check may still be rescued.
                if slot.is_some() || self.hints.has_advice() {
                    self.hints.switch(ui);
                }
            });
        });

        // Nothing here changes its height, so the field and its buttons stay under the hand.
        let choices = moves::choices(app, live, slot);
        let margin = Margin { left: 16, right: 16, top: 8, bottom: 4 };
        let frame = Frame::NONE.fill(palette(ui).paper).inner_margin(margin);
        Panel::top("turn").frame(frame).show(ui, |ui| {
            layout::title_row(ui, app, 0.0, show_picker::title, |ui, app| {
                self.menu(ui, app, live);
                audience.controls(ui, app);
            });
            story::just_rolled(ui, app, live);
            self.turn.show(ui, app, live, &choices);
            layout::fixed_row(ui, CONTROL_HEIGHT, |ui| {
                dice::roll_the_rest(ui, app, live, slot);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.gm.show(ui, app));
            });
        });
        layout::page(ui, ("under way", app.selection.show), |ui| {
            live.resolved.faults.iter().for_each(|fault| layout::error(ui, fault));
            if live.night.correcting {
                layout::callout(ui, text::Tone::Attention, |ui| text::wrapped(ui, CORRECTING));
            }
            if live.is_out_of_date {
                out_of_date(ui, app);
            }
            story::misfits(ui, app, live);
            self.turn.other_moves(ui, app, live, &choices, &self.hints);
            story::show(ui, app, live);
            if is_narrow {
                layout::ruled_heading(ui, "Running order");
                self.running_order(ui, app, live);
            }
        });
    }

    fn running_order(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, live: &LiveShow) {
        if let Some(slot) = running_order::show(ui, app, live, self.turn.slot(live)) {
            self.turn.send_on(slot);
            ui.request_repaint();
        }
    }

    fn menu(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, live: &LiveShow) {
        let show_id = app.selection.show;
        button::menu(&button::icon(ui, Icon::MORE, "More for this show"), |ui| {
            if ui.button("Enter the final scores instead…").clicked() {
                self.paper = Some(PaperDialog::new(
                    &live.resolved.show,
                    FinalScores::at(live.replay.now, live.bill()),
                ));
            }
            let refusal = app.campaign.shows.may_delete(show_id).err();
            if button::unless(ui, refusal, |ui| ui.button("Go back to planning")).clicked() {
                app.edit("Go back to planning", move |campaign| campaign.abandon_night(show_id));
                app.notify_with_undo("The show is a plan again, and its rolls are gone.");
            }
        });
        dice::whose_dice(ui, app, &live.resolved);
    }
}

fn out_of_date(ui: &mut Ui, app: &mut AppHandle<'_>) {
    layout::callout(ui, text::Tone::Attention, |ui| {
        text::wrapped(ui, "The roster, the rules or the books have changed since the show began.");
        if ui.button("Replay the night with the changes").clicked() {
            let show_id = app.selection.show;
            app.edit("Replay the night with the changes", move |campaign| {
                campaign.catch_up(show_id)
            });
        }
    });
}
