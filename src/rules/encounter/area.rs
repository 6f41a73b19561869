use crate::rules::{
    CreatureId,
    action::{Participant, Scene},
    casting::{Caster, CastingRules, Surroundings},
    character::{Activity, Creature, Hazard, Mark, Reactions, SheetEffect, Twist},
    dice::{Attempt, Step, Table},
};

use super::Fight;

/// The party and all who are with it: everything that a roll outside the ring can read or change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) scene: Scene,
    pub(crate) surroundings: Surroundings,
    pub(crate) rules: CastingRules,
    pub(crate) fight: Option<Fight>,
    pub(crate) is_an_ambush: bool,
}

impl Area {
    /// The area as `who` casts in it.
    pub(crate) fn caster(&self, who: &CreatureId) -> Result<Caster, String> {
        Caster::new(self.scene.clone(), who, self.surroundings.clone(), self.rules.clone())
    }

    /// Lets `who` do something that their casting systems have a say in.
    pub(crate) fn as_caster<T>(
        &mut self,
        who: &CreatureId,
        act: impl FnOnce(&mut Caster) -> Step<T>,
    ) -> Step<T> {
        let (scene, surroundings) =
            (std::mem::take(&mut self.scene), std::mem::take(&mut self.surroundings));
        let mut caster = Caster::new(scene, who, surroundings, self.rules.clone())?;
        let result = act(&mut caster)?;
        (self.scene, self.surroundings) = (caster.scene, caster.surroundings);
        Ok(result)
    }

    pub(crate) fn undergo(
        &mut self,
        who: &CreatureId,
        activity: &Activity,
        table: &mut Table<'_>,
    ) -> Step {
        // With no order of turns, each creature has rounds of its own.
        if *activity == Activity::StartTurn && self.fight.is_none() {
            self.scene.get(who)?.allows(activity)?;
            self.surroundings.start_a_round(std::slice::from_ref(who), &mut self.scene, table)?;
            if self.scene.get(who)?.is_alive().is_err() {
                return Ok(());
            }
        }
        self.as_caster(who, |caster| activity.perform(caster, table))
    }

    /// Rolls a check by itself, which uses up any Aid that it counts.
    pub(crate) fn check(
        &mut self,
        who: &CreatureId,
        attempt: &Attempt,
        table: &mut Table<'_>,
    ) -> Step {
        table.check(attempt)?;
        let is_counted = |effect: &SheetEffect| {
            effect.mark == Some(Mark::Aided)
                && attempt.modifiers.iter().any(|(modifier, _)| modifier.source == effect.name)
        };
        if self.scene.get(who).is_ok_and(|one| one.sheet.active_effects().any(is_counted)) {
            self.scene.end_marks(who, Mark::Aided, None, table)?;
        }
        Ok(())
    }

    /// Runs a whole procedure, and then what follows from it for anyone.
    pub(crate) fn play(
        &mut self,
        table: &mut Table<'_>,
        procedure: impl FnOnce(&mut Self, &mut Table<'_>) -> Step,
    ) -> Step {
        self.surroundings.reach(&mut self.scene);
        let (before, turn) = (self.scene.clone(), self.whose_turn().cloned());
        procedure(self, table)?;
        self.answer_wounds(table)?;
        while self.scene.hear_the_gm(table)? {
            self.answer_wounds(table)?;
        }
        self.answer_failures(&before, table)?;
        self.surroundings.take_hold(&mut self.scene, table)?;
        for member in before.members.iter().filter(|one| !one.creature.is_down()) {
            if self.scene.get(&member.id).is_ok_and(Creature::is_down) {
                self.knock_out(&member.id, turn.as_ref() == Some(&member.id), table)?;
            }
        }
        Ok(())
    }

    pub(super) fn answer_wounds(&mut self, table: &mut Table<'_>) -> Step {
        while let Some((who, amount)) = self.scene.next_wound() {
            self.scene.turn_to(&who, table);
            self.as_caster(&who, |caster| caster.react(amount, table))?;
        }
        Ok(())
    }

    /// Sorrow answers a failed check, unless it came of that check or a new turn has begun since.
    fn answer_failures(&mut self, before: &Scene, table: &mut Table<'_>) -> Step {
        for Participant { id, creature, .. } in &before.members {
            if creature.has_twist(&Twist::Sorrow)
                && table.has_failed(id)
                && (creature.sheet.turn.is_some() || self.scene.get(id)?.sheet.turn.is_none())
            {
                self.scene.turn_to(id, table);
                self.scene.get_mut(id)?.sob(table);
            }
        }
        Ok(())
    }

    fn whose_turn(&self) -> Option<&CreatureId> {
        self.fight.as_ref()?.turn.as_ref()
    }

    /// Whoever falls in their own turn keeps their place, even if the next has begun since.
    fn knock_out(&mut self, who: &CreatureId, in_own_turn: bool, table: &mut Table<'_>) -> Step {
        self.scene.turn_to(who, table);
        self.scene.get_mut(who)?.end_effects(SheetEffect::needs_a_waking_bearer, table);
        self.scene.end_effects(&|effect| effect.needs(who), table);
        if let Some(fight) = &mut self.fight
            && let Some(turn) = fight.turn.clone().filter(|_| !in_own_turn)
            && self.scene.get(who)?.is_alive().is_ok()
        {
            fight.move_before(who, Some(&turn));
            if let Some(place) = fight.place_mut(who) {
                place.delayed = None;
            }
        }
        Ok(())
    }

    /// Rests each of `party` in turn, then offers one dawn for the shamans' surroundings.
    pub(crate) fn rest(&mut self, party: &[CreatureId], table: &mut Table<'_>) -> Step {
        for who in party {
            self.scene.turn_to(who, table);
            match self.scene.get(who)?.allows(&Activity::Rest) {
                Ok(()) => self.undergo(who, &Activity::Rest, table)?,
                Err(reason) => table.alarm(reason),
            }
        }
        match party.first() {
            Some(anyone) => self.as_caster(anyone, |caster| caster.offer_dawn(table)),
            None => Ok(()),
        }
    }

    /// Whether every enemy but a simple hazard is down.
    pub(crate) fn is_won(&self) -> bool {
        let is_beaten = |one: &Creature| one.is_down() || one.hazard() == Some(Hazard::Simple);
        self.scene.members.iter().all(|one| !one.id.is_an_enemy() || is_beaten(&one.creature))
    }

    /// `who` and their companions.
    pub(crate) fn with_companions(&self, who: &CreatureId) -> Vec<CreatureId> {
        self.scene.ids().filter(|id| id == who || id.owner().as_ref() == Some(who)).collect()
    }
}
