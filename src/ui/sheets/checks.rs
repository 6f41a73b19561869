//! The cards of things to roll: skills, attributes and the trick.

use egui::{Sides, Ui};

use super::{OpenSheet, Totals, vitals::tile};
use crate::{
    campaign::Procedure,
    rules::{
        Check, Keyword, Rank,
        character::{Attribute, Stat},
        dice::Attempt,
    },
    ui::{
        Screen,
        theme::{palette, space},
        widgets::{
            button, layout,
            text::{self, Tone},
        },
    },
};

fn rank_badge(ui: &mut Ui, rank: Rank) {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(18.0, 18.0), egui::Sense::hover());
    let (palette, is_trained) = (palette(ui), rank != Rank::Untrained);
    if is_trained {
        ui.painter().rect_filled(
            rect,
            9,
            if rank == Rank::Trained { palette.panel } else { palette.highlight },
        );
    }
    let (initial, ink) =
        (rank.label()[..1].to_uppercase(), if is_trained { palette.ink } else { palette.muted });
    ui.painter().text(
        rect.center(),
        egui::Align2::CENTER_CENTER,
        initial,
        egui::FontId::proportional(11.0),
        ink,
    );
    response.on_hover_text(rank.label());
}

fn row(ui: &mut Ui, rank: Option<Rank>, label: &str, button: impl FnOnce(&mut Ui)) {
    let name = |ui: &mut Ui| {
        if let Some(rank) = rank {
            rank_badge(ui, rank);
        }
        ui.label(label);
    };
    Sides::new().height(layout::ROW_HEIGHT).shrink_left().truncate().show(ui, name, button);
}

/// In several columns where there is room.
fn rows(ui: &mut Ui, checks: &[Check], mut row: impl FnMut(&mut Ui, &Check)) {
    layout::compact(ui);
    ui.spacing_mut().item_spacing = egui::vec2(space::HUGE, 3.0);
    layout::grid(ui, checks.len(), 170.0, |ui, index| {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        row(ui, &checks[index]);
    });
    ui.spacing_mut().item_spacing.x = space::SMALL;
}

/// The checks of a performer with plain modifiers.
pub(super) fn plain(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    let performer = open_sheet.performer;
    layout::titled_card(ui, "Checks", |ui| {
        if performer.modifiers.is_empty() {
            text::wrapped(
                ui,
                text::muted("No modifiers yet. Add some in the Roster, or give a full sheet."),
            );
        }
        rows(ui, &performer.checks(), |ui, check| {
            let modifiers = performer.modifiers_for(check).unwrap_or_default();
            let change = modifiers.total() - performer.modifiers[check].get();
            let attempt = Attempt::new(check.to_string(), modifiers);
            row(ui, None, &check.to_string(), |ui| {
                open_sheet.changed_check_button(ui, attempt, check.clone(), change)
            });
        });
    });
}

pub(super) fn skills(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, totals: Totals<'_>) {
    let build = &totals.now.sheet.build;
    let skills: Vec<_> = build.skills().collect();
    layout::titled_card(ui, "Skills", |ui| {
        rows(ui, &skills, |ui, check| {
            row(ui, Some(build.proficiency(check).rank), &check.to_string(), |ui| {
                totals.roll_button(ui, open_sheet, check.to_string(), check.clone(), |stats| {
                    stats.check(check)
                })
            });
        });
        button::menu(&ui.button(text::small("Initiative with a skill…")), |ui| {
            for check in &skills {
                if button::item(ui, check.to_string()) {
                    let attempt =
                        Attempt::new(format!("Initiative ({check})"), totals.now.initiative(check));
                    open_sheet
                        .app
                        .play(Procedure::Check((&open_sheet.performer.id).into(), attempt));
                }
            }
        });
    });
}

/// A button shows the attribute itself. Conditions count when it is rolled.
pub(super) fn attributes(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, totals: Totals<'_>) {
    layout::framed(ui, layout::card_frame(ui), |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        ui.columns_const(|[attributes @ .., class_dc]: &mut [Ui; 7]| {
            for (ui, &attribute) in attributes.iter_mut().zip(Attribute::ALL) {
                let own = totals.creature.attribute(attribute);
                let attempt =
                    Attempt::new(attribute.label(), totals.now.attribute_check(attribute));
                tile(ui, attribute.short(), |ui| open_sheet.attribute_button(ui, attempt, own));
            }
            let label = if class_dc.available_width() < 62.0 { "DC" } else { "Class DC" };
            tile(class_dc, label, |ui| {
                totals.figure(ui, open_sheet, Stat::ClassDc, |stats| stats.class_dc())
            });
        });
    });
}

pub(super) fn trick(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    let performer = open_sheet.performer;
    layout::titled_card(ui, "Signature trick", |ui| {
        layout::compact(ui);
        let Some(trick) = &performer.trick else {
            if ui.button("Design one in the Roster").clicked() {
                open_sheet.app.open_performer(Screen::Roster, &performer.id);
            }
            return;
        };
        text::wrapped(ui, text::bold(&trick.name));
        if !trick.description.is_empty() {
            text::wrapped(ui, text::muted(&trick.description));
        }
        ui.horizontal_wrapped(|ui| {
            trick.traits.iter().for_each(|held| {
                text::chip(ui, held, Tone::Plain);
            })
        });
        for (check, attempt) in open_sheet.app.campaign.trick_attempts(performer) {
            let label =
                attempt.dc.map_or_else(|| check.to_string(), |dc| format!("{check}, DC {dc}"));
            row(ui, None, &label, |ui| open_sheet.check_button(ui, attempt, check));
        }
    });
}
