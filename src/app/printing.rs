//! Getting a PDF to a file, or to the system's viewer, and a spreadsheet to a file.

use std::sync::Arc;

use super::Bigtop;
use crate::print::{Options, Pdf, Spreadsheet, Subject};

const PDFS: (&str, &[&str]) = ("PDF documents", &["pdf"]);
const SPREADSHEETS: (&str, &[&str]) = ("CSV spreadsheets", &["csv"]);

impl Bigtop {
    pub(super) fn export_pdf(&mut self, subject: Subject, options: Options) {
        self.render(subject, options, |app, pdf| {
            app.choose_destination("Export a PDF", &pdf.title.clone(), PDFS, |app, file| {
                let archive = app.archive.clone();
                app.deliver(pdf, move |bytes| {
                    archive.export(&file, bytes).map_err(|error| error.to_string())?;
                    Ok(format!("Exported {}.", file.display()))
                });
            });
        });
    }

    pub(super) fn export_spreadsheet(&mut self, sheet: Spreadsheet) {
        let Some(campaign) = self.campaign().cloned() else { return };
        let title = sheet.title(&campaign);
        self.choose_destination("Export a spreadsheet", &title, SPREADSHEETS, move |app, file| {
            let archive = app.archive.clone();
            let write = move || archive.export(&file, &sheet.render(&campaign)).map(|()| file);
            app.errand(write, |app, written| match written {
                Ok(file) => app.notify(format!("Exported {}.", file.display())),
                Err(error) => app.alert("The spreadsheet was not exported", error),
            });
        });
    }

    pub(super) fn print(&mut self, subject: Subject, options: Options) {
        self.render(subject, options, |app, pdf| {
            let (desktop, prints) = (Arc::clone(&app.desktop), app.prints.clone());
            let title = pdf.title.clone();
            app.deliver(pdf, move |bytes| {
                let file = prints.add(&title, bytes).map_err(|error| error.to_string())?;
                let advice =
                    |error| format!("No PDF viewer opened ({error}). Use Export PDF instead.");
                desktop.view(&file).map_err(advice)?;
                Ok("Sent to your PDF viewer. If none opens, use Export PDF.".into())
            });
        });
    }

    fn render(
        &mut self,
        subject: Subject,
        options: Options,
        finish: impl FnOnce(&mut Self, Pdf) + Send + 'static,
    ) {
        let Some(campaign) = self.campaign().cloned() else { return };
        self.errand(
            move || subject.render(&campaign, &options),
            |app, pdf| match pdf {
                Ok(pdf) => finish(app, pdf),
                Err(error) => app.alert("This cannot be printed yet", error),
            },
        );
    }

    /// `send` says how it went.
    fn deliver(
        &mut self,
        pdf: Pdf,
        send: impl FnOnce(&[u8]) -> Result<String, String> + Send + 'static,
    ) {
        let Pdf { bytes, warning, .. } = pdf;
        self.errand(
            move || send(&bytes),
            |app, sent| match (sent, warning) {
                (Ok(report), None) => app.notify(report),
                (Ok(report), Some(warning)) => {
                    app.alert("Some characters are missing", format!("{report}\n\n{warning}"))
                }
                (Err(error), _) => app.alert("The PDF did not get there", error),
            },
        );
    }
}
