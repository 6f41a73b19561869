//! Pages, panels, cards and rows.

use egui::{
    Align, AsIdSalt, CentralPanel, Frame, Layout, Margin, Panel, Response, RichText, ScrollArea,
    Sides, Stroke, Ui, vec2,
};

use super::{
    Icon,
    text::{self, Tone},
};
use crate::ui::theme::{BODY_SIZE, CONTROL_HEIGHT, RADIUS, palette, space};

/// Below this width a screen stacks what it would put side by side.
const NARROW: f32 = 900.0;

pub(crate) fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < NARROW
}

/// What a container is to draw, as one type, so that the container is compiled once.
pub(super) type Contents<'a> = Box<dyn FnOnce(&mut Ui) + 'a>;

/// The middle of a screen, which scrolls. Add it after any side panels.
pub(crate) fn page(ui: &mut Ui, id: impl AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(Frame::NONE.fill(palette(ui).paper)).show(ui, |ui| {
        scroll(ui, id, space::LARGE, contents);
    });
}

/// A page whose contents do their own scrolling.
pub(crate) fn fixed_page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(palette(ui).paper).inner_margin(space::LARGE);
    CentralPanel::default().frame(frame).show(ui, contents);
}

/// Keeps `contents` to a width that is easy to read, in the middle of the room.
pub(crate) fn column(ui: &mut Ui, most_width: f32, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let spare = (room.width() - most_width).max(0.0);
    ui.scope_builder(
        egui::UiBuilder::new().max_rect(room.shrink2(vec2(spare / 2.0, 0.0))),
        contents,
    );
}

/// A column of exactly this width, inside a row.
pub(crate) fn fixed_width(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        contents(ui);
    });
}

/// A column of one row, which lines its `contents` up with the rest of that row.
pub(crate) fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width, ui.spacing().interact_size.y);
    let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(width);
        contents(ui)
    });
    cell.inner
}

/// A tinted panel down one side, with no margin: see [`scroll`].
pub(crate) fn side(ui: &mut Ui, panel: Panel, width: f32, contents: impl FnOnce(&mut Ui)) {
    let panel = panel.exact_size(width).resizable(false).show_separator_line(false);
    panel.frame(Frame::NONE.fill(palette(ui).panel)).show(ui, contents);
}

/// Fills the room that is left, with its scroll bar in the `margin`.
pub(crate) fn scroll(ui: &mut Ui, id: impl AsIdSalt, margin: f32, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
        follow_a_drag(ui);
    });
}

/// Call last in a scroll area: it scrolls towards the edge that a dragged card is near.
pub(crate) fn follow_a_drag(ui: &Ui) {
    const EDGE: f32 = 36.0;
    const POINTS_PER_SECOND: f32 = 600.0;
    let (view, whole) = (ui.clip_rect(), ui.min_rect());
    let pointer = ui.ctx().pointer_latest_pos().filter(|at| view.contains(*at));
    if let Some(at) = pointer.filter(|_| egui::DragAndDrop::has_any_payload(ui)) {
        let up = at.y < view.top() + EDGE && whole.top() < view.top() - space::TINY;
        let down = at.y > view.bottom() - EDGE && whole.bottom() > view.bottom() + space::TINY;
        if up != down {
            let step = POINTS_PER_SECOND * ui.input(|input| input.stable_dt);
            let instantly = egui::style::ScrollAnimation::none();
            ui.scroll_with_delta_animation(vec2(0.0, if up { step } else { -step }), instantly);
            ui.ctx().request_repaint();
        }
    }
}

pub(crate) fn card_frame(ui: &Ui) -> Frame {
    let palette = palette(ui);
    let frame = Frame::NONE.fill(palette.card).stroke(Stroke::new(1.0, palette.line));
    frame.corner_radius(RADIUS).inner_margin(Margin::symmetric(10, 8))
}

/// A card as wide as there is room for.
pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    framed(ui, card_frame(ui).inner_margin(space::MEDIUM), contents)
}

/// A card under a small heading.
pub(crate) fn titled_card<R>(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.push_id(title, |ui| {
        card(ui, |ui| {
            ui.label(text::eyebrow(title));
            contents(ui)
        })
    });
    shown.inner
}

pub(crate) fn framed<R>(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.with_layout(Layout::top_down(Align::Min), contents).inner
    });
    shown.inner
}

/// A tinted card.
pub(crate) fn callout<R>(ui: &mut Ui, tone: Tone, contents: impl FnOnce(&mut Ui) -> R) -> R {
    framed(ui, card_frame(ui).fill(tone.colours(ui).1), contents)
}

pub(crate) fn warning(ui: &mut Ui, message: impl ToString) {
    message_with_icon(ui, Tone::Attention, Icon::WARNING, message.to_string());
}

pub(crate) fn error(ui: &mut Ui, message: impl ToString) {
    message_with_icon(ui, Tone::Bad, Icon::STOP, message.to_string());
}

fn message_with_icon(ui: &mut Ui, tone: Tone, icon: Icon, message: String) {
    callout(ui, tone, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal_top(|ui| {
            ui.label(icon.text().color(tone.colours(ui).0));
            text::wrapped(ui, text::small(message));
        });
    });
}

/// Starts a group of things, with room above it.
pub(crate) fn section(ui: &mut Ui, name: &str) {
    ui.add_space(space::SMALL);
    ui.label(text::eyebrow(name));
}

/// Starts a part of a card, under a line.
pub(crate) fn ruled_section(ui: &mut Ui, name: &str) {
    ui.separator();
    ui.label(text::bold(name));
}

/// A heading over a gold rule.
pub(crate) fn ruled_heading(ui: &mut Ui, name: &str) {
    ui.add_space(space::SMALL);
    text::wrapped(ui, text::heading(name));
    gold_rule(ui);
}

