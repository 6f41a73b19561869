//! Doubt against its thresholds, the morning's preparing, the Miracles and the rites.

use egui::Ui;

use super::{
    Panel,
    spells::{Offer, no_spells},
    tracks::threshold,
};
use crate::{
    rules::{
        casting::{
            Action, Cast, Spell, SpellRef, System,
            cleric::{self, ClericAction, preparation_cost},
            grade,
        },
        words::count,
    },
    ui::widgets::{
        button, field, layout,
        text::{self, Tone},
    },
};

impl Panel<'_, '_, '_> {
    pub(super) fn cleric(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let steps = caster.doubt_steps_in_play();
        let limits: Vec<_> = steps.iter().map(|(_, from)| from - 1).collect();
        self.gauge(ui, cleric::DOUBT, limits.last().map_or(0, |last| last + 1), &limits);
        for (step, from) in steps {
            threshold(ui, from, caster.doubt_effect(step), caster.track(cleric::DOUBT));
        }
        if let Err(loss) = caster.has_powers() {
            layout::error(ui, loss);
        }
        if caster.track(cleric::SHAKEN) > 0 {
            layout::warning(
                ui,
                "After a critically failed Dedication, Doubt Checks are against spell level + 1.",
            );
        }
        self.action_row(ui, "Daily Dedication", "Dedicate", Action::Cleric(ClericAction::Dedicate));
        if caster.track(cleric::FAITH_POINTS) > 0 {
            layout::callout(ui, Tone::Attention, |ui| self.preparing(ui));
        } else {
            self.miracles(ui);
        }
        layout::section(ui, "Rites");
        let left = cleric::PURIFICATIONS.max() - caster.track(cleric::PURIFICATIONS);
        self.action_row(
            ui,
            &format!("Purification, {left} left"),
            "Purify",
            Action::Cleric(ClericAction::Purify),
        );
        self.action_row(ui, "Zeal", "Exchange", Action::Cleric(ClericAction::Zeal));
        let atonement =
            if caster.needs_greater_atonement() { "Greater Atonement" } else { "Atonement" };
        self.risky_row(ui, atonement, "Atone", Action::Cleric(ClericAction::Atone));
        self.action_row(
            ui,
            "Crisis of Faith",
            "Doubt + 1",
            Action::Cleric(ClericAction::CrisisOfFaith),
        );
    }

    fn preparing(&mut self, ui: &mut Ui) {
        let (caster, chosen) = (self.caster, &mut self.drafts.miracles);
        let (cleric, known) = (&caster.casting().cleric, caster.known_miracles());
        chosen.retain(|spell| known.contains(spell));
        let (cost, points) =
            (preparation_cost(chosen, cleric.first_is_free), caster.track(cleric::FAITH_POINTS));
        ui.label(text::bold(format!("{cost} of {} spent", count(points, "Faith Point"))));
        ui.label(text::note("What is not spent now is lost."));
        if cleric.first_is_free {
            ui.label(text::note("The dearest Miracle is free."));
        }
        if known.is_empty() {
            no_spells(ui);
        }
        for same_grade in known.chunk_by(|one, other| grade(one.level) == grade(other.level)) {
            let each = count(preparation_cost(&same_grade[..1], false), "point");
            layout::section(ui, &format!("Grade {}: {each} each", grade(same_grade[0].level)));
            for spell in same_grade {
                let held = chosen.iter().filter(|other| *other == spell).count() as i32;
                let stepper =
                    |ui: &mut Ui| field::stepper(ui, &spell.to_string(), held, 0..=points + 1);
                if let (_, Some(wanted)) =
                    layout::ends(ui, |ui| ui.label(spell.to_string()), stepper)
                {
                    chosen.retain(|other| other != spell);
                    chosen.extend(vec![spell.clone(); wanted as usize]);
                }
            }
        }
        ui.horizontal_wrapped(|ui| {
            if self.button(
                ui,
                "Prepare",
                Action::Cleric(ClericAction::Prepare(self.drafts.miracles.clone())),
            ) {
                self.drafts.miracles.clear();
            }
            let never =
                cleric.last_prepared.is_empty().then_some("Nothing has been prepared before.");
            if button::unless(ui, never, |ui| ui.button("Same as yesterday")).clicked() {
                self.drafts.miracles.clone_from(&cleric.last_prepared);
            }
        });
    }

    /// Every known Miracle keeps its line, so that its dice can be rolled after the last is cast.
    fn miracles(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let mut spells = caster.magic.spells_of(System::Cleric);
        let is_off_the_sheet =
            |(ready, _): &(SpellRef, usize)| !spells.iter().any(|(_, spell)| spell.is(ready));
        let strays = caster.tally(cleric::MIRACLES).into_iter().filter(is_off_the_sheet);
        let strays: Vec<_> =
            strays.map(|(spell, _)| Spell::new(spell.name, spell.level.get())).collect();
        spells.extend((caster.magic.spells.len()..).zip(&strays));
        spells.sort_by_key(|(_, spell)| spell.level);
        if spells.is_empty() {
            no_spells(ui);
        }
        let offers = spells.into_iter().map(|(place, spell)| {
            let remark =
                match caster.stock(cleric::MIRACLES).iter().filter(|ready| spell.is(ready)).count()
                {
                    0 => String::new(),
                    ready => format!(" × {ready}"),
                };
            Offer {
                place,
                spell,
                remark,
                action: self.casting(Cast::by(System::Cleric, spell.reference())),
            }
        });
        self.offers(ui, "Cast", offers.collect());
    }
}
