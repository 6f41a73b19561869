//! A fight between several creatures: who is in it, how hard it is, whose turn it is, and what each
//! of them can do.

mod area;
mod enemy;
mod fight;
mod loot;
mod moves;
mod offer;
mod recharge;
mod saturated;
#[cfg(test)]
mod tests;
mod threat;
mod turns;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::loot::Loot;
pub(crate) use self::{
    area::Area,
    enemy::Enemy,
    fight::Fight,
    moves::{AimedMove, Move, MoveOdds},
    offer::Offer,
    saturated::Saturated,
    threat::Budget,
};
use crate::rules::{
    CreatureId,
    character::{Amount, Creature},
    is_default, refuse,
};

/// Prepared, under way or over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Encounter {
    pub(crate) name: String,
    /// The GM's.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    pub(crate) enemies: Vec<Enemy>,
    /// Whether the party is surprised as it starts.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ambush: bool,
    /// PCs and companions who are elsewhere.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) absent: BTreeSet<CreatureId>,
    /// NPC acts who fight beside the party.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) guests: BTreeSet<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) loot: Loot,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) saturated: Option<Saturated>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fight: Option<Fight>,
    /// What each PC got, once it is over.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) awarded: Option<Amount>,
}

impl Encounter {
    pub(crate) const MOST_ENEMIES: usize = 100;

    pub(crate) fn can_add(&self) -> Result<(), String> {
        let most = Self::MOST_ENEMIES;
        refuse(self.enemies.len() >= most, format!("An encounter holds at most {most} enemies."))
    }

    /// Adds an unhurt `creature`. Those of one name are numbered.
    pub(crate) fn add(&mut self, creature: Creature) -> Result<CreatureId, String> {
        self.enlist(Enemy::new(self.next_number(), creature))
    }

    fn next_number(&self) -> u32 {
        self.enemies.iter().map(|enemy| enemy.number).max().unwrap_or(0).saturating_add(1)
    }

    fn enlist(&mut self, mut enemy: Enemy) -> Result<CreatureId, String> {
        self.can_add()?;
        let stem = enemy.stem().0.to_owned();
        let alike = self.enemies.iter_mut().filter(|other| other.stem().0 == stem);
        let numbers = alike.map(|other| {
            let copy = other.stem().1.unwrap_or(1);
            other.creature_mut().name = format!("{stem} {copy}");
            copy
        });
        if let Some(last) = numbers.max() {
            enemy.creature_mut().name = format!("{stem} {}", last.saturating_add(1));
        }
        let id = enemy.id();
        self.enemies.push(enemy);
        Ok(id)
    }

    /// Adds another of an enemy, as it was before the fight.
    pub(crate) fn copy(&mut self, id: &CreatureId) -> Result<CreatureId, String> {
        let original = self.enemy_mut(id)?;
        let (creature, hidden) = (original.creature.unhurt().into(), original.hidden);
        self.enlist(Enemy { number: self.next_number(), hidden, creature })
    }

    pub(crate) fn enemy_mut(&mut self, id: &CreatureId) -> Result<&mut Enemy, String> {
        let enemy = self.enemies.iter_mut().find(|enemy| enemy.id() == *id);
        enemy.ok_or_else(|| "That enemy is no longer in the encounter.".into())
    }

    pub(crate) fn may_leave(&self, id: &CreatureId) -> Result<(), String> {
        let is_acting = self.fight.as_ref().is_some_and(|fight| fight.turn.as_ref() == Some(id));
        refuse(is_acting, "It is their turn. Go on to the next one first.")
    }

    /// For a PC or a companion, or else for an act who is a guest.
    pub(crate) fn set_present(
        &mut self,
        id: CreatureId,
        is_a_guest: bool,
        is_here: bool,
    ) -> Result<(), String> {
        if !is_here {
            self.may_leave(&id)?;
        }
        let exceptions = if is_a_guest { &mut self.guests } else { &mut self.absent };
        if is_here == is_a_guest {
            exceptions.insert(id);
        } else {
            exceptions.remove(&id);
        }
        Ok(())
    }

    /// With its enemies unhurt, and no loot.
    pub(crate) fn afresh(&self) -> Self {
        let unhurt =
            |enemy: &Enemy| Enemy { creature: enemy.creature.unhurt().into(), ..enemy.clone() };
        let enemies = self.enemies.iter().map(unhurt).collect();
        Self {
            enemies,
            notes: self.notes.clone(),
            saturated: self.saturated,
            ambush: self.ambush,
            ..Self::default()
        }
    }

    pub(crate) fn remove(&mut self, id: &CreatureId) -> Result<(), String> {
        self.may_leave(id)?;
        self.enemies.retain(|enemy| enemy.id() != *id);
        if let Some(fight) = &mut self.fight {
            fight.order.retain(|place| place.who != *id);
            for again in fight.order.iter_mut().filter_map(|place| place.again.as_mut()) {
                again.targets.retain(|at| at.id != *id);
            }
        }
        Ok(())
    }
}
