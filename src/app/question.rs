use super::{Bigtop, bigtop::Sequel};

/// A dialog that the app needs answered, with what each answer sets going.
pub(super) struct Question {
    title: String,
    message: String,
    answers: Vec<(&'static str, Sequel)>,
}

impl Question {
    pub(super) fn new(title: impl Into<String>, message: impl ToString) -> Self {
        Self { title: title.into(), message: message.to_string(), answers: Vec::new() }
    }

    /// The first answer is the main one.
    pub(super) fn answer(
        mut self,
        label: &'static str,
        sequel: impl FnOnce(&mut Bigtop) + Send + 'static,
    ) -> Self {
        self.answers.push((label, Box::new(sequel)));
        self
    }

    /// The last answer, which does nothing and is what Escape means.
    pub(super) fn or(self, label: &'static str) -> Self {
        self.answer(label, |_| {})
    }

    /// What is to be done, once the user has answered.
    pub(super) fn show(&mut self, ctx: &egui::Context) -> Option<Sequel> {
        let labels: Vec<_> = self.answers.iter().map(|(label, _)| *label).collect();
        let chosen = crate::ui::question(ctx, &self.title, &self.message, &labels)?;
        Some(self.answers.swap_remove(chosen).1)
    }
}
