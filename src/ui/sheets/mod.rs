//! The Sheets screen: the party, one sheet, and the roll log.

mod at_hand;
mod checks;
mod companions;

mod editor;
mod effect_editor;
mod effects;
mod feats;
mod gear;
mod header;
mod import;
mod list;
pub(super) mod modifier_form;
mod modifiers;
mod play;
mod previewed;
mod strikes;
mod totals;
mod vitals;

use std::collections::HashMap;

use egui::{Panel, Ui};

use self::{effect_editor::EffectEditor, import::Import, modifiers::NewModifier, totals::Totals};
use super::{
    AppHandle, Request, Screen, casting,
    open_sheet::OpenSheet,
    rolling::LogPanel,
    theme::space,
    widgets::{button, dialog, field, layout, text},
};
use crate::{
    campaign::{Arrival, Campaign},
    rules::{casting::Caster, character::Conditions, circus::PerformerId, keywords},
};

const LIST_WIDTH: f32 = 184.0;
const LOG_WIDTH: f32 = 250.0;
const MOST_WIDTH: f32 = 1160.0;
/// In a lower window the top of the sheet scrolls too, to leave the tabs some room.
const HEIGHT_FOR_A_FIXED_TOP: f32 = 560.0;

keywords! {
    #[derive(Default)]
    pub(super) enum SheetTab: "a tab" {
        #[default]
        Play = "play", "Play";
        Magic = "magic", "Magic";
        Gear = "gear", "Gear";
        Feats = "feats", "Feats";
        Circus = "circus", "Circus";
        Notes = "notes", "Notes";
    }
}

/// Where one character's player is, and what they have typed and not yet acted on.
#[derive(Default)]
struct SheetState {
    tab: SheetTab,
    /// The damage or healing in the HP box.
    amount: String,
    gear: gear::GearDrafts,
    feats: feats::FeatDrafts,
    casting: casting::Drafts,
    new_modifier: Option<NewModifier>,
    effect: Option<EffectEditor>,
}

#[derive(Default)]
pub(super) struct Sheets {
    log: LogPanel,
    editing: Option<PerformerId>,
    import: Import,
    shows_npcs: bool,
    states: HashMap<PerformerId, SheetState>,
}

impl Sheets {
    /// Opens the preview on each character read, or the reason why it was not.
    pub(super) fn preview(
        &mut self,
        campaign: &Campaign,
        read: Vec<Result<Arrival, String>>,
        over: Screen,
    ) {
        self.import = Import::preview(campaign, read, over);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        let listed = list::in_order(campaign);
        let selected = app.selection.performer.as_ref().and_then(|id| campaign.troupe.get(id));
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
        layout::side(ui, Panel::right("rolls"), width, |ui| self.log.show(ui, app));

        let caster = performer.and_then(|performer| campaign.caster(performer));
        let is_editing = self.editing.is_some() && self.editing == app.selection.performer;
        let has_fixed_top =
            caster.is_some() && !is_editing && ui.available_height() >= HEIGHT_FOR_A_FIXED_TOP;
        let page = (app.selection.performer.clone(), is_editing);
        let contents = |ui: &mut Ui| {
            let Some(performer) = performer else { return self.welcome(ui, app) };
            if is_narrow {
                self.picker(ui, app, &listed);
            }
            let open_sheet = &mut OpenSheet { app, performer };
            ui.push_id(&performer.id, |ui| {
                self.sheet(ui, open_sheet, caster.as_ref(), has_fixed_top)
            });
        };
        let contents = |ui: &mut Ui| layout::column(ui, MOST_WIDTH, contents);
        if has_fixed_top {
            layout::fixed_page(ui, contents);
        } else {
            layout::page(ui, page, contents);
        }
    }

    pub(super) fn show_import(&mut self, ui: &Ui, app: &mut AppHandle<'_>) {
        self.import.show(ui, app);
    }

    fn welcome(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let advice =
            "Import an export from Pathbuilder or Foundry, paste its JSON, or start a blank sheet.";
        layout::empty_state(ui, "No characters yet", advice, |ui| {
            if button::primary(ui, "Import…").clicked() {
                app.request(Request::ChooseCharacters);
            }
            if ui.button("Add a PC").clicked() {
                self.new_character(app);
            }
        });
    }

