//! The scores that each node of the graph can be reached with.
//!
//! A cell is one combination of scores. Cells that differ only in their margin (Excitement −
//! Anticipation) lie side by side in a row, so following an edge shifts a whole row at once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    Cancel, Unsolved,
    graph::{Edge, Graph},
};
use crate::rules::circus::Scores;

/// These bound memory: 64 MB for any one node, and 400 MB for the links.
const MOST_CELLS_IN_A_NODE: usize = 8_000_000;
const MOST_LINKS: usize = 100_000_000;

/// How much of the scores is tracked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Enough to tell success from failure, and far quicker. Anticipation reads as 0.
    Margin,
    BothScores,
}

/// What the cells of a row have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    anticipation: i32,
    /// Room under the maximum, cut to what the rest of the show could use.
    room: i32,
}

impl Key {
    /// The key and the margin of `scores`, at a node that needs `room_needed`.
    fn of(scores: Scores, room_needed: i32, detail: Detail) -> (Self, i32) {
        let key = Self {
            anticipation: if detail == Detail::Margin { 0 } else { scores.anticipation },
            room: scores.room().map_or(room_needed, |room| room.min(room_needed)),
        };
        (key, scores.excitement - scores.anticipation)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    key: Key,
    lowest_margin: i32,
    len: u32,
    /// Where it starts among its node's cells.
    offset: u32,
}

impl Row {
    pub(super) fn cells(&self) -> Range<usize> {
        self.offset as usize..(self.offset + self.len) as usize
    }

    /// The scores of the row's first cell.
    fn first_scores(&self) -> Scores {
        let Key { anticipation, room } = self.key;
        Scores {
            excitement: anticipation + self.lowest_margin,
            anticipation,
            maximum: Some(anticipation + room),
        }
    }
}

pub(super) struct Layout {
    pub(super) graph: Graph,
    rows: Vec<Row>,
    rows_by_node: Vec<Range<usize>>,
    /// For each edge, and each row of the node that it leaves: the cell that the row lands on.
    links: Vec<u32>,
    links_by_edge: Vec<usize>,
    /// The chance of each cell of the origin.
    pub(super) start: Vec<f64>,
}

impl Layout {
    pub(super) fn new(
        graph: Graph,
        spread: Vec<(Scores, f64)>,
        detail: Detail,
        cancel: &Cancel,
    ) -> Result<Self, Unsolved> {
        let arrivals = Arrivals::new(&graph);
        let mut rows = Vec::with_capacity(graph.nodes.len() * 8);
        let mut rows_by_node = vec![0..0; graph.nodes.len()];
        let mut links = Vec::with_capacity(graph.edges.len() * 8);
        let mut links_by_edge = vec![0; graph.edges.len()];
        let mut gather = Gather::default();

        let origin = graph.origin();
        for &(scores, _) in &spread {
            gather.add(Key::of(scores, graph.nodes[origin].room_needed, detail), 1);
        }
        rows_by_node[origin] = gather.finish(&mut rows, &mut links)?;
        let mut start = vec![0.0; cell_count(&rows)];
        for (cell, (_, chance)) in links.drain(..).zip(spread) {
            start[cell as usize] += chance;
        }

        for node in (0..origin).rev() {
            cancel.check()?;
            let room_needed = graph.nodes[node].room_needed;
            for (edge, from) in arrivals.at(node) {
                links_by_edge[edge] = links.len() + gather.landings.len();
                let gain = graph.edges[edge].gain;
                for row in &rows[rows_by_node[from].clone()] {
                    gather
                        .add(Key::of(row.first_scores().after(gain), room_needed, detail), row.len);
                }
            }
            rows_by_node[node] = gather.finish(&mut rows, &mut links)?;
        }
        Ok(Self { graph, rows, rows_by_node, links, links_by_edge, start })
    }

    #[inline]
    pub(super) fn rows(&self, node: usize) -> &[Row] {
        &self.rows[self.rows_by_node[node].clone()]
    }

    pub(super) fn cell_count(&self, node: usize) -> usize {
        cell_count(self.rows(node))
    }

