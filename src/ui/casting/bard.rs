//! The pool as dice, Shame against its thresholds, the repertoire and its study.

use egui::{Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::{
    Panel, SystemUi,
    consequence_form::{self, Span},
    tracks::{BESIDE_A_FIELD, threshold},
};
use crate::{
    rules::{
        Ranged,
        casting::{
            CasterAction, SpellRef, System,
            bard::{self, BardAction},
        },
        words::count,
    },
    ui::{
        theme::{palette, space},
        widgets::{Icon, button, field, layout, rule, text},
    },
};

pub(super) const UI: SystemUi = SystemUi { panel: |panel, ui| panel.bard(ui), ..SystemUi::PLAIN };

impl Panel<'_, '_, '_> {
    fn bard(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let bard = &caster.casting().bard;
        let steps = caster.shame_steps();
        let limits @ [one, other] = steps.map(|(_, from)| from - 1);
        self.gauge(ui, bard::SHAME, one.max(other) + 2, &limits);
        for (effect, from) in steps {
            threshold(ui, from, effect, caster.track(bard::SHAME));
        }
        self.pool(ui);

        let (known, limit) =
            (caster.creature().sheet.spells_of(System::Bard).len(), caster.repertoire_limit());
        layout::ruled_section(ui, &format!("Repertoire: {known} of {limit}"));
        if known > limit {
            layout::warning(
                ui,
                format!("The repertoire is {} over its limit.", count(known - limit, "spell")),
            );
        }
        layout::ruled_section(ui, "Study");
        self.studies(ui);
        ui.separator();
        button::fold(ui, "Performance Specialization", |ui| {
            self.open_sheet.sheet_form(
                "Edit the Specialization",
                &bard.specialization,
                |sheet| &mut sheet.casting.bard.specialization,
                |written| {
                    layout::captioned(ui, "Name", |ui| {
                        field::line(ui, "Name of the Specialization", &mut written.name)
                    });
                    let stats = caster.creature().stats();
                    for (caption, written) in [
                        ("Its Panic", &mut written.panic),
                        ("Its Mental Breakdown", &mut written.breakdown),
                    ] {
                        consequence_form::show(ui, caption, written, Span::Passing, stats);
                    }
                },
            );
        });
    }

    fn pool(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let last = &caster.casting().bard.last_roll;
        layout::section(ui, &format!("A pool of {}", caster.pool()));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::TINY;
            if last.is_empty() {
                (0..caster.pool()).for_each(|_| die(ui, 0))
            } else {
                last.iter().for_each(|&face| die(ui, face))
            }
        });
        ui.label(text::small(if last.is_empty() {
            "Not rolled yet.".into()
        } else {
            format!("Last roll: sixes {}, ones {}.", last.showing(6), last.showing(1))
        }));
        if caster.rules.has(bard::CONFIDENCE_CARRIES_OVER) {
            ui.label(text::bold(format!(
                "{} {}",
                bard::CONFIDENCE,
                caster.track(bard::CONFIDENCE)
            )));
        } else {
            text::wrapped(ui, text::note(bard::IN_ONE_ROLL));
            rule::link_saying(
                ui,
                "To carry Confidence over, see the house rules",
                rule::HOUSE_RULES,
            );
        }
    }

    fn studies(&mut self, ui: &mut Ui) {
        for study in &self.caster.casting().bard.studies {
            let spell = &study.spell;
            self.action_row(
                ui,
                &spell.to_string(),
                "Study a day",
                &CasterAction::Bard(BardAction::Study(spell.clone())),
            );
            let progress = format!("Of {} successes, in {}", spell.level, count(study.days, "day"));
            let correct = |ui: &mut Ui| {
                let gives_up =
                    button::icon(ui, Icon::DELETE, &format!("Give up on {}", spell.name)).clicked();
                let name = format!("successes at {}", spell.name);
                let successes =
                    field::stepper(ui, &name, study.successes.get(), 0..=study.most_successes());
                if gives_up || successes.is_some() {
                    self.act(CasterAction::Bard(BardAction::CorrectStudy(
                        spell.clone(),
                        successes.map(Ranged::new),
                    )));
                }
            };
            layout::ends(ui, |ui| ui.label(text::note(progress)), correct);
        }
        let (name, level) = &mut self.drafts.study;
        ui.horizontal(|ui| {
            let entry = field::line_edit(name).hint_text("A new spell");
            ui.add(entry.desired_width(ui.available_width() - BESIDE_A_FIELD))
                .accessible_name("Spell to study");
            ui.label(text::note("Level"));
            field::number(ui, "Level of the spell to study", level);
        });
        let action = CasterAction::Bard(BardAction::Study(SpellRef {
            name: name.trim().into(),
            level: *level,
        }));
        if self.action_row(ui, "", "Begin studying", &action) {
            self.drafts.study.0.clear();
        }
    }
}

/// A six-sided die, blank for a `face` of 0. Sixes and ones stand out.
fn die(ui: &mut Ui, face: i32) {
    const SIDE: f32 = 24.0;
    let (rect, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(
            egui::Role::Image,
            true,
            if face == 0 { "A die".into() } else { format!("A die showing {face}") },
        )
    });
    let palette = palette(ui);
    let (ink, fill, edge) = match face {
        6 => (palette.good, palette.good_wash, palette.good),
        1 => (palette.bad, palette.bad_wash, palette.bad),
        _ => (palette.muted, palette.paper, palette.edge),
    };
    ui.painter().rect(rect, 5, fill, (1.0, edge), StrokeKind::Inside);
    // Each pip is mirrored through the centre.
    let pips = [
        ((0.0, 0.0), face % 2 == 1),
        ((1.0, -1.0), face >= 2),
        ((1.0, 1.0), face >= 4),
        ((1.0, 0.0), face == 6),
    ];
    for ((x, y), _) in pips.into_iter().filter(|(_, is_shown)| *is_shown) {
        for side in [6.0, -6.0] {
            ui.painter().circle_filled(rect.center() + vec2(x, y) * side, 2.2, ink);
        }
    }
}
