use std::collections::BTreeSet;

use egui::Ui;

use crate::{
    campaign::{Campaign, ResolvedShow},
    rules::circus::{FinalScores, Id, PerformerId, Show},
    ui::{
        AppHandle,
        background::Cached,
        theme::space,
        widgets::{button, dialog, field, layout, text},
    },
};

/// Records a show that was played on paper, or corrects one, in one step.
pub(super) struct PaperDialog {
    scores: FinalScores,
    /// `None` until the GM has said. With none in it, the show had none.
    events: Option<Vec<Id>>,
    /// The show as it would be recorded.
    recorded: Cached<(u64, FinalScores, Option<Vec<Id>>), ResolvedShow>,
}

impl PaperDialog {
    pub(super) fn new(show: &Show, scores: FinalScores) -> Self {
        let events = (!show.awaits_its_event()).then(|| show.preparation.events().to_vec());
        Self { scores, events, recorded: Cached::default() }
    }

    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>) -> bool {
        let (campaign, show_id, revision) = (app.campaign, app.selection.show, app.revision);
        let body = |ui: &mut Ui| {
            let FinalScores { excitement, anticipation, .. } = &mut self.scores;
            let first = layout::form_row(ui, "Final Excitement", |ui| {
                field::number(ui, "Final Excitement", excitement)
            });
            dialog::select_on_opening(&first, excitement);
            layout::form_row(ui, "Final Anticipation", |ui| {
                field::number(ui, "Final Anticipation", anticipation)
            });
            which_event(ui, campaign, &mut self.events);
            let question = (revision, self.scores.clone(), self.events.clone());
            let recorded = self.recorded.get(question, || {
                let (mut supposed, events) =
                    (campaign.clone(), self.events.as_deref().unwrap_or_default());
                // A refusal leaves no verdict to show.
                let _ = supposed.record_on_paper(show_id, self.scores.clone(), events);
                supposed.resolve(show_id)
            });
            injuries(ui, campaign, &recorded, &mut self.scores.injured);
            if let Some(verdict) = recorded.show.verdict() {
                layout::callout(ui, text::Tone::Plain, |ui| {
                    ui.label(text::bold(verdict.headline()));
                    text::wrapped(
                        ui,
                        campaign.for_players().aftermath(&recorded.show, verdict).join(" "),
                    );
                });
            }
            (self.scores.clone(), self.events.clone())
        };
        dialog::show(ui, "A show played on paper", 460.0, body, |ui, (scores, events)| {
            let refusal = events.is_none().then_some("Say which event it had.");
            if dialog::confirm_unless(ui, refusal, "Finish the show")
                && let Some(events) = events
            {
                app.edit("Record a show", move |campaign| {
                    campaign.record_on_paper(show_id, scores, &events)
                });
            }
            button::item(ui, "Cancel");
        })
    }
}

/// An event can change the payout, and there are two after a roll of the top face.
fn which_event(ui: &mut Ui, campaign: &Campaign, answer: &mut Option<Vec<Id>>) {
    layout::section(ui, "Which event did it have?");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
        if field::toggle(ui, answer.as_ref().is_some_and(Vec::is_empty), "No event").clicked() {
            *answer = Some(Vec::new());
        }
        for event in campaign.tables.events() {
            let is_chosen = answer.iter().flatten().any(|id| *id == event.id);
            if field::toggle(ui, is_chosen, &event.name).clicked() {
                let chosen = answer.get_or_insert_default();
                chosen.retain(|id| *id != event.id);
                if !is_chosen {
                    chosen.push(event.id.clone());
                }
            }
        }
    });
}

/// Those on the bill, and then anyone who could have stood in.
fn injuries(
    ui: &mut Ui,
    campaign: &Campaign,
    resolved: &ResolvedShow,
    injured: &mut Vec<PerformerId>,
) {
    let billed = resolved.bill.billed().map(|(_, billed)| &billed.member);
    let billed: BTreeSet<_> = billed.map(|member| (&member.name, &member.id)).collect();
    let others = campaign.troupe.iter().filter(|one| one.trick.is_some() && !one.retired);
    let others = others.filter(|one| billed.iter().all(|(_, id)| **id != one.id));
    let others: BTreeSet<_> = others.map(|one| (&one.creature.name, &one.id)).collect();
    if billed.is_empty() && others.is_empty() {
        return;
    }
    let mut tick = |ui: &mut Ui, (name, id): (&String, &PerformerId)| {
        let mut is_injured = injured.contains(id);
        if ui.checkbox(&mut is_injured, name).changed() {
            injured.retain(|other| other != id);
            if is_injured {
                injured.push(id.clone());
            }
        }
    };
    layout::section(ui, "Who was injured");
    billed.into_iter().for_each(|performer| tick(ui, performer));
    if !others.is_empty() {
        button::fold(ui, "Someone who stood in", |ui| {
            others.into_iter().for_each(|performer| tick(ui, performer));
        });
    }
}
