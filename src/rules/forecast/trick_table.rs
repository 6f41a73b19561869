//! Every way that one trick can go.

use std::{
    hash::Hash,
    sync::{Arc, PoisonError, RwLock},
};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::estimate::Moments;
use crate::rules::circus::{Bill, Effect, Gain, Interval, ShowState, Slot, SlotSet, TrickKey};

/// Bounds the memory of a long search. Past it the tables are dropped, and built again as needed.
const MOST_TRICKS_KEPT: usize = 12_000;

/// What a stretch of the show does to Anticipation, whatever it starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rise {
    /// Before any is lost to the maximum.
    pub(super) anticipation: i32,
    pub(super) maximum: i32,
    /// The most that it can gain if it starts at the maximum.
    pub(super) when_full: i32,
}

impl Rise {
    fn then(self, gain: Gain) -> Self {
        let maximum = self.maximum + gain.maximum;
        Self {
            anticipation: self.anticipation + gain.anticipation,
            maximum,
            when_full: maximum.min(self.when_full + gain.anticipation),
        }
    }
}

/// The results of a trick that differ only in Excitement.
#[derive(Debug)]
pub(super) struct Branch {
    pub(super) rise: Rise,
    /// Each gain with its chance, from the lowest.
    pub(super) excitement: Vec<(i32, f64)>,
}

/// The results of a trick that leave the same to the next one.
#[derive(Debug)]
pub(super) struct Ending {
    next: Interval,
    pub(super) branches: Vec<Branch>,
    pub(super) moments: Moments,
}

/// How one trick can go from one interval.
type TrickTable = Arc<[Ending]>;

/// What it does to Anticipation and to Excitement, and its chance.
type WayToEnd = (Rise, i32, f64);

/// Plays the trick in `slot` in every way, a roll at a time, and merges the ways that meet.
fn tabulate(bill: &Bill, slot: Slot, before: Interval) -> TrickTable {
    let first = bill.approach(slot, before);
    let mut ways = vec![((first.state, Rise::default(), first.gain.excitement), 1.0)];
    let mut results: Vec<(Interval, Vec<WayToEnd>)> = Vec::new();
    let mut next =
        FxHashMap::<(ShowState, Rise, i32), f64>::with_capacity_and_hasher(56, FxBuildHasher);
    while !ways.is_empty() {
        while let Some(((state, rise, excitement), chance)) = ways.pop() {
            if let Some(interval) = bill.interval_after(slot, &state) {
                let index = index_in(
                    &mut results,
                    |(known, _)| *known == interval,
                    || (interval, Vec::new()),
                );
                results[index].1.push((rise, excitement, chance));
                continue;
            }
            let Some(planned) = bill.planned_move(&state) else { continue };
            let after = |degree| {
                let stepped = bill.step(&state, planned, degree);
                (stepped.state, rise.then(stepped.gain), excitement + stepped.gain.excitement)
            };
            let Some(odds) = bill.odds(&state, planned) else {
                ways.push((after(None), chance));
                continue;
            };
            for (degree, share) in odds.iter().filter(|(_, share)| *share > 0.0) {
                let (state, rise, excitement) = after(Some(degree));
                *next.entry((bill.essence_after(slot, state), rise, excitement)).or_default() +=
                    chance * share;
            }
        }
        ways.extend(next.drain());
    }
    results.into_iter().map(|(next, results)| Ending::new(next, results)).collect()
}

impl Ending {
    fn new(next: Interval, mut results: Vec<WayToEnd>) -> Self {
        results.sort_by_key(|&(rise, excitement, _)| (rise, excitement));
        let branch = |results: &[WayToEnd]| {
            let equals = results.chunk_by(|one, other| one.1 == other.1);
            let total =
                |equal: &[WayToEnd]| (equal[0].1, equal.iter().map(|result| result.2).sum());
            Branch { rise: results[0].0, excitement: equals.map(total).collect() }
        };
        let branches: Vec<_> =
            results.chunk_by(|one, other| one.0 == other.0).map(branch).collect();
        Self { next, moments: Moments::of(&branches), branches }
    }
}

/// Where in `items` the one that `is_it` stands, after adding a `new` one if there was none.
pub(super) fn index_in<T>(
    items: &mut Vec<T>,
    is_it: impl Fn(&T) -> bool,
    new: impl FnOnce() -> T,
) -> usize {
    items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new());
        items.len() - 1
    })
}

/// The tables that have been built so far, for any thread to use and add to.
/// Its clones share them.
#[derive(Clone, Default)]
pub(crate) struct TrickTables(Arc<SharedMap<TrickKey, Arc<KnownTrick>>>);

struct KnownTrick {
    /// Any bill that has the trick.
    bill: Bill,
    tables: SharedMap<Interval, TrickTable>,
}

