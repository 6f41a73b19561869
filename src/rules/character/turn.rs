//! The bookkeeping as a turn starts and ends.

use super::{
    CombatTurn,
    ConditionName::{Dead, Frightened, Quickened, Slowed, Stunned},
    Creature, Moment, PersistentDamage, Reactions, Stat, Strike, Twist,
    attacks::repeat_penalty,
};
use crate::rules::{
    Keyword, Modifier, Ranged, Traits,
    dice::{Attempt, Damage, DamageCategory, DamagePart, Step, Table},
    words::count,
};

impl Creature {
    /// All that comes before the actions are counted.
    fn start_the_round(&mut self, table: &mut Table<'_>) -> Step {
        self.sheet.reaction_spent = false;
        if let Some(shield) = self.sheet.build.shield.as_mut().filter(|shield| shield.raised) {
            shield.raised = false;
            table.note("The shield is lowered.");
        }
        self.count_down(Moment::TurnStarts, None, table);
        let healing = self.stats().defences().fast_healing.get();
        if healing > 0 && self.is_alive().is_ok() {
            self.change_hp(healing, table)?;
        }
        self.try_to_recover(table)
    }

    /// An ordinary turn leaves nothing to tell.
    pub(crate) fn start_turn(&mut self, table: &mut Table<'_>) -> Step {
        self.start_the_round(table)?;
        if self.conditions.has(Dead) {
            return Ok(());
        }
        let mut actions = 0;
        if self.can_move().is_ok() || self.hazard().is_some() {
            let whole = 3 + i32::from(self.is(Quickened));
            let stunned = self.value(Stunned).min(whole);
            self.shift(Stunned, -stunned, table);
            // Actions lost to Stunned count towards those lost to Slowed.
            actions = whole - stunned.max(self.value(Slowed)) - self.laugh(table)?;
        }
        let turn = CombatTurn::default().with_actions(actions);
        self.sheet.turn = Some(turn);
        if actions != 3 {
            table.note(format!("{}.", count(turn.actions, "action")));
        }
        Ok(())
    }

    /// Of two persistent damages of one type, only the higher stays.
    pub(super) fn add_persistent(&mut self, part: &DamagePart, table: &mut Table<'_>) {
        if part.formula.dice_count() == 0 && part.amount() <= 0 {
            return;
        }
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
            let traits = Traits::from_iter([persistent.part().kind.key()]);
            let modifiers = self.stats().involving(&traits).added_to(Stat::EndingDamage);
            let roll = table.check(&Attempt::new(name, modifiers).against(persistent.dc()))?;
            if roll.degree().is_some_and(|degree| degree.succeeded()) {
                table.note(format!("{} ends.", persistent.damage));
            } else {
                persistent.helped = false;
                self.sheet.persistent.push(persistent);
            }
        }
        Ok(())
    }

    /// Starts the turn of a companion, who has no actions until its owner spends one.
    pub(crate) fn await_command(&mut self, table: &mut Table<'_>) -> Step {
        self.start_the_round(table)?;
        self.sheet.turn = self.is_alive().is_ok().then(CombatTurn::default);
        Ok(())
    }

    /// On this turn. What is done on another's has no repeat penalty.
    pub(crate) fn attacks_made(&self) -> i32 {
        self.sheet.turn.map_or(0, |turn| turn.attacks.get())
    }

    pub(crate) fn count_attacks(&mut self, attacks: i32) {
        if let Some(turn) = &mut self.sheet.turn {
            turn.attacks = Ranged::new(turn.attacks.get() + attacks);
        }
    }

    /// On an attack that is not made with a strike.
    pub(crate) fn repeat_penalty(&self) -> Option<Modifier> {
        let earlier = self.attacks_made();
        (earlier > 0).then(|| repeat_penalty(Strike::default().multiple_attack_penalty(), earlier))
    }
}

/// Rolls and deals persistent damage, and tries to end it.
pub(crate) fn take_persistent(who: &mut impl Reactions, table: &mut Table<'_>) -> Step {
    let (sheet, mut parts) = (&who.creature_mut().sheet, Vec::new());
    for persistent in &sheet.persistent {
        let mut due = DamagePart { category: DamageCategory::Direct, ..persistent.part().clone() };
        let doubling = Twist::PersistentDoubled(due.kind);
        if let Some(source) = sheet.source_of(&doubling) {
            table.note(format!("{source}: {doubling}."));
            due.formula = due.formula.doubled();
        }
        parts.push(due);
    }
    if !parts.is_empty() {
        let rolled = table.damage("Persistent damage", &Damage::new(parts)?)?.result();
        who.suffer(rolled, table)?;
    }
    who.creature_mut().try_to_end_persistent(table)
}

pub(crate) fn end_turn(who: &mut impl Reactions, table: &mut Table<'_>) -> Step {
    // Delaying brought this turn's harms forward.
    if !who.creature_mut().sheet.turn.is_some_and(|turn| turn.was_delayed) {
        take_persistent(who, table)?;
    }
    let creature = who.creature_mut();
    creature.shift(Frightened, -1, table);
    creature.count_down(Moment::TurnEnds, None, table);
    creature.sheet.turn = None;
    Ok(())
}
