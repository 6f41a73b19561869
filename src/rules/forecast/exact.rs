//! The exact odds of each group of variants.
//!
//! Variants share work in two ways. Up to the Finale the tables are small, and each different run of
//! tricks is played once. In the Finale they are large, so the variants that end with the same
//! tricks are added up first, and go through those tricks together.
//!
//! Anticipation only rises. So unless the maximum does too and can be reached, the starting scores
//! and the maximum are left to the end, and one table serves every crowd.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicUsize, Ordering},
};

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    route::Route,
    score_table::{RowKey, ScoreTable, Shift},
    trick_table::index_in,
    tricks::RunningOrder,
    variants::VariantGroup,
};
use crate::rules::{
    Odds, Spread,
    circus::{Slot, Terms},
    odds::{Cancel, Unsolved},
};

const BEFORE_THE_FINALE: usize = 4;
/// A size is the pairs of final scores, times the different Finales that lead to them.
pub(super) const MOST_SIZE: usize = 100_000_000;
/// One that takes no longer than sampling would.
pub(super) const QUICK_SIZE: usize = 150_000;

/// The scores between two tricks, for each handover.
type Between = Vec<ScoreTable>;
/// Variants with their chances, which come to 1.
type Mix = Vec<(RunningOrder, f64)>;
/// The scores that a mix is played from.
type StartingScores = Vec<(RowKey, f64)>;

/// One group with one crowd.
struct Case<'a> {
    terms: &'a Terms,
    /// An index into the mixes that are solved.
    mix: usize,
    /// What is left to the end: the starting scores and the maximum.
    excitement: Spread,
    anticipation: Spread,
    maximum: Option<i32>,
}

/// For each crowd, the odds of each group. With them comes the work that they took.
pub(super) fn odds(
    groups: &[VariantGroup],
    route: &Route,
    crowds: &[Spread],
    most_size: usize,
    cancel: &Cancel,
) -> Result<(Vec<Vec<Odds>>, usize), Unsolved> {
    let solver = MixSolver::new(route, cancel);
    let (mut origins, mut mixes) = (Vec::new(), Vec::<(usize, Mix)>::new());
    let (mut cases, mut size) = (Vec::new(), 0);
    for (crowd, group) in crowds.iter().cartesian_product(groups) {
        let (excitement, anticipation) = group.starting_scores(crowd)?;
        let (origin, anticipation, maximum) =
            solver.origin(anticipation, group.start.uncapped().maximum);
        let origin = index_in(&mut origins, |known| *known == origin, || origin.clone());
        let mix: Mix =
            group.orders.iter().map(|(order, chance)| (*order, chance / group.chance)).collect();
        let is_it = |known: &(usize, Mix)| known.0 == origin && is_the_same(&known.1, &mix);
        let mix = index_in(&mut mixes, is_it, || {
            let finales = mix.iter().map(|(order, _)| &order[BEFORE_THE_FINALE..]).unique();
            size += solver.pairs_of_scores * finales.count();
            (origin, mix.clone())
        });
        if size > most_size {
            return Err(Unsolved::TooLarge);
        }
        cases.push(Case { terms: &group.terms, mix, excitement, anticipation, maximum });
    }
    let tables = solver.solve(&origins, &mixes)?;
    let score = |Case { terms, mix, excitement, anticipation, maximum }: &Case<'_>| {
        cancel.check()?;
        let table = &tables[*mix];
        let work = table.cell_count() * (6 + anticipation.iter().count() / 2);
        solver.work.fetch_add(work, Ordering::Relaxed);
        let scores = table.on_top_of(solver.stride, excitement, anticipation, *maximum);
        let rows = scores.iter().map(|(anticipation, excitement)| {
            let (lowest, chances) = excitement.as_row();
            (*anticipation, lowest, chances)
        });
        Ok(Odds::new(rows, terms))
    };
    let mut odds = cases.par_iter().map(score).collect::<Result<Vec<_>, _>>()?.into_iter();
    let by_crowd = crowds.iter().map(|_| odds.by_ref().take(groups.len()).collect()).collect();
    Ok((by_crowd, solver.work.into_inner()))
}

