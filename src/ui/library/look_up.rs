//! The condition or the spell that a link in a description names.

use egui::{Context, Ui};

use super::{browser::Article, offer};
use crate::{
    library::{Entry, EntryKind, Library},
    rules::character::Condition,
    ui::{
        Jobs, Request,
        widgets::{dialog, text},
    },
};

pub(in crate::ui) struct LookUp {
    name: String,
    article: Article,
}

impl LookUp {
    pub(in crate::ui) fn new(name: String) -> Self {
        Self { name, article: Article::default() }
    }

    /// Says whether it stays open.
    pub(in crate::ui) fn show(
        &mut self,
        ctx: &Context,
        library: &Library,
        jobs: &Jobs,
        requests: &mut Vec<Request>,
    ) -> bool {
        let body = |ui: &mut Ui| {
            if let Some(entry) = self.entry(library) {
                return self.article.show(ui, &entry, jobs);
            }
            text::wrapped(ui, text::bold(&self.name).size(16.0));
            match Condition::from(self.name.clone()) {
                Condition::Known(known) => drop(text::wrapped(ui, known.rule().summary)),
                _ if library.is_empty() => offer(ui, "its text", requests),
                _ => drop(text::wrapped(ui, text::muted("The library does not have it."))),
            }
        };
        dialog::show(ctx, "From the rules", 480.0, body, |ui, ()| {
            dialog::confirm(ui, "Back");
        })
    }

    fn entry(&self, library: &Library) -> Option<Entry> {
        let condition = Condition::from(self.name.clone()).to_string();
        let named = library.named(EntryKind::Condition, &condition).into_iter();
        named.chain(library.named(EntryKind::Spell, &self.name)).next()
    }
}
