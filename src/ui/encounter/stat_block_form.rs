//! The dialog in which an enemy is written, or changed.

use egui::Ui;

use super::{OpenEncounter, ability_form};
use crate::{
    rules::{
        Bonus, Check, CreatureId, Level, Ranged, Traits,
        casting::Spell,
        character::{Ability, Amount, Build, Creature, Proficiency, Sheet, Strike},
        encounter::Enemy,
    },
    ui::widgets::{Icon, button, dialog, field, inputs, layout, text},
};

pub(super) struct StatBlockForm {
    /// `None` for a new enemy.
    over: Option<CreatureId>,
    draft: Creature,
    shows_all: bool,
}

impl StatBlockForm {
    pub(super) fn short(level: Level) -> Self {
        Self { over: None, draft: Enemy::ordinary(level), shows_all: false }
    }

    pub(super) fn of(enemy: &Enemy) -> Self {
        Self { over: Some(enemy.id()), draft: Creature::clone(&enemy.creature), shows_all: true }
    }

    /// Says whether the dialog stays open.
    pub(super) fn show(&mut self, ui: &Ui, open: &mut OpenEncounter<'_, '_>) -> bool {
        let (title, verb) = if self.over.is_some() {
            ("Edit an enemy", "Save the enemy")
        } else {
            ("Write an enemy", "Add the enemy")
        };
        let mut is_saved = false;
        let is_open = dialog::show(
            ui,
            title,
            600.0,
            |ui| self.form(ui),
            |ui, is_nameless| {
                is_saved =
                    dialog::confirm_unless(ui, is_nameless.then_some("Give it a name."), verb);
                button::item(ui, "Cancel");
            },
        );
        if is_saved {
            let creature = Creature { name: self.draft.name.trim().into(), ..self.draft.clone() };
            match self.over.clone() {
                Some(id) => open.edit_enemy(title, id, |enemy| enemy.creature = creature.into()),
                None => open.edit(title, |encounter| encounter.add(creature).map(drop)),
            }
        }
        is_open
    }

    /// Says whether it lacks a name.
    fn form(&mut self, ui: &mut Ui) -> bool {
        let Creature { name, level, sheet, .. } = &mut self.draft;
        let block = sheet.build.stat_block.get_or_insert_default();
        ui.horizontal_top(|ui| {
            layout::fixed_width(ui, ui.available_width() - 210.0, |ui| {
                dialog::focus_on_opening(&layout::captioned(ui, "Name", |ui| {
                    field::line(ui, "Name of the enemy", name)
                }));
            });
            if layout::captioned(ui, "Level", |ui| {
                field::number(ui, "Level of the enemy", &mut block.level)
            })
            .changed()
            {
                *level = Level::new(block.level.get());
            }
            layout::captioned(ui, "Kind", |ui| {
                field::maybe_keyword(ui, "Kind of enemy", &mut block.hazard, "Creature")
            });
        });
        if let Some(power) = block.power {
            ui.label(text::note(format!("These are its numbers before {power} changes them.")));
        }
        defences(ui, &mut self.draft);
        strikes(ui, &mut self.draft);
        if button::disclosure(ui, "Skills, resistances, abilities and spells", &mut self.shows_all)
        {
            skills(ui, &mut self.draft);
            more(ui, &mut self.draft.sheet.build);
            abilities(ui, &mut self.draft.sheet.build);
            spells(ui, &mut self.draft.sheet);
        }
        self.draft.name.trim().is_empty()
    }
}

/// A total as a stat block prints it. `worked_out` stands until one is typed.
fn total(ui: &mut Ui, name: &str, proficiency: &mut Proficiency, worked_out: i32) {
    let mut total = proficiency.fixed.unwrap_or(Bonus::new(worked_out));
    if field::modifier(ui, name, &mut total).changed() {
        proficiency.fixed = Some(total);
    }
}

/// [`total`], for a DC.
fn dc(ui: &mut Ui, name: &str, proficiency: &mut Proficiency, worked_out: i32) {
    let mut dc = Ranged::<0, 99>::new(proficiency.dc().unwrap_or(worked_out));
    if layout::captioned(ui, name, |ui| field::number(ui, name, &mut dc)).changed() {
        proficiency.fixed = Proficiency::fixed_dc(dc.get()).fixed;
    }
}

fn check(ui: &mut Ui, creature: &mut Creature, check: Check) {
    let (name, worked_out) = (check.to_string(), creature.stats().check(&check).total());
    let mut proficiency = creature.sheet.build.proficiency(&check);
    layout::captioned(ui, &name, |ui| total(ui, &name, &mut proficiency, worked_out));
    creature.sheet.build.set_proficiency(check, proficiency);
}

fn defences(ui: &mut Ui, creature: &mut Creature) {
    let (ac, hp) = (creature.stats().ac().total(), creature.stats().max_hp());
    ui.horizontal_top(|ui| {
        let build = &mut creature.sheet.build;
        dc(ui, "AC", &mut build.armor, ac);
        let mut hp = build.hp.fixed.unwrap_or(Amount::new(hp));
        if layout::captioned(ui, "HP", |ui| field::number(ui, "HP", &mut hp)).changed() {
            build.hp.fixed = Some(hp);
        }
        Check::senses_and_saves().for_each(|one| check(ui, creature, one));
        layout::captioned(ui, "Speed", |ui| {
            field::number(ui, "Speed", &mut creature.sheet.build.speed)
        });
    });
}

