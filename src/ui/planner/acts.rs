//! The four acts, with a card for each slot.

use egui::{Label, Ui};

use super::{board::Board, card_lines, role_options};
use crate::{
    campaign::ResolvedShow,
    rules::{
        Keyword,
        circus::{Act, Bill, Member, Place, Slot},
        words::{Signed, join, list},
    },
    ui::{
        theme::space,
        widgets::{
            button, layout, odds, rule,
            text::{self, Tone},
        },
    },
};

const LEAST_COLUMN_WIDTH: f32 = 140.0;

pub(super) fn show(ui: &mut Ui, board: &mut Board<'_, '_>) {
    layout::grid(ui, Act::ALL.len(), LEAST_COLUMN_WIDTH, |ui, index| {
        let act = Act::ALL[index];
        ui.spacing_mut().item_spacing.y = 6.0;
        heading(ui, &board.planned.resolved.bill, act);
        for slot in act.slots().iter() {
            slot_card(ui, board, slot);
        }
        ui.add_space(space::TINY);
    });
}

fn heading(ui: &mut Ui, bill: &Bill, act: Act) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.label(text::heading(act));
        let gist = text::focusable(ui, text::note(bill.act_gist(act)));
        rule::explained(gist, bill.act_rule(act), "acts");
        ui.add_space(2.0);
        layout::gold_rule(ui);
    });
}

fn slot_card(ui: &mut Ui, board: &mut Board<'_, '_>, slot: Slot) {
    let planned = board.planned;
    let ResolvedShow { show, context, bill, .. } = &planned.resolved;
    let place = Place::Slot(slot);
    let member = show.occupant(&place).and_then(|id| context.member(id));
    let was_free = board.hand.held().is_none();
    let card = board.card(ui, &place, member.map(|member| &member.id), |ui, board| {
        let Some(member) = member else {
            ui.set_min_height(56.0);
            layout::ends(ui, |ui| ui.label(text::muted(slot)), |ui| board.hand.preview(ui, &place));
            text::wrapped(ui, text::note("Drop a card here, or click"));
            return;
        };
        board.with_portrait(ui, member, |ui, board| {
            // In a low window a long name is cut, so that all seven slots stay in view.
            let has_room =
                ui.ctx().content_rect().height() >= 760.0 && member.name.chars().count() < 50;
            ui.add(if has_room {
                Label::new(text::bold(&member.name)).wrap()
            } else {
                Label::new(text::bold(&member.name)).truncate()
            });
            // Above the checks, so that the menu stays put while it changes them.
            layout::ends(
                ui,
                |ui| trick(ui, bill, slot, member),
                |ui| board.corner(ui, &place, Some(member)),
            );
        });
        if bill.trick_in(slot).is_none() {
            text::chip(ui, "Will not go on", Tone::Bad);
            return;
        }
        rolls(ui, bill, slot);
        card_lines::recovery(ui, planned, member);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        for (brief, stakes) in bill.role_plans(slot) {
            let cue = button::chip(ui, &brief, Tone::Attention)
                .accessible_name(format!("{slot}: {brief}"));
            button::panel(&cue, |ui| {
                ui.set_width(280.0);
                role_options::show(ui, board.app, planned, Some(slot.act()));
            });
            text::explained_by(cue, stakes);
        }
    });
    if was_free && member.is_none() {
        board.offer_the_bench(&card, &place);
    }
}

/// Its level and its name, with its traits, its DC and its stakes on hover and on focus.
fn trick(ui: &mut Ui, bill: &Bill, slot: Slot, member: &Member) {
    let name = member.trick_title();
    let line = text::note_ending_in(ui, name, &format!(" · Lv {}", member.level));
    let line = text::focusable(ui, line);
    text::explained(line, |ui| {
        ui.label(text::bold(format!("{name}, level {}", member.level)));
        if !member.traits().is_empty() {
            ui.label(list(member.traits()));
        }
        if let Some(trick) = bill.trick_in(slot) {
            ui.label(trick.stakes());
            ui.label(match &bill.dcs_by_opener(slot)[..] {
                [dc] => format!("DC {dc}."),
                dcs => format!(
                    "After the Opener, from its best result to its worst: DC {}.",
                    join(dcs, ", ")
                ),
            });
        }
        rule::link(ui, "tricks");
    });
}

fn rolls(ui: &mut Ui, bill: &Bill, slot: Slot) {
    ui.spacing_mut().interact_size.y = 15.0;
    for (position, (check, roll)) in bill.planned_rolls(slot).iter().enumerate() {
        ui.push_id(position, |ui| {
            odds::roll_row(ui, &bill[slot].check(*check).check.to_string(), roll)
        });
    }
    if let Some(((name, total), rule)) = bill.costar_for(slot).zip(bill.costar_rule(slot)) {
        let line =
            text::note_ending_in(ui, &format!("Costar: {name}"), &format!(" {}", Signed(total)));
        text::explained_by(text::focusable(ui, line), rule);
    }
}
