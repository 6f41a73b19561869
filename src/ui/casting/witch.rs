//! The familiar, the patron's Attention and what it may cost tonight, and Superstitions.

use egui::Ui;

use super::{
    Panel, SystemUi,
    actions::details,
    consequence_form::{self, Span},
    tracks::BESIDE_A_FIELD,
};
use crate::{
    rules::{
        casting::{
            CasterAction,
            witch::{self, Superstition, WitchAction},
        },
        character::{Consequence, Stats},
    },
    ui::{
        theme::space,
        widgets::{
            Icon, button, field, layout,
            text::{self, Tone},
        },
    },
};

const ATTENTION_SHOWN: i32 = 20;

pub(super) const UI: SystemUi = SystemUi { panel: |panel, ui| panel.witch(ui), ..SystemUi::PLAIN };

impl Panel<'_, '_, '_> {
    fn witch(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let witch = &caster.casting().witch;
        self.gauge(ui, witch::ATTENTION, ATTENTION_SHOWN, &[]);
        for (place, geas) in witch.geasa.iter().enumerate() {
            layout::callout(ui, Tone::Bad, |ui| {
                layout::ends(
                    ui,
                    |ui| ui.label(text::bold("Geas")),
                    |ui| {
                        self.button(ui, "End it", &CasterAction::Witch(WitchAction::EndGeas(place)))
                    },
                );
                text::wrapped(ui, geas.to_string());
            });
        }
        layout::ends(ui, |ui| ui.label(&witch.familiar), |ui| self.flag(ui, witch::FAMILIAR_AWAY));

        layout::ruled_section(ui, "Superstitions");
        if witch.superstitions.is_empty() {
            text::wrapped(ui, text::note("None yet. Write some below."));
        }
        for (place, kept) in witch.superstitions.iter().enumerate() {
            self.action_row(
                ui,
                &kept.name,
                &format!("Keep: −{}", kept.removes),
                &CasterAction::Witch(WitchAction::Superstition(place)),
            );
        }
        if let Ok(tonight) = caster.rest_odds() {
            ui.add_space(space::TINY);
            layout::callout(ui, Tone::Plain, |ui| {
                ui.label(text::eyebrow("At the next rest"));
                details(ui, &tonight);
            });
        }
        button::fold(ui, "Edit the familiar, Superstitions and geasa", |ui| {
            self.open_sheet.sheet_form(
                "Edit the witch",
                witch,
                |sheet| &mut sheet.casting.witch,
                |witch| {
                    layout::captioned(ui, "Familiar", |ui| {
                        field::line(ui, "Familiar", &mut witch.familiar)
                    });
                    superstitions(ui, &mut witch.superstitions);
                    geasa(ui, &mut witch.geasa, caster.creature().stats());
                },
            );
        });
    }
}

fn superstitions(ui: &mut Ui, all: &mut Vec<Superstition>) {
    all.retain_mut(|Superstition { name, removes }| {
        let remove = ui.horizontal(|ui| {
            ui.add(field::line_edit(name).desired_width(ui.available_width() - BESIDE_A_FIELD))
                .accessible_name("Superstition");
            field::number(ui, "Attention removed", removes)
                .on_hover_text("The Attention that it removes");
            button::icon(ui, Icon::DELETE, "Remove the Superstition")
        });
        !remove.inner.clicked()
    });
    if ui.button("Add a Superstition").clicked() {
        all.push(Superstition { name: "New Superstition".into(), ..Superstition::default() });
    }
}

fn geasa(ui: &mut Ui, all: &mut Vec<Consequence>, stats: Stats<'_>) {
    for (place, geas) in all.iter_mut().enumerate() {
        ui.push_id(place, |ui| consequence_form::show(ui, "Geas", geas, Span::Standing, stats));
    }
    if ui.button("Add a geas").clicked() {
        all.push(Consequence::default());
    }
}
