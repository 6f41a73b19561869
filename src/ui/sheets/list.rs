//! Choosing a character, and the ways to add one.

use std::sync::Arc;

use egui::{Frame, Panel, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::{Import, Sheets};
use crate::{
    campaign::{Campaign, Procedure},
    rules::circus::{Kind, Performer},
    ui::{
        AppHandle, Request,
        theme::{RADIUS, palette, space},
        widgets::{button, field, text},
    },
};

const ROW_HEIGHT: f32 = 44.0;

/// PCs first, and the retired last.
pub(super) fn in_order(campaign: &Campaign) -> Vec<&Arc<Performer>> {
    let mut performers: Vec<_> = campaign.performers.iter().collect();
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
        frame.show(ui, |ui| {
            ui.label(text::eyebrow("Characters"));
            ui.spacing_mut().item_spacing.y = 2.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW_HEIGHT,
                listed.len(),
                |ui, rows| {
                    listed[rows].iter().for_each(|performer| row(ui, app, performer));
                },
            );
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
            let options =
                listed.iter().map(|performer| (Some(performer.id.clone()), &performer.name));
            field::pick(ui, "Character", &mut app.selection.performer, options);
        });
    }

    fn actions(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        let nobody = campaign.party().next().is_none().then_some("No PC has a sheet yet.");
        if button::unless(ui, nobody, |ui| ui.button("Rest the party")).clicked() {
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
        if button::unless(ui, campaign.roster_is_full(), |ui| ui.button("New character")).clicked()
        {
            self.new_character(app);
        }
    }

    pub(super) fn new_character(&mut self, app: &mut AppHandle<'_>) {
        let mut performer = app.campaign.newcomer(Kind::Pc);
        performer.give_sheet();
        (app.selection.performer, self.editing) =
            (Some(performer.id.clone()), Some(performer.id.clone()));
        app.edit("New character", |campaign| campaign.put_performer(performer));
    }
}

fn row(ui: &mut Ui, app: &mut AppHandle<'_>, performer: &Performer) {
    let is_selected = app.selection.performer.as_ref() == Some(&performer.id);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width() - space::TINY, ROW_HEIGHT));
    let response =
        ui.interact(rect, egui::Id::unique(("character", &performer.id)), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(
            egui::Role::Button,
            true,
            is_selected,
            format!("Sheet of {}", performer.name),
        )
    });
    let palette = palette(ui);
    if is_selected {
        ui.painter().rect(
            rect,
            RADIUS,
            palette.card,
            (1.0, palette.edge),
            egui::StrokeKind::Inside,
        );
    } else if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, palette.highlight);
    }
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(space::SMALL, 5.0))));
    inside.spacing_mut().item_spacing.y = 1.0;
    text::clipped(&mut inside, text::bold(&performer.name));
    text::clipped(&mut inside, text::note(performer.summary()));
    if response.clicked() {
        app.selection.performer = Some(performer.id.clone());
        ui.request_repaint();
    }
}
