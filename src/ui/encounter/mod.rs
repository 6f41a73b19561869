//! The Encounter screen: preparing a fight, playing it, and sharing out what it brings.

mod ability_form;
mod adding;
mod company;
mod creature_dialog;
mod enemies;
mod fight;
mod finder;
mod keys;
mod list;
mod loot;
mod move_dialog;
mod move_list;
mod move_row;
mod open_encounter;
mod order;
mod other_actions;
mod picks;
mod preparation;
mod stat_block;
mod stat_block_form;
mod turn_header;

use egui::Ui;

use self::{
    fight::FightPage,
    open_encounter::{Desk, OpenEncounter},
};
use super::{
    AppHandle,
    audience::AudienceWindow,
    keyboard,
    widgets::{button, layout},
};

#[derive(Default)]
pub(super) struct EncounterScreen {
    desk: Desk,
    fight: FightPage,
}

impl EncounterScreen {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        audience: &mut AudienceWindow,
    ) {
        let encounters = &app.campaign.encounters;
        let Some((id, encounter)) = encounters.nearest(app.selection.encounter) else {
            return layout::page(ui, "no encounters", |ui| welcome(ui, app));
        };
        if app.selection.encounter.replace(id) != Some(id) || self.desk.encounter != Some(id) {
            (self.desk, self.fight) = (Desk::of(id), FightPage::default());
        }
        let open = &mut OpenEncounter { app, id, encounter, desk: &mut self.desk };
        match &encounter.fight {
            Some(fight) if !open.desk.is_preparing => self.fight.show(ui, open, fight, audience),
            _ => preparation::show(ui, open),
        }
        open.dialogs(ui);
    }
}

fn welcome(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let advice = "Choose the enemies, see how hard they are for the party, and then play the \
                  fight with the odds of every move.";
    layout::empty_state(ui, "No encounters yet", advice, |ui| {
        let prepare = button::primary(ui, "Prepare an encounter");
        keyboard::land_on(&prepare);
        if prepare.clicked() {
            list::add(app, app.campaign.encounters.blank());
        }
    });
}
