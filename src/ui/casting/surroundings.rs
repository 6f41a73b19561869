//! The line that says what the surroundings do now, and to whom.

use std::sync::Arc;

use egui::Ui;

use crate::{
    campaign::Procedure,
    rules::{
        CreatureId,
        action::Scene,
        casting::{CasterAction, Element, Surroundings, System, shaman::ShamanAction},
        character::Creature,
        words::{Signed, join},
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{
            button, layout, rule,
            text::{self, Tone},
        },
    },
};

const PANEL_WIDTH: f32 = 340.0;

/// On the sheet of `bearer` it has their switches. With no Saturation it is there only for a
/// shaman, whose first Surge must know who is in the area, or while someone is outside.
pub(in crate::ui) fn surroundings_line(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    bearer: Option<&CreatureId>,
) {
    let campaign = app.campaign;
    let surroundings = &campaign.surroundings;
    let is_clear = surroundings.saturated().next().is_none();
    let is_a_shaman = (bearer.and_then(|id| campaign.creature(id)))
        .is_some_and(|one| one.sheet.casting.systems.contains(&System::Shaman));
    if is_clear && !is_a_shaman && !surroundings.is_anyone_outside() {
        return;
    }
    let scene = campaign.area(&[]).scene;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
        ui.label(text::eyebrow("Surroundings"));
        for element in surroundings.saturated() {
            let tone =
                if surroundings.is_in_catastrophe(element) { Tone::Bad } else { Tone::Attention };
            button::panel(&button::chip(ui, surroundings.name_of(element), tone), |ui| {
                ui.set_width(PANEL_WIDTH);
                in_force(ui, surroundings, element, &scene);
                rule::link_saying(ui, "Which numbers are rulings", "surroundings");
            });
        }
        let outside = scene.ids().filter(|id| surroundings.presence(id).outside).count();
        let label = if outside == 0 { "Who is in it".into() } else { format!("{outside} outside") };
        button::panel(&button::chip(ui, label, Tone::Plain), |ui| {
            ui.set_width(PANEL_WIDTH);
            who_is_in_it(ui, app, &scene);
        });
        if let Some(bearer) = bearer {
            switches(ui, app, bearer);
        }
    });
    if is_clear {
        return;
    }
    let is_within = |id: &CreatureId| {
        let bears_any = |one: Arc<Creature>| !one.sheet.standing.surroundings.is_empty();
        (scene.get(id).is_ok() && !surroundings.presence(id).outside)
            || campaign.creature(id).is_some_and(bears_any)
    };
    if let Some(outsider) = bearer.filter(|id| !is_within(id)) {
        text::clipped(
            ui,
            text::note(format!("{} is outside the area.", campaign.name_of(outsider))),
        );
        return;
    }
    let gravest =
        surroundings.saturated().filter_map(|one| surroundings.in_force(one, &scene).pop());
    text::clipped(ui, text::note(join(gravest.map(|level| level.text), " ")));
}

/// Each level that holds, with what Bigtop applies of it.
pub(super) fn in_force(ui: &mut Ui, surroundings: &Surroundings, element: Element, scene: &Scene) {
    for level in surroundings.in_force(element, scene) {
        let words = match level.effect.name.as_str() {
            "" => level.text.clone(),
            name => format!("{name}: {}", level.text),
        };
        if !words.is_empty() {
            text::wrapped(ui, text::small(words));
        }
        let applied = level.effect.summary();
        if !applied.is_empty() {
            text::wrapped(ui, text::note(format!("Applied: {applied}.")));
        }
    }
}

fn who_is_in_it(ui: &mut Ui, app: &mut AppHandle<'_>, scene: &Scene) {
    let surroundings = &app.campaign.surroundings;
    for member in scene.members.iter().filter(|one| one.creature.is_alive().is_ok()) {
        let (id, name) = (&member.id, &member.creature.name);
        let mut is_inside = !surroundings.presence(id).outside;
        let mut has_blood = surroundings.has_blood(id, &member.creature);
        let row = ui.push_id(id, |ui| {
            layout::ends(
                ui,
                |ui| {
                    ui.checkbox(&mut is_inside, name)
                        .accessible_name(format!("{name} is in the area"))
                },
                |ui| {
                    ui.checkbox(&mut has_blood, "Has blood")
                        .accessible_name(format!("{name} has blood"))
                },
            )
        });
        let change = match row.inner {
            (place, _) if place.changed() => ShamanAction::SetOutside(!is_inside),
            (_, blood) if blood.changed() => ShamanAction::SetBlood(has_blood),
            _ => continue,
        };
        app.play(Procedure::Casting(id.clone(), CasterAction::Shaman(change)));
    }
}

fn switches(ui: &mut Ui, app: &mut AppHandle<'_>, bearer: &CreatureId) {
    let Some(creature) = app.campaign.creature(bearer) else { return };
    let modifiers = creature.sheet.standing.surroundings.iter().flat_map(|one| &one.modifiers);
    for modifier in modifiers.filter(|one| !one.when.is_empty()) {
        let label = format!("{} {}", Signed(modifier.value.get()), modifier.when);
        if button::switch(ui, !modifier.off, &label).on_hover_text(modifier.summary()).clicked() {
            let (id, when) = (bearer.clone(), modifier.when.clone());
            app.edit("Switch a modifier", move |campaign| campaign.surroundings.switch(&id, &when));
        }
    }
}
