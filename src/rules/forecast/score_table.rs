//! The chance of each pair of scores.

use std::{collections::BTreeMap, ops::Range};

use fearless_simd::{Level, Simd, dispatch};

use super::{rise::Rise, trick_table::Branch};
use crate::rules::{Spread, add_scaled, odds::Unsolved, pad};

/// 128 MB, while a table is gathered.
const MOST_CELLS: usize = 16_000_000;

/// A million chances this small come to 1e-11. At high levels they are a large part of a table.
const NEGLIGIBLE: f64 = 1e-17;

/// Rows are padded to whole blocks of so many cells, which the processor adds side by side.
const BLOCK: usize = 4;

/// What the cells of a row have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RowKey {
    pub(super) anticipation: i32,
    /// Room under the maximum, cut to what the rest of the show could use. `None` where the maximum
    /// is left to the end.
    pub(super) room: Option<i32>,
}

impl RowKey {
    fn after(self, rise: Rise, room_needed: i32) -> Self {
        let gained = self.room.map_or(rise.anticipation, |room| rise.within(room));
        Self {
            anticipation: self.anticipation + gained,
            room: self.room.map(|room| (room + rise.maximum - gained).min(room_needed)),
        }
    }
}

/// Cells that differ only in Excitement lie side by side, so a gain moves a whole row at once.
#[derive(Clone, Debug)]
struct ScoreRow {
    key: RowKey,
    lowest: i32,
    cells: Range<usize>,
}

/// Excitement is counted in strides: where every gain is a multiple of 10, a cell is 10 points.
#[derive(Clone, Debug, Default)]
pub(super) struct ScoreTable {
    rows: Vec<ScoreRow>,
    cells: Vec<f64>,
}

/// A table on its way into a new one, along each of some branches.
pub(super) struct Shift<'a> {
    table: &'a ScoreTable,
    /// With their gains in strides, and their chances times the table's weight.
    branches: Vec<Branch>,
}

impl Shift<'_> {
    /// About how many nanoseconds it takes to gather.
    pub(super) fn work(&self) -> usize {
        let (rows, cells) = (self.table.rows.len(), self.table.cell_count());
        let each = |branch: &Branch| 8 * rows + branch.excitement.len() * (4 * rows + cells / 3);
        self.branches.iter().map(each).sum()
    }
}

impl ScoreTable {
    /// With no Excitement yet.
    pub(super) fn starting(keys: &[(RowKey, f64)]) -> Self {
        let mut table = Self::default();
        keys.iter().for_each(|&(key, chance)| table.push(key, 0, &[chance]));
        table
    }

    fn push(&mut self, key: RowKey, lowest: i32, chances: &[f64]) {
        let start = self.cells.len();
        self.cells.extend_from_slice(chances);
        self.cells.resize(self.cells.len().next_multiple_of(BLOCK), 0.0);
        self.rows.push(ScoreRow { key, lowest, cells: start..self.cells.len() });
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn weighted(&self, weight: f64) -> Shift<'_> {
        let in_place = Branch { rise: Rise::default(), excitement: vec![(0, weight)] };
        Shift { table: self, branches: vec![in_place] }
    }

