//! Effects and conditions as they come to a creature and leave it.

use super::{
    Amount, Condition, ConditionName, Conditions, Countdown, Creature, Mark, Moment, SheetEffect,
    Twist,
};
use crate::rules::{
    CreatureId,
    dice::{Step, Table},
    is_default,
};

impl Creature {
    /// With no order of turns, an effect that begins in its bearer's turn counts down as their turn
    /// starts, and any other as it ends: either way it covers one of their turns a round.
    pub(crate) fn own_countdown(&self, effect: &SheetEffect) -> Option<Countdown> {
        let moment = if self.sheet.turn.is_some() { Moment::TurnStarts } else { Moment::TurnEnds };
        (effect.rounds.get() > 0).then(|| Countdown::new(effect.rounds.get(), moment, None))
    }

    /// Switches `effect` on, in place of any other of its name, and keeps its switch.
    pub(super) fn start_effect(&mut self, effect: &SheetEffect, table: &mut Table<'_>) {
        let started =
            SheetEffect { on: true, countdown: self.own_countdown(effect), ..effect.clone() };
        self.sheet.passing_effects.retain(|old| old.name != effect.name);
        self.sheet.build.put_effect(started);
        self.announce(effect, table);
    }

    /// Takes an effect from an action, less the conditions that the creature is immune to. What it
    /// brings on itself and has a switch for, such as Rage, is that switch.
    pub(crate) fn receive(
        &mut self,
        mut effect: SheetEffect,
        is_own: bool,
        table: &mut Table<'_>,
    ) -> Step {
        let before = self.stats().hp();
        let brought = std::mem::take(&mut effect.conditions);
        effect.conditions = self.not_kept_off(&brought, table);
        if !is_default(&brought) && is_default(&effect.conditions) && effect.modifiers.is_empty() {
            return Ok(());
        }
        effect.on = true;
        let begins_dread = effect.twists.contains(&Twist::Dread) && !self.has_twist(&Twist::Dread);
        let switch = self.sheet.build.effects.iter_mut().find(|old| old.name == effect.name);
        match switch {
            Some(switch) if is_own && !switch.traits.has("aura") && effect.mark.is_none() => {
                effect = SheetEffect {
                    on: true,
                    countdown: effect.countdown,
                    maker: effect.maker,
                    until: effect.until,
                    ..switch.clone()
                };
                switch.clone_from(&effect);
            }
            switch => {
                if let Some(switch) = switch {
                    *switch = switch.switched_off();
                }
                // Two durations of one action stand side by side, and so do two creatures' marks.
                let is_same = |old: &SheetEffect| {
                    (&old.name, &old.conditions) == (&effect.name, &effect.conditions)
                        && (old.rounds, old.until) == (effect.rounds, effect.until)
                        && (old.mark.is_none() || old.maker == effect.maker)
                };
                self.sheet.passing_effects.retain(|old| !is_same(old));
                self.sheet.passing_effects.push(effect.clone());
            }
        }
        if effect.mark != Some(Mark::Immune) {
            self.announce(&effect, table);
        }
        if begins_dread {
            self.begin_to_dread(table);
        }
        self.report_hp(before, table)
    }

    fn announce(&mut self, effect: &SheetEffect, table: &mut Table<'_>) {
        table.note(match effect.summary().as_str() {
            "" => format!("{} begins.", effect.name),
            summary => format!("{} begins: {summary}.", effect.name),
        });
        self.gain_temporary_hp(effect.temporary_hp, table);
    }

    /// They do not add up.
    pub(crate) fn gain_temporary_hp(&mut self, amount: Amount, table: &mut Table<'_>) {
        self.set_temporary_hp(amount.max(self.sheet.health.temporary), table);
    }

    fn not_kept_off(&self, conditions: &Conditions, table: &mut Table<'_>) -> Conditions {
        let defences = self.stats().all_defences();
        let gets_through = |(condition, _): &(&Condition, i32)| {
            let is_immune = defences.is_immune_to(&condition.to_string());
            if is_immune {
                table.note(format!("Immune to {condition}."));
            }
            !is_immune
        };
        let through = conditions.iter().filter(gets_through);
        self.as_gained(&through.map(|(one, value)| (one.clone(), value)).collect())
    }

