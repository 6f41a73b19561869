//! The field in which any dice are typed.

use egui::{Key, Ui};

use crate::{
    campaign::Procedure,
    ui::{
        AppHandle,
        widgets::{field, layout},
    },
};

#[derive(Default)]
pub(super) struct DiceBox {
    typed: String,
    mistake: Option<String>,
    /// What has been rolled from it, oldest first.
    history: Vec<String>,
    /// How many steps back Up has gone.
    recalled: usize,
}

impl DiceBox {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        if let Some(mistake) = &self.mistake {
            layout::error(ui, mistake);
        }
        let id = egui::Id::unique("dice box entry");
        if ui.memory(|memory| memory.has_focus(id)) {
            self.recall(ui, id);
        }
        let entry = field::line_edit(&mut self.typed).hint_text("Roll anything: 2d6 + 4 fire");
        let entry = ui.add(entry.id(id)).accessible_name("Dice to roll");
        if entry.changed() {
            self.mistake = None;
        }
        if field::entered(&entry) {
            match self.typed.parse() {
                Ok(dice) => {
                    self.history.retain(|earlier| *earlier != self.typed);
                    self.history.push(std::mem::take(&mut self.typed));
                    self.recalled = 0;
                    app.play(Procedure::Dice(dice));
                }
                Err(mistake) => self.mistake = Some(mistake),
            }
            entry.request_focus();
        }
    }

    /// Up and Down walk through the history, as in a terminal.
    fn recall(&mut self, ui: &Ui, id: egui::Id) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
        let before = self.recalled;
        if pressed(Key::ArrowUp) {
            self.recalled = (before + 1).min(self.history.len());
        } else if pressed(Key::ArrowDown) {
            self.recalled = before.saturating_sub(1);
        }
        if self.recalled == before {
            return;
        }
        self.typed =
            self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
        let mut state = egui::TextEdit::load_state(ui, id).unwrap_or_default();
        let end = egui::text::CCursor::new(self.typed.chars().count());
        state.cursor.set_char_range(Some(egui::text::CCursorRange::one(end)));
        state.store(ui, id);
    }
}
