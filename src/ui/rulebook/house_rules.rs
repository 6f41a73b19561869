//! The settings for what the table's text leaves open.

use egui::Ui;

use crate::{
    rules::{Keyword, circus::HouseRules},
    ui::{
        AppHandle,
        widgets::{field, layout, text},
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>) {
    text::wrapped(
        ui,
        text::muted("They are saved with the campaign. The first choice of each is the default."),
    );
    layout::ruled_heading(ui, "The circus");
    let form = |rules: &mut HouseRules| {
        setting(
            ui,
            "A trait’s skill",
            "What a check gets when one of the trick’s traits favours its skill.",
            &mut rules.trait_bonus,
        );
        setting(
            ui,
            "A trick’s result",
            "Which check speaks for the Opener and for the Big Number.",
            &mut rules.trick_result,
        );
        setting(
            ui,
            "The Build-up’s and the Finale’s bonus",
            "Whether a trick has to land to earn it.",
            &mut rules.act_bonus,
        );
        setting(
            ui,
            "A tie",
            "What the show counts as when Excitement ends level with Anticipation.",
            &mut rules.tie,
        );
        setting(
            ui,
            "The Ringmaster",
            "What a successful check gains, by the level of the trick presented.",
            &mut rules.ringmaster,
        );
    };
    app.form("Change a house rule", &app.campaign.circus_rules, form, |campaign, rules| {
        campaign.circus_rules = rules;
    });
    crate::ui::casting::house_rules(ui, app);
}

fn setting<K: Keyword>(ui: &mut Ui, name: &str, question: &str, value: &mut K) {
    layout::card(ui, |ui| {
        ui.label(text::bold(name));
        text::wrapped(ui, text::muted(question));
        field::segments(ui, value, field::keywords());
    });
}
