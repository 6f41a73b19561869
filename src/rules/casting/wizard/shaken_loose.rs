//! What shakes a held spell loose: a Tremendous Hit, or surprise.

use super::{HELD, STRAIN, misfire::Spark};
use crate::rules::{
    Degree,
    casting::{CastOdds, Caster, cast_odds::is_critical_failure},
    dice::{Attempt, Step, Table},
};

impl Caster {
    /// The least damage that is a Tremendous Hit.
    pub(crate) fn tremendous_damage(&self) -> i32 {
        ((self.creature().stats().max_hp() + 3) / 4).max(1)
    }

    fn hit_check(&self) -> Attempt {
        self.adjustment.apply(self.strain_check())
    }

    pub(super) fn hit_odds(&self) -> Result<CastOdds, String> {
        self.holds_any()?;
        let (slip, fine) = ("One spell Fizzles, or is kept for Backlash.", "No harm.");
        let texts = [&self.misfire_text(Spark::AnyHeld), slip, fine, fine];
        Ok(CastOdds::of(Some(&self.hit_check()), texts)
            .with_mishap_on("Misfire", is_critical_failure)
            .with_mishap_on("Slip", |degree| !degree.succeeded()))
    }

    pub(super) fn tremendous_hit(&mut self, table: &mut Table<'_>) -> Step {
        match self.resolve(self.hit_check(), table)? {
            Degree::CriticalSuccess | Degree::Success => table.note("The spells hold."),
            Degree::Failure => {
                let spell = table.choose("Which spell is shaken loose?", self.options(HELD))?;
                if !self.keeps_by_backlash(&spell, table)? {
                    self.take(HELD, &spell);
                    self.raise(STRAIN, -1, table);
                }
            }
            Degree::CriticalFailure => {
                let spell = self.draw_held(|_| true, table)?;
                self.misfire(&spell, true, table)?;
            }
        }
        Ok(())
    }

    fn surprise_check(&self) -> Option<Attempt> {
        Some(self.adjustment.apply(self.flat_check("Surprise flat check", 1)?))
    }

    pub(super) fn surprise_odds(&self) -> Result<CastOdds, String> {
        self.holds_any()?;
        let misfire = &*self.misfire_text(Spark::HighestHeld);
        Ok(CastOdds::of(self.surprise_check().as_ref(), [misfire, misfire, "No harm.", "No harm."]))
    }

    pub(super) fn surprise(&mut self, table: &mut Table<'_>) -> Step {
        if self.resolve(self.surprise_check(), table)?.succeeded() {
            table.note("The spells hold.");
            return Ok(());
        }
        let highest = self.stock(HELD).iter().map(|spell| spell.level).max();
        let spell = self.draw_held(|spell| Some(spell.level) == highest, table)?;
        self.misfire(&spell, true, table)
    }
}
