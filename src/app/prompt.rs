//! Dialogs that the app needs answered. They are shown one at a time.

use egui::Context;

use crate::ui::Reply;

/// What happens next, once a dialog is answered or work off the UI thread is done.
pub(super) type FollowUp<App> = Box<dyn FnOnce(&mut App) + Send>;

pub(super) trait Prompt<App> {
    /// What is to be done, once the user has answered.
    fn show(&mut self, ctx: &Context) -> Option<FollowUp<App>>;
}

/// A message and some buttons, with what each sets going.
pub(super) struct Alert<App> {
    title: String,
    message: String,
    answers: Vec<(&'static str, FollowUp<App>)>,
}

impl<App: 'static> Alert<App> {
    pub(super) fn new(title: impl Into<String>, message: impl Into<String>) -> Self {
        Self { title: title.into(), message: message.into(), answers: Vec::new() }
    }

    /// The first answer is the main one, and the last is what Escape means.
    pub(super) fn answer(
        mut self,
        label: &'static str,
        follow_up: impl FnOnce(&mut App) + Send + 'static,
    ) -> Self {
        self.answers.push((label, Box::new(follow_up)));
        self
    }

    /// A last answer that does nothing.
    pub(super) fn or(self, label: &'static str) -> Self {
        self.answer(label, |_| {})
    }
}

impl<App> Prompt<App> for Alert<App> {
    fn show(&mut self, ctx: &Context) -> Option<FollowUp<App>> {
        let labels: Vec<_> = self.answers.iter().map(|(label, _)| *label).collect();
        let chosen = crate::ui::alert(ctx, &self.title, &self.message, &labels)?;
        Some(self.answers.swap_remove(chosen).1)
    }
}

/// A dialog that gives a value, unless it is cancelled.
pub(super) struct Form<App>(Box<Showing<App>>);

type Showing<App> = dyn FnMut(&Context) -> Option<FollowUp<App>>;

impl<App: 'static> Form<App> {
    pub(super) fn new<T: Send + 'static>(
        mut show: impl FnMut(&Context) -> Reply<T> + 'static,
        finish: impl FnOnce(&mut App, T) + Send + 'static,
    ) -> Self {
        let mut finish = Some(finish);
        Self(Box::new(move |ctx| match show(ctx) {
            Reply::Pending => None,
            Reply::Cancelled => Some(Box::new(|_| {})),
            Reply::Given(value) => {
                let finish = finish.take()?;
                Some(Box::new(|app| finish(app, value)))
            }
        }))
    }
}

impl<App> Prompt<App> for Form<App> {
    fn show(&mut self, ctx: &Context) -> Option<FollowUp<App>> {
        self.0(ctx)
    }
}
