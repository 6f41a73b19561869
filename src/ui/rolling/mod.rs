//! Rolling: the buttons that start a [`Procedure`], the dialogs that it may need, and the log.

mod answer_form;
mod apply;
mod button;
mod dice_box;
mod fairness;
mod kept_dice;
mod log;
mod options;
pub(super) mod patients;
mod prompt;

use egui::Ui;

pub(super) use self::{
    apply::ApplyDialog,
    button::{DamageButton, ShownTotal, check_button},
    log::LogPanel,
    options::adjustment_form,
};
use self::{options::RollOptions, prompt::DicePrompt};
use super::{AppHandle, widgets::field};
use crate::{
    campaign::{Procedure, ShowTask},
    rules::dice::Answer,
};

/// A roll that has begun, and is not yet in the log.
pub(crate) enum Rolling {
    RollOptions(RollOptions),
    DicePrompt(Box<DicePrompt>),
    Apply(ApplyDialog),
}

impl AppHandle<'_> {
    /// Rolls what the app may roll, asks for the rest, and then makes it one edit.
    pub(crate) fn play(&mut self, play: Procedure) {
        self.play_with(play, Vec::new());
    }

    /// Does `task` for the selected show.
    pub(super) fn do_for_show(&mut self, task: ShowTask) {
        self.play(Procedure::Show(self.selection.show, task));
    }

    /// [`Self::play`], with its first answers already given.
    pub(crate) fn play_with(&mut self, play: Procedure, answers: Vec<Answer>) {
        self.selection.rolling =
            DicePrompt::advance(self, play, answers, None).map(Box::new).map(Rolling::DicePrompt);
    }
}

/// The switch between the app's dice and the table's own.
pub(super) fn my_dice(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let form =
        |my_dice: &mut bool| field::segments(ui, my_dice, [(false, "App dice"), (true, "My dice")]);
    app.form("Change dice", &app.campaign.my_dice, form, |campaign, my_dice| {
        campaign.my_dice = my_dice
    });
}

/// Shows the dialog of the roll under way, if there is one.
pub(super) fn dialog(ui: &Ui, app: &mut AppHandle<'_>) {
    match app.selection.rolling.take() {
        Some(Rolling::RollOptions(options)) => options.show(ui, app),
        Some(Rolling::DicePrompt(prompt)) => {
            app.selection.rolling = prompt.show(ui, app).map(Box::new).map(Rolling::DicePrompt);
        }
        Some(Rolling::Apply(apply)) => apply.show(ui, app),
        None => {}
    }
}
