//! The dialog in which a spell is read, written and removed.

use egui::Ui;

use super::{Panel, ui_of};
use crate::{
    import::BareName,
    library::EntryKind,
    rules::{
        Ranged,
        casting::{Caster, Heightening, OtherDice, Spell},
        character::SheetEffect,
        prose::figures,
    },
    ui::{
        library::{self, Picker},
        theme::{BODY_SIZE, SMALL_SIZE},
        widgets::{Icon, button, dialog, field, inputs, layout, prose, text},
    },
};

pub(super) struct SpellEditor {
    /// `None` for a new spell.
    place: Option<usize>,
    spell: Spell,
    /// The levels that heightening goes by, which is kept while it adds nothing.
    every: Ranged<1, 9>,
}

impl Panel<'_, '_, '_> {
    pub(super) fn add_spell(&mut self) {
        library::add(self.open_sheet, EntryKind::Spell, String::new());
    }

    pub(super) fn edit_spell(&mut self, place: usize) {
        let spell = self.caster.creature().sheet.spells[place].clone();
        let every = spell.heightening.as_ref().map(|growth| growth.every).unwrap_or_default();
        self.drafts.editor = Some(SpellEditor { place: Some(place), spell, every });
    }

    pub(super) fn spell_editor(&mut self, ui: &Ui) {
        if let Some(name) = self.open_sheet.app.selection.library.own_spell.take() {
            let spell = Spell::new(name, 1);
            self.drafts.editor = Some(SpellEditor { place: None, spell, every: Ranged::new(1) });
        }
        let Some(mut editor) = self.drafts.editor.take() else { return };
        let (place, caster) = (editor.place, self.caster);
        let (mut saved, mut removed, mut sought) = (false, false, false);
        let may_seek = place.is_some()
            && editor.spell.traits.is_empty()
            && !self.open_sheet.app.library.is_empty();
        let form = |ui: &mut Ui| {
            match place.filter(|_| !editor.spell.traits.is_empty()) {
                Some(_) => {
                    as_in_a_book(ui, &editor.spell, caster);
                    button::fold(ui, "Change it", |ui| editor.form(ui, caster));
                }
                None => editor.form(ui, caster),
            }
            let (campaign, who) = (self.open_sheet.app.campaign, &self.open_sheet.performer.id);
            if let Some((_, completed)) =
                campaign.completed_spells(who, std::slice::from_ref(&editor.spell)).pop()
                && ui.button("Fill in from another sheet").clicked()
            {
                editor.every =
                    completed.heightening.as_ref().map_or(editor.every, |growth| growth.every);
                editor.spell = completed;
            }
            editor.spell.name.trim().is_empty()
        };
        let title = place.and_then(|place| caster.creature().sheet.spells.get(place));
        let title = title.map_or("Add a spell", |saved| &saved.name);
        let is_open = dialog::show(ui, title, 540.0, form, |ui, is_nameless| {
            saved = dialog::confirm_unless(
                ui,
                is_nameless.then_some("Give it a name."),
                "Save the spell",
            );
            button::item(ui, "Cancel");
            removed = place.is_some() && button::item(ui, "Remove the spell");
            sought = may_seek && button::item(ui, "Find it in the library…");
        });
        if sought {
            let bare = BareName { kind: EntryKind::Spell, name: title.into() };
            self.open_sheet.app.selection.library.picker = Some(Picker::to_fill_in(bare));
        }
        if saved || removed {
            let spell = Spell { name: editor.spell.name.trim().into(), ..editor.spell };
            let label = format!("{} {}", if saved { "Edit" } else { "Remove" }, spell.name);
            self.open_sheet.edit(label, move |performer| {
                performer.creature_mut().sheet.replace_spell(place, saved.then_some(spell))
            });
        } else if is_open {
            self.drafts.editor = Some(editor);
        }
    }
}

impl SpellEditor {
    fn form(&mut self, ui: &mut Ui, caster: &Caster) {
        let (spell, is_new) = (&mut self.spell, self.place.is_none());
        let name = layout::captioned(ui, "Name", |ui| {
            field::line(ui, "Name of the spell", &mut spell.name)
        });
        ui.columns_const(|[left, right]| {
            let level = if spell.kind.is_fixed() { "Level" } else { "Its own level" };
            layout::captioned(left, "Kind", |ui| {
                field::keyword(ui, "Kind of spell", &mut spell.kind)
            });
            layout::captioned(right, level, |ui| {
                field::number(ui, "Spell level", &mut spell.level)
            });
        });
        if is_new {
            dialog::focus_on_opening(&name);
        }
        self.dice(ui, caster);
        let spell = &mut self.spell;
        button::fold(ui, "Other dice, as Heal has with two actions", |ui| {
            other_dice(ui, &mut spell.other_dice)
        });
        ui.columns_const(|[left, right]| {
            layout::captioned(left, "Attack or save", |ui| {
                field::maybe_keyword(ui, "Attack or save", &mut spell.defence, "Neither")
            });
            layout::captioned(right, "Actions", |ui| {
                field::line(ui, "Actions to cast", &mut spell.actions)
            });
        });
        button::fold(ui, "Range, area and duration", |ui| {
            let mut figures = [
                ("Range", &mut spell.range),
                ("Area", &mut spell.area),
                ("Duration", &mut spell.duration),
            ];
            layout::grid(ui, figures.len(), 120.0, |ui, index| {
                let (name, value) = &mut figures[index];
                layout::captioned(ui, name, |ui| field::line(ui, name, value));
            });
            ui.horizontal(|ui| {
                let (label, last) = ("One target, up to level", &mut spell.one_target_up_to);
                inputs::optional(ui, label, label, last, Ranged::new(10));
            });
        });
        layout::captioned(ui, "Description", |ui| {
            field::paragraph(ui, "Description of the spell", &mut spell.description)
        });
        layout::captioned(ui, "Notes", |ui| {
            field::line(ui, "Notes on the spell", &mut spell.notes)
        });
        ui.horizontal_wrapped(|ui| origin(ui, spell, caster));
    }

