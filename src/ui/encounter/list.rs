//! Choosing an encounter.

use egui::{Button, Ui};

use super::OpenEncounter;
use crate::{
    rules::encounter::Encounter,
    ui::{
        AppHandle,
        widgets::{button, field, layout, text},
    },
};

pub(super) fn add(app: &mut AppHandle<'_>, encounter: Encounter) {
    app.selection.encounter = Some(app.campaign.encounters.next_id());
    app.edit("Prepare an encounter", |campaign| campaign.encounters.add(encounter).map(drop));
}

fn new_button(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let encounters = &app.campaign.encounters;
    if button::unless(ui, encounters.may_add().err(), |ui| ui.button("Prepare an encounter"))
        .clicked()
    {
        add(app, encounters.blank());
    }
}

fn stage(encounter: &Encounter) -> &'static str {
    match encounter {
        Encounter { fight: Some(_), .. } => "Under way",
        Encounter { awarded: Some(_), .. } => "Over",
        _ => "Prepared",
    }
}

pub(super) fn show(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let campaign = open.app.campaign;
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
        new_button(ui, open.app);
        ui.spacing_mut().item_spacing.y = 2.0;
        for heading in ["Under way", "Prepared", "Over"] {
            let mut listed =
                campaign.encounters.iter().filter(|(_, one)| stage(one) == heading).peekable();
            if listed.peek().is_some() {
                layout::section(ui, heading);
            }
            for (id, encounter) in listed {
                let row = Button::selectable(id == open.id, &encounter.name)
                    .right_text(text::note(encounter.enemies.len()));
                if ui
                    .add(row.truncate())
                    .accessible_name(format!("Open {}", encounter.name))
                    .clicked()
                {
                    open.app.selection.encounter = Some(id);
                    open.desk.is_preparing = false;
                    ui.request_repaint();
                }
            }
        }
    });
}

/// The list's stand-in in a narrow window.
pub(super) fn picker(ui: &mut Ui, app: &mut AppHandle<'_>) {
    ui.horizontal(|ui| {
        new_button(ui, app);
        let options = app.campaign.encounters.iter().map(|(id, one)| (Some(id), &one.name));
        field::pick(ui, "Which encounter", &mut app.selection.encounter, options);
    });
}
