//! What play does to a character: wounds and conditions.

use super::{Amount, Attribute, Condition, Conditions, Sheet, Stats};
use crate::rules::{
    Level,
    dice::{Damage, Step, Table},
};

/// A working copy of a performer with a sheet, for a procedure to change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Character {
    pub(crate) name: String,
    pub(crate) level: Level,
    pub(crate) conditions: Conditions,
    pub(crate) sheet: Sheet,
}

impl Character {
    pub(crate) fn stats(&self) -> Stats<'_> {
        Stats { sheet: &self.sheet, level: self.level, conditions: &self.conditions }
    }

    pub(crate) fn attribute(&self, attribute: Attribute) -> i32 {
        self.sheet.build.attribute(attribute)
    }

    /// Takes damage that is already rolled, with no shield and no reaction to it.
    pub(crate) fn take_damage(&mut self, damage: impl Into<Damage>, table: &mut Table<'_>) -> Step {
        self.take_blow(&damage.into(), false, table).map(drop)
    }

    /// Defences come first, then the shield, then temporary HP. Returns what got past the shield.
    pub(super) fn take_blow(
        &mut self,
        blow: &Damage,
        blocks: bool,
        table: &mut Table<'_>,
    ) -> Step<i32> {
        table.mark_applied();
        let defences = self.stats().defences();
        let (at_once, persistent): (Vec<_>, Vec<_>) =
            blow.parts().iter().cloned().partition(|part| part.is_at_once());
        let (mut amount, reasons) = defences.apply(&at_once);
        reasons.into_iter().for_each(|reason| table.note(reason));
        if blocks && let Some(shield) = &mut self.sheet.build.shield {
            amount = shield.block(amount, table);
        }
        for part in persistent {
            if defences.is_immune_to(&part) {
                table.note(format!("Immune to {part}."));
            } else {
                self.add_persistent(&part, table);
            }
        }
        if amount == 0 || self.is_alive().is_err() {
            return Ok(0);
        }
        let (before, temporary) = (self.stats().hp(), self.sheet.health.temporary.get());
        let absorbed = amount.min(temporary);
        self.set_temporary_hp(Amount::new(temporary - absorbed), table);
        self.set_hp(before + absorbed - amount);
        self.note_hp(before, table);
        if self.stats().hp() == 0 {
            if amount >= 2 * self.stats().max_hp() {
                table.note(format!("{amount} damage is twice the maximum HP or more."));
                self.die(table);
            } else {
                self.fall(blow.critical, blow.nonlethal, table)?;
            }
        }
        Ok(amount)
    }

    pub(super) fn set_temporary_hp(&mut self, amount: Amount, table: &mut Table<'_>) {
        let before = std::mem::replace(&mut self.sheet.health.temporary, amount);
        if before != amount {
            table.note(format!("Temporary HP {before} → {amount}."));
        }
    }

    /// Heals or spends HP, between 0 and the maximum.
    pub(crate) fn change_hp(&mut self, change: i32, table: &mut Table<'_>) -> Step {
        table.mark_applied();
        let before = self.stats().hp();
        self.set_hp(before + change);
        self.report_hp(before, table)?;
        if change > 0 && self.stats().hp() > 0 {
            self.come_round(table);
        }
        Ok(())
    }

    /// Logs how HP have moved since `before`. Whoever they have left at 0 is Dying.
    pub(crate) fn report_hp(&mut self, before: i32, table: &mut Table<'_>) -> Step {
        self.note_hp(before, table);
        if before > 0 && self.stats().hp() == 0 {
            self.fall(false, false, table)?;
        }
        Ok(())
    }

    fn note_hp(&self, before: i32, table: &mut Table<'_>) {
        match self.stats().hp() {
            now if now == before => {}
            0 => table.alarm(format!("HP {before} → 0: {} is down.", self.name)),
            now => table.note(format!("HP {before} → {now}.")),
        }
    }

    pub(super) fn set_hp(&mut self, hp: i32) {
        let max = self.stats().max_hp();
        self.sheet.health.damage = Amount::new(max - hp.clamp(0, max));
    }

    /// Drained takes HP as it rises, and gives back only the maximum as it falls.
    pub(crate) fn set_condition(&mut self, condition: Condition, value: i32) {
        let before = self.stats().hp();
        self.conditions.set(condition, value);
        self.set_hp(before.min(self.stats().hp()));
    }

    /// Life Drain takes, and gives back, current and maximum HP alike.
    pub(crate) fn set_life_drain(&mut self, value: i32) {
        let (hp, before) = (self.stats().hp(), self.sheet.health.life_drain.get());
        self.sheet.health.life_drain = Amount::new(value);
        self.set_hp(hp + before - self.sheet.health.life_drain.get());
    }
}
