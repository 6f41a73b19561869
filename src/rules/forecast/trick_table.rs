//! Every way that one trick can go.

use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{ladder::Ladder, moments::Moments, rise::Rise};
use crate::rules::circus::{Bill, Handover, ShowState, Slot};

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
    pub(super) next: Handover,
    pub(super) branches: Vec<Branch>,
    pub(super) moments: Moments,
}

/// How one trick can go from one handover.
pub(super) struct TrickTable {
    pub(super) endings: Vec<Ending>,
    /// Made when the trick is first sampled.
    ladder: OnceLock<Ladder<Rung>>,
}

/// One result of a trick.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub(super) rise: Rise,
    pub(super) excitement: i32,
    /// An index into [`TrickTable::endings`].
    pub(super) ending: u32,
}

impl TrickTable {
    /// Every result, from the worst for the margin to the best.
    pub(super) fn ladder(&self) -> &Ladder<Rung> {
        self.ladder.get_or_init(|| {
            let mut rungs = Vec::new();
            for (ending, Ending { branches, .. }) in (0..).zip(&self.endings) {
                for &Branch { rise, ref excitement } in branches {
                    let rung = |&(excitement, chance)| (Rung { rise, excitement, ending }, chance);
                    rungs.extend(excitement.iter().map(rung));
                }
            }
            rungs.sort_by_key(|(rung, _)| rung.excitement - rung.rise.anticipation);
            rungs.into_iter().collect()
        })
    }
}

/// What it does to Anticipation and to Excitement, and its chance.
type WayToEnd = (Rise, i32, f64);

/// Plays the trick in `slot` in every way, a roll at a time, and merges the ways that meet.
pub(super) fn tabulate(bill: &Bill, slot: Slot, before: Handover) -> TrickTable {
    let first = bill.approach(slot, before);
    let mut ways = vec![((first.state, Rise::default(), first.gain.excitement), 1.0)];
    let mut results: Vec<(Handover, Vec<WayToEnd>)> = Vec::new();
    let mut next =
        FxHashMap::<(ShowState, Rise, i32), f64>::with_capacity_and_hasher(56, FxBuildHasher);
    while !ways.is_empty() {
        while let Some(((state, rise, excitement), chance)) = ways.pop() {
            if let Some(handover) = bill.handover_after(slot, &state) {
                let index = index_in(
                    &mut results,
                    |(known, _)| *known == handover,
                    || (handover, Vec::new()),
                );
                results[index].1.push((rise, excitement, chance));
                continue;
            }
            let Some(planned) = bill.planned_move(&state) else { continue };
            let after = |degree| {
                let stepped = bill.step(&state, planned, degree);
                (
                    stepped.state,
                    rise.then(stepped.gain.into()),
                    excitement + stepped.gain.excitement,
                )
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
    let endings = results.into_iter().map(|(next, results)| Ending::new(next, results)).collect();
    TrickTable { endings, ladder: OnceLock::new() }
}

impl Ending {
    fn new(next: Handover, mut results: Vec<WayToEnd>) -> Self {
        results.sort_by_key(|&(rise, excitement, _)| (rise, excitement));
        let branch = |results: &[WayToEnd]| {
            let equals = results.chunk_by(|one, other| one.1 == other.1);
            let total =
                |equal: &[WayToEnd]| (equal[0].1, equal.iter().map(|result| result.2).sum());
            Branch { rise: results[0].0, excitement: equals.map(total).collect() }
        };
        let branches: Vec<_> =
            results.chunk_by(|one, other| one.0 == other.0).map(branch).collect();
        let mut moments = Moments::default();
        for &(rise, excitement, chance) in &results {
            moments.add(rise, excitement, chance);
        }
        Self { next, branches, moments }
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
