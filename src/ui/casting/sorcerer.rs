//! What each spell level costs in Hit Points, and Life Drain.

use egui::{Grid, Ui};

use super::Panel;
use crate::{
    rules::{
        Degree, Keyword,
        casting::{System, Track},
        character::SpellLevel,
    },
    ui::{theme::space, widgets::text},
};

const HEADINGS: [&str; 5] = ["Level", "Critical", "Success", "Failure", "Blast"];

impl Panel<'_, '_, '_> {
    pub(super) fn sorcerer(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let (stats, drain) = (caster.character.stats(), caster.track(Track::LifeDrain));
        self.gauge(ui, Track::LifeDrain, stats.max_hp() + drain, &[]);
        text::wrapped(
            ui,
            text::note("Only rest in a safe or pleasant place gives Life Drain back."),
        );
        let skill = stats.sheet.build.tradition.skill();
        text::wrapped(
            ui,
            format!("Spells are cast with {skill}, and paid for from {} HP:", stats.hp()),
        );
        Grid::new("costs")
            .min_col_width(40.0)
            .min_row_height(0.0)
            .spacing([space::MEDIUM, 2.0])
            .show(ui, |ui| {
                HEADINGS.iter().for_each(|heading| drop(ui.label(text::note(heading))));
                ui.end_row();
                for level in (1..=caster.highest_level().get()).map(SpellLevel::new) {
                    ui.label(text::bold(level).size(12.0));
                    Degree::ALL.iter().rev().for_each(|&degree| {
                        drop(ui.label(text::small(caster.sorcery_cost(level, degree))))
                    });
                    ui.end_row();
                }
            });
        self.known_spells(ui, System::Sorcerer);
    }
}
