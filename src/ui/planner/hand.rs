//! Carrying a card from one place to another: by drag, by click or by keyboard.

use std::sync::Arc;

use egui::{Align, DragAndDrop, Key, Layout, Rect, Ui, UiBuilder, vec2};

use super::{
    held::Held, needed_modifier::NeededModifier, planned_show::PlannedShow, previews::Previews,
};
use crate::{
    rules::{circus::Place, forecast::Figures},
    ui::{AppHandle, ShowRevision, theme::palette},
};

#[derive(Default)]
pub(super) struct Hand {
    /// By a click or by Enter. A dragged card is egui's payload instead.
    pub(super) picked: Option<Held>,
    pub(super) held: Option<Held>,
    pub(super) previews: Previews,
    /// The last drop that was refused, until something else happens.
    pub(super) refused: Option<(Place, String)>,
    pub(super) needs_modifier: Option<NeededModifier>,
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
