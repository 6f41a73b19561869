//! The cards of things to roll: skills, saves, strikes and the trick.

use egui::{Sides, Ui};

use super::OpenSheet;
use crate::{
    campaign::Procedure,
    rules::{
        Check, Keyword, Rank,
        character::{Scope, Stat, Stats, Strike},
        dice::Attempt,
    },
    ui::{
        Screen,
        theme::{palette, space},
        widgets::{
            Icon, button, layout,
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

fn row(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    rank: Option<Rank>,
    label: &str,
    attempt: Attempt,
    number: impl Into<Scope>,
) {
    let name = |ui: &mut Ui| {
        rank.inspect(|&rank| rank_badge(ui, rank));
        ui.label(label);
    };
    Sides::new()
        .height(layout::ROW_HEIGHT)
        .shrink_left()
        .truncate()
        .show(ui, name, |ui| open_sheet.check_button(ui, attempt, number));
}

/// In two columns where there is room.
fn rows(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, checks: &[Check]) {
    layout::compact(ui);
    let performer = open_sheet.performer;
    ui.spacing_mut().item_spacing.x = space::HUGE;
    layout::grid(ui, checks.len(), 170.0, |ui, index| {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        let check = &checks[index];
        let attempt =
            Attempt::new(check.to_string(), performer.modifiers_for(check).unwrap_or_default());
        let rank = performer.sheet.is_some().then(|| performer.rank(check));
        row(ui, open_sheet, rank, &check.to_string(), attempt, check.clone());
    });
    ui.spacing_mut().item_spacing.x = space::SMALL;
}

/// The checks of a performer with plain modifiers.
pub(super) fn plain(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    layout::titled_card(ui, "Checks", |ui| match open_sheet.performer.checks().as_slice() {
        [] => drop(text::wrapped(
            ui,
            text::muted("No modifiers yet. Add some in the Roster, or give a full sheet."),
        )),
        checks => rows(ui, open_sheet, checks),
    });
}

pub(super) fn skills(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, stats: Stats<'_>) {
    layout::titled_card(ui, "Skills", |ui| {
        rows(ui, open_sheet, &stats.sheet.build.skills().collect::<Vec<_>>())
    });
}

pub(super) fn saves(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, stats: Stats<'_>) {
    layout::titled_card(ui, "Saves and senses", |ui| {
        rows(ui, open_sheet, &Check::senses_and_saves().collect::<Vec<_>>());
        let initiative = |check: &Check| match check {
            Check::Perception => Attempt::new("Initiative", stats.initiative(check)),
            _ => Attempt::new(format!("Initiative ({check})"), stats.initiative(check)),
        };
        let mut other = None;
        let name = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = space::TINY;
            button::menu(&button::icon(ui, Icon::DOWN, "Initiative with a skill"), |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for check in stats.sheet.build.skills() {
                        if button::item(ui, check.to_string()) {
                            other = Some(initiative(&check));
                        }
                    }
                });
            });
            ui.label("Initiative");
        };
        let row = Sides::new().height(layout::ROW_HEIGHT).shrink_left().truncate();
        row.show(ui, name, |ui| {
            open_sheet.check_button(ui, initiative(&Check::Perception), Stat::Initiative)
        });
        if let Some(attempt) = other {
            open_sheet.app.play(Procedure::Check(open_sheet.performer.id.clone(), attempt));
        }
    });
}

pub(super) fn strikes(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, stats: Stats<'_>) {
    let strikes = &stats.sheet.build.strikes;
    if !strikes.is_empty() {
        layout::titled_card(ui, "Strikes", |ui| {
            layout::compact(ui);
            strikes.iter().for_each(|each| strike(ui, open_sheet, stats, each));
        });
    }
}

/// In less room than this, the damage buttons get a line of their own.
const ONE_LINE_STRIKE: f32 = 310.0;

fn strike(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, stats: Stats<'_>, strike: &Strike) {
    let name = &strike.name;
    text::wrapped(ui, text::bold(name));
    if !strike.notes.is_empty() {
        text::clipped(ui, text::note(&strike.notes));
    }
    let is_narrow = ui.available_width() < ONE_LINE_STRIKE;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for (earlier, step) in (0..).zip(["", ", second attack", ", third attack"]) {
            open_sheet.check_button(
                ui,
                Attempt::new(format!("{name}{step}"), stats.attack(strike, earlier)),
                Stat::Attack,
            );
        }
        if let Some(hit) = stats.damage(strike, false) {
            if is_narrow {
                ui.end_row();
            }
            open_sheet.damage_button(
                ui,
                format!("{name} damage"),
                &format!("{hit}{}", open_sheet.mark(Stat::Damage)),
                hit,
            );
        }
        if let Some(critical) = stats.damage(strike, true) {
            open_sheet.damage_button(ui, format!("{name} critical damage"), "Crit", critical);
        }
    });
    ui.add_space(2.0);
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
        ui.horizontal_wrapped(|ui| {
            trick.traits.iter().for_each(|held| drop(text::chip(ui, held, Tone::Plain)))
        });
        for (check, attempt) in open_sheet.app.campaign.trick_attempts(performer) {
            let label = format!("{check}, DC {}", attempt.dc.unwrap_or_default());
            row(ui, open_sheet, None, &label, attempt, check);
        }
    });
}
