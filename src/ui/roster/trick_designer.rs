//! A signature trick, with its DC and odds as it takes shape.

use egui::{Id, Ui};
use itertools::Itertools;

use crate::{
    campaign::Campaign,
    rules::{
        Check, Keyword, Level, Ranged,
        circus::{Performer, Trait, Trick},
        words::{Signed, percent},
    },
    ui::{
        theme::{SMALL_SIZE, space},
        widgets::{Icon, button, field, layout, odds, text},
    },
};

fn name_field() -> Id {
    Id::unique("name of the trick")
}

/// Puts the keyboard in the trick's name.
pub(super) fn start_on_name(ui: &Ui) {
    ui.memory_mut(|memory| memory.request_focus(name_field()));
}

pub(in crate::ui) fn show(ui: &mut Ui, campaign: &Campaign, performer: &mut Performer) {
    let Some(mut trick) = performer.trick.clone() else {
        text::wrapped(ui, text::muted("With no trick they can take a role, but not a slot."));
        if ui.button("Design a trick").clicked() {
            performer.trick = Some(Trick::default());
            start_on_name(ui);
        }
        return;
    };
    let before = trick.clone();
    let keeps_it = layout::card(ui, |ui| {
        layout::captioned(ui, "Name", |ui| {
            ui.add(field::line_edit(&mut trick.name).id(name_field()))
                .accessible_name("Name of the trick")
        });
        layout::captioned(ui, "Description", |ui| {
            field::paragraph(ui, "Description of the trick", &mut trick.description)
        });
        checks(ui, campaign, performer, &mut trick);
        layout::captioned(ui, "Traits", |ui| traits(ui, &mut trick));
        layout::form_row(ui, "People in the trick", |ui| {
            field::number(ui, "People in the trick", &mut trick.people)
        });
        gm_dc(ui, &mut trick, performer.creature.level);
        if let Some(room) = performer.room_in_trick() {
            let news = format!("At level {} this trick may have {room}.", performer.creature.level);
            layout::callout(ui, text::Tone::Good, |ui| text::wrapped(ui, text::small(news)));
        }
        performer.design_warnings().iter().for_each(|warning| layout::warning(ui, warning));
        !ui.button("Remove the trick").clicked()
    });
    if (&trick.checks, trick.people) != (&before.checks, before.people) {
        trick.update_mandatory_traits(&before);
    }
    performer.trick = keeps_it.then_some(trick);
}

fn gm_dc(ui: &mut Ui, trick: &mut Trick, level: Level) {
    let (mut is_set, mut dc) = (trick.dc.is_some(), Ranged::new(trick.dc_at(level)));
    let has_field = is_set;
    layout::ends(
        ui,
        |ui| ui.checkbox(&mut is_set, "The GM sets its DC"),
        |ui| {
            if has_field {
                field::number(ui, "DC of the trick", &mut dc);
            }
        },
    );
    trick.dc = is_set.then_some(dc);
}

fn checks(ui: &mut Ui, campaign: &Campaign, performer: &mut Performer, trick: &mut Trick) {
    ui.label(text::note(format!("Checks, against DC {}", trick.dc_at(performer.creature.level))));
    trick
        .checks
        .retain(|check| ui.push_id(check, |ui| check_row(ui, campaign, performer, check)).inner);
    if trick.checks.is_empty() {
        text::wrapped(ui, text::alarm(ui, "It needs a check before it can go on."));
    }
    if let Err(limit) = trick.may_add_check() {
        ui.label(text::note(limit));
    } else if let Some(check) = field::add_check(
        ui,
        "Add a check",
        || campaign.troupe.known_checks().into_iter().chain(performer.attack_checks()),
        |check| trick.checks.contains(check),
        |check| performer.modifiers_for(check).map(|modifiers| modifiers.total()),
    ) {
        if performer.modifiers_for(&check).is_none() {
            performer.modifiers.insert(check.clone(), performer.starting_modifier());
        }
        trick.checks.push(check);
    }
}

/// Says whether the check stays.
fn check_row(ui: &mut Ui, campaign: &Campaign, performer: &mut Performer, check: &Check) -> bool {
    let roll = performer.trick_roll(check, campaign.circus_rules);
    let own = performer.modifiers_for(check).map(|modifiers| modifiers.total());
    let totals = own.zip(roll.as_ref().map(|roll| roll.modifiers.total()));
    let stays = layout::form_row(ui, &check.to_string(), |ui| {
        let removed = button::icon(ui, Icon::DELETE, &format!("Remove {check}")).clicked();
        let Some(roll) = roll else {
            if performer.has_sheet {
                ui.label(text::alarm(ui, "Not on the sheet"));
            } else if ui.button("Set a modifier").clicked() {
                performer.modifiers.insert(check.clone(), performer.starting_modifier());
            }
            return !removed;
        };
        let chance = ui.add_sized(
            [36.0, 18.0],
            egui::Label::new(text::small(percent(roll.odds().success(), 0)))
                .sense(egui::Sense::focusable_noninteractive()),
        );
        let bar = odds::bar(ui, roll.odds(), 64.0);
        text::explained(chance | bar, |ui| odds::explain(ui, &check.to_string(), &roll));
        match performer.modifiers.get_mut(check) {
            Some(value) => field::modifier(ui, &format!("{check} modifier"), value),
            None => ui.label(text::bold(Signed(roll.modifiers.total()))),
        };
        !removed
    });
    if let Some((own, total)) = totals.filter(|(own, total)| own != total) {
        let (own, added) = (Signed(own), Signed(total - own));
        text::wrapped(ui, text::note(format!("Their own {own}, and {added} in this trick.")));
    }
    stays
}

pub(super) fn traits_by_name() -> impl Iterator<Item = Trait> {
    Trait::ALL.iter().copied().sorted_by_key(|one| one.label())
}

/// Room for a small toggle for each trait.
pub(super) fn trait_row(ui: &mut Ui, toggles: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        let style = ui.style_mut();
        style.override_font_id = Some(egui::FontId::proportional(SMALL_SIZE));
        style.spacing.item_spacing = egui::Vec2::splat(space::TINY);
        style.spacing.button_padding = egui::vec2(7.0, 2.0);
        style.spacing.interact_size.y = 22.0;
        toggles(ui);
    });
}

fn traits(ui: &mut Ui, trick: &mut Trick) {
    trait_row(ui, |ui| {
        for wanted in traits_by_name() {
            let (has, required) = (trick.has(wanted), trick.requires(wanted));
            let hint = match (required, wanted.skill()) {
                (Some(reason), _) => Some(format!("The trick must have it, since {reason}.")),
                (None, skill) => skill.map(|skill| format!("Favours {skill}.")),
            };
            let mut toggle = field::toggle(ui, has, wanted);
            if let Some(hint) = hint {
                toggle = text::explained_by(toggle, hint);
            }
            if toggle.clicked() && required.is_none() {
                trick.traits.retain(|held| *held != wanted);
                if !has {
                    trick.traits.push(wanted);
                }
            }
        }
    });
}
