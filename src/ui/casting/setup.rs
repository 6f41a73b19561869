//! The part of the sheet's editor that says how a character casts.

use egui::Ui;

use crate::{
    rules::{
        Keyword, Ranged, Rank,
        casting::System,
        character::{Proficiency, Sheet, SpellSource},
    },
    ui::{
        theme::space,
        widgets::{
            Icon, button, field,
            inputs::{self, optional, proficiency_row},
            layout, text,
        },
    },
};

pub(in crate::ui) fn setup(ui: &mut Ui, sheet: &mut Sheet) {
    text::wrapped(ui, text::note("Casting systems: one, several or none."));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        for &system in System::ALL {
            let is_on = sheet.casting.systems.contains(&system);
            if field::toggle(ui, is_on, system).clicked() {
                sheet.set_system(system, !is_on);
            }
        }
    });
    let Sheet { build, casting, spells, .. } = sheet;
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
    inputs::rows(ui, "source of spells", &mut build.spell_sources, |ui, source| {
        let old_name = source.name.clone();
        let stays = source_form(ui, source);
        for spell in
            spells.iter_mut().filter(|spell| !old_name.is_empty() && spell.source == old_name)
        {
            spell.source.clone_from(&source.name);
        }
        stays
    });
    let add = ui.button("Add a source of spells");
    if add.on_hover_text("For spells with an attack and a DC of their own.").clicked() {
        let (name, proficiency) = ("Innate spells".into(), Proficiency::of(Rank::Trained));
        build.spell_sources.push(SpellSource { name, proficiency, ..SpellSource::default() });
    }
    text::wrapped(ui, text::note("The spells themselves are on the Magic tab."));
}

/// Says whether the source stays.
fn source_form(ui: &mut Ui, source: &mut SpellSource) -> bool {
    ui.separator();
    let name = |ui: &mut Ui| field::line(ui, "Name of the source", &mut source.name);
    let (_, remove) = layout::ends(ui, name, |ui| {
        let remove = button::icon(ui, Icon::DELETE, "Remove the source");
        field::keyword(ui, "Attribute of the source", &mut source.attribute);
        remove
    });
    layout::form_row(ui, "Its attack and DC", |ui| {
        proficiency_row(ui, "The source’s", &mut source.proficiency, 0)
    });
    !remove.clicked()
}
