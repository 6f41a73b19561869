//! Carrying a card from one place to another: by drag, by click or by keyboard.

use std::sync::Arc;

use egui::{
    Align, Area, CursorIcon, DragAndDrop, Frame, Id, Key, Layout, Order, Rect, Response, Sense,
    Shape, Stroke, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{Board, PlannedShow, bench, needed_modifier::NeededModifier, previews::Previews};
use crate::{
    campaign::ResolvedShow,
    rules::{
        Bonus,
        circus::{Fault, Kind, PerformerId, Place, Refusal},
        forecast::Figures,
    },
    ui::{
        AppHandle, ShowRevision, chrome, keyboard,
        theme::{RADIUS, palette},
        widgets::layout,
    },
};

/// A performer, and where they were picked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Held {
    pub(super) performer: PerformerId,
    pub(super) from: Place,
}

#[derive(Default)]
pub(super) struct Hand {
    /// By a click or by Enter. A dragged card is egui's payload instead.
    picked: Option<Held>,
    held: Option<Held>,
    pub(super) previews: Previews,
    /// The last drop that was refused, until something else happens.
    refused: Option<(Place, String)>,
    needs_modifier: Option<NeededModifier>,
    /// A move that waits for the edit which makes it legal.
    pub(super) retry: Option<(Held, Place)>,
    revision: ShowRevision,
}

impl Hand {
    pub(super) fn begin_frame(
        &mut self,
        ui: &Ui,
        app: &AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        now: Option<Figures>,
    ) {
        let revision = app.show_revision();
        let gave_up = ui.input(|input| input.key_pressed(Key::Escape));
        let dragged = DragAndDrop::payload::<Held>(ui).map(Arc::unwrap_or_clone);
        if revision != self.revision || gave_up || dragged.is_some() {
            (self.picked, self.refused) = (None, None);
        }
        (self.revision, self.previews.now) = (revision, now);
        self.held = dragged.or_else(|| self.picked.clone());
        match &self.held {
            Some(held) => self.previews.ask(app, planned, held),
            None => self.previews.stop(),
        }
    }

    pub(super) fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    /// What it would gain if the held card went to `place`.
    pub(super) fn preview(&self, ui: &mut Ui, place: &Place) {
        if let Some(gain) = self.previews.of_the_held_card().and_then(|gains| gains.text(ui, place))
        {
            ui.label(gain);
        }
    }

    /// [`Self::preview`] over the corner of a `card` that has no room for it.
    pub(super) fn badge(&self, ui: &mut Ui, card: Rect, place: &Place) {
        let gains = self.previews.of_the_held_card().filter(|gains| gains.is_noticeable(place));
        if let Some(gain) = gains.and_then(|gains| gains.text(ui, place)) {
            let corner = Rect::from_min_max(
                card.left_top() - vec2(0.0, 7.0),
                card.right_top() + vec2(-2.0, 6.0),
            );
            let mut ui = ui.new_child(
                UiBuilder::new().max_rect(corner).layout(Layout::right_to_left(Align::Min)),
            );
            ui.add(egui::Label::new(gain.size(10.5).background_color(palette(&ui).panel)).extend());
        }
    }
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
            if is_chosen && !is_typing && response.ctx.input(|input| input.key_pressed(Key::Delete))
            {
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
        if let Some(mut needed) = self.hand.needs_modifier.take()
            && self.ask_for_modifier(ui, &mut needed)
        {
            self.hand.needs_modifier = Some(needed);
        }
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
                    bench::talents(ui, member);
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
