//! Dialogs inside the window.

use std::cell::Cell;

use egui::{
    Align, Context, Frame, Id, Label, LayerId, Layout, Modal, Order, Popup, ScrollArea, Ui, vec2,
};

use super::{button, layout, text};
use crate::ui::theme::{CONTROL_HEIGHT, space};

/// Below every menu and drop-down. Among layers of one order, egui raises the one that is pressed,
/// and a quick tap would raise a dialog over the list that it opens.
pub(crate) const ORDER: Order = Order::Middle;

/// Shows a dialog, and says whether it stays open. Escape and `ui.close()` close it, and a stray
/// click outside it does not. The `body` scrolls, and the `buttons` are laid out from the right.
pub(crate) fn show<B>(
    ctx: &Context,
    title: &str,
    width: f32,
    body: impl FnOnce(&mut Ui) -> B,
    buttons: impl FnOnce(&mut Ui, B),
) -> bool {
    let (mut body, mut buttons, drawn) = (Some(body), Some(buttons), Cell::new(None));
    show_dyn(ctx, title, width, &mut |ui| drawn.set(body.take().map(|body| body(ui))), &mut |ui| {
        if let Some((buttons, drawn)) = buttons.take().zip(drawn.take()) {
            buttons(ui, drawn);
        }
    })
}

fn show_dyn(
    ctx: &Context,
    title: &str,
    width: f32,
    body: &mut dyn FnMut(&mut Ui),
    buttons: &mut dyn FnMut(&mut Ui),
) -> bool {
    let id = Id::unique(("dialog", title));
    come_to_the_front(ctx, LayerId::new(ORDER, id));
    let window = ctx.content_rect().size();
    let frame = Frame::window(&ctx.global_style());
    let dialog =
        Modal::new(id).area(Modal::default_area(id).order(ORDER)).frame(frame).show(ctx, |ui| {
            ui.set_width(width.min(window.x - 4.0 * space::LARGE));
            text::wrapped(ui, text::heading(title));
            ui.add_space(space::TINY);
            ui.spacing_mut().scroll.floating_allocated_width = space::MEDIUM;
            let height = room_for_the_body(ctx);
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.auto_shrink([false, true]).show(ui, body);
            ui.add_space(space::SMALL);
            let row = vec2(ui.available_width(), CONTROL_HEIGHT);
            let from_the_right = Layout::right_to_left(Align::Center).with_main_wrap(true);
            ui.allocate_ui_with_layout(row, from_the_right, buttons);
        });
    dialog.backdrop_response.clicked() || !dialog.should_close()
}

/// A dialog that has just opened closes any menu, and rises over any other dialog.
fn come_to_the_front(ctx: &Context, layer: LayerId) {
    #[derive(Clone, Default)]
    struct JustOpened;

    if !ctx.memory(|memory| memory.areas().visible_last_frame(&layer)) {
        Popup::close_all(ctx);
        ctx.data_mut(|data| data.insert_temp(layer.id, JustOpened));
    } else if ctx.data_mut(|data| data.remove_temp::<JustOpened>(layer.id)).is_some() {
        // A frame late, since the tap that opened it may have raised the other one too.
        ctx.move_to_top(layer);
    }
}

/// For a body that fills as work is done. It keeps one height, so the buttons stay where they are.
pub(crate) fn steady<R>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> R {
    let height = room_for_the_body(ui).min(660.0);
    ScrollArea::vertical()
        .auto_shrink(false)
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, body)
        .inner
}

/// A body any higher than this scrolls.
fn room_for_the_body(ctx: &Context) -> f32 {
    const AROUND_THE_BODY: f32 = 170.0;
    ctx.content_rect().height() - AROUND_THE_BODY
}

/// Shows whatever is `open`, and drops it once `show` says that it has closed.
pub(crate) fn keep_open<T>(open: &mut Option<T>, show: impl FnOnce(&mut T) -> bool) {
    if open.as_mut().is_some_and(|open| !show(open)) {
        *open = None;
    }
}

/// The dialog's main button. Enter presses it, unless another control has the keyboard.
pub(crate) fn confirm(ui: &mut Ui, label: &str) -> bool {
    confirm_unless(ui, None::<&str>, label)
}

/// [`confirm`], greyed out while there is a `refusal`.
pub(crate) fn confirm_unless(ui: &mut Ui, refusal: Option<impl ToString>, label: &str) -> bool {
    let response = button::unless(ui, refusal, |ui| button::primary(ui, label));
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let entered = is_free && ui.input(|input| input.key_pressed(egui::Key::Enter));
    // The Enter that opened the dialog must not also close it.
    let was_open = ui.memory(|memory| memory.top_modal_layer() == Some(ui.layer_id()));
    let pressed = response.clicked() || (entered && was_open && response.enabled());
    if pressed {
        ui.close();
    }
    pressed
}

/// Asks a question, and returns the index of the answer once there is one. The first answer is
/// the main one, and the last is what Escape means.
pub(crate) fn alert(ctx: &Context, title: &str, message: &str, answers: &[&str]) -> Option<usize> {
    let mut chosen = None;
    let body = |ui: &mut Ui| ui.add(Label::new(message).wrap().selectable(true));
    let is_open = show(ctx, title, 460.0, body, |ui, _| {
        for (index, answer) in answers.iter().enumerate() {
            let is_pressed =
                if index == 0 { confirm(ui, answer) } else { button::item(ui, *answer) };
            if is_pressed {
                chosen = Some(index);
            }
        }
    });
    (!is_open).then(|| chosen.unwrap_or(answers.len().saturating_sub(1)))
}

/// Gives `field` the keyboard as its dialog opens.
pub(crate) fn focus_on_opening(field: &egui::Response) {
    if layout::has_appeared(field) {
        field.request_focus();
    }
}

/// [`focus_on_opening`], so that typing replaces the field's `value`.
pub(crate) fn select_on_opening(field: &egui::Response, value: impl ToString) {
    if layout::has_appeared(field) {
        super::field::select_all(field, &value.to_string());
    }
}
