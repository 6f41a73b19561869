use egui::Ui;

use super::{held::Held, planned_show::PlannedShow};
use crate::{
    rules::{Bonus, Check, circus::Place, words::Signed},
    ui::{
        AppHandle,
        widgets::{button, dialog, field, layout, text},
    },
};

/// A move that waits for a modifier which the performer lacks.
pub(super) struct NeededModifier {
    pub(super) held: Held,
    pub(super) to: Place,
    pub(super) name: String,
    pub(super) check: Check,
    pub(super) value: Bonus,
}

impl NeededModifier {
    /// Says whether the dialog stays open. Once the modifier is given, the move goes in `retry`.
    pub(super) fn ask(
        &mut self,
        ui: &Ui,
        app: &mut AppHandle<'_>,
        planned: &PlannedShow,
        retry: &mut Option<(Held, Place)>,
    ) -> bool {
        let Self { held, to, name, check, value } = self;
        let place = to.describe(&planned.resolved.context);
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
                app.edit(format!("Give {name} a modifier"), move |campaign| {
                    campaign
                        .troupe
                        .get_mut(&id)
                        .map(|performer| performer.modifiers.insert(check, value));
                });
                *retry = Some((held.clone(), to.clone()));
            }
            button::item(ui, "Cancel");
        })
    }
}
