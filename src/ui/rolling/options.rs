//! The second way to roll a check: first a DC, a one-off modifier, or fortune.

use egui::Ui;

use super::Rolling;
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId, Ranged,
        dice::{Adjustment, Attempt, Luck},
        words::Signed,
    },
    ui::{
        AppHandle,
        widgets::{button, dialog, field, layout, odds, text},
    },
};

pub(crate) struct RollOptions {
    who: CreatureId,
    attempt: Attempt,
    dc: String,
    adjustment: Adjustment,
}

impl RollOptions {
    pub(super) fn new(who: CreatureId, attempt: Attempt) -> Self {
        let dc = attempt.dc.map(|dc| dc.to_string()).unwrap_or_default();
        let adjustment = Adjustment { luck: attempt.luck, ..Adjustment::default() };
        Self { who, attempt, dc, adjustment }
    }

    fn attempt(&self) -> Result<Attempt, &'static str> {
        let typed = || self.dc.trim().parse().ok().and_then(Ranged::<0, 999>::checked);
        let dc = match self.dc.trim() {
            "" => None,
            _ => Some(typed().ok_or("A DC is a whole number from 0 to 999.")?.get()),
        };
        Ok(self.adjustment.apply(Attempt { dc, ..self.attempt.clone() }))
    }

    pub(super) fn show(mut self, ui: &Ui, app: &mut AppHandle<'_>) {
        let (title, mut chosen) = (format!("Roll {}", self.attempt.name), None);
        let is_open = dialog::show(
            ui,
            &title,
            340.0,
            |ui| self.form(ui),
            |ui, attempt| {
                if dialog::confirm_unless(ui, attempt.as_ref().err(), "Roll") {
                    chosen = attempt.ok();
                }
                button::item(ui, "Cancel");
            },
        );
        match chosen {
            Some(attempt) => app.play(Procedure::Check(self.who, attempt)),
            None => app.selection.rolling = is_open.then_some(Rolling::RollOptions(self)),
        }
    }

    fn form(&mut self, ui: &mut Ui) -> Result<Attempt, String> {
        layout::form_row(ui, "DC", |ui| {
            let dc = ui.add(field::line_edit(&mut self.dc).hint_text("none").desired_width(56.0));
            dialog::focus_on_opening(&dc);
            dc.accessible_name("DC");
        });
        adjustment_form(ui, &mut self.adjustment);
        ui.separator();
        let attempt = self.attempt().inspect_err(|mistake| layout::error(ui, mistake))?;
        ui.label(text::bold(format!("d20 {}", Signed(attempt.modifiers.total()))));
        if let Some(chances) = attempt.odds() {
            odds::table(ui, chances);
        }
        Ok(attempt)
    }
}

pub(in crate::ui) fn adjustment_form(ui: &mut Ui, adjustment: &mut Adjustment) {
    layout::form_row(ui, "Modifier, this once", |ui| {
        field::keyword(ui, "Type of modifier", &mut adjustment.kind);
        field::modifier(ui, "One-off modifier", &mut adjustment.value);
    });
    let ways = [Luck::Plain, Luck::Fortune, Luck::Misfortune].map(|luck| (luck, luck));
    field::segments(ui, &mut adjustment.luck, ways);
}
