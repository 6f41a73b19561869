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
use super::{Desk, widgets::field};
use crate::{campaign::Play, rules::dice::Answer};

/// A roll that has begun, and is not yet in the log.
pub(crate) enum Rolling {
    Options(Options),
    Prompt(Prompt),
}

impl Desk<'_> {
    /// Rolls what the app may roll, asks for the rest, and then makes it one edit.
    pub(crate) fn play(&mut self, play: Play) {
        self.play_with(play, Vec::new());
    }

    /// [`Self::play`], with its first answers already given.
    pub(crate) fn play_with(&mut self, play: Play, answers: Vec<Answer>) {
        self.selection.rolling = Prompt::advance(self, play, answers).map(Rolling::Prompt);
    }
}

/// The switch between the app's dice and the table's own.
pub(super) fn my_dice(ui: &mut Ui, desk: &mut Desk<'_>) {
    let form =
        |my_dice: &mut bool| field::segments(ui, my_dice, [(false, "App dice"), (true, "My dice")]);
    desk.form("Change dice", &desk.campaign.my_dice, form, |campaign, my_dice| {
        campaign.my_dice = my_dice
    });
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
