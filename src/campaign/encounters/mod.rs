//! The encounters: prepared, under way and over.

mod award;
mod handing;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

pub(crate) use self::handing::{Holder, Payee};
use super::{Campaign, unused_name};
use crate::rules::{CreatureId, character::Creature, encounter::Encounter, refuse};

const MOST_ENCOUNTERS: usize = 1_000;

/// Names an encounter while its campaign is open, and is not saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EncounterId(usize);

/// In the order that they were added. At most one is under way.
#[derive(Clone, Debug, Default, Eq, Deserialize)]
#[serde(from = "Vec<Arc<Encounter>>")]
pub(crate) struct Encounters {
    all: Vec<(EncounterId, Arc<Encounter>)>,
    next_id: EncounterId,
}

impl From<Vec<Arc<Encounter>>> for Encounters {
    fn from(all: Vec<Arc<Encounter>>) -> Self {
        Self { next_id: EncounterId(all.len()), all: (0..).map(EncounterId).zip(all).collect() }
    }
}

impl Serialize for Encounters {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.iter().map(|(_, encounter)| encounter))
    }
}

/// Leaves out the ids, as the file does.
impl PartialEq for Encounters {
    fn eq(&self, other: &Self) -> bool {
        self.all.iter().map(|(_, one)| one).eq(other.all.iter().map(|(_, one)| one))
    }
}

const GONE: &str = "There is no such encounter.";

impl Encounters {
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (EncounterId, &Arc<Encounter>)> {
        self.all.iter().map(|(id, encounter)| (*id, encounter))
    }

    pub(crate) fn get(&self, id: EncounterId) -> Result<&Arc<Encounter>, String> {
        self.iter().find(|(own, _)| *own == id).map(|(_, one)| one).ok_or_else(|| GONE.into())
    }

    pub(crate) fn get_mut(&mut self, id: EncounterId) -> Result<&mut Encounter, String> {
        let found = self.all.iter_mut().find(|(own, _)| *own == id);
        found.map(|(_, one)| Arc::make_mut(one)).ok_or_else(|| GONE.into())
    }

    pub(crate) fn edit(
        &mut self,
        id: EncounterId,
        change: impl FnOnce(&mut Encounter),
    ) -> Result<(), String> {
        self.get_mut(id).map(change)
    }

    pub(crate) fn under_way(&self) -> Option<EncounterId> {
        self.iter().find(|(_, one)| one.fight.is_some()).map(|(id, _)| id)
    }

    /// The one that is under way.
    pub(crate) fn current(&self) -> Option<&Encounter> {
        Some(self.get(self.under_way()?).ok()?)
    }

    /// `wanted` if it is there. Or else the one under way, the first that is prepared, or the last.
    pub(crate) fn nearest(
        &self,
        wanted: Option<EncounterId>,
    ) -> Option<(EncounterId, &Arc<Encounter>)> {
        let id = wanted.filter(|&id| self.get(id).is_ok()).or(self.under_way());
        let is_it =
            |(own, one): &(_, &Arc<Encounter>)| id.map_or(one.awarded.is_none(), |id| id == *own);
        self.iter().find(is_it).or(self.iter().next_back())
    }

    /// That of the next to be added.
    pub(crate) fn next_id(&self) -> EncounterId {
        self.next_id
    }

    fn unused_name(&self, stem: &str) -> String {
        unused_name(stem, ' ', |name| self.iter().any(|(_, one)| one.name == name))
    }

    pub(crate) fn blank(&self) -> Encounter {
        Encounter { name: self.unused_name("New encounter"), ..Encounter::default() }
    }

    pub(crate) fn fresh_copy(&self, original: &Encounter) -> Encounter {
        Encounter { name: self.unused_name(&original.name), ..original.afresh() }
    }

    /// Adds `creature` to the [`Self::nearest`] encounter, or to a new one if that is over.
    pub(crate) fn take_in(
        &mut self,
        creature: Creature,
        wanted: Option<EncounterId>,
    ) -> Result<EncounterId, String> {
        let id = match self.nearest(wanted).filter(|(_, one)| one.awarded.is_none()) {
            Some((id, _)) => id,
            None => self.add(self.blank())?,
        };
        self.get_mut(id)?.add(creature).map(|_| id)
    }

    pub(crate) fn may_delete(&self, id: EncounterId) -> Result<(), String> {
        refuse(self.get(id)?.fight.is_some(), "End the encounter first.")
    }

    pub(crate) fn delete(&mut self, id: EncounterId) -> Result<(), String> {
        self.may_delete(id)?;
        self.all.retain(|(own, _)| *own != id);
        Ok(())
    }

    pub(crate) fn may_add(&self) -> Result<(), String> {
        refuse(
            self.all.len() >= MOST_ENCOUNTERS,
            format!("A campaign holds at most {MOST_ENCOUNTERS} encounters."),
        )
    }

    pub(crate) fn add(&mut self, encounter: Encounter) -> Result<EncounterId, String> {
        self.may_add()?;
        let id = self.next_id;
        self.next_id = EncounterId(id.0 + 1);
        self.all.push((id, Arc::new(encounter)));
        Ok(id)
    }

    pub(crate) fn may_start(&self, id: EncounterId) -> Result<(), String> {
        let encounter = self.get(id)?;
        if let Some(other) = self.under_way().filter(|&other| other != id) {
            return Err(format!("End “{}” first.", self.get(other)?.name));
        }
        refuse(encounter.awarded.is_some(), "This encounter is over.")?;
        refuse(encounter.enemies.is_empty(), "Add an enemy first.")
    }

    /// Passed limits and broken references, each with the path to its value.
    pub(super) fn errors(&self) -> Vec<String> {
        if self.all.len() > MOST_ENCOUNTERS {
            return vec![format!("encounters: the limit is {MOST_ENCOUNTERS} encounters")];
        }
        let mut errors = Vec::new();
        for (index, (id, encounter)) in self.iter().enumerate() {
            let mut enemies = encounter.enemies.iter().map(|enemy| enemy.id());
            let mut order =
                encounter.fight.iter().flat_map(|fight| &fight.order).map(|place| &place.who);
            let mistake = if encounter.enemies.len() > Encounter::MOST_ENEMIES {
                format!("enemies: the limit is {} enemies", Encounter::MOST_ENEMIES)
            } else if !enemies.all_unique() {
                "enemies: two have the same number".into()
            } else if !order.all_unique() {
                "fight.order: someone has two places".into()
            } else if encounter.fight.is_some() && self.under_way() != Some(id) {
                "fight: another encounter is already under way".into()
            } else {
                continue;
            };
            errors.push(format!("encounters[{index}].{mistake}"));
        }
        errors
    }
}

impl Campaign {
    /// Leaves no trace of it on anyone, since the next enemy to be added may get its number.
    pub(crate) fn remove_enemy(
        &mut self,
        id: EncounterId,
        enemy: &CreatureId,
    ) -> Result<(), String> {
        self.encounters.get_mut(id)?.remove(enemy)?;
        if self.encounters.under_way() == Some(id) {
            for bearer in self.area(&[]).scene.ids() {
                self.edit_creature(&bearer, |creature| creature.forget(enemy))?;
            }
        }
        Ok(())
    }
}
