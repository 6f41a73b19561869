//! The dialog in which a play asks for real dice, a choice or the GM's word.

use egui::{Key, ScrollArea, Ui};

use super::{answer_form::AnswerForm, card, kept_dice::KeptDice};
use crate::{
    campaign::Procedure,
    rules::dice::{Answer, Line, Question, Stop},
    ui::{
        AppHandle,
        widgets::{button, dialog, layout, text},
    },
};

/// A play that has stopped at a question.
pub(crate) struct DicePrompt {
    play: Procedure,
    answers: Vec<Answer>,
    story: Vec<Line>,
    question: Question,
    form: AnswerForm,
    kept: Option<KeptDice>,
}

impl DicePrompt {
    /// Takes `play` to its end, or to the next question that only a person can answer.
    pub(super) fn advance(
        app: &mut AppHandle<'_>,
        play: Procedure,
        mut answers: Vec<Answer>,
        kept: Option<KeptDice>,
    ) -> Option<Self> {
        let mut before = app.campaign.clone();
        if let Some(kept) = &kept {
            kept.withdraw(&mut before);
        }
        loop {
            let mut after = before.clone();
            match after.play(&play, &answers) {
                (Ok(()), _) => {
                    KeptDice::finish(app, play, answers, kept);
                    return None;
                }
                (Err(Stop::Refused(reason)), _) => {
                    app.notify(reason);
                    return None;
                }
                (Err(Stop::Ask(question)), story) => {
                    let rolled = question.each().iter().map_while(|one| {
                        let is_the_apps = !app.campaign.takes_real_dice(one);
                        is_the_apps.then(|| one.by_chance(&mut *app.die))?
                    });
                    let given = answers.len();
                    answers.extend(rolled);
                    if answers.len() == given {
                        let kept = KeptDice::update(app, &play, &answers, &story, kept);
                        let form = AnswerForm::new(app.campaign, &question);
                        return Some(Self { play, answers, story, question, form, kept });
                    }
                }
            }
        }
    }

    pub(super) fn show(mut self, ui: &Ui, app: &mut AppHandle<'_>) -> Option<Self> {
        let (title, question) = (self.play.title(), self.question.clone());
        let (mut submitted, mut rolls, mut cancelled, mut answer) = (false, false, false, None);
        // A stray click outside must not throw away dice that were rolled, so it is not heeded.
        dialog::show(
            ui,
            &title,
            400.0,
            |ui| self.body(ui, app),
            |ui, (chosen, entered)| {
                (answer, submitted) = (chosen, entered);
                let is_words = matches!(question, Question::Words { .. });
                let is_choice = matches!(question, Question::Choice { .. });
                if !is_choice {
                    submitted |= button::primary(ui, "Continue").clicked();
                }
                let is_ticks = matches!(question, Question::SomeOf { .. });
                rolls = !is_choice && !is_words && !is_ticks && ui.button("Roll for me").clicked();
                cancelled = ui.button("Cancel").on_hover_text("Nothing has changed yet.").clicked();
                if ui.input(|input| input.key_pressed(Key::Escape)) {
                    // With only the GM's word to come, Escape leaves it blank and keeps the roll.
                    if is_words {
                        submitted = true;
                    } else {
                        cancelled = true;
                    }
                }
            },
        );
        let mut answers = Vec::from_iter(answer);
        if submitted || rolls {
            match self.form.answers(&question, rolls, &mut *app.die) {
                Ok(given) => answers = given,
                Err(mistake) => self.form.mistake = Some(mistake),
            }
        }
        if cancelled {
            let dice = if self.kept.is_some() { " Its dice are in the log." } else { "" };
            app.notify(format!("“{title}” is cancelled, and nothing has changed.{dice}"));
            return None;
        }
        if answers.is_empty() {
            return Some(self);
        }
        self.answers.extend(answers);
        ui.request_repaint();
        Self::advance(app, self.play, self.answers, self.kept)
    }

    /// An answer that was clicked, and whether Enter was pressed on a typed one.
    fn body(&mut self, ui: &mut Ui, app: &AppHandle<'_>) -> (Option<Answer>, bool) {
        if !self.story.is_empty() {
            // A long story keeps to its last lines, so that the question stays in sight.
            let height = ui.ctx().content_rect().height() / 4.0;
            let story = ScrollArea::vertical().id_salt(self.answers.len()).stick_to_bottom(true);
            layout::callout(ui, text::Tone::Plain, |ui| {
                let story = story.max_height(height).min_scrolled_height(height);
                story.show(ui, |ui| card::lines(ui, &self.story, "", |_, _| {}));
            });
        }
        if let [only] = self.question.each()
            && let Some(roller) = only.roller()
        {
            text::clipped(ui, text::eyebrow(app.campaign.name_of(roller)));
        }
        // Each question gets controls of its own, so that the keyboard starts afresh.
        ui.push_id(self.answers.len(), |ui| self.form.show(ui, &self.question)).inner
    }
}
