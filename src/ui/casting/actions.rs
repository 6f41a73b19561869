//! Buttons that know their odds, and are grey with a reason when the rules refuse them.

use egui::{Atom, Button, Response, Ui};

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

const ROW_BUTTON_WIDTH: f32 = 84.0;
/// With less of its row left, the bar gives way to the name.
const ROOM_FOR_A_BAR: f32 = 200.0;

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
        let label = (Atom::grow(), label, Atom::grow());
        let button = Button::new(label).gap(0.0).min_size(ui.spacing().interact_size);
        ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).accessible_name(action.title())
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
    for risk in &forecast.risks {
        text::wrapped(ui, text::note(risk));
    }
    if let Some(danger) = &forecast.danger {
        text::wrapped(ui, text::alarm(ui, danger));
    }
}

/// The lines under a button that say the worst that it can do.
#[derive(PartialEq)]
pub(super) struct Stakes {
    worst: Option<String>,
    danger: Option<String>,
}

impl Stakes {
    /// `None` if nothing can go wrong.
    pub(super) fn of(outlook: &Outlook) -> Option<Self> {
        let forecast = outlook.as_ref().ok()?;
        let worst = forecast.worst();
        let worst = worst.map(|it| format!("At worst ({}): {}", percent(it.chance, 0), it.text));
        let danger = forecast.danger.as_ref().map(ToString::to_string);
        (worst.is_some() || danger.is_some()).then_some(Self { worst, danger })
    }

    pub(super) fn show(self, ui: &mut Ui) {
        if let Some(worst) = self.worst {
            text::wrapped(ui, text::note(worst));
        }
        if let Some(danger) = self.danger {
            text::wrapped(ui, text::alarm(ui, danger));
        }
    }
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
            if ui.available_width() >= ROOM_FOR_A_BAR {
                explained(odds::bar(ui, forecast.odds(), 44.0), outlook);
            }
        }
        is_clicked
    }

    /// A named action on a line of its own.
    pub(super) fn action_row(&mut self, ui: &mut Ui, name: &str, label: &str, action: Action) {
        self.row(ui, name, label, &self.caster.forecast(&action), action);
    }

    fn row(&mut self, ui: &mut Ui, name: &str, label: &str, outlook: &Outlook, action: Action) {
        layout::ends(
            ui,
            |ui| ui.label(name),
            |ui| {
                // So that the odds of neighbouring rows line up.
                ui.spacing_mut().interact_size.x = ROW_BUTTON_WIDTH;
                self.button_with_odds(ui, label, outlook, action)
            },
        );
    }

    /// [`Self::action_row`], with its stakes under it.
    pub(super) fn risky_row(&mut self, ui: &mut Ui, name: &str, label: &str, action: Action) {
        let outlook = self.caster.forecast(&action);
        self.row(ui, name, label, &outlook, action);
        if let Some(stakes) = Stakes::of(&outlook) {
            stakes.show(ui);
        }
    }
}
