//! The different tricks that the variants of one bill come to.

use rustc_hash::FxHashMap;

use super::trick_table::index_in;
use crate::rules::circus::{Bill, Effect, Slot, SlotSet, TrickKey};

/// Which of each slot's different tricks a variant has.
pub(super) type RunningOrder = [u16; Slot::COUNT];

/// The different tricks that the variants of one bill have in each slot.
#[derive(Default)]
pub(super) struct Tricks {
    pub(super) by_slot: [Vec<(TrickKey, Bill)>; Slot::COUNT],
    /// Each different effect that has been drawn for.
    effects: Vec<Effect>,
    /// The trick that each has led to.
    changed: FxHashMap<TrickChange, u16>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TrickChange {
    slot: Slot,
    trick: u16,
    /// An index into [`Tricks::effects`].
    effect: usize,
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
        let known = index_in(&mut self.effects, |known| known == effect, || effect.clone());
        for slot in slots.iter() {
            let trick = &mut order[slot.index()];
            let change = TrickChange { slot, trick: *trick, effect: known };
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

    /// The most that any slot has.
    pub(super) fn most(&self) -> usize {
        self.by_slot.iter().map(Vec::len).max().unwrap_or(0)
    }
}
