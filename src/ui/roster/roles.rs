//! The roles: the table's own, and the standard ones.

use egui::Ui;

use crate::{
    rules::circus::{Role, roles},
    ui::{
        AppHandle,
        widgets::{button, effects, layout, text},
    },
};

const LEAST_CARD_WIDTH: f32 = 420.0;

pub(super) fn add_button(ui: &mut Ui, app: &mut AppHandle<'_>) {
    if button::unless(ui, app.campaign.roles.may_add().err(), |ui| ui.button("Add a role"))
        .clicked()
    {
        let role = app.campaign.roles.new_role();
        app.edit("Add a role", |campaign| campaign.roles.put(role));
    }
}

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let (standard, own): (Vec<_>, Vec<_>) =
        app.campaign.roles.all().into_iter().partition(roles::is_standard);

    for (heading, roles) in [("Your own roles", own), ("Standard roles", standard)] {
        layout::ruled_heading(ui, heading);
        if roles.is_empty() {
            ui.label(text::muted("Add a role, and give it effects. The odds will count them."));
        }
        layout::grid(ui, roles.len(), LEAST_CARD_WIDTH, |ui, index| {
            ui.push_id(&roles[index].id, |ui| layout::card(ui, |ui| card(ui, app, &roles[index])));
        });
    }
}

fn card(ui: &mut Ui, app: &mut AppHandle<'_>, role: &Role) {
    let (campaign, standard) = (app.campaign, roles::standard(role));
    let form = |draft: &mut Role| {
        let Some(standard) = standard else { return effects::influence(ui, campaign, draft) };
        let reset = |ui: &mut Ui| role != standard && ui.button("Back to the text’s").clicked();
        let is_reset = layout::ends(ui, |ui| ui.label(text::bold(&role.name)), reset).1;
        text::wrapped(ui, text::muted(role.summary(&|id| campaign.troupe.name_of(id))));
        effects::list(ui, campaign, &mut draft.effects);
        if is_reset {
            draft.clone_from(standard);
        }
    };
    app.form("Edit a role", role, form, |campaign, role| campaign.roles.put(role));
    if standard.is_none() && ui.button("Delete the role").clicked() {
        let id = role.id.clone();
        app.edit("Delete a role", move |campaign| campaign.delete_role(&id));
        app.notify_with_undo(format!("Deleted the role {}.", role.name));
    }
}