fn strikes(ui: &mut Ui, creature: &mut Creature) {
    layout::section(ui, "Strikes: name, attack and damage");
    let before = creature.clone();
    let strikes = &mut creature.sheet.build.strikes;
    inputs::rows(ui, "strike", strikes, |ui, strike| {
        let row = ui.horizontal_top(|ui| {
            layout::fixed_width(ui, 130.0, |ui| {
                drop(field::line(ui, "Name of the strike", &mut strike.name))
            });
            let attack = before.stats().attack(strike, 0).total();
            total(ui, "Attack", &mut strike.proficiency, attack);
            layout::fixed_width(ui, (ui.available_width() - 190.0).max(80.0), |ui| {
                inputs::formula(ui, "Damage dice", &mut strike.damage)
            });
            ui.checkbox(&mut strike.agile, "Agile");
            ui.checkbox(&mut strike.ranged, "Ranged");
            button::icon(ui, Icon::DELETE, "Remove the strike")
        });
        !row.inner.clicked()
    });
    if ui.button("Add a strike").clicked() {
        let last = strikes.last().cloned().unwrap_or_else(|| Strike::named(""));
        strikes.push(Strike { name: format!("Strike {}", strikes.len() + 1), ..last });
    }
}

fn skills(ui: &mut Ui, creature: &mut Creature) {
    layout::section(ui, "Skills");
    let build = &creature.sheet.build;
    let listed: Vec<_> = build.skills().filter(|skill| build.checks.contains_key(skill)).collect();
    layout::grid(ui, listed.len(), 100.0, |ui, place| check(ui, creature, listed[place].clone()));
    let is_taken = |check: &Check| {
        listed.contains(check) || Check::senses_and_saves().any(|one| one == *check)
    };
    if let Some(skill) = field::add_check(ui, "Add a skill", || [], is_taken, |_| None) {
        let usual = creature.stats().check(&Check::Perception).total();
        creature.sheet.build.set_proficiency(skill, Proficiency::fixed(usual));
    }
}

fn more(ui: &mut Ui, build: &mut Build) {
    layout::section(ui, "Traits and resistances");
    let mut traits: Vec<_> = build.traits.iter().map(String::from).collect();
    layout::captioned(ui, "Traits", |ui| {
        inputs::commas(ui, "Traits of the enemy", "such as undead, mindless", &mut traits)
    });
    build.traits = Traits::from(traits);
    inputs::defences(ui, &mut build.defences);
    ui.horizontal_top(|ui| {
        layout::captioned(ui, "Hardness", |ui| {
            field::number(ui, "Hardness", &mut build.defences.hardness)
        });
        layout::captioned(ui, "Fast healing", |ui| {
            field::number(ui, "Fast healing", &mut build.defences.fast_healing)
        });
    });
    let notes = &mut build.stat_block.get_or_insert_default().notes;
    layout::captioned(ui, "Notes", |ui| field::paragraph(ui, "Notes on the enemy", notes));
}

fn abilities(ui: &mut Ui, build: &mut Build) {
    layout::section(ui, "Abilities");
    let strikes: Vec<_> = build.strikes.iter().map(|strike| strike.name.clone()).collect();
    inputs::rows(ui, "ability", &mut build.feats, |ui, ability| {
        let id = ui.make_persistent_id("is open");
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(ability.name.is_empty());
        let opener = |ui: &mut Ui| button::disclosure(ui, &ability.name, &mut is_open);
        let (_, remove) =
            layout::ends(ui, opener, |ui| button::icon(ui, Icon::DELETE, "Remove the ability"));
        ui.data_mut(|data| data.insert_temp(id, is_open));
        if is_open {
            ability_form::show(ui, ability, &strikes);
        }
        !remove.clicked()
    });
    if ui.button("Add an ability").clicked() {
        build.feats.push(Ability { actions: "2".into(), ..Ability::default() });
    }
}

fn spells(ui: &mut Ui, sheet: &mut Sheet) {
    layout::section(ui, "Spells: name, level, dice, and attack or save");
    inputs::rows(ui, "spell", &mut sheet.spells, |ui, spell| {
        let row = ui.horizontal_top(|ui| {
            layout::fixed_width(ui, 150.0, |ui| {
                drop(field::line(ui, "Name of the spell", &mut spell.name))
            });
            field::number(ui, "Spell level", &mut spell.level);
            layout::fixed_width(ui, (ui.available_width() - 180.0).max(80.0), |ui| {
                inputs::formula(ui, "Dice of the spell", &mut spell.dice)
            });
            layout::fixed_width(ui, 136.0, |ui| {
                field::maybe_keyword(ui, "Attack or save", &mut spell.defence, "Neither")
            });
            button::icon(ui, Icon::DELETE, "Remove the spell")
        });
        !row.inner.clicked()
    });
    if !sheet.spells.is_empty() {
        dc(ui, "Spell DC", &mut sheet.build.spellcasting, 10);
    }
    if ui.button("Add a spell").clicked() {
        sheet.spells.push(Spell::new("New spell", 1));
    }
}
