//! The show's name, the choice of show, and what can be done with it.

use egui::{Button, ScrollArea, Ui};

use crate::{
    rules::circus::Show,
    ui::{
        Desk, Screen,
        theme::CONTROL_HEIGHT,
        widgets::{Icon, button, field, layout, text},
    },
};

/// What the planner and show night say when there is nothing to pick.
pub(super) fn no_shows(ui: &mut Ui, desk: &mut Desk<'_>) {
    layout::page(ui, "no shows", |ui| {
        layout::empty_state(
            ui,
            "No shows yet",
            "A show has four acts and seven slots to fill.",
            |ui| {
                if button::primary(ui, "Plan a show").clicked() {
                    add_show(desk, desk.campaign.new_show());
                    desk.selection.screen = Screen::Planner;
                }
            },
        );
    });
}

pub(super) fn title(ui: &mut Ui, desk: &mut Desk<'_>) {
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
            let state = shows[index]
                .night
                .as_ref()
                .map(|night| if night.finished.is_some() { "played" } else { "under way" });
            let entry = entry.right_text(text::note(state.unwrap_or_default()));
            if ui.add(entry.truncate()).accessible_name(&shows[index].name).clicked() {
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
        add_show(desk, campaign.duplicate_of(index));
    }
    if ui.button("Rename this show").clicked() {
        button::open_next_frame(ui, title);
    }
    let refusal = show.verdict().map(|_| "It is in the books. Reopen it first.");
    if button::unless(ui, refusal, |ui| ui.button("Delete this show")).clicked() {
        desk.edit("Delete a show", move |campaign| campaign.delete_show(index));
        desk.notify_with_undo(format!("Deleted {}.", show.name));
    }
}

pub(super) fn add_show(desk: &mut Desk<'_>, show: Show) {
    desk.edit("Add a show", |campaign| campaign.add_show(show));
    desk.turn_to_show(desk.campaign.shows.len());
}
