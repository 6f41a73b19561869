use egui::Ui;

use super::planned_show::PlannedShow;
use crate::{
    campaign::ResolvedShow,
    rules::circus::Act,
    ui::{AppHandle, widgets::layout},
};

/// What the plan can tell its roles to do in `act`, or in the show as a whole.
pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow, act: Option<Act>) {
    let ResolvedShow { show, context, bill, .. } = &planned.resolved;
    let options = bill.staff.iter().flat_map(|role| role.procedure.options(show, context));
    for option in options.filter(|option| option.act == act) {
        layout::captioned(ui, &option.name, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.spacing_mut().item_spacing.y = 0.0;
            let current = option.chosen(show);
            for (label, chosen) in &option.choices {
                if ui
                    .radio(label == current, label)
                    .accessible_name(format!("{}: {label}", option.name))
                    .clicked()
                {
                    let chosen = chosen.clone();
                    app.edit_show("Change a role’s plan", |show| *show = chosen);
                }
            }
        });
    }
}
