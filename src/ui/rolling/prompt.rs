//! The dialog in which a play asks for real dice, a choice or the GM's word.

use egui::{Button, Key, Ui, vec2};

use super::log;
use crate::{
    campaign::Procedure,
    rules::{
        DegreeOdds,
        dice::{Answer, Dice, Line, Question, Stop},
        words::count,
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{button, dialog, field, layout, odds, text},
    },
};

/// A play that has stopped at a question.
pub(crate) struct DicePrompt {
    play: Procedure,
    answers: Vec<Answer>,
    story: Vec<Line>,
    question: Question,
    typed: String,
    mistake: Option<String>,
}

impl DicePrompt {
    /// Takes `play` to its end, or to the next question that only a person can answer.
    pub(super) fn advance(
        app: &mut AppHandle<'_>,
        play: Procedure,
        mut answers: Vec<Answer>,
    ) -> Option<Self> {
        loop {
            match app.campaign.clone().play(&play, &answers) {
                (Ok(()), _) => {
                    app.edit(play.title(), move |campaign| drop(campaign.play(&play, &answers)));
                    return None;
                }
                (Err(Stop::Refused(reason)), _) => {
                    app.notify(reason);
                    return None;
                }
                (Err(Stop::Ask(question)), story) => {
                    let rolled = (!app.campaign.my_dice).then(|| question.by_chance(&mut *app.die));
                    let Some(answer) = rolled.flatten() else {
                        return Some(Self {
                            play,
                            answers,
                            story,
                            question,
                            typed: String::new(),
                            mistake: None,
                        });
                    };
                    answers.push(answer);
                }
            }
        }
    }

    pub(super) fn show(mut self, ui: &Ui, app: &mut AppHandle<'_>) -> Option<Self> {
        let (title, question) = (self.play.title(), self.question.clone());
        let (mut submitted, mut cancelled, mut answer) = (false, false, None);
        // A stray click outside must not throw away dice that were rolled, so it is not heeded.
        dialog::show(
            ui,
            &title,
            400.0,
            |ui| self.body(ui, &question),
            |ui, (chosen, entered)| {
                (answer, submitted) = (chosen, entered);
                if let Question::Dice { .. } | Question::Words { .. } = question {
                    submitted |= button::primary(ui, "Continue").clicked();
                }
                if matches!(question, Question::Dice { .. } | Question::Lot { .. })
                    && ui.button("Roll for me").clicked()
                {
                    answer = question.by_chance(&mut *app.die);
                }
                cancelled = ui.button("Cancel").on_hover_text("Nothing has changed yet.").clicked();
                if ui.input(|input| input.key_pressed(Key::Escape)) {
                    // With only the GM's word to come, Escape leaves it blank and keeps the roll.
                    *if matches!(question, Question::Words { .. }) {
                        &mut submitted
                    } else {
                        &mut cancelled
                    } = true;
                }
            },
        );
        if submitted {
            answer = self.typed_answer();
        }
        if cancelled {
            app.notify(format!("“{title}” is cancelled, and nothing has changed."));
            return None;
        }
        let Some(answer) = answer else { return Some(self) };
        self.answers.push(answer);
        ui.request_repaint();
        Self::advance(app, self.play, self.answers)
    }

    fn typed_answer(&mut self) -> Option<Answer> {
        match &self.question {
            Question::Dice { dice, .. } => {
                let faces = dice.read(&self.typed).map_err(|mistake| self.mistake = Some(mistake));
                faces.ok().map(Answer::Faces)
            }
            _ => Some(Answer::Words(self.typed.clone())),
        }
    }

    /// An answer that was clicked, and whether Enter was pressed on a typed one.
    fn body(&mut self, ui: &mut Ui, question: &Question) -> (Option<Answer>, bool) {
        if !self.story.is_empty() {
            layout::callout(ui, text::Tone::Plain, |ui| log::lines(ui, &self.story, ""));
        }
        // Each question gets controls of its own, so that the keyboard starts afresh.
        let asked = ui.push_id(self.answers.len(), |ui| match question {
            Question::Dice { purpose, dice, odds } => self.dice(ui, purpose, *dice, *odds),
            Question::Choice { prompt, options } | Question::Lot { prompt, options } => {
                (choice(ui, prompt, options), false)
            }
            Question::Words { prompt } => {
                text::wrapped(ui, text::bold(prompt));
                (None, self.entry(ui, prompt, "It goes in the log, and may be left blank"))
            }
        });
        asked.inner
    }

    fn dice(
        &mut self,
        ui: &mut Ui,
        purpose: &str,
        dice: Dice,
        chances: Option<DegreeOdds>,
    ) -> (Option<Answer>, bool) {
        text::wrapped(ui, text::bold(format!("Roll {dice} for {purpose}")));
        chances.inspect(|&chances| odds::table(ui, chances));
        let hint = if dice.count == 1 {
            "The face".into()
        } else {
            format!("{}, with spaces between", count(dice.count, "face"))
        };
        let entered = self.entry(ui, "Faces rolled", &hint);
        self.mistake.as_ref().inspect(|mistake| layout::error(ui, mistake));
        let mut clicked = None;
        if dice.count == 1 && dice.sides <= 20 {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = space::TINY;
                ui.spacing_mut().button_padding.x = 0.0;
                let size = vec2((ui.available_width() - 9.0 * space::TINY) / 10.0 - 0.5, 0.0);
                for face in 1..=dice.sides {
                    let label = (egui::Atom::grow(), face.to_string(), egui::Atom::grow());
                    if ui
                        .add(Button::new(label).gap(0.0).min_size(size))
                        .accessible_name(format!("Face {face}"))
                        .clicked()
                    {
                        clicked = Some(Answer::Faces([face].into_iter().collect()));
                    }
                }
            });
        }
        (clicked, entered)
    }

    fn entry(&mut self, ui: &mut Ui, name: &str, hint: &str) -> bool {
        let entry = ui.add(field::line_edit(&mut self.typed).hint_text(hint)).accessible_name(name);
        let entered = field::entered(&entry);
        if !entered {
            take_keyboard(&entry);
        }
        entered
    }
}

/// Moves the keyboard into the dialog, unless it is there already.
fn take_keyboard(control: &egui::Response) {
    let focused =
        control.ctx.memory(egui::Memory::focused).and_then(|id| control.ctx.read_response(id));
    if focused.is_none_or(|other| other.layer_id != control.layer_id) {
        control.request_focus();
    }
}

fn choice(ui: &mut Ui, prompt: &str, options: &[String]) -> Option<Answer> {
    text::wrapped(ui, text::bold(prompt));
    let mut chosen = None;
    for (index, option) in options.iter().enumerate() {
        let button = ui.add(Button::new(option).wrap().min_size(vec2(ui.available_width(), 0.0)));
        if button.clicked() {
            chosen = Some(Answer::Option(index));
        } else if index == 0 {
            take_keyboard(&button);
        }
    }
    chosen
}
