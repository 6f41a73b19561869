//! What play does to a character: wounds and conditions.

use serde::{Deserialize, Serialize};

use super::{Amount, Attribute, Condition, Conditions, Sheet, Stats};
use crate::rules::{Level, dice::Table, is_default};

/// Wounds are kept, not current HP, so a new level raises both current and maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Health {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) damage: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) temporary: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) life_drain: Amount,
}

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

    /// Temporary HP go first.
    pub(crate) fn take_damage(&mut self, amount: i32, table: &mut Table<'_>) {
        let temporary = self.sheet.health.temporary.get();
        let absorbed = amount.min(temporary);
        if absorbed > 0 {
            self.sheet.health.temporary = Amount::new(temporary - absorbed);
            table.note(format!("Temporary HP {temporary} → {}.", temporary - absorbed));
        }
        self.change_hp(absorbed - amount, table);
    }

    /// Heals or spends HP, between 0 and the maximum.
    pub(crate) fn change_hp(&mut self, change: i32, table: &mut Table<'_>) {
        let before = self.stats().hp();
        self.set_hp(before + change);
        self.report_hp(before, table);
    }

    pub(crate) fn report_hp(&self, before: i32, table: &mut Table<'_>) {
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
