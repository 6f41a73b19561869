//! Every way that one trick can go.

use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::estimate::Moments;
use crate::rules::circus::{Bill, Gain, Interval, ShowState, Slot};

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
    pub(super) next: Interval,
    pub(super) branches: Vec<Branch>,
    pub(super) moments: Moments,
}

/// How one trick can go from one interval.
pub(super) type TrickTable = Arc<[Ending]>;

/// What it does to Anticipation and to Excitement, and its chance.
type WayToEnd = (Rise, i32, f64);

/// Plays the trick in `slot` in every way, a roll at a time, and merges the ways that meet.
pub(super) fn tabulate(bill: &Bill, slot: Slot, before: Interval) -> TrickTable {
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
