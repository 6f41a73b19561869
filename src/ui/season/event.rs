//! The random event, and whatever else is left to chance before the show.

use egui::Ui;

use crate::{
    campaign::{ShowTask, Staging},
    rules::circus::{Effect, Influence},
    ui::{
        Desk,
        widgets::{Icon, button, layout, rule, text},
    },
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk<'_>, staging: &Staging) {
    rule::heading(ui, "Random event", "events");
    let Staging { show, setting, .. } = staging;
    let tables = &desk.campaign.tables;
    ui.horizontal(|ui| {
        let again = if show.preparation.events().is_empty() { "" } else { " again" };
        if ui.button(format!("Roll the d{}{again}", tables.event_die())).clicked() {
            desk.do_for_show(ShowTask::RollEvent);
        }
        button::menu(&ui.button("Pick an event"), |ui| {
            egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for event in tables.events().iter().filter(|event| ui.button(&event.name).clicked())
                {
                    desk.do_for_show(ShowTask::PickEvent(event.id.clone()));
                }
            });
        });
    });
    let open = setting.open_influences(show);
    let sources = setting.staffed_roles(show).chain(&setting.influences);
    for source in sources.filter(|source| {
        tables.event(&source.id).is_some() || source.effects.iter().any(Effect::is_chancy)
    }) {
        ui.push_id(&source.id, |ui| card(ui, desk, staging, source, open.contains(&source)));
    }
}

fn card(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    Staging { show, setting, .. }: &Staging,
    source: &Influence,
    is_open: bool,
) {
    let (id, name) = (source.id.clone(), &source.name);
    let at_work = setting.influences_on(show);
    layout::framed(ui, layout::card_frame(ui), |ui| {
        let buttons = |ui: &mut Ui| {
            if show.preparation.events().contains(&id)
                && button::icon(ui, Icon::DELETE, &format!("Remove {name}")).clicked()
            {
                let id = id.clone();
                desk.edit_show("Remove an event", move |show| show.preparation.cancel(&id));
            }
            if is_open && ui.button("Roll").accessible_name(format!("Roll for {name}")).clicked() {
                desk.do_for_show(ShowTask::Draw(id.clone()));
            }
        };
        layout::ends(ui, |ui| ui.label(text::bold(name)), buttons);
        text::wrapped(ui, text::small(source.summary(&|id| setting.name_of(id))));
        if let Some(guard) = source.negated_by(&at_work) {
            text::chip(ui, format!("The {} sees to it", guard.name), text::Tone::Good);
        } else if let Some(handler) = source.rerolled_by(&at_work) {
            text::chip(ui, format!("With the {}, roll again", handler.name), text::Tone::Attention);
        }
    });
}
