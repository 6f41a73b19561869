//! What stays in view: HP, AC, saves, Perception, initiative and Speed.

use egui::{Ui, vec2};

use super::{
    OpenSheet,
    totals::{self, Totals},
};
use crate::{
    rules::{Check, Save, character::Stat},
    ui::{
        creature,
        theme::space,
        widgets::{layout, meter, text},
    },
};

const HEALTH_WIDTH: f32 = 340.0;
const ROOM_FOR_ONE_ROW: f32 = 820.0;

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    totals: Totals<'_>,
    typed: &mut String,
) {
    ui.spacing_mut().item_spacing.y = space::TINY;
    if ui.available_width() < ROOM_FOR_ONE_ROW {
        ui.horizontal_top(|ui| {
            let width = (ui.available_width() - HEALTH_WIDTH).max(130.0);
            layout::fixed_width(ui, width, |ui| hit_points(ui, open_sheet, totals));
            creature::hp_box(ui, open_sheet.app, &open_sheet.who(), totals.creature, typed);
        });
        meter::health(ui, totals.now.hp(), totals.now.max_hp());
        return defences(ui, open_sheet, totals);
    }
    ui.horizontal_top(|ui| {
        layout::fixed_width(ui, HEALTH_WIDTH, |ui| {
            hit_points(ui, open_sheet, totals);
            meter::health(ui, totals.now.hp(), totals.now.max_hp());
            creature::hp_box(ui, open_sheet.app, &open_sheet.who(), totals.creature, typed);
        });
        ui.add_space(space::SMALL);
        layout::fixed_width(ui, ui.available_width(), |ui| {
            defences(ui, open_sheet, totals);
            let lists = totals.now.defences().lists().into_iter();
            let lists: Vec<_> =
                lists.map(|(heading, entries)| format!("{heading}: {entries}")).collect();
            if !lists.is_empty() {
                text::wrapped(ui, text::note(lists.join(" · ")));
            }
        });
    });
}

fn hit_points(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, totals: Totals<'_>) {
    let stats = totals.now;
    ui.horizontal(|ui| {
        ui.label(text::eyebrow("HP"));
        let shown =
            format!("{} / {}{}", stats.hp(), stats.max_hp(), open_sheet.mark(Stat::HitPoints));
        let label = text::changed(
            ui,
            text::display(shown, 20.0),
            totals.change(|stats| stats.hit_points()),
        );
        totals::explain(
            text::focusable(ui, label),
            open_sheet,
            Stat::HitPoints,
            &stats.hit_points(),
        );
        let temporary = stats.sheet.health.temporary;
        if temporary.get() > 0 {
            text::chip(ui, format!("+{temporary}"), text::Tone::Good).on_hover_text("Temporary HP");
        }
    });
}

fn defences(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, totals: Totals<'_>) {
    let rolled = [
        ("Fort", Check::Save(Save::Fortitude)),
        ("Reflex", Check::Save(Save::Reflex)),
        ("Will", Check::Save(Save::Will)),
        ("Percep.", Check::Perception),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.columns_const(|[ac, checks @ .., initiative, speed]: &mut [Ui; 7]| {
            tile(ac, "AC", |ui| totals.figure(ui, open_sheet, Stat::Ac, |stats| stats.ac()));
            for (ui, (label, check)) in checks.iter_mut().zip(&rolled) {
                tile(ui, label, |ui| {
                    totals.roll_button(ui, open_sheet, check.to_string(), check.clone(), |stats| {
                        stats.check(check)
                    })
                });
            }
            tile(initiative, "Init.", |ui| {
                totals.roll_button(ui, open_sheet, "Initiative", Stat::Initiative, |stats| {
                    stats.initiative(&Check::Perception)
                })
            });
            tile(speed, "Speed", |ui| {
                totals.figure(ui, open_sheet, Stat::Speed, |stats| stats.speed())
            });
        });
    });
}

/// A number under a small heading.
pub(super) fn tile(ui: &mut Ui, label: &str, number: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.label(text::eyebrow(label));
        number(ui);
    });
}
