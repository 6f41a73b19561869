//! The exact odds of each group of variants.
//!
//! Variants share work in two ways. Up to the Finale the tables are small, and each different run of
//! tricks is played once. In the Finale they are large, so the variants that end with the same
//! tricks are added up first, and go through those tricks together.
//!
//! Anticipation only rises. So unless the maximum does too, the starting scores and the maximum are
//! left to the end, and one table serves every crowd.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicUsize, Ordering},
};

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
    circus::{Gain, Slot},
    odds::{Cancel, Unsolved},
};

const BEFORE_THE_FINALE: usize = 4;
/// The most pairs of final scores, times the different Finales that lead to them.
const MOST_SIZE: usize = 100_000_000;

/// The scores between two tricks, for each interval.
type Between = Vec<ScoreTable>;
/// Variants with their chances, which come to 1.
type Mix = Vec<(RunningOrder, f64)>;
/// The scores that a mix is played from.
type StartingScores = Vec<(RowKey, f64)>;

/// For each crowd, the odds of each group. With them comes the work that they took.
pub(super) fn odds(
    groups: &[VariantGroup],
    route: &Route,
    crowds: &[Spread],
    cancel: &Cancel,
) -> Result<(Vec<Vec<Odds>>, usize), Unsolved> {
    let solver = MixSolver::new(route, cancel);
    let is_capped_on_the_way =
        |group: &VariantGroup| solver.raises_the_maximum && group.start.known().maximum.is_some();
    let (mut origins, mut mixes) = (Vec::new(), Vec::<(usize, Mix)>::new());
    let mut cases = Vec::new();
    for crowd in crowds {
        for group in groups {
            let (excitement, dice) = group.start.dice().ok_or(Unsolved::TooLarge)?;
            let extra = dice.plus(crowd);
            let origin = if is_capped_on_the_way(group) {
                solver.origin(group, &extra)
            } else {
                vec![(RowKey { anticipation: 0, room: None }, 1.0)]
            };
            let origin = index_in(&mut origins, |known| *known == origin, || origin.clone());
            let mix: Mix = group
                .orders
                .iter()
                .map(|(order, chance)| (*order, chance / group.chance))
                .collect();
            let is_it = |known: &(usize, Mix)| known.0 == origin && is_the_same(&known.1, &mix);
            cases.push((
                group,
                excitement,
                extra,
                index_in(&mut mixes, is_it, || (origin, mix.clone())),
            ));
        }
    }
    let tables = solver.solve(&origins, &mixes)?;
    let score = |(group, excitement, extra, mix): &(&VariantGroup, Spread, Spread, usize)| {
        cancel.check()?;
        let start = group.start.uncapped();
        let excitement = excitement.plus(&Spread::exactly(start.excitement));
        let (anticipation, maximum) = if is_capped_on_the_way(group) {
            (Spread::exactly(0), None)
        } else {
            (extra.plus(&Spread::exactly(start.anticipation)), start.maximum)
        };
        let table = tables[*mix].on_top_of(&excitement, &anticipation, maximum)?;
        let cells: usize = tables[*mix].rows().map(|(.., cells)| cells.len()).sum();
        solver.work.fetch_add(cells * (6 + anticipation.iter().count() / 2), Ordering::Relaxed);
        Ok(Odds::new(table.rows(), &group.terms))
    };
    let mut odds = cases.par_iter().map(score).collect::<Result<Vec<_>, _>>()?.into_iter();
    let by_crowd = crowds.iter().map(|_| odds.by_ref().take(groups.len()).collect()).collect();
    Ok((by_crowd, solver.work.into_inner()))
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
    /// A bound on the pairs of scores that the tricks can come to.
    pairs_of_scores: usize,
    work: AtomicUsize,
}

