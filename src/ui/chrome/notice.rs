use egui::{Align2, Area, Frame, Id, Margin, Ui};

use crate::ui::{
    Command, Request,
    theme::{palette, space},
    widgets::{Icon, button, dialog, text},
};

/// A message at the foot of the window. It needs no answer, and goes with the next edit.
pub(crate) struct Notice {
    text: String,
    offers_undo: bool,
}

impl Notice {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), offers_undo: false }
    }

    pub(crate) fn undoable(text: impl Into<String>) -> Self {
        Self { text: text.into(), offers_undo: true }
    }

    /// Says whether it stays.
    pub(in crate::ui) fn show(&self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        let frame = Frame::popup(ui.style())
            .fill(palette(ui).highlight)
            .inner_margin(Margin::symmetric(12, 8));
        let area = Area::new(Id::unique(("notice", &self.text))).order(dialog::ORDER);
        let mut stays = true;
        area.anchor(Align2::CENTER_BOTTOM, [0.0, -space::LARGE]).show(ui, |ui| {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.scope(|ui| {
                        ui.set_max_width(440.0);
                        text::wrapped(ui, &self.text);
                    });
                    if self.offers_undo && ui.button("Undo").clicked() {
                        requests.push(Request::Command(Command::Undo));
                    }
                    stays = !button::icon(ui, Icon::CLOSE, "Dismiss").clicked();
                });
            });
        });
        stays
    }
}
