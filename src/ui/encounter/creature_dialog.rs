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
}

impl CreatureDialog {
    pub(super) fn of(who: CreatureId) -> Self {
        Self { who, typed: String::new() }
    }

    /// Says whether the dialog stays open.
    pub(super) fn show(&mut self, ui: &Ui, open: &mut OpenEncounter<'_, '_>) -> bool {
        let (who, encounter) = (&self.who, open.encounter);
        let enemy = encounter.enemies.iter().find(|enemy| enemy.id() == *who);
        let creature = match enemy {
            None if who.is_an_enemy() => None,
            None => open.app.campaign.creature(who),
            Some(enemy) => Some(enemy.creature.clone()),
        };
        let Some(creature) = creature else { return false };
        let body = |ui: &mut Ui| {
            ui.label(text::muted(stat_block::summary(&creature)));
            if let Some(fight) = &encounter.fight {
                layout::callout(ui, text::Tone::Plain, |ui| {
                    hand(ui, open, who, &creature, &mut self.typed)
                });
                ui.horizontal_wrapped(|ui| place(ui, open, fight, who));
            }
            if let Some(enemy) = enemy {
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
            edits = button::item(ui, if enemy.is_some() { "Edit…" } else { "Open the sheet" });
            leaves = enemy.is_some()
                && button::item_unless(ui, encounter.may_leave(who).err(), "Remove");
        });
        if acts {
            (open.desk.stand_in, open.desk.is_preparing) = (Some(who.clone()), false);
        } else if leaves {
            let who = who.clone();
            open.edit(format!("Remove {}", creature.name), move |encounter| encounter.remove(&who));
        } else if let Some(id) = PerformerId::behind(who).filter(|_| edits) {
            open.app.open_performer(Screen::Sheets, &id);
        } else if edits {
            open.desk.form = enemy.map(StatBlockForm::of);
        }
        is_open
    }
}

fn hand(
    ui: &mut Ui,
    open: &mut OpenEncounter<'_, '_>,
    who: &CreatureId,
    creature: &Creature,
    typed: &mut String,
) {
    meter::health(ui, creature.stats().hp(), creature.stats().max_hp());
    dialog::focus_on_opening(&creature::hp_box(ui, open.app, who, creature, typed));
    ui.horizontal_wrapped(|ui| creature::conditions(ui, open.app, who, creature));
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
