//! How the tab is laid out, and the focus spells that the Play tab has too.

use egui::Ui;

use super::{Drafts, OpenSheet, Panel, ui_of};
use crate::{
    rules::{
        Keyword,
        casting::{Caster, SpellKind, System, Track},
        character::Activity,
        words,
    },
    ui::{
        theme::space,
        widgets::{
            button, field, layout, meter, rule,
            text::{self, Tone},
        },
    },
};

const ROOM_FOR_TWO_COLUMNS: f32 = 760.0;
const PANEL_WIDTH: f32 = 316.0;

pub(in crate::ui) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: &Caster,
    drafts: &mut Drafts,
) {
    let mut panel = Panel { open_sheet, caster, drafts };
    let room = ui.available_width();
    if caster.creature().sheet.needs_a_system() {
        layout::callout(ui, Tone::Attention, |ui| panel.offer_systems(ui));
    }
    if !caster.creature().sheet.casts() {
        layout::empty_state(
            ui,
            "No magic",
            "Add a spell here, or choose a casting system under Edit.",
            |ui| {
                if ui.button("Add a spell").clicked() {
                    panel.add_spell();
                }
            },
        );
    } else if caster.casting().systems.is_empty() {
        panel.spell_list(ui);
    } else if room < ROOM_FOR_TWO_COLUMNS {
        let systems = words::list(&caster.casting().systems);
        ui.scope(|ui| {
            layout::compact(ui);
            field::segments(
                ui,
                &mut panel.drafts.shows_systems,
                [(false, "Spells"), (true, &systems)],
            );
        });
        if panel.drafts.shows_systems {
            panel.systems(ui);
        } else {
            panel.spell_list(ui);
        }
    } else {
        ui.horizontal_top(|ui| {
            let left = room - PANEL_WIDTH - ui.spacing().item_spacing.x;
            layout::fixed_width(ui, left, |ui| panel.spell_list(ui));
            layout::fixed_width(ui, ui.available_width(), |ui| panel.systems(ui));
        });
    }
    panel.dialogs(ui);
}

/// A card of the focus spells, if there are any.
pub(in crate::ui) fn focus_spells(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: &Caster,
    drafts: &mut Drafts,
) {
    const MOST: usize = 4;
    let mut panel = Panel { open_sheet, caster, drafts };
    let spells = caster.creature().sheet.spells.iter().enumerate();
    let spells: Vec<_> = spells.filter(|(_, spell)| spell.kind == SpellKind::Focus).collect();
    if spells.is_empty() {
        return;
    }
    layout::card(ui, |ui| {
        layout::compact(ui);
        layout::ends(ui, |ui| ui.label(text::eyebrow("Focus spells")), |ui| panel.focus_points(ui));
        for &(place, spell) in spells.iter().take(MOST) {
            let row = panel.row_of(place, spell);
            panel.spell_row(ui, &row);
        }
        if spells.len() > MOST {
            ui.label(text::note(format!("{} more on the Magic tab.", spells.len() - MOST)));
        }
    });
    panel.dialogs(ui);
}

impl Panel<'_, '_, '_> {
    fn dialogs(&mut self, ui: &Ui) {
        self.spell_editor(ui);
        self.adjustment_dialog(ui);
    }

    pub(super) fn focus_points(&mut self, ui: &mut Ui) {
        let (track, pool) =
            (Track::FOCUS_POINTS, self.caster.creature().sheet.build.focus_points.get());
        if pool > 0
            && let Some(left) = meter::pips(ui, track.name(), self.caster.track(track), pool)
        {
            self.act(track.correction(left));
        }
        let refusal = self.open_sheet.refusal(&Activity::Refocus);
        if pool > 0 && button::unless(ui, refusal, |ui| ui.button("Refocus")).clicked() {
            self.open_sheet.undergo(Activity::Refocus);
        }
    }

    fn offer_systems(&mut self, ui: &mut Ui) {
        text::wrapped(ui, "This class has no casting system of its own. Which one does it use?");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::TINY;
            for choice in System::ALL.iter().copied().map(Some).chain([None]) {
                if field::toggle(ui, false, choice.map_or("None", System::label)).clicked() {
                    self.open_sheet.edit_sheet(
                        "Choose a casting system",
                        move |sheet| match choice {
                            Some(system) => sheet.set_system(system, true),
                            None => sheet.casting.declined = true,
                        },
                    );
                }
            }
        });
    }

    fn systems(&mut self, ui: &mut Ui) {
        for &system in &self.caster.casting().systems {
            ui.push_id(system, |ui| layout::card(ui, |ui| self.system(ui, system)));
        }
    }

    fn system(&mut self, ui: &mut Ui, system: System) {
        layout::compact(ui);
        let is_correcting = self.drafts.correcting == Some(system);
        let (_, correct) = layout::ends(
            ui,
            |ui| ui.label(text::heading(system)),
            |ui| {
                rule::icon(ui, system.label(), system.key());
                ui.add(egui::Button::new(text::small("Correct")).selected(is_correcting))
                    .on_hover_text("Set any track by hand.")
            },
        );
        if correct.clicked() {
            self.drafts.correcting = (!is_correcting).then_some(system);
        }
        if is_correcting {
            layout::callout(ui, Tone::Plain, |ui| self.corrections(ui, system));
        }
        (ui_of(system).panel)(self, ui);
    }
}
