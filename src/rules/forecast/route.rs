//! The tables of a whole show, linked from slot to slot, and the store that they come from.

use std::{
    hash::Hash,
    sync::{Arc, PoisonError, RwLock},
};

use rustc_hash::FxHashMap;

use super::{
    trick_table::{Branch, Ending, TrickTable, index_in, tabulate},
    tricks::Tricks,
};
use crate::rules::circus::{Bill, Interval, Slot, TrickKey};

/// Bounds the memory of a long search. Past it the tables are dropped, and built again as needed.
const MOST_TRICKS_KEPT: usize = 12_000;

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

impl Tricks {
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
