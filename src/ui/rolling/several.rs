//! Checks that several players roll at once, such as a save for six.

use egui::Ui;

use crate::{
    campaign::Campaign,
    rules::dice::{Answer, Question},
    ui::widgets::{field, layout, odds, text},
};

/// A field for each check that takes real dice. The app rolls the rest.
pub(super) struct SeveralForm {
    rows: Vec<Row>,
}

struct Row {
    question: Question,
    name: String,
    /// `None` if the app rolls it.
    typed: Option<String>,
}

impl SeveralForm {
    pub(super) fn new(campaign: &Campaign, questions: &[Question]) -> Self {
        let row = |question: &Question| Row {
            question: question.clone(),
            name: question.roller().map(|id| campaign.name_of(id)).unwrap_or_default(),
            typed: campaign.takes_real_dice(question).then(String::new),
        };
        Self { rows: questions.iter().map(row).collect() }
    }

    /// An answer to each question. A blank field is a mistake, unless the app `fills_blanks`.
    pub(super) fn answers(
        &self,
        fills_blanks: bool,
        die: &mut dyn FnMut(i32) -> i32,
    ) -> Result<Vec<Answer>, String> {
        let typed = |Row { question, name, typed }: &Row| match (question, typed) {
            (Question::Dice { dice, .. }, Some(typed))
                if !(fills_blanks && typed.trim().is_empty()) =>
            {
                dice.read(typed)
                    .map(|faces| Some(Answer::Faces(faces)))
                    .map_err(|mistake| format!("{name}: {mistake}"))
            }
            _ => Ok(None),
        };
        // Nothing is rolled until all that is typed can be read.
        let typed = self.rows.iter().map(typed).collect::<Result<Vec<_>, _>>()?;
        let answers = self.rows.iter().zip(typed);
        Ok(answers
            .filter_map(|(row, typed)| typed.or_else(|| row.question.by_chance(&mut *die)))
            .collect())
    }

    /// Enter goes on to the first empty field. Says whether it was pressed with none left.
    pub(super) fn show(&mut self, ui: &mut Ui) -> bool {
        let mut fields = Vec::new();
        for (place, Row { question, name, typed }) in self.rows.iter_mut().enumerate() {
            let (Question::Dice { purpose, dice, odds: chances, .. }, Some(typed)) =
                (question, typed)
            else {
                continue;
            };
            let words = |ui: &mut Ui| {
                ui.label(text::numbered(
                    ui,
                    name,
                    text::width(ui, text::note(&purpose)).min(160.0) + 10.0,
                    |name| text::bold(name),
                ));
                ui.label(text::note(&purpose));
            };
            let entry = |ui: &mut Ui| {
                let entry =
                    ui.add(field::line_edit(typed).hint_text(dice.to_string()).desired_width(56.0));
                if let Some(chances) = chances {
                    odds::bar(ui, *chances, 48.0);
                }
                entry.accessible_name(format!("Rolled by {name}"))
            };
            let (_, entry) = ui.push_id(place, |ui| layout::ends(ui, words, entry)).inner;
            fields.push((entry, typed.trim().is_empty()));
        }
        let is_entered = fields.iter().any(|(entry, _)| field::entered(entry));
        match fields.iter().find(|(_, is_empty)| *is_empty) {
            Some((next, _)) if is_entered => next.request_focus(),
            Some((next, _)) => super::answer_form::take_keyboard(next),
            None => return is_entered,
        }
        false
    }
}
