//! Odds from a sample of shows, which takes far less time than exact tables do at high levels.
//!
//! The shows are not random. Each is a point of a lattice, which spreads them evenly over the
//! variants and over the results of each trick, and gives the same figures every time. Starting
//! Anticipation is not sampled but summed over, which smooths the step between failure and success.
//!
//! Several shifted copies of the lattice are played, and doubled until they agree.

use std::ops::Range;

use rayon::prelude::*;

use super::{
    ladder::Ladder, rise::Rise, route::Route, tricks::RunningOrder, variants::VariantGroup,
};
use crate::rules::{
    Odds, Spread,
    circus::{Slot, Terms},
    odds::{Cancel, Unsolved},
};

const COPIES: u32 = 8;
/// In each copy.
const FEWEST_SHOWS: u32 = 1 << 10;
const MOST_SHOWS: u32 = 1 << 19;
/// So many shows go through a slot together, since none of them waits for another.
const BATCH: usize = 256;
/// The standard errors to reach. A gain is the difference of two figures, and four of its own
/// standard errors then stay within 1 point of chance and 0.5 gp.
const CHANCE_ERROR: f64 = 0.001;
const GOLD_ERROR: f64 = 0.08;

/// The variant, the starting Excitement, and each slot.
const AXES: usize = 2 + Slot::COUNT;

/// For each crowd, the odds over all of `groups`. With them comes the work that they took.
pub(super) fn odds(
    groups: &[VariantGroup],
    route: &Route,
    crowds: &[Spread],
    cancel: &Cancel,
) -> Result<(Vec<Odds>, usize), Unsolved> {
    let sampler = Sampler::new(groups, route, crowds)?;
    let mut copies = vec![vec![Tally::default(); crowds.len()]; COPIES as usize];
    let mut shows = 0..FEWEST_SHOWS;
    loop {
        copies.par_iter_mut().zip(0..COPIES).try_for_each(|(tallies, copy)| {
            sampler.play(&Lattice::new(copy), shows.clone(), tallies, cancel)
        })?;
        let by_crowd = (0..crowds.len()).map(|crowd| {
            let odds = |copy: &Vec<Tally>| copy[crowd].odds(shows.end, &groups[0].terms);
            copies.iter().map(odds).collect::<Vec<_>>()
        });
        let by_crowd: Vec<_> = by_crowd.collect();
        if shows.end >= MOST_SHOWS || by_crowd.iter().all(|copies| agree(copies)) {
            let mean = |copies: &Vec<Odds>| {
                Odds::mixed(copies.iter().map(|odds| (1.0 / f64::from(COPIES), odds)))
            };
            let work = (shows.end * COPIES) as usize * (80 + 20 * crowds.len());
            return Ok((by_crowd.iter().map(mean).collect(), work));
        }
        shows = shows.end..2 * shows.end;
    }
}

fn agree(copies: &[Odds]) -> bool {
    let standard_error = |figure: fn(&Odds) -> f64| {
        let count = copies.len() as f64;
        let mean = copies.iter().map(figure).sum::<f64>() / count;
        let squares: f64 = copies.iter().map(|odds| (figure(odds) - mean).powi(2)).sum();
        (squares / (count - 1.0) / count).sqrt()
    };
    standard_error(|odds| odds.good_show) <= CHANCE_ERROR
        && standard_error(|odds| odds.mean_payout) <= GOLD_ERROR
}

/// A Korobov lattice in which the first 2ⁿ points are a whole lattice, for every n.
struct Lattice {
    steps: [u32; AXES],
    shifts: [u32; AXES],
}

impl Lattice {
    fn new(copy: u32) -> Self {
        const MULTIPLIER: u32 = 17_797;
        // The digits of a square root are as good as random for a shift.
        let shift = |axis: usize| {
            let root = f64::from(1_001 + 2 * (copy * AXES as u32 + axis as u32)).sqrt();
            ((root * 1e6).fract() * f64::from(u32::MAX)) as u32
        };
        Self {
            steps: std::array::from_fn(|axis| MULTIPLIER.wrapping_pow(axis as u32)),
            shifts: std::array::from_fn(shift),
        }
    }

    /// Where on a [`Ladder`] the `point` falls. The axis goes up and back down, so that the best
    /// result is not next to the worst where it wraps around.
    fn height(&self, point: u32, axis: usize) -> u32 {
        let along = point.wrapping_mul(self.steps[axis]).wrapping_add(self.shifts[axis]);
        2 * along.min(!along)
    }
}

struct Sampler<'a> {
    route: &'a Route,
    /// Each with an index into `starts`.
    variants: Ladder<(RunningOrder, usize)>,
    starts: Vec<GroupStart<'a>>,
}

struct GroupStart<'a> {
    terms: &'a Terms,
    maximum: Option<i32>,
    excitement: Ladder<i32>,
    /// With each crowd.
    anticipation: Vec<RunningSums>,
}

/// A show as far as it has been played.
struct SampledShow<'a> {
    point: u32,
    order: RunningOrder,
    start: &'a GroupStart<'a>,
    handover: usize,
    excitement: i32,
    rise: Rise,
}

