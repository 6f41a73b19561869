//! What a performer's card says of them, wherever it lies.

use egui::{RichText, Ui};

use super::planned_show::PlannedShow;
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::Member,
        words::{Signed, join, percent},
    },
    ui::widgets::text,
};

/// The chance that someone who has yet to roll to recover is fit. Says whether it drew that.
pub(super) fn recovery(ui: &mut Ui, planned: &PlannedShow, member: &Member) -> bool {
    let ResolvedShow { show, context, convalescents, .. } = &planned.resolved;
    let is_injured = convalescents.contains(&member.id);
    if is_injured {
        let fit = percent(context.chance_to_recover(show), 0);
        text::clipped(ui, text::alarm(ui, format!("{fit} to recover")));
    }
    is_injured
}

/// The name and the best check, for a card that is being dragged.
pub(super) fn talents(ui: &mut Ui, member: &Member) {
    text::clipped(ui, text::bold(&member.name));
    let best = best_check(ui, member);
    text::clipped(ui, best);
}

/// `Nature +8 · Lv 1`, for one line of a card. The level is left out before the check is cut.
pub(super) fn best_check(ui: &Ui, member: &Member) -> RichText {
    let total = |check| Some((check, member.ratings.get(check)?.modifiers.total()));
    let best = member.trick_checks().iter().filter_map(total).min_by_key(|(_, total)| -total);
    let Some((check, total)) = best else { return text::note(checks(member)) };
    let whole = text::note(format!("{check} {} · Lv {}", Signed(total), member.level));
    if text::width(ui, whole.clone()) <= ui.available_width() {
        return whole;
    }
    text::note_ending_in(ui, &check.to_string(), &format!(" {}", Signed(total)))
}

/// `Level 1 · Nature +8`.
pub(super) fn checks(member: &Member) -> String {
    let checks = member.trick_checks().iter().map(|check| match member.ratings.get(check) {
        Some(rating) => format!("{check} {}", Signed(rating.modifiers.total())),
        None => format!("{check} ?"),
    });
    match join(checks, ", ").as_str() {
        "" if member.trick.is_some() => "Needs a check".into(),
        "" => "No trick: for a role".into(),
        checks => format!("Level {} · {checks}", member.level),
    }
}
