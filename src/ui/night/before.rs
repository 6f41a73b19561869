//! A show that has not started.

use egui::Ui;

use super::{dice, paper::PaperDialog};
use crate::{
    campaign::{ResolvedShow, ShowTask},
    print::Subject,
    rules::{
        Keyword,
        circus::Act,
        forecast::Figures,
        words::{capitalised, join},
    },
    ui::{
        AppHandle, Screen,
        audience::AudienceWindow,
        event_answer::EventAnswer,
        show_picker,
        theme::space,
        widgets::{button, layout, text},
    },
};

pub(in crate::ui) fn start_button(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    let refusal = app.campaign.may_start(resolved).err();
    if button::unless(ui, refusal, |ui| button::primary(ui, "Start the show")).clicked() {
        app.do_for_show(ShowTask::StartAtTheTable);
        app.selection.screen = Screen::Night;
    }
}

/// `forecast` is that of the plan as it stands, once it is known.
pub(in crate::ui) fn copy_button(ui: &mut Ui, app: &mut AppHandle<'_>, forecast: Option<Figures>) {
    if ui.button("Copy for chat").clicked() {
        ui.ctx().copy_text(app.campaign.for_players().plan_for_chat(app.selection.show, forecast));
        app.notify("The plan is on the clipboard.");
    }
}

pub(super) fn show(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    resolved: &ResolvedShow,
    paper: &mut Option<PaperDialog>,
    audience: &mut AudienceWindow,
    answer: &mut EventAnswer,
    forecast: Option<Figures>,
) {
    let bill = &resolved.bill;
    layout::title_row(ui, app, 500.0, show_picker::title, |ui, app| {
        start_button(ui, app, resolved)
    });
    ui.horizontal_wrapped(|ui| {
        audience.controls(ui, app);
        dice::whose_dice(ui, app, resolved);
        if ui.button("Print…").clicked() {
            app.selection.printing = Some(Subject::Show(app.selection.show));
        }
        copy_button(ui, app, forecast);
        if ui.button("We played it on paper…").clicked() {
            *paper = Some(PaperDialog::new(&resolved.show, bill.start.known().into()));
        }
    });
    let mut opening = format!(
        "So far it opens with Anticipation {} and Excitement {}.",
        bill.start.describe_anticipation(),
        bill.start.describe_excitement()
    );
    if let Some(figures) = forecast {
        opening += &format!(" Forecast: {}.", figures.in_words());
    }
    text::wrapped(ui, text::muted(opening));
    if resolved.show.filled_slots().next().is_none() {
        return layout::empty_state(
            ui,
            "No one is on the bill",
            "Fill the acts first, by hand or by search.",
            |ui| {
                if button::primary(ui, "Go to the Planner").clicked() {
                    app.selection.screen = Screen::Planner;
                }
            },
        );
    }
    events(ui, app, resolved, answer);
    layout::grid(ui, 4, 190.0, |ui, index| {
        let act = Act::ALL[index];
        layout::ruled_heading(ui, &act.to_string());
        for (_, trick) in bill.billed_in(act) {
            layout::framed(ui, layout::card_frame(ui), |ui| {
                ui.horizontal(|ui| {
                    app.portrait_of_member(&trick.member).show(ui, 36.0);
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        text::wrapped(ui, text::bold(&trick.member.name));
                        text::clipped(ui, text::note(trick.member.trick_title()));
                    });
                });
            });
        }
    });
    ui.add_space(space::SMALL);
    resolved.faults.iter().for_each(|fault| layout::error(ui, fault));
    resolved.warnings().iter().for_each(|warning| layout::warning(ui, warning));
}

fn events(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow, answer: &mut EventAnswer) {
    let ResolvedShow { show, context, .. } = resolved;
    let (tables, at_work) = (&app.campaign.tables, context.influences_on(show));
    for event in context.influences.iter().filter(|source| tables.event(&source.id).is_some()) {
        let effects = join(context.effects_by_name(show, &event.effects), "; ");
        let outcome = match event.negated_by(&at_work) {
            Some(guard) => format!("it comes to nothing, thanks to the {}", guard.name),
            None if effects.is_empty() => "it comes to nothing".into(),
            None => effects,
        };
        layout::callout(ui, text::Tone::Attention, |ui| {
            ui.label(text::bold(&event.name));
            text::wrapped(ui, format!("{}.", capitalised(&outcome)));
        });
    }
    answer.show(ui, app, resolved, |_| {});
}
