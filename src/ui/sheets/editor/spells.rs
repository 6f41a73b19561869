use egui::Ui;

use super::inputs::{formula, optional, proficiency_row};
use crate::{
    rules::{
        Keyword, Ranged,
        casting::{Magic, Spell, System},
        character::Build,
    },
    ui::{
        theme::space,
        widgets::{Icon, button, field, layout, text},
    },
};

pub(super) fn casting(ui: &mut Ui, build: &mut Build, magic: &mut Magic) {
    text::wrapped(ui, text::note("Casting systems: one, several or none."));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        for &system in System::ALL {
            let is_on = magic.casting.systems.contains(&system);
            if field::toggle(ui, is_on, system).clicked() {
                magic.set_system(system, !is_on, build);
            }
        }
    });
    let casting = &mut magic.casting;
    layout::form_row(ui, "Spell attack and DC", |ui| {
        proficiency_row(ui, "Spellcasting", &mut build.spellcasting, 0)
    });
    layout::form_row(ui, "Tradition", |ui| field::keyword(ui, "Tradition", &mut build.tradition));
    layout::form_row(ui, "Casts with", |ui| {
        field::maybe_keyword(
            ui,
            "Casting attribute",
            &mut build.casting_attribute,
            "The key attribute",
        )
    });
    layout::form_row(ui, "Focus pool", |ui| {
        field::number(ui, "Focus pool", &mut build.focus_points)
    });
    layout::form_row(ui, "Highest spell level", |ui| {
        optional(ui, "Override", "Highest spell level", &mut casting.highest_level, Ranged::new(1))
    });
    if casting.systems.contains(&System::Oracle) {
        layout::form_row(ui, "Creep limit", |ui| {
            optional(ui, "Override", "Creep limit", &mut casting.oracle.creep_limit, Ranged::new(5))
        });
    }
}

pub(super) fn list(ui: &mut Ui, magic: &mut Magic) {
    let systems: Vec<_> = magic.casting.systems.iter().copied().collect();
    let mut places = 0..;
    magic
        .spells
        .retain_mut(|spell| ui.push_id(places.next(), |ui| form(ui, spell, &systems)).inner);
    if ui.button("Add a spell").clicked() {
        magic.spells.push(Spell::new("New spell", 1));
    }
}

/// Says whether the spell stays.
fn form(ui: &mut Ui, spell: &mut Spell, systems: &[System]) -> bool {
    let name = |ui: &mut Ui| field::line(ui, "Name of the spell", &mut spell.name);
    let (_, remove) = layout::ends(ui, name, |ui| {
        let remove = button::icon(ui, Icon::DELETE, "Remove the spell");
        field::keyword(ui, "Kind of spell", &mut spell.kind);
        field::number(ui, "Spell level", &mut spell.level);
        ui.label(text::note("Level"));
        remove
    });
    layout::grid(ui, 2, 110.0, |ui, index| match index {
        0 => layout::captioned(ui, "Dice", |ui| formula(ui, "Dice of the spell", &mut spell.dice)),
        _ => drop(layout::captioned(ui, "Notes", |ui| {
            field::line(ui, "Notes on the spell", &mut spell.notes)
        })),
    });
    if systems.len() > 1 || systems.contains(&System::Wizard) {
        ui.horizontal(|ui| {
            if systems.len() > 1 {
                let own = systems.iter().map(|&system| (Some(system), format!("{system} casting")));
                field::pick(
                    ui,
                    "System of the spell",
                    &mut spell.system,
                    [(None, "The first system".into())].into_iter().chain(own),
                );
            }
            if systems.contains(&System::Wizard) {
                field::maybe_keyword(
                    ui,
                    "How it was learned",
                    &mut spell.learned,
                    "How was it learned?",
                );
            }
        });
    }
    ui.separator();
    !remove.clicked()
}
