//! Choosing a spell, a feat or an item from the library, for one sheet.

use egui::Ui;

use super::browser::{Browser, Narrowing};
use crate::{
    import::{self, BareName},
    library::{Entry, EntryKind},
    rules::{
        Keyword,
        casting::{Learning, SpellLevel, System},
        character::{Creature, Sheet},
        is_default,
    },
    ui::{
        Job,
        open_sheet::OpenSheet,
        widgets::{button, dialog, field},
    },
};

/// Which of a caster's spells are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shelf {
    /// Of their tradition, at the levels that they can cast.
    Theirs,
    Cantrips,
    Level(i32),
    Focus,
    Any,
}

pub(in crate::ui) struct Picker {
    pub(super) kind: EntryKind,
    /// The name on the sheet that the choice is to fill in. With none, the choice is added.
    stands_for: Option<String>,
    browser: Browser,
    shelf: Option<Shelf>,
    learned: Option<Learning>,
    /// The entry's name, and the creature with it, which comes from the disk.
    taking: Option<(String, Job<Creature>)>,
}

pub(in crate::ui) enum Picked {
    NotYet,
    Closed,
    /// What was typed, which is to go on the sheet without the library.
    TheirOwn(String),
}

impl Picker {
    pub(in crate::ui) fn to_add(kind: EntryKind, typed: &str) -> Self {
        let browser = Browser::searching(typed);
        Self { kind, stands_for: None, browser, shelf: None, learned: None, taking: None }
    }

    pub(in crate::ui) fn to_fill_in(BareName { kind, name }: BareName) -> Self {
        Self {
            shelf: Some(Shelf::Any),
            stands_for: Some(name.clone()),
            ..Self::to_add(kind, &name)
        }
    }

    pub(in crate::ui) fn show(&mut self, ui: &Ui, open_sheet: &mut OpenSheet<'_, '_>) -> Picked {
        if self.has_taken(open_sheet)
            && (self.kind != EntryKind::Spell || self.stands_for.is_some())
        {
            return Picked::Closed;
        }
        let creature: &Creature = &open_sheet.performer.creature;
        let (library, jobs) = (open_sheet.app.library, open_sheet.app.jobs);
        let is_a_spell = self.kind == EntryKind::Spell;
        let is_learning = is_a_spell && creature.sheet.casting.systems.contains(&System::Wizard);
        let (title, verb) = match (&self.stands_for, self.kind) {
            (Some(name), _) => (format!("Fill in {name}"), "Use this"),
            (None, EntryKind::Spell) => {
                ("Add spells".into(), if is_learning { "Learn it" } else { "Add it" })
            }
            (None, EntryKind::Gear) => ("Add an item".into(), "Add it"),
            (None, _) => ("Add a feat".into(), "Add it"),
        };
        let (is_adding, is_busy, mut learned) =
            (self.stands_for.is_none(), self.taking.is_some(), self.learned);
        let (mut taken, mut is_their_own) = (None, false);
        let body = |ui: &mut Ui| {
            let narrowing =
                if is_a_spell { self.shelves(ui, creature) } else { Narrowing::default() };
            self.browser.show(ui, library, (self.kind, narrowing), jobs)
        };
        let is_open = dialog::show(ui, &title, Browser::WIDTH, body, |ui, choice| {
            let refusal = match &choice.entry {
                None => Some("Choose an entry."),
                Some(entry) if is_adding && has(&creature.sheet, entry) => {
                    Some("It is on the sheet.")
                }
                Some(_) => None,
            };
            let is_pressed = button::unless(ui, refusal, |ui| button::primary(ui, verb)).clicked();
            taken = choice
                .entry
                .filter(|_| refusal.is_none() && !is_busy && (is_pressed || choice.is_entered));
            button::item(ui, if is_adding && is_a_spell { "Done" } else { "Cancel" });
            is_their_own = is_adding && button::item(ui, "Add one of your own");
            if is_adding && is_learning {
                field::maybe_keyword(ui, "How it was learned", &mut learned, "How was it learned?");
            }
        });
        self.learned = learned;
        if let Some(entry) = taken {
            self.take(entry, open_sheet);
        }
        match (is_open, is_their_own) {
            (_, true) => Picked::TheirOwn(self.browser.typed().trim().into()),
            (true, _) => Picked::NotYet,
            (false, _) => Picked::Closed,
        }
    }

    fn shelves(&mut self, ui: &mut Ui, creature: &Creature) -> Narrowing {
        let (build, casting) = (&creature.sheet.build, &creature.sheet.casting);
        let highest = casting.highest_level.unwrap_or(SpellLevel::highest_at(creature.level)).get();
        let usual = if is_default(&build.spellcasting) { Shelf::Any } else { Shelf::Theirs };
        let shelf = self.shelf.get_or_insert(usual);
        let first =
            [(Shelf::Theirs, build.tradition.to_string()), (Shelf::Cantrips, "Cantrips".into())];
        let levels = (1..=highest).map(|level| (Shelf::Level(level), level.to_string()));
        let last = [(Shelf::Focus, "Focus".into()), (Shelf::Any, "Any spell".into())];
        field::segments(ui, shelf, first.into_iter().chain(levels).chain(last));
        let tradition = build.tradition.key();
        let (with, without, levels) = match *shelf {
            Shelf::Theirs => (vec![tradition], vec!["ritual"], Some(1..=highest)),
            Shelf::Cantrips => (vec![tradition, "cantrip"], vec![], None),
            Shelf::Level(level) => {
                (vec![tradition], vec!["cantrip", "ritual"], Some(level..=level))
            }
            Shelf::Focus => (vec!["focus"], vec![], Some(1..=highest)),
            Shelf::Any => (vec![], vec!["ritual"], None),
        };
        Narrowing { with, without, levels }
    }

    fn take(&mut self, entry: Entry, open_sheet: &OpenSheet<'_, '_>) {
        let mut creature = Creature::clone(&open_sheet.performer.creature);
        let bare = self.stands_for.clone().map(|name| BareName { kind: self.kind, name });
        let (name, learned) = (entry.name.to_string(), self.learned);
        let job = open_sheet.app.jobs.start(move |_| {
            match bare {
                Some(bare) => import::fill_with(&mut creature, bare, &entry),
                None => import::add_entry(&mut creature, &entry),
            }
            if let Some(spell) = creature.sheet.spells.last_mut().filter(|_| learned.is_some()) {
                spell.learned = learned;
            }
            creature
        });
        self.taking = Some((name, job));
    }

    /// Puts the choice on the sheet once it has been read, and says whether that was now.
    fn has_taken(&mut self, open_sheet: &mut OpenSheet<'_, '_>) -> bool {
        let Some(creature) = self.taking.as_ref().and_then(|(_, job)| job.finished()) else {
            return false;
        };
        let (name, _) = self.taking.take().unzip();
        let label = match &self.stands_for {
            Some(name) => format!("Fill in {name}"),
            None => format!("Add {}", name.unwrap_or_default()),
        };
        open_sheet.edit_sheet(label, |sheet| *sheet = creature.sheet);
        true
    }
}

/// More of an item can always be had.
fn has(sheet: &Sheet, entry: &Entry) -> bool {
    let is_it = |name: &String| name.eq_ignore_ascii_case(&entry.name);
    match entry.kind {
        EntryKind::Spell => sheet.spells.iter().any(|spell| is_it(&spell.name)),
        EntryKind::Gear => false,
        _ => sheet.build.feats.iter().any(|feat| is_it(&feat.name)),
    }
}
