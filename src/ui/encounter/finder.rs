//! The field that finds a move by its name, and makes it with Enter.

use egui::{Key, Modifiers, Ui};
use itertools::Itertools;

use super::move_row::Pressed;
use crate::ui::widgets::field;

pub(super) const WIDTH: f32 = 152.0;

#[derive(Default)]
pub(super) struct Finder {
    typed: String,
    /// The name of the move that Enter makes. It stays, so that making it again takes no typing.
    chosen: String,
    is_called: bool,
    has_the_keyboard: bool,
    has_moved: bool,
}

impl Finder {
    /// Brings the keyboard here.
    pub(super) fn call(&mut self) {
        self.is_called = true;
    }

    pub(super) fn finds(&self, name: &str) -> bool {
        field::matches(&self.typed, name)
    }

    pub(super) fn points_at(&self, name: &str) -> bool {
        self.has_the_keyboard && self.chosen == name
    }

    /// Whether what it points at must be scrolled to.
    pub(super) fn has_moved(&self) -> bool {
        self.has_moved
    }

    pub(super) fn note_chosen(&mut self, name: &str) {
        self.typed.clear();
        name.clone_into(&mut self.chosen);
    }

    /// Returns the one of `names` that was pressed, and how.
    pub(super) fn show<'a>(
        &mut self,
        ui: &mut Ui,
        names: impl Iterator<Item = &'a str>,
    ) -> Option<(&'a str, Pressed)> {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let step = if self.has_the_keyboard {
            presses(Key::ArrowDown) as isize - presses(Key::ArrowUp) as isize
        } else {
            0
        };
        let field = field::search(ui, "Find a move", &mut self.typed, WIDTH).on_hover_text(
            "Press F to come here. The arrows choose, Enter makes it, and Shift+Enter opens it.",
        );
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.typed.clear();
        }
        let found: Vec<_> = names.filter(|name| self.finds(name)).collect();
        let is_entered = field::entered(&field);
        let is_called = std::mem::take(&mut self.is_called);
        if is_called || (is_entered && found.is_empty()) {
            field::select_all(&field, &self.typed);
        }
        self.has_the_keyboard = field.has_focus();
        self.has_moved = is_called || step != 0 || field.changed();

        let kept = found.iter().position(|name| *name == self.chosen).filter(|_| !field.changed());
        let place =
            kept.or_else(|| found.iter().position_min_by_key(|name| self.distance(name)))?;
        let chosen = found[place.saturating_add_signed(step).min(found.len() - 1)];
        chosen.clone_into(&mut self.chosen);
        // Shift itself may be up again by the end of the frame.
        let is_shifted =
            ui.input_mut(|input| is_entered && input.consume_key(Modifiers::SHIFT, Key::Enter));
        is_entered.then_some((chosen, if is_shifted { Pressed::Read } else { Pressed::Make }))
    }

    /// `heal` is nearest to Heal, then to Healing Well, then to Mass Heal, and last to Wheal.
    fn distance(&self, name: &str) -> usize {
        let (typed, name) = (self.typed.trim().to_lowercase(), name.to_lowercase());
        let likenesses =
            [name == typed, name.starts_with(&typed), name.contains(&format!(" {typed}"))];
        likenesses.into_iter().take_while(|is_like| !is_like).count()
    }
}
