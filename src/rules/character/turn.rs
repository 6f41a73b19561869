//! The bookkeeping as a turn starts and ends.

use super::{
    Amount, CombatTurn,
    ConditionName::{Dead, Frightened, Quickened, Slowed, Stunned},
    Creature, PersistentDamage, Reactions, SheetEffect,
    effect::Countdown,
};
use crate::rules::{
    Modifiers, Ranged,
    dice::{Attempt, Damage, DamageCategory, DamagePart, Step, Table},
    words::count,
};

impl Creature {
    pub(super) fn start_turn(&mut self, table: &mut Table<'_>) -> Step {
        if let Some(shield) = self.sheet.build.shield.as_mut().filter(|shield| shield.raised) {
            shield.raised = false;
            table.note("The shield is lowered.");
        }
        self.count_down(true, table);
        let healing = self.stats().defences().fast_healing.get();
        if healing > 0 && self.is_alive().is_ok() {
            self.change_hp(healing, table)?;
        }
        self.try_to_recover(table)?;
        if self.conditions.has(Dead) {
            return Ok(());
        }
        let mut actions = 0;
        if self.can_move().is_ok() {
            let whole = 3 + i32::from(self.is(Quickened));
            let stunned = self.value(Stunned).min(whole);
            self.shift(Stunned, -stunned, table);
            // Actions lost to Stunned count towards those lost to Slowed.
            actions = whole - stunned.max(self.value(Slowed));
        }
        let actions = Ranged::new(actions);
        self.sheet.turn = Some(CombatTurn { actions, left: actions });
        table.note(format!("{}.", count(actions, "action")));
        Ok(())
    }

    /// Of two persistent damages of one type, only the higher stays.
    pub(super) fn add_persistent(&mut self, part: &DamagePart, table: &mut Table<'_>) {
        let all = &mut self.sheet.persistent;
        if let Some(old) = all.iter().find(|old| old.part().kind == part.kind)
            && old.part().formula.typical() >= part.formula.typical()
        {
            return table.note(format!("{} stays, and {part} adds nothing.", old.damage));
        }
        all.retain(|old| old.part().kind != part.kind);
        all.push(PersistentDamage { damage: part.clone().into(), helped: false });
        table.alarm(format!("{part} begins."));
    }

    pub(super) fn end_persistent(&mut self, index: usize, table: &mut Table<'_>) {
        if index < self.sheet.persistent.len() {
            table.note(format!("{} ends.", self.sheet.persistent.remove(index).damage));
        }
    }

    fn try_to_end_persistent(&mut self, table: &mut Table<'_>) -> Step {
        for mut persistent in std::mem::take(&mut self.sheet.persistent) {
            let name = format!("Flat check, {}", persistent.part().label());
            let roll =
                table.check(&Attempt::new(name, Modifiers::default()).against(persistent.dc()))?;
            if roll.degree().is_some_and(|degree| degree.succeeded()) {
                table.note(format!("{} ends.", persistent.damage));
            } else {
                persistent.helped = false;
                self.sheet.persistent.push(persistent);
            }
        }
        Ok(())
    }

    /// Switches `effect` on, in place of any other of its name.
    pub(super) fn start_effect(&mut self, effect: &SheetEffect, table: &mut Table<'_>) {
        let countdown =
            Countdown { rounds: effect.rounds, at_turn_start: self.sheet.turn.is_some() };
        let countdown = (effect.rounds.get() > 0).then_some(countdown);
        let started = SheetEffect { on: true, countdown, ..effect.clone() };
        self.sheet.build.put_effect(started);
        table.note(match effect.summary().as_str() {
            "" => format!("{} begins.", effect.name),
            summary => format!("{} begins: {summary}.", effect.name),
        });
        // Temporary HP do not add up.
        if effect.temporary_hp > self.sheet.health.temporary {
            self.set_temporary_hp(effect.temporary_hp, table);
        }
    }

    pub(super) fn end_effects(
        &mut self,
        ends: impl Fn(&SheetEffect) -> bool,
        table: &mut Table<'_>,
    ) {
        let mut granted = Amount::default();
        for effect in self.sheet.build.effects.iter_mut().chain(&mut self.sheet.passing_effects) {
            if effect.on && ends(effect) {
                *effect = effect.switched_off();
                granted = granted.max(effect.temporary_hp);
                table.note(format!("{} ends.", effect.name));
            }
        }
        self.sheet.passing_effects.retain(|effect| effect.on);
        // More than the effect gave must have come from something else.
        if self.sheet.health.temporary <= granted {
            self.set_temporary_hp(Amount::default(), table);
        }
    }

    fn count_down(&mut self, at_turn_start: bool, table: &mut Table<'_>) {
        for left in
            self.sheet.build.effects.iter_mut().filter_map(|effect| effect.countdown.as_mut())
        {
            if left.at_turn_start == at_turn_start {
                left.rounds = Amount::new(left.rounds.get() - 1);
            }
        }
        self.end_effects(
            |effect| effect.countdown.is_some_and(|left| left.rounds.get() == 0),
            table,
        );
    }
}

pub(super) fn end_turn(who: &mut impl Reactions, table: &mut Table<'_>) -> Step {
    let told = table.told();
    let due = |persistent: &PersistentDamage| DamagePart {
        category: DamageCategory::Direct,
        ..persistent.part().clone()
    };
    let parts: Vec<_> = who.creature_mut().sheet.persistent.iter().map(due).collect();
    if !parts.is_empty() {
        let rolled = table.damage("Persistent damage", &Damage::new(parts)?)?.result();
        who.suffer(rolled, table)?;
    }
    let character = who.creature_mut();
    character.try_to_end_persistent(table)?;
    character.shift(Frightened, -1, table);
    character.count_down(false, table);
    character.sheet.turn = None;
    if table.told() == told {
        table.note("The turn ends.");
    }
    Ok(())
}
