//! The enemies of an encounter, and the one-click changes to each.

use egui::{Button, Ui};

use super::{
    OpenEncounter, creature_dialog::CreatureDialog, stat_block, stat_block_form::StatBlockForm,
};
use crate::{
    rules::{
        Keyword,
        character::Power,
        encounter::{Budget, Enemy},
    },
    ui::{
        Request, keyboard, library,
        theme::space,
        widgets::{Icon, button, layout, text},
    },
};

/// In a narrower card the switches go under the name.
const ROOM_FOR_ONE_LINE: f32 = 880.0;

pub(super) fn show(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, budget: &Budget) {
    layout::card(ui, |ui| {
        layout::ends(ui, |ui| ui.label(text::eyebrow("Enemies")), |ui| ways_in(ui, open));
        if open.encounter.enemies.is_empty() {
            text::wrapped(ui, text::muted("None yet. A hazard counts as one too."));
            if open.app.library.is_empty() {
                library::offer(ui, "the published creatures", open.app.requests);
            }
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for enemy in &open.encounter.enemies {
            ui.separator();
            ui.push_id(enemy.number, |ui| row(ui, open, enemy));
        }
        if open.encounter.awarded.is_none() {
            budget.warnings.iter().for_each(|warning| layout::warning(ui, warning));
        }
    });
}

/// From the right.
fn ways_in(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    if open.encounter.awarded.is_some() {
        return;
    }
    let refusal = open.encounter.can_add().err();
    let add = button::unless(ui, refusal.as_ref(), |ui| button::secondary(ui, "Add enemies…"));
    keyboard::land_on(&add);
    if add.clicked() {
        open.add_enemies();
    }
    if button::unless(ui, refusal, |ui| ui.button("Import…"))
        .on_hover_text("An NPC or a hazard from Foundry.")
        .clicked()
    {
        open.app.request(Request::ChooseCharacters);
    }
}

fn row(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, enemy: &Enemy) {
    let (name, is_wide) = (&enemy.creature.name, ui.available_width() >= ROOM_FOR_ONE_LINE);
    let may_change = open.encounter.awarded.is_none();
    let left = |ui: &mut Ui| {
        let button = ui.add(Button::new(text::bold(name)).frame(false).truncate());
        if ui.available_width() > 60.0 {
            ui.label(text::note(stat_block::summary(&enemy.creature)));
        }
        button.accessible_name(format!("Stat block of {name}")).on_hover_text("Read its stat block")
    };
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        if may_change {
            tools(ui, open, enemy);
        }
        let xp = enemy.xp(open.app.campaign.current_party_level());
        ui.add_sized([56.0, 20.0], egui::Label::new(text::bold(format!("{xp} XP"))));
        if is_wide && may_change {
            switches(ui, open, enemy);
        }
    };
    if layout::ends(ui, left, right).0.clicked() {
        open.desk.creature = Some(CreatureDialog::of(enemy.id()));
    }
    if !is_wide && may_change {
        ui.horizontal_wrapped(|ui| switches(ui, open, enemy));
    }
}

/// From the right.
fn tools(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, enemy: &Enemy) {
    let (name, id) = (&enemy.creature.name, enemy.id());
    if button::icon(ui, Icon::DELETE, &format!("Remove {name}")).clicked() {
        open.remove_enemy(name, id);
    }
    if button::icon(ui, Icon::EDIT, &format!("Edit {name}")).clicked() {
        open.desk.form = Some(StatBlockForm::of(enemy));
    }
    let add = |ui: &mut Ui| button::icon(ui, Icon::COPY, &format!("Copy {name}"));
    if button::unless(ui, open.encounter.can_add().err(), add).clicked() {
        let id = enemy.id();
        open.edit(format!("Copy {name}"), move |encounter| encounter.copy(&id).map(drop));
    }
}

pub(super) fn switches(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, enemy: &Enemy) {
    type Switch = (&'static str, &'static str, bool, fn(&mut Enemy));
    let is = |power| enemy.power() == Some(power);
    let mut all: [Switch; 4] = [
        (
            Power::Weak.label(),
            "−2 to its numbers, fewer HP and a lower level.",
            is(Power::Weak),
            |enemy| enemy.switch(Power::Weak),
        ),
        (
            Power::Elite.label(),
            "+2 to its numbers, more HP and a higher level.",
            is(Power::Elite),
            |enemy| enemy.switch(Power::Elite),
        ),
        (
            "Unrevealed",
            "The audience’s window and copied rolls leave it out.",
            enemy.hidden,
            |enemy| enemy.hidden ^= true,
        ),
        (
            "Dying at 0 HP",
            "At 0 HP it is Dying, as a PC is, and not dead.",
            !enemy.creature.sheet.dies_at_0_hp,
            |enemy| enemy.creature_mut().sheet.dies_at_0_hp ^= true,
        ),
    ];
    if ui.layout().prefer_right_to_left() {
        all.reverse();
    }
    ui.spacing_mut().item_spacing.x = space::TINY;
    for (label, meaning, is_on, change) in all {
        let name = format!("{label}: {}", enemy.creature.name);
        if text::explained_by(button::switch(ui, is_on, label).accessible_name(&name), meaning)
            .clicked()
        {
            open.edit_enemy(name, enemy.id(), change);
        }
    }
}
