//! The seven slots as the night goes on.

use egui::{Button, Margin, ScrollArea, Stroke, Ui};

use super::live_show::LiveShow;
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::{Act, PerformerId, ShowState, Slot},
        words::{capitalised, count, join},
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

/// Returns the trick that the GM has sent on next, in place of the one that is `on`.
pub(super) fn show(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    live: &LiveShow,
    on: Option<Slot>,
) -> Option<Slot> {
    let mut sent_on = None;
    for act in Act::all() {
        ui.label(text::eyebrow(act));
        for slot in act.slots().iter() {
            if ui.push_id(slot, |ui| card(ui, app, live, slot, on == Some(slot))).inner {
                sent_on = Some(slot);
            }
        }
        ui.add_space(2.0);
    }
    influences(ui, &live.resolved);
    sent_on
}

fn influences(ui: &mut Ui, ResolvedShow { show, context, bill, .. }: &ResolvedShow) {
    for source in context.influences_on(show) {
        let holder = show.roles.get(&source.id).map(|holder| context.name_of(holder));
        let label = join([&source.name].into_iter().chain(&holder), ": ");
        text::explained(text::focusable(ui, text::note(label)), |ui| {
            ui.label(match holder {
                Some(_) => bill.role_rule(source, &|id| context.name_of(id)),
                None => capitalised(&join(context.effects_by_name(show, &source.effects), "; ")),
            });
        });
    }
}

/// Says whether the trick was sent on.
fn card(ui: &mut Ui, app: &mut AppHandle<'_>, live: &LiveShow, slot: Slot, is_on: bool) -> bool {
    let (state, trick) = (live.state(), live.bill().trick_in(slot));
    let status = match trick {
        None => "Skipped".into(),
        Some(_) if state.is_injured(slot) => "Injured".into(),
        Some(_) if is_on => "On now".into(),
        Some(_) if state.act() == Some(slot.act()) => resources(state, slot),
        Some(_) if state.is_waiting(slot) => "To come".into(),
        Some(_) => "Done".into(),
    };
    let mut frame = layout::card_frame(ui).inner_margin(Margin::symmetric(6, 4));
    if is_on {
        frame = frame.fill(palette(ui).highlight).stroke(Stroke::new(1.0, palette(ui).gold));
    }
    let name = trick.map_or("No one", |trick| &trick.member.name);
    let who = trick.map_or_else(|| slot.to_string(), |_| name.into());
    let mut is_sent_on = false;
    let words = |ui: &mut Ui, app: &mut AppHandle<'_>| {
        ui.spacing_mut().item_spacing = [2.0, 0.0].into();
        ui.spacing_mut().interact_size.y = 18.0;
        let name =
            if is_on || state.is_waiting(slot) { text::bold(name) } else { text::muted(name) };
        let menu = |ui: &mut Ui| {
            if live.night.may_substitute(&live.replay, slot) {
                let opener = button::icon(ui, Icon::MORE, &format!("Recast {who}"));
                button::menu(&opener, |ui| substitute(ui, app, live, slot));
            }
        };
        text::clipped(ui, name.size(13.0));
        layout::ends(ui, |ui| ui.label(text::note(status)), menu);
        if !is_on && state.may_go_next(slot) {
            let link = ui.link(text::small("Go on next"));
            is_sent_on = link.accessible_name(format!("{who} goes on next")).clicked();
        }
    };
    layout::framed(ui, frame, |ui| {
        ui.horizontal(|ui| {
            if let Some(trick) = trick {
                app.portrait_of_member(&trick.member).show(ui, 26.0);
            }
            ui.vertical(|ui| words(ui, app));
        });
    });
    is_sent_on
}

fn substitute(ui: &mut Ui, app: &mut AppHandle<'_>, live: &LiveShow, slot: Slot) {
    let show = &live.resolved.show;
    let roster = live.roster.get_or_init(|| app.campaign.live_context(show));
    let occupant = show.slot(slot).map(|plan| &plan.performer);
    let others = roster.members.iter().filter(|member| {
        member.trick.is_some()
            && Some(&member.id) != occupant
            && roster.absence(show, member).is_none()
    });
    let candidates: Vec<(Option<&PerformerId>, &str)> =
        others.map(|member| (Some(&member.id), &*member.name)).chain([(None, "No one")]).collect();
    ui.set_width(240.0);
    ui.label(text::note("Recast with"));
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(320.0).show_rows(ui, height, candidates.len(), |ui, rows| {
        for &(id, name) in &candidates[rows] {
            let substitute = show.substitute(slot, id, roster);
            let entry = button::unless(ui, substitute.as_ref().err(), |ui| {
                ui.add(Button::new(name).truncate())
            });
            if entry.accessible_name(format!("Recast with {name}")).clicked() {
                let (show_id, id) = (app.selection.show, id.cloned());
                app.edit(format!("Recast {slot}"), move |campaign| {
                    campaign.substitute(show_id, slot, id.as_ref())
                });
            }
        }
    });
}