fn greatest_common_divisor(one: i32, other: i32) -> i32 {
    if other == 0 { one.abs() } else { greatest_common_divisor(other, one % other) }
}

fn is_the_same(one: &Mix, other: &Mix) -> bool {
    const ROUNDING: f64 = 1e-15;
    one.len() == other.len()
        && one
            .iter()
            .zip(other)
            .all(|(one, other)| one.0 == other.0 && (one.1 - other.1).abs() < ROUNDING)
}

struct MixSolver<'a> {
    route: &'a Route,
    cancel: &'a Cancel,
    raises_the_maximum: bool,
    /// With this much room before a slot, no Anticipation can be lost from there on.
    room_needed: [i32; Slot::COUNT + 1],
    /// Every gain in Excitement is a multiple of it.
    stride: i32,
    /// A bound on the pairs of scores that the tricks can come to.
    pairs_of_scores: usize,
    work: AtomicUsize,
}

impl<'a> MixSolver<'a> {
    fn new(route: &'a Route, cancel: &'a Cancel) -> Self {
        let (mut room_needed, mut raises_the_maximum) = ([0; Slot::COUNT + 1], false);
        let (mut excitements, mut anticipations, mut stride) = (0, 1, 0);
        for (index, leg) in route.0.iter().enumerate().rev() {
            let (mut least, mut most, mut most_anticipation) = (0, 0, 0);
            for branch in leg.branches() {
                let rise = branch.rise;
                let needed =
                    rise.anticipation - rise.when_full.min(rise.maximum - room_needed[index + 1]);
                room_needed[index] = room_needed[index].max(needed);
                raises_the_maximum |= rise.maximum > 0;
                least = branch.excitement.first().map_or(least, |(gain, _)| least.min(*gain));
                most = branch.excitement.last().map_or(most, |(gain, _)| most.max(*gain));
                most_anticipation = most_anticipation.max(rise.anticipation);
                if stride != 1 {
                    let gains = branch.excitement.iter().map(|(gain, _)| *gain);
                    stride = gains.fold(stride, greatest_common_divisor);
                }
            }
            excitements += (most - least) as usize;
            anticipations += most_anticipation as usize;
        }
        let stride = stride.max(1);
        let pairs_of_scores = (excitements / stride as usize + 1) * anticipations;
        Self {
            route,
            cancel,
            raises_the_maximum,
            room_needed,
            stride,
            pairs_of_scores,
            work: AtomicUsize::new(0),
        }
    }

    /// Splits a starting `anticipation` under a `maximum` into the scores that are played from,
    /// and the Anticipation and the maximum that are left to the end.
    fn origin(
        &self,
        anticipation: Spread,
        maximum: Option<i32>,
    ) -> (StartingScores, Spread, Option<i32>) {
        let nothing = vec![(RowKey { anticipation: 0, room: None }, 1.0)];
        let Some(maximum) = maximum.filter(|_| self.raises_the_maximum) else {
            return (nothing, anticipation, maximum);
        };
        if anticipation.iter().all(|(start, _)| start + self.room_needed[0] <= maximum) {
            return (nothing, anticipation, None);
        }
        let capped: Spread =
            anticipation.iter().map(|(start, chance)| (start.min(maximum), chance)).collect();
        let key = |(anticipation, chance): (i32, f64)| {
            let room = Some(self.room_needed[0].min(maximum - anticipation));
            (RowKey { anticipation, room }, chance)
        };
        (capped.iter().map(key).collect(), Spread::exactly(0), None)
    }

