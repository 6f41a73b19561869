//! File → Library: what the library holds, or how to get one.

use egui::{Context, Ui};

use super::{
    LibraryRequest,
    browser::{Browser, Narrowing},
};
use crate::{
    library::{EntryKind, Library, ZIP_NAME},
    ui::{
        Jobs, Request,
        widgets::{button, dialog, field, text},
    },
};

const BROWSED: [EntryKind; 7] = {
    use EntryKind::*;
    [Spell, Feat, Action, Gear, Creature, Hazard, Condition]
};

pub(in crate::ui) struct Overview {
    kind: EntryKind,
    browser: Browser,
}

impl Overview {
    pub(in crate::ui) fn new() -> Self {
        Self { kind: EntryKind::Spell, browser: Browser::default() }
    }

    /// Says whether it stays open.
    pub(in crate::ui) fn show(
        &mut self,
        ctx: &Context,
        library: &Library,
        jobs: &Jobs,
        requests: &mut Vec<Request>,
    ) -> bool {
        let mut ask = |request| requests.push(Request::Library(request));
        if library.is_empty() {
            return dialog::show(ctx, "Get the library", 500.0, how_to_get_it, |ui, ()| {
                if button::primary(ui, "Choose the file…").clicked() {
                    ask(LibraryRequest::Choose);
                }
                if ui.button("Open the download page").clicked() {
                    ask(LibraryRequest::OpenDownloadPage);
                }
                button::item(ui, "Close");
            });
        }
        let body = |ui: &mut Ui| {
            field::segments(ui, &mut self.kind, BROWSED.map(|kind| (kind, kind)));
            self.browser.show(ui, library, (self.kind, Narrowing::default()), jobs);
            text::wrapped(ui, text::note(library.summary()));
        };
        dialog::show(ctx, "Library", Browser::WIDTH, body, |ui, ()| {
            button::item(ui, "Close");
            if ui.button("Replace the library…").clicked() {
                ask(LibraryRequest::Choose);
            }
            if ui
                .button("Remove the library")
                .on_hover_text("The sheets keep all that they have.")
                .clicked()
            {
                ask(LibraryRequest::Remove);
            }
        })
    }
}

fn how_to_get_it(ui: &mut Ui) {
    text::wrapped(
        ui,
        "With the library, spells, feats and gear arrive with their text and dice, and there are \
        creatures to fight. Bigtop may not ship the published text, but anyone can download it.",
    );
    for step in [
        "1.  Open the download page, and find the latest release named pf2e.".into(),
        format!("2.  Under its Assets, download {ZIP_NAME}."),
        "3.  Choose that file here, once.".into(),
    ] {
        text::wrapped(ui, step);
    }
}
