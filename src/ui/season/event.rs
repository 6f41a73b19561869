//! The random event, and whatever else is left to chance before the show.

use egui::Ui;

use crate::{
    campaign::{ResolvedShow, ShowTask},
    rules::circus::{Effect, Influence},
    ui::{
        AppHandle,
        widgets::{Icon, button, layout, rule, text},
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    rule::heading(ui, "Random event", "events");
    let ResolvedShow { show, context, .. } = resolved;
    let tables = &app.campaign.tables;
    ui.horizontal(|ui| {
        let again = if show.preparation.events().is_empty() { "" } else { " again" };
        if ui.button(format!("Roll the d{}{again}", tables.event_die())).clicked() {
            app.do_for_show(ShowTask::RollEvent);
        }
        button::menu(&ui.button("Pick an event"), |ui| {
            egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for event in tables.events().iter().filter(|event| ui.button(&event.name).clicked())
                {
                    app.do_for_show(ShowTask::PickEvent(event.id.clone()));
                }
            });
        });
    });
    let open = context.open_influences(show);
    let sources = context.staffed_roles(show).chain(&context.influences);
    for source in sources.filter(|source| {
        tables.event(&source.id).is_some() || source.effects.iter().any(Effect::is_chancy)
    }) {
        ui.push_id(&source.id, |ui| card(ui, app, resolved, source, open.contains(&source)));
    }
}

fn card(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    ResolvedShow { show, context, .. }: &ResolvedShow,
    source: &Influence,
    is_open: bool,
) {
    let (id, name) = (source.id.clone(), &source.name);
    let at_work = context.influences_on(show);
    layout::framed(ui, layout::card_frame(ui), |ui| {
        let buttons = |ui: &mut Ui| {
            if show.preparation.events().contains(&id)
                && button::icon(ui, Icon::DELETE, &format!("Remove {name}")).clicked()
            {
                let id = id.clone();
                app.edit_show("Remove an event", move |show| show.preparation.cancel(&id));
            }
            if is_open && ui.button("Roll").accessible_name(format!("Roll for {name}")).clicked() {
                app.do_for_show(ShowTask::Draw(id.clone()));
            }
        };
        layout::ends(ui, |ui| ui.label(text::bold(name)), buttons);
        text::wrapped(ui, text::small(source.summary(&|id| context.name_of(id))));
        if let Some(guard) = source.negated_by(&at_work) {
            text::chip(ui, format!("The {} sees to it", guard.name), text::Tone::Good);
        } else if let Some(handler) = source.rerolled_by(&at_work) {
            text::chip(ui, format!("With the {}, roll again", handler.name), text::Tone::Attention);
        }
    });
}
