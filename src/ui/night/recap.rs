//! A finished show.

use egui::{Rect, Ui, vec2};

use super::{paper::PaperDialog, scoreboard, story};
use crate::{
    campaign::{Recap, Share},
    print::Subject,
    ui::{
        AppHandle, Screen, ShowRevision,
        audience::AudienceWindow,
        background::{Cached, Memo},
        show_picker,
        theme::palette,
        widgets::{button, layout, text},
    },
};

#[derive(Default)]
pub(super) struct RecapPage {
    quick: Cached<ShowRevision, Option<Recap>>,
    /// The same, with its luck against the forecast.
    whole: Memo<ShowRevision, Option<Recap>>,
}

impl RecapPage {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        paper: &mut Option<PaperDialog>,
        audience: &mut AudienceWindow,
    ) {
        let (campaign, show_id, key) = (app.campaign, app.selection.show, app.show_revision());
        let quick = self.quick.get(key, || campaign.for_players().recap(show_id));
        self.whole.ask(app.jobs, key, campaign, move |campaign, cancel| {
            campaign
                .for_players()
                .recap(show_id)
                .map(|recap| recap.with_forecast(&campaign, cancel))
        });
        let Some(recap) = self.whole.fresh().unwrap_or(&quick) else { return };

        layout::title_row(ui, app, 500.0, show_picker::title, next_show_button);
        ui.horizontal_wrapped(|ui| {
            audience.controls(ui, app);
            buttons(ui, app, recap, paper);
        });
        layout::card(ui, |ui| {
            let colour = palette(ui).verdict(recap.went_well());
            text::wrapped(ui, text::display(&recap.result, 22.0).color(colour));
            text::wrapped(ui, recap.takings.join(" "));
            layout::grid(ui, recap.highlights.len(), 380.0, |ui, index| {
                let (heading, words) = &recap.highlights[index];
                layout::section(ui, heading);
                text::wrapped(ui, words);
            });
        });
        if !recap.story.is_empty() {
            layout::grid(ui, 2, 380.0, |ui, column| match column {
                0 => layout::titled_card(ui, "Each one’s share", |ui| {
                    shares(ui, app, &recap.shares)
                }),
                _ => layout::titled_card(ui, "The two scores", |ui| {
                    scoreboard::chart(ui, &recap.resolved.bill, &recap.story, 260.0);
                }),
            });
        }
        for (heading, lines) in &recap.credits {
            layout::section(ui, heading);
            for line in lines {
                text::wrapped(ui, line);
            }
        }
        if !recap.story.is_empty() {
            button::fold(ui, "Roll by roll", |ui| roll_by_roll(ui, recap));
        }
    }
}

fn buttons(ui: &mut Ui, app: &mut AppHandle<'_>, recap: &Recap, paper: &mut Option<PaperDialog>) {
    let show_id = app.selection.show;
    if ui.button("Print…").clicked() {
        app.selection.printing = Some(Subject::Recap(show_id));
    }
    if ui.button("Copy for chat").clicked() {
        ui.ctx().copy_text(recap.for_chat());
        app.notify("The recap is on the clipboard.");
    }
    let show = &recap.resolved.show;
    let on_paper = || {
        let scores = show.night.as_ref()?.on_paper.clone()?;
        Some(PaperDialog::new(show, scores))
    };
    if ui.button("Correct…").clicked() {
        *paper = on_paper();
        if paper.is_none() {
            app.edit("Correct a show", move |campaign| campaign.shows.correct(show_id));
        }
    }
    let refusal = app.campaign.shows.may_reopen(show_id).err();
    if button::unless(ui, refusal, |ui| ui.button("Reopen")).clicked() {
        app.edit("Reopen a show", move |campaign| campaign.shows.reopen(show_id));
        app.notify_with_undo("The payout and the Prestige are out of the books again.");
    }
}

fn shares(ui: &mut Ui, app: &AppHandle<'_>, shares: &[Share]) {
    let largest = shares.iter().map(|share| share.gain.excitement).max().unwrap_or(0).max(1);
    for share in shares {
        ui.horizontal(|ui| {
            app.portrait_of_member(&share.who).show(ui, 30.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = 16.0;
                let bar = |ui: &mut Ui| {
                    let (_, track) = ui.allocate_space(vec2(90.0, 8.0));
                    let length =
                        track.width() * share.gain.excitement.max(0) as f32 / largest as f32;
                    ui.painter().rect_filled(track, 4, palette(ui).panel);
                    let bar = Rect::from_min_size(track.min, vec2(length, track.height()));
                    ui.painter().rect_filled(bar, 4, palette(ui).good);
                };
                layout::ends(ui, |ui| ui.label(text::bold(&share.who.name)), bar);
                text::wrapped(ui, text::note(share.describe()));
            });
        });
    }
}

fn roll_by_roll(ui: &mut Ui, recap: &Recap) {
    for act in recap.story.chunk_by(|line, next| line.act == next.act) {
        layout::section(ui, &act[0].act.to_string());
        act.iter().for_each(|line| story::row(ui, line, |_| {}));
    }
}

pub(in crate::ui) fn next_show_button(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let campaign = app.campaign;
    let refusal = campaign.shows.may_add().err().filter(|_| campaign.shows.next().is_none());
    if button::unless(ui, refusal, |ui| button::primary(ui, "Plan the next show")).clicked() {
        match campaign.shows.next() {
            Some(next) => app.turn_to_show(next),
            None => show_picker::add_show(app, campaign.shows.next_week_of(app.selection.show)),
        }
        app.selection.screen = Screen::Planner;
    }
}
