use egui::{Key, Modifiers, Ui};

use super::answer_form::take_keyboard;
use crate::ui::widgets::text;

/// A tick box for each of `options`. Space ticks one, and Enter goes on: says whether it was pressed.
pub(super) fn show(
    ui: &mut Ui,
    prompt: &str,
    options: &[(String, bool)],
    ticked: &mut [bool],
) -> bool {
    text::wrapped(ui, text::bold(prompt));
    let mut entered = false;
    for (place, ((label, _), is_ticked)) in options.iter().zip(&mut *ticked).enumerate() {
        let mut wanted = *is_ticked;
        let tick = ui.push_id(place, |ui| ui.checkbox(&mut wanted, label)).inner;
        let tick = tick.accessible_name(format!("Falls on {label}"));
        if tick.has_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
        {
            entered = true;
        } else {
            *is_ticked = wanted;
        }
        if place == 0 {
            take_keyboard(&tick);
        }
    }
    if options.len() > 2 {
        ui.horizontal(|ui| {
            for (label, all) in [("Everyone", true), ("No one", false)] {
                if ui.button(label).clicked() {
                    ticked.fill(all);
                }
            }
        });
    }
    entered
}
