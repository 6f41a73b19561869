//! Rolling: the buttons that start a [`Play`], the dialogs that it may need, and the log.

mod button;
mod log;
mod options;
mod prompt;

use egui::Ui;

pub(super) use self::{
    button::{check_button, damage_button},
    log::LogPanel,
};
use self::{options::Options, prompt::Prompt};
use super::Desk;
use crate::campaign::Play;

/// A roll that has begun, and is not yet in the log.
pub(crate) enum Rolling {
    Options(Options),
    Prompt(Prompt),
}

impl Desk<'_> {
    /// Rolls what the app may roll, asks for the rest, and then makes it one edit.
    pub(crate) fn play(&mut self, play: Play) {
        self.selection.rolling = Prompt::advance(self, play, Vec::new()).map(Rolling::Prompt);
    }
}

/// Shows the dialog of the roll under way, if there is one.
pub(super) fn dialog(ui: &Ui, desk: &mut Desk<'_>) {
    match desk.selection.rolling.take() {
        Some(Rolling::Options(options)) => options.show(ui, desk),
        Some(Rolling::Prompt(prompt)) => {
            desk.selection.rolling = prompt.show(ui, desk).map(Rolling::Prompt);
        }
        None => {}
    }
}
