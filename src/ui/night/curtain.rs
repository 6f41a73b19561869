//! A show that has not started, and one that is finished.

use egui::Ui;

use super::{Ring, paper::PaperDialog, scoreboard};
use crate::{
    campaign::{Recap, ShowTask, Staging},
    print::Subject,
    rules::{
        Keyword,
        circus::{Act, Outcome},
    },
    ui::{
        Desk, Screen, rolling, show_picker,
        theme::{palette, space},
        widgets::{button, layout, text},
    },
};

pub(in crate::ui) fn start_button(ui: &mut Ui, desk: &mut Desk<'_>, staging: &Staging) {
    let is_empty = staging.programme.billed().next().is_none();
    let refusal = staging
        .faults
        .first()
        .map(ToString::to_string)
        .or(is_empty.then(|| "No one is on the bill.".into()));
    if button::unless(ui, refusal, |ui| button::primary(ui, "Start the show")).clicked() {
        desk.do_for_show(ShowTask::RaiseCurtain);
        desk.selection.screen = Screen::Night;
    }
}

pub(super) fn waiting(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    staging: &Staging,
    paper: &mut Option<PaperDialog>,
) {
    layout::title_row(ui, desk, 700.0, show_picker::title, |ui, desk| {
        start_button(ui, desk, staging);
        if ui.button("We played it on paper…").clicked() {
            *paper = Some(PaperDialog { scores: staging.programme.start.known().into() });
        }
        rolling::my_dice(ui, desk);
    });
    let start = staging.programme.start;
    let opening = format!(
        "It opens with Anticipation {} and Excitement {}.",
        start.describe_anticipation(),
        start.describe_excitement()
    );
    text::wrapped(ui, text::muted(opening));
    layout::grid(ui, 4, 170.0, |ui, index| {
        let act = Act::ALL[index];
        layout::ruled_heading(ui, &act.to_string());
        for (_, billing) in staging.programme.billed_in(act) {
            layout::framed(ui, layout::card_frame(ui), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                text::clipped(ui, text::bold(&billing.member.name));
                text::clipped(ui, text::note(billing.member.trick_name()));
            });
        }
    });
    ui.add_space(space::SMALL);
    if staging.show.preparation.events().is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label("There is no random event yet.");
            if ui.button("Go to the week before").clicked() {
                (desk.selection.screen, desk.selection.shows_the_week) = (Screen::Planner, true);
            }
        });
    }
    staging.faults.iter().for_each(|fault| layout::error(ui, fault));
    staging.warnings().iter().for_each(|warning| layout::warning(ui, warning));
}

pub(super) fn fallen(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    ring: &Ring,
    recap: &Recap,
    paper: &mut Option<PaperDialog>,
) {
    let (campaign, index) = (desk.campaign, desk.selection.show);
    layout::title_row(ui, desk, 800.0, show_picker::title, |ui, desk| {
        next_show_button(ui, desk);
        if ui.button("Print…").clicked() {
            desk.selection.printing = Some(Subject::Recap(index));
        }
        if ui.button("Copy as text").clicked() {
            ui.ctx().copy_text(recap.to_string());
            desk.notify("The recap is on the clipboard.");
        }
        let refusal =
            (!campaign.can_reopen(index)).then_some("Only the latest show can be reopened.");
        if button::unless(ui, refusal, |ui| ui.button("Reopen")).clicked() {
            desk.edit("Reopen a show", move |campaign| campaign.reopen(index));
            desk.notify_with_undo("The payout and the Prestige are out of the books again.");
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

pub(in crate::ui) fn next_show_button(ui: &mut Ui, desk: &mut Desk<'_>) {
    let campaign = desk.campaign;
    let refusal = campaign.season_is_full().filter(|_| campaign.next_show().is_none());
    if button::unless(ui, refusal, |ui| button::primary(ui, "Plan the next show")).clicked() {
        match campaign.next_show() {
            Some(next) => desk.turn_to_show(next),
            None => show_picker::add_show(desk, campaign.sequel_to(desk.selection.show)),
        }
        (desk.selection.screen, desk.selection.shows_the_week) = (Screen::Planner, true);
    }
}
