//! Rolling: the buttons that start a [`Procedure`], the dialogs that it may need, and the log.

mod answer_form;
mod apply;
mod button;
mod card;
mod dice_box;
mod fairness;
mod kept_dice;
mod log;
mod options;

mod prompt;
mod revise;
mod several;
mod some_of;
mod whom;
mod whose_dice;

use egui::Ui;

pub(super) use self::{
    apply::ApplyDialog,
    button::{DamageButton, ShownTotal, check_button},
    log::LogPanel,
    options::adjustment_form,
    whom::{entries, footing},
    whose_dice::{my_dice, whose_dice},
};
use self::{options::RollOptions, prompt::DicePrompt, revise::ReviseDialog, whom::WhomDialog};
use super::AppHandle;
use crate::{
    campaign::{Procedure, ShowTask},
    rules::dice::Answer,
};

/// A roll that has begun, and is not yet in the log.
pub(crate) enum Rolling {
    RollOptions(RollOptions),
    DicePrompt(Box<DicePrompt>),
    Apply(ApplyDialog),
    Whom(Box<WhomDialog>),
    Revise(ReviseDialog),
}

impl AppHandle<'_> {
    /// Rolls what the app may roll, asks for the rest, and then makes it one edit.
    pub(crate) fn play(&mut self, play: Procedure) {
        self.play_with(play, Vec::new());
    }

    /// Opens the dialog that changes the newest entry with a roll in it, or says why not.
    pub(super) fn change_the_last_result(&mut self) {
        let mut entries = self.campaign.log.newest_first();
        let Some(entry) = entries.find(|one| one.lines.iter().any(|line| line.result().is_some()))
        else {
            return self.notify("Nothing has been rolled yet.");
        };
        match self.campaign.may_revise(entry) {
            Ok(()) => {
                self.selection.rolling = Some(Rolling::Revise(ReviseDialog::new(self, entry)))
            }
            Err(reason) => self.notify(reason),
        }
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

/// Shows the dialog of the roll under way, if there is one.
pub(super) fn dialog(ui: &Ui, app: &mut AppHandle<'_>) {
    match app.selection.rolling.take() {
        Some(Rolling::RollOptions(options)) => options.show(ui, app),
        Some(Rolling::DicePrompt(prompt)) => {
            app.selection.rolling = prompt.show(ui, app).map(Box::new).map(Rolling::DicePrompt);
        }
        Some(Rolling::Apply(apply)) => apply.show(ui, app),
        Some(Rolling::Whom(whom)) => whom.show(ui, app),
        Some(Rolling::Revise(revise)) => revise.show(ui, app),
        None => {}
    }
}