impl<'a> MixSolver<'a> {
    fn new(route: &'a Route, cancel: &'a Cancel) -> Self {
        let (mut room_needed, mut raises_the_maximum) = ([0; Slot::COUNT + 1], false);
        let (mut excitements, mut anticipations) = (1, 1);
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
            }
            excitements += (most - least) as usize;
            anticipations += most_anticipation as usize;
        }
        let pairs_of_scores = excitements * anticipations;
        Self {
            route,
            cancel,
            raises_the_maximum,
            room_needed,
            pairs_of_scores,
            work: AtomicUsize::new(0),
        }
    }

    /// Where `group` starts, if what is still to be rolled adds `extra` Anticipation.
    fn origin(&self, group: &VariantGroup, extra: &Spread) -> StartingScores {
        let key = |(anticipation, chance)| {
            let scores = group.start.with(Gain { anticipation, ..Gain::default() });
            let room = scores.room().map(|room| room.min(self.room_needed[0]));
            (RowKey { anticipation: scores.anticipation, room }, chance)
        };
        extra.iter().map(key).collect()
    }

    /// The final scores of each mix, which comes with the index of its origin.
    fn solve(
        &self,
        origins: &[StartingScores],
        mixes: &[(usize, Mix)],
    ) -> Result<Vec<ScoreTable>, Unsolved> {
        let finales =
            |(_, mix): &(usize, Mix)| by(mix, |order| order[BEFORE_THE_FINALE..].to_vec()).len();
        if self.pairs_of_scores * mixes.iter().map(finales).sum::<usize>() > MOST_SIZE {
            return Err(Unsolved::TooLarge);
        }
        let mut runs = BTreeMap::new();
        for (index, origin) in origins.iter().enumerate() {
            runs.insert((index, Vec::new()), vec![ScoreTable::starting(origin.iter().copied())?]);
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
        let by_trick = by(mix, |order| order[slot]);
        let mut sums = Vec::new();
        let mut parts = Vec::new();
        for (trick, mix) in by_trick {
            match mix[..] {
                _ if slot > BEFORE_THE_FINALE => sums.push((trick, self.through(slot - 1, &mix)?)),
                [(_, (before, chance))] => parts.push((trick, before, chance)),
                _ => sums.push((trick, self.sum(&mix)?)),
            }
        }
        parts.extend(sums.iter().map(|(trick, before)| (*trick, before, 1.0)));
        self.play(slot, &parts)
    }

    fn sum(&self, mix: &[(RunningOrder, (&Between, f64))]) -> Result<Between, Unsolved> {
        let sum = |interval: usize| {
            let shifts =
                mix.iter().flat_map(|(_, (before, chance))| before[interval].weighted(*chance));
            self.gather(&shifts.collect::<Vec<_>>())
        };
        (0..self.route.0[BEFORE_THE_FINALE - 1].intervals_after).map(sum).collect()
    }

    /// Plays each trick in `slot` from the scores before it, and adds the results by their weights.
    fn play(&self, slot: usize, parts: &[(u16, &Between, f64)]) -> Result<Between, Unsolved> {
        let leg = &self.route.0[slot];
        let mut arriving: Vec<Vec<Shift<'_>>> =
            (0..leg.intervals_after).map(|_| Vec::new()).collect();
        for &(trick, before, weight) in parts {
            for (interval, table) in
                before.iter().enumerate().filter(|(_, table)| !table.is_empty())
            {
                for (ending, next) in leg.endings(trick, interval) {
                    for branch in &ending.branches {
                        arriving[next].extend(table.along(
                            branch,
                            self.room_needed[slot + 1],
                            weight,
                        ));
                    }
                }
            }
        }
        arriving.iter().map(|shifts| self.gather(shifts)).collect()
    }

    fn gather(&self, shifts: &[Shift<'_>]) -> Result<ScoreTable, Unsolved> {
        self.cancel.check()?;
        self.work.fetch_add(shifts.iter().map(Shift::work).sum(), Ordering::Relaxed);
        ScoreTable::gather(shifts)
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
