//! Pulls value back from the end of the show, taking the best choice in every cell.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{
    Cancel, Unsolved, add_scaled,
    graph::{Edge, Graph},
    layout::Layout,
    spare::Spare,
};
use crate::rules::pad;

/// A later choice must be better by more than rounding error to displace an earlier one.
const TOLERANCE: f64 = 1e-12;
/// Rows are shared out between threads in batches of this many.
const ROWS_IN_A_BATCH: usize = 64;

/// Neighbouring cells of one row that make the same choice.
struct Run {
    start: u32,
    len: u16,
    choice: u8,
}

/// The best choice in every cell.
#[derive(Default)]
pub(super) struct Policy(Vec<Vec<Run>>);

impl Policy {
    /// The cells of `node` that make `choice`, in order. `None` if there is no other.
    pub(super) fn runs(
        &self,
        node: usize,
        choice: u8,
    ) -> Option<impl Iterator<Item = Range<usize>>> {
        let runs = &self.0[node];
        let cells = |run: &Run| run.start as usize..run.start as usize + usize::from(run.len);
        (!runs.is_empty()).then(|| runs.iter().filter(move |run| run.choice == choice).map(cells))
    }
}

/// What best play reaches from the origin.
pub(super) struct Values {
    pub(super) best: f64,
    pub(super) by_choice: Vec<f64>,
}

pub(super) fn solve(
    layout: &Layout,
    final_values: Vec<f64>,
    mut policy: Option<&mut Policy>,
    cancel: &Cancel,
) -> Result<Values, Unsolved> {
    let Graph { nodes, edges } = &layout.graph;
    let origin = layout.graph.origin();
    let mut last_use = vec![origin; nodes.len()];
    for (from, node) in nodes.iter().enumerate() {
        edges[node.edges.clone()].iter().for_each(|edge| last_use[edge.to] = from);
    }

    let mut values = vec![final_values];
    let mut spare = Spare::default();
    if let Some(policy) = &mut policy {
        policy.0.push(Vec::new());
    }
    for node in Graph::END + 1..=origin {
        cancel.check()?;
        let mut here = spare.zeroed(layout.cell_count(node));
        let runs = Decision::new(layout, node, &values).fill(&mut here, policy.is_some());
        if let Some(policy) = &mut policy {
            policy.0.push(runs);
        }
        values.push(here);
        for (edge, _) in
            layout.exits(node).filter(|(edge, _)| node != origin && last_use[edge.to] == node)
        {
            if !values[edge.to].is_empty() {
                spare.keep(std::mem::take(&mut values[edge.to]));
            }
        }
    }

    let mean =
        |cells: &[f64]| cells.iter().zip(&layout.start).map(|(value, chance)| value * chance).sum();
    let first = Decision::new(layout, origin, &values);
    let by_choice = first.choices().map(|exits| {
        let mut cells = vec![0.0; layout.start.len()];
        for (index, row) in layout.rows(origin).iter().enumerate() {
            first.add_expectation(exits, index, &mut cells[row.cells()]);
        }
        mean(&cells)
    });
    Ok(Values { best: mean(&values[origin]), by_choice: by_choice.collect() })
}

type Exit<'a> = (&'a Edge, &'a [u32]);

/// One node, with the values of the nodes after it.
struct Decision<'a> {
    layout: &'a Layout,
    node: usize,
    exits: Vec<Exit<'a>>,
    values: &'a [Vec<f64>],
}

impl<'a> Decision<'a> {
    fn new(layout: &'a Layout, node: usize, values: &'a [Vec<f64>]) -> Self {
        Self { layout, node, exits: layout.exits(node).collect(), values }
    }

    fn choices(&self) -> impl Iterator<Item = &[Exit<'a>]> {
        self.exits.chunk_by(|a, b| a.0.choice == b.0.choice)
    }

    fn add_expectation(&self, exits: &[Exit<'_>], row: usize, cells: &mut [f64]) {
        dispatch!(Level::new(), simd => for (edge, links) in exits {
            add_scaled(simd, cells, &self.values[edge.to][links[row] as usize..], edge.chance);
        });
    }

    /// Writes the best value of every cell, and returns the choices if they are `wanted`.
    fn fill(&self, mut cells: &mut [f64], wanted: bool) -> Vec<Run> {
        let wanted = wanted && self.layout.graph.nodes[self.node].choices > 1;
        let rows = self.layout.rows(self.node);
        if rows.len() <= ROWS_IN_A_BATCH {
            return self.fill_rows(0..rows.len(), cells, wanted);
        }
        let mut batches = Vec::new();
        for (first, batch) in (0..).step_by(ROWS_IN_A_BATCH).zip(rows.chunks(ROWS_IN_A_BATCH)) {
            let len: usize = batch.iter().map(|row| row.cells().len()).sum();
            batches.extend(
                cells.split_off_mut(..len).map(|cells| (first..first + batch.len(), cells)),
            );
        }
        batches
            .into_par_iter()
            .flat_map_iter(|(rows, cells)| self.fill_rows(rows, cells, wanted))
            .collect()
    }

    fn fill_rows(&self, rows: Range<usize>, mut cells: &mut [f64], wanted: bool) -> Vec<Run> {
        let (mut runs, mut other, mut chosen) = (Vec::new(), Vec::new(), Vec::new());
        for index in rows {
            let row = self.layout.rows(self.node)[index].cells();
            let best = cells.split_off_mut(..row.len()).expect("the cells are those of the rows");
            chosen.clear();
            chosen.resize_with(if wanted { row.len() } else { 0 }, u8::default);
            for (choice, exits) in (0..).zip(self.choices()) {
                if choice == 0 {
                    self.add_expectation(exits, index, best);
                    continue;
                }
                other.clear();
                pad(&mut other, row.len());
                self.add_expectation(exits, index, &mut other);
                for ((chosen, best), other) in chosen.iter_mut().zip(&*best).zip(&other) {
                    *chosen = if *other > best * (1.0 + TOLERANCE) { choice } else { *chosen };
                }
                for (best, other) in best.iter_mut().zip(&other) {
                    *best = if *other > *best { *other } else { *best };
                }
            }
            let mut start = row.start as u32;
            for run in chosen.chunk_by(u8::eq).flat_map(|run| run.chunks(u16::MAX.into())) {
                runs.push(Run { start, len: run.len() as u16, choice: run[0] });
                start += run.len() as u32;
            }
        }
        runs
    }
}
