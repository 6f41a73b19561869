//! Numbers that roll when they are clicked.

use egui::{Button, Response, RichText, Ui, vec2};

use super::{RollOptions, Rolling};
use crate::{
    campaign::Procedure,
    rules::{
        circus::PerformerId,
        dice::{Attempt, Damage},
        words::Signed,
    },
    ui::{
        AppHandle,
        theme::palette,
        widgets::{odds, text},
    },
};

fn die_button(ui: &mut Ui, label: RichText) -> Response {
    let paper = palette(ui).paper;
    let usual = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.weak_bg_fill, paper);
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(6.0, 2.0));
    let button = Button::new((egui::Atom::grow(), label, egui::Atom::grow())).gap(0.0);
    let response = ui.add(button.min_size(vec2(44.0, 22.0)));
    ui.spacing_mut().button_padding = padding;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = usual;
    response
}

/// The modifier of `attempt`, in the type that `style` gives it. A `caveat` marks it as unsure.
pub(in crate::ui) fn check_button(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &PerformerId,
    attempt: Attempt,
    caveat: Option<&str>,
    style: fn(String) -> RichText,
) {
    let total = Signed(attempt.modifiers.total());
    let label = style(format!("{total}{}", if caveat.is_some() { "?" } else { "" }));
    let response = die_button(ui, label).accessible_name(format!("Roll {} {total}", attempt.name));
    let response = text::explained(response, |ui| {
        ui.label(text::bold(format!("{} {total}", attempt.name)));
        odds::sources(ui, &attempt.modifiers);
        if let Some(chances) = attempt.odds() {
            ui.separator();
            odds::table(ui, chances);
        }
        if let Some(caveat) = caveat {
            ui.label(text::small(format!("To confirm: {caveat}")));
        }
        ui.label(text::note("Right-click, or hold Shift, for a DC, a modifier or fortune."));
    });
    if response.secondary_clicked()
        || (response.clicked() && ui.input(|input| input.modifiers.shift))
    {
        app.selection.rolling = Some(Rolling::RollOptions(RollOptions::new(who.clone(), attempt)));
    } else if response.clicked() {
        app.play(Procedure::Check(who.clone(), attempt));
    }
}

pub(in crate::ui) fn damage_button(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &PerformerId,
    name: String,
    label: &str,
    dice: Damage,
) {
    const LONGEST_LABEL: usize = 22;
    let label = if label.chars().count() > LONGEST_LABEL { "Damage" } else { label };
    let response =
        die_button(ui, text::bold(label).size(13.0)).accessible_name(format!("Roll {name}"));
    if text::explained(response, |ui| drop(ui.label(format!("{name}: {dice}")))).clicked() {
        app.play(Procedure::Damage(who.clone(), name, dice));
    }
}
