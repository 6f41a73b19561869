//! Each frame of the app, and carrying out what it asks for.

use std::{
    path::PathBuf,
    sync::{Arc, mpsc::TryRecvError},
};

use egui::{Context, ViewportCommand};

use super::{Bigtop, document::Document, platform};
use crate::{
    campaign::{Campaign, History},
    storage,
    ui::{Command, Notice, Request, View},
};

impl Bigtop {
    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Edit { label, gesture, change } => {
                let mut outcome = Ok(());
                self.with_history(|history| {
                    history.edit(&label, gesture, |campaign| outcome = change(campaign));
                });
                if let Err(reason) = outcome {
                    self.workspace.set_notice(Some(Notice::plain(reason)));
                }
            }
            Request::Notify(notice) => self.workspace.set_notice(Some(notice)),
            Request::Command(Command::Undo) => self.step("Undone", History::undo),
            Request::Command(Command::Redo) => self.step("Redone", History::redo),
            // One thing at a time with files, so that a save cannot land on another campaign.
            request if self.is_occupied() => self.hold_back(request),
            Request::Command(command) => self.obey(command),
            Request::Open(file) => self.leave_campaign(|app| app.open(file, Box::new(|_| {}))),
            Request::Dropped(files) => self.take_dropped(files),
            Request::ChooseCharacters => self.choose_characters(),
            Request::Library(request) => self.see_to_library(request),
            Request::ChoosePortrait(pictured) => self.choose_portrait(pictured),
            Request::ReadCharacter(text) => self.read_pasted(text),
            Request::ExportCharacter(id) => self.export_character(&id),
            Request::Print(subject, options) => self.print(subject, options),
            Request::ExportSpreadsheet(sheet) => self.export_spreadsheet(sheet),
            Request::ExportPdf(subject, options) => self.export_pdf(subject, options),
        }
    }

    fn hold_back(&mut self, request: Request) {
        let is_needless = match (&request, self.waiting.back()) {
            // Whoever is being asked something has to answer that first, and may well cancel.
            (Request::Command(Command::Quit), _) if !self.prompts.is_empty() => true,
            (Request::Command(command), Some(Request::Command(last))) => command == last,
            _ => false,
        };
        if !is_needless {
            self.waiting.push_back(request);
        }
    }

    fn step(&mut self, verb: &str, step: fn(&mut History) -> Option<String>) {
        if let Some(label) = self.document.as_mut().and_then(|document| step(&mut document.history))
        {
            self.notify(format!("{verb}: {label}"));
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::New => self.leave_campaign(|app| app.adopt(Campaign::founded(), None)),
            Command::OpenSample => self.leave_campaign(|app| app.adopt(storage::sample(), None)),
            Command::Open => self.choose_and_open(),
            Command::Save => self.save(Arc::new(|_| {})),
            Command::SaveAs => self.save_as(Arc::new(|_| {})),
            Command::Restore => self.choose_version(),
            Command::Quit => self.quit(),
            // The workspace keeps those that concern only the window.
            _ => {}
        }
    }

    fn dropped_files(&self) -> Vec<PathBuf> {
        self.ctx.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        })
    }

    fn finish_errands(&mut self) {
        let mut follow_ups = Vec::new();
        for errand in std::mem::take(&mut self.errands) {
            match errand.poll() {
                Ok(follow_up) => follow_ups.push(follow_up),
                Err(TryRecvError::Empty) => self.errands.push(errand),
                // Its panic has been reported, and must not leave Save waiting for ever.
                Err(TryRecvError::Disconnected) => {}
            }
        }
        follow_ups.into_iter().for_each(|follow_up| follow_up(self));
        while !self.is_occupied()
            && let Some(request) = self.waiting.pop_front()
        {
            self.carry_out(request);
        }
        if !self.is_occupied() {
            self.look_for_outside_changes();
        }
    }

    fn update_title(&mut self) {
        let title = self.document.as_ref().map(Document::title);
        let title = title.map_or("Bigtop".into(), |title| format!("{title} – Bigtop"));
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// All that has to go on while the window is minimised or covered.
    pub(super) fn tick(&mut self) {
        self.finish_errands();
        if self.is_asked_to_quit() {
            self.carry_out(Request::Command(Command::Quit));
            if !self.may_close {
                self.come_forward();
            }
        }
        if let Some(file) = platform::double_clicked() {
            self.carry_out(Request::Open(file));
        }
        self.end_trial_when_due();
        self.protect_work();
    }

    pub(super) fn frame(&mut self, ui: &mut egui::Ui) {
        let mut view = View {
            history: self.document.as_ref().map(|document| &document.history),
            has_file: self.document.as_ref().and_then(Document::source).is_some(),
            takes_drops: self.takes_drops,
            library: &self.library,
            monitors: &self.monitors,
            recent: &self.preferences.recent,
            print_options: &mut self.preferences.print,
        };
        let mut requests = self.workspace.show(ui, &mut view);
        let dropped = self.dropped_files();
        if !dropped.is_empty() {
            requests.push(Request::Dropped(dropped));
        }
        for request in requests {
            self.carry_out(request);
            ui.request_repaint();
        }
        self.protect_work();
        if let Some(follow_up) = self.prompts.front_mut().and_then(|prompt| prompt.show(ui)) {
            self.prompts.pop_front();
            follow_up(self);
            ui.request_repaint();
        }
        self.update_title();
    }
}

impl eframe::App for Bigtop {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.tick();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }

    /// When macOS ends the app, nothing is dropped.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.safety_net.recovery.flush();
        self.end_trial();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