    /// The final scores of each mix, which comes with the index of its origin.
    fn solve(
        &self,
        origins: &[StartingScores],
        mixes: &[(usize, Mix)],
    ) -> Result<Vec<ScoreTable>, Unsolved> {
        let mut runs = BTreeMap::new();
        for (index, origin) in origins.iter().enumerate() {
            runs.insert((index, Vec::new()), vec![ScoreTable::starting(origin)]);
        }
        for slot in 0..BEFORE_THE_FINALE {
            let mut longer: Vec<_> = mixes
                .iter()
                .flat_map(|(origin, mix)| {
                    mix.iter().map(move |(order, _)| (*origin, order[..=slot].to_vec()))
                })
                .collect();
            longer.sort_unstable();
            longer.dedup();
            let play = |(origin, run): &(usize, Vec<u16>)| {
                self.play(slot, &[(run[slot], &runs[&(*origin, run[..slot].to_vec())], 1.0)])
            };
            let played = longer.par_iter().map(play).collect::<Result<Vec<_>, _>>()?;
            runs = longer.into_iter().zip(played).collect();
        }
        let finish = |(origin, mix): &(usize, Mix)| {
            let mix: Vec<_> = mix
                .iter()
                .map(|(order, chance)| {
                    (*order, (&runs[&(*origin, order[..BEFORE_THE_FINALE].to_vec())], *chance))
                })
                .collect();
            Ok(self.through(Slot::COUNT - 1, &mix)?.swap_remove(0))
        };
        mixes.par_iter().map(finish).collect()
    }

    /// The scores after `slot` of the Finale, of variants that agree on every later slot. Each
    /// comes with its scores before the Finale, and its chance.
    fn through(
        &self,
        slot: usize,
        mix: &[(RunningOrder, (&Between, f64))],
    ) -> Result<Between, Unsolved> {
        let (mut several, mut parts) = (Vec::new(), Vec::new());
        for (trick, mix) in by(mix, |order| order[slot]) {
            match mix[..] {
                [(_, (before, chance))] if slot == BEFORE_THE_FINALE => {
                    parts.push((trick, before, chance));
                }
                _ => several.push((trick, mix)),
            }
        }
        let before = |mix: &[_]| {
            if slot > BEFORE_THE_FINALE { self.through(slot - 1, mix) } else { self.sum(mix) }
        };
        let sums = several.par_iter().map(|(trick, mix)| Ok((*trick, before(mix)?)));
        let sums = sums.collect::<Result<Vec<_>, Unsolved>>()?;
        parts.extend(sums.iter().map(|(trick, before)| (*trick, before, 1.0)));
        self.play(slot, &parts)
    }

    fn sum(&self, mix: &[(RunningOrder, (&Between, f64))]) -> Result<Between, Unsolved> {
        let sum = |handover: usize| {
            let shifts = mix.iter().map(|(_, (before, chance))| before[handover].weighted(*chance));
            self.gather(&shifts.collect::<Vec<_>>(), BEFORE_THE_FINALE)
        };
        (0..self.route.0[BEFORE_THE_FINALE - 1].handovers_after).map(sum).collect()
    }

    /// Plays each trick in `slot` from the scores before it, and adds the results by their weights.
    fn play(&self, slot: usize, parts: &[(u16, &Between, f64)]) -> Result<Between, Unsolved> {
        let leg = &self.route.0[slot];
        let mut arriving: Vec<Vec<Shift<'_>>> =
            (0..leg.handovers_after).map(|_| Vec::new()).collect();
        for &(trick, before, weight) in parts {
            for (handover, table) in
                before.iter().enumerate().filter(|(_, table)| !table.is_empty())
            {
                for (ending, next) in leg.endings(trick, handover) {
                    arriving[next].push(table.along(&ending.branches, self.stride, weight));
                }
            }
        }
        arriving.iter().map(|shifts| self.gather(shifts, slot + 1)).collect()
    }

    /// The scores before the slot with this index.
    fn gather(&self, shifts: &[Shift<'_>], slot: usize) -> Result<ScoreTable, Unsolved> {
        self.cancel.check()?;
        self.work.fetch_add(shifts.iter().map(Shift::work).sum(), Ordering::Relaxed);
        ScoreTable::gather(shifts, self.room_needed[slot])
    }
}

/// `mix`, sorted into those with the same `key`.
fn by<K: Ord, T: Copy>(
    mix: &[(RunningOrder, T)],
    key: impl Fn(&RunningOrder) -> K,
) -> BTreeMap<K, Vec<(RunningOrder, T)>> {
    let mut sorted = BTreeMap::<_, Vec<_>>::new();
    for variant in mix {
        sorted.entry(key(&variant.0)).or_default().push(*variant);
    }
    sorted
}
