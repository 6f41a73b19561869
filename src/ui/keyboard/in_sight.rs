//! Showing the user where the keyboard is.

use std::iter::successors;

use egui::{
    Context, Event, Id, Stroke, StrokeKind, Ui, WidgetRect, WidgetRects,
    accesskit::{Action, ActionRequest, TreeId},
    vec2,
};

use super::focused;
use crate::ui::theme::{RADIUS, palette};

/// Rings whatever the keyboard has reached, so that no widget can forget to.
pub(super) fn focus_ring(ui: &Ui) {
    if let Some(widget) = focused(ui) {
        let painter = ui.ctx().layer_painter(widget.layer_id);
        let painter = painter.with_clip_rect(widget.interact_rect.expand(4.0));
        let ring = Stroke::new(2.0, palette(ui).gold);
        painter.rect_stroke(widget.rect.expand(1.0), RADIUS, ring, StrokeKind::Outside);
    }
}

/// Scrolls to `control` if it is out of sight, or so near an edge that a long list may not have
/// drawn the row beyond it.
pub(super) fn reveal(ctx: &Context, control: Id) {
    const MARGIN: f32 = 12.0;
    let pointer = ctx.pointer_latest_pos();
    let is_hidden = ctx.viewport(|viewport| {
        let widgets = &viewport.prev_pass.widgets;
        let widget = widgets.get(control)?;
        let wanted = widget.rect.expand2(vec2(0.0, MARGIN));

        let cuts_it = |outer: &WidgetRect| {
            !outer.interact_rect.expand(0.5).contains_rect(wanted.intersect(outer.rect))
        };
        // Nothing moves under the pointer.
        let is_clicked = pointer.is_some_and(|at| widget.interact_rect.contains(at));
        Some(!is_clicked && successors(Some(widget), |one| parent(one, widgets)).any(cuts_it))
    });
    if is_hidden == Some(true) {
        request(ctx, Action::ScrollIntoView, control);
    }
}

/// Every kind of scroll area obeys a screen reader's request, so none has to be told.
pub(super) fn request(ctx: &Context, action: Action, widget: Id) {
    let target_node = widget.accesskit_id();
    let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None };
    ctx.input_mut(|input| input.events.push(Event::AccessKitActionRequest(request)));
}

pub(super) fn parent<'a>(child: &WidgetRect, widgets: &'a WidgetRects) -> Option<&'a WidgetRect> {
    widgets.get(child.parent_id).filter(|parent| parent.id != child.id)
}
