//! Buttons that know their odds, and are grey with a reason when the rules refuse them.

use egui::{Align, Atom, Button, Layout, Response, Ui, vec2};

use super::{OpenSheet, Panel};
use crate::{
    campaign::Procedure,
    rules::{
        casting::{CastOdds, Caster, CasterAction},
        character::Activity,
        dice::Adjustment,
        encounter::Move,
        words::percent,
    },
    ui::{
        rolling,
        theme::palette,
        widgets::{button, dialog, layout, text},
    },
};

/// So that the odds of neighbouring lines stand in columns.
const BUTTON_WIDTH: f32 = 76.0;
const CAST_WIDTH: f32 = 46.0;
const CHANCE_WIDTH: f32 = 36.0;
const VERB_WIDTH: f32 = 34.0;
const MISHAP_WIDTH: f32 = 96.0;

type OddsOrRefusal = Result<CastOdds, String>;

/// Rest, with what the night may bring to a caster.
pub(in crate::ui) fn rest_button(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, caster: &Caster) {
    let odds = open_sheet.refusal(&Activity::Rest).map_or_else(|| caster.rest_odds(), Err);
    let button = plain_button(ui, "Rest", &Activity::Rest.title(), &odds);
    if explained(button, &odds, false).clicked() {
        open_sheet.undergo(Activity::Rest);
    }
}

fn plain_button(ui: &mut Ui, label: &str, name: &str, odds: &OddsOrRefusal) -> Response {
    button::unless(ui, odds.as_ref().err(), |ui| {
        let label = (Atom::grow(), label, Atom::grow());
        let button = Button::new(label).gap(0.0).min_size(ui.spacing().interact_size);
        ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).accessible_name(name)
    })
}

fn explained(response: Response, odds: &OddsOrRefusal, is_adjustable: bool) -> Response {
    match odds {
        Ok(odds) if !odds.outcomes.is_empty() => text::explained(response, |ui| {
            details(ui, odds);
            if is_adjustable {
                ui.label(text::note("Right-click, or hold Shift, for a modifier or fortune."));
            }
        }),
        _ => response,
    }
}

/// Every outcome with its chance, best first.
pub(in crate::ui) fn details(ui: &mut Ui, cast_odds: &CastOdds) {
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

/// Text at the right of a cell that keeps its `width`.
fn cell(ui: &mut Ui, width: f32, words: egui::RichText) -> Response {
    let size = vec2(width, layout::ROW_HEIGHT);
    let shown = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(egui::Label::new(words).extend())
    });
    shown.inner
}

