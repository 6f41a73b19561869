//! Buttons that know their odds, and are grey with a reason when the rules refuse them.

use egui::{Atom, Button, Response, Ui};

use super::Panel;
use crate::{
    campaign::Procedure,
    rules::{
        casting::{Action, CastOdds, Caster},
        character::Activity,
        words::percent,
    },
    ui::{
        open_sheet::OpenSheet,
        theme::palette,
        widgets::{button, layout, odds, text},
    },
};

const ROW_BUTTON_WIDTH: f32 = 84.0;
/// With less of its row left, the bar gives way to the name.
const ROOM_FOR_A_BAR: f32 = 200.0;

pub(super) type ActionOdds = Result<CastOdds, String>;

/// Rest, with what the night may bring to a caster.
pub(in crate::ui) fn rest_button(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, caster: &Caster) {
    let rest = Procedure::Undergo(open_sheet.performer.id.clone(), Activity::Rest);
    odds_button(ui, open_sheet, "Rest", &caster.rest_odds(), rest);
}

fn odds_button(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    label: &str,
    outlook: &ActionOdds,
    procedure: Procedure,
) -> bool {
    let add = |ui: &mut Ui| {
        let label = (Atom::grow(), label, Atom::grow());
        let button = Button::new(label).gap(0.0).min_size(ui.spacing().interact_size);
        ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).accessible_name(procedure.title())
    };
    let is_clicked = explained(button::unless(ui, outlook.as_ref().err(), add), outlook).clicked();
    if is_clicked {
        open_sheet.app.play(procedure);
    }
    is_clicked
}

fn explained(response: Response, outlook: &ActionOdds) -> Response {
    match outlook {
        Ok(cast_odds) if !cast_odds.outcomes.is_empty() => {
            text::explained(response, |ui| details(ui, cast_odds))
        }
        _ => response,
    }
}

/// Every outcome with its chance, best first.
pub(super) fn details(ui: &mut Ui, cast_odds: &CastOdds) {
    if !cast_odds.roll.is_empty() {
        ui.label(text::bold(&cast_odds.roll));
    }
    ui.spacing_mut().interact_size.y = 0.0;
    for outcome in cast_odds.distinct().rev() {
        ui.horizontal_top(|ui| {
            if cast_odds.is_uncertain() {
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
    for risk in &cast_odds.risks {
        text::wrapped(ui, text::note(risk));
    }
    if let Some(danger) = &cast_odds.danger {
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
    pub(super) fn of(outlook: &ActionOdds) -> Option<Self> {
        let cast_odds = outlook.as_ref().ok()?;
        let worst = cast_odds.worst();
        let worst = worst.map(|it| format!("At worst ({}): {}", percent(it.chance, 0), it.text));
        let danger = cast_odds.danger.as_ref().map(ToString::to_string);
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
        let (outlook, id) = (self.caster.cast_odds(&action), self.open_sheet.performer.id.clone());
        odds_button(ui, self.open_sheet, label, &outlook, Procedure::Act(id, action))
    }

    /// From the right: the button, the chance of success and the bar of all outcomes.
    pub(super) fn button_with_odds(
        &mut self,
        ui: &mut Ui,
        label: &str,
        outlook: &ActionOdds,
        action: Action,
    ) -> bool {
        let procedure = Procedure::Act(self.open_sheet.performer.id.clone(), action);
        let is_clicked = odds_button(ui, self.open_sheet, label, outlook, procedure);
        if let Some(cast_odds) = outlook.as_ref().ok().filter(|cast_odds| cast_odds.is_uncertain())
        {
            let chance = egui::Label::new(text::note(percent(cast_odds.success(), 0)));
            explained(ui.add_sized([30.0, 16.0], chance), outlook);
            if ui.available_width() >= ROOM_FOR_A_BAR {
                explained(odds::bar(ui, cast_odds.odds(), 44.0), outlook);
            }
        }
        is_clicked
    }

    /// A named action on a line of its own.
    pub(super) fn action_row(&mut self, ui: &mut Ui, name: &str, label: &str, action: Action) {
        self.row(ui, name, label, &self.caster.cast_odds(&action), action);
    }

    fn row(&mut self, ui: &mut Ui, name: &str, label: &str, outlook: &ActionOdds, action: Action) {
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
        let outlook = self.caster.cast_odds(&action);
        self.row(ui, name, label, &outlook, action);
        if let Some(stakes) = Stakes::of(&outlook) {
            stakes.show(ui);
        }
    }
}
