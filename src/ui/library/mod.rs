//! The library: getting it, browsing it, and opening what a description names.

mod browser;
mod dialogs;
mod filling;
mod look_up;
mod overview;
mod picker;

use egui::{Context, Ui};

pub(super) use self::{
    browser::{Browser, Narrowing},
    dialogs::{LibraryDialogs, add},
    filling::{offer_details, some_spells},
    look_up::LookUp,
    overview::Overview,
    picker::Picker,
};
use super::{
    Request,
    widgets::{button, dialog, layout, meter, text},
};
use crate::library::ZIP_NAME;

pub(crate) enum LibraryRequest {
    OpenDownloadPage,
    Choose,
    Remove,
}

/// One line, for wherever there is a bare name and no library. `lacking` is what it would bring.
pub(super) fn offer(ui: &mut Ui, lacking: &str, requests: &mut Vec<Request>) {
    layout::callout(ui, text::Tone::Plain, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label(text::small(format!("For {lacking},")));
            if ui.link(text::small(format!("download {ZIP_NAME}")).underline()).clicked() {
                requests.push(Request::Library(LibraryRequest::OpenDownloadPage));
            }
            ui.label(text::small("from a pf2e release, then"));
            if ui.link(text::small("choose it here.").underline()).clicked() {
                requests.push(Request::Library(LibraryRequest::Choose));
            }
        });
    });
}

/// Shows how much of a zip is `done`, and says whether to go on.
pub(crate) fn reading_dialog(ctx: &Context, done: f32) -> bool {
    let body = |ui: &mut Ui| meter::progress(ui, done);
    dialog::show(ctx, "Reading the library", 380.0, body, |ui, ()| {
        button::item(ui, "Stop");
    })
}
