use egui::Ui;

use super::Scene;
use crate::{
    rules::{
        Bonus, Score,
        circus::{NightEntry, ScoreKind},
    },
    ui::{
        AppHandle,
        widgets::{button, field, layout},
    },
};

/// The GM's hand on the night: a one-off modifier, or a change to a score.
#[derive(Default)]
pub(super) struct GmTools {
    /// With none, the next trick check.
    score: Option<ScoreKind>,
    amount: Score,
    note: String,
}

impl GmTools {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, scene: Scene<'_>) {
        button::panel(&ui.button("GM’s modifier or score…"), |ui| {
            ui.set_width(360.0);
            let scores = field::keywords().map(|(score, label)| (Some(score), label));
            field::segments(
                ui,
                &mut self.score,
                [(None, "Next trick check")].into_iter().chain(scores),
            );
            layout::form_row(ui, "By", |ui| field::modifier(ui, "By how much", &mut self.amount));
            layout::captioned(ui, "Why", |ui| field::line(ui, "Why", &mut self.note));
            let refusal = match self.score {
                _ if self.amount.get() == 0 => Some("Say by how much."),
                None if scene.ring.replay.now.state.is_over() => Some("No check is left."),
                None if Bonus::checked(self.amount.get()).is_none() => {
                    Some("A modifier goes from −100 to +100.")
                }
                _ => None,
            };
            let apply =
                ui.horizontal(|ui| button::unless(ui, refusal, |ui| button::primary(ui, "Apply")));
            if apply.inner.clicked() {
                let Self { score, amount, note } = std::mem::take(self);
                let entry = match score {
                    Some(score) => NightEntry::Adjust { score, by: amount, note },
                    None => NightEntry::Modifier { value: Bonus::new(amount.get()), note },
                };
                let index = app.selection.show;
                app.edit("The GM’s change", move |campaign| {
                    campaign.edit_night(index, |night, bill| night.record(bill, entry));
                });
                ui.close();
            }
        });
    }
}
