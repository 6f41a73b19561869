//! Filling in sheets that are already in the campaign: the line that offers it, and its preview.

use std::sync::Arc;

use egui::Ui;
use itertools::Itertools;

use super::{Picker, offer};
use crate::{
    import::{self, BareName},
    library::{EntryKind, Library},
    rules::{
        Keyword,
        casting::Spell,
        character::Sheet,
        circus::{Performer, PerformerId},
        words::{count, join, list},
    },
    ui::{
        AppHandle,
        background::Memo,
        open_sheet::OpenSheet,
        widgets::{
            button, dialog, layout,
            text::{self, Tone},
        },
    },
};

/// What the library has for the open sheet, by its bare names and its number of caveats.
pub(super) type Gains =
    Memo<(Library, PerformerId, Vec<String>, usize), (PerformerId, Vec<BareName>)>;

/// One line over a sheet's spells, feats or gear, if the library could add to them.
pub(in crate::ui) fn offer_details(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    kind: EntryKind,
) {
    let OpenSheet { app, performer } = open_sheet;
    let (sheet, library) = (&performer.creature.sheet, app.library);
    if library.is_empty() {
        let blank: Vec<_> = blank_spells(sheet).collect();
        let lacking = match kind {
            EntryKind::Spell if !blank.is_empty() => {
                &format!("the dice and text of {}", some_spells(&blank))
            }
            _ if sheet.imported_as.is_empty()
                || !BareName::all_on(sheet).iter().any(|bare| bare.kind == kind) =>
            {
                return;
            }
            EntryKind::Feat => "the feats’ text",
            EntryKind::Gear => "Bulk, prices and dice",
            _ => return,
        };
        return offer(ui, lacking, app.requests);
    }
    let strikes = sheet.build.strikes.iter().map(|strike| strike.key().to_owned());
    let names = BareName::all_on(sheet).into_iter().map(|bare| bare.name).chain(strikes).collect();
    let question = (library.clone(), performer.id.clone(), names, sheet.build.to_confirm.len());
    let gains = &mut app.selection.library.gains;
    let library_of_the_job = library.clone();
    gains.ask(app.jobs, question, *performer, move |mut performer: Performer, _| {
        let gains = import::fill_in(performer.creature_mut(), &library_of_the_job);
        (performer.id, gains)
    });
    let gains = gains.latest().filter(|(id, _)| *id == performer.id).map(|(_, gains)| gains);
    let gained = gains.map_or(0, |gains| gains.iter().filter(|bare| bare.kind == kind).count());
    if gained > 0 {
        let words = |ui: &mut Ui| {
            ui.label(text::small(format!(
                "The library has details for {}.",
                count(gained, kind.key())
            )))
        };
        let (_, review) = layout::callout(ui, Tone::Plain, |ui| {
            layout::ends(ui, words, |ui| ui.button("Fill in…"))
        });
        if review.clicked() {
            app.selection.library.filling = Some(Filling::of(vec![performer.id.clone()]));
        }
    } else if kind == EntryKind::Spell && gains.is_some() {
        not_found(ui, open_sheet);
    }
}

/// A few by name, and more by their number.
pub(in crate::ui) fn some_spells(names: &[&str]) -> String {
    const MOST_NAMED: usize = 3;
    if names.len() <= MOST_NAMED { list(names) } else { count(names.len(), "spell") }
}

fn blank_spells(sheet: &Sheet) -> impl Iterator<Item = &str> {
    let is_blank =
        |spell: &&Spell| spell.imported && spell.description.is_empty() && spell.dice.is_none();
    sheet.spells.iter().filter(is_blank).map(|spell| spell.name.as_str())
}

/// Each name leads to a search, which has the near names first.
fn not_found(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    const MOST_NAMED: usize = 6;
    let names: Vec<_> =
        blank_spells(&open_sheet.performer.creature.sheet).take(MOST_NAMED).collect();
    if names.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(text::note("Not in the library by this name:"));
        for name in names {
            if button::chip(ui, name, Tone::Attention)
                .accessible_name(format!("Look for {name}"))
                .clicked()
            {
                let bare = BareName { kind: EntryKind::Spell, name: name.into() };
                open_sheet.app.selection.library.picker = Some(Picker::to_fill_in(bare));
            }
        }
    });
}

