use std::collections::BTreeSet;

use egui::{ScrollArea, Ui};

use crate::{
    campaign::{Campaign, ResolvedShow},
    rules::circus::{FinalScores, PerformerId},
    ui::{
        AppHandle,
        background::Cached,
        widgets::{button, dialog, field, layout, text},
    },
};

/// Records a show that was played on paper, in one step.
pub(super) struct PaperDialog {
    scores: FinalScores,
    resolved: Cached<u64, ResolvedShow>,
}

impl PaperDialog {
    pub(super) fn new(scores: FinalScores) -> Self {
        Self { scores, resolved: Cached::default() }
    }

    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>) -> bool {
        let (campaign, index) = (app.campaign, app.selection.show);
        let resolved = &*self.resolved.get(app.revision, || campaign.resolve(index));
        let body = |ui: &mut Ui| {
            let FinalScores { excitement, anticipation, injured } = &mut self.scores;
            let first = layout::form_row(ui, "Final Excitement", |ui| {
                field::number(ui, "Final Excitement", excitement)
            });
            dialog::select_on_opening(ui, &first, excitement);
            layout::form_row(ui, "Final Anticipation", |ui| {
                field::number(ui, "Final Anticipation", anticipation)
            });
            injuries(ui, campaign, resolved, injured);
            let verdict = resolved.context.verdict(&resolved.show, self.scores.clone());
            layout::callout(ui, text::Tone::Plain, |ui| {
                ui.label(text::bold(verdict.headline()));
                text::wrapped(ui, campaign.aftermath(&resolved.show, &verdict).join(" "));
            });
            self.scores.clone()
        };
        dialog::show(ui, "A show played on paper", 400.0, body, |ui, scores| {
            if dialog::confirm(ui, "Put it in the books") {
                app.edit("Record a show", move |campaign| campaign.record_on_paper(index, scores));
            }
            button::item(ui, "Cancel");
        })
    }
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
    let others = campaign.performers.iter().filter(|one| one.trick.is_some() && !one.retired);
    let others = others.filter(|one| billed.iter().all(|(_, id)| **id != one.id));
    let others: BTreeSet<_> = others.map(|one| (&one.name, &one.id)).collect();
    if billed.is_empty() && others.is_empty() {
        return;
    }
    let mut tick = |ui: &mut Ui, (name, id): (&String, &PerformerId)| {
        let mut is_injured = injured.contains(id);
        if ui.checkbox(&mut is_injured, name).changed() {
            injured.retain(|other| other != id);
            injured.extend(is_injured.then(|| id.clone()));
        }
    };
    layout::section(ui, "Who was injured");
    billed.into_iter().for_each(|performer| tick(ui, performer));
    if !others.is_empty() {
        ui.collapsing("Someone who stood in", |ui| {
            ScrollArea::vertical().max_height(130.0).auto_shrink([false, true]).show(ui, |ui| {
                others.into_iter().for_each(|performer| tick(ui, performer));
            });
        });
    }
}
