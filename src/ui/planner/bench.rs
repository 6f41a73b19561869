//! The left side: who is on the bench, who has which role, and who is not here.

use std::sync::Arc;

use egui::{Frame, ScrollArea, Sense, Ui, UiBuilder};

use super::Board;
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::{Absence, Kind, Member, Place, Role, Trait},
        words::{Signed, join},
    },
    ui::{
        Screen, roster,
        theme::space,
        widgets::{
            button, field, layout,
            text::{self, Tone},
        },
    },
};

/// Every card on the bench is this high, so that a long bench draws only what shows.
const CARD_HEIGHT: f32 = 74.0;
const SEARCH_FROM: usize = 9;

pub(super) fn show(ui: &mut Ui, board: &mut Board<'_, '_>, query: &mut String) {
    // Half a card shows, to say that there are more.
    let row = CARD_HEIGHT + ui.spacing().item_spacing.y;
    let most_height = ((ui.available_height() * 0.4 / row).floor().max(1.0) + 0.5) * row;
    let bench = ui.scope_builder(UiBuilder::new().id_salt("bench").sense(Sense::hover()), |ui| {
        ui.set_width(ui.available_width());
        bench(ui, board, query, most_height);
    });
    board.receive(&bench.response.accessible_name("The bench"), &Place::Bench);
    layout::scroll(ui, "roles", space::MEDIUM, |ui| {
        ui.label(text::eyebrow("Roles"));
        let resolved = board.resolved;
        for role in &resolved.context.roles {
            role_card(ui, board, role);
        }
        absent(ui, board);
    });
}

fn bench(ui: &mut Ui, board: &mut Board<'_, '_>, query: &mut String, most_height: f32) {
    let ResolvedShow { show, context, .. } = &**board.resolved;
    let mut members = show.bench(context);
    let sides = Frame::NONE.inner_margin(egui::Margin::symmetric(space::MEDIUM as i8, 0));
    ui.add_space(space::SMALL);
    sides.show(ui, |ui| {
        let title = text::eyebrow(format!("On the bench · {}", members.len()));
        layout::ends(ui, |ui| ui.label(title), |ui| board.hand.preview(ui, &Place::Bench));
        // By the roster and not the bench, so that the cards do not jump between two drags.
        if context.members.len() >= SEARCH_FROM || !query.is_empty() {
            field::search(ui, "Search the bench", query, f32::INFINITY);
            members.retain(|member| field::matches(query, &member.search_text()));
        }
        if context.members.is_empty() {
            nobody_yet(ui, board);
        } else if members.is_empty() && query.is_empty() {
            layout::callout(ui, Tone::Plain, |ui| {
                text::wrapped(
                    ui,
                    text::note("Everyone has a place. Drop a card here to take it out."),
                );
            });
        }
    });
    let list =
        ScrollArea::vertical().id_salt("bench").max_height(most_height).auto_shrink([false, true]);
    list.show_rows(ui, CARD_HEIGHT, members.len(), |ui, rows| {
        sides.show(ui, |ui| members[rows].iter().for_each(|member| bench_card(ui, board, member)));
        layout::follow_the_user(ui);
    });
}

fn nobody_yet(ui: &mut Ui, board: &mut Board<'_, '_>) {
    text::wrapped(ui, text::muted("No one has joined the circus yet."));
    ui.vertical_centered_justified(|ui| {
        roster::npc_acts(ui, board.app, button::primary);
        if ui.button("Go to the Roster").clicked() {
            board.app.selection.screen = Screen::Roster;
        }
    });
}

fn bench_card(ui: &mut Ui, board: &mut Board<'_, '_>, member: &Arc<Member>) {
    board.card(ui, &Place::Bench, Some(&member.id), |ui, board| {
        ui.set_height(CARD_HEIGHT - layout::card_frame(ui).total_margin().sum().y);
        talents(ui, member, |ui| board.menu_button(ui, &Place::Bench, member));
    });
}

/// Three lines: the name, the trick's checks, and its traits as far as they fit before `buttons`.
pub(super) fn talents(ui: &mut Ui, member: &Member, buttons: impl FnOnce(&mut Ui)) {
    text::clipped(ui, text::bold(&member.name));
    let checks = member.trick_checks().iter().map(|check| match member.ratings.get(check) {
        Some(rating) => format!("{check} {}", Signed(rating.modifiers.total())),
        None => format!("{check} ?"),
    });
    let checks = Some(join(checks, " · ")).filter(|checks| !checks.is_empty());
    text::clipped(ui, text::note(checks.unwrap_or_else(|| "No trick: for a role".into())));
    let chips = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        let all = tags(member);
        for (index, (tag, tone)) in all.iter().enumerate() {
            if ui.available_width()
                < tag.len() as f32 * 6.5 + 16.0 + if index + 1 < all.len() { 20.0 } else { 0.0 }
            {
                let rest = join(all[index..].iter().map(|(tag, _)| tag), ", ");
                ui.label(text::note(format!("+{}", all.len() - index))).on_hover_text(rest);
                break;
            }
            text::chip(ui, tag, *tone);
        }
    };
    layout::ends(ui, chips, buttons);
}

pub(super) fn tags(member: &Member) -> Vec<(String, Tone)> {
    let traits = member.traits().iter().map(|&held| {
        (held.to_string(), if held == Trait::Injury { Tone::Bad } else { Tone::Plain })
    });
    (member.kind == Kind::Pc).then(|| ("PC".into(), Tone::Good)).into_iter().chain(traits).collect()
}

fn role_card(ui: &mut Ui, board: &mut Board<'_, '_>, role: &Role) {
    let ResolvedShow { show, context, bill, .. } = &**board.resolved;
    let place = Place::Role(role.id.clone());
    let holder = show.occupant(&place).and_then(|id| context.member(id));
    let was_free = board.hand.held().is_none();
    let card = board.card(ui, &place, holder.map(|member| &member.id), |ui, board| {
        let name = if holder.is_some() {
            text::note(&role.name)
        } else {
            text::muted(&role.name).size(13.0)
        };
        layout::ends(
            ui,
            |ui| ui.label(name),
            |ui| board.corner(ui, &place, holder.map(AsRef::as_ref)),
        );
        if let Some(member) = holder {
            text::clipped(ui, text::bold(&member.name));
        }
    });
    if was_free {
        if holder.is_none() {
            board.offer_the_bench(&card, &place);
        }
        text::explained(card, |ui| {
            ui.label(bill.role_rule(role, &|id| context.name_of(id)));
        });
    }
}

fn absent(ui: &mut Ui, board: &mut Board<'_, '_>) {
    let ResolvedShow { show, context, .. } = &**board.resolved;
    let absent =
        context.members.iter().filter_map(|member| Some((member, context.absence(show, member)?)));
    for (index, (member, absence)) in absent.filter(|(_, why)| *why != Absence::Retired).enumerate()
    {
        if index == 0 {
            layout::section(ui, "Not at this show");
        }
        let action = |ui: &mut Ui| {
            if absence != Absence::Away {
                text::chip(ui, absence, Tone::Bad);
            } else if ui
                .button("Back")
                .accessible_name(format!("Bring {} back", member.name))
                .clicked()
            {
                let id = member.id.clone();
                board.app.edit_show(format!("Bring {} back", member.name), move |show| {
                    show.set_away(&id, false)
                });
            }
        };
        layout::ends(ui, |ui| ui.label(&member.name), action);
    }
}
