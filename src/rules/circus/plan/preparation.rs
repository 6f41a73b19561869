//! What is bought and rolled in the week before one show. Its rules are in `season`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{
    Bonus, Face, Level, Ranged, Score,
    circus::{Id, PerformerId, Target},
    dice::CheckRoll,
    is_default,
};

pub(crate) type Price = Ranged<0, 1_000_000>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Advertisement {
    pub(crate) gold: Price,
    pub(crate) anticipation: Score,
}

/// A try at Promote the Circus that has been rolled, with what its result depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Promotion {
    pub(crate) by: String,
    pub(in crate::rules) level: Level,
    pub(in crate::rules) charisma: Bonus,
    pub(crate) roll: CheckRoll,
}

/// A one-show upgrade, and what was paid for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Purchase {
    pub(crate) upgrade: Id,
    pub(crate) gold: Price,
}

/// What chance has decided for one influence at one show, in the order of its effects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Draws {
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) d6: Vec<Ranged<1, 6>>,
    /// A list for each random target: empty if there was no one, one slot an act for hecklers.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) targets: Vec<Vec<Target>>,
}

impl Draws {
    pub(crate) fn targets(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().flatten()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, expecting = "what was done before the show")]
pub(crate) struct Preparation {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) advertisement: Option<Advertisement>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) promotions: Vec<Promotion>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) purchases: Vec<Purchase>,
    #[serde(skip_serializing_if = "is_default")]
    events: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) draws: BTreeMap<Id, Draws>,
    /// The flat checks of those injured in the last show.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) recoveries: BTreeMap<PerformerId, Face>,
}

impl Preparation {
    pub(crate) fn spent(&self) -> i64 {
        let prices = self.purchases.iter().map(|purchase| purchase.gold);
        prices
            .chain(self.advertisement.map(|tier| tier.gold))
            .map(|gold| i64::from(gold.get()))
            .sum()
    }

    pub(crate) fn bought(&self) -> impl Iterator<Item = &Id> {
        self.purchases.iter().map(|purchase| &purchase.upgrade)
    }

    pub(crate) fn events(&self) -> &[Id] {
        &self.events
    }

    /// What has been drawn, under the id of its role, upgrade or event.
    pub(crate) fn draws(&self) -> &BTreeMap<Id, Draws> {
        &self.draws
    }

    /// Whether something has been drawn for `performer`.
    pub(crate) fn falls_on(&self, performer: &PerformerId) -> bool {
        let target = Target::Performer(performer.clone());
        self.draws.values().flat_map(Draws::targets).any(|drawn| *drawn == target)
    }

    pub(crate) fn add_event(&mut self, event: &Id) {
        if !self.events.contains(event) {
            self.events.push(event.clone());
        }
    }

    pub(crate) fn replace_events(&mut self, events: Vec<Id>) {
        for old in std::mem::replace(&mut self.events, events) {
            self.draws.remove(&old);
        }
    }

    /// Takes back a purchase or an event, with what was drawn for it.
    pub(crate) fn cancel(&mut self, id: &Id) {
        self.purchases.retain(|purchase| purchase.upgrade != *id);
        self.events.retain(|event| event != id);
        self.draws.remove(id);
    }
}
