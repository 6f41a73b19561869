//! What surrounds the screens.

mod banner;
mod file_dialogs;
mod help;
mod menus;
mod notice;
mod print_dialog;
mod print_preview;
mod welcome;

use egui::{Stroke, StrokeKind, Ui};

pub(super) use self::{
    banner::banner,
    help::Help,
    menus::menus,
    print_dialog::{PrintDialog, hide_dcs},
    welcome::welcome,
};
pub(crate) use self::{
    file_dialogs::{PathDialog, Reply, VersionRow, versions_dialog},
    notice::Notice,
};
use super::theme::{RADIUS, palette};

/// Rings whatever the keyboard has reached, so that no widget can forget to.
pub(super) fn focus_ring(ui: &Ui) {
    let focused = ui.memory(egui::Memory::focused).and_then(|id| ui.ctx().read_response(id));
    if let Some(widget) = focused.filter(|widget| widget.focused_via().is_some()) {
        let painter = ui.ctx().layer_painter(widget.layer_id);
        let painter = painter.with_clip_rect(widget.interact_rect.expand(4.0));
        let ring = Stroke::new(2.0, palette(ui).gold);
        painter.rect_stroke(widget.rect.expand(1.0), RADIUS, ring, StrokeKind::Outside);
    }
}