    fn dice(&mut self, ui: &mut Ui, caster: &Caster) {
        let spell = &mut self.spell;
        let mut adds = spell.heightening.take().map(|growth| growth.adds);
        ui.columns_const(|[left, right]| {
            let caption = format!("Dice at level {}, with their type", spell.level);
            layout::captioned(left, &caption, |ui| {
                inputs::formula(ui, "Dice of the spell", &mut spell.dice)
            });
            layout::captioned(right, "Heightened, it adds", |ui| {
                ui.horizontal_top(|ui| {
                    layout::fixed_width(ui, 96.0, |ui| {
                        inputs::formula(ui, "Dice added by heightening", &mut adds)
                    });
                    let steps = (1..=self.every.get().max(4)).map(Ranged::new).map(
                        |every: Ranged<1, 9>| match every.get() {
                            1 => (every, "each level".to_owned()),
                            _ => (every, format!("every {every} levels")),
                        },
                    );
                    field::pick(ui, "Levels for each step", &mut self.every, steps);
                });
            });
        });
        spell.heightening = adds.map(|adds| Heightening { every: self.every, adds });
        spell.dice_from.retain(|level, dice| {
            let remove = |ui: &mut Ui| {
                button::icon(ui, Icon::DELETE, &format!("Remove the dice from level {level}"))
            };
            !layout::ends(
                ui,
                |ui| ui.label(text::small(format!("From level {level}: {dice}"))),
                remove,
            )
            .1
            .clicked()
        });
        let highest = caster.levels_of(spell).last().copied().unwrap_or(spell.level);
        let grown = spell.dice_at(highest).filter(|_| highest > spell.level);
        ui.label(text::note(
            grown.map_or("Dice are written as in 6d6 fire, or 1d8 healing.".into(), |dice| {
                format!("At level {highest}: {}", spell.in_words(&dice))
            }),
        ));
    }
}

/// With what Bigtop will roll and apply at the caster's highest level.
fn as_in_a_book(ui: &mut Ui, spell: &Spell, caster: &Caster) {
    text::wrapped(ui, text::note(format!("{} · {}", spell.level_label(), spell.traits)));
    let highest = caster.levels_of(spell).last().copied().unwrap_or(spell.level);
    let effect = spell.effect_at(highest).map(SheetEffect::summary);
    let lines = [
        vec![
            ("Takes", spell.time()),
            ("Range", spell.range.clone()),
            ("Area", spell.area.clone()),
            ("Duration", spell.duration.clone()),
        ],
        vec![("Defence", caster.save_against(spell)), ("Dice", spell.dice_summary())],
        vec![("Effect", effect.unwrap_or_default())],
    ];
    prose::show(ui, &figures(lines), SMALL_SIZE + 1.0);
    ui.separator();
    prose::show(ui, &spell.description, BODY_SIZE);
}

fn other_dice(ui: &mut Ui, OtherDice { when, dice, adds }: &mut OtherDice) {
    ui.columns_const(|[left, middle, right]| {
        layout::captioned(left, "When cast with", |ui| {
            ui.add(field::line_edit(when).hint_text("2 actions"))
                .accessible_name("When it has other dice")
        });
        layout::captioned(middle, "It rolls", |ui| inputs::formula(ui, "Other dice", dice));
        layout::captioned(right, "Heightened, it adds", |ui| {
            inputs::formula(ui, "Other dice added by heightening", adds)
        });
    });
}

/// Which system and which source of spells it belongs to, where there is a choice.
fn origin(ui: &mut Ui, spell: &mut Spell, caster: &Caster) {
    let (systems, sources) =
        (&caster.casting().systems, &caster.creature().sheet.build.spell_sources);
    if systems.len() > 1 {
        let own = systems.iter().map(|&system| (Some(system), format!("{system} casting")));
        field::pick(
            ui,
            "System of the spell",
            &mut spell.system,
            [(None, "The first system".into())].into_iter().chain(own),
        );
    }
    if !sources.is_empty() {
        let own = sources.iter().map(|source| (source.name.clone(), &*source.name));
        field::pick(
            ui,
            "Source of the spell",
            &mut spell.source,
            [(String::new(), "The main attack and DC")].into_iter().chain(own),
        );
    }
    if let Some(system) = caster.creature().sheet.system_of(spell) {
        (ui_of(system).spell_fields)(ui, spell);
    }
}
