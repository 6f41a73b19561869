//! Choosing enemies from the library.

use egui::Ui;

use super::{OpenEncounter, stat_block};
use crate::{
    import,
    library::{Entry, EntryKind},
    rules::{character::Creature, words::join},
    ui::{
        Job, Jobs,
        background::Memo,
        library::{Browser, Narrowing},
        widgets::{button, dialog, field, layout, text},
    },
};

type Preview = Memo<Entry, Result<Creature, String>>;

#[derive(Default)]
pub(super) struct Adding {
    lists_hazards: bool,
    /// Whether to list the levels that are too far from the party's to be of use.
    lists_all_levels: bool,
    browser: Browser,
    preview: Preview,
    /// Each comes from the disk.
    reading: Vec<Job<Result<Creature, String>>>,
}

impl Adding {
    /// Says whether the dialog stays open.
    pub(super) fn show(&mut self, ui: &Ui, open: &mut OpenEncounter<'_, '_>) -> bool {
        self.take_what_is_read(open);
        let (mut wanted, mut writes) = (None, false);
        let body = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                field::segments(
                    ui,
                    &mut self.lists_hazards,
                    [(false, "Creatures"), (true, "Hazards")],
                );
                ui.checkbox(&mut self.lists_all_levels, "Any level");
            });
            let kind = if self.lists_hazards { EntryKind::Hazard } else { EntryKind::Creature };
            let party = open.app.campaign.current_party_level().get();
            // What is typed is looked for at every level.
            let is_narrowed = !self.lists_all_levels && self.browser.typed().trim().is_empty();
            let narrowing = Narrowing {
                levels: is_narrowed.then_some(party - 4..=party + 4),
                ..Narrowing::default()
            };
            let preview = &mut |ui: &mut Ui, entry: &Entry| {
                preview(ui, &mut self.preview, entry, open.app.jobs)
            };
            let choice = self.browser.show_with(ui, open.app.library, (kind, narrowing), preview);
            so_far(ui, open);
            choice
        };
        let is_open = dialog::show(ui, "Add enemies", Browser::WIDTH, body, |ui, choice| {
            let refusal = open
                .encounter
                .can_add()
                .err()
                .or_else(|| choice.entry.is_none().then(|| "Choose one first.".into()));
            if button::unless(ui, refusal, |ui| button::primary(ui, "Add it")).clicked()
                || choice.is_entered
            {
                wanted = choice.entry;
            }
            button::item(ui, "Done");
            writes = button::item(ui, "Write your own…");
        });
        if let Some(entry) = wanted {
            self.reading.push(open.app.jobs.start(move |_| read(&entry)));
        }
        if writes {
            open.write_an_enemy();
        }
        is_open
    }

    fn take_what_is_read(&mut self, open: &mut OpenEncounter<'_, '_>) {
        self.reading.retain(|job| {
            match job.finished() {
                Some(Ok(creature)) => open.edit(format!("Add {}", creature.name), |encounter| {
                    encounter.add(creature).map(drop)
                }),
                Some(Err(reason)) => open.app.notify(reason),
                None => return true,
            }
            false
        });
    }
}

fn read(entry: &Entry) -> Result<Creature, String> {
    let failed = |error: &dyn std::error::Error| format!("{}: {error}", entry.name);
    let json = entry.json().map_err(|error| failed(&error))?;
    let arrival =
        import::read_with(&json.to_string(), entry.library()).map_err(|error| failed(&error))?;
    Ok(Creature::clone(&arrival.performer.creature))
}

/// The last entry's stays until this one's has come, so that nothing flickers.
fn preview(ui: &mut Ui, preview: &mut Preview, entry: &Entry, jobs: &Jobs) {
    preview.ask(jobs, entry.clone(), entry, |entry, _| read(&entry));
    match preview.latest() {
        Some(Ok(creature)) => {
            text::wrapped(ui, text::bold(&creature.name).size(16.0));
            text::wrapped(ui, text::note(&entry.book));
            stat_block::show(ui, creature);
        }
        Some(Err(reason)) => layout::error(ui, reason),
        None => {}
    }
}

fn so_far(ui: &mut Ui, open: &OpenEncounter<'_, '_>) {
    let Ok(budget) = open.app.campaign.budget(open.id) else { return };
    let names = join(open.encounter.enemies.iter().map(|enemy| &enemy.creature.name), ", ");
    layout::ends(ui, |ui| ui.label(text::muted(names)), |ui| ui.label(text::bold(budget)));
}
