//! Odds and modifiers, shown with where they come from.

use egui::{Grid, Rect, Response, RichText, Sense, Ui, WidgetInfo, vec2};

use super::{layout, text};
use crate::{
    rules::{
        Degree, DegreeOdds, Keyword, ModifierType, Modifiers,
        circus::Roll,
        words::{Number, Signed, join, percent},
    },
    ui::theme::{SMALL_SIZE, palette, space},
};

/// The four degrees as one bar, with the worst on the left.
pub(crate) fn bar(ui: &mut Ui, odds: DegreeOdds, width: f32) -> Response {
    bar_as(ui, odds, width, |degree| degree)
}

/// [`bar`], for whoever is saved against: a failed save is the good end.
pub(crate) fn bar_of_saves(ui: &mut Ui, odds: DegreeOdds, width: f32) -> Response {
    bar_as(ui, odds, width, opposite)
}

fn opposite(degree: Degree) -> Degree {
    Degree::ALL[Degree::CriticalSuccess as usize - degree as usize]
}

/// Each degree has the place and the colour of the one that it is `as_good_as`.
fn bar_as(ui: &mut Ui, odds: DegreeOdds, width: f32, as_good_as: fn(Degree) -> Degree) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 7.0), Sense::hover());
    response.widget_info(|| {
        let chances =
            odds.iter().map(|(degree, chance)| format!("{degree} {}", percent(chance, 0)));
        WidgetInfo::labeled(egui::Role::Image, true, join(chances, ", "))
    });
    let mut left = rect.left();
    let parts = Degree::ALL.iter().map(|&degree| (degree, odds[as_good_as(degree)]));
    for (degree, chance) in parts.filter(|(_, chance)| *chance > 0.0) {
        let right = left + chance as f32 * width;
        let part = Rect::from_x_y_ranges(left..=(right - 1.0).max(left + 0.5), rect.y_range());
        ui.painter().rect_filled(part, 1, palette(ui).degree(degree));
        left = right;
    }
    response
}

/// The four degrees in words, best first.
pub(crate) fn table(ui: &mut Ui, odds: DegreeOdds) {
    table_as(ui, odds, |degree| degree);
}

/// To go with [`bar_of_saves`].
pub(crate) fn table_of_saves(ui: &mut Ui, odds: DegreeOdds) {
    table_as(ui, odds, opposite);
}

fn table_as(ui: &mut Ui, odds: DegreeOdds, as_good_as: fn(Degree) -> Degree) {
    tight_grid(ui, "degrees", |ui| {
        for (degree, chance) in odds.iter().rev() {
            swatch(ui, palette(ui).degree(as_good_as(degree)));
            ui.label(degree.to_string());
            ui.label(text::bold(percent(chance, 0)));
            ui.end_row();
        }
    });
}

pub(crate) fn swatch(ui: &mut Ui, colour: egui::Color32) {
    let (_, rect) = ui.allocate_space(vec2(9.0, 9.0));
    ui.painter().rect_filled(rect, 2, colour);
}

/// Each modifier with its source. Those that do not stack are struck out.
pub(crate) fn sources(ui: &mut Ui, modifiers: &Modifiers) {
    tight_grid(ui, "sources", |ui| {
        for (modifier, counts) in modifiers.iter() {
            let value = text::bold(Signed(modifier.value));
            ui.label(if counts { value } else { value.strikethrough().weak() });
            ui.label(RichText::new(&*modifier.source));
            ui.label(text::note(match (modifier.kind, counts) {
                (ModifierType::Untyped, _) => String::new(),
                (kind, true) => kind.to_string(),
                (kind, false) => format!("{kind}, does not stack"),
            }));
            ui.end_row();
        }
    });
}

/// `DC 14: 15 for level 1, −1 Opener`.
pub(crate) fn dc_with_sources(dc: &Modifiers) -> String {
    format!("DC {}: {}", Number(dc.total()), dc.to_string().trim_start_matches('+'))
}

/// Everything about a roll, for a tooltip.
pub(crate) fn explain(ui: &mut Ui, name: &str, roll: &Roll) {
    ui.label(text::bold(format!("{name} {}", Signed(roll.modifiers.total()))));
    sources(ui, &roll.modifiers);
    ui.separator();
    ui.label(dc_with_sources(&roll.dc));
    table(ui, roll.odds());
    super::rule::link(ui, "checks");
}

fn tight_grid(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    let grid = Grid::new(id).min_col_width(0.0).min_row_height(0.0);
    grid.spacing([space::SMALL, 2.0]).show(ui, rows);
}

/// A change in a chance, in percentage points: `+2.6%`.
pub(crate) fn change(ui: &Ui, change: f64) -> RichText {
    signed_change(ui, change * 100.0, "%")
}

/// A change to one decimal, coloured by its sign.
pub(crate) fn signed_change(ui: &Ui, change: f64, unit: &str) -> RichText {
    let size = format!("{:.1}", change.abs());
    if size == "0.0" {
        return text::muted(format!("0.0{unit}"));
    }
    let sign = if change > 0.0 { '+' } else { '−' };
    text::bold(format!("{sign}{size}{unit}")).color(palette(ui).verdict(change > 0.0))
}

/// A check's name, modifier and odds on one line, with its sources on hover and on focus.
pub(crate) fn roll_row(ui: &mut Ui, name: &str, roll: &Roll) {
    const ROOM_FOR_WORDS: f32 = 104.0;
    let width = (ui.available_width() - ROOM_FOR_WORDS).clamp(24.0, 80.0);
    ui.spacing_mut().item_spacing.x = space::TINY;
    let numbers = |ui: &mut Ui| {
        bar(ui, roll.odds(), width);
        ui.label(text::bold(Signed(roll.modifiers.total())).size(SMALL_SIZE));
    };
    let row = ui.scope(|ui| layout::ends(ui, |ui| ui.label(text::small(name)), numbers)).response;
    let row = ui.interact(row.rect, row.id.with("sources"), Sense::focusable_noninteractive());
    row.widget_info(|| {
        WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {}", roll.modifiers))
    });
    text::explained(row, |ui| explain(ui, name, roll));
}

/// The four degrees on one line, in the order of the [`bar`].
pub(crate) fn legend(ui: &mut Ui, odds: DegreeOdds) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(space::TINY, 2.0);
            for (degree, chance) in odds.iter() {
                swatch(ui, palette(ui).degree(degree));
                ui.add(
                    egui::Label::new(text::small(format!("{degree} {}", percent(chance, 0))))
                        .extend(),
                );
                ui.add_space(space::TINY);
            }
        });
    });
}

/// Whether a chance gets the good colour.
pub(crate) fn is_likely(chance: f64) -> bool {
    chance >= 0.5
}

/// Fades figures that are being worked out again.
pub(crate) fn stale_unless<R>(
    ui: &mut Ui,
    is_fresh: bool,
    figures: impl FnOnce(&mut Ui) -> R,
) -> R {
    let faded = ui.scope(|ui| {
        ui.multiply_opacity(if is_fresh { 1.0 } else { 0.45 });
        figures(ui)
    });
    faded.inner
}
