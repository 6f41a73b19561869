//! What play does to a creature: wounds and conditions.

use super::{Amount, Condition, Creature, guard::Guard};
use crate::rules::{
    Traits,
    dice::{Damage, DamageCategory, DamagePart, DamageType, Step, Table},
};

impl Creature {
    /// Takes damage that is already rolled, with no shield and no reaction to it.
    pub(crate) fn take_damage(&mut self, damage: impl Into<Damage>, table: &mut Table<'_>) -> Step {
        self.take_blow(&damage.into(), Traits::NONE, false, table).map(drop)
    }

    /// Defences come first, then the shield, then temporary HP. Returns what got past the shield.
    pub(crate) fn take_blow(
        &mut self,
        blow: &Damage,
        traits: &Traits,
        may_block: bool,
        table: &mut Table<'_>,
    ) -> Step<i32> {
        table.mark_applied();
        let defences = self.stats().all_defences();
        let guard = Guard::new(&defences, blow, traits);
        let mut amounts: Vec<_> = blow.parts().iter().map(DamagePart::amount).collect();
        let mut reasons = Vec::new();
        let mut amount = guard.apply(&mut amounts, Some(&mut reasons));
        reasons.into_iter().for_each(|reason| table.note(reason));
        if may_block {
            amount -= self.offer_block(guard.physical(&amounts), amount, table)?;
        }
        for (place, part) in blow.parts().iter().enumerate().filter(|(_, part)| !part.is_at_once())
        {
            if guard.is_immune(place) {
                table.note(format!("Immune to {part}."));
            } else {
                self.add_persistent(part, table);
            }
        }
        if amount == 0
            || self.is_alive().is_err()
            || (self.hazard().is_some() && self.stats().max_hp() == 0)
        {
            return Ok(0);
        }
        let (before, temporary) = (self.stats().hp(), self.sheet.health.temporary.get());
        let absorbed = amount.min(temporary);
        self.set_temporary_hp(Amount::new(temporary - absorbed), table);
        self.set_hp(before + absorbed - amount);
        self.note_hp(before, table);
        let slashes = |(part, dealt): (&DamagePart, &i32)| {
            (part.kind, part.category) == (DamageType::Slashing, DamageCategory::Direct)
                && *dealt > 0
        };
        if traits.has("attack") && blow.parts().iter().zip(&amounts).any(slashes) {
            self.bleed_from_a_slash(blow.critical, table);
        }
        self.sob(table);
        if self.stats().hp() == 0 {
            if amount >= 2 * self.stats().max_hp() {
                table.note(format!("{amount} damage is twice the maximum HP or more."));
                self.die(table);
            } else if traits.has("death") {
                table.note("It is a death effect.");
                self.die(table);
            } else {
                self.fall(blow.critical, blow.nonlethal || traits.has("nonlethal"), table)?;
            }
        }
        Ok(amount)
    }

    /// Offers to block the `physical` part of a blow of `amount`, and returns what that stops.
    fn offer_block(&mut self, physical: i32, amount: i32, table: &mut Table<'_>) -> Step<i32> {
        let is_able = physical > 0 && self.can_move().is_ok();
        let shield = self.sheet.build.shield.as_mut();
        let Some(shield) = shield.filter(|shield| is_able && shield.can_block().is_ok()) else {
            return Ok(0);
        };
        let stopped = physical.min(shield.hardness.get());
        let prompt = format!(
            "{} takes {amount}, or with the shield {}, and the shield {}.",
            self.name,
            amount - stopped,
            physical - stopped
        );
        if !table.choose(prompt, [("Shield Block", true), ("Take it unblocked", false)])? {
            return Ok(0);
        }
        shield.block(physical, table);
        self.sheet.reaction_spent = true;
        Ok(stopped)
    }

    pub(super) fn set_temporary_hp(&mut self, amount: Amount, table: &mut Table<'_>) {
        let before = std::mem::replace(&mut self.sheet.health.temporary, amount);
        if before != amount {
            table.note(format!("Temporary HP {before} → {amount}."));
        }
    }

    /// [`Self::change_hp`], for healing that the log should tell of even if it does nothing.
    pub(crate) fn heal(&mut self, amount: i32, table: &mut Table<'_>) -> Step {
        let told = table.told();
        self.change_hp(amount, table)?;
        if table.told() == told {
            table.note("HP are already full.");
        }
        Ok(())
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
