use std::sync::Arc;

use super::Cost;
use crate::rules::{
    CreatureId,
    character::Creature,
    dice::{Step, Table},
};

/// A creature in a [`Scene`]. It is shared with its owner, and copied only if it is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Participant {
    pub(crate) id: CreatureId,
    pub(crate) creature: Arc<Creature>,
    /// From the players.
    pub(crate) is_hidden: bool,
    /// Named in a procedure, but neither with the party nor in its encounter.
    pub(crate) is_elsewhere: bool,
}

impl Participant {
    pub(crate) fn new(id: CreatureId, creature: impl Into<Arc<Creature>>) -> Self {
        Self { id, creature: creature.into(), is_hidden: false, is_elsewhere: false }
    }
}

/// Everyone whom a procedure may touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scene {
    pub(crate) members: Vec<Participant>,
    /// Whether they take their turns in an order, by which durations are then counted.
    pub(crate) in_encounter: bool,
    /// Damage that actions have dealt, and that their targets have yet to react to.
    pub(super) wounds: Vec<(CreatureId, i32)>,
}

impl Scene {
    pub(crate) fn new(members: Vec<Participant>, in_encounter: bool) -> Self {
        Self { members, in_encounter, wounds: Vec::new() }
    }

    pub(crate) fn place_of(&self, id: &CreatureId) -> Result<usize, String> {
        let place = self.members.iter().position(|member| member.id == *id);
        place.ok_or_else(|| "That takes a full sheet, and someone who is here.".into())
    }

    pub(crate) fn member(&self, id: &CreatureId) -> Result<&Participant, String> {
        Ok(&self.members[self.place_of(id)?])
    }

    pub(crate) fn get(&self, id: &CreatureId) -> Result<&Creature, String> {
        Ok(&self.member(id)?.creature)
    }

    pub(crate) fn get_mut(&mut self, id: &CreatureId) -> Result<&mut Creature, String> {
        let place = self.place_of(id)?;
        Ok(Arc::make_mut(&mut self.members[place].creature))
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = CreatureId> {
        self.members.iter().map(|member| member.id.clone())
    }

    /// Makes what the story says next, and the next dice, those of `id`.
    pub(crate) fn turn_to(&self, id: &CreatureId, table: &mut Table<'_>) {
        if let Ok(Participant { creature, is_hidden, .. }) = self.member(id) {
            table.turn_to(id, &creature.name, *is_hidden);
        }
    }

    /// Makes the whole story that of `id`.
    pub(crate) fn open_with(&self, id: &CreatureId, table: &mut Table<'_>) {
        if let Ok(Participant { creature, is_hidden, .. }) = self.member(id) {
            table.open_with(id, &creature.name, *is_hidden);
        }
    }

    /// The oldest first.
    pub(crate) fn next_wound(&mut self) -> Option<(CreatureId, i32)> {
        (!self.wounds.is_empty()).then(|| self.wounds.remove(0))
    }

    /// Counts what `who` spends. Running out refuses nothing.
    pub(crate) fn spend(&mut self, who: &CreatureId, cost: Cost) -> Step {
        const WHEN_COMMANDED: i32 = 2;
        let turn = self.get(who)?.sheet.turn;
        match (cost, turn) {
            (Cost::Reaction, _) if self.in_encounter || turn.is_some() => {
                self.get_mut(who)?.sheet.reaction_spent = true;
            }
            (Cost::Actions(actions), Some(mut turn)) => {
                if let Some(owner) = who.owner().filter(|_| turn.actions.get() == 0) {
                    self.spend(&owner, Cost::Actions(1))?;
                    turn = turn.with_actions(WHEN_COMMANDED);
                }
                self.get_mut(who)?.sheet.turn = Some(turn.less(actions));
            }
            _ => {}
        }
        Ok(())
    }
}
