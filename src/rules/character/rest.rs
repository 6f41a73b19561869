//! What a night's sleep gives back.

use super::{
    Amount, Attribute,
    ConditionName::{Doomed, Drained, Fatigued, Frightened, Prone, Wounded},
    Creature, Until,
};
use crate::rules::dice::{Step, Table};

impl Creature {
    /// A night's healing, and recovery from conditions and spent Focus.
    pub(super) fn sleep(&mut self, table: &mut Table<'_>) -> Step {
        self.shift(Drained, -1, table);
        self.shift(Doomed, -1, table);
        let mut healing = self.attribute(Attribute::Constitution).max(1) * self.level.get();
        let drain = self.sheet.health.life_drain.get();
        let prompt = format!("Does {} rest in a safe or pleasant place?", self.name);
        if drain > 0 && table.choose(prompt, [("Yes: Life Drain heals", true), ("No", false)])? {
            let mended = healing.min(drain);
            healing -= mended;
            self.set_life_drain(drain - mended);
            table.note(format!("Life Drain {drain} → {}.", drain - mended));
        }
        self.change_hp(healing, table)?;
        for ended in [Fatigued, Frightened, Prone] {
            self.change_condition(ended.into(), 0, table);
        }
        if self.stats().hp() == self.stats().max_hp() {
            self.change_condition(Wounded.into(), 0, table);
        }
        if std::mem::take(&mut self.sheet.focus_spent).get() > 0 {
            table.note("Focus Points restored.");
        }
        Ok(())
    }

    /// What the passing of a night brings, with or without sleep.
    pub(super) fn start_a_day(&mut self, table: &mut Table<'_>) {
        let passes = |until| until != Until::DawnOrDusk;
        self.end_effects(|one| one.countdown.is_some() || one.until.is_some_and(passes), table);
        self.set_temporary_hp(Amount::default(), table);
        // It runs its course in about a minute.
        while !self.sheet.persistent.is_empty() {
            self.end_persistent(0, table);
        }
        for daily in &mut self.sheet.build.daily_uses {
            if std::mem::take(&mut daily.used).get() > 0 {
                table.note(format!("{} restored.", daily.name));
            }
        }
        if let Some(shield) = &mut self.sheet.build.shield {
            shield.raised = false;
        }
        (self.sheet.turn, self.sheet.reaction_spent) = (None, false);
    }
}
