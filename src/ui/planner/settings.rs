//! What is set for the show as a whole.

use egui::Ui;

use crate::{
    campaign::ResolvedShow,
    rules::circus::Act,
    ui::{
        AppHandle,
        theme::space,
        widgets::{field, layout},
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    layout::ruled_heading(ui, "The whole show");
    ui.spacing_mut().item_spacing.x = space::HUGE;
    role_options(ui, app, resolved, None);
    app.show_form("Change the show’s settings", |show| {
        layout::grid(ui, 2, 280.0, |ui, column| {
            if column == 1 {
                layout::form_row(ui, "Send in the clowns for", |ui| {
                    field::keyword(ui, "Clown policy", &mut show.clowns)
                });
                layout::captioned(ui, "Notes", |ui| {
                    field::paragraph(ui, "Notes for the show", &mut show.notes)
                });
                return;
            }
            for (name, score) in [
                ("Starting Anticipation", &mut show.anticipation),
                ("Starting Excitement", &mut show.excitement),
                ("Maximum Anticipation", &mut show.max_anticipation),
            ] {
                layout::form_row(ui, name, |ui| field::number(ui, name, score));
            }
        });
    });
}

/// What the plan can tell its roles to do in `act`, or in the show as a whole.
pub(super) fn role_options(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    resolved: &ResolvedShow,
    act: Option<Act>,
) {
    let ResolvedShow { show, context, bill, .. } = resolved;
    let options = bill.staff.iter().flat_map(|role| role.procedure.options(show, context));
    for option in options.filter(|option| option.act == act) {
        app.show_form("Change a role’s plan", |show| {
            let choices = option.choices.into_iter().map(|(label, chosen)| (chosen, label));
            layout::captioned(ui, &option.name, |ui| field::pick(ui, &option.name, show, choices));
        });
    }
}
