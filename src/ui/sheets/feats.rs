//! What a character is, beyond the numbers: feats, languages, senses and defences.

use egui::{Button, Ui};

use super::OpenSheet;
use crate::{
    import::BareName,
    library::EntryKind,
    rules::{
        character::{Ability, Stats},
        words::{self, join},
    },
    ui::{
        library::{self, Picker},
        theme::BODY_SIZE,
        widgets::{button, dialog, field, layout, prose, text},
    },
};

#[derive(Default)]
pub(super) struct FeatDrafts {
    typed: String,
    /// The place of the feat that is being read.
    open: Option<usize>,
}

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    stats: Stats<'_>,
    drafts: &mut FeatDrafts,
) {
    facts(ui, stats);
    let feats = &stats.sheet.build.feats;
    layout::titled_card(ui, "Feats and features", |ui| {
        library::offer_details(ui, open_sheet, EntryKind::Feat);
        ui.scope(|ui| list(ui, feats, &mut drafts.open));
        let entry = field::line_edit(&mut drafts.typed).hint_text("Add a feat, then Enter");
        if field::entered(&ui.add(entry).accessible_name("New feat")) {
            library::add(
                open_sheet,
                EntryKind::Feat,
                std::mem::take(&mut drafts.typed).trim().into(),
            );
        }
    });
    dialog::keep_open(&mut drafts.open, |&mut place| {
        feats.get(place).is_some_and(|feat| read(ui, open_sheet, place, feat))
    });
}

fn facts(ui: &mut Ui, stats: Stats<'_>) {
    let facts = stats.facts();
    if facts.is_empty() {
        return;
    }
    layout::card(ui, |ui| {
        for (heading, words) in facts {
            ui.horizontal_top(|ui| {
                layout::fixed_width(ui, 96.0, |ui| {
                    ui.label(text::bold(heading));
                });
                layout::fixed_width(ui, ui.available_width(), |ui| {
                    text::wrapped(ui, words);
                });
            });
        }
    });
}

/// Those that take actions come first.
fn list(ui: &mut Ui, feats: &[Ability], open: &mut Option<usize>) {
    let mut feats: Vec<_> =
        feats.iter().enumerate().filter(|(_, feat)| !feat.name.trim().is_empty()).collect();
    feats.sort_by_key(|(_, feat)| feat.actions.is_empty());
    layout::compact(ui);
    ui.spacing_mut().item_spacing.y = 1.0;
    layout::grid(ui, feats.len(), 230.0, |ui, index| {
        let (place, feat) = feats[index];
        let row = Button::new(&feat.name).right_text(text::note(words::actions(&feat.actions)));
        let row =
            row.frame_when_inactive(false).truncate().min_size([ui.available_width(), 0.0].into());
        if ui.add(row).accessible_name(format!("Read {}", feat.name)).clicked() {
            *open = Some(place);
        }
    });
}

/// Says whether the dialog stays open.
fn read(ui: &Ui, open_sheet: &mut OpenSheet<'_, '_>, place: usize, feat: &Ability) -> bool {
    let has_a_library = !open_sheet.app.library.is_empty();
    let mut draft = feat.clone();
    let body = |ui: &mut Ui| {
        let defence = feat.defence.map(|defence| defence.to_string());
        let figures = [Some(words::actions(&feat.actions)), Some(feat.traits.to_string()), defence];
        let figures = figures.into_iter().flatten().filter(|words| !words.is_empty());
        text::wrapped(ui, text::muted(join(figures, " · ")));
        prose::show(ui, &feat.description, BODY_SIZE);
        if feat.description.is_empty() && !has_a_library {
            library::offer(ui, "its text", open_sheet.app.requests);
        }
        button::fold(ui, "Change its text", |ui| {
            layout::captioned(ui, "Actions", |ui| {
                field::line(ui, "Actions of the feat", &mut draft.actions)
            });
            field::paragraph(ui, "Description of the feat", &mut draft.description);
        });
    };
    let (mut is_removed, mut is_sought, mut is_started) = (false, false, false);
    let is_open = dialog::show(ui, &feat.name, 540.0, body, |ui, ()| {
        dialog::confirm(ui, "Close");
        if let Some(effect) = &feat.effect {
            is_started = button::item(ui, format!("Start {}", effect.name));
        }
        is_sought = feat.description.is_empty()
            && has_a_library
            && button::item(ui, "Find it in the library…");
        is_removed = button::item(ui, "Remove the feat");
    });
    if let Some(effect) = feat.effect.as_ref().filter(|_| is_started) {
        open_sheet.switch(effect);
    } else if is_sought {
        let bare = BareName { kind: EntryKind::Feat, name: feat.name.clone() };
        open_sheet.app.selection.library.picker = Some(Picker::to_fill_in(bare));
    } else if is_removed {
        open_sheet.edit_sheet(format!("Remove {}", feat.name), move |sheet| {
            drop(sheet.build.feats.remove(place))
        });
    } else {
        open_sheet.sheet_form(
            "Change a feat",
            feat,
            move |sheet| &mut sheet.build.feats[place],
            |feat| *feat = draft,
        );
    }
    is_open
}
