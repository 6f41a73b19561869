//! The red banner: the circus's name, and a tab for each screen.

use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, Stroke, Ui};

use crate::{
    campaign::Pictured,
    rules::Keyword,
    ui::{
        AppHandle, Command, Request, Screen, View, portraits,
        theme::{palette, space},
        widgets::{button, field, layout, text},
    },
};

pub(in crate::ui) fn banner(ui: &mut Ui, app: &mut AppHandle<'_>, view: &View<'_>) {
    const ROOM_FOR_TABS: f32 = 542.0;
    const ROOM_FOR_STATUS: f32 = 220.0;
    let palette = palette(ui);
    let frame = Frame::NONE.fill(palette.banner).inner_margin(Margin::symmetric(12, 0));
    let panel = Panel::top("banner").exact_size(44.0).show_separator_line(false);
    panel.frame(frame).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            // In a narrow window the menu bar has it.
            let status = if layout::is_narrow(ui) { None } else { view.status() };
            let taken = ROOM_FOR_TABS + if status.is_some() { ROOM_FOR_STATUS } else { 0.0 };
            ui.scope(|ui| {
                ui.set_max_width((ui.available_width() - taken).max(60.0));
                name(ui, app);
            });
            ui.add_space(space::SMALL);
            ui.spacing_mut().item_spacing.x = 2.0;
            for &screen in Screen::ALL.iter().filter(|screen| screen.suits(app.campaign)) {
                tab(ui, app, screen);
            }
            if let Some(status) = status {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    text::clipped(ui, text::small(status).color(palette.on_banner));
                });
            }
        });
    });
}

fn name(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let campaign = app.campaign;
    let portrait = app.portrait_of_circus();
    if portrait.texture.is_some() {
        portrait.show(ui, 32.0);
    }
    let name = text::display(&campaign.name, 19.0).color(palette(ui).on_banner);
    let opener = ui.add(Button::new(name).frame(false).truncate());
    let opener = opener.accessible_name("Rename the circus").on_hover_text("Rename the circus");
    button::panel(&opener, |ui| {
        ui.set_width(300.0);
        let form = |name: &mut String| field::renamer(ui, "Name of the circus", name);
        app.form("Rename the circus", &campaign.name, form, |campaign, name| campaign.name = name);
        ui.horizontal(|ui| portraits::buttons(ui, app, Pictured::Circus));
    });
}

fn tab(ui: &mut Ui, app: &mut AppHandle<'_>, screen: Screen) {
    let palette = palette(ui);
    let is_open = app.selection.screen == screen;
    let widgets = &mut ui.visuals_mut().widgets;
    widgets.hovered.weak_bg_fill = palette.shadow;
    widgets.active.weak_bg_fill = palette.shadow;
    let label =
        RichText::new(screen.label()).color(if is_open { palette.bad } else { palette.on_banner });
    let mut tab =
        Button::selectable(is_open, label).stroke(Stroke::NONE).min_size([0.0, 30.0].into());
    if is_open {
        tab = tab.fill(palette.paper);
    }
    if ui.add(tab).clicked() {
        app.request(Request::Command(Command::GoTo(screen)));
    }
}
