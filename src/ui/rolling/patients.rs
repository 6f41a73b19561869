//! Choosing whom healing is for.

use egui::{Button, Response, Ui};

use crate::{
    campaign::Campaign,
    rules::circus::PerformerId,
    ui::widgets::{button, text},
};

/// The menu under `opener`. It calls `heal` with no one if the roll is only for the log.
pub(in crate::ui) fn menu(
    opener: &Response,
    campaign: &Campaign,
    healer: &PerformerId,
    heal: impl FnOnce(Option<PerformerId>),
) {
    button::menu(opener, |ui| {
        let patient = entries(ui, campaign, healer, "On");
        if ui.button("On several, or someone else").clicked() || patient.is_some() {
            heal(patient);
        }
    });
}

/// An entry for each of the party, with their HP. Returns the one that was pressed.
pub(in crate::ui) fn entries(
    ui: &mut Ui,
    campaign: &Campaign,
    healer: &PerformerId,
    verb: &str,
) -> Option<PerformerId> {
    let mut chosen = None;
    for patient in campaign.party_with(Some(healer)) {
        let Some(stats) = patient.stats() else { continue };
        let hp = text::note(format!("{} / {}", stats.hp(), stats.max_hp()));
        let label = format!("{verb} {}", patient.name);
        let add = |ui: &mut Ui| ui.add(Button::new(&label).right_text(hp)).accessible_name(&label);
        if button::unless(ui, patient.may_roll().err(), add).clicked() {
            chosen = Some(patient.id.clone());
        }
    }
    chosen
}
