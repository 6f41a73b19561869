//! Buttons, and the menus that they open.

use egui::{
    Button, Key, Popup, PopupCloseBehavior, Response, Role, ScrollArea, Sense, Stroke, Ui,
    WidgetInfo, vec2,
};

use super::{Icon, layout::Contents, text};
use crate::ui::{
    keyboard,
    theme::{CONTROL_HEIGHT, palette, space},
};

/// The one thing that a screen or a dialog most expects.
pub(crate) fn primary(ui: &mut Ui, label: &str) -> Response {
    let palette = palette(ui);
    let label = text::bold(label).color(palette.on_banner);
    let response = ui.add(Button::new(label).fill(palette.banner).stroke(Stroke::NONE));
    if response.hovered() {
        let radius = ui.visuals().widgets.hovered.corner_radius;
        ui.painter().rect_filled(response.rect, radius, palette.on_banner.gamma_multiply(0.12));
    }
    response
}

/// A frameless icon. `name` is its tooltip, and what a screen reader says.
pub(crate) fn icon(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(3.0, 1.0));
    let side = ui.spacing().interact_size.y.min(CONTROL_HEIGHT - 2.0);
    let button = Button::new(icon.text()).frame_when_inactive(false).min_size(vec2(side, side));
    let response = ui.add(button);
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).on_hover_text(name)
}

/// A [`text::chip`] that can be pressed.
pub(crate) fn chip(ui: &mut Ui, label: impl ToString, tone: text::Tone) -> Response {
    let (ink, ground) = tone.colours(ui);
    pill(ui, Button::new(text::small(label).color(ink)).fill(ground))
}

/// A small switch with its name on it. A tick says that it is on, as well as its colour.
pub(crate) fn switch(ui: &mut Ui, is_on: bool, label: &str) -> Response {
    let (tone, mark) = if is_on { (text::Tone::Good, "✓") } else { (text::Tone::Plain, "○") };
    let (ink, ground) = tone.colours(ui);
    let response =
        pill(ui, Button::new(text::small(format!("{mark} {label}")).color(ink)).fill(ground));
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, label));
    response
}

fn pill(ui: &mut Ui, button: Button<'_>) -> Response {
    let usual = ui.style().clone();
    ui.spacing_mut().button_padding = vec2(8.0, 2.0);
    ui.spacing_mut().interact_size.y = 21.0;
    ui.visuals_mut().widgets.inactive.bg_stroke.color = egui::Color32::TRANSPARENT;
    let wrap_mode = usual.wrap_mode.unwrap_or(egui::TextWrapMode::Extend);
    let response = ui.add(button.corner_radius(11).wrap_mode(wrap_mode));
    ui.set_style(usual);
    response
}

/// Greys out what `add` draws while there is a `refusal`, and gives that as the reason.
pub(crate) fn unless(
    ui: &mut Ui,
    refusal: Option<impl ToString>,
    add: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let response = ui.add_enabled(refusal.is_none(), add);
    if let Some(reason) = refusal.map(|reason| reason.to_string()) {
        // The keyboard skips what is greyed out, so the reason stands in its place.
        let stand_in =
            ui.interact(response.rect, response.id.with("why"), Sense::focusable_noninteractive());
        stand_in.widget_info(|| WidgetInfo::labeled(Role::Label, true, &reason));
        text::explained_by(stand_in, reason);
    }
    response
}

/// A menu under `opener` that closes on any click, or when the keyboard presses an entry.
pub(crate) fn menu(opener: &Response, contents: impl FnOnce(&mut Ui)) {
    menu_dyn(opener, Box::new(contents));
}

fn menu_dyn(opener: &Response, contents: Contents<'_>) {
    Popup::menu(opener).show(|ui| {
        within_the_window(ui, contents);
        let is_pressed =
            ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space));
        let is_an_entry = |it: Response| it.layer_id == ui.layer_id() && it.sense.senses_click();
        if is_pressed && keyboard::focused(ui).is_some_and(is_an_entry) {
            ui.close();
        }
    });
}

/// A small form under `opener`, which stays open until it is told to `close`, or left.
pub(crate) fn panel(opener: &Response, contents: impl FnOnce(&mut Ui)) {
    panel_dyn(opener, Box::new(contents));
}

fn panel_dyn(opener: &Response, contents: Contents<'_>) {
    let mut popup = Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    // A menu's style would take the edges off fields and tick boxes.
    popup = popup.style(egui::style::StyleModifier::default());
    if opener.ctx.data_mut(|data| data.remove_temp::<OpenRequest>(opener.id)).is_some() {
        popup = popup.open_memory(egui::SetOpenCommand::Bool(true));
    }
    popup.show(|ui| within_the_window(ui, contents));
}

/// Scrolls a menu that is higher than the window.
pub(crate) fn within_the_window(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 2.0 * space::LARGE;
    ui.spacing_mut().scroll.floating_allocated_width = space::MEDIUM;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
}

#[derive(Clone, Default)]
struct OpenRequest;

/// Opens the [`panel`] of the widget `opener`, once the click that asked for it has passed.
pub(crate) fn open_next_frame(ui: &Ui, opener: egui::Id) {
    ui.data_mut(|data| data.insert_temp(opener, OpenRequest));
}

/// Draws the buttons that follow as a menu's entries.
pub(crate) fn as_entries(ui: &mut Ui) {
    egui::containers::menu::menu_style(ui.style_mut());
}

/// An entry that closes its menu.
pub(crate) fn item(ui: &mut Ui, label: impl Into<egui::WidgetText>) -> bool {
    item_unless(ui, None::<&str>, label)
}

/// [`item`], greyed out while there is a `refusal`.
pub(crate) fn item_unless(
    ui: &mut Ui,
    refusal: Option<impl ToString>,
    label: impl Into<egui::WidgetText>,
) -> bool {
    let clicked = unless(ui, refusal, |ui| ui.button(label.into())).clicked();
    if clicked {
        ui.close();
    }
    clicked
}

/// The next most wanted thing on a screen, after the [`primary`] one.
pub(crate) fn secondary(ui: &mut Ui, label: &str) -> Response {
    let colour = palette(ui).good;
    ui.add(Button::new(text::bold(label).color(colour)).stroke((1.0, colour)))
}

/// Opens and closes what follows it, and says whether that is open.
pub(crate) fn disclosure(ui: &mut Ui, label: &str, is_open: &mut bool) -> bool {
    let arrow = if *is_open { Icon::UP } else { Icon::DOWN };
    let response =
        ui.add(Button::new((text::note(label), arrow.text().size(12.0))).frame(false).small());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, *is_open, label));
    *is_open ^= response.clicked();
    *is_open
}

/// A [`disclosure`] that remembers for itself whether its `contents` show.
pub(crate) fn fold(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    let id = ui.scope_id().with(label);
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if disclosure(ui, label, &mut is_open) {
        ui.push_id(label, contents);
    }
    ui.data_mut(|data| data.insert_temp(id, is_open));
}
