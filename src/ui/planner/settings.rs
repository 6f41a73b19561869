//! What is set for the show as a whole.

use egui::Ui;

use super::{planned_show::PlannedShow, role_options};
use crate::{
    rules::words::Number,
    ui::{
        AppHandle,
        theme::space,
        widgets::{field, layout},
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow, may_change: bool) {
    layout::ruled_heading(ui, "The whole show");
    ui.spacing_mut().item_spacing.x = space::HUGE;
    layout::grid(ui, 2, 280.0, |ui, column| {
        if column == 0 {
            scores(ui, app, planned, may_change)
        } else {
            orders(ui, app, planned, may_change)
        }
    });
}

fn scores(ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow, may_change: bool) {
    const MAXIMUM: &str = "Maximum Anticipation";
    // A tent, seats or an event may have put another maximum in force.
    let (start, own) = (planned.resolved.bill.start, planned.resolved.show.max_anticipation);
    let in_force = start.known().maximum;
    let is_its_own = in_force == Some(own.get());
    app.show_form("Change a starting score", |show| {
        let maximum = if is_its_own { MAXIMUM } else { "Maximum before upgrades and events" };
        for (name, score) in [
            ("Starting Anticipation", &mut show.anticipation),
            ("Starting Excitement", &mut show.excitement),
            (maximum, &mut show.max_anticipation),
        ] {
            if may_change {
                layout::form_row(ui, name, |ui| field::number(ui, name, score));
            } else {
                layout::figure(ui, name, score);
            }
        }
    });
    if !is_its_own {
        layout::figure(
            ui,
            MAXIMUM,
            in_force.map_or("None".into(), |most| Number(most).to_string()),
        );
    }
    layout::figure(ui, "With all that is bought and rolled", start.describe_anticipation());
}

fn orders(ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow, may_change: bool) {
    const CLOWNS: &str = "Send in the clowns for";
    if may_change {
        app.show_form("Change the plan for the clowns", |show| {
            layout::form_row(ui, CLOWNS, |ui| field::keyword(ui, "Clown policy", &mut show.clowns));
        });
        role_options::show(ui, app, planned, None);
    } else {
        layout::figure(ui, CLOWNS, planned.resolved.show.clowns);
    }
    app.show_form("Change the show’s notes", |show| {
        layout::captioned(ui, "Notes", |ui| {
            field::paragraph(ui, "Notes for the show", &mut show.notes)
        });
    });
}
