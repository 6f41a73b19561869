use std::collections::BTreeMap;

use egui::Ui;

use super::{adding::Adding, creature_dialog::CreatureDialog, stat_block_form::StatBlockForm};
use crate::{
    campaign::{EncounterId, Procedure},
    rules::{
        Check, CreatureId,
        encounter::{Encounter, Enemy},
    },
    ui::{AppHandle, app_handle::Edited, widgets::dialog},
};

/// What the GM has opened or chosen for one encounter, and the file does not keep.
#[derive(Default)]
pub(super) struct Desk {
    pub(super) encounter: Option<EncounterId>,
    /// In place of the fight, while that is under way.
    pub(super) is_preparing: bool,
    /// For those who do not roll their usual check.
    pub(super) initiative: BTreeMap<CreatureId, Check>,
    /// Whose moves are shown, if not those of whoever's turn it is.
    pub(super) stand_in: Option<CreatureId>,
    /// Typed, and not yet added.
    pub(super) loot: String,
    pub(super) adding: Option<Adding>,
    pub(super) creature: Option<CreatureDialog>,
    pub(super) form: Option<StatBlockForm>,
}

impl Desk {
    pub(super) fn of(encounter: EncounterId) -> Self {
        Self { encounter: Some(encounter), ..Self::default() }
    }
}

/// The app, as the GM of one encounter uses it.
pub(super) struct OpenEncounter<'a, 'd> {
    pub(super) app: &'a mut AppHandle<'d>,
    pub(super) id: EncounterId,
    pub(super) encounter: &'d Encounter,
    pub(super) desk: &'a mut Desk,
}

impl OpenEncounter<'_, '_> {
    pub(super) fn edit<R: Edited>(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Encounter) -> R + 'static,
    ) {
        let id = self.id;
        self.app
            .edit(label, move |campaign| change(campaign.encounters.get_mut(id)?).into_result());
    }

    pub(super) fn edit_enemy(
        &mut self,
        label: impl Into<String>,
        who: CreatureId,
        change: impl FnOnce(&mut Enemy) + 'static,
    ) {
        self.edit(label, move |encounter| encounter.enemy_mut(&who).map(change));
    }

    pub(super) fn remove_enemy(&mut self, name: &str, who: CreatureId) {
        let id = self.id;
        self.app.edit(format!("Remove {name}"), move |campaign| campaign.remove_enemy(id, &who));
    }

    /// [`AppHandle::form`] for the text that `part` picks, and that is now `current`.
    pub(super) fn text_form(
        &mut self,
        label: &str,
        current: &String,
        part: fn(&mut Encounter) -> &mut String,
        form: impl FnOnce(&mut String),
    ) {
        let id = self.id;
        self.app.form(label, current, form, move |campaign, text| {
            campaign.encounters.edit(id, |encounter| *part(encounter) = text)
        });
    }

    pub(super) fn roll_initiative(&mut self) {
        self.desk.is_preparing = false;
        self.app.play(Procedure::RollInitiative(self.id, self.desk.initiative.clone()));
    }

    /// Puts `who` directly `before` another, or last.
    pub(super) fn reorder(&mut self, who: CreatureId, before: Option<CreatureId>) {
        self.edit("Change the order", move |encounter| {
            if let Some(fight) = &mut encounter.fight {
                fight.move_before(&who, before.as_ref());
            }
        });
    }

    pub(super) fn add_enemies(&mut self) {
        if self.app.library.is_empty() {
            self.write_an_enemy();
        } else {
            self.desk.adding = Some(Adding::default());
        }
    }

    pub(super) fn write_an_enemy(&mut self) {
        self.desk.form = Some(StatBlockForm::short(self.app.campaign.current_party_level()));
    }

    pub(super) fn dialogs(&mut self, ui: &Ui) {
        let mut adding = self.desk.adding.take();
        dialog::keep_open(&mut adding, |adding| adding.show(ui, self));
        let mut creature = self.desk.creature.take();
        dialog::keep_open(&mut creature, |creature| creature.show(ui, self));
        let mut form = self.desk.form.take();
        dialog::keep_open(&mut form, |form| form.show(ui, self));
        (self.desk.adding, self.desk.creature, self.desk.form) = (adding, creature, form);
    }
}
