//! The show's name, the choice of show, and what can be done with it.

use egui::{Button, ScrollArea, Ui};

use crate::{
    rules::circus::Show,
    ui::{
        AppHandle, Screen,
        theme::CONTROL_HEIGHT,
        widgets::{Icon, button, field, layout, text},
    },
};

/// What the planner and show night say when there is nothing to pick.
pub(super) fn no_shows(ui: &mut Ui, app: &mut AppHandle<'_>) {
    layout::page(ui, "no shows", |ui| {
        layout::empty_state(
            ui,
            "No shows yet",
            "A show has four acts and seven slots to fill.",
            |ui| {
                if button::primary(ui, "Plan a show").clicked() {
                    add_show(app, app.campaign.shows.new_show());
                    app.selection.screen = Screen::Planner;
                }
            },
        );
    });
}

pub(super) fn title(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let show = &app.campaign.shows[app.selection.show];
    let (name, town_and_date) = (&show.name, show.town_and_date());
    let title = ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - 36.0);
        ui.add(Button::new(text::title(name)).frame(false).truncate())
    });
    let title = title.inner.accessible_name("Rename the show").on_hover_text("Name, town and date");
    button::panel(&title, |ui| {
        ui.set_width(300.0);
        app.show_form("Change a show’s name, town or date", |show| details(ui, show));
    });
    button::menu(&button::icon(ui, Icon::DOWN, "Shows"), |ui| {
        ui.set_width(260.0);
        other_shows(ui, app);
        ui.separator();
        manage(ui, app, title.id);
    });
    if !town_and_date.is_empty() && ui.available_width() > 60.0 {
        text::clipped(ui, text::muted(town_and_date));
    }
}

/// The name, town and date, for a popup that Enter closes.
pub(super) fn details(ui: &mut Ui, show: &mut Show) {
    field::renamer(ui, "Name of the show", &mut show.name);
    for (name, value) in [("Town", &mut show.town), ("Date", &mut show.date)] {
        if field::entered(&layout::captioned(ui, name, |ui| field::line(ui, name, value))) {
            ui.close();
        }
    }
}

fn other_shows(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let shows = &app.campaign.shows;
    let list = ScrollArea::vertical().max_height(260.0).stick_to_bottom(true);
    list.show_rows(ui, CONTROL_HEIGHT, shows.len(), |ui, rows| {
        for show_id in shows.ids().skip(rows.start).take(rows.len()) {
            let entry = Button::selectable(show_id == app.selection.show, &shows[show_id].name);
            let state = shows[show_id]
                .night
                .as_ref()
                .map(|night| if night.is_open() { "under way" } else { "finished" });
            let entry = entry.right_text(text::note(state.unwrap_or_default()));
            if ui.add(entry.truncate()).accessible_name(&shows[show_id].name).clicked() {
                app.turn_to_show(show_id);
            }
        }
    });
}

fn manage(ui: &mut Ui, app: &mut AppHandle<'_>, title: egui::Id) {
    let (campaign, show_id) = (app.campaign, app.selection.show);
    let show = &campaign.shows[show_id];
    if button::unless(ui, campaign.shows.may_add().err(), |ui| ui.button("New show")).clicked() {
        add_show(app, campaign.shows.new_show());
    }
    if button::unless(ui, campaign.shows.may_add().err(), |ui| ui.button("Duplicate this show"))
        .clicked()
    {
        add_show(app, campaign.shows.duplicate_of(show_id));
    }
    if ui.button("Name, town and date…").clicked() {
        button::open_next_frame(ui, title);
    }
    let refusal = campaign.shows.may_delete(show_id).err();
    if button::unless(ui, refusal, |ui| ui.button("Delete this show")).clicked() {
        app.edit("Delete a show", move |campaign| campaign.delete_show(show_id));
        app.notify_with_undo(format!("Deleted {}.", show.name));
    }
}

pub(super) fn add_show(app: &mut AppHandle<'_>, show: Show) {
    let news = match (show.anticipation.get(), show.open_tries()) {
        (0, []) => Some("Promote or advertise to raise it."),
        (0, _) => Some("The last week’s promotion is planned again."),
        _ => None,
    };
    app.edit("Add a show", |campaign| campaign.add_show(show));
    if let Some(news) = news {
        app.notify(format!(
            "Anticipation starts each week at 0, since every show draws its own crowd. {news}"
        ));
    }
    app.turn_to_show(app.campaign.shows.next_id());
}
