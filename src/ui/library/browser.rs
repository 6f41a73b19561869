//! A search of the library: what it finds on the left, and the text of one entry on the right.

use std::ops::RangeInclusive;

use egui::{Button, Key, Modifiers, ScrollArea, Ui};

use crate::{
    import,
    library::{Entry, EntryKind, Library},
    rules::words::Number,
    ui::{
        Jobs,
        background::{Cached, Memo},
        theme::space,
        widgets::{dialog, field, layout, prose, text},
    },
};

const ROW_HEIGHT: f32 = 24.0;
const TEXT_SIZE: f32 = 13.0;

/// Which entries are listed. They are then in the order of their levels.
#[derive(Clone, Default, PartialEq)]
pub(in crate::ui) struct Narrowing {
    /// Traits, of which an entry needs all.
    pub(in crate::ui) with: Vec<&'static str>,
    pub(in crate::ui) without: Vec<&'static str>,
    pub(in crate::ui) levels: Option<RangeInclusive<i32>>,
}

impl Narrowing {
    fn apply(&self, found: &mut Vec<Entry>, is_by_name: bool) {
        found.retain(|entry| {
            self.with.iter().all(|name| entry.has_trait(name))
                && !self.without.iter().any(|name| entry.has_trait(name))
                && self
                    .levels
                    .as_ref()
                    .is_none_or(|levels| levels.contains(&entry.level.unwrap_or(0)))
        });
        if self.levels.is_some() && !is_by_name {
            found.sort_by_key(|entry| (!entry.has_trait("cantrip"), entry.level));
        }
    }
}

pub(in crate::ui) struct Choice {
    pub(in crate::ui) entry: Option<Entry>,
    /// Whether Enter was pressed in the search.
    pub(in crate::ui) is_entered: bool,
}

#[derive(Default)]
pub(in crate::ui) struct Browser {
    typed: String,
    found: Cached<(Library, (EntryKind, Narrowing), String), Vec<Entry>>,
    /// A place among what was found.
    chosen: usize,
    article: Article,
}

impl Browser {
    pub(in crate::ui) const WIDTH: f32 = 780.0;

    pub(in crate::ui) fn searching(typed: &str) -> Self {
        Self { typed: typed.into(), ..Self::default() }
    }

    pub(in crate::ui) fn typed(&self) -> &str {
        &self.typed
    }

    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        listed: (EntryKind, Narrowing),
        jobs: &Jobs,
    ) -> Choice {
        let mut article = std::mem::take(&mut self.article);
        let choice =
            self.show_with(ui, library, listed, &mut |ui, entry| article.show(ui, entry, jobs));
        self.article = article;
        choice
    }

    /// [`Self::show`], with a `preview` in place of the entry's text.
    pub(in crate::ui) fn show_with(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        listed: (EntryKind, Narrowing),
        preview: &mut dyn FnMut(&mut Ui, &Entry),
    ) -> Choice {
        let (step, is_entered) = self.search_field(ui);
        let mut is_new = false;
        let found = self.found.get((library.clone(), listed.clone(), self.typed.clone()), || {
            let (kind, narrowing) = &listed;
            let mut found = library.search(&[*kind], &self.typed);
            narrowing.apply(&mut found, !self.typed.trim().is_empty());
            is_new = true;
            found
        });
        let stepped = self.chosen.saturating_add_signed(step).min(found.len().saturating_sub(1));
        self.chosen = if is_new { 0 } else { stepped };
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(130.0, 420.0);
        ui.horizontal_top(|ui| {
            layout::fixed_width(ui, ui.available_width() * 0.38, |ui| {
                self.list(ui, &found, height, is_new || step != 0);
            });
            layout::fixed_width(ui, ui.available_width(), |ui| match found.get(self.chosen) {
                Some(entry) => {
                    let area = ScrollArea::vertical().id_salt(&entry.name).auto_shrink(false);
                    let area = area.max_height(height).min_scrolled_height(height);
                    area.show(ui, |ui| preview(ui, entry));
                }
                None => drop(text::wrapped(ui, text::muted("Nothing matches."))),
            });
        });
        Choice { entry: found.get(self.chosen).cloned(), is_entered }
    }

    /// Returns how many rows the arrow keys have moved the choice by, and whether Enter was pressed.
    fn search_field(&mut self, ui: &mut Ui) -> (isize, bool) {
        let id = ui.make_persistent_id("is searching");
        let has_keys = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let step = if has_keys {
            presses(Key::ArrowDown) as isize - presses(Key::ArrowUp) as isize
        } else {
            0
        };
        let name = "Search by name, trait, level or book";
        let field = field::search(ui, name, &mut self.typed, f32::INFINITY);
        dialog::focus_on_opening(&field);
        let is_entered = field::entered(&field);
        if is_entered {
            field::select_all(&field, &self.typed);
        }
        let has_keys = field.has_focus();
        ui.data_mut(|data| data.insert_temp(id, has_keys));
        (step, is_entered)
    }

    fn list(&mut self, ui: &mut Ui, found: &[Entry], height: f32, has_moved: bool) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.y = 2.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let mut area = ScrollArea::vertical().id_salt("found").auto_shrink(false);
        if has_moved {
            let above = self.chosen as f32 * ROW_HEIGHT - height / 2.0;
            area = area.vertical_scroll_offset(above.max(0.0));
        }
        let area = area.max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
            for (place, entry) in rows.clone().zip(&found[rows]) {
                let level = entry.level.map(|level| Number(level).to_string()).unwrap_or_default();
                let level = if entry.has_trait("cantrip") { "cantrip".into() } else { level };
                let row = Button::selectable(place == self.chosen, &*entry.name)
                    .right_text(text::note(level))
                    .min_size([ui.available_width(), ROW_HEIGHT].into());
                if ui.add(row.truncate()).accessible_name(&*entry.name).clicked() {
                    self.chosen = place;
                }
            }
        });
    }
}

/// The text of an entry, which comes from the disk.
#[derive(Default)]
pub(super) struct Article(Memo<Entry, (Entry, Result<String, String>)>);

impl Article {
    /// The last entry's stays until this one's has come, so that nothing flickers.
    pub(super) fn show(&mut self, ui: &mut Ui, entry: &Entry, jobs: &Jobs) {
        self.0.ask(jobs, entry.clone(), entry, |entry, _| {
            let text = import::article(&entry).map_err(|error| error.to_string());
            (entry, text)
        });
        let Some((entry, article)) = self.0.latest() else { return };
        text::wrapped(ui, text::bold(&entry.name).size(16.0));
        match article {
            Ok(article) => prose::show(ui, article, TEXT_SIZE),
            Err(reason) => layout::error(ui, reason),
        }
        ui.add_space(space::TINY);
        text::wrapped(ui, text::note(&entry.book));
    }
}
