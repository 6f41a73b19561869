//! Initiative, one turn after another, Delay, and the end of it all.

use std::collections::BTreeMap;

use super::{Area, Fight};
use crate::rules::{
    Check, CreatureId, Score,
    action::Participant,
    character::{
        Amount, CombatTurn, Hazard, Mark, Moment, SheetEffect, Standing, Until, end_turn,
        take_persistent,
    },
    dice::{Attempt, Step, Table},
    refuse,
};

impl Area {
    fn fight_mut(&mut self) -> Result<&mut Fight, String> {
        self.fight.as_mut().ok_or_else(|| "Roll initiative first.".into())
    }

    /// Those who have yet to roll initiative.
    pub(crate) fn newcomers(&self) -> Vec<CreatureId> {
        let is_placed =
            |id: &CreatureId| self.fight.as_ref().is_some_and(|fight| fight.place(id).is_some());
        self.scene.ids().filter(|id| id.owner().is_none() && !is_placed(id)).collect()
    }

    /// Everyone. Companions follow their owner, and those who have yet to roll come last.
    pub(crate) fn in_order(&self) -> Vec<&Participant> {
        let placed =
            self.fight.iter().flat_map(|fight| &fight.order).map(|place| place.who.clone());
        let ids = placed.chain(self.newcomers()).flat_map(|id| self.with_companions(&id));
        ids.filter_map(|id| self.scene.member(&id).ok()).collect()
    }

    /// A companion acts in its owner's turn, and a simple hazard takes none.
    pub(crate) fn rolls_initiative(&self, who: &CreatureId) -> bool {
        who.owner().is_none()
            && self.scene.get(who).is_ok_and(|one| one.hazard() != Some(Hazard::Simple))
    }

    /// Gives every newcomer a place, and starts the first turn if none has begun. Each rolls
    /// the check that is `chosen` for them, or else their usual one.
    pub(crate) fn roll_initiative(
        &mut self,
        chosen: &BTreeMap<CreatureId, Check>,
        table: &mut Table<'_>,
    ) -> Step {
        let newcomers = self.newcomers();
        refuse(newcomers.is_empty(), "Everyone has a place in the order.")?;
        let mut fight = self.fight.take().unwrap_or_default();
        let mut attempts = Vec::new();
        for who in &newcomers {
            let creature = self.scene.get(who)?;
            if !self.rolls_initiative(who) {
                fight.join(who.clone(), None);
                continue;
            }
            let with = chosen.get(who).cloned().unwrap_or_else(|| creature.usual_initiative());
            attempts.push((who, Attempt::new("Initiative", creature.stats().initiative(&with))));
        }
        let rolls = table.untold_checks(
            &attempts.iter().map(|(who, attempt)| (*who, attempt)).collect::<Vec<_>>(),
        )?;
        for ((who, _), roll) in attempts.into_iter().zip(rolls) {
            fight.join(who.clone(), Some(Score::new(roll.total())));
            self.scene.turn_to(who, table);
            table.tell(roll);
            let sheet = &mut self.scene.get_mut(who)?.sheet;
            (sheet.turn, sheet.reaction_spent) = (None, false);
        }
        let is_new = fight.turn.is_none();
        (self.fight, self.scene.in_encounter) = (Some(fight), true);
        if !is_new {
            return Ok(());
        }
        if self.is_an_ambush {
            for who in self.scene.living().iter().filter(|id| !id.is_an_enemy()) {
                self.scene.turn_to(who, table);
                self.as_caster(who, |caster| caster.be_surprised(table))?;
            }
        }
        self.start_the_turn_after(None, table)
    }

    pub(crate) fn next_turn(&mut self, table: &mut Table<'_>) -> Step {
        let ended = self.end_the_turn(table)?;
        self.start_the_turn_after(ended, table)
    }

    /// Returns the position of whoever it was.
    fn end_the_turn(&mut self, table: &mut Table<'_>) -> Step<Option<usize>> {
        let Some(who) = self.fight_mut()?.turn.clone() else { return Ok(None) };
        for id in self.with_companions(&who) {
            if self.scene.get(&id)?.sheet.turn.is_some() {
                self.scene.turn_to(&id, table);
                self.as_caster(&id, |caster| end_turn(caster, table))?;
            }
            self.scene.count_down(&id, Moment::TurnEnds, table);
        }
        Ok(self.fight_mut()?.position(&who))
    }

    /// The turns of the dead pass at once, but still count.
    fn start_the_turn_after(&mut self, ended: Option<usize>, table: &mut Table<'_>) -> Step {
        let order = self.fight_mut()?.order.clone();
        let first = ended.map_or(0, |position| position + 1);
        for position in (first..first + order.len()).map(|position| position % order.len()) {
            let (who, fight) = (&order[position].who, self.fight_mut()?);
            if position == 0 {
                fight.round = Amount::new(fight.round.get() + 1);
                table.heading(format!("Round {}", fight.round));
                self.scene.count_down_for_the_departed(table);
                let everyone = self.scene.living();
                self.surroundings.start_a_round(&everyone, &mut self.scene, table)?;
                self.answer_wounds(table)?;
            }
            let fight = self.fight_mut()?;
            (fight.turn, fight.order[position].delayed) = (Some(who.clone()), None);
            let acting = self.with_companions(who);
            let lives =
                |id: &CreatureId| self.scene.get(id).is_ok_and(|one| one.is_alive().is_ok());
            let takes_it = order[position].initiative.is_some() && acting.iter().any(lives);
            for id in &acting {
                self.scene.count_down(id, Moment::TurnStarts, table);
                if takes_it {
                    self.start_the_turn_of(id, table)?;
                } else {
                    self.scene.count_down(id, Moment::TurnEnds, table);
                }
            }
            if takes_it {
                break;
            }
        }
        Ok(())
    }

