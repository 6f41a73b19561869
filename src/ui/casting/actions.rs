//! Buttons that know their odds, and are grey with a reason when the rules refuse them.

use egui::{Response, Ui};

use super::Panel;
use crate::{
    campaign::Play,
    rules::{
        casting::{Action, Caster, Forecast},
        words::percent,
    },
    ui::{
        sheets::Seat,
        theme::palette,
        widgets::{button, layout, odds, text},
    },
};

pub(super) type Outlook = Result<Forecast, String>;

pub(in crate::ui) fn action_button(
    ui: &mut Ui,
    seat: &mut Seat<'_, '_>,
    caster: &Caster,
    label: &str,
    action: Action,
) -> bool {
    forecast_button(ui, seat, label, &caster.forecast(&action), action)
}

fn forecast_button(
    ui: &mut Ui,
    seat: &mut Seat<'_, '_>,
    label: &str,
    outlook: &Outlook,
    action: Action,
) -> bool {
    let add = |ui: &mut Ui| {
        ui.add(egui::Button::new(label).wrap_mode(egui::TextWrapMode::Extend))
            .accessible_name(action.title())
    };
    let is_clicked = explained(button::unless(ui, outlook.as_ref().err(), add), outlook).clicked();
    if is_clicked {
        seat.desk.play(Play::Act(seat.performer.id.clone(), action));
    }
    is_clicked
}

fn explained(response: Response, outlook: &Outlook) -> Response {
    match outlook {
        Ok(forecast) if !forecast.outcomes.is_empty() => {
            text::explained(response, |ui| details(ui, forecast))
        }
        _ => response,
    }
}

/// Every outcome with its chance, best first.
pub(super) fn details(ui: &mut Ui, forecast: &Forecast) {
    if !forecast.roll.is_empty() {
        ui.label(text::bold(&forecast.roll));
    }
    ui.spacing_mut().interact_size.y = 0.0;
    for outcome in forecast.distinct().rev() {
        ui.horizontal_top(|ui| {
            if forecast.is_uncertain() {
                ui.add_sized(
                    [46.0, 14.0],
                    egui::Label::new(
                        text::bold(percent(outcome.chance, 1))
                            .size(12.0)
                            .color(palette(ui).verdict(outcome.degree.succeeded())),
                    ),
                );
            }
            text::wrapped(ui, text::small(&outcome.text));
        });
    }
    forecast
        .risks
        .iter()
        .chain(&forecast.warning)
        .for_each(|risk| drop(text::wrapped(ui, text::note(risk))));
}

/// The line under a button that says the worst that it can do.
pub(super) fn worst(outlook: &Outlook) -> Option<String> {
    let forecast = outlook.as_ref().ok()?;
    let worst = forecast.worst()?;
    let warning =
        forecast.warning.as_ref().map(|warning| format!(" {warning}")).unwrap_or_default();
    Some(format!("At worst ({}): {}{warning}", percent(worst.chance, 0), worst.text))
}

impl Panel<'_, '_, '_> {
    pub(super) fn button(&mut self, ui: &mut Ui, label: &str, action: Action) -> bool {
        action_button(ui, self.seat, self.caster, label, action)
    }

    /// From the right: the button, the chance of success and the bar of all outcomes.
    pub(super) fn button_with_odds(
        &mut self,
        ui: &mut Ui,
        label: &str,
        outlook: &Outlook,
        action: Action,
    ) -> bool {
        let is_clicked = forecast_button(ui, self.seat, label, outlook, action);
        if let Some(forecast) = outlook.as_ref().ok().filter(|forecast| forecast.is_uncertain()) {
            let chance = egui::Label::new(text::note(percent(forecast.success(), 0)));
            explained(ui.add_sized([30.0, 16.0], chance), outlook);
            explained(odds::bar(ui, forecast.odds(), 44.0), outlook);
        }
        is_clicked
    }

    /// A named action on a line of its own.
    pub(super) fn action_row(&mut self, ui: &mut Ui, name: &str, label: &str, action: Action) {
        let outlook = self.caster.forecast(&action);
        layout::ends(
            ui,
            |ui| ui.label(name),
            |ui| self.button_with_odds(ui, label, &outlook, action),
        );
    }
}
