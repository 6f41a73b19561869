//! The show's name, the choice of show, and what can be done with it.

use egui::{Button, ScrollArea, Ui};

use crate::{
    print::Subject,
    rules::circus::Show,
    ui::{
        Desk,
        theme::CONTROL_HEIGHT,
        widgets::{Icon, button, field, layout, text},
    },
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    layout::title_row(ui, desk, 520.0, title, actions);
}

fn title(ui: &mut Ui, desk: &mut Desk<'_>) {
    let name = &desk.campaign.shows[desk.selection.show].name;
    let title = ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - 36.0);
        ui.add(Button::new(text::title(name)).frame(false).truncate())
    });
    let title = title.inner.accessible_name("Rename the show").on_hover_text("Rename the show");
    button::panel(&title, |ui| {
        ui.set_width(300.0);
        desk.show_form("Rename the show", |show| {
            field::renamer(ui, "Name of the show", &mut show.name)
        });
    });
    button::menu(&button::icon(ui, Icon::DOWN, "Shows"), |ui| {
        ui.set_width(260.0);
        other_shows(ui, desk);
        ui.separator();
        manage(ui, desk, title.id);
    });
}

fn other_shows(ui: &mut Ui, desk: &mut Desk<'_>) {
    let shows = &desk.campaign.shows;
    let list = ScrollArea::vertical().max_height(260.0).stick_to_bottom(true);
    list.show_rows(ui, CONTROL_HEIGHT, shows.len(), |ui, rows| {
        for index in rows {
            let entry = Button::selectable(index == desk.selection.show, &shows[index].name);
            if ui.add(entry.truncate()).clicked() {
                desk.turn_to_show(index);
            }
        }
    });
}

fn manage(ui: &mut Ui, desk: &mut Desk<'_>, title: egui::Id) {
    let (campaign, index) = (desk.campaign, desk.selection.show);
    let show = &campaign.shows[index];
    if button::unless(ui, campaign.season_is_full(), |ui| ui.button("New show")).clicked() {
        add_show(desk, campaign.new_show());
    }
    if button::unless(ui, campaign.season_is_full(), |ui| ui.button("Duplicate this show"))
        .clicked()
    {
        add_show(desk, show.fresh_copy());
    }
    if ui.button("Rename this show").clicked() {
        button::open_next_frame(ui, title);
    }
    if ui.button("Delete this show").clicked() {
        desk.edit("Delete a show", move |campaign| drop(campaign.shows.remove(index)));
        desk.notify_with_undo(format!("Deleted {}.", show.name));
    }
}

pub(super) fn add_show(desk: &mut Desk<'_>, show: Show) {
    desk.edit("Add a show", |campaign| campaign.add_show(show));
    desk.turn_to_show(desk.campaign.shows.len());
}

fn actions(ui: &mut Ui, desk: &mut Desk<'_>) {
    if ui.button("Print…").clicked() {
        desk.selection.printing = Some(Subject::Summary(desk.selection.show));
    }
}