    fn start_the_turn_of(&mut self, who: &CreatureId, table: &mut Table<'_>) -> Step {
        if self.scene.get(who)?.is_alive().is_err() {
            return Ok(());
        }
        self.scene.turn_to(who, table);
        match who.owner() {
            Some(_) => self.scene.get_mut(who)?.await_command(table),
            None => self.scene.get_mut(who)?.start_turn(table),
        }
    }

    /// Only at the start of a turn.
    pub(crate) fn can_delay(&self) -> Result<&CreatureId, String> {
        let who = self
            .fight
            .as_ref()
            .and_then(|fight| fight.turn.as_ref())
            .ok_or("It is no one’s turn.")?;
        let creature = self.scene.get(who)?;
        creature.can_act()?;
        let is_fresh =
            creature.sheet.turn.is_some_and(|turn| turn.left == turn.actions && !turn.was_delayed);
        refuse(!is_fresh, format!("{} has begun to act.", creature.name))?;
        Ok(who)
    }

    pub(crate) fn delay(&mut self, table: &mut Table<'_>) -> Step {
        let who = self.can_delay()?.clone();
        let mut held = self.scene.get(&who)?.sheet.turn;
        for id in self.with_companions(&who) {
            self.scene.turn_to(&id, table);
            self.as_caster(&id, |caster| take_persistent(caster, table))?;
            let is_due = |effect: &SheetEffect, whose| effect.ends_at(Moment::TurnEnds, whose);
            self.scene
                .get_mut(&id)?
                .end_effects(|effect| effect.helps() && is_due(effect, None), table);
            // A hold, a feint and what is sustained are their maker's benefits, whoever bears them.
            let is_the_makers = |effect: &SheetEffect| {
                effect.mark.is_some() || effect.until == Some(Until::NotSustained)
            };
            self.scene.end_effects(
                &|effect| (effect.helps() || is_the_makers(effect)) && is_due(effect, Some(&id)),
                table,
            );
            self.scene.get_mut(&id)?.sheet.turn = None;
        }
        self.scene.turn_to(&who, table);
        table.note("Delays.");
        held = held.map(|turn| CombatTurn { was_delayed: true, ..turn });
        let is_up = !self.scene.get(&who)?.is_down();
        let fight = self.fight_mut()?;
        let position = fight.position(&who);
        if let Some(position) = position {
            fight.order[position].delayed = held.filter(|_| is_up);
        }
        self.start_the_turn_after(position, table)
    }

    /// Ends the turn under way, and lets `who` take the one that they delayed.
    pub(crate) fn come_back(&mut self, who: &CreatureId, table: &mut Table<'_>) -> Step {
        let held = self.fight_mut()?.place_mut(who).and_then(|place| place.delayed.take());
        let held = held.ok_or_else(|| "They are not delaying.".to_owned())?;
        let ended = self.end_the_turn(table)?;
        let fight = self.fight_mut()?;
        let next =
            ended.and_then(|position| fight.order.get(position + 1)).map(|place| place.who.clone());
        fight.move_before(who, next.as_ref());
        fight.turn = Some(who.clone());
        for id in self.with_companions(who) {
            let turn = if id == *who { held } else { held.with_actions(0) };
            self.scene.get_mut(&id)?.sheet.turn = Some(turn);
        }
        self.scene.turn_to(who, table);
        table.note("Comes back into the order.");
        Ok(())
    }

    /// Ends all that lasts a minute or less. What lasts longer goes by its bearer's turns from now on.
    pub(crate) fn end_the_fight(&mut self, table: &mut Table<'_>) -> Step {
        let is_an_enemys =
            |effect: &SheetEffect| effect.maker.as_ref().is_some_and(CreatureId::is_an_enemy);
        let ends = |effect: &SheetEffect| {
            effect.lasts_a_minute_or_less()
                || (effect.mark == Some(Mark::Immune) && is_an_enemys(effect))
        };
        for id in self.scene.ids().filter(|id| !id.is_an_enemy()).collect::<Vec<_>>() {
            self.scene.turn_to(&id, table);
            let creature = self.scene.get_mut(&id)?;
            creature.end_effects(ends, table);
            creature.leave_the_order();
        }
        self.surroundings.end_the_fight();
        for id in self.scene.ids().filter(CreatureId::is_an_enemy).collect::<Vec<_>>() {
            self.scene.get_mut(&id)?.sheet.standing = Standing::default();
        }
        (self.fight, self.scene.in_encounter) = (None, false);
        Ok(())
    }
}
