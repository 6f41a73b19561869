//! The tables of a whole show, linked from slot to slot, and the store that they come from.

use std::{
    hash::Hash,
    sync::{Arc, PoisonError, RwLock},
};

use rustc_hash::FxHashMap;

use super::{
    trick_table::{Branch, Ending, Rung, TrickTable, index_in, tabulate},
    tricks::Tricks,
};
use crate::rules::circus::{Bill, Handover, Slot, TrickKey};

/// Bounds the memory of a long search. Past it the tables are dropped, and built again as needed.
const MOST_TRICKS_KEPT: usize = 12_000;

/// The tables that have been built so far, for any thread to use and add to.
/// Its clones share them.
#[derive(Clone, Default)]
pub(crate) struct TrickTables(Arc<SharedMap<TrickKey, Arc<KnownTrick>>>);

struct KnownTrick {
    /// Any bill that has the trick.
    bill: Bill,
    tables: SharedMap<Handover, Arc<TrickTable>>,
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

/// The tables of every slot, with the handovers between them numbered.
pub(super) struct Route(pub(super) Vec<Leg>);

/// One slot of a [`Route`].
pub(super) struct Leg {
    handovers_before: usize,
    pub(super) handovers_after: usize,
    /// By trick and then by handover, each with where its endings start in `exits`.
    tables: Vec<(Arc<TrickTable>, usize)>,
    exits: Vec<usize>,
}

impl Route {
    /// Finds or builds the table of each trick, from each handover that can come before it.
    pub(super) fn new(tricks: Tricks, known: &TrickTables) -> Self {
        let mut before = vec![Handover::before_the_show()];
        let mut legs = Vec::with_capacity(Slot::COUNT);
        for (slot, tricks) in Slot::all().zip(tricks.by_slot) {
            let mut after = Vec::new();
            let mut tables = Vec::with_capacity(tricks.len() * before.len());
            let mut exits = Vec::with_capacity(4 * tables.capacity());
            for (key, bill) in tricks {
                let trick = known
                    .0
                    .get_or(key, || Arc::new(KnownTrick { bill, tables: SharedMap::default() }));
                for &handover in &before {
                    let table = trick
                        .tables
                        .get_or(handover, || Arc::new(tabulate(&trick.bill, slot, handover)));
                    let first_exit = exits.len();
                    for Ending { next, .. } in &table.endings {
                        exits.push(index_in(&mut after, |known| known == next, || *next));
                    }
                    tables.push((table, first_exit));
                }
            }
            legs.push(Leg {
                handovers_before: before.len(),
                handovers_after: after.len(),
                tables,
                exits,
            });
            before = after;
        }
        Self(legs)
    }

    pub(super) fn work(&self) -> usize {
        const PER_TABLE: usize = 350;
        self.0.iter().map(|leg| PER_TABLE * leg.tables.len()).sum()
    }
}

impl Leg {
    /// How `trick` can end from the handover `before`, and the handover that each leads to.
    pub(super) fn endings(
        &self,
        trick: u16,
        before: usize,
    ) -> impl Iterator<Item = (&Ending, usize)> {
        let (table, first) = &self.tables[usize::from(trick) * self.handovers_before + before];
        table.endings.iter().zip(self.exits[*first..].iter().copied())
    }

    /// The result at this `height` of the trick's ladder, and the handover that it leads to.
    pub(super) fn result_at(&self, trick: u16, before: usize, height: u32) -> (&Rung, usize) {
        let (table, first) = &self.tables[usize::from(trick) * self.handovers_before + before];
        let rung = table.ladder().at(height);
        (rung, self.exits[first + rung.ending as usize])
    }

    /// Of every trick, from every handover.
    pub(super) fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.tables.iter().flat_map(|(table, _)| &table.endings).flat_map(|ending| &ending.branches)
    }
}
