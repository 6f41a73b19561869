//! A sheet's conditions, with the effects that their menu offers.

use egui::Ui;

use super::{EffectEditor, OpenSheet};
use crate::{
    rules::{character::Activity, circus::Performer},
    ui::{
        AppHandle, creature,
        widgets::{Icon, button, layout},
    },
};

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    editor: &mut Option<EffectEditor>,
) {
    let OpenSheet { app, performer } = open_sheet;
    let who = (&performer.id).into();
    ui.horizontal_wrapped(|ui| {
        if performer.has_sheet {
            let effects =
                &mut |ui: &mut Ui, app: &mut AppHandle<'_>| add_effect(ui, app, performer, editor);
            creature::conditions_and(ui, app, (&who, &performer.creature), Some(effects));
        } else {
            creature::conditions_and(ui, app, (&who, &performer.creature), None);
        }
    });
}

fn add_effect(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    performer: &Performer,
    editor: &mut Option<EffectEditor>,
) {
    let (id, sheet) = (&performer.id, &performer.creature.sheet);
    layout::section(ui, "Effects");
    let effects = app.campaign.effects_to_offer(sheet);

    ui.spacing_mut().item_spacing.y = 2.0;
    layout::grid(ui, effects.len(), 200.0, |ui, index| {
        let effect = &effects[index];
        let (own, several) = layout::ends(
            ui,
            |ui| {
                button::as_entries(ui);
                ui.button(&effect.name).on_hover_text(effect.summary())
            },
            |ui| {
                button::icon(
                    ui,
                    Icon::PARTY,
                    &format!("Put {} on several, or change it", effect.name),
                )
            },
        );
        if own.clicked() {
            app.undergo(&id.into(), Activity::StartEffect(Box::new(effect.clone())));
            ui.close();
        } else if several.clicked() {
            *editor = Some(EffectEditor::new(effect, id));
            ui.close();
        }
    });

    if button::item(ui, "New effect…") {
        *editor = Some(EffectEditor::blank(id));
    }
}
