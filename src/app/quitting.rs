//! Every way of quitting asks about unsaved work first.

use egui::{UserAttentionType, ViewportCommand};

use super::{Bigtop, platform};

impl Bigtop {
    pub(super) fn quit(&mut self) {
        self.leave_campaign(|app| {
            app.may_close = true;
            app.safety_net.recovery.keep(None, None);
            app.ctx.send_viewport_cmd(ViewportCommand::Close);
        });
    }

    /// Whether the system wants the app closed, which it refuses for now. Such requests come while
    /// the window is hidden too, so this must not wait for a frame to be drawn.
    pub(super) fn is_asked_to_quit(&self) -> bool {
        if self.may_close {
            return false;
        }
        let is_closing = self.ctx.input(|input| input.viewport().close_requested());
        if is_closing {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        is_closing || platform::was_asked_to_quit()
    }

    /// Whether quitting now, with no question, would lose something.
    pub(super) fn has_something_to_lose(&self) -> bool {
        let is_modified = self.document.as_ref().is_some_and(|open| open.history.is_modified());
        !self.may_close && (is_modified || self.is_occupied())
    }

    /// Wayland lets a window do only the last of these.
    pub(super) fn come_forward(&self) {
        self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        self.ctx.send_viewport_cmd(ViewportCommand::Focus);
        let attention = UserAttentionType::Informational;
        self.ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(attention));
    }
}
