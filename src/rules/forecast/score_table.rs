//! The chance of each pair of scores.

use std::ops::Range;

use super::trick_table::{Branch, Rise};
use crate::rules::{Spread, add_scaled, odds::Unsolved};

/// 64 MB.
const MOST_CELLS: usize = 8_000_000;

/// Ten million chances this small come to 1e-13. At high levels they are a large part of a table.
const NEGLIGIBLE: f64 = 1e-20;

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
        let gained = self
            .room
            .map_or(rise.anticipation, |room| rise.anticipation.min(room + rise.when_full));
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

impl ScoreRow {
    /// Drops the negligible cells at each end, and says whether any are left.
    fn trim(&mut self, cells: &[f64]) -> bool {
        let (own, counts) = (&cells[self.cells.clone()], |chance: &f64| *chance > NEGLIGIBLE);
        let Some((first, last)) = own.iter().position(counts).zip(own.iter().rposition(counts))
        else {
            return false;
        };
        self.lowest += first as i32;
        self.cells = self.cells.start + first..self.cells.start + last + 1;
        true
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct ScoreTable {
    rows: Vec<ScoreRow>,
    cells: Vec<f64>,
}

/// A row on its way into a new table.
pub(super) struct Shift<'a> {
    to: RowKey,
    lowest: i32,
    cells: &'a [f64],
    /// Each gain in Excitement with its chance, from the lowest.
    gains: &'a [(i32, f64)],
    weight: f64,
}

const NO_GAIN: &[(i32, f64)] = &[(0, 1.0)];

impl ScoreTable {
    /// With no Excitement yet.
    pub(super) fn starting(keys: impl Iterator<Item = (RowKey, f64)>) -> Result<Self, Unsolved> {
        let shift = |(to, weight)| Shift { to, lowest: 0, cells: &[1.0], gains: NO_GAIN, weight };
        Self::gather(&keys.map(shift).collect::<Vec<_>>())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Each row's Anticipation, its lowest Excitement, and its chances.
    pub(super) fn rows(&self) -> impl Iterator<Item = (i32, i32, &[f64])> {
        self.rows
            .iter()
            .map(|row| (row.key.anticipation, row.lowest, &self.cells[row.cells.clone()]))
    }

    fn shifts<'a>(
        &'a self,
        to: impl Fn(RowKey) -> RowKey,
        gains: &'a [(i32, f64)],
        weight: f64,
    ) -> impl Iterator<Item = Shift<'a>> {
        self.rows.iter().map(move |row| Shift {
            to: to(row.key),
            lowest: row.lowest,
            cells: &self.cells[row.cells.clone()],
            gains,
            weight,
        })
    }

    pub(super) fn weighted(&self, weight: f64) -> impl Iterator<Item = Shift<'_>> {
        self.shifts(|key| key, NO_GAIN, weight)
    }

    pub(super) fn along<'a>(
        &'a self,
        branch: &'a Branch,
        room_needed: i32,
        weight: f64,
    ) -> impl Iterator<Item = Shift<'a>> {
        self.shifts(move |key| key.after(branch.rise, room_needed), &branch.excitement, weight)
    }

    /// With these starting scores added, and Anticipation cut to `maximum`.
    pub(super) fn on_top_of(
        &self,
        excitement: &Spread,
        anticipation: &Spread,
        maximum: Option<i32>,
    ) -> Result<Self, Unsolved> {
        let gains: Vec<_> = excitement.iter().collect();
        let raised = Self::gather(&self.shifts(|key| key, &gains, 1.0).collect::<Vec<_>>())?;
        let shifts = anticipation.iter().flat_map(|(start, chance)| {
            let capped = move |key: RowKey| RowKey {
                anticipation: (key.anticipation + start).min(maximum.unwrap_or(i32::MAX)),
                room: None,
            };
            raised.shifts(capped, NO_GAIN, chance)
        });
        Self::gather(&shifts.collect::<Vec<_>>())
    }

    /// The sum of `shifts`.
    pub(super) fn gather(shifts: &[Shift<'_>]) -> Result<Self, Unsolved> {
        let Some(grid) = Grid::around(shifts)? else { return Ok(Self::default()) };
        let mut row_at = vec![usize::MAX; grid.len()];
        let mut spans: Vec<(RowKey, Range<i32>)> = Vec::new();
        for shift in shifts {
            let span = shift.span();
            let row = &mut row_at[grid.index(shift.to)];
            match spans.get_mut(*row) {
                Some((_, known)) => *known = known.start.min(span.start)..known.end.max(span.end),
                None => {
                    *row = spans.len();
                    spans.push((shift.to, span));
                }
            }
        }
        let mut len = 0;
        let row = |(key, span): (RowKey, Range<i32>)| {
            len += span.len();
            ScoreRow { key, lowest: span.start, cells: len - span.len()..len }
        };
        let mut rows: Vec<_> = spans.into_iter().map(row).collect();
        if len > MOST_CELLS {
            return Err(Unsolved::TooLarge);
        }
        let mut cells = vec![0.0; len];
        for shift in shifts {
            let row = &rows[row_at[grid.index(shift.to)]];
            let to = &mut cells[row.cells.clone()];
            for &(gain, chance) in shift.gains {
                let offset = (shift.lowest + gain - row.lowest) as usize;
                add_scaled(&mut to[offset..], shift.cells, shift.weight * chance);
            }
        }
        rows.retain_mut(|row| row.trim(&cells));
        Ok(Self { rows, cells })
    }
}

impl Shift<'_> {
    /// The Excitement that it can land on.
    fn span(&self) -> Range<i32> {
        let (least, most) = (self.gains[0].0, self.gains[self.gains.len() - 1].0);
        self.lowest + least..self.lowest + self.cells.len() as i32 + most
    }

    /// About how many nanoseconds it takes to gather.
    pub(super) fn work(&self) -> usize {
        8 + self.gains.len() * (4 + self.cells.len() / 3)
    }
}

/// Numbers the row keys, which is much quicker than hashing them.
struct Grid {
    least_anticipation: i32,
    anticipations: usize,
    rooms: usize,
}

impl Grid {
    fn around(shifts: &[Shift<'_>]) -> Result<Option<Self>, Unsolved> {
        if shifts.is_empty() {
            return Ok(None);
        }
        let (mut least, mut most, mut most_room) = (i32::MAX, i32::MIN, 0);
        for Shift { to, .. } in shifts {
            (least, most) = (least.min(to.anticipation), most.max(to.anticipation));
            most_room = most_room.max(to.room.unwrap_or(0));
        }
        let anticipations = (most - least) as usize + 1;
        let grid = Self { least_anticipation: least, anticipations, rooms: most_room as usize + 1 };
        if grid.len() > MOST_CELLS { Err(Unsolved::TooLarge) } else { Ok(Some(grid)) }
    }

    fn len(&self) -> usize {
        self.rooms * self.anticipations
    }

    fn index(&self, key: RowKey) -> usize {
        key.room.unwrap_or(0) as usize * self.anticipations
            + (key.anticipation - self.least_anticipation) as usize
    }
}
