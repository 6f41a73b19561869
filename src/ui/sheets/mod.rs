//! The Sheets screen: the characters, one sheet, and the roll log.

mod checks;
mod editor;
mod header;
mod import;
mod list;
mod modifiers;
mod vitals;

use std::collections::HashMap;

use egui::{Align, Layout, Panel, Ui, vec2};

use self::{import::Import, modifiers::NewModifier};
use super::{
    AppHandle, Request, casting,
    open_sheet::OpenSheet,
    rolling::LogPanel,
    widgets::{button, field, layout, text},
};
use crate::{
    campaign::{Arrival, Campaign},
    rules::{casting::Caster, circus::PerformerId},
};

const LIST_WIDTH: f32 = 184.0;
const LOG_WIDTH: f32 = 250.0;
/// The room in which a sheet has two columns, and three.
const COLUMNS_FROM: [f32; 2] = [540.0, 840.0];

#[derive(Default)]
pub(super) struct Sheets {
    log: LogPanel,
    editing: Option<PerformerId>,
    /// The damage or healing being typed.
    amount: String,
    new_modifier: Option<NewModifier>,
    import: Import,
    casting: HashMap<PerformerId, casting::Drafts>,
}

impl Sheets {
    /// Opens the preview on each character read, or the reason why it was not.
    pub(super) fn preview(&mut self, campaign: &Campaign, read: Vec<Result<Arrival, String>>) {
        self.import = Import::preview(campaign, read);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        let listed = list::in_order(campaign);
        let selected = app.selection.performer.as_ref().and_then(|id| campaign.performer(id));
        let performer = selected.or(listed.first().copied());
        if selected.is_none() {
            app.selection.performer = performer.map(|performer| performer.id.clone());
        }
        let is_narrow = layout::is_narrow(ui);
        if !is_narrow {
            layout::side(ui, Panel::left("characters"), LIST_WIDTH, |ui| {
                self.list(ui, app, &listed)
            });
        }
        let width = if is_narrow { LOG_WIDTH - 40.0 } else { LOG_WIDTH };
        layout::side(ui, Panel::right("rolls"), width, |ui| {
            self.log.show(ui, app, performer.map(AsRef::as_ref))
        });

        let page = format!(
            "sheet {:?} {}",
            app.selection.performer,
            self.editing == app.selection.performer
        );
        layout::page(ui, &page, |ui| {
            let Some(performer) = performer else { return self.welcome(ui, app) };
            if is_narrow {
                self.picker(ui, app, &listed);
            }

            let caster = campaign.caster(performer);
            self.sheet(ui, &mut OpenSheet { app, performer }, caster.as_ref());
        });
        self.import.show(ui, app);
    }

    fn welcome(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let advice =
            "Import an export from Pathbuilder or Foundry, paste its JSON, or start a blank sheet.";
        layout::empty_state(ui, "No characters yet", advice, |ui| {
            if button::primary(ui, "Import a character…").clicked() {
                app.request(Request::ChooseCharacters);
            }
            if ui.button("Start a blank sheet").clicked() {
                self.new_character(app);
            }
        });
    }

    fn sheet(&mut self, ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, caster: Option<&Caster>) {
        header::show(ui, open_sheet, caster, &mut self.editing);
        let Some(caster) = caster else {
            checks::plain(ui, open_sheet);
            checks::trick(ui, open_sheet);
            return notes(ui, open_sheet);
        };
        if self.editing.as_ref() == Some(&open_sheet.performer.id) {
            editor::show(ui, open_sheet);
            self.editing.take_if(|_| button::primary(ui, "Done").clicked());
            return;
        }
        let stats = caster.character.stats();
        vitals::show(ui, open_sheet, caster, &mut self.amount);
        let room = ui.available_width();
        let parts: &[(f32, &[Part])] =
            match COLUMNS_FROM.iter().filter(|&&from| room >= from).count() {
                0 => &[(1.0, &[Part::Saves, Part::Skills, Part::Deeds, Part::Magic, Part::Lists])],
                1 => &[
                    (0.39, &[Part::Saves, Part::Skills]),
                    (0.61, &[Part::Magic, Part::Deeds, Part::Lists]),
                ],
                _ if caster.magic.casts() => &[
                    (0.26, &[Part::Skills]),
                    (0.31, &[Part::Saves, Part::Deeds, Part::Lists]),
                    (0.43, &[Part::Magic]),
                ],
                _ => &[
                    (0.28, &[Part::Skills]),
                    (0.36, &[Part::Saves, Part::Deeds]),
                    (0.36, &[Part::Lists]),
                ],
            };
        let room = room - ui.spacing().item_spacing.x * (parts.len() - 1) as f32;
        ui.horizontal_top(|ui| {
            for &(share, parts) in parts {
                let width = (room * share).floor();
                ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                    ui.set_width(width);
                    for part in parts
                        .iter()
                        .filter(|part| !matches!(part, Part::Magic) || caster.magic.casts())
                    {
                        ui.push_id(part, |ui| match part {
                            Part::Skills => checks::skills(ui, open_sheet, stats),
                            Part::Saves => checks::saves(ui, open_sheet, stats),
                            Part::Deeds => {
                                checks::strikes(ui, open_sheet, stats);
                                checks::trick(ui, open_sheet);
                            }
                            Part::Magic => {
                                let drafts = self
                                    .casting
                                    .entry(open_sheet.performer.id.clone())
                                    .or_default();
                                casting::show(ui, open_sheet, caster, drafts);
                            }
                            Part::Lists => {
                                modifiers::show(
                                    ui,
                                    open_sheet,
                                    stats.sheet,
                                    &mut self.new_modifier,
                                );
                                plain_list(ui, "Feats and features", &stats.sheet.build.feats);
                                plain_list(
                                    ui,
                                    "Gear",
                                    &stats
                                        .sheet
                                        .build
                                        .gear
                                        .iter()
                                        .map(ToString::to_string)
                                        .collect::<Vec<_>>(),
                                );
                                notes(ui, open_sheet);
                            }
                        });
                    }
                });
            }
        });
    }
}

/// Cards that stay together when the columns change.
#[derive(Debug, Hash)]
enum Part {
    Skills,
    Saves,
    Deeds,
    Magic,
    Lists,
}

fn plain_list(ui: &mut Ui, title: &str, entries: &[String]) {
    let unbroken = |entry: &String| entry.trim().replace(' ', "\u{a0}");
    let entries: Vec<_> = entries.iter().map(unbroken).filter(|entry| !entry.is_empty()).collect();
    if !entries.is_empty() {
        layout::titled_card(ui, title, |ui| {
            text::wrapped(ui, text::small(entries.join("\u{a0}· ")))
        });
    }
}

fn notes(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    layout::titled_card(ui, "Notes", |ui| {
        let form = |notes: &mut String| drop(field::paragraph(ui, "Notes", notes));
        open_sheet.form("Edit notes", &open_sheet.performer.notes, form, |performer, notes| {
            performer.notes = notes
        });
    });
}
