//! Numbers that roll when they are clicked.

use egui::{Button, Response, Ui, WidgetText, vec2};

use super::{RollOptions, Rolling};
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId, Modifiers,
        dice::{Attempt, Damage},
        words::Signed,
    },
    ui::{
        AppHandle,
        theme::palette,
        widgets::{button, odds, text},
    },
};

fn die_button(ui: &mut Ui, label: WidgetText) -> Response {
    let paper = palette(ui).paper;
    let usual = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.weak_bg_fill, paper);
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(5.0, 2.0));
    let button = Button::new((egui::Atom::grow(), label, egui::Atom::grow())).gap(0.0);
    let response = ui.add(button.min_size(vec2(ui.available_width().clamp(34.0, 52.0), 22.0)));
    ui.spacing_mut().button_padding = padding;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = usual;
    response
}

/// The number on a check's button.
#[derive(Clone, Copy)]
pub(in crate::ui) struct ShownTotal<'a> {
    pub(in crate::ui) total: i32,
    /// From its usual value.
    pub(in crate::ui) change: i32,
    /// Why it may be wrong.
    pub(in crate::ui) caveat: Option<&'a str>,
}

pub(in crate::ui) fn check_button(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    attempt: Attempt,
    ShownTotal { total: shown, change, caveat }: ShownTotal<'_>,
) {
    let total = Signed(attempt.modifiers.total());
    let label = text::bold(format!("{}{}", Signed(shown), if caveat.is_some() { "?" } else { "" }));
    let label = text::changed(ui, label, change);
    let add = |ui: &mut Ui| {
        die_button(ui, label).accessible_name(format!("Roll {} {total}", attempt.name))
    };
    let response = button::unless(ui, app.campaign.may_roll(who).err(), add);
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

/// Damage or healing to roll, and how to show it.
pub(in crate::ui) struct DamageButton<'a> {
    /// Of the roll, in the log.
    pub(in crate::ui) name: String,
    pub(in crate::ui) label: &'a str,
    pub(in crate::ui) dice: Damage,
    /// What is added to the dice.
    pub(in crate::ui) sources: Modifiers,
    /// Above 0 if something has raised it, and below if something has lowered it.
    pub(in crate::ui) change: i32,
}

impl DamageButton<'_> {
    pub(in crate::ui) fn show(self, ui: &mut Ui, app: &mut AppHandle<'_>, who: &CreatureId) {
        const LONGEST_LABEL: usize = 24;
        let Self { name, label, dice, sources, change } = self;
        let label = if label.chars().count() > LONGEST_LABEL { "Damage" } else { label };
        let label = text::changed(ui, text::bold(label).size(13.0), change);
        let add = |ui: &mut Ui| die_button(ui, label).accessible_name(format!("Roll {name}"));
        let response =
            text::explained(button::unless(ui, app.campaign.may_roll(who).err(), add), |ui| {
                ui.label(format!("{name}: {dice}"));
                odds::sources(ui, &sources);
            });
        if response.clicked() {
            app.play(Procedure::Damage(who.clone(), name, dice));
        }
    }
}
