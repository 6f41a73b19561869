//! What each spell level costs in Hit Points, and Life Drain.

use egui::{Grid, Ui};

use super::{Panel, SystemUi};
use crate::{
    rules::{Degree, Keyword, casting::sorcerer},
    ui::widgets::{layout, text},
};

/// The degrees go best first.
const HEADINGS: [&str; 5] = ["Level", "Critical", "Success", "Failure", "Blast"];

pub(super) const UI: SystemUi =
    SystemUi { panel: |panel, ui| panel.sorcerer(ui), ..SystemUi::PLAIN };

impl Panel<'_, '_, '_> {
    fn sorcerer(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let (stats, drain) = (caster.creature().stats(), caster.track(sorcerer::LIFE_DRAIN));
        self.gauge(ui, sorcerer::LIFE_DRAIN, stats.max_hp() + drain, &[]);
        text::wrapped(ui, text::note(sorcerer::LIFE_DRAIN_RULE));
        let skill = stats.sheet.build.tradition.skill();
        layout::section(ui, &format!("HP paid, by the {skill} check"));
        let grid = Grid::new("costs").min_col_width(12.0).min_row_height(0.0).spacing([10.0, 2.0]);
        grid.show(ui, |ui| {
            for heading in HEADINGS {
                ui.label(text::note(heading));
            }
            for level in caster.levels_in_reach() {
                ui.end_row();
                ui.label(text::bold(level).size(12.0));
                for &degree in Degree::ALL.iter().rev() {
                    ui.label(text::small(caster.sorcery_cost(level, degree)));
                }
            }
        });
    }
}
