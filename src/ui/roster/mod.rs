//! The roster: a table of the troupe, an editor for one of them, and the roles.

mod adviser;
mod editor;
pub(super) mod record;
mod roles;
mod table;
pub(super) mod trick_designer;

use egui::{Panel, Ui};

use self::{editor::Editor, table::RosterTable};
use super::{
    AppHandle, Request,
    theme::space,
    widgets::{button, field, layout, text},
};
use crate::{
    campaign::Campaign,
    rules::{
        circus::{Kind, Performer},
        words::list,
    },
};

#[derive(Default)]
pub(super) struct Roster {
    shows_roles: bool,
    table: RosterTable,
    editor: Editor,
}

impl Roster {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        if self.shows_roles {
            return layout::page(ui, "roles", |ui| {
                self.header(ui, app);
                roles::show(ui, app);
            });
        }
        let campaign = app.campaign;
        if let Some(performer) =
            app.selection.performer.as_ref().and_then(|id| campaign.troupe.get(id))
        {
            let is_narrow = layout::is_narrow(ui);
            let width = if is_narrow { ui.available_width() } else { 400.0 };
            layout::side(ui, Panel::right("editor"), width, |ui| {
                layout::scroll(ui, "editor", space::LARGE, |ui| {
                    ui.push_id(&performer.id, |ui| self.editor.show(ui, app, performer));
                });
            });
            if is_narrow {
                return;
            }
        }
        layout::fixed_page(ui, |ui| {
            self.header(ui, app);
            if campaign.troupe.is_empty() {
                let advice = "Start with the six NPC acts of the circus, then add the PCs and design their tricks.";
                layout::empty_state(ui, "An empty ring", advice, |ui| {
                    npc_acts(ui, app, button::primary)
                });
            } else {
                self.table.show(ui, app);
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let shows_roles = self.shows_roles;
        let title = |ui: &mut Ui, _: &mut AppHandle<'_>| {
            ui.label(text::title("Roster"));
            ui.add_space(space::SMALL);
            field::segments(ui, &mut self.shows_roles, [(false, "Troupe"), (true, "Roles")]);
        };
        layout::title_row(ui, app, 560.0, title, |ui, app| {
            if shows_roles {
                return roles::add_button(ui, app);
            }
            let campaign = app.campaign;
            for (kind, label) in [(Kind::Npc, "Add an NPC act"), (Kind::Pc, "Add a PC")] {
                if button::unless(ui, campaign.may_add_performer().err(), |ui| ui.button(label))
                    .clicked()
                {
                    self.editor.start_on_name();
                    add(app, label, campaign.newcomer(kind));
                }
            }
            if ui.button("Import…").clicked() {
                app.request(Request::ChooseCharacters);
            }
        });
    }
}

pub(super) fn npc_acts(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    button: fn(&mut Ui, &str) -> egui::Response,
) {
    if app.campaign.troupe.missing_npc_acts().next().is_some()
        && button(ui, "Take in the NPC acts").clicked()
    {
        app.edit("Take in the NPC acts", Campaign::take_in_npc_acts);
    }
}

pub(super) fn acts_rise(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let form = |acts_rise: &mut bool| {
        let rule =
            "NPC acts rise with the party, unless a stat block or a sheet fixes their totals.";
        text::explained_by(ui.checkbox(acts_rise, "NPC acts rise too"), rule);
    };
    app.form("Change who levels up", &app.campaign.acts_rise, form, |campaign, acts_rise| {
        campaign.acts_rise = acts_rise
    });
}

/// Its controls are added from the right.
fn level_up(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let campaign = app.campaign;
    if !campaign.troupe.iter().any(|performer| performer.is_in_the_party()) {
        return;
    }
    acts_rise(ui, app);
    if ui.button("Level up the party").clicked() {
        app.edit("Level up the party", Campaign::level_up_the_party);
        let who = if campaign.acts_rise { "The PCs and the acts" } else { "The PCs" };
        let left = match list(campaign.acts_left_behind().map(|act| &act.creature.name)).as_str() {
            "" => String::new(),
            names => format!(", except {names}, whose totals are fixed"),
        };
        let earned = campaign.troupe.earned_by_levelling().unwrap_or_default();
        app.notify_with_undo(format!("{who} are a level higher{left}. {earned}").trim_end());
    }
}

fn add(app: &mut AppHandle<'_>, label: &str, performer: Performer) {
    app.selection.performer = Some(performer.id.clone());
    app.edit(label, |campaign| campaign.put_performer(performer));
}
