use egui::Ui;

use super::{Board, hand::Held};
use crate::{
    rules::{Bonus, Check, circus::Place, words::Signed},
    ui::widgets::{button, dialog, field, layout, text},
};

/// A move that waits for a modifier which the performer lacks.
pub(super) struct NeededModifier {
    pub(super) held: Held,
    pub(super) to: Place,
    pub(super) name: String,
    pub(super) check: Check,
    pub(super) value: Bonus,
}

impl Board<'_, '_> {
    /// Says whether the dialog stays open.
    pub(super) fn ask_for_modifier(&mut self, ui: &Ui, needed: &mut NeededModifier) -> bool {
        let NeededModifier { held, to, name, check, value } = needed;
        let place = to.describe(&self.planned.resolved.context);
        let body = |ui: &mut Ui| {
            text::wrapped(ui, format!("To be {place}, {name} needs a modifier for {check}."));
            let label = format!("{check} modifier");
            let field = layout::captioned(ui, &label, |ui| field::modifier(ui, &label, value));
            dialog::select_on_opening(&field, Signed(value.get()));
            *value
        };
        dialog::show(ui, "One number is missing", 380.0, body, |ui, value| {
            if dialog::confirm(ui, "Set it and place them") {
                let (id, check) = (held.performer.clone(), check.clone());
                self.app.edit(format!("Give {name} a modifier"), move |campaign| {
                    campaign
                        .troupe
                        .get_mut(&id)
                        .map(|performer| performer.modifiers.insert(check, value));
                });
                self.hand.retry = Some((held.clone(), to.clone()));
            }
            button::item(ui, "Cancel");
        })
    }
}
