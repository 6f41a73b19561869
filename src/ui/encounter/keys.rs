//! The keys that play a fight, and the reminders of them.

use egui::{Key, Modifiers, Ui};

use crate::{rules::words::join, ui::widgets::text};

/// One for each of the first places in the order.
pub(super) const DIGITS: [Key; 10] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0]
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcut {
    /// By the place in the order.
    Pick(usize),
    Find,
    Hp,
    Condition,
    Change,
    NextTurn,
    End,
}

const LETTERS: [(Key, Shortcut, &str); 6] = [
    (Key::F, Shortcut::Find, "find a move"),
    (Key::H, Shortcut::Hp, "HP"),
    (Key::C, Shortcut::Condition, "condition"),
    (Key::R, Shortcut::Change, "change a result"),
    (Key::N, Shortcut::NextTurn, "next turn"),
    (Key::E, Shortcut::End, "end the encounter"),
];

/// A stray key must not end a fight that is not won.
fn letters(is_won: bool) -> impl Iterator<Item = (Key, Shortcut, &'static str)> {
    LETTERS.into_iter().filter(move |(_, shortcut, _)| is_won || *shortcut != Shortcut::End)
}

/// None while a field, a menu or a dialog has the keys.
pub(super) fn pressed(ui: &Ui, is_won: bool) -> Vec<Shortcut> {
    let in_a_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
    if ui.ctx().text_edit_focused() || in_a_dialog || egui::Popup::is_any_open(ui) {
        return Vec::new();
    }
    let digits = DIGITS.into_iter().zip((0..).map(Shortcut::Pick));
    let all = digits.chain(letters(is_won).map(|(key, shortcut, _)| (key, shortcut)));
    let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    all.filter_map(|(key, shortcut)| is_pressed(key).then_some(shortcut)).collect()
}

pub(super) fn reminder(ui: &mut Ui, is_won: bool) {
    let unbroken =
        |(key, _, what): (Key, _, _)| format!("{}: {what}", key.name()).replace(' ', "\u{a0}");
    text::wrapped(ui, text::note(join(letters(is_won).map(unbroken), " · ")));
}
