//! The casting settings, for the Rules screen.

use egui::Ui;

use crate::{
    rules::casting::{CastingRules, Setting},
    ui::{
        AppHandle,
        widgets::{field, layout, text},
    },
};

pub(in crate::ui) fn house_rules(ui: &mut Ui, app: &mut AppHandle<'_>) {
    layout::ruled_heading(ui, "Casting");
    let form = |rules: &mut CastingRules| {
        for setting in Setting::all() {
            let mut is_on = rules.has(setting);
            layout::card(ui, |ui| {
                ui.label(text::bold(setting.question));
                field::segments(ui, &mut is_on, [false, true].into_iter().zip(setting.answers));
            });
            rules.set(setting, is_on);
        }
    };
    app.form("Change a house rule", &app.campaign.casting_rules, form, |campaign, rules| {
        campaign.casting_rules = rules;
    });
}
