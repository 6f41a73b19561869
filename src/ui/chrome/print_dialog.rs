//! The one way to paper: choose its size, then print or export.

use egui::Ui;

use crate::{
    print::{Options, Subject},
    ui::{
        AppHandle, Request,
        widgets::{button, dialog, field, layout, text},
    },
};

pub(in crate::ui) fn print_dialog(ui: &Ui, app: &mut AppHandle<'_>, options: &mut Options) {
    let Some(subject) = app.selection.printing.clone() else { return };
    let name = subject.describe(app.campaign);
    let body = |ui: &mut Ui| {
        text::wrapped(ui, text::bold(name));
        layout::captioned(ui, "Paper", |ui| {
            field::segments(ui, &mut options.paper, field::keywords())
        });
        if matches!(subject, Subject::Summary(_)) {
            ui.checkbox(
                &mut options.act_pages,
                "Add a page for each act, with descriptions and notes",
            );
        }
        text::wrapped(
            ui,
            text::note("Print opens the page in your PDF viewer, to print from there."),
        );
        *options
    };
    let is_open = dialog::show(ui, "Print or export", 420.0, body, |ui, options| {
        if dialog::confirm(ui, "Print") {
            app.request(Request::Print(subject.clone(), options));
        }
        if button::item(ui, "Export PDF…") {
            app.request(Request::ExportPdf(subject.clone(), options));
        }
        button::item(ui, "Cancel");
    });
    app.selection.printing.take_if(|_| !is_open);
}
