//! What a night's sleep gives back.

use super::{Attribute, Character, ConditionName};
use crate::rules::dice::{Step, Table};

impl Character {
    /// A night's healing, and recovery from Drained and spent Focus.
    pub(super) fn sleep(&mut self, table: &mut Table<'_>) -> Step {
        let (hp, drained) = (self.stats().hp(), self.conditions.value(ConditionName::Drained));
        if drained > 0 {
            self.set_condition(ConditionName::Drained.into(), drained - 1);
            table.note(format!("Drained {drained} → {}.", drained - 1));
        }
        let mut healing = self.attribute(Attribute::Constitution).max(1) * self.level.get();
        let drain = self.sheet.health.life_drain.get();
        let prompt = format!("Does {} rest in a safe or pleasant place?", self.name);
        if drain > 0 && table.choose(prompt, [("Yes: Life Drain heals", true), ("No", false)])? {
            let mended = healing.min(drain);
            healing -= mended;
            self.set_life_drain(drain - mended);
            table.note(format!("Life Drain {drain} → {}.", drain - mended));
        }
        self.set_hp(self.stats().hp() + healing);
        self.report_hp(hp, table);
        if std::mem::take(&mut self.sheet.focus_spent).get() > 0 {
            table.note("Focus Points restored.");
        }
        Ok(())
    }
}