    /// Each edge out of `node`, with the cell that each of the node's rows lands on.
    pub(super) fn exits(&self, node: usize) -> impl Iterator<Item = (&Edge, &[u32])> {
        let rows = self.rows(node).len();
        let exit = move |edge: usize| {
            (&self.graph.edges[edge], &self.links[self.links_by_edge[edge]..][..rows])
        };
        self.graph.nodes[node].edges.clone().map(exit)
    }

    /// Final Excitement and Anticipation, for each cell of the end of the show.
    pub(super) fn endings(&self) -> impl Iterator<Item = (i32, i32)> {
        self.rows(Graph::END).iter().flat_map(|row| {
            let Scores { excitement, anticipation, .. } = row.first_scores();
            (excitement..).take(row.cells().len()).map(move |excitement| (excitement, anticipation))
        })
    }

    /// Each final Anticipation and the lowest Excitement with it, and its part of `chances`.
    pub(super) fn final_rows<'a>(
        &'a self,
        chances: &'a [f64],
    ) -> impl Iterator<Item = (i32, i32, &'a [f64])> {
        self.rows(Graph::END).iter().map(|row| {
            let Scores { excitement, anticipation, .. } = row.first_scores();
            (anticipation, excitement, &chances[row.cells()])
        })
    }
}

fn cell_count(rows: &[Row]) -> usize {
    rows.last().map_or(0, |row| row.cells().end)
}

/// The edges that reach each node, as linked lists in one allocation.
struct Arrivals {
    first: Vec<Option<u32>>,
    /// For each edge: the node that it leaves, and the next edge with the same destination.
    edges: Vec<(u32, Option<u32>)>,
}

impl Arrivals {
    fn new(graph: &Graph) -> Self {
        let (mut first, mut edges) =
            (vec![None; graph.nodes.len()], Vec::with_capacity(graph.edges.len()));
        for (from, node) in (0..).zip(&graph.nodes) {
            for edge in node.edges.clone() {
                edges.push((from, first[graph.edges[edge].to].replace(edge as u32)));
            }
        }
        Self { first, edges }
    }

    /// Each edge to `node`, with the node that it leaves.
    fn at(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let edges = std::iter::successors(self.first[node], |&edge| self.edges[edge as usize].1);
        edges.map(|edge| (edge as usize, self.edges[edge as usize].0 as usize))
    }
}

/// Merges the rows that arrive at one node.
#[derive(Default)]
struct Gather {
    index: FxHashMap<Key, u32>,
    margins: Vec<(Key, Range<i32>)>,
    /// The merged row and the lowest margin of each arrival.
    landings: Vec<(u32, i32)>,
}

impl Gather {
    #[inline]
    fn add(&mut self, (key, lowest): (Key, i32), len: u32) {
        let end = lowest + len as i32;
        // Each edge brings its rows in much the same order, so a guess saves most look-ups.
        let guess = self.landings.last().map_or(0, |(row, _)| row + 1);
        let is_right = self.margins.get(guess as usize).is_some_and(|(known, _)| *known == key);
        let row = if is_right { guess } else { self.row_of(key, lowest..end) };
        let margins = &mut self.margins[row as usize].1;
        *margins = margins.start.min(lowest)..margins.end.max(end);
        self.landings.push((row, lowest));
    }

    fn row_of(&mut self, key: Key, margins: Range<i32>) -> u32 {
        *self.index.entry(key).or_insert_with(|| {
            self.margins.push((key, margins));
            self.margins.len() as u32 - 1
        })
    }

    /// Appends the node's rows and its arrivals' links, and starts afresh.
    fn finish(
        &mut self,
        rows: &mut Vec<Row>,
        links: &mut Vec<u32>,
    ) -> Result<Range<usize>, Unsolved> {
        let cells: usize = self.margins.iter().map(|(_, margins)| margins.len()).sum();
        if cells > MOST_CELLS_IN_A_NODE || links.len() > MOST_LINKS {
            return Err(Unsolved::TooLarge);
        }
        let first = rows.len();
        let mut offset = 0;
        for (key, margins) in self.margins.drain(..) {
            let len = margins.len() as u32;
            rows.push(Row { key, lowest_margin: margins.start, len, offset });
            offset += len;
        }
        links.extend(self.landings.drain(..).map(|(row, lowest)| {
            let row = rows[first + row as usize];
            row.offset + row.lowest_margin.abs_diff(lowest)
        }));
        self.index.clear();
        Ok(first..rows.len())
    }
}
