//! Someone at the window, who finds things by their accessible names.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bigtop::testing::Window;
use egui::{Key, Modifiers, Role};
use egui_kittest::{
    Harness, LazyRenderer, Node,
    kittest::{NodeT, Queryable},
};
use serde_json::Value;
use tempfile::TempDir;

use crate::painter::Painter;

pub(crate) struct User {
    pub(crate) harness: Harness<'static, Window>,
    /// Shared by this user's windows. It goes after the last of them.
    folder: Arc<TempDir>,
}

pub(crate) fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cases/shows/{name}.json"))
}

pub(crate) fn read_json(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).expect("a file")).expect("JSON")
}

pub(crate) fn pdf_text(file: &Path) -> String {
    let text = pdf_extract::extract_text(file).expect("a PDF");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl User {
    /// At the first launch.
    pub(crate) fn new() -> Self {
        Self::launch(TempDir::new().expect("a folder"), None)
    }

    pub(crate) fn with_sample() -> Self {
        let mut user = Self::new();
        user.click("Try the sample circus");
        user
    }

    /// With the sample circus as it was before its first show.
    pub(crate) fn before_opening_night() -> Self {
        let mut sample =
            read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sample.bigtop"));
        let mut first = sample["shows"][0].take();
        first
            .as_object_mut()
            .expect("a show")
            .retain(|key, _| key != "night" && key != "preparation");
        sample["shows"] = Value::Array(vec![first]);
        Self::with_campaign(&sample)
    }

    /// With a copy of `file` open, as `circus.bigtop`.
    pub(crate) fn opening(file: &Path) -> Self {
        Self::with_campaign(&read_json(file))
    }

    pub(crate) fn with_campaign(campaign: &Value) -> Self {
        let folder = TempDir::new().expect("a folder");
        let file = folder.path().join("circus.bigtop");
        std::fs::write(&file, campaign.to_string()).expect("a file");
        Self::launch(folder, Some(file))
    }

    pub(crate) fn launch(folder: impl Into<Arc<TempDir>>, file: Option<PathBuf>) -> Self {
        Self::launch_with_recent(folder.into(), file, Vec::new())
    }

    fn launch_with_recent(
        folder: Arc<TempDir>,
        file: Option<PathBuf>,
        recent: Vec<PathBuf>,
    ) -> Self {
        let own_folder = folder.path().join("own");
        let builder = Harness::builder().with_size([1400.0, 1300.0]).with_theme(egui::Theme::Light);
        let harness = builder
            .with_max_steps(30)
            .renderer(LazyRenderer::new(Painter::default))
            .build_eframe(|cc| Window::with_recent(cc, &own_folder, file, recent));
        let mut user = Self { harness, folder };
        user.settle();
        user
    }

    /// Starts the app again beside this window, which stays open.
    pub(crate) fn second_window(&self, file: Option<&str>) -> Self {
        Self::launch(Arc::clone(&self.folder), file.map(|name| self.path(name)))
    }

    /// Stops the app without asking it, and starts it again.
    pub(crate) fn relaunch(self, file: Option<&str>) -> Self {
        let (folder, file) = (Arc::clone(&self.folder), file.map(|name| self.path(name)));
        drop(self);
        Self::launch(folder, file)
    }

    /// [`Self::relaunch`] with no file named, and `last` as the one that was open last.
    pub(crate) fn relaunch_after(self, last: &str) -> Self {
        let (folder, recent) = (Arc::clone(&self.folder), vec![self.path(last)]);
        drop(self);
        Self::launch_with_recent(folder, None, recent)
    }

    /// For what the app does in its own time.
    #[track_caller]
    pub(crate) fn waits_until(&mut self, has_happened: impl Fn(&Self) -> bool) {
        let give_up = Instant::now() + Duration::from_secs(60);
        while !has_happened(self) {
            assert!(Instant::now() < give_up, "it never happened:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(50));
            self.settle();
        }
    }

    /// A path in this user's own folder.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What the next file dialog will answer.
    pub(crate) fn will_choose(&self, name: &str) -> PathBuf {
        self.harness.state().script().choices.push_back(vec![self.path(name)]);
        self.path(name)
    }

    pub(crate) fn campaign(&self) -> Value {
        self.harness.state().campaign()
    }

    /// Runs until no work is under way and the window has stopped repainting.
    pub(crate) fn settle(&mut self) {
        let (mut quiet_rounds, mut is_first) = (0, true);
        while quiet_rounds < 2 {
            let started = self.harness.state().jobs_started();
            while self.harness.state().is_busy() {
                std::thread::sleep(Duration::from_millis(1));
            }
            // A real window draws no frame that it was not asked for.
            if std::mem::take(&mut is_first) || self.harness.ctx.has_requested_repaint() {
                self.harness.run();
            }
            let is_quiet = self.harness.state().jobs_started() == started;
            quiet_rounds = if is_quiet { quiet_rounds + 1 } else { 0 };
        }
    }

    /// The last control with this name, which is the one on top.
    #[track_caller]
    pub(crate) fn find<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control = |node: &Node<'_>| node.accesskit_node().role() != Role::Label;
        let found = self.harness.query_all_by_label(name).rfind(is_control);
        found.unwrap_or_else(|| panic!("no control is called “{name}” in:\n{}", self.text()))
    }

    /// The whole name of a control. One that is just `start` comes before any longer one.
    #[track_caller]
    pub(crate) fn name_starting(&self, start: &str) -> String {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let names = nodes.filter(|node| node.role() != Role::Label).filter_map(|node| node.label());
        let found = names.filter(|name| name.starts_with(start)).min_by_key(String::len);
        found.unwrap_or_else(|| panic!("no control starts with “{start}” in:\n{}", self.text()))
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        self.uncovered(name).click();
        self.settle();
    }

    /// A click that is over within one frame, as on a touchpad.
    #[track_caller]
    pub(crate) fn tap(&mut self, name: &str) {
        let (pos, button) = (self.uncovered(name).rect().center(), egui::PointerButton::Primary);
        self.harness.hover_at(pos);
        self.harness.step();
        self.harness.input_mut().events.extend([true, false].map(|pressed| {
            egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
        }));
        self.settle();
    }

    /// Scrolls to a control, which a dialog or a menu must not cover: a screen reader would still
    /// find it there, and a pointer would not.
    #[track_caller]
    pub(crate) fn uncovered<'a>(&'a mut self, name: &'a str) -> Node<'a> {
        self.find(name).scroll_to_me();
        self.harness.run();
        let control = self.find(name);
        let on_top = self.harness.ctx.layer_id_at(control.rect().center());
        // A tooltip goes as the pointer comes.
        let on_top = on_top.filter(|layer| layer.order != egui::Order::Tooltip);
        if let Some((own, on_top)) = self.layer_of(&control).zip(on_top) {
            assert!(own == on_top, "“{name}” is covered, in:\n{}", self.text());
        }
        control
    }

    pub(crate) fn layer_of(&self, control: &Node<'_>) -> Option<egui::LayerId> {
        let (id, _) = control.accesskit_node().locate();
        self.harness.ctx.viewport(|viewport| {
            let mut all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            all.find(|widget| widget.id.accesskit_id() == id).map(|widget| widget.layer_id)
        })
    }

    /// Replaces what is in a text or number field, and leaves the keyboard there.
    #[track_caller]
    pub(crate) fn fill(&mut self, name: &str, text: &str) {
        self.find(name).focus();
        self.harness.run();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.into()));
        self.settle();
    }

    pub(crate) fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    /// Ctrl, or Cmd, with `key`.
    pub(crate) fn command(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    /// Drags `from` over `to`, and keeps the button down.
    #[track_caller]
    pub(crate) fn hold_over(&mut self, from: &str, to: &str) -> egui::Pos2 {
        let grip = self.find(from).rect().left_top() + egui::vec2(20.0, 14.0);
        let target = self.find(to).rect().center();
        self.harness.hover_at(grip);
        self.harness.drag_at(grip);
        self.harness.hover_at(grip.lerp(target, 0.5));
        self.harness.hover_at(target);
        self.settle();
        target
    }

    #[track_caller]
    pub(crate) fn drag(&mut self, from: &str, to: &str) {
        let target = self.hold_over(from, to);
        self.harness.drop_at(target);
        self.settle();
    }

    /// Everything that a screen reader could say, a line each.
    pub(crate) fn text(&self) -> String {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let nodes = nodes.filter(|node| node.role() != Role::TextRun);
        nodes.flat_map(|node| [node.label(), node.value()]).flatten().collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub(crate) fn sees(&self, words: &str) {
        let text = self.text();
        assert!(text.contains(words), "“{words}” is not in:\n{text}");
    }

    #[track_caller]
    pub(crate) fn does_not_see(&self, words: &str) {
        assert!(!self.text().contains(words), "“{words}” is on the screen");
    }
}
