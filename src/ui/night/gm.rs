use egui::Ui;

use crate::{
    campaign::GmChange,
    rules::words::Signed,
    ui::{
        AppHandle,
        widgets::{button, dialog, field, layout},
    },
};

/// The form for a one-off modifier, or a change to a score.
#[derive(Default)]
pub(super) struct GmTools(GmChange);

impl GmTools {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        button::panel(
            &ui.button("GM’s change…")
                .on_hover_text("A modifier on the next trick check, or a change to a score"),
            |ui| {
                let (Self(change), show_id) = (self, app.selection.show);
                ui.set_width(360.0);
                let scores = field::keywords().map(|(score, label)| (Some(score), label));
                let targets = [(None, "Next trick check")].into_iter().chain(scores);
                field::segments(ui, &mut change.score, targets);
                let by = layout::form_row(ui, "By", |ui| {
                    field::modifier(ui, "By how much", &mut change.by)
                });
                dialog::select_on_opening(&by, Signed(change.by.get()));
                layout::captioned(ui, "Why (the players do not see it)", |ui| {
                    field::line(ui, "Why", &mut change.note)
                });
                let refusal = app.campaign.shows.may_make_gm_change(show_id, change).err();
                let apply = ui.horizontal(|ui| {
                    button::unless(ui, refusal, |ui| button::primary(ui, "Apply"))
                });
                if apply.inner.clicked() {
                    let change = std::mem::take(change);
                    app.edit("The GM’s change", move |campaign| {
                        campaign.shows.make_gm_change(show_id, &change)
                    });
                    ui.close();
                }
            },
        );
    }
}
