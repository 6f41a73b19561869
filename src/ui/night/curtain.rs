//! A show that has not started, and one that is finished.

use egui::Ui;

use super::{Ring, paper::PaperDialog, scoreboard};
use crate::{
    campaign::{Recap, ResolvedShow, ShowTask},
    print::Subject,
    rules::{
        Keyword,
        circus::{Act, Outcome},
    },
    ui::{
        AppHandle, Screen, rolling, show_picker,
        theme::{palette, space},
        widgets::{button, layout, text},
    },
};

pub(in crate::ui) fn start_button(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    let is_empty = resolved.bill.billed().next().is_none();
    let refusal = resolved
        .faults
        .first()
        .map(ToString::to_string)
        .or(is_empty.then(|| "No one is on the bill.".into()));
    if button::unless(ui, refusal, |ui| button::primary(ui, "Start the show")).clicked() {
        app.do_for_show(ShowTask::Start);
        app.selection.screen = Screen::Night;
    }
}

pub(super) fn waiting(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    resolved: &ResolvedShow,
    paper: &mut Option<PaperDialog>,
) {
    layout::title_row(ui, app, 700.0, show_picker::title, |ui, app| {
        start_button(ui, app, resolved);
        if ui.button("We played it on paper…").clicked() {
            *paper = Some(PaperDialog { scores: resolved.bill.start.known().into() });
        }
        rolling::my_dice(ui, app);
    });
    let start = resolved.bill.start;
    let opening = format!(
        "It opens with Anticipation {} and Excitement {}.",
        start.describe_anticipation(),
        start.describe_excitement()
    );
    text::wrapped(ui, text::muted(opening));
    layout::grid(ui, 4, 170.0, |ui, index| {
        let act = Act::ALL[index];
        layout::ruled_heading(ui, &act.to_string());
        for (_, billed) in resolved.bill.billed_in(act) {
            layout::framed(ui, layout::card_frame(ui), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                text::clipped(ui, text::bold(&billed.member.name));
                text::clipped(ui, text::note(billed.member.trick_name()));
            });
        }
    });
    ui.add_space(space::SMALL);
    if resolved.show.preparation.events().is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label("There is no random event yet.");
            if ui.button("Go to the week before").clicked() {
                (app.selection.screen, app.selection.shows_the_week) = (Screen::Planner, true);
            }
        });
    }
    resolved.faults.iter().for_each(|fault| layout::error(ui, fault));
    resolved.warnings().iter().for_each(|warning| layout::warning(ui, warning));
}

pub(super) fn fallen(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    ring: &Ring,
    recap: &Recap,
    paper: &mut Option<PaperDialog>,
) {
    let (campaign, index) = (app.campaign, app.selection.show);
    layout::title_row(ui, app, 800.0, show_picker::title, |ui, app| {
        next_show_button(ui, app);
        if ui.button("Print…").clicked() {
            app.selection.printing = Some(Subject::Recap(index));
        }
        if ui.button("Copy as text").clicked() {
            ui.ctx().copy_text(recap.to_string());
            app.notify("The recap is on the clipboard.");
        }
        let refusal =
            (!campaign.can_reopen(index)).then_some("Only the latest show can be reopened.");
        if button::unless(ui, refusal, |ui| ui.button("Reopen")).clicked() {
            app.edit("Reopen a show", move |campaign| campaign.reopen(index));
            app.notify_with_undo("The payout and the Prestige are out of the books again.");
            *paper = ring.night.on_paper.clone().map(|scores| PaperDialog { scores });
        }
    });
    let went_well =
        ring.verdict.as_ref().is_some_and(|verdict| verdict.outcome != Outcome::Failure);
    layout::card(ui, |ui| {
        text::wrapped(ui, text::display(&recap.result, 22.0).color(palette(ui).verdict(went_well)));
        if ring.night.on_paper.is_none() {
            scoreboard::chart(ui, &ring.replay);
        }
    });
    for (heading, lines) in &recap.parts {
        layout::section(ui, heading);
        for line in lines {
            text::wrapped(ui, line);
        }
    }
}

pub(in crate::ui) fn next_show_button(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let campaign = app.campaign;
    let refusal = campaign.season_is_full().filter(|_| campaign.next_show().is_none());
    if button::unless(ui, refusal, |ui| button::primary(ui, "Plan the next show")).clicked() {
        match campaign.next_show() {
            Some(next) => app.turn_to_show(next),
            None => show_picker::add_show(app, campaign.next_week_of(app.selection.show)),
        }
        (app.selection.screen, app.selection.shows_the_week) = (Screen::Planner, true);
    }
}
