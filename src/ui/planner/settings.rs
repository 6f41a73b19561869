//! What is set for the show as a whole.

use egui::Ui;

use super::{PlannedShow, roles};
use crate::ui::{
    AppHandle,
    theme::space,
    widgets::{field, layout},
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow, may_change: bool) {
    layout::ruled_heading(ui, "The whole show");
    ui.spacing_mut().item_spacing.x = space::HUGE;
    layout::grid(ui, 2, 280.0, |ui, column| {
        app.show_form("Change the show’s settings", |show| {
            if column == 1 {
                if may_change {
                    layout::form_row(ui, "Send in the clowns for", |ui| {
                        field::keyword(ui, "Clown policy", &mut show.clowns)
                    });
                } else {
                    layout::figure(ui, "Send in the clowns for", show.clowns);
                }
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
                if may_change {
                    layout::form_row(ui, name, |ui| field::number(ui, name, score));
                } else {
                    layout::figure(ui, name, score);
                }
            }
        });
        if column == 0 {
            layout::figure(
                ui,
                "With all that is bought and rolled",
                planned.resolved.bill.start.describe_anticipation(),
            );
        } else if may_change {
            roles::options(ui, app, planned, None);
        }
    });
}
