//! The roles: a card for each that is held, and a small tag for each that is not.

use egui::{Ui, vec2};

use super::{Board, PlannedShow, bench};
use crate::{
    campaign::ResolvedShow,
    rules::circus::{Act, Place, Role},
    ui::{
        AppHandle,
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
        Some(member) => bench::with_portrait(ui, board, member, |ui, board| {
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

/// What the plan can tell its roles to do in `act`, or in the show as a whole.
pub(super) fn options(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    planned: &PlannedShow,
    act: Option<Act>,
) {
    let ResolvedShow { show, context, bill, .. } = &planned.resolved;
    let options = bill.staff.iter().flat_map(|role| role.procedure.options(show, context));
    for option in options.filter(|option| option.act == act) {
        layout::captioned(ui, &option.name, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.spacing_mut().item_spacing.y = 0.0;
            let current = option.chosen(show);
            for (label, chosen) in &option.choices {
                if ui
                    .radio(label == current, label)
                    .accessible_name(format!("{}: {label}", option.name))
                    .clicked()
                {
                    let chosen = chosen.clone();
                    app.edit_show("Change a role’s plan", |show| *show = chosen);
                }
            }
        });
    }
}
