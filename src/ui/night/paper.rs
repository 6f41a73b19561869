use egui::Ui;

use crate::{
    campaign::Staging,
    rules::circus::FinalScores,
    ui::{
        Desk,
        widgets::{button, dialog, field, layout, text},
    },
};

/// Records a show that was played on paper, in one step.
#[derive(Default)]
pub(super) struct PaperDialog {
    scores: FinalScores,
}

impl PaperDialog {
    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, desk: &mut Desk<'_>, staging: &Staging) -> bool {
        let (campaign, index) = (desk.campaign, desk.selection.show);
        let body = |ui: &mut Ui| {
            let FinalScores { excitement, anticipation, injured } = &mut self.scores;
            let first = layout::form_row(ui, "Final Excitement", |ui| {
                field::number(ui, "Final Excitement", excitement)
            });
            dialog::select_on_opening(ui, &first, excitement);
            layout::form_row(ui, "Final Anticipation", |ui| {
                field::number(ui, "Final Anticipation", anticipation)
            });
            let mut performers: Vec<_> =
                staging.programme.billed().map(|(_, billing)| &billing.member).collect();
            performers.sort_by_key(|member| (&member.name, &member.id));
            performers.dedup();
            if !performers.is_empty() {
                layout::section(ui, "Who was injured");
            }
            for member in performers {
                let mut is_injured = injured.contains(&member.id);
                if ui.checkbox(&mut is_injured, &member.name).changed() {
                    injured.retain(|id| *id != member.id);
                    injured.extend(is_injured.then(|| member.id.clone()));
                }
            }
            let verdict = staging.setting.verdict(&staging.show, self.scores.clone());
            layout::callout(ui, text::Tone::Plain, |ui| {
                ui.label(text::bold(verdict.headline()));
                text::wrapped(ui, campaign.aftermath(&staging.show, &verdict).join(" "));
            });
            self.scores.clone()
        };
        dialog::show(ui, "A show played on paper", 400.0, body, |ui, scores| {
            if dialog::confirm(ui, "Put it in the books") {
                desk.edit("Record a show", move |campaign| campaign.record_on_paper(index, scores));
            }
            button::item(ui, "Cancel");
        })
    }
}
