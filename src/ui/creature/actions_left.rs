//! The pips that count a turn's actions.

use egui::Ui;

use crate::{
    rules::{CreatureId, Ranged, character::CombatTurn},
    ui::{
        AppHandle,
        widgets::{meter, text},
    },
};

pub(in crate::ui) fn actions_left(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    turn: CombatTurn,
) {
    if turn.actions.get() == 0 {
        let is_a_companion = who.owner().is_some();
        ui.label(text::note(if is_a_companion {
            "Two actions for its owner’s one"
        } else {
            "No actions"
        }));
    } else if let Some(left) = meter::pips(ui, "Actions left", turn.left.get(), turn.actions.get())
    {
        let turn = CombatTurn { left: Ranged::new(left), ..turn };
        app.edit_creature("Count an action", who, move |one| one.sheet.turn = Some(turn));
    }
}
