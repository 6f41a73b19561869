//! Inputs for the values that only a sheet has. Those for a row are laid out from the right.

use std::str::FromStr;

use egui::Ui;

use crate::{
    rules::{
        Bonus, Keyword, Ranged, Rank,
        character::{Defence, Defences, Proficiency},
        words::capitalised,
    },
    ui::{
        theme::palette,
        widgets::{Icon, button, field, layout, text},
    },
};

/// A tick box, and a number while it is ticked, which starts as `initial`.
pub(crate) fn optional<const MIN: i32, const MAX: i32>(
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
pub(crate) fn proficiency_row(ui: &mut Ui, name: &str, proficiency: &mut Proficiency, total: i32) {
    optional(
        ui,
        "Fixed",
        &format!("{name} fixed modifier"),
        &mut proficiency.fixed,
        Bonus::new(total),
    );
    if proficiency.fixed.is_none() {
        rank_and_item(ui, name, proficiency);
    }
}

/// [`proficiency_row`] for an AC or a DC, which is typed as a stat block gives it.
pub(crate) fn dc_row(ui: &mut Ui, name: &str, proficiency: &mut Proficiency, dc: i32) {
    let before = proficiency.dc().map(Ranged::<0, 99>::new);
    let mut fixed = before;
    optional(ui, "Fixed", &format!("fixed {name}"), &mut fixed, Ranged::new(dc));
    if fixed != before {
        proficiency.fixed = fixed.and_then(|dc| Proficiency::fixed_dc(dc.get()).fixed);
    }
    if fixed.is_none() {
        rank_and_item(ui, name, proficiency);
    }
}

fn rank_and_item(ui: &mut Ui, name: &str, proficiency: &mut Proficiency) {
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

/// A value typed as text. While what is typed cannot be read, it says why, and `value` is what it
/// was before the typing began.
pub(crate) fn parsed<T>(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    value: &mut T,
    write: impl FnOnce(&T) -> String,
    read: impl Fn(&str) -> Result<T, String>,
) {
    // Not by name, which may change as the thing that it belongs to is renamed.
    let id = ui.next_auto_id().with("typed");
    let (before, mut typed) = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| {
        let written = write(value);
        (written.clone(), written)
    });
    let entry = ui.add(field::line_edit(&mut typed).hint_text(hint)).accessible_name(name);
    let new = read(&typed).or_else(|mistake| {
        text::wrapped(ui, text::small(mistake).color(palette(ui).bad));
        read(&before)
    });
    if let Ok(new) = new
        && entry.changed()
    {
        *value = new;
    }
    if entry.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, (before, typed)));
    }
}

/// Dice, or nothing.
pub(crate) fn formula<T>(ui: &mut Ui, name: &str, value: &mut Option<T>)
where
    T: FromStr<Err = String> + ToString,
{
    let write = |dice: &Option<T>| dice.as_ref().map(T::to_string).unwrap_or_default();
    let read = |typed: &str| (!typed.trim().is_empty()).then(|| typed.parse()).transpose();
    parsed(ui, name, "none", value, write, read);
}

/// Words with commas between them.
pub(crate) fn commas(ui: &mut Ui, name: &str, hint: &str, words: &mut Vec<String>) {
    let read = |typed: &str| {
        Ok(typed
            .split(',')
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect())
    };
    parsed(ui, name, hint, words, |words| words.join(", "), read);
}

/// A `form` for each of `all`, which says whether that one stays.
pub(crate) fn rows<T>(
    ui: &mut Ui,
    kind: &str,
    all: &mut Vec<T>,
    mut form: impl FnMut(&mut Ui, &mut T) -> bool,
) {
    let mut places = 0..;
    all.retain_mut(|one| ui.push_id((kind, places.next()), |ui| form(ui, one)).inner);
}

pub(crate) fn defences(ui: &mut Ui, defences: &mut Defences) {
    layout::captioned(ui, "Immunities", |ui| {
        commas(ui, "Immunities", "such as poison, precision", &mut defences.immunities)
    });
    for (kind, all) in
        [("weakness", &mut defences.weaknesses), ("resistance", &mut defences.resistances)]
    {
        rows(ui, kind, all, |ui, defence| {
            let row = ui.horizontal_top(|ui| {
                layout::fixed_width(ui, 96.0, |ui| {
                    ui.label(format!("{} to", capitalised(kind)));
                });
                layout::fixed_width(ui, 110.0, |ui| {
                    drop(field::line(ui, &format!("What the {kind} is to"), &mut defence.to))
                });
                field::number(ui, &format!("Value of the {kind}"), &mut defence.value);
                layout::fixed_width(ui, (ui.available_width() - 36.0).max(40.0), |ui| {
                    commas(ui, &format!("Exceptions to the {kind}"), "except…", &mut defence.except)
                });
                button::icon(ui, Icon::DELETE, &format!("Remove the {kind}"))
            });
            !row.inner.clicked()
        });
    }
    ui.horizontal(|ui| {
        if ui.button("Add a weakness").clicked() {
            defences.weaknesses.push(Defence::new("fire", 5));
        }
        if ui.button("Add a resistance").clicked() {
            defences.resistances.push(Defence::new("physical", 5));
        }
    });
}
