//! The places of the line-up, as cards that can be picked up and dropped on.

use std::sync::Arc;

use egui::{
    Area, CursorIcon, DragAndDrop, Frame, Id, Key, Order, Response, Sense, Shape, Stroke, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use super::{
    card_lines, hand::Hand, held::Held, needed_modifier::NeededModifier, planned_show::PlannedShow,
};
use crate::{
    campaign::ResolvedShow,
    rules::{
        Bonus,
        circus::{Fault, Kind, Member, PerformerId, Place, Refusal},
    },
    ui::{
        AppHandle, chrome, keyboard,
        theme::{RADIUS, palette},
        widgets::{dialog, layout},
    },
};

/// What every part of the line-up works with.
pub(super) struct Board<'a, 'app> {
    pub(super) app: &'a mut AppHandle<'app>,
    pub(super) planned: &'a Arc<PlannedShow>,
    pub(super) hand: &'a mut Hand,
}

impl Board<'_, '_> {
    /// Draws `place` as a card that can be picked up if it has an `occupant`, and dropped on.
    pub(super) fn card(
        &mut self,
        ui: &mut Ui,
        place: &Place,
        occupant: Option<&PerformerId>,
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) -> Response {
        let own =
            occupant.map(|performer| Held { performer: performer.clone(), from: place.clone() });
        // On the bench many share a place; elsewhere focus stays put as people come and go.
        let id = Id::unique(("card", place, occupant.filter(|_| *place == Place::Bench)));
        let sense = if own.is_some() { Sense::click_and_drag() } else { Sense::click() };
        let card = ui.scope_builder(UiBuilder::new().scope_id(id).sense(sense), |ui| {
            let is_held = own.is_some() && own == self.hand.held;
            let frame = self.frame(ui, place, own.is_some(), is_held);
            if is_held && self.hand.picked.is_none() {
                ui.multiply_opacity(0.45);
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 18.0;
            layout::framed(ui, frame, |ui| contents(ui, self));
        });
        let response = card.response;
        if own.is_none() {
            dashed_outline(ui, &response);
        }
        let member = occupant.and_then(|id| self.planned.resolved.context.member(id));
        if member.is_some_and(|member| member.kind == Kind::Pc) {
            let edge = response.rect.with_max_x(response.rect.left() + 3.0).shrink2(vec2(0.0, 5.0));
            ui.painter().rect_filled(edge, 1.5, palette(ui).good);
        }
        let context = &self.planned.resolved.context;
        let who = occupant.map_or("empty".into(), |id| context.name_of(id));
        response.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Button, true, format!("{}: {who}", place.name(context)))
        });
        if self.hand.picked.is_some() && (*place != Place::Bench || own == self.hand.picked) {
            keyboard::target(&response);
        }
        self.react(&response, place, own);
        response
    }

    /// `lines` beside a portrait, where there is room for one. A PC's stands out.
    pub(super) fn with_portrait(
        &mut self,
        ui: &mut Ui,
        member: &Member,
        lines: impl FnOnce(&mut Ui, &mut Self),
    ) {
        const LEAST_WIDTH: f32 = 150.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if ui.available_width() < LEAST_WIDTH {
            return lines(ui, self);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            self.app.portrait_of_member(member).show(ui, 32.0);
            ui.vertical(|ui| lines(ui, self));
        });
    }

    fn frame(&self, ui: &Ui, place: &Place, is_filled: bool, is_held: bool) -> Frame {
        let (palette, response) = (palette(ui), ui.response());
        let is_aimed_at =
            *place != Place::Bench && (response.contains_pointer() || response.has_focus());
        let margin = match place {
            Place::Role(_) if !is_filled => egui::Margin::symmetric(6, 4),
            _ => egui::Margin::symmetric(8, 6),
        };
        let frame = layout::card_frame(ui).inner_margin(margin);
        let lit = |fill, line| frame.fill(fill).stroke(Stroke::new(1.0, line));
        match &self.hand.held {
            Some(_) if is_held => lit(palette.highlight, palette.gold),
            Some(held) if is_aimed_at && self.refusal(held, place).is_some() => {
                lit(palette.bad_wash, palette.bad)
            }
            Some(_) if is_aimed_at => lit(palette.highlight, palette.gold),
            _ if response.hovered() => lit(palette.card, palette.gold),
            _ if is_filled => frame,
            _ => lit(egui::Color32::TRANSPARENT, egui::Color32::TRANSPARENT),
        }
    }

    fn react(&mut self, response: &Response, place: &Place, own: Option<Held>) {
        if let Some(own) = &own {
            response.dnd_set_drag_payload(own.clone());
            response.clone().on_hover_cursor(CursorIcon::Grab);
            let is_chosen = response.has_focus() || self.hand.picked.as_ref() == Some(own);
            let is_typing = response.ctx.text_edit_focused();
            // The key that a Mac calls delete is Backspace.
            let is_pressed = |key| response.ctx.input(|input| input.key_pressed(key));
            if is_chosen && !is_typing && (is_pressed(Key::Delete) || is_pressed(Key::Backspace)) {
                self.put(own.clone(), &Place::Bench);
            }
        }
        if response.clicked() {
            self.hand.refused = None;
            match self.hand.picked.take() {
                Some(picked) if Some(&picked) == own.as_ref() => {}
                Some(picked) if picked.from != *place => self.put(picked, place),
                _ => self.hand.picked = own,
            }
            response.ctx.request_repaint();
        }
        if *place != Place::Bench {
            self.receive(response, place);
        }
    }

    /// Takes a card dropped on `area`, or says there why it would not.
    pub(super) fn receive(&mut self, area: &Response, place: &Place) {
        let hovering = area.dnd_hover_payload::<Held>().and_then(|held| self.refusal(&held, place));
        let refused =
            self.hand.refused.clone().filter(|(at, _)| at == place).map(|(_, reason)| reason);
        if let Some(reason) = hovering.or(refused) {
            let note =
                egui::Popup::from_response(area).id(area.id.with("refusal")).interactable(false);
            note.kind(egui::PopupKind::Tooltip)
                .align(egui::RectAlign::TOP_START)
                .gap(2.0)
                .frame(Frame::NONE)
                .show(|ui| {
                    ui.set_width(area.rect.width().max(200.0));
                    layout::error(ui, reason);
                });
        }
        if let Some(held) = area.dnd_release_payload::<Held>() {
            self.put(Arc::unwrap_or_clone(held), place);
        }
    }

    /// A missing modifier is no refusal: dropping the card asks for it.
    pub(super) fn refusal(&self, held: &Held, to: &Place) -> Option<String> {
        let ResolvedShow { show, context, .. } = &self.planned.resolved;
        match show.moved(&held.performer, &held.from, to, context) {
            Ok(_) | Err(Refusal::Illegal(Fault::NoModifier { .. })) => None,
            Err(refusal) => Some(refusal.to_string()),
        }
    }

    pub(super) fn put(&mut self, held: Held, to: &Place) {
        let ResolvedShow { show, context, .. } = &self.planned.resolved;
        self.hand.picked = None;
        match show.moved(&held.performer, &held.from, to, context) {
            Ok(moved) => {
                let label = format!("Move {}", context.name_of(&held.performer));
                self.app.edit_show(label, |show| *show = moved);
            }
            Err(Refusal::Illegal(Fault::NoModifier { name, check, .. })) => {
                let (to, value) = (to.clone(), Bonus::default());
                self.hand.needs_modifier = Some(NeededModifier { held, to, name, check, value });
            }
            Err(refusal) => self.hand.refused = Some((to.clone(), refusal.to_string())),
        }
    }

    pub(super) fn end_frame(&mut self, ui: &Ui) {
        if let Some((held, to)) = self.hand.retry.take() {
            self.put(held, &to);
        }
        dialog::keep_open(&mut self.hand.needs_modifier, |needed| {
            needed.ask(ui, self.app, self.planned, &mut self.hand.retry)
        });
        if self.hand.picked.is_some() {
            chrome::hint(
                ui,
                "Click a place, or use the arrows and Enter. Escape puts the card back.",
            );
        }
        let dragged = DragAndDrop::payload::<Held>(ui);
        let member = dragged.and_then(|held| self.planned.resolved.context.member(&held.performer));
        if let (Some(member), Some(pointer)) = (member, ui.ctx().pointer_latest_pos()) {
            let area =
                Area::new(Id::unique("dragged card")).order(Order::Tooltip).interactable(false);
            area.fixed_pos(pointer + vec2(14.0, 14.0)).show(ui, |ui| {
                ui.set_width(190.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().interact_size.y = 18.0;
                let frame = layout::card_frame(ui).stroke(Stroke::new(1.0, palette(ui).gold));
                layout::framed(ui, frame.shadow(ui.visuals().popup_shadow), |ui| {
                    card_lines::talents(ui, member);
                });
            });
        }
    }
}

fn dashed_outline(ui: &Ui, card: &Response) {
    let rect = card.rect.shrink(0.5);
    let mut outline = Vec::new();
    let shape = egui::epaint::RoundedRect::new(rect, RADIUS);
    egui::epaint::tessellator::path::rounded_rectangle(&mut outline, shape);
    outline.extend(outline.first().copied());
    ui.painter().extend(Shape::dashed_line(&outline, Stroke::new(1.0, palette(ui).edge), 4.0, 3.0));
}
