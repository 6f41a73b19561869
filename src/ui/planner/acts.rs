//! The four acts, with a card for each slot.

use egui::Ui;

use super::{Board, bench};
use crate::{
    campaign::ResolvedShow,
    rules::{
        Keyword,
        circus::{Act, Bill, Member, Place, Slot},
        words::join,
    },
    ui::{
        theme::space,
        widgets::{layout, odds, rule, text},
    },
};

const LEAST_COLUMN_WIDTH: f32 = 144.0;

pub(super) fn show(ui: &mut Ui, board: &mut Board<'_, '_>) {
    layout::grid(ui, Act::ALL.len(), LEAST_COLUMN_WIDTH, |ui, index| {
        let act = Act::ALL[index];
        heading(ui, &board.resolved.bill, act);
        for slot in act.slots().iter() {
            slot_card(ui, board, slot);
        }
        super::settings::role_options(ui, board.app, board.resolved, Some(act));
        ui.add_space(space::SMALL);
    });
}

fn heading(ui: &mut Ui, bill: &Bill, act: Act) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(text::eyebrow(format!("Act {}", act.number())));
        ui.label(text::heading(act));
        let gist = text::focusable(ui, text::note(bill.act_gist(act)));
        rule::explained(gist, bill.act_rule(act), "acts");
        ui.add_space(space::TINY);
        layout::gold_rule(ui);
    });
}

fn slot_card(ui: &mut Ui, board: &mut Board<'_, '_>, slot: Slot) {
    let ResolvedShow { show, context, bill, .. } = &**board.resolved;
    let place = Place::Slot(slot);
    let member = show.occupant(&place).and_then(|id| context.member(id));
    let was_free = board.hand.held().is_none();
    let card = board.card(ui, &place, member.map(|member| &member.id), |ui, board| {
        let Some(member) = member else {
            ui.set_min_height(56.0);
            layout::ends(ui, |ui| ui.label(text::muted(slot)), |ui| board.hand.preview(ui, &place));
            ui.label(text::note("Drop a card here, or click"));
            return;
        };
        text::wrapped(ui, text::bold(&member.name));
        // Above the checks, so that the menu stays put while it changes them.
        let corner = |ui: &mut Ui| board.corner(ui, &place, Some(member));
        layout::ends(ui, |ui| ui.label(text::note(member.trick_name())), corner);
        tags(ui, member);
        rolls(ui, bill, slot);
        footing(ui, bill, slot);
    });
    if was_free && member.is_none() {
        board.offer_the_bench(&card, &place);
    }
}

fn tags(ui: &mut Ui, member: &Member) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        for (tag, tone) in bench::tags(member) {
            text::chip(ui, tag, tone);
        }
    });
}

fn rolls(ui: &mut Ui, bill: &Bill, slot: Slot) {
    let Some(billed) = bill.trick_in(slot) else { return };
    for (position, (check, roll)) in bill.planned_rolls(slot).iter().enumerate() {
        ui.push_id(position, |ui| {
            odds::roll_row(ui, &billed.check(*check).check.to_string(), roll)
        });
    }
    if let Some(costar) = bill.costar_rule(slot) {
        text::wrapped(ui, text::note(costar));
    }
}

/// The level and the DC, or that the trick is off.
fn footing(ui: &mut Ui, bill: &Bill, slot: Slot) {
    let Some(billed) = bill.trick_in(slot) else {
        text::chip(ui, "Will not go on", text::Tone::Bad);
        return;
    };
    let dcs = bill.dcs_by_opener(slot);
    let dc = text::focusable(
        ui,
        text::note(format!("Level {} · DC {}", billed.level(), bill.base_dc(slot))),
    );
    text::explained(dc, |ui| {
        ui.label(billed.stakes());
        if dcs.len() > 1 {
            ui.label(format!(
                "After the Opener, from its best result to its worst: DC {}.",
                join(dcs, ", ")
            ));
        }
        rule::link(ui, "tricks");
    });
}