    pub(super) fn along(&self, branches: &[Branch], stride: i32, weight: f64) -> Shift<'_> {
        let gain = |&(gain, chance): &(i32, f64)| (gain / stride, chance * weight);
        let scaled = |Branch { rise, excitement }: &Branch| Branch {
            rise: *rise,
            excitement: excitement.iter().map(gain).collect(),
        };
        Shift { table: self, branches: branches.iter().map(scaled).collect() }
    }

    /// The final Excitement for each final Anticipation, once these starting scores are added and
    /// Anticipation is cut to `maximum`.
    pub(super) fn on_top_of(
        &self,
        stride: i32,
        excitement: &Spread,
        anticipation: &Spread,
        maximum: Option<i32>,
    ) -> BTreeMap<i32, Spread> {
        let mut gained = BTreeMap::<i32, Spread>::new();
        for row in &self.rows {
            let sum = gained.entry(row.key.anticipation).or_default();
            sum.add(row.lowest, &self.cells[row.cells.clone()], 1.0);
        }
        let mut capped = BTreeMap::<i32, Spread>::new();
        for (gain, strides) in &gained {
            for (start, chance) in anticipation.iter() {
                let end = (start + gain).min(maximum.unwrap_or(i32::MAX));
                capped.entry(end).or_default().mix_in(strides, chance);
            }
        }
        for strides in capped.values_mut() {
            *strides = strides.times(stride).plus(excitement);
        }
        capped
    }

    /// The sum of `shifts`, in which no room is more than `room_needed`.
    pub(super) fn gather(shifts: &[Shift<'_>], room_needed: i32) -> Result<Self, Unsolved> {
        dispatch!(Level::new(), simd => Self::gather_with(simd, shifts, room_needed))
    }

    #[inline(always)]
    fn gather_with(
        simd: impl Simd,
        shifts: &[Shift<'_>],
        room_needed: i32,
    ) -> Result<Self, Unsolved> {
        let Some(grid) = Grid::around(shifts, room_needed)? else { return Ok(Self::default()) };
        // Rows are short and many. Giving each the full width saves a pass to measure them.
        let width = grid.excitements.len();
        let likely_rows = 2 * shifts.iter().map(|shift| shift.table.rows.len()).max().unwrap_or(0);
        let mut cells = Vec::with_capacity(MOST_CELLS.min(likely_rows * width));
        let mut keys = Vec::with_capacity(likely_rows);
        let mut row_starts = vec![u32::MAX; grid.len()];
        for Shift { table, branches } in shifts {
            // A row at a time, so that it stays in the cache while each branch moves it.
            for from in &table.rows {
                let chances = &table.cells[from.cells.clone()];
                let lowest = from.lowest - grid.excitements.start;
                for Branch { rise, excitement } in branches {
                    let key = from.key.after(*rise, room_needed);
                    let start = &mut row_starts[grid.index(key)];
                    if *start == u32::MAX {
                        if cells.len() + width > MOST_CELLS {
                            return Err(Unsolved::TooLarge);
                        }
                        *start = cells.len() as u32;
                        pad(&mut cells, *start as usize + width);
                        keys.push(key);
                    }
                    for &(gain, weight) in excitement {
                        let to = &mut cells[*start as usize + (lowest + gain) as usize..];
                        add_scaled(simd, to, chances, weight);
                    }
                }
            }
        }
        let rows = || keys.iter().zip(cells.chunks(width));
        let kept: Vec<_> = rows().map(|(_, chances)| cells_that_count(chances)).collect();
        let len = kept.iter().map(|kept| kept.len().next_multiple_of(BLOCK)).sum();
        let mut table =
            Self { rows: Vec::with_capacity(keys.len()), cells: Vec::with_capacity(len) };
        for ((key, chances), kept) in rows().zip(kept).filter(|(_, kept)| !kept.is_empty()) {
            table.push(*key, grid.excitements.start + kept.start as i32, &chances[kept]);
        }
        Ok(table)
    }
}

/// All but the negligible ones at each end.
fn cells_that_count(chances: &[f64]) -> Range<usize> {
    let counts = |chance: &f64| *chance > NEGLIGIBLE;
    let end = chances.iter().rposition(counts).map_or(0, |last| last + 1);
    chances[..end].iter().position(counts).unwrap_or(0)..end
}

/// The scores that some shifts can land on. It numbers the row keys, which is much quicker than
/// hashing them.
struct Grid {
    excitements: Range<i32>,
    anticipations: Range<i32>,
    rooms: usize,
}

impl Grid {
    fn around(shifts: &[Shift<'_>], room_needed: i32) -> Result<Option<Self>, Unsolved> {
        let nothing = || Range { start: i32::MAX, end: i32::MIN };
        let widen = |span: &mut Range<i32>, start: i32, end: i32| {
            *span = span.start.min(start)..span.end.max(end);
        };
        let mut grid = Self { excitements: nothing(), anticipations: nothing(), rooms: 1 };
        for Shift { table, branches } in shifts {
            let (mut gains, mut most_rise) = (nothing(), 0);
            for Branch { rise, excitement } in branches {
                widen(&mut gains, excitement[0].0, excitement[excitement.len() - 1].0);
                most_rise = most_rise.max(rise.anticipation);
            }
            for ScoreRow { key, lowest, cells } in &table.rows {
                let end = lowest + cells.len() as i32;
                widen(&mut grid.excitements, lowest + gains.start, end + gains.end);
                widen(&mut grid.anticipations, key.anticipation, key.anticipation + most_rise + 1);
                grid.rooms = key.room.map_or(grid.rooms, |_| room_needed as usize + 1);
            }
        }
        if grid.len() > MOST_CELLS {
            return Err(Unsolved::TooLarge);
        }
        Ok((!grid.anticipations.is_empty()).then_some(grid))
    }

    fn len(&self) -> usize {
        self.rooms * self.anticipations.len()
    }

    fn index(&self, key: RowKey) -> usize {
        (key.anticipation - self.anticipations.start) as usize * self.rooms
            + key.room.unwrap_or(0) as usize
    }
}