/// The preview. It shows nothing unless there is something to fill in.
pub(super) struct Filling {
    whose: Vec<PerformerId>,
    /// Sheets that have just been imported are filled in with no preview.
    asks: bool,
    filled: Memo<(Library, u64), Vec<Filled>>,
}

struct Filled {
    performer: Performer,
    /// Under headings.
    gains: Vec<(&'static str, String)>,
}

impl Filling {
    pub(super) fn of(whose: Vec<PerformerId>) -> Self {
        Self { whose, asks: true, filled: Memo::default() }
    }

    pub(super) fn unasked(whose: Vec<PerformerId>) -> Self {
        Self { asks: false, ..Self::of(whose) }
    }

    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>) -> bool {
        // An edit that is still to be made, such as the import itself, must not be written over.
        if !self.asks && !app.requests.is_empty() {
            return true;
        }
        let (library, whose) = (app.library.clone(), self.whose.clone());
        let question = (library.clone(), app.revision);
        self.filled.ask(app.jobs, question, &app.campaign.troupe, move |troupe, _| {
            let performers = whose.iter().filter_map(|id| troupe.get(id));
            performers.filter_map(|performer| Filled::new(performer, &library)).collect()
        });
        let Some(filled) = self.filled.fresh() else { return true };
        if filled.is_empty() {
            return false;
        }
        if !self.asks {
            keep(app, filled);
            return false;
        }
        let body = |ui: &mut Ui| {
            text::wrapped(
                ui,
                text::muted("Only what is blank is filled in, and no total changes."),
            );
            filled.iter().for_each(|filled| layout::card(ui, |ui| filled.show(ui)));
        };
        dialog::show(ui, "Fill in from the library", 600.0, body, |ui, ()| {
            if dialog::confirm(ui, &format!("Fill in {}", count(filled.len(), "sheet"))) {
                keep(app, filled);
            }
            button::item(ui, "Not now");
        })
    }
}

fn keep(app: &mut AppHandle<'_>, filled: &[Filled]) {
    let performers: Vec<_> = filled.iter().map(|one| one.performer.clone()).collect();
    let names = list(performers.iter().map(|performer| &performer.creature.name));
    app.edit("Fill in from the library", |campaign| {
        performers.into_iter().try_for_each(|one| campaign.put_performer(one))
    });
    app.notify_with_undo(format!("Filled in {names} from the library."));
}

impl Filled {
    fn new(old: &Performer, library: &Library) -> Option<Self> {
        let mut performer = old.clone();
        let names = import::fill_in(performer.creature_mut(), library);
        // Or else the next import would take the library's details for the player's own work.
        if let Some(last) = performer.last_import.as_mut().map(Arc::make_mut) {
            import::fill_in_last_import(last, old.creature.level, library);
        }
        let of_kind =
            |kind| names.iter().filter(move |bare| bare.kind == kind).map(|bare| &bare.name);
        let spells = of_kind(EntryKind::Spell).map(|name| {
            let spell = performer.creature.sheet.spells.iter().find(|spell| spell.name == *name);
            match spell.and_then(|spell| Some(spell.in_words(spell.dice.as_ref()?))) {
                Some(dice) => format!("{name} ({dice})"),
                None => name.clone(),
            }
        });
        let (was, is) = (&old.creature.sheet.build, &performer.creature.sheet.build);
        let modifiers = is.modifiers.iter().skip(was.modifiers.len()).map(|one| &one.name);
        let effects = is.effects.iter().skip(was.effects.len()).map(|one| &one.name);
        let daily_uses = is.daily_uses.iter().skip(was.daily_uses.len()).map(|one| &one.name);
        let gains = vec![
            ("Spells", join(spells, ", ")),
            ("Feats", join(of_kind(EntryKind::Feat), ", ")),
            ("Gear", join(of_kind(EntryKind::Gear), ", ")),
            ("Bonuses that you can switch on", join(modifiers.chain(effects).unique(), ", ")),
            ("Daily uses", join(daily_uses, ", ")),
        ];
        (!names.is_empty()).then_some(Self { performer, gains })
    }

    fn show(&self, ui: &mut Ui) {
        text::wrapped(ui, text::bold(&self.performer.creature.name));
        for (heading, words) in self.gains.iter().filter(|(_, words)| !words.is_empty()) {
            ui.label(text::eyebrow(heading));
            text::wrapped(ui, text::small(words));
        }
    }
}