struct SharedMap<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq, V: Clone> SharedMap<K, V> {
    fn get_or(&self, key: K, new: impl FnOnce() -> V) -> V {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = new();
            let mut map = self.0.write().unwrap_or_else(PoisonError::into_inner);
            if map.len() >= MOST_TRICKS_KEPT {
                map.clear();
            }
            map.entry(key).or_insert(value).clone()
        })
    }
}

/// Which of each slot's different tricks a variant has.
pub(super) type RunningOrder = [u16; Slot::COUNT];

/// The different tricks that the variants of one bill have in each slot.
#[derive(Default)]
pub(super) struct Tricks {
    by_slot: [Vec<(TrickKey, Bill)>; Slot::COUNT],
    /// What an effect, known by its address, has made of a slot's trick.
    changed: FxHashMap<(Slot, u16, usize), u16>,
}

impl Tricks {
    pub(super) fn running_order(&mut self, bill: &Bill) -> RunningOrder {
        let mut order = RunningOrder::default();
        for slot in Slot::all() {
            order[slot.index()] = self.index_of(slot, bill);
        }
        order
    }

    fn index_of(&mut self, slot: Slot, bill: &Bill) -> u16 {
        let (tricks, key) = (&mut self.by_slot[slot.index()], bill.trick_key(slot));
        index_in(tricks, |(known, _)| *known == key, || (key.clone(), bill.clone())) as u16
    }

    /// `order` with an `effect` on `slots` that changes no other trick, as a ban might.
    pub(super) fn with_effect(
        &mut self,
        mut order: RunningOrder,
        slots: SlotSet,
        effect: &Effect,
    ) -> RunningOrder {
        for slot in slots.iter() {
            let trick = &mut order[slot.index()];
            let change = (slot, *trick, std::ptr::from_ref(effect).addr());
            if !self.changed.contains_key(&change) {
                let mut bill = self.by_slot[slot.index()][usize::from(*trick)].1.clone();
                bill.apply_to(SlotSet::default().with(slot), effect);
                let changed = self.index_of(slot, &bill);
                self.changed.insert(change, changed);
            }
            *trick = self.changed[&change];
        }
        order
    }

    /// Call it before the effects that were passed to [`Self::with_effect`] are dropped.
    pub(super) fn forget_effects(&mut self) {
        self.changed.clear();
    }

    /// The most that any slot has.
    pub(super) fn most(&self) -> usize {
        self.by_slot.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Finds or builds the table of each trick, from each interval that can come before it.
    pub(super) fn route(self, known: &TrickTables) -> Route {
        let mut before = vec![Interval::before_the_show()];
        let mut legs = Vec::with_capacity(Slot::COUNT);
        for (slot, tricks) in Slot::all().zip(self.by_slot) {
            let mut after = Vec::new();
            let mut tables = Vec::with_capacity(tricks.len() * before.len());
            let mut exits = Vec::with_capacity(4 * tables.capacity());
            for (key, bill) in tricks {
                let trick = known
                    .0
                    .get_or(key, || Arc::new(KnownTrick { bill, tables: SharedMap::default() }));
                for &interval in &before {
                    let table =
                        trick.tables.get_or(interval, || tabulate(&trick.bill, slot, interval));
                    let first_exit = exits.len();
                    for Ending { next, .. } in &*table {
                        exits.push(index_in(&mut after, |known| known == next, || *next));
                    }
                    tables.push((table, first_exit));
                }
            }
            legs.push(Leg {
                intervals_before: before.len(),
                intervals_after: after.len(),
                tables,
                exits,
            });
            before = after;
        }
        Route(legs)
    }
}

/// The tables of every slot, with the intervals between them numbered.
pub(super) struct Route(pub(super) Vec<Leg>);

/// One slot of a [`Route`].
pub(super) struct Leg {
    intervals_before: usize,
    pub(super) intervals_after: usize,
    /// By trick and then by interval, each with where its endings start in `exits`.
    tables: Vec<(TrickTable, usize)>,
    exits: Vec<usize>,
}

impl Route {
    pub(super) fn work(&self) -> usize {
        const PER_TABLE: usize = 350;
        self.0.iter().map(|leg| PER_TABLE * leg.tables.len()).sum()
    }
}

impl Leg {
    /// How `trick` can end from the interval `before`, and the interval that each leads to.
    pub(super) fn endings(
        &self,
        trick: u16,
        before: usize,
    ) -> impl Iterator<Item = (&Ending, usize)> {
        let (table, first) = &self.tables[usize::from(trick) * self.intervals_before + before];
        table.iter().zip(self.exits[*first..].iter().copied())
    }

    /// Of every trick, from every interval.
    pub(super) fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.tables.iter().flat_map(|(table, _)| &**table).flat_map(|ending| &ending.branches)
    }
}
