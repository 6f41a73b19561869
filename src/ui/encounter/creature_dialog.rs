//! One creature's stat block, under the GM's hand on its HP, its conditions and its place.

use egui::Ui;

use super::{OpenEncounter, company, enemies, stat_block, stat_block_form::StatBlockForm};
use crate::{
    rules::{CreatureId, character::Creature, circus::PerformerId, encounter::Fight},
    ui::{
        Screen, creature,
        widgets::{button, dialog, layout, meter, text},
    },
};

pub(super) struct CreatureDialog {
    who: CreatureId,
    /// In the HP box.
    typed: String,
    opens_the_conditions: bool,
}

impl CreatureDialog {
    pub(super) fn of(who: CreatureId) -> Self {
        Self { who, typed: String::new(), opens_the_conditions: false }
    }

    pub(super) fn for_a_condition(who: CreatureId) -> Self {
        Self { opens_the_conditions: true, ..Self::of(who) }
    }

    /// Says whether the dialog stays open.
    pub(super) fn show(&mut self, ui: &Ui, open: &mut OpenEncounter<'_, '_>) -> bool {
        let (who, encounter) = (&self.who.clone(), open.encounter);
        let enemy = encounter.enemies.iter().find(|enemy| enemy.id() == *who);
        let creature = match enemy {
            None if who.is_an_enemy() => None,
            None => open.app.campaign.creature(who),
            Some(enemy) => Some(enemy.creature.clone()),
        };
        let Some(creature) = creature else { return false };
        let is_over = encounter.awarded.is_some();
        let body = |ui: &mut Ui| {
            if let Some(fight) = &encounter.fight {
                layout::callout(ui, text::Tone::Plain, |ui| self.hand(ui, open, &creature));
                ui.horizontal_wrapped(|ui| place(ui, open, fight, who));
            }
            if let Some(enemy) = enemy.filter(|_| !is_over) {
                ui.horizontal_wrapped(|ui| {
                    enemies::switches(ui, open, enemy);
                    company::initiative(ui, open, who, &creature);
                });
            }
            ui.separator();
            stat_block::show(ui, &creature);
        };
        let (mut acts, mut edits, mut leaves) = (false, false, false);
        let is_open = dialog::show(ui, &creature.name, 560.0, body, |ui, ()| {
            button::item(ui, "Close");
            acts = encounter.fight.is_some() && button::item(ui, "Act now");
            if is_over {
                return;
            }
            edits = button::item(ui, if enemy.is_some() { "Edit…" } else { "Open the sheet" });
            leaves = enemy.is_some()
                && button::item_unless(ui, encounter.may_leave(who).err(), "Remove");
        });
        if acts {
            (open.desk.stand_in, open.desk.is_preparing) = (Some(who.clone()), false);
        } else if leaves {
            open.remove_enemy(&creature.name, who.clone());
        } else if let Some(id) = PerformerId::behind(who).filter(|_| edits) {
            open.app.open_performer(Screen::Sheets, &id);
        } else if edits {
            open.desk.form = enemy.map(StatBlockForm::of);
        }
        is_open
    }

    fn hand(&mut self, ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, creature: &Creature) {
        meter::health(ui, creature.stats().hp(), creature.stats().max_hp());
        let hp_box = creature::hp_box(ui, open.app, &self.who, creature, &mut self.typed);
        let menu =
            ui.horizontal_wrapped(|ui| creature::conditions(ui, open.app, &self.who, creature));
        if !self.opens_the_conditions {
            dialog::focus_on_opening(&hp_box);
        } else if layout::has_appeared(&hp_box) {
            button::open_next_frame(ui, menu.inner);
            ui.request_repaint();
        }
    }
}

fn place(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, fight: &Fight, who: &CreatureId) {
    let Some(position) = fight.position(who) else { return };
    let at = |position: usize| fight.order.get(position).map(|place| place.who.clone());
    ui.label(text::note(format!("Place {} of {} in the order", position + 1, fight.order.len())));
    let moves = [
        ("Earlier", position.checked_sub(1).ok_or("They are first.")),
        ("Later", at(position + 1).map(|_| position + 2).ok_or("They are last.")),
    ];
    for (label, before) in moves {
        if button::unless(ui, before.err(), |ui| ui.button(label)).clicked() {
            open.reorder(who.clone(), before.ok().and_then(at));
        }
    }
}
