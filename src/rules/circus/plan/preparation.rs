//! What is bought and rolled in the week before one show. Its rules are in `season`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::rules::{
    Bonus, Face, Level, Modifiers, Ranged, Score,
    circus::{AppliesTo, Id, PerformerId},
    dice::CheckRoll,
    is_default,
};

pub(crate) type Price = Ranged<0, 1_000_000>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Advertisement {
    pub(crate) gold: Price,
    pub(crate) anticipation: Score,
}

/// A PC who can promote the circus, or help with that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Promoter {
    pub(crate) id: PerformerId,
    pub(crate) name: String,
    pub(crate) society: Modifiers,
    pub(in crate::rules) level: Level,
    pub(in crate::rules) charisma: Bonus,
}

/// A try at Promote the Circus that was rolled on paper, with what its odds depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PaperTry {
    pub(in crate::rules) promoter: Promoter,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::rules) helper: Option<Promoter>,
    pub(in crate::rules) party_level: Level,
}

/// A try at Promote the Circus that has been rolled, with what its result depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Promotion {
    pub(crate) by: String,
    /// For the next week to plan again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::rules) made_by: Option<PlannedTry>,
    pub(in crate::rules) level: Level,
    pub(in crate::rules) charisma: Bonus,
    pub(crate) roll: CheckRoll,
}

/// A try at Promote the Circus that is planned, and not yet rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a try at promotion, with the id of its performer")]
pub(crate) struct PlannedTry {
    pub(crate) performer: PerformerId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) helper: Option<PerformerId>,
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
    pub(in crate::rules) targets: Vec<Vec<AppliesTo>>,
}

impl Draws {
    pub(crate) fn faces(&self) -> &[Ranged<1, 6>] {
        &self.d6
    }
    pub(crate) fn targets(&self) -> impl Iterator<Item = &AppliesTo> {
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
    pub(crate) tries: Vec<PlannedTry>,
    /// The PCs who have no time to promote this week.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) busy: BTreeSet<PerformerId>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) purchases: Vec<Purchase>,
    #[serde(skip_serializing_if = "is_default")]
    events: Vec<Id>,
    /// What the event die showed, if it was rolled.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) event_faces: Vec<Ranged<1, 100>>,
    /// The GM's word that this show has no event.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) no_event: bool,
    /// The GM's word, as the show starts, that a shaman's Saturation reaches the ring.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) in_the_area: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) draws: BTreeMap<Id, Draws>,
    /// The flat checks of those injured in the last show.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) recoveries: BTreeMap<PerformerId, Face>,
    /// What each was rolled against, since a roll stands whatever is bought after it.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) recovery_dcs: BTreeMap<PerformerId, Ranged<2, 20>>,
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

    /// Whether the event is rolled, picked or ruled out.
    pub(crate) fn has_its_event(&self) -> bool {
        self.no_event || !self.events.is_empty()
    }

    pub(crate) fn is_rolled_for(&self, purchase: &Purchase) -> bool {
        self.draws.contains_key(&purchase.upgrade)
    }

    /// Those who are to promote or to help, and those who are busy.
    pub(crate) fn people_named(&self) -> impl Iterator<Item = &PerformerId> {
        let tries =
            self.tries.iter().flat_map(|planned| planned.helper.iter().chain([&planned.performer]));
        tries.chain(&self.busy)
    }

    pub(crate) fn drop_tries_of(&mut self, who: &PerformerId) {
        self.tries.retain(|planned| planned.performer != *who);
        for planned in self.tries.iter_mut().filter(|planned| planned.helper.as_ref() == Some(who))
        {
            planned.helper = None;
        }
    }

    /// What has been drawn, under the id of its role, upgrade or event.
    pub(crate) fn draws(&self) -> &BTreeMap<Id, Draws> {
        &self.draws
    }

    /// Whether something has been drawn for `performer`.
    pub(crate) fn falls_on(&self, performer: &PerformerId) -> bool {
        let target = AppliesTo::Performer(performer.clone());
        self.draws.values().flat_map(Draws::targets).any(|drawn| *drawn == target)
    }

    pub(crate) fn has_unjudged_recoveries(&self) -> bool {
        self.recoveries.keys().any(|id| !self.recovery_dcs.contains_key(id))
    }

    /// Fixes `dc` for each recovery that has none yet.
    pub(crate) fn judge_recoveries(&mut self, dc: i32) {
        for id in self.recoveries.keys() {
            self.recovery_dcs.entry(id.clone()).or_insert(Ranged::new(dc));
        }
    }

    pub(crate) fn forget_recovery(&mut self, performer: &PerformerId) {
        self.recoveries.remove(performer);
        self.recovery_dcs.remove(performer);
    }

    /// For someone who has left. What was drawn for them stays drawn, and falls on no one.
    pub(crate) fn forget(&mut self, performer: &PerformerId) {
        self.forget_recovery(performer);
        self.busy.remove(performer);
        let target = AppliesTo::Performer(performer.clone());
        for drawn in self.draws.values_mut().flat_map(|draws| &mut draws.targets) {
            drawn.retain(|other| *other != target);
        }
    }

    pub(crate) fn add_event(&mut self, event: &Id) {
        (self.no_event, self.event_faces) = (false, Vec::new());
        if !self.events.contains(event) {
            self.events.push(event.clone());
        }
    }

    pub(crate) fn replace_events(&mut self, events: Vec<Id>) {
        (self.no_event, self.event_faces) = (false, Vec::new());
        for old in std::mem::replace(&mut self.events, events) {
            self.draws.remove(&old);
        }
    }

    pub(crate) fn set_no_event(&mut self, has_none: bool) {
        self.replace_events(Vec::new());
        self.no_event = has_none;
    }

    /// Takes back a purchase or an event, with what was drawn for it.
    pub(crate) fn cancel(&mut self, id: &Id) {
        self.purchases.retain(|purchase| purchase.upgrade != *id);
        self.events.retain(|event| event != id);
        if self.events.is_empty() {
            self.event_faces.clear();
        }
        self.draws.remove(id);
    }
}