pub(crate) fn gold_rule(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 2.0));
    ui.painter().rect_filled(rect, 0, palette(ui).gold);
}

/// One row. The `right` side, which is filled from the right, takes the room that it needs, and
/// text on the `left` is cut to the rest.
pub(crate) fn ends<L, R>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    sides(ui, Sides::new().shrink_left().truncate(), left, right)
}

/// Shows `row`. Called directly, [`Sides::show`] is compiled again for every pair of closures.
pub(crate) fn sides<L, R>(
    ui: &mut Ui,
    row: Sides,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    let (mut on_the_left, mut on_the_right) = (None, None);
    let left: Contents<'_> = Box::new(|ui| on_the_left = Some(left(ui)));
    let right: Contents<'_> = Box::new(|ui| on_the_right = Some(right(ui)));
    row.show(ui, left, right);
    on_the_left.zip(on_the_right).expect("both sides are always drawn")
}

/// A row that keeps its `height` whatever is in it.
pub(crate) fn fixed_row(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
    let from_the_left = Layout::left_to_right(Align::Center);
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(row).layout(from_the_left)));
}

/// A title with buttons, which are added from the right. Under `least_width` they go below it.
pub(crate) fn title_row<State>(
    ui: &mut Ui,
    state: &mut State,
    least_width: f32,
    title: impl FnOnce(&mut Ui, &mut State),
    buttons: impl FnOnce(&mut Ui, &mut State),
) {
    let row = vec2(ui.available_width(), 34.0);
    let (from_left, from_right) =
        (Layout::left_to_right(Align::Center), Layout::right_to_left(Align::Center));
    if row.x < least_width {
        ui.allocate_ui_with_layout(row, from_left, |ui| title(ui, state));
        let row = vec2(row.x, CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(row, from_right.with_main_wrap(true), |ui| buttons(ui, state));
    } else {
        ui.allocate_ui_with_layout(row, from_right, |ui| {
            buttons(ui, state);
            ui.with_layout(from_left, |ui| title(ui, state));
        });
    }
}

/// A name on the left and its value, in bold, on the right. The response is the value's.
pub(crate) fn figure(ui: &mut Ui, name: &str, value: impl ToString) -> Response {
    let size = if ui.available_width() < 200.0 { BODY_SIZE - 1.0 } else { BODY_SIZE };
    let (name, value) = (RichText::new(name).size(size), text::bold(value).size(size));
    let row = Sides::new().height(18.0).spacing(space::TINY).shrink_left().truncate();
    sides(ui, row, |ui| ui.label(name), |ui| text::focusable(ui, value)).1
}

/// For a figure in a table.
pub(crate) fn right_aligned(ui: &mut Ui, words: RichText) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(words));
}

/// A small caption above an input.
pub(crate) fn captioned<R>(ui: &mut Ui, caption: &str, input: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(text::note(caption));
        input(ui)
    });
    shown.inner
}

/// A line of a form: the label on the left, and inputs on the right.
pub(crate) fn form_row<R>(ui: &mut Ui, label: &str, input: impl FnOnce(&mut Ui) -> R) -> R {
    let row = Sides::new().height(CONTROL_HEIGHT).shrink_left().truncate();
    sides(ui, row, |ui| ui.label(label), input).1
}

/// Lays `count` cells out in as many equal columns as fit, none narrower than `least_width`,
/// and as evenly as they divide.
pub(crate) fn grid(
    ui: &mut Ui,
    count: usize,
    least_width: f32,
    mut cell: impl FnMut(&mut Ui, usize),
) {
    let gap = ui.spacing().item_spacing.x;
    let fit = (((ui.available_width() + gap) / (least_width + gap)) as usize).max(1);
    let columns = count.div_ceil(count.div_ceil(fit).max(1)).max(1);
    for first in (0..count).step_by(columns) {
        ui.columns(columns, |columns| {
            for (ui, index) in columns.iter_mut().zip(first..count) {
                let cell_ui = egui::UiBuilder::new().id_salt(index).layout(Layout::default());
                ui.scope_builder(cell_ui, |ui| cell(ui, index));
            }
        });
    }
}

/// What an empty screen says, with the buttons that lead on from it.
pub(crate) fn empty_state(ui: &mut Ui, title: &str, advice: &str, actions: impl FnOnce(&mut Ui)) {
    ui.add_space(space::HUGE);
    column(ui, 440.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(text::heading(title));
            text::wrapped(ui, text::muted(advice));
            ui.add_space(space::SMALL);
            actions(ui);
        });
    });
    ui.add_space(space::HUGE);
}

/// The height of a row in a [`compact`] list.
pub(crate) const ROW_HEIGHT: f32 = 22.0;

/// Tightens the rows of a card.
pub(crate) fn compact(ui: &mut Ui) {
    ui.spacing_mut().button_padding.y = 2.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.spacing_mut().item_spacing.y = space::TINY;
}

/// Whether this is being asked of `widget` for the first time since a frame that did not ask.
pub(crate) fn has_appeared(widget: &Response) -> bool {
    // A dialog is first laid out unseen and disabled, to find its size.
    if !widget.enabled() {
        return false;
    }
    let (now, key) = (widget.ctx.cumulative_pass_nr(), widget.id.with("last shown"));
    let last: Option<u64> = widget.ctx.data(|data| data.get_temp(key));
    let is_new = last.is_none_or(|last| last + 1 < now);
    // The click that brought it up counts as one elsewhere, which would take the keyboard back.
    if is_new && widget.ctx.input(|input| input.pointer.any_click()) {
        widget.ctx.request_repaint();
        return false;
    }
    widget.ctx.data_mut(|data| data.insert_temp(key, now));
    is_new
}
