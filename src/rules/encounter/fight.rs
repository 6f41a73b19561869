//! The order of an encounter that is under way.

use serde::{Deserialize, Serialize};

use super::AimedMove;
use crate::rules::{
    CreatureId, Score,
    character::{Activity, Amount, CombatTurn},
    is_default, refuse,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Fight {
    pub(crate) round: Amount,
    /// Companions have no place, since they act in their owner's turn.
    pub(crate) order: Vec<Place>,
    /// Whose turn it is.
    pub(crate) turn: Option<CreatureId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) who: CreatureId,
    /// `None` for a simple hazard, which takes no turns.
    pub(crate) initiative: Option<Score>,
    /// The turn that they are holding back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) delayed: Option<CombatTurn>,
    /// Their last move that brought an effect, to be made again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) again: Option<Box<AimedMove>>,
}

impl Fight {
    pub(crate) fn position(&self, who: &CreatureId) -> Option<usize> {
        self.order.iter().position(|place| place.who == *who)
    }

    pub(crate) fn place(&self, who: &CreatureId) -> Option<&Place> {
        self.order.get(self.position(who)?)
    }

    pub(super) fn place_mut(&mut self, who: &CreatureId) -> Option<&mut Place> {
        self.order.iter_mut().find(|place| place.who == *who)
    }

    /// Refuses what `who` cannot do by themselves while they are in the order.
    pub(crate) fn allows(&self, who: &CreatureId, activity: &Activity) -> Result<(), String> {
        let is_in_it = self.place(who.owner().as_ref().unwrap_or(who)).is_some();
        match activity {
            Activity::StartTurn | Activity::EndTurn => {
                refuse(is_in_it, "The Encounter screen starts and ends their turns.")
            }
            Activity::Rest
            | Activity::Refocus
            | Activity::BeTreated(_)
            | Activity::RepairShield(_) => {
                refuse(is_in_it, "That takes longer than a turn. End the encounter first.")
            }
            _ => Ok(()),
        }
    }

    /// Before the first who rolled less. An enemy wins a tie.
    pub(super) fn join(&mut self, who: CreatureId, initiative: Option<Score>) {
        let rank = |place: &Place| (place.initiative, place.who.is_an_enemy());
        let place = Place { who, initiative, delayed: None, again: None };
        let before = self.order.iter().position(|other| rank(other) < rank(&place));
        self.order.insert(before.unwrap_or(self.order.len()), place);
    }

    /// Puts `who` directly before `other`, or last, with the initiative of their new neighbour.
    pub(crate) fn move_before(&mut self, who: &CreatureId, other: Option<&CreatureId>) {
        let Some(from) = self.position(who).filter(|_| other != Some(who)) else { return };
        let mut place = self.order.remove(from);
        let to = other.and_then(|other| self.position(other)).unwrap_or(self.order.len());
        let (above, below) = self.order.split_at(to);
        let neighbour =
            below.first().and_then(|next| next.initiative).or_else(|| above.last()?.initiative);
        place.initiative = place.initiative.and(neighbour.or(place.initiative));
        self.order.insert(to, place);
    }
}
