//! The seven slots as the night goes on.

use egui::{Button, ScrollArea, Stroke, Ui};

use super::{Scene, turn::Turn};
use crate::{
    campaign::Staging,
    rules::{
        circus::{Act, PerformerId, Slot, Stage},
        words::count,
    },
    ui::{
        Desk,
        theme::palette,
        widgets::{Icon, button, layout, text},
    },
};

/// `2 actions · reaction`.
pub(super) fn resources(stage: &Stage, slot: Slot) -> String {
    let reaction = if stage.has_reaction(slot) { "reaction" } else { "no reaction" };
    format!("{} · {reaction}", count(stage.actions_left(slot), "action"))
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk<'_>, scene: Scene<'_>, turn: &mut Turn) {
    for act in Act::all() {
        ui.label(text::eyebrow(act));
        for slot in act.slots().iter() {
            ui.push_id(slot, |ui| card(ui, desk, scene, slot, turn));
        }
        ui.add_space(2.0);
    }
    let Staging { show, setting, programme, .. } = &scene.evening.staging;
    for source in setting.influences_on(show) {
        let name_of = |id: &_| setting.name_of(id);
        let label = match show.roles.get(&source.id) {
            Some(holder) => format!("{}: {}", source.name, name_of(holder)),
            None => source.name.clone(),
        };
        text::explained(text::focusable(ui, text::note(label)), |ui| {
            ui.label(programme.role_rule(source, &name_of));
        });
    }
}

fn card(ui: &mut Ui, desk: &mut Desk<'_>, scene: Scene<'_>, slot: Slot, turn: &mut Turn) {
    let Scene { programme, ring, .. } = scene;
    let (stage, is_on) = (&ring.replay.now.stage, turn.slot(scene) == Some(slot));
    let billing = programme.billing(slot);
    let status = match billing {
        None => "Skipped".into(),
        Some(_) if stage.is_injured(slot) => "Injured".into(),
        Some(_) if stage.act() == Some(slot.act()) => resources(stage, slot),
        Some(_) if stage.is_waiting(slot) => "To come".into(),
        Some(_) => "Done".into(),
    };
    let mut frame = layout::card_frame(ui).inner_margin(egui::Margin::symmetric(10, 5));
    if is_on {
        frame = frame.fill(palette(ui).highlight).stroke(Stroke::new(1.0, palette(ui).gold));
    }
    layout::framed(ui, frame, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let name = billing.map_or("No one", |billing| &billing.member.name);
        let name =
            if is_on || stage.is_waiting(slot) { text::bold(name) } else { text::muted(name) };
        let menu = |ui: &mut Ui| {
            if ring.night.may_recast(&ring.replay, slot) {
                button::menu(&button::icon(ui, Icon::MORE, &format!("Recast {slot}")), |ui| {
                    recast(ui, desk, scene, slot)
                });
            }
        };
        layout::ends(ui, |ui| ui.label(name), menu);
        text::clipped(ui, text::note(if is_on { format!("On now · {status}") } else { status }));
        if !is_on
            && stage.may_go_next(slot)
            && ui
                .link(text::small("Go on next"))
                .accessible_name(format!("{slot} goes on next"))
                .clicked()
        {
            turn.send_on(slot);
        }
    });
}

fn recast(ui: &mut Ui, desk: &mut Desk<'_>, scene: Scene<'_>, slot: Slot) {
    let (campaign, show) = (desk.campaign, &scene.evening.staging.show);
    let live = scene.evening.live.get_or_init(|| campaign.live_setting(show));
    let occupant = show.slot(slot).map(|plan| &plan.performer);
    let others =
        live.cast.iter().filter(|member| member.trick.is_some() && Some(&member.id) != occupant);
    let others = others.filter(|member| live.absence(show, member).is_none());
    let candidates: Vec<(Option<&PerformerId>, &str)> =
        others.map(|member| (Some(&member.id), &*member.name)).chain([(None, "No one")]).collect();
    ui.set_width(240.0);
    ui.label(text::note("Send on instead"));
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(320.0).show_rows(ui, height, candidates.len(), |ui, rows| {
        for &(id, name) in &candidates[rows] {
            let recast = show.recast(slot, id, live);
            let entry = button::unless(ui, recast.as_ref().err(), |ui| {
                ui.add(Button::new(name).truncate())
            });
            if let (true, Ok(recast)) =
                (entry.accessible_name(format!("Send on {name}")).clicked(), recast)
            {
                desk.edit_show(format!("Recast {slot}"), |show| *show = recast);
            }
        }
    });
}
