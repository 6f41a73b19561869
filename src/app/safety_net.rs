//! This window's recovery copy, and those that earlier ones left.

use std::{
    collections::VecDeque,
    path::Path,
    sync::mpsc::{Receiver, channel},
};

use crate::storage::{Abandoned, FileError, Recovered, Recovery};

pub(super) struct SafetyNet {
    pub(super) recovery: Recovery,
    pub(super) failures: Receiver<FileError>,
    /// Copies from earlier launches that are still to be offered back, with what they hold.
    pub(super) abandoned: VecDeque<(Abandoned, Result<Recovered, FileError>)>,
}

impl SafetyNet {
    pub(super) fn new(ctx: &egui::Context, own_folder: &Path) -> Self {
        let (complaints, failures) = channel();
        let ctx = ctx.clone();
        let recovery = Recovery::start(own_folder, move |error| {
            if complaints.send(error).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { recovery, failures, abandoned: VecDeque::new() }
    }
}
