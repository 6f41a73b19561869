//! Creep towards its limit, the curse's Malignancy, and the player's own Mystery.

use egui::Ui;

use super::{
    Panel, SystemUi,
    consequence_form::{self, Span},
    tracks::{threshold, writing},
};
use crate::{
    rules::Ranged,
    rules::casting::{
        CasterAction,
        oracle::{self, OracleAction},
    },
    ui::widgets::{button, field, inputs, layout, text},
};

pub(super) const UI: SystemUi = SystemUi { panel: |panel, ui| panel.oracle(ui), ..SystemUi::PLAIN };

impl Panel<'_, '_, '_> {
    fn oracle(&mut self, ui: &mut Ui) {
        let (caster, stats) = (self.caster, self.caster.creature().stats());
        let (mystery, limit) = (&caster.casting().oracle.mystery, caster.creep_limit());
        self.gauge(ui, oracle::CREEP, limit + 1, &[limit]);
        text::wrapped(ui, text::note(caster.creep_rule()));
        self.gauge(ui, oracle::MALIGNANCY, oracle::MALIGNANCY.max(), &[]);
        for (level, effect) in
            (1..).zip(&mystery.malignancy).filter(|(_, effect)| !effect.is_blank())
        {
            threshold(ui, level, &effect.to_string(), caster.track(oracle::MALIGNANCY));
        }
        self.risky_row(
            ui,
            "Ritual of Cleansing",
            "Cleanse",
            &CasterAction::Oracle(OracleAction::Cleanse),
        );
        ui.separator();
        button::fold(ui, "The Mystery", |ui| {
            let own_limit = |limit: &mut _| {
                layout::form_row(ui, "Creep limit", |ui| {
                    inputs::optional(
                        ui,
                        "Override",
                        "Creep limit",
                        limit,
                        Ranged::new(caster.creep_limit()),
                    )
                })
            };
            self.open_sheet.sheet_form(
                "Change the Creep limit",
                &caster.casting().oracle.creep_limit,
                |sheet| &mut sheet.casting.oracle.creep_limit,
                own_limit,
            );
            self.open_sheet.sheet_form(
                "Edit the Mystery",
                mystery,
                |sheet| &mut sheet.casting.oracle.mystery,
                |mystery| {
                    layout::captioned(ui, "Name", |ui| {
                        field::line(ui, "Name of the Mystery", &mut mystery.name)
                    });
                    for (level, effect) in (1..).zip(&mut mystery.malignancy) {
                        let caption = format!("At Malignancy {level}");
                        consequence_form::show(ui, &caption, effect, Span::Standing, stats);
                    }
                    let catastrophe = &mut mystery.catastrophe;
                    consequence_form::show(
                        ui,
                        "Its Catastrophe",
                        catastrophe,
                        Span::Passing,
                        stats,
                    );
                    writing(ui, "Its Ritual of Cleansing", &mut mystery.cleansing);
                },
            );
        });
    }
}
