//! The random event, and whatever else is left to chance before the show.

use egui::Ui;

use crate::{
    campaign::{ResolvedShow, ShowTask},
    rules::{
        circus::{Effect, Influence},
        words::{capitalised, join, list},
    },
    ui::{
        AppHandle,
        planner::planned_show::PlannedShow,
        widgets::{Icon, button, layout, text},
    },
};

pub(super) fn advice(planned: &PlannedShow) -> String {
    let week = &planned.resolved.show.preparation;
    match &week.event_faces[..] {
        _ if !week.has_its_event() => "Counted in the forecast".into(),
        [] => "By the GM’s choice".into(),
        faces => format!("Rolled {}", list(faces)),
    }
}

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    let (tables, week) = (&app.campaign.tables, &resolved.show.preparation);
    ui.horizontal(|ui| {
        let again = if week.events().is_empty() { "" } else { " again" };
        if ui.button(format!("Roll the d{}{again}", tables.event_die())).clicked() {
            app.do_for_show(ShowTask::RollEvent);
        }
        button::menu(&ui.button("Pick an event"), |ui| {
            for event in tables.events() {
                if ui.button(&event.name).clicked() {
                    app.do_for_show(ShowTask::PickEvent(event.id.clone()));
                }
            }
        });
        let mut has_none = week.no_event;
        if ui.checkbox(&mut has_none, "This show has no event").changed() {
            app.edit_show("Change the event", move |show| show.preparation.set_no_event(has_none));
        }
    });
    rolls(ui, app, resolved, |source| tables.upgrade(&source.id).is_none());
}

/// A card for each event, and each other influence that takes dice, among those that are `wanted`.
pub(super) fn rolls(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    resolved: &ResolvedShow,
    wanted: impl Fn(&Influence) -> bool,
) {
    let ResolvedShow { show, context, .. } = resolved;
    let (open, tables) = (context.open_influences(show), &app.campaign.tables);
    for source in
        context.staffed_roles(show).chain(&context.influences).filter(|source| wanted(source))
    {
        if tables.event(&source.id).is_some() || source.effects.iter().any(Effect::is_chancy) {
            ui.push_id(&source.id, |ui| card(ui, app, resolved, source, open.contains(&source)));
        }
    }
}

fn card(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    resolved: &ResolvedShow,
    source: &Influence,
    is_open: bool,
) {
    let ResolvedShow { show, context, .. } = resolved;
    let (id, name, at_work) = (&source.id, &source.name, context.influences_on(show));
    layout::callout(ui, text::Tone::Plain, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let buttons = |ui: &mut Ui| {
            if show.preparation.events().contains(id)
                && button::icon(ui, Icon::DELETE, &format!("Remove {name}")).clicked()
            {
                let id = id.clone();
                app.edit_show("Remove an event", move |show| show.preparation.cancel(&id));
            }
            if is_open {
                let roll =
                    button::unless(ui, context.may_draw(show, id).err(), |ui| ui.button("Roll"));
                if roll.accessible_name(format!("Roll for {name}")).clicked() {
                    app.do_for_show(ShowTask::Draw(id.clone()));
                }
            }
        };
        layout::ends(ui, |ui| ui.label(text::bold(name)), buttons);
        let effects = capitalised(&join(context.effects_by_name(show, &source.effects), "; "));
        text::wrapped(ui, text::small(format!("{effects}.")));
        if let Some(faces) = show
            .preparation
            .draws()
            .get(id)
            .map(|draws| draws.faces())
            .filter(|faces| !faces.is_empty())
        {
            ui.label(text::note(format!("The dice showed {}.", list(faces))));
        }
        if let Some(guard) = source.negated_by(&at_work) {
            text::chip(ui, format!("The {} sees to it", guard.name), text::Tone::Good);
        } else if let Some(handler) = source.rerolled_by(&at_work) {
            text::chip(ui, format!("With the {}, roll again", handler.name), text::Tone::Attention);
        }
    });
}
