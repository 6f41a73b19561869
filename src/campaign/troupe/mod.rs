//! The performers, with their roles, injuries, portraits and records.

mod injuries;
mod portraits;
mod record;
mod roles;
mod roster;
mod whose_dice;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Deref,
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Serialize};

pub(super) use self::{
    injuries::GmInjury,
    roles::{MOST_ROLES, Roles},
};
pub(crate) use self::{
    portraits::{Pictured, Portrait, Portraits, initials},
    record::{Record, last_in_the_ring},
};
use crate::rules::{
    Check, Level,
    circus::{Member, Performer, PerformerId, Show, Trick},
    refuse,
    words::{join, list},
};

pub(crate) const MOST_PERFORMERS: usize = 2_000;

/// Everyone who is or was with the circus, in the order that they joined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Troupe(Vec<Arc<Performer>>);

impl From<Vec<Arc<Performer>>> for Troupe {
    fn from(performers: Vec<Arc<Performer>>) -> Self {
        Self(performers)
    }
}

impl Deref for Troupe {
    type Target = [Arc<Performer>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Troupe {
    pub(crate) fn get(&self, id: &PerformerId) -> Option<&Arc<Performer>> {
        self.iter().find(|performer| performer.id == *id)
    }

    pub(crate) fn get_mut(&mut self, id: &PerformerId) -> Option<&mut Performer> {
        self.0.iter_mut().find(|performer| performer.id == *id).map(Arc::make_mut)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Performer> {
        self.0.iter_mut().map(Arc::make_mut)
    }

    pub(crate) fn name_of(&self, id: &PerformerId) -> String {
        self.get(id).map_or_else(
            || "someone who has left".into(),
            |performer| performer.creature.name.clone(),
        )
    }

    /// A performer's name, as `show` remembers it if it has started.
    pub(crate) fn name_in(&self, show: &Show, id: &PerformerId) -> String {
        match show.night.as_ref().and_then(|night| night.context.member(id)) {
            Some(member) => member.name.clone(),
            None => self.name_of(id),
        }
    }

    /// Rates the whole roster, which is the costly part of resolving a show.
    pub(super) fn members(&self) -> Vec<Arc<Member>> {
        let calm = |one: &Arc<Performer>| one.in_calm().map_or_else(|| Arc::clone(one), Arc::new);
        Member::all(&self.iter().map(calm).collect::<Vec<_>>()).into_iter().map(Arc::new).collect()
    }

    fn may_add(&self) -> Result<(), String> {
        let limit = format!("A circus holds at most {MOST_PERFORMERS} performers.");
        refuse(self.len() >= MOST_PERFORMERS, limit)
    }

    /// Every check but the attacks that someone has a modifier or a trick for.
    pub(crate) fn known_checks(&self) -> BTreeSet<Check> {
        let tricks = self.iter().filter_map(|performer| performer.trick.as_ref());
        let rated = self.iter().flat_map(|performer| performer.checks());
        rated
            .chain(tricks.flat_map(|trick| trick.checks.clone()))
            .filter(|check| !check.is_attack())
            .collect()
    }

    /// What a level would let the PCs add to their tricks. `None` if nothing.
    pub(crate) fn earned_by_levelling(&self) -> Option<String> {
        let earned = |pc: &Arc<Performer>| {
            let room = Trick::earned_at(Level::checked(pc.creature.level.get() + 1)?)?;
            pc.trick.as_ref().map(|_| (room, pc.creature.name.clone()))
        };
        let party = self.iter().filter(|who| who.is_in_the_party());
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for (room, name) in party.filter_map(earned) {
            names.entry(room).or_default().push(name);
        }
        let sentence = |(room, names)| format!("{} may add {room} to their trick.", list(names));
        (!names.is_empty()).then(|| join(names.into_iter().map(sentence), " "))
    }

    /// The text's NPC acts that are not in the roster.
    pub(crate) fn missing_npc_acts(&self) -> impl Iterator<Item = &'static Performer> {
        static ACTS: LazyLock<Vec<Performer>> = LazyLock::new(|| {
            super::from_json(include_str!("../../../assets/circus/npc-acts.json"), &mut |_| {})
                .expect("the built-in acts are valid")
        });
        ACTS.iter().filter(|act| self.get(&act.id).is_none())
    }
}
