//! What each spell level costs in Hit Points, and Life Drain.

use egui::{Grid, Ui};

use super::Panel;
use crate::{
    rules::{
        Degree, Keyword,
        casting::{System, Track},
        character::SpellLevel,
    },
    ui::widgets::{layout, text},
};

/// Best first.
const DEGREES: [&str; 4] = ["Critical", "Success", "Failure", "Blast"];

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
        layout::section(ui, &format!("HP paid, by the {skill} check"));
        let levels = || (1..=caster.highest_level().get()).map(SpellLevel::new);
        let grid = Grid::new("costs").min_col_width(12.0).min_row_height(0.0).spacing([6.0, 2.0]);
        grid.show(ui, |ui| {
            ui.label(text::note("Level"));
            for level in levels() {
                ui.label(text::bold(level).size(12.0));
            }
            for (degree, name) in Degree::ALL.iter().rev().zip(DEGREES) {
                ui.end_row();
                ui.label(text::note(name));
                for level in levels() {
                    ui.label(text::small(caster.sorcery_cost(level, *degree)));
                }
            }
        });
        self.known_spells(ui, System::Sorcerer);
    }
}
