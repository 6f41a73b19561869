//! Inputs for the values that only a sheet has. Those for a row are laid out from the right.

use egui::Ui;

use crate::{
    rules::{Bonus, Keyword, Ranged, Rank, character::Proficiency},
    ui::{
        theme::palette,
        widgets::{field, text},
    },
};

/// A tick box, and a number while it is ticked, which starts as `initial`.
pub(super) fn optional<const MIN: i32, const MAX: i32>(
    ui: &mut Ui,
    label: &str,
    name: &str,
    value: &mut Option<Ranged<MIN, MAX>>,
    initial: Ranged<MIN, MAX>,
) {
    let mut is_on = value.is_some();
    if ui.checkbox(&mut is_on, text::note(label)).accessible_name(format!("Use {name}")).changed() {
        *value = is_on.then_some(initial);
    }
    if let Some(number) = value {
        field::number(ui, name, number);
    }
}

/// `total` is where a fixed total starts from.
pub(super) fn proficiency_row(ui: &mut Ui, name: &str, proficiency: &mut Proficiency, total: i32) {
    optional(
        ui,
        "Fixed",
        &format!("{name} fixed modifier"),
        &mut proficiency.fixed,
        Bonus::new(total),
    );
    if proficiency.fixed.is_some() {
        return;
    }
    field::modifier(ui, &format!("{name} item bonus"), &mut proficiency.item)
        .on_hover_text("Item bonus");
    let spacing = ui.spacing().clone();
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 0.0);
    for &rank in Rank::ALL.iter().rev() {
        let (initial, is_on) = (rank.label()[..1].to_uppercase(), rank == proficiency.rank);
        let initial = (
            egui::Atom::grow(),
            if is_on { text::bold(initial) } else { text::muted(initial) },
            egui::Atom::grow(),
        );
        let button =
            egui::Button::new(initial).gap(0.0).selected(is_on).min_size(egui::vec2(24.0, 0.0));
        if ui
            .add(button)
            .accessible_name(format!("{name} {rank}"))
            .on_hover_text(rank.label())
            .clicked()
        {
            proficiency.rank = rank;
        }
    }
    *ui.spacing_mut() = spacing;
}

/// Dice, or nothing. While what is typed cannot be read, it says why and `value` stays.
pub(super) fn formula<T>(ui: &mut Ui, name: &str, value: &mut Option<T>)
where
    T: std::str::FromStr<Err = String> + ToString,
{
    let id = ui.make_persistent_id(name);
    let saved = || value.as_ref().map(T::to_string).unwrap_or_default();
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(saved);
    let entry = ui
        .add(field::line_edit(&mut typed).id(id.with("entry")).hint_text("none"))
        .accessible_name(name);
    match (!typed.trim().is_empty()).then(|| typed.parse::<T>()).transpose() {
        Ok(dice) if entry.changed() => *value = dice,
        Ok(_) => {}
        Err(mistake) => drop(text::wrapped(ui, text::small(mistake).color(palette(ui).bad))),
    }
    if entry.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
}

pub(super) fn lines(ui: &mut Ui, name: &str, entries: &mut Vec<String>) {
    let mut text = entries.join("\n");
    if field::paragraph(ui, name, &mut text).changed() {
        *entries = text.split('\n').filter(|_| !text.is_empty()).map(String::from).collect();
    }
}
