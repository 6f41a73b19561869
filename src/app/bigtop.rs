//! The running app's state, and the few things that every part of it does.

use std::{collections::VecDeque, fmt::Display, path::PathBuf, sync::Arc, time::Instant};

use egui::Context;

use super::{
    desktop::Desktop,
    document::Document,
    platform,
    preferences::Preferences,
    prompt::{self, Prompt},
    safety_net::SafetyNet,
};
use crate::{
    campaign::{Campaign, History},
    library::Library,
    storage::{Archive, Prints, Source},
    ui::{Die, Job, Jobs, Notice, Request, Workspace, theme},
};

pub(super) type FollowUp = prompt::FollowUp<Bigtop>;
pub(super) type Alert = prompt::Alert<Bigtop>;
pub(super) type Form = prompt::Form<Bigtop>;

/// What the app takes from the machine, and a test replaces.
pub(super) struct Environment {
    pub(super) desktop: Arc<dyn Desktop>,
    /// For files that are the app's own.
    pub(super) own_folder: PathBuf,
    pub(super) prints: Prints,
    pub(super) preferences: Preferences,
    /// Whether files that are dropped on the window reach it.
    pub(super) takes_drops: bool,
    pub(super) monitors: Box<dyn Fn() -> Vec<String>>,
    pub(super) die: Die,
}

pub(super) struct Bigtop {
    pub(super) ctx: Context,
    pub(super) desktop: Arc<dyn Desktop>,
    pub(super) own_folder: PathBuf,
    pub(super) prints: Prints,
    pub(super) preferences: Preferences,
    pub(super) takes_drops: bool,
    pub(super) monitors: Box<dyn Fn() -> Vec<String>>,
    pub(super) document: Option<Document>,
    pub(super) library: Library,
    pub(super) archive: Archive,
    pub(super) safety_net: SafetyNet,
    pub(super) workspace: Workspace,
    pub(super) jobs: Jobs,
    pub(super) errands: Vec<Job<FollowUp>>,
    /// What came while a prompt was open, or a file was being read or written.
    pub(super) waiting: VecDeque<Request>,
    pub(super) prompts: VecDeque<Box<dyn Prompt<Self>>>,
    pub(super) title: String,
    pub(super) may_close: bool,
    /// When the file last opened or saved counts as safe to reopen.
    pub(super) trial_ends: Option<Instant>,
}

impl Bigtop {
    /// Opens `file`, or else the one that was open last.
    pub(super) fn new(
        ctx: Context,
        Environment { desktop, own_folder, prints, preferences, takes_drops, monitors, die }: Environment,
        file: Option<PathBuf>,
    ) -> Self {
        theme::install(&ctx);
        platform::wake_with(&ctx);
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.fallback_theme = egui::Theme::Light;
        });
        let jobs = Jobs::new(&ctx);
        let mut app = Self {
            archive: Archive::new(&own_folder),
            safety_net: SafetyNet::new(&ctx, &own_folder),
            ctx,
            desktop,
            own_folder,
            prints,
            preferences,
            takes_drops,
            monitors,
            document: None,
            library: Library::default(),
            workspace: Workspace::new(jobs.clone(), die),
            jobs,
            errands: Vec::new(),
            waiting: VecDeque::new(),
            prompts: VecDeque::new(),
            title: String::new(),
            may_close: false,
            trial_ends: None,
        };
        app.open_library();
        app.launch(file);
        app
    }

    /// Does `work` off the UI thread, then `finish` on it.
    pub(super) fn errand<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.errands.push(self.jobs.start(|_| -> FollowUp {
            let result = work();
            Box::new(|app| finish(app, result))
        }));
    }

    pub(super) fn ask(&mut self, prompt: impl Prompt<Self> + 'static) {
        self.prompts.push_back(Box::new(prompt));
    }

    /// Tells the user something that they have to see.
    pub(super) fn alert(&mut self, title: &str, message: impl Display) {
        self.ask(Alert::new(title, message.to_string()).or("OK"));
    }

    pub(super) fn notify(&mut self, text: impl Into<String>) {
        self.workspace.set_notice(Some(Notice::plain(text)));
    }

    pub(super) fn campaign(&self) -> Option<&Campaign> {
        self.document.as_ref().map(|document| document.history.campaign())
    }

    pub(super) fn adopt(&mut self, campaign: Campaign, source: Option<Source>) {
        if let Some(source) = &source {
            self.remember(&source.path);
        }
        self.workspace.turn_to(&campaign);
        self.document = Some(Document::new(&self.ctx, campaign, source));
    }

    /// [`Self::adopt`], for a campaign that is not what its file holds.
    pub(super) fn adopt_unsaved(&mut self, campaign: Campaign, source: Option<Source>) {
        self.adopt(campaign, source);
        self.with_history(|history| drop(history.mark_saved(None)));
    }

    /// Puts another state of the campaign in its place, as one undo step.
    pub(super) fn replace_campaign(&mut self, label: &str, other: Campaign, report: &str) {
        let Some(document) = &mut self.document else { return };
        let has_changed = document.history.edit(label, None, |campaign| *campaign = other);
        let notice = if has_changed { Notice::undoable(report) } else { Notice::plain(report) };
        self.workspace.set_notice(Some(notice));
    }

    /// Goes through the history, and drops a notice that is no longer about the latest step.
    pub(super) fn with_history(&mut self, change: impl FnOnce(&mut History)) {
        if let Some(document) = &mut self.document {
            change(&mut document.history);
            self.workspace.set_notice(None);
        }
    }

    pub(super) fn is_occupied(&self) -> bool {
        !self.errands.is_empty() || !self.prompts.is_empty()
    }
}
