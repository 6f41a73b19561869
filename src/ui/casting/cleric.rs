//! Doubt against its thresholds, the morning's preparing, the Miracles and the rites.

use std::iter;

use egui::Ui;

use super::{Control, Panel, SpellRow, SystemUi, tracks::threshold};
use crate::{
    rules::{
        casting::{
            Cast, CasterAction, System,
            cleric::{
                ClericAction, DEDICATED, DOUBT, FAITH_POINTS, MIRACLES, SHAKEN, WHILE_SHAKEN,
                preparation_cost,
            },
        },
        words::count,
    },
    ui::widgets::{
        Icon, button, field, layout,
        text::{self, Tone},
    },
};

pub(super) const UI: SystemUi = SystemUi {
    panel: |panel, ui| panel.cleric(ui),
    above_spells: |panel, ui| panel.morning(ui),
    ready: |panel| {
        panel.stored_rows(System::Cleric, MIRACLES, |spell| Cast::by(System::Cleric, spell))
    },
    control: |panel, _| {
        Some(Control::Custom(match panel.caster.track(FAITH_POINTS) {
            0 => |_, ui, _| {
                ui.label(text::note("Known"));
            },
            _ => |panel, ui, row| panel.pick_miracle(ui, row),
        }))
    },
    ..SystemUi::PLAIN
};

impl Panel<'_, '_, '_> {
    fn cleric(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let steps = caster.doubt_steps_in_play();
        let limits: Vec<_> = steps.iter().map(|(_, from)| from - 1).collect();
        self.gauge(ui, DOUBT, limits.last().map_or(0, |last| last + 1), &limits);
        for (step, from) in steps {
            threshold(ui, from, caster.doubt_effect(step), caster.track(DOUBT));
        }
        if let Err(loss) = caster.has_powers() {
            layout::error(ui, loss);
        }
        if caster.track(SHAKEN) > 0 {
            layout::warning(ui, WHILE_SHAKEN);
        }
        if caster.track(FAITH_POINTS) > 0 {
            self.picks(ui);
        }
        layout::section(ui, "Rites");
        let left = caster.purifications_left();
        self.action_row(
            ui,
            &format!("Purification, {left} left"),
            "Purify",
            &CasterAction::Cleric(ClericAction::Purify),
        );
        self.action_row(ui, "Zeal", "Exchange", &CasterAction::Cleric(ClericAction::Zeal));
        let atonement = caster.atonement_name();
        self.risky_row(ui, atonement, "Atone", &CasterAction::Cleric(ClericAction::Atone));
        self.action_row(
            ui,
            "Crisis of Faith",
            "Doubt + 1",
            &CasterAction::Cleric(ClericAction::CrisisOfFaith),
        );
    }

    fn morning(&mut self, ui: &mut Ui) {
        if self.caster.track(FAITH_POINTS) > 0 {
            layout::callout(ui, Tone::Attention, |ui| self.preparing(ui));
        } else if self.caster.track(DEDICATED) == 0 {
            let dedicate = CasterAction::Cleric(ClericAction::Dedicate);
            layout::callout(ui, Tone::Attention, |ui| {
                self.action_row(ui, "The Daily Dedication is due.", "Dedicate", &dedicate)
            });
        }
    }

    fn preparing(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let (cleric, known) = (&caster.casting().cleric, caster.known_miracles());
        self.drafts.miracles.retain(|spell| known.contains(spell));
        let (cost, unspent) = caster.faith_spent_and_left(&self.drafts.miracles);
        let spent = format!("{cost} of {} spent", count(caster.track(FAITH_POINTS), "Faith Point"));
        let prepare = CasterAction::Cleric(ClericAction::Prepare(self.drafts.miracles.clone()));
        if layout::ends(
            ui,
            |ui| ui.label(text::bold(spent)),
            |ui| self.button(ui, "Prepare", &prepare),
        )
        .1
        {
            self.drafts.miracles.clear();
        }
        let free = if cleric.first_is_free { " The dearest Miracle is free." } else { "" };
        let warning = if cost > 0 && unspent > 0 {
            text::alarm(ui, format!("Preparing now loses the other {unspent}.{free}"))
        } else {
            text::note(format!("What is not spent now is lost.{free}"))
        };
        text::wrapped(ui, warning);
        ui.horizontal_wrapped(|ui| {
            let never =
                cleric.last_prepared.is_empty().then_some("Nothing has been prepared before.");
            if button::unless(ui, never, |ui| ui.button("Same as yesterday")).clicked() {
                self.drafts.miracles.clone_from(&cleric.last_prepared);
            }
            if ui
                .button("One of each")
                .on_hover_text("At the levels picked, highest first, while the points last.")
                .clicked()
            {
                let spells = caster.creature().sheet.spells_of(System::Cleric).into_iter();
                let each = spells.map(|(place, spell)| self.row_of(place, spell).reference());
                self.drafts.miracles = caster.one_of_each(&self.drafts.miracles, each);
            }
            if ui.button("Start again").clicked() {
                self.drafts.miracles.clear();
            }
        });
    }

    /// From the right: how many of this Miracle to prepare, at the level picked.
    fn pick_miracle(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        let (caster, spell) = (self.caster, row.reference());
        let chosen = &mut self.drafts.miracles;
        let has_room = caster.afford(chosen, [spell.clone()]).len() > chosen.len();
        let refusal = (!has_room).then_some("Too few Faith Points are left.");
        ui.spacing_mut().interact_size.x = 0.0;
        for (label, name, most) in [
            ("Fill", "Spend the rest on", caster.track(FAITH_POINTS) as usize + 1),
            ("+5", "Five more of", 5),
        ] {
            if button::unless(ui, refusal, |ui| {
                ui.button(label).accessible_name(format!("{name} {spell}"))
            })
            .clicked()
            {
                *chosen = caster.afford(chosen, iter::repeat_n(spell.clone(), most));
            }
        }
        let held = chosen.iter().filter(|other| **other == spell).count() as i32;
        if let Some(wanted) =
            field::stepper(ui, &spell.to_string(), held, 0..=held + i32::from(has_room))
        {
            chosen.retain(|other| *other != spell);
            chosen.extend(iter::repeat_n(spell.clone(), wanted as usize));
        }
        ui.label(text::note(format!("{} each", preparation_cost(&[spell], false))));
    }

    fn picks(&mut self, ui: &mut Ui) {
        let mut picks = self.drafts.miracles.clone();
        picks.sort();
        layout::section(ui, &format!("To prepare: {}", picks.len()));
        for same in picks.chunk_by(PartialEq::eq) {
            let spell = &same[0];
            let leave_out =
                |ui: &mut Ui| button::icon(ui, Icon::CLOSE, &format!("Leave out {spell}"));
            if layout::ends(
                ui,
                |ui| ui.label(text::small(format!("{} × {spell}", same.len()))),
                leave_out,
            )
            .1
            .clicked()
            {
                self.drafts.miracles.retain(|other| other != spell);
            }
        }
    }
}
