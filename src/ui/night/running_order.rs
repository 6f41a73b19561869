//! The seven slots as the night goes on.

use egui::{Button, ScrollArea, Stroke, Ui};

use super::{Scene, turn::TurnPanel};
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::{Act, PerformerId, ShowState, Slot},
        words::count,
    },
    ui::{
        AppHandle,
        theme::palette,
        widgets::{Icon, button, layout, text},
    },
};

/// `2 actions · reaction`.
pub(super) fn resources(state: &ShowState, slot: Slot) -> String {
    let reaction = if state.has_reaction(slot) { "reaction" } else { "no reaction" };
    format!("{} · {reaction}", count(state.actions_left(slot), "action"))
}

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, scene: Scene<'_>, turn: &mut TurnPanel) {
    for act in Act::all() {
        ui.label(text::eyebrow(act));
        for slot in act.slots().iter() {
            ui.push_id(slot, |ui| card(ui, app, scene, slot, turn));
        }
        ui.add_space(2.0);
    }
    let ResolvedShow { show, context, bill, .. } = &scene.evening.resolved;
    for source in context.influences_on(show) {
        let name_of = |id: &_| context.name_of(id);
        let label = match show.roles.get(&source.id) {
            Some(holder) => format!("{}: {}", source.name, name_of(holder)),
            None => source.name.clone(),
        };
        text::explained(text::focusable(ui, text::note(label)), |ui| {
            ui.label(bill.role_rule(source, &name_of));
        });
    }
}

fn card(ui: &mut Ui, app: &mut AppHandle<'_>, scene: Scene<'_>, slot: Slot, turn: &mut TurnPanel) {
    let Scene { bill, ring, .. } = scene;
    let (state, is_on) = (&ring.replay.now.state, turn.slot(scene) == Some(slot));
    let billed = bill.trick_in(slot);
    let status = match billed {
        None => "Skipped".into(),
        Some(_) if state.is_injured(slot) => "Injured".into(),
        Some(_) if state.act() == Some(slot.act()) => resources(state, slot),
        Some(_) if state.is_waiting(slot) => "To come".into(),
        Some(_) => "Done".into(),
    };
    let mut frame = layout::card_frame(ui).inner_margin(egui::Margin::symmetric(10, 5));
    if is_on {
        frame = frame.fill(palette(ui).highlight).stroke(Stroke::new(1.0, palette(ui).gold));
    }
    layout::framed(ui, frame, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let name = billed.map_or("No one", |billed| &billed.member.name);
        let name =
            if is_on || state.is_waiting(slot) { text::bold(name) } else { text::muted(name) };
        let menu = |ui: &mut Ui| {
            if ring.night.may_substitute(&ring.replay, slot) {
                button::menu(&button::icon(ui, Icon::MORE, &format!("Recast {slot}")), |ui| {
                    substitute(ui, app, scene, slot)
                });
            }
        };
        layout::ends(ui, |ui| ui.label(name), menu);
        text::clipped(ui, text::note(if is_on { format!("On now · {status}") } else { status }));
        if !is_on
            && state.may_go_next(slot)
            && ui
                .link(text::small("Go on next"))
                .accessible_name(format!("{slot} goes on next"))
                .clicked()
        {
            turn.send_on(slot);
        }
    });
}

fn substitute(ui: &mut Ui, app: &mut AppHandle<'_>, scene: Scene<'_>, slot: Slot) {
    let (campaign, show) = (app.campaign, &scene.evening.resolved.show);
    let live = scene.evening.live.get_or_init(|| campaign.live_context(show));
    let occupant = show.slot(slot).map(|plan| &plan.performer);
    let others =
        live.members.iter().filter(|member| member.trick.is_some() && Some(&member.id) != occupant);
    let others = others.filter(|member| live.absence(show, member).is_none());
    let candidates: Vec<(Option<&PerformerId>, &str)> =
        others.map(|member| (Some(&member.id), &*member.name)).chain([(None, "No one")]).collect();
    ui.set_width(240.0);
    ui.label(text::note("Send on instead"));
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(320.0).show_rows(ui, height, candidates.len(), |ui, rows| {
        for &(id, name) in &candidates[rows] {
            let substitute = show.substitute(slot, id, live);
            let entry = button::unless(ui, substitute.as_ref().err(), |ui| {
                ui.add(Button::new(name).truncate())
            });
            if let (true, Ok(substitute)) =
                (entry.accessible_name(format!("Send on {name}")).clicked(), substitute)
            {
                app.edit_show(format!("Recast {slot}"), |show| *show = substitute);
            }
        }
    });
}
