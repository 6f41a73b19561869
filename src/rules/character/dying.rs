//! 0 HP: Dying, Wounded, Doomed, death, and the Hero Points that avert it.

use super::{
    Condition,
    ConditionName::{self, Dead, Doomed, Dying, Paralyzed, Petrified, Prone, Unconscious, Wounded},
    Creature,
};
use crate::rules::{
    Degree, Modifiers,
    dice::{Attempt, Step, Table},
    refuse,
    words::count,
};

impl Creature {
    pub(crate) fn is_alive(&self) -> Result<(), String> {
        refuse(self.conditions.has(Dead), format!("{} is dead.", self.name))
    }

    /// Refuses whoever is dead, petrified, unconscious or at 0 HP.
    pub(crate) fn can_act(&self) -> Result<(), String> {
        self.is_alive()?;
        refuse(self.is(Petrified), format!("{} is petrified.", self.name))?;
        let is_out = self.is(Unconscious) || self.stats().hp() == 0;
        refuse(is_out, format!("{} is unconscious.", self.name))
    }

    /// Refuses the paralyzed too, who can still think.
    pub(crate) fn can_move(&self) -> Result<(), String> {
        self.can_act()?;
        refuse(self.is(Paralyzed), format!("{} is paralyzed.", self.name))
    }

    /// With this character's own numbers.
    pub(crate) fn dying_rule(&self) -> String {
        let (dc, death) = (self.recovery_dc(), self.dies_at());
        format!(
            "Dying 1, or 2 from a critical, plus Wounded. Each turn a flat check of DC {dc} + Dying \
             moves it by −2, −1, +1 or +2. Death comes at Dying {death}. When Dying ends, Wounded \
             rises by 1."
        )
    }

    /// The Dying value at which death comes.
    pub(crate) fn dies_at(&self) -> i32 {
        let usual = if self.sheet.build.has_feat("Diehard") { 5 } else { 4 };
        usual - self.value(Doomed)
    }

    /// The DC of a recovery check, before Dying is added.
    pub(crate) fn recovery_dc(&self) -> i32 {
        if self.sheet.build.has_feat("Toughness") { 9 } else { 10 }
    }

    /// `None` unless Dying.
    pub(crate) fn recovery_check(&self) -> Option<Attempt> {
        let (base, dying) = (self.recovery_dc(), self.conditions.value(Dying));
        (dying > 0)
            .then(|| Attempt::new("Recovery check", Modifiers::default()).against(base + dying))
    }

    pub(super) fn try_to_recover(&mut self, table: &mut Table<'_>) -> Step {
        let Some(attempt) = self.recovery_check() else { return Ok(()) };
        let dying = self.conditions.value(Dying);
        match table.check(&attempt)?.degree() {
            Some(Degree::CriticalSuccess) => self.change_condition(Dying.into(), dying - 2, table),
            Some(Degree::Success) => self.change_condition(Dying.into(), dying - 1, table),
            Some(Degree::Failure) => self.raise_dying(dying + 1, table)?,
            Some(Degree::CriticalFailure) | None => self.raise_dying(dying + 2, table)?,
        }
        Ok(())
    }

    /// For a blow that brings the character to 0 HP, or finds them there.
    pub(super) fn fall(&mut self, critical: bool, nonlethal: bool, table: &mut Table<'_>) -> Step {
        if self.conditions.has(Dead) {
            return Ok(());
        }
        let traits = &self.sheet.build.traits;
        let is_spared = nonlethal && !traits.has("undead") && !traits.has("construct");
        if self.sheet.dies_at_0_hp && !is_spared {
            self.die(table);
            return Ok(());
        }
        self.knock_out();
        if nonlethal && !self.conditions.has(Dying) {
            table.note("The damage is nonlethal: no Dying.");
            return Ok(());
        }
        let from = match self.conditions.value(Dying) {
            0 => self.conditions.value(Wounded),
            dying => dying,
        };
        self.raise_dying(from + if critical { 2 } else { 1 }, table)
    }

    fn knock_out(&mut self) {
        self.conditions.set(Unconscious.into(), 1);
        self.conditions.set(Prone.into(), 1);
        if let Some(shield) = &mut self.sheet.build.shield {
            shield.raised = false;
        }
    }

    fn raise_dying(&mut self, to: i32, table: &mut Table<'_>) -> Step {
        if self.sheet.has_hero_point() {
            let points = count(self.sheet.hero_points, "Hero Point");
            let spend = (format!("Spend {points} to be stable at 0 HP"), true);
            // Enter takes the first, which should not be death.
            let options = if to >= self.dies_at() {
                [spend, ("Die".into(), false)]
            } else {
                [(format!("Become Dying {to}"), false), spend]
            };
            if table.choose(format!("{} is slipping away.", self.name), options)? {
                while self.sheet.spend_hero_point().is_ok() {}
                self.conditions.set(Dying.into(), 0);
                self.set_hp(0);
                self.knock_out();
                table.note(format!("{points} spent: {} is stable at 0 HP.", self.name));
                return Ok(());
            }
        }
        self.change_condition(Dying.into(), to, table);
        Ok(())
    }

    pub(crate) fn die(&mut self, table: &mut Table<'_>) {
        self.set_hp(0);
        self.knock_out();
        self.conditions.set(Dying.into(), 0);
        self.conditions.set(Dead.into(), 1);
        self.sheet.persistent.clear();
        self.sheet.turn = None;
        table.alarm(format!("{} dies.", self.name));
    }

    /// After any healing.
    pub(super) fn come_round(&mut self, table: &mut Table<'_>) {
        let was_out = self.conditions.has(Unconscious);
        self.change_condition(Dying.into(), 0, table);
        if was_out {
            self.conditions.set(Unconscious.into(), 0);
            table.note(format!("{} wakes, Prone.", self.name));
        }
    }

    /// Sets a condition, logs it, and lets Dying and Doomed have their consequences.
    pub(super) fn change_condition(
        &mut self,
        condition: Condition,
        value: i32,
        table: &mut Table<'_>,
    ) {
        let was_dying = self.conditions.has(Dying) && !self.conditions.has(Dead);
        let Some(change) = self.conditions.change(&condition, value) else { return };
        if condition == Dead.into() && value > 0 {
            return self.die(table);
        }
        if condition == Dead.into() {
            // Whoever the GM brings back is stable, whatever was set meanwhile.
            self.conditions.set(Dying.into(), 0);
        }
        let is_grave = condition == Dying.into() && value > self.conditions.value(Dying);
        let is_about_death = condition == Dying.into() || condition == Doomed.into();
        self.set_condition(condition, value);
        if is_grave {
            table.alarm(change);
        } else {
            table.note(change);
        }
        if !self.conditions.has(Dead)
            && is_about_death
            && self.conditions.value(Dying) >= self.dies_at()
        {
            self.die(table);
        } else if was_dying && !self.conditions.has(Dying) {
            self.shift(Wounded, 1, table);
            if self.stats().hp() == 0 {
                self.knock_out();
            }
        }
    }

    pub(super) fn shift(&mut self, name: ConditionName, by: i32, table: &mut Table<'_>) {
        self.change_condition(name.into(), self.conditions.value(name) + by, table);
    }
}
