//! Carrying a card from one place to another: by drag, by click or by keyboard.

use std::{collections::BTreeMap, sync::Arc};

use egui::{
    Area, CursorIcon, DragAndDrop, Frame, Id, Key, Order, Response, Sense, Shape, Stroke, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use super::{Board, bench};
use crate::{
    campaign::ResolvedShow,
    rules::{
        Bonus, Check,
        circus::{Fault, PerformerId, Place, Refusal},
        odds::previews,
        words::Signed,
    },
    ui::{
        AppHandle,
        background::Memo,
        theme::{RADIUS, SMALL_SIZE, palette},
        widgets::{button, dialog, field, layout, odds, text},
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
    previews: Memo<(Plan, Held), BTreeMap<Place, f64>>,
    /// The last drop that was refused, until something else happens.
    refused: Option<(Place, String)>,
    needs_modifier: Option<NeededModifier>,
    /// A move that waits for the edit which makes it legal.
    retry: Option<(Held, Place)>,
    plan: Plan,
}

/// The revision, and the index of the show.
type Plan = crate::ui::ShowRevision;

struct NeededModifier {
    held: Held,
    to: Place,
    name: String,
    check: Check,
    value: Bonus,
}

impl Hand {
    pub(super) fn begin_frame(
        &mut self,
        ui: &Ui,
        app: &AppHandle<'_>,
        resolved: &Arc<ResolvedShow>,
    ) {
        let plan = app.show_revision();
        let gave_up = ui.input(|input| input.key_pressed(Key::Escape));
        let dragged = DragAndDrop::payload::<Held>(ui).map(Arc::unwrap_or_clone);
        if plan != self.plan || gave_up || dragged.is_some() {
            (self.picked, self.refused) = (None, None);
        }
        self.plan = plan;
        self.held = dragged.or_else(|| self.picked.clone());
        if let Some(held) = self.held.clone() {
            self.previews.ask(app.jobs, (plan, held.clone()), resolved, move |resolved, cancel| {
                previews(&resolved.show, &resolved.context, &held.performer, &held.from, cancel)
            });
        }
    }

    pub(super) fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    /// How the chance of a good show would change if the held card went to `place`.
    pub(super) fn preview(&self, ui: &mut Ui, place: &Place) {
        let change =
            self.previews.fresh().filter(|_| self.held.is_some()).and_then(|all| all.get(place));
        if let Some(&change) = change {
            ui.label(odds::change(ui, change).size(SMALL_SIZE));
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
        let context = &self.resolved.context;
        let who = occupant.map_or("empty".into(), |id| context.name_of(id));
        response.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Button, true, format!("{}: {who}", place.name(context)))
        });
        self.react(&response, place, own);
        response
    }

    fn frame(&self, ui: &Ui, place: &Place, is_filled: bool, is_held: bool) -> Frame {
        let (palette, response) = (palette(ui), ui.response());
        let is_aimed_at =
            *place != Place::Bench && (response.contains_pointer() || response.has_focus());
        let frame = layout::card_frame(ui);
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
            if response.has_focus() && response.ctx.input(|input| input.key_pressed(Key::Delete)) {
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
        let ResolvedShow { show, context, .. } = &**self.resolved;
        match show.moved(&held.performer, &held.from, to, context) {
            Ok(_) | Err(Refusal::Illegal(Fault::NoModifier { .. })) => None,
            Err(refusal) => Some(refusal.to_string()),
        }
    }

    pub(super) fn put(&mut self, held: Held, to: &Place) {
        let ResolvedShow { show, context, .. } = &**self.resolved;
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
        let dragged = DragAndDrop::payload::<Held>(ui);
        let member = dragged.and_then(|held| self.resolved.context.member(&held.performer));
        if let (Some(member), Some(pointer)) = (member, ui.ctx().pointer_latest_pos()) {
            let area =
                Area::new(Id::unique("dragged card")).order(Order::Tooltip).interactable(false);
            area.fixed_pos(pointer + vec2(14.0, 14.0)).show(ui, |ui| {
                ui.set_width(190.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().interact_size.y = 18.0;
                let frame = layout::card_frame(ui).stroke(Stroke::new(1.0, palette(ui).gold));
                layout::framed(ui, frame.shadow(ui.visuals().popup_shadow), |ui| {
                    bench::talents(ui, member, |_| {});
                });
            });
        }
    }

    /// Says whether the dialog stays open.
    fn ask_for_modifier(&mut self, ui: &Ui, needed: &mut NeededModifier) -> bool {
        let NeededModifier { held, to, name, check, value } = needed;
        let place = to.describe(&self.resolved.context);
        let body = |ui: &mut Ui| {
            text::wrapped(ui, format!("To be {place}, {name} needs a modifier for {check}."));
            let label = format!("{check} modifier");
            let field = layout::captioned(ui, &label, |ui| field::modifier(ui, &label, value));
            dialog::select_on_opening(ui, &field, Signed(value.get()));
            *value
        };
        dialog::show(ui, "One number is missing", 380.0, body, |ui, value| {
            if dialog::confirm(ui, "Set it and place them") {
                let (id, check) = (held.performer.clone(), check.clone());
                self.app.edit(format!("Give {name} a modifier"), move |campaign| {
                    campaign
                        .performer_mut(&id)
                        .map(|performer| performer.modifiers.insert(check, value));
                });
                self.hand.retry = Some((held.clone(), to.clone()));
            }
            button::item(ui, "Cancel");
        })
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