impl Panel<'_, '_, '_> {
    pub(super) fn act(&mut self, action: CasterAction) {
        self.act_with(action, None);
    }

    /// A spell goes on to its attack, its damage and its targets.
    fn act_with(&mut self, action: CasterAction, adjustment: Option<Adjustment>) {
        let (who, app) = (self.open_sheet.who(), &mut self.open_sheet.app);
        match (action, adjustment) {
            (CasterAction::Cast(cast), _) => {
                app.make_move(&who, Move::Cast(cast), adjustment.unwrap_or_default())
            }
            (action, Some(adjustment)) => {
                app.play(Procedure::Casting(who, action.adjusted(adjustment)))
            }
            (action, None) => app.play(Procedure::Casting(who, action)),
        }
    }

    /// Says whether it was pressed.
    pub(super) fn button(&mut self, ui: &mut Ui, label: &str, action: &CasterAction) -> bool {
        self.odds_button(ui, label, action, &self.caster.cast_odds(action))
    }

    fn odds_button(
        &mut self,
        ui: &mut Ui,
        label: &str,
        action: &CasterAction,
        odds: &OddsOrRefusal,
    ) -> bool {
        let name = match action {
            CasterAction::Cast(cast) if cast.other_dice => format!("{}, {label}", action.title()),
            _ => action.title(),
        };
        let has_a_d20 = odds.as_ref().is_ok_and(|odds| odds.dc.is_some());
        let button = explained(plain_button(ui, label, &name, odds), odds, has_a_d20);
        let is_shifted = button.clicked() && ui.input(|input| input.modifiers.shift);
        let adjusts = has_a_d20 && (button.secondary_clicked() || is_shifted);
        if !adjusts && !button.clicked() {
            return false;
        }
        if adjusts {
            self.drafts.adjusting = Some((action.clone(), Adjustment::default()));
        } else {
            self.act(action.clone());
        }
        true
    }

    /// From the right: the button, the chance that it works, and what may go wrong.
    pub(super) fn spell_button(&mut self, ui: &mut Ui, label: &str, action: &CasterAction) {
        let odds = self.caster.cast_odds(action);
        let (width, verb) = match action {
            CasterAction::Cast(_) => (CAST_WIDTH, "cast"),
            _ => (BUTTON_WIDTH, "works"),
        };
        ui.spacing_mut().interact_size.x = width;
        self.odds_button(ui, label, action, &odds);
        ui.spacing_mut().interact_size.x = 0.0;
        let Some(at_stake) = odds.as_ref().ok().filter(|odds| odds.has_stakes()) else {
            return;
        };
        explained(
            cell(ui, CHANCE_WIDTH, text::bold(percent(at_stake.works(), 0)).size(13.0)),
            &odds,
            false,
        );
        cell(ui, VERB_WIDTH, text::note(verb));
        let mishap =
            at_stake.mishap.map(|mishap| format!("{} {}", mishap.name, percent(mishap.chance, 0)));
        let mishap = text::note(mishap.unwrap_or_default());
        let mishap = if at_stake.danger.is_some() { mishap.color(palette(ui).bad) } else { mishap };
        explained(cell(ui, MISHAP_WIDTH, mishap), &odds, false);
    }

    /// A named action on a line of its own, with its chance. Says whether it was pressed.
    pub(super) fn action_row(
        &mut self,
        ui: &mut Ui,
        name: &str,
        label: &str,
        action: &CasterAction,
    ) -> bool {
        let odds = self.caster.cast_odds(action);
        let button = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.x = BUTTON_WIDTH;
            let is_pressed = self.odds_button(ui, label, action, &odds);
            if let Some(uncertain) = odds.as_ref().ok().filter(|odds| odds.is_uncertain()) {
                explained(ui.label(text::note(percent(uncertain.success(), 0))), &odds, false);
            }
            is_pressed
        };
        layout::ends(ui, |ui| ui.label(name), button).1
    }

    /// [`Self::action_row`], with the worst that it can do under it.
    pub(super) fn risky_row(
        &mut self,
        ui: &mut Ui,
        name: &str,
        label: &str,
        action: &CasterAction,
    ) {
        self.action_row(ui, name, label, action);
        if let Some(worst) = self.caster.cast_odds(action).ok().and_then(|odds| odds.worst()) {
            text::wrapped(
                ui,
                text::note(format!("At worst ({}): {}", percent(worst.chance, 0), worst.text)),
            );
        }
    }

    pub(super) fn adjustment_dialog(&mut self, ui: &Ui) {
        let Some((action, mut adjustment)) = self.drafts.adjusting.take() else { return };
        let form = |ui: &mut Ui| {
            rolling::adjustment_form(ui, &mut adjustment);
            ui.separator();
            match self.caster.cast_odds(&action.clone().adjusted(adjustment)) {
                Ok(odds) => details(ui, &odds),
                Err(refusal) => layout::error(ui, refusal),
            }
        };
        let mut is_rolled = false;
        let is_open = dialog::show(ui, &action.title(), 380.0, form, |ui, ()| {
            is_rolled = dialog::confirm(ui, "Roll");
            button::item(ui, "Cancel");
        });
        if is_rolled {
            self.act_with(action, Some(adjustment));
        } else if is_open {
            self.drafts.adjusting = Some((action, adjustment));
        }
    }
}
