//! The real app with scripted dialogs and dice, for this crate's own tests and benchmarks.
//! It is not a stable interface.

#[cfg(feature = "bench")]
pub mod workbench;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc::Receiver},
};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{
    Bigtop,
    bigtop::Environment,
    desktop::{Choosing, Desktop, FileDialog, NoDialog, Purpose},
    preferences::Preferences,
};
use crate::{library::invented, storage::Prints};

/// What the outside world will answer, and what it was shown.
#[derive(Default)]
pub struct Script {
    /// The answer to each file dialog in turn. With none left, a dialog is cancelled.
    pub choices: VecDeque<Vec<PathBuf>>,
    /// Whether the system has no file dialog to show.
    pub lacks_dialogs: bool,
    /// Keeps the next file dialog open until it is sent a word, or its sender is dropped.
    pub dialog_waits_for: Option<Receiver<()>>,
    /// The next dice. With none left, they come from a fixed seed.
    pub faces: VecDeque<i32>,
    /// The files sent to the system's viewer, and the pages sent to its browser.
    pub viewed: Vec<PathBuf>,
}

#[derive(Default)]
struct ScriptedDesktop(Mutex<Script>);

impl ScriptedDesktop {
    fn script(&self) -> MutexGuard<'_, Script> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Desktop for ScriptedDesktop {
    fn choose(&self, dialog: &FileDialog) -> Choosing {
        let mut script = self.script();
        let files = script.choices.pop_front().unwrap_or_default();
        if !matches!(dialog.purpose, Purpose::Save { .. }) {
            let (_, listed) = dialog.filter;
            let is_listed =
                |file: &PathBuf| listed.iter().any(|end| file.extension() == Some(end.as_ref()));
            assert!(files.iter().all(is_listed), "the dialog would not list {files:?}");
        }
        let answer = if script.lacks_dialogs { Err(NoDialog) } else { Ok(files) };
        let signal = script.dialog_waits_for.take();
        Box::new(|| {
            if let Some(signal) = signal {
                signal.recv().unwrap_or_default();
            }
            answer
        })
    }

    fn view(&self, file: &Path) -> Result<(), String> {
        self.script().viewed.push(file.into());
        Ok(())
    }

    fn browse(&self, address: &str) -> Result<(), String> {
        self.view(address.as_ref())
    }
}

/// The zip of a small library of our own invention.
pub fn invented_library() -> Vec<u8> {
    invented::zipped(&invented::FILES)
}

/// A Pathbuilder export with names from [`invented_library`].
pub fn invented_export() -> String {
    invented::export().to_string()
}

/// The whole window.
pub struct Window {
    app: Bigtop,
    desktop: Arc<ScriptedDesktop>,
}

impl Window {
    /// Starts the app with its own files in `own_folder`, and opens `file`.
    pub fn new(cc: &eframe::CreationContext<'_>, own_folder: &Path, file: Option<PathBuf>) -> Self {
        Self::with_recent(cc, own_folder, file, Vec::new())
    }

    /// [`Self::new`], for a user who has had these files open before, the latest first.
    pub fn with_recent(
        cc: &eframe::CreationContext<'_>,
        own_folder: &Path,
        file: Option<PathBuf>,
        recent: Vec<PathBuf>,
    ) -> Self {
        let desktop = Arc::new(ScriptedDesktop::default());
        let (scripted, mut rng) = (Arc::clone(&desktop), StdRng::seed_from_u64(1));
        let die = move |sides| {
            scripted.script().faces.pop_front().unwrap_or_else(|| rng.random_range(1..=sides))
        };
        let environment = Environment {
            desktop: desktop.clone(),
            own_folder: own_folder.into(),
            prints: Prints::within(own_folder),
            preferences: Preferences { recent, ..Preferences::default() },
            takes_drops: true,
            monitors: Box::new(Vec::new),
            die: Box::new(die),
        };
        Self { app: Bigtop::new(cc.egui_ctx.clone(), environment, file), desktop }
    }

    /// The script, to add to or to read.
    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.desktop.script()
    }

    /// Whether work is under way off the UI thread.
    ///
    /// # Panics
    /// If any such work has.
    pub fn is_busy(&self) -> bool {
        self.app.jobs.is_busy()
    }

    /// How much work has ever been sent off the UI thread.
    pub fn jobs_started(&self) -> usize {
        self.app.jobs.started()
    }

    /// The open campaign, as it would be saved.
    pub fn campaign(&self) -> serde_json::Value {
        serde_json::to_value(self.app.campaign()).expect("a campaign is JSON")
    }

    /// What eframe does in place of a frame while the window is minimised.
    pub fn tick(&mut self) {
        self.app.tick();
    }

    /// What eframe does last, after a close that was not refused.
    pub fn exit(&mut self) {
        eframe::App::on_exit(&mut self.app, None);
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.app.title
    }
}

impl eframe::App for Window {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.tick();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.frame(ui);
    }
}
