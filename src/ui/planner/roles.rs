//! The roles: a card for each that is held, and a small tag for each that is not.

use egui::{Ui, vec2};

use super::board::Board;
use crate::{
    campaign::ResolvedShow,
    rules::circus::{Place, Role},
    ui::{
        theme::space,
        widgets::{layout, text},
    },
};

pub(super) fn show(ui: &mut Ui, board: &mut Board<'_, '_>) {
    let ResolvedShow { show, context, .. } = &board.planned.resolved;
    ui.label(text::eyebrow("Roles"));
    let (held, empty): (Vec<_>, Vec<_>) =
        context.roles.iter().partition(|role| show.roles.contains_key(&role.id));
    for role in held {
        card(ui, board, role);
    }
    // Laid out by their names alone, so that no tag moves when the previews come.
    ui.spacing_mut().item_spacing = vec2(space::TINY, space::TINY);
    let most = ui.available_width();
    let mut rows: Vec<Vec<(&Role, f32)>> = Vec::new();
    for role in empty {
        let width = (text::width(ui, text::small(&role.name)) + 15.0).min(most);
        match rows.last_mut() {
            Some(row)
                if row.iter().map(|(_, width)| width + space::TINY).sum::<f32>() + width
                    <= most =>
            {
                row.push((role, width))
            }
            _ => rows.push(vec![(role, width)]),
        }
    }
    for row in rows {
        ui.horizontal_top(|ui| {
            for (role, width) in row {
                ui.allocate_ui_with_layout(vec2(width, 0.0), egui::Layout::default(), |ui| {
                    card(ui, board, role)
                });
            }
        });
    }
}

fn card(ui: &mut Ui, board: &mut Board<'_, '_>, role: &Role) {
    let ResolvedShow { show, context, bill, .. } = &board.planned.resolved;
    let place = Place::Role(role.id.clone());
    let holder = show.occupant(&place).and_then(|id| context.member(id));
    let was_free = board.hand.held().is_none();
    let card = board.card(ui, &place, holder.map(|member| &member.id), |ui, board| match holder {
        Some(member) => board.with_portrait(ui, member, |ui, board| {
            layout::ends(
                ui,
                |ui| ui.label(text::note(&role.name)),
                |ui| board.corner(ui, &place, Some(member)),
            );
            let name = text::clipped(ui, text::bold(&member.name));
            if let Some(words) = board.planned.last_in_the_ring(member) {
                name.on_hover_text(words);
            }
        }),
        None => {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 0.0;
            ui.add(egui::Label::new(text::note(&role.name)).truncate());
        }
    });
    if holder.is_none() {
        board.hand.badge(ui, card.rect, &place);
    }
    if was_free {
        if holder.is_none() {
            board.offer_the_bench(&card, &place);
        }
        text::explained_by(card, bill.role_rule(role, &|id| context.name_of(id)));
    }
}