impl<'a> Sampler<'a> {
    fn new(
        groups: &'a [VariantGroup],
        route: &'a Route,
        crowds: &[Spread],
    ) -> Result<Self, Unsolved> {
        let start = |group: &'a VariantGroup| {
            let (excitement, anticipation) = group.starting_scores(&Spread::exactly(0))?;
            let sums = |crowd: &Spread| RunningSums::new(&crowd.plus(&anticipation));
            Ok(GroupStart {
                terms: &group.terms,
                maximum: group.start.uncapped().maximum,
                excitement: excitement.iter().collect(),
                anticipation: crowds.iter().map(sums).collect(),
            })
        };
        // Those that pay alike lie together, so that the payout jumps as seldom as it can.
        let mut by_pay: Vec<_> = groups.iter().enumerate().collect();
        by_pay.sort_by_key(|(_, group)| group.terms.multiplier);
        let variants = by_pay.into_iter().flat_map(|(index, group)| {
            group.orders.iter().map(move |(order, chance)| ((*order, index), *chance))
        });
        let starts = groups.iter().map(start).collect::<Result<_, Unsolved>>()?;
        Ok(Self { route, variants: variants.collect(), starts })
    }

    /// Adds the `shows` of `lattice` to each crowd's tally.
    fn play(
        &self,
        lattice: &Lattice,
        shows: Range<u32>,
        tallies: &mut [Tally],
        cancel: &Cancel,
    ) -> Result<(), Unsolved> {
        let mut batch = Vec::with_capacity(BATCH);
        for first in shows.step_by(BATCH) {
            cancel.check()?;
            batch.extend((first..).take(BATCH).map(|number| {
                let point = number.reverse_bits();
                let (order, start) = *self.variants.at(lattice.height(point, 0));
                let start = &self.starts[start];
                let excitement = *start.excitement.at(lattice.height(point, AXES - 1));
                SampledShow { point, order, start, handover: 0, excitement, rise: Rise::default() }
            }));
            for (slot, leg) in self.route.0.iter().enumerate() {
                for show in &mut batch {
                    let height = lattice.height(show.point, 1 + slot);
                    let (result, next) = leg.result_at(show.order[slot], show.handover, height);
                    show.excitement += result.excitement;
                    (show.rise, show.handover) = (show.rise.then(result.rise), next);
                }
            }
            for show in batch.drain(..) {
                for (tally, start) in tallies.iter_mut().zip(&show.start.anticipation) {
                    tally.add(&show, start);
                }
            }
        }
        Ok(())
    }
}

/// For each value of a [`Spread`], the chance of being under it, and the part of the mean that is.
struct RunningSums {
    lowest: i32,
    sums: Vec<(f64, f64)>,
}

impl RunningSums {
    fn new(spread: &Spread) -> Self {
        let (lowest, chances) = spread.as_row();
        let mut sums = vec![(0.0, 0.0)];
        for (value, chance) in (lowest..).zip(chances) {
            let (under, mean) = sums[sums.len() - 1];
            sums.push((under + chance, mean + chance * f64::from(value)));
        }
        Self { lowest, sums }
    }

    fn under(&self, limit: i32) -> (f64, f64) {
        let index = limit.saturating_sub(self.lowest).max(0) as usize;
        self.sums[index.min(self.sums.len() - 1)]
    }
}

/// Sums over the shows played.
#[derive(Clone, Default)]
struct Tally {
    /// Of Excitement ending below, at and above Anticipation.
    chances: [f64; 3],
    excitement: f64,
    anticipation: f64,
    payout: f64,
    /// It leaves out how the payout of one result varies with the crowd.
    payout_square: f64,
}

impl Tally {
    /// Adds `show` with every `start` that its Anticipation can have.
    fn add(&mut self, show: &SampledShow<'_>, start: &RunningSums) {
        const NO_CHANCE: f64 = 1e-9;
        let SampledShow { excitement, rise, .. } = *show;
        let ceiling = show.start.maximum.map_or(i32::MAX, |maximum| maximum + rise.when_full);
        let uncapped_under = |limit: i32| {
            let (chance, mean) = start.under(limit - rise.anticipation);
            (chance, mean + chance * f64::from(rise.anticipation))
        };
        let (uncapped, mean) = uncapped_under(ceiling);
        let all =
            (1.0, mean + show.start.maximum.map_or(0.0, |_| (1.0 - uncapped) * f64::from(ceiling)));
        let ends_under = |limit: i32| if limit > ceiling { all } else { uncapped_under(limit) };
        let edges = [all, ends_under(excitement + 1), ends_under(excitement), (0.0, 0.0)];

        for (sum, edges) in self.chances.iter_mut().zip(edges.windows(2)) {
            let chance = edges[0].0 - edges[1].0;
            if chance > NO_CHANCE {
                // The payout at the mean Anticipation of this result, between two whole numbers.
                let anticipation = (edges[0].1 - edges[1].1) / chance;
                let whole = anticipation as i32;
                let [low, high] = [whole, whole + 1]
                    .map(|score| show.start.terms.payout(excitement, score) as f64);
                let payout = low + (high - low) * (anticipation - f64::from(whole));
                *sum += chance;
                self.payout += chance * payout;
                self.payout_square += chance * payout * payout;
            }
        }
        self.excitement += f64::from(excitement);
        self.anticipation += all.1;
    }

    fn odds(&self, shows: u32, terms: &Terms) -> Odds {
        let mean = |sum: f64| sum / f64::from(shows);
        let (chances, payout) = (self.chances.map(mean), mean(self.payout));
        let odds = Odds::from_means(
            chances,
            mean(self.excitement),
            mean(self.anticipation),
            payout,
            terms,
        );
        Odds { payout_square: mean(self.payout_square), ..odds }
    }
}