    fn sheet(
        &mut self,
        ui: &mut Ui,
        open_sheet: &mut OpenSheet<'_, '_>,
        caster: Option<&Caster>,
        has_fixed_top: bool,
    ) {
        let id = &open_sheet.performer.id;
        header::show(ui, open_sheet, caster, &mut self.editing);
        let state = self.states.entry(id.clone()).or_default();
        state.tab = open_sheet.app.selection.sheet_tab.take().unwrap_or(state.tab);
        let Some(caster) = caster else {
            effects::show(ui, open_sheet, &mut state.effect);
            checks::plain(ui, open_sheet);
            checks::trick(ui, open_sheet);
            return notes(ui, open_sheet);
        };
        if self.editing.as_ref() == Some(id) {
            editor::show(ui, open_sheet);
            if button::primary(ui, "Done").clicked() {
                self.editing = None;
            }
            return;
        }
        let (at_rest, none) = (caster.creature().sheet.at_rest(), Conditions::default());
        let who = open_sheet.who();
        let totals = Totals::new(&who, caster.creature(), &at_rest, &none);
        layout::framed(ui, layout::card_frame(ui), |ui| {
            vitals::show(ui, open_sheet, totals, &mut state.amount);
            effects::show(ui, open_sheet, &mut state.effect);
            casting::surroundings_line(ui, open_sheet.app, Some(&id.into()));
        });
        layout::ends(
            ui,
            |ui| field::segments(ui, &mut state.tab, field::keywords()),
            |ui| header::actions_left(ui, open_sheet),
        );
        let tab = state.tab;
        let mut contents = |ui: &mut Ui| state.tab_contents(ui, open_sheet, caster, totals);
        if has_fixed_top {
            // The scroll bar goes in the page's margin.
            let mut room = ui.available_rect_before_wrap();
            room.max += egui::Vec2::splat(space::LARGE);
            ui.scope_builder(egui::UiBuilder::new().max_rect(room), |ui| {
                egui::ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(ui, |ui| {
                    ui.set_max_width(room.width() - space::LARGE);
                    contents(ui);
                    ui.add_space(space::TINY);
                });
            });
        } else {
            contents(ui);
        }
        dialog::keep_open(&mut state.new_modifier, |new| new.show(ui, open_sheet, totals.now));
        dialog::keep_open(&mut state.effect, |editor| editor.show(ui, open_sheet, totals.now));
    }
}

impl SheetState {
    fn tab_contents(
        &mut self,
        ui: &mut Ui,
        open_sheet: &mut OpenSheet<'_, '_>,
        caster: &Caster,
        totals: Totals<'_>,
    ) {
        match self.tab {
            SheetTab::Play => play::show(ui, open_sheet, totals, |ui, open_sheet| {
                casting::focus_spells(ui, open_sheet, caster, &mut self.casting)
            }),
            SheetTab::Magic => casting::show(ui, open_sheet, caster, &mut self.casting),
            SheetTab::Gear => gear::show(ui, open_sheet, totals.creature, &mut self.gear),
            SheetTab::Feats => {
                feats::show(ui, open_sheet, totals.now, &mut self.feats);
                modifiers::show(
                    ui,
                    open_sheet,
                    totals.now.sheet,
                    &mut self.new_modifier,
                    &mut self.effect,
                );
            }
            SheetTab::Circus => checks::trick(ui, open_sheet),
            SheetTab::Notes => notes(ui, open_sheet),
        }
    }
}

fn notes(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    fn card(ui: &mut Ui, [title, name]: [&str; 2], who_sees: &str, notes: &mut String) {
        layout::card(ui, |ui| {
            layout::ends(
                ui,
                |ui| ui.label(text::eyebrow(title)),
                |ui| ui.label(text::note(who_sees)),
            );
            let edit =
                egui::TextEdit::multiline(notes).desired_rows(8).desired_width(f32::INFINITY);
            ui.add(edit.margin(space::SMALL)).accessible_name(name);
        });
    }
    let performer = open_sheet.performer;
    let form = |notes: &mut String| {
        card(ui, ["Notes", "Notes on the character"], "The player’s, and on paper", notes);
    };
    open_sheet.form("Edit notes", &performer.player_notes, form, |performer, notes| {
        performer.player_notes = notes
    });
    if !open_sheet.app.campaign.is_character_file() {
        let form = |notes: &mut String| card(ui, ["GM’s notes"; 2], "No player gets these", notes);
        open_sheet.form("Edit the GM’s notes", &performer.gm_notes, form, |performer, notes| {
            performer.gm_notes = notes
        });
    }
}
