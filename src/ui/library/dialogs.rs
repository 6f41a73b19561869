//! The library's dialogs that are about the open campaign.

use egui::Ui;

use super::{
    Picker,
    filling::{Filling, Gains},
    picker::Picked,
};
use crate::{
    import,
    library::{EntryKind, Library},
    rules::{
        character::{Ability, Sheet},
        circus::PerformerId,
    },
    ui::{AppHandle, open_sheet::OpenSheet, widgets::dialog},
};

#[derive(Default)]
pub(in crate::ui) struct LibraryDialogs {
    /// For the selected performer.
    pub(in crate::ui) picker: Option<Picker>,
    /// The name of a spell that is to be written by hand, for its editor to take.
    pub(in crate::ui) own_spell: Option<String>,
    pub(super) filling: Option<Filling>,
    pub(super) gains: Gains,
}

impl LibraryDialogs {
    /// Previews what `library` adds to these sheets, if anything.
    pub(in crate::ui) fn offer_to_fill_in(&mut self, whose: Vec<PerformerId>, library: &Library) {
        self.filling = (!library.is_empty()).then(|| Filling::of(whose));
    }

    /// Adds it with no preview, to sheets that have just been imported.
    pub(in crate::ui) fn fill_in(&mut self, whose: Vec<PerformerId>, library: &Library) {
        self.filling = (!library.is_empty()).then(|| Filling::unasked(whose));
    }

    pub(in crate::ui) fn show(ui: &Ui, app: &mut AppHandle<'_>) {
        let mut filling = app.selection.library.filling.take();
        dialog::keep_open(&mut filling, |filling| filling.show(ui, app));
        app.selection.library.filling = filling;

        let performer = app.selection.performer.as_ref().and_then(|id| app.campaign.troupe.get(id));
        let (Some(mut picker), Some(performer)) = (app.selection.library.picker.take(), performer)
        else {
            return;
        };
        let open_sheet = &mut OpenSheet { app, performer };
        match picker.show(ui, open_sheet) {
            Picked::NotYet => open_sheet.app.selection.library.picker = Some(picker),
            Picked::Closed => {}
            Picked::TheirOwn(name) => add_their_own(open_sheet, picker.kind, name),
        }
    }
}

/// Searches the library for what was `typed`. With no library it is added as it is.
pub(in crate::ui) fn add(open_sheet: &mut OpenSheet<'_, '_>, kind: EntryKind, typed: String) {
    if open_sheet.app.library.is_empty() {
        return add_their_own(open_sheet, kind, typed);
    }
    open_sheet.app.selection.library.picker = Some(Picker::to_add(kind, &typed));
}

fn add_their_own(open_sheet: &mut OpenSheet<'_, '_>, kind: EntryKind, name: String) {
    match kind {
        EntryKind::Spell => open_sheet.app.selection.library.own_spell = Some(name),
        _ if name.is_empty() => {}
        EntryKind::Gear => open_sheet.edit_sheet("Add an item", move |Sheet { build, .. }| {
            build.gear.insert(0, import::known_item(&name));
            build.add_strike_once(import::known_weapon(&name));
        }),
        _ => open_sheet
            .edit_sheet("Add a feat", |sheet| sheet.build.feats.push(Ability::named(name))),
    }
}
