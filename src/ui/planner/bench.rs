//! The left side: who is on the bench, who has which role, and who is not here.

use std::sync::Arc;

use egui::{Frame, ScrollArea, Sense, Ui, UiBuilder};

use super::{
    board::Board,
    card_lines::{best_check, checks, recovery},
    roles,
};
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::{Absence, Kind, Member, Place},
        words::list,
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
const CARD_HEIGHT: f32 = 54.0;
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
        ui.scope(|ui| roles::show(ui, board));
        absent(ui, board);
    });
}

fn bench(ui: &mut Ui, board: &mut Board<'_, '_>, query: &mut String, most_height: f32) {
    let ResolvedShow { show, context, .. } = &board.planned.resolved;
    let mut members = show.bench(context);
    members.sort_by_key(|member| member.kind != Kind::Pc);
    let sides = Frame::NONE.inner_margin(egui::Margin::symmetric(space::MEDIUM as i8, 0));
    ui.add_space(space::SMALL);
    sides.show(ui, |ui| {
        let title = text::eyebrow(format!("On the bench · {}", members.len()));
        layout::ends(ui, |ui| ui.label(title), |ui| board.hand.preview(ui, &Place::Bench));
        // By the roster and not the bench, so that the cards do not jump between two drags.
        if context.members.len() >= SEARCH_FROM || !query.is_empty() {
            field::search(ui, "Search", query, f32::INFINITY).accessible_name("Search the bench");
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
        layout::follow_a_drag(ui);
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
        ui.set_height(CARD_HEIGHT - 14.0);
        board.with_portrait(ui, member, |ui, board| {
            let planned = board.planned;
            text::clipped(ui, text::bold(&member.name));
            let second_line = |ui: &mut Ui| {
                if !recovery(ui, planned, member) {
                    let words = match planned.resolved.show.places_of(&member.id).next() {
                        Some(_) => text::note("Can go on twice"),
                        None => planned
                            .last_in_the_ring(member)
                            .map_or_else(|| best_check(ui, member), text::note),
                    };
                    text::explained(text::focusable(ui, words), |ui| {
                        ui.label(text::bold(member.trick_title()));
                        ui.label(checks(member));
                        ui.label(list(member.traits()));
                    });
                }
            };
            layout::ends(ui, second_line, |ui| board.menu_button(ui, &Place::Bench, member));
        });
    });
}

fn absent(ui: &mut Ui, board: &mut Board<'_, '_>) {
    let ResolvedShow { show, context, .. } = &board.planned.resolved;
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
