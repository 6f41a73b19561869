//! Choosing a character, and the ways to add one.

use std::sync::Arc;

use egui::{Frame, Panel, Sense, Ui, UiBuilder, WidgetInfo};

use super::{Import, Sheets};
use crate::{
    campaign::{Campaign, Procedure},
    rules::circus::{Kind, Performer},
    ui::{
        AppHandle, Request,
        theme::{palette, space},
        widgets::{
            button, field, layout, meter,
            text::{self, Tone},
        },
    },
};

/// Of a card with only a name on it.
const SMALL_CARD: f32 = 36.0;
const HP_WIDTH: f32 = 52.0;

/// PCs first, and the retired last.
pub(super) fn in_order(campaign: &Campaign) -> Vec<&Arc<Performer>> {
    let mut performers: Vec<_> = campaign.troupe.iter().collect();
    performers.sort_by_key(|performer| (performer.retired, performer.kind));
    performers
}

impl Sheets {
    pub(super) fn list(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        listed: &[&Arc<Performer>],
    ) {
        let frame = Frame::NONE.inner_margin(space::MEDIUM);
        Panel::bottom("ways in").frame(frame).show_separator_line(false).resizable(false).show(
            ui,
            |ui| {
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                    self.actions(ui, app)
                });
            },
        );
        let (party, others) = listed.split_at(listed.partition_point(|one| one.is_in_the_party()));
        let is_open = |one: &&Arc<Performer>| app.selection.performer.as_ref() == Some(&one.id);
        let open_other = others.iter().copied().find(is_open);
        layout::scroll(ui, "party", space::MEDIUM, |ui| {
            ui.label(text::eyebrow("The party"));
            for performer in party {
                card(ui, app, performer, true);
            }
            if others.is_empty() {
                return;
            }
            let name =
                if others.iter().any(|one| one.kind == Kind::Pc) { "Others" } else { "NPC acts" };
            if !button::disclosure(ui, name, &mut self.shows_npcs) {
                // Whoever is open stays in sight.
                if let Some(performer) = open_other {
                    card(ui, app, performer, false);
                }
                return;
            }
            for performer in others {
                let room =
                    egui::Rect::from_min_size(ui.cursor().min, egui::Vec2::splat(SMALL_CARD));
                if ui.clip_rect().expand(SMALL_CARD * 2.0).intersects(room) {
                    card(ui, app, performer, false);
                } else {
                    ui.allocate_space(room.size());
                }
            }
        });
    }

    /// The list's stand-in in a narrow window.
    pub(super) fn picker(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        listed: &[&Arc<Performer>],
    ) {
        ui.horizontal(|ui| {
            button::menu(&ui.button("Characters…"), |ui| self.actions(ui, app));
            let options = listed
                .iter()
                .map(|performer| (Some(performer.id.clone()), &performer.creature.name));
            field::pick(ui, "Character", &mut app.selection.performer, options);
        });
    }

    fn actions(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        let nobody = campaign.party().next().is_none().then_some("No PC has a sheet yet.");
        if campaign.is_character_file() {
            let advice = "Save, and send this file to the GM, who imports it. \
                          What the GM has changed meanwhile stays.";
            ui.vertical(|ui| text::wrapped(ui, text::note(advice)));
        } else if button::unless(ui, nobody, |ui| ui.button("Rest the party")).clicked() {
            app.play(Procedure::RestParty);
        }
        let import = ui.button("Import…").on_hover_text(if app.takes_drops {
            "From Pathbuilder, Foundry or Bigtop. Dropping a file on the window works too."
        } else {
            "From Pathbuilder, Foundry or Bigtop."
        });
        if import.clicked() {
            app.request(Request::ChooseCharacters);
        }
        if ui.button("Paste JSON…").clicked() {
            self.import = Import::Pasting(String::new());
        }
        if !campaign.is_character_file()
            && button::unless(ui, campaign.may_add_performer().err(), |ui| ui.button("Add a PC"))
                .clicked()
        {
            self.new_character(app);
        }
    }

    pub(super) fn new_character(&mut self, app: &mut AppHandle<'_>) {
        let mut performer = app.campaign.newcomer(Kind::Pc);
        performer.give_sheet();
        (app.selection.performer, self.editing) =
            (Some(performer.id.clone()), Some(performer.id.clone()));
        app.edit("Add a PC", |campaign| campaign.put_performer(performer));
    }
}

/// A `whole` card has HP, conditions and casting tracks under the name.
fn card(ui: &mut Ui, app: &mut AppHandle<'_>, performer: &Performer, whole: bool) {
    let is_selected = app.selection.performer.as_ref() == Some(&performer.id);
    let builder = UiBuilder::new()
        .scope_id(egui::Id::unique(("character", &performer.id)))
        .sense(Sense::click());
    let shown = ui.scope_builder(builder, |ui| {
        let (palette, response) = (palette(ui), ui.response());
        let mut frame = layout::card_frame(ui)
            .inner_margin(egui::Margin::symmetric(7, if whole { 7 } else { 4 }));
        if is_selected {
            frame = frame.fill(palette.highlight);
        }
        if is_selected || response.hovered() || response.has_focus() {
            frame.stroke.color = palette.gold;
        }
        layout::framed(ui, frame, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, space::TINY);
            ui.horizontal(|ui| {
                app.portrait_of(&performer.id).show(ui, 26.0);
                ui.add(
                    egui::Label::new(text::bold(&performer.creature.name).size(13.0))
                        .truncate()
                        .show_tooltip_when_elided(false),
                );
            });
            if whole {
                standing(ui, app.campaign, performer);
            }
        });
    });
    if is_selected && layout::has_appeared(&shown.response) {
        shown.response.scroll_to_me(None);
    }
    let name = format!("Sheet of {}", performer.creature.name);
    shown
        .response
        .widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_selected, &name));
    if shown
        .response
        .on_hover_text(format!("{}\n{}", performer.creature.name, performer.summary()))
        .clicked()
    {
        app.selection.performer = Some(performer.id.clone());
        ui.request_repaint();
    }
}

fn standing(ui: &mut Ui, campaign: &Campaign, performer: &Performer) {
    let conditions = performer.creature.conditions.iter();
    let mut chips: Vec<_> =
        conditions.map(|(condition, value)| (condition.label(value), Tone::Bad)).collect();
    ui.spacing_mut().interact_size.y = 0.0;
    if let Some(caster) = campaign.caster(performer) {
        let stats = caster.creature().stats();
        let hp = text::note(format!("{}/{}", stats.hp(), stats.max_hp())).size(11.0);
        ui.horizontal_top(|ui| {
            layout::fixed_width(ui, ui.available_width() - HP_WIDTH, |ui| {
                ui.add_space(space::TINY);
                meter::health(ui, stats.hp(), stats.max_hp());
            });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                ui.add(egui::Label::new(hp).extend())
            });
        });
        if stats.sheet.turn.is_some() {
            chips.insert(0, ("Their turn".into(), Tone::Attention));
        }
        chips.extend(stats.sheet.persistent.iter().map(|one| (one.damage.to_string(), Tone::Bad)));
        chips.extend(caster.track_summary().into_iter().map(|track| (track, Tone::Plain)));
    }
    if !chips.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
            for (words, tone) in chips {
                text::chip(ui, words, tone);
            }
        });
    }
}
