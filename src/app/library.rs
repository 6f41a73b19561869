//! Reading, replacing and removing the library.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
        mpsc::TryRecvError,
    },
};

use egui::Context;

use super::{Bigtop, bigtop::FollowUp, desktop::Purpose, prompt::Prompt, words};
use crate::{
    library::{self, DOWNLOAD_PAGE, Library, LibraryError, Unpacked},
    ui::{self, Job, LibraryRequest},
};

const EXTENSION: &str = "zip";

pub(super) fn is_zip(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

impl Bigtop {
    pub(super) fn open_library(&mut self) {
        let folder = self.own_folder.clone();
        self.errand(
            move || Library::open(&folder),
            |app, opened| match opened {
                Ok(library) => app.library = library,
                Err(error) => app.notify(format!("The library was not opened: {error}.")),
            },
        );
    }

    pub(super) fn see_to_library(&mut self, request: LibraryRequest) {
        match request {
            LibraryRequest::OpenDownloadPage => {
                let desktop = Arc::clone(&self.desktop);
                self.errand(
                    move || desktop.browse(DOWNLOAD_PAGE),
                    |app, opened| {
                        if opened.is_err() {
                            app.alert("No browser opened", format!("Go to {DOWNLOAD_PAGE}"));
                        }
                    },
                );
            }
            LibraryRequest::Choose => {
                let filter = ("Zip files", &[EXTENSION][..]);
                self.choose_files("Choose the library", Purpose::Open, filter, |app, mut files| {
                    app.read_library(files.swap_remove(0));
                });
            }
            LibraryRequest::Remove => {
                let folder = self.own_folder.clone();
                self.errand(
                    move || Library::remove(&folder),
                    |app, removed| match removed {
                        Ok(()) => app.library = Library::default(),
                        Err(error) => app.alert("The library was not removed", error),
                    },
                );
            }
        }
    }

    pub(super) fn read_library(&mut self, zip: PathBuf) {
        let (folder, name) = (self.own_folder.clone(), words::file_name(&zip).to_string());
        let done = Arc::<AtomicU32>::default();
        let told = Arc::clone(&done);
        let job = self.jobs.start(move |cancel| {
            library::unpack(&zip, &folder, &|share| {
                told.store(share.to_bits(), Ordering::Relaxed);
                cancel.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
            })
        });
        self.ask(Reading { name, job, done });
    }

    fn keep_library(&mut self, name: String, unpacked: Result<Unpacked, LibraryError>) {
        self.errand(
            || unpacked?.keep(),
            move |app, kept| match kept {
                Ok(library) => {
                    app.notify(library.summary());
                    if let Some(document) = &app.document {
                        app.workspace.offer_to_fill_in(document.history.campaign(), &library);
                    }
                    app.library = library;
                }
                Err(error) => {
                    let old =
                        if app.library.is_empty() { "" } else { "\n\nThe old library stays." };
                    app.alert("This cannot be the library", format!("{name}: {error}.{old}"));
                }
            },
        );
    }
}

/// A zip being read. Dropping it stops that, and leaves the old library.
struct Reading {
    name: String,
    job: Job<Result<Unpacked, LibraryError>>,
    /// The bits of a share from 0 to 1.
    done: Arc<AtomicU32>,
}

impl Prompt<Bigtop> for Reading {
    fn show(&mut self, ctx: &Context) -> Option<FollowUp> {
        let done = f32::from_bits(self.done.load(Ordering::Relaxed));
        match self.job.poll() {
            Ok(unpacked) => {
                let name = std::mem::take(&mut self.name);
                Some(Box::new(|app| app.keep_library(name, unpacked)))
            }
            Err(TryRecvError::Empty) if ui::reading_dialog(ctx, done) => None,
            Err(_) => Some(Box::new(|app| app.notify("Stopped. The library is as it was."))),
        }
    }
}
