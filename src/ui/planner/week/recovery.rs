//! The flat checks of those who were injured in the last show.

use egui::Ui;

use crate::{
    campaign::{ResolvedShow, ShowTask},
    rules::words::list,
    ui::{
        AppHandle,
        widgets::{
            layout,
            text::{self, Tone},
        },
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    let ResolvedShow { show, context, convalescents, .. } = resolved;
    if !convalescents.is_empty() {
        layout::callout(ui, Tone::Attention, |ui| {
            let (names, dc) = (
                list(convalescents.iter().map(|id| context.name_of(id))),
                context.recovery_dc(show),
            );
            let words = |ui: &mut Ui| {
                ui.label(format!("Injured: {names}. A DC {dc} flat check says who can go on."))
            };
            if layout::ends(ui, words, |ui| ui.button("Roll to recover")).1.clicked() {
                app.do_for_show(ShowTask::Recover);
            }
        });
    }
    for (id, face) in &show.preparation.recoveries {
        if let Some(member) = context.member(id) {
            let result = if member.absence.is_some() { "will miss this show" } else { "can go on" };
            text::wrapped(
                ui,
                text::note(format!("{} rolled {face} to recover, and {result}.", member.name)),
            );
        }
    }
}