    /// Takes each of `conditions` that it is not immune to, and does not have at a higher value.
    pub(crate) fn gain(&mut self, conditions: &Conditions, table: &mut Table<'_>) -> Step {
        let before = self.stats().hp();
        for (condition, value) in self.not_kept_off(conditions, table).iter() {
            match self.conditions.value_of(condition) {
                held if held >= value => table.note(format!("Already {}.", condition.label(held))),
                _ => self.change_condition(condition.clone(), value, table),
            }
        }
        self.report_hp(before, table)
    }

    /// The names of the effects with `mark` that `maker` has put on it, if there are any.
    pub(crate) fn has_mark<'a>(
        &'a self,
        mark: Mark,
        maker: &'a CreatureId,
    ) -> Option<impl Iterator<Item = &'a str>> {
        let is_it = move |effect: &&SheetEffect| {
            effect.mark == Some(mark) && effect.maker.as_ref() == Some(maker)
        };
        let mut names =
            self.sheet.active_effects().filter(is_it).map(|effect| &*effect.name).peekable();
        names.peek().is_some().then_some(names)
    }

    /// After an Escape.
    pub(crate) fn break_free(&mut self, table: &mut Table<'_>) {
        const HOLDS: [ConditionName; 3] =
            [ConditionName::Grabbed, ConditionName::Restrained, ConditionName::Immobilized];
        self.end_effects(
            |effect| HOLDS.iter().any(|&hold| effect.conditions.value(hold) > 0),
            table,
        );
        for hold in HOLDS {
            self.change_condition(hold.into(), 0, table);
        }
    }

    pub(crate) fn end_effects(
        &mut self,
        ends: impl Fn(&SheetEffect) -> bool,
        table: &mut Table<'_>,
    ) {
        let mut granted = Amount::default();
        for effect in self.sheet.effects_mut().filter(|effect| effect.on && ends(effect)) {
            *effect = effect.switched_off();
            granted = granted.max(effect.temporary_hp);
            table.note(format!("{} ends.", effect.name));
        }
        self.sheet.passing_effects.retain(|effect| effect.on);
        // More than the effect gave must have come from something else.
        if self.sheet.health.temporary <= granted {
            self.set_temporary_hp(Amount::default(), table);
        }
    }

    /// For a moment in the turn of `whose`, or else in its own.
    pub(crate) fn count_down(
        &mut self,
        moment: Moment,
        whose: Option<&CreatureId>,
        table: &mut Table<'_>,
    ) {
        self.end_effects(|effect| effect.ends_at(moment, whose), table);
        let counted = self.sheet.effects_mut().filter(|effect| effect.counts(moment, whose));
        for left in counted.filter_map(|effect| effect.countdown.as_mut()) {
            left.rounds = Amount::new(left.rounds.get() - 1);
        }
    }

    /// For an enemy who is taken out of the encounter, and whose number another may get. Its holds
    /// and other marks end, and the rest goes by the bearer's own turns.
    pub(crate) fn forget(&mut self, gone: &CreatureId) {
        let is_its_mark =
            |one: &SheetEffect| one.mark.is_some() && one.maker.as_ref() == Some(gone);
        self.sheet.passing_effects.retain(|effect| !is_its_mark(effect));
        for effect in self.sheet.effects_mut() {
            effect.maker.take_if(|maker| maker == gone);
            if let Some(left) = &mut effect.countdown {
                left.turns_of.take_if(|whose| whose == gone);
            }
        }
    }

    /// When an encounter is over.
    pub(crate) fn leave_the_order(&mut self) {
        (self.sheet.turn, self.sheet.reaction_spent) = (None, false);
        if let Some(shield) = &mut self.sheet.build.shield {
            shield.raised = false;
        }
        for effect in self.sheet.effects_mut() {
            // The next encounter numbers its enemies afresh.
            effect.maker.take_if(|maker| maker.is_an_enemy());
            if let Some(left) = &mut effect.countdown {
                left.turns_of = None;
            }
        }
    }
}
