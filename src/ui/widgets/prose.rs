//! A description as a rule book sets it, with links that open.

use egui::{Align, Context, FontSelection, Id, RichText, Ui, text::LayoutJob};

use super::text;
use crate::{
    rules::prose::{self, Run},
    ui::theme::space,
};

#[derive(Clone, Default)]
struct Followed(String);

/// The name of the condition or spell whose link was followed since the last call.
pub(in crate::ui) fn followed(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp::<Followed>(Id::NULL)).map(|followed| followed.0)
}

/// `text` is in the markup of [`prose`].
pub(crate) fn show(ui: &mut Ui, text: &str, size: f32) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = space::TINY + 1.0;
        ui.spacing_mut().interact_size.y = 0.0;
        for runs in prose::paragraphs(text) {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
                paragraph(ui, &runs, size);
            });
        }
    });
}

/// The words between links are one label, which a screen reader says in one breath.
fn paragraph(ui: &mut Ui, runs: &[Run<'_>], size: f32) {
    let is_link = |run: &Run<'_>| matches!(run, Run::Link { .. });
    for stretch in runs.chunk_by(|one, next| !is_link(one) && !is_link(next)) {
        if let [Run::Link { name, words }] = *stretch {
            if ui.link(RichText::new(words).size(size).underline()).clicked() {
                ui.data_mut(|data| data.insert_temp(Id::NULL, Followed(name.into())));
            }
            continue;
        }
        let mut job = LayoutJob::default();
        for &run in stretch {
            let words =
                if let Run::Bold(words) = run { text::bold(words) } else { run.words().into() };
            words.size(size).append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
        }
        ui.label(job);
    }
}
