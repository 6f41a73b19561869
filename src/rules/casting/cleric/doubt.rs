//! Doubt: its checks, what it does as it grows, and the Atonement that ends it.

use super::{DOUBT, POWERS_LOST_ABOVE_LEVEL, SUSPENDED};
use crate::rules::{
    casting::{CastOdds, CastOutcome, Caster, SpellLevel, SpellRef, grade},
    dice::{Attempt, Step, Table},
    refuse,
};

pub(crate) const WHILE_SHAKEN: &str =
    "After a critically failed Dedication, Doubt Checks are against spell level + 1.";

/// What Doubt above a threshold does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DoubtStep {
    SideEffect,
    Misfire,
    Suspension,
    Forsaken,
}

impl Caster {
    /// Each step, with the least Doubt that reaches it.
    fn doubt_steps(&self) -> [(DoubtStep, i32); 4] {
        let level = self.level();
        [
            (DoubtStep::SideEffect, level / 2 + 1),
            (DoubtStep::Misfire, level + 1),
            (DoubtStep::Suspension, (3 * level + 1) / 2 + 1),
            (DoubtStep::Forsaken, 2 * level + 1),
        ]
    }

    pub(crate) fn atonement_name(&self) -> &'static str {
        if self.needs_greater_atonement() { "Greater Atonement" } else { "Atonement" }
    }

    /// Without the steps that only come once the powers are gone, and so never touch a cast.
    pub(crate) fn doubt_steps_in_play(&self) -> Vec<(DoubtStep, i32)> {
        let matters = |&(step, from): &(DoubtStep, i32)| {
            step != DoubtStep::Suspension || !self.takes_the_powers(from)
        };
        self.doubt_steps().into_iter().filter(matters).collect()
    }

    pub(crate) fn doubt_effect(&self, step: DoubtStep) -> &'static str {
        match step {
            DoubtStep::SideEffect => "Doubt Checks are 3 harder, and a failure has a side effect",
            DoubtStep::Misfire if self.rules.has(POWERS_LOST_ABOVE_LEVEL) => {
                "The powers are lost until an Atonement"
            }
            DoubtStep::Misfire => "A failed Doubt Check misfires",
            DoubtStep::Suspension => "A failure also takes the powers until the next Dedication",
            DoubtStep::Forsaken => "The powers are lost until a greater Atonement",
        }
    }

    fn doubt_step(&self) -> Option<DoubtStep> {
        let reached = |&(_, from): &(DoubtStep, i32)| self.track(DOUBT) >= from;
        self.doubt_steps().into_iter().rfind(reached).map(|(step, _)| step)
    }

    /// Whether a Dedication would still be heard.
    pub(super) fn has_faith(&self) -> Result<(), String> {
        refuse(self.casting().cleric.faith_lost, "The faith is lost entirely.")?;
        let is_lost = self.takes_the_powers(self.track(DOUBT));
        refuse(is_lost, "Doubt has taken the powers, until an Atonement.")
    }

    fn takes_the_powers(&self, doubt: i32) -> bool {
        let early = self.rules.has(POWERS_LOST_ABOVE_LEVEL);
        let limit = if early { DoubtStep::Misfire } else { DoubtStep::Forsaken };
        self.doubt_steps().iter().any(|&(step, from)| step == limit && doubt >= from)
    }

    /// `text`, with a warning if one more Doubt is one too many.
    pub(super) fn doubt_warning(&self, text: &str) -> String {
        let is_the_last = self.takes_the_powers(self.track(DOUBT) + 1);
        let warning = if is_the_last { " That takes the powers, until an Atonement." } else { "" };
        format!("{text}{warning}")
    }

    pub(crate) fn has_powers(&self) -> Result<(), String> {
        self.has_faith()?;
        refuse(
            self.casting().cleric.suspended,
            "The powers are gone until the next Daily Dedication.",
        )
    }

    fn doubt_check(&self, level: SpellLevel) -> Option<Attempt> {
        let base = if self.casting().cleric.shaken { level.get() + 1 } else { grade(level) };
        let dc = base + if self.doubt_step().is_some() { 3 } else { 0 };
        // A penalty can make a check of one that would have needed no roll.
        let check = self.flat_check("Doubt Check", dc - self.on_the_check.total())?.against(dc);
        Some(self.casting_check(self.adjustment.apply(check)))
    }

    pub(super) fn miracle_odds(&self, level: SpellLevel) -> CastOdds {
        let failure = match self.doubt_step() {
            None => "Cast, but Doubt rises by 1.",
            Some(DoubtStep::SideEffect) => "Cast with a side effect, and Doubt rises by 1.",
            Some(DoubtStep::Misfire) => "It misfires, and Doubt rises by 1.",
            Some(_) => "It misfires, Doubt rises by 1, and the powers go.",
        };
        let failure = &*self.doubt_warning(failure);
        let texts = [failure, failure, "Cast.", "Cast."];
        let misfires = self.doubt_step() >= Some(DoubtStep::Misfire);
        let takes_the_powers = self.doubt_step() >= Some(DoubtStep::Suspension)
            || self.takes_the_powers(self.track(DOUBT) + 1);
        let mishap = match self.doubt_step() {
            _ if takes_the_powers => "Powers lost",
            None => "Doubt",
            Some(DoubtStep::SideEffect) => "Side effect",
            Some(_) => "Misfire",
        };
        CastOdds::of(self.doubt_check(level).as_ref(), texts)
            .working_on(|degree| degree.succeeded() || !misfires)
            .with_mishap_on(mishap, |degree| !degree.succeeded())
    }

    pub(super) fn work_miracle(
        &mut self,
        spell: &SpellRef,
        table: &mut Table<'_>,
    ) -> Step<CastOutcome> {
        if self.resolve(self.doubt_check(spell.level), table)?.succeeded() {
            return Ok(CastOutcome::Cast);
        }
        let step = self.doubt_step();
        let misfires = step >= Some(DoubtStep::Misfire);
        if misfires {
            table.hand_to_gm(format!(
                "{spell} misfires: part of it fizzles, it is Misspelled, or divine wrath takes some \
                 other form."
            ));
        }
        if step == Some(DoubtStep::SideEffect) {
            table.hand_to_gm(
                "Side effect: the Miracle does something unmeant, such as costing the cleric or \
                 catching a bystander.",
            );
        }
        if step >= Some(DoubtStep::Suspension) {
            self.set(SUSPENDED, 1, table);
        }
        self.add_doubt(table);
        Ok(if misfires { CastOutcome::NotCast } else { CastOutcome::Cast })
    }

    pub(super) fn add_doubt(&mut self, table: &mut Table<'_>) {
        let had_faith = self.has_faith().is_ok();
        self.raise(DOUBT, 1, table);
        if let (true, Err(loss)) = (had_faith, self.has_faith()) {
            table.alarm(loss);
        }
    }

    /// Only the greater Atonement ends in a check.
    fn atonement_check(&self) -> Option<Attempt> {
        self.needs_greater_atonement().then(|| self.rite_check(0))
    }

    fn needs_greater_atonement(&self) -> bool {
        self.doubt_step() == Some(DoubtStep::Forsaken)
    }

    pub(super) fn atonement_odds(&self) -> Result<CastOdds, String> {
        refuse(self.casting().cleric.faith_lost, "The faith is lost entirely.")?;
        refuse(self.track(DOUBT) == 0, "There is no Doubt to atone for.")?;
        let (lost, cleared) = ("The faith is lost entirely.", "All Doubt is removed.");
        let mut cast_odds =
            CastOdds::of(self.atonement_check().as_ref(), [lost, lost, cleared, cleared]);
        cast_odds.risks.push("It takes three days or more, a real cost, or a great deed.".into());
        Ok(cast_odds)
    }

    pub(super) fn atone(&mut self, table: &mut Table<'_>) -> Step {
        if self.resolve(self.atonement_check(), table)?.succeeded() {
            self.set(DOUBT, 0, table);
        } else {
            self.casting_mut().cleric.faith_lost = true;
            table.alarm("The faith is lost entirely.");
        }
        Ok(())
    }
}
