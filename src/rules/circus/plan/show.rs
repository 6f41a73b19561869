//! A show as it is planned and saved. It may break the rules; a [`super::LegalBill`] cannot.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use serde_with::rust::maps_duplicate_key_is_error;
use smart_default::SmartDefault;

use crate::rules::circus::{
    Act, Goal, Id, Night, PerformerId, Plan, Preparation, Slot, Verdict, roles::RingmasterPlan,
};
use crate::rules::{Bonus, Check, Ranged, Score, is_default, keywords};

keywords! {
    /// Which botched checks the plan sends the clowns in for.
    #[derive(Default)]
    pub(crate) enum ClownPolicy: "a clown policy" {
        #[default]
        Any = "any", "Any botch";
        Failures = "failures", "Failures, not critical ones";
        Never = "never", "Never";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(expecting = "a slot, with the id of its performer")]
pub(crate) struct SlotPlan {
    pub(crate) performer: PerformerId,
    /// The checks to roll, in order. With none, the best three.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) checks: Vec<Check>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) costar: Option<PerformerId>,
}

impl SlotPlan {
    pub(crate) fn new(performer: PerformerId) -> Self {
        Self { performer, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, expecting = "an act, with its slots")]
pub(crate) struct ActPlan {
    pub(crate) slots: Vec<Option<SlotPlan>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ringmaster: RingmasterPlan,
}

#[derive(Clone, Debug, PartialEq, Eq, SmartDefault, Serialize, Deserialize)]
#[serde(default, expecting = "a show, with a name and its acts")]
pub(crate) struct Show {
    #[default = "Untitled show"]
    pub(crate) name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) town: String,
    /// In the table's own calendar.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) date: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    pub(crate) anticipation: Score,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) excitement: Score,
    #[default(Score::new(20))]
    pub(crate) max_anticipation: Score,
    /// What the maximum was before setting the crowd raised it, for this show alone.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) usual_maximum: Option<Score>,
    pub(crate) clowns: ClownPolicy,
    #[default = true]
    pub(crate) barker_raises: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) away: BTreeSet<PerformerId>,
    /// On all that each of them rolls in this show.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gm_modifiers: BTreeMap<PerformerId, Bonus>,
    /// Those whose places a suggestion must keep.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) pinned: BTreeSet<PerformerId>,
    #[serde(skip_serializing_if = "is_default", with = "maps_duplicate_key_is_error")]
    pub(crate) roles: BTreeMap<Id, PerformerId>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) opener: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) build_up: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) big_number: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) finale: ActPlan,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) preparation: Preparation,
    /// Of the chosen plan, which is the one in the keys above.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) plan_name: String,
    /// What a search chose the plan for.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) goal: Option<Goal>,
    /// How many of the other plans come before it.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) plan_position: Ranged<0, 99>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) other_plans: Vec<Plan>,
    /// What the plan was before it was changed to answer the event, for this show alone.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) usual_plan: Option<Box<Plan>>,
    /// `None` until the show starts.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) night: Option<Arc<Night>>,
}

impl Show {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The adventure's first show, which starts with a crowd already waiting.
    pub(crate) fn first() -> Self {
        Self { anticipation: Score::new(15), ..Self::named("Opening night") }
    }

    /// `Abberton · 12 Gozran`, or as much of that as is known.
    pub(crate) fn town_and_date(&self) -> String {
        let known =
            [self.town.trim(), self.date.trim()].into_iter().filter(|part| !part.is_empty());
        known.collect::<Vec<_>>().join(" · ")
    }

    /// `Opening night · Abberton · 12 Gozran`.
    pub(crate) fn full_title(&self) -> String {
        match self.town_and_date().as_str() {
            "" => self.name.clone(),
            town_and_date => format!("{} · {town_and_date}", self.name),
        }
    }

    pub(crate) fn set_gm_modifier(&mut self, performer: &PerformerId, value: Bonus) {
        if value.get() == 0 {
            self.gm_modifiers.remove(performer);
        } else {
            self.gm_modifiers.insert(performer.clone(), value);
        }
    }

    /// How it ended, or else how far it has come.
    pub(crate) fn standing(&self) -> String {
        match (self.verdict(), &self.night) {
            (_, Some(night)) if night.correcting => "Being corrected".into(),
            (Some(verdict), _) => verdict.headline(),
            (None, Some(_)) => "Under way".into(),
            (None, None) => "Planned".into(),
        }
    }

    /// The same plan, with nothing bought or rolled for it.
    pub(crate) fn fresh_copy(&self) -> Self {
        let mut copy = Self { preparation: Preparation::default(), night: None, ..self.clone() };
        (copy.plan_name, copy.plan_position, copy.other_plans, copy.usual_plan) =
            Default::default();
        copy
    }

    /// Whether its night or its week holds something of `performer`'s, in the roster or not.
    pub(crate) fn remembers(&self, performer: &PerformerId) -> bool {
        self.preparation.falls_on(performer)
            || self.night.as_ref().is_some_and(|night| night.context.member(performer).is_some())
            || self.verdict().is_some_and(|verdict| verdict.scores.injured.contains(performer))
    }

    /// Its night, from its start until it is in the books, and while it is being corrected.
    pub(crate) fn under_way(&self) -> Option<&Night> {
        self.night.as_deref().filter(|night| night.is_open())
    }

    pub(crate) fn awaits_its_event(&self) -> bool {
        self.night.is_none() && !self.preparation.has_its_event()
    }

    /// `None` until the show is finished.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.night.as_ref()?.verdict.as_ref()
    }

    pub(crate) fn act(&self, act: Act) -> &ActPlan {
        match act {
            Act::Opener => &self.opener,
            Act::BuildUp => &self.build_up,
            Act::BigNumber => &self.big_number,
            Act::Finale => &self.finale,
        }
    }

    pub(crate) fn act_mut(&mut self, act: Act) -> &mut ActPlan {
        match act {
            Act::Opener => &mut self.opener,
            Act::BuildUp => &mut self.build_up,
            Act::BigNumber => &mut self.big_number,
            Act::Finale => &mut self.finale,
        }
    }

    pub(crate) fn slot(&self, slot: Slot) -> Option<&SlotPlan> {
        self.act(slot.act()).slots.get(slot.position())?.as_ref()
    }

    pub(crate) fn slot_mut(&mut self, slot: Slot) -> Option<&mut SlotPlan> {
        self.act_mut(slot.act()).slots.get_mut(slot.position())?.as_mut()
    }

    /// Fills or empties `slot`, and returns what was there.
    pub(crate) fn set_slot(&mut self, slot: Slot, plan: Option<SlotPlan>) -> Option<SlotPlan> {
        let slots = &mut self.act_mut(slot.act()).slots;
        slots.resize(slots.len().max(slot.position() + 1), None);
        let previous = std::mem::replace(&mut slots[slot.position()], plan);
        // Equal plans must compare equal, however they were reached.
        while slots.pop_if(|last| last.is_none()).is_some() {}
        previous
    }

    pub(crate) fn filled_slots(&self) -> impl Iterator<Item = (Slot, &SlotPlan)> {
        Slot::all().filter_map(|slot| Some((slot, self.slot(slot)?)))
    }

    /// The slot that `performer` has in `act`.
    pub(crate) fn slot_in(&self, act: Act, performer: &PerformerId) -> Option<Slot> {
        let is_theirs =
            |slot: &Slot| self.slot(*slot).is_some_and(|plan| plan.performer == *performer);
        act.slots().iter().find(is_theirs)
    }
}
