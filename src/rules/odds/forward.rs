//! Pushes probability from the origin to the end of the show.

use fearless_simd::{Level, dispatch};

use super::{
    Cancel, Unsolved, add_scaled, best_play::Policy, graph::Graph, layout::Layout, spare::Spare,
};

/// The chance of each of [`Layout::endings`]. Without a `policy`, no node may have a choice.
pub(super) fn final_chances(
    layout: &Layout,
    policy: Option<&Policy>,
    cancel: &Cancel,
) -> Result<Vec<f64>, Unsolved> {
    let origin = layout.graph.origin();
    let mut chances = vec![Vec::new(); origin + 1];
    chances[origin].clone_from(&layout.start);
    let (mut spare, level) = (Spare::default(), Level::new());
    for node in (Graph::END + 1..=origin).rev() {
        cancel.check()?;
        let here = std::mem::take(&mut chances[node]);
        for (edge, links) in layout.exits(node) {
            let there = &mut chances[edge.to];
            if there.is_empty() {
                *there = spare.zeroed(layout.cell_count(edge.to));
            }
            let rows = layout.rows(node).iter().map(|row| row.cells()).zip(links);
            match policy.and_then(|policy| policy.runs(node, edge.choice)) {
                None => dispatch!(level, simd => for (cells, &to) in rows {
                    add_scaled(simd, &mut there[to as usize..], &here[cells], edge.chance);
                }),
                Some(runs) => {
                    let mut runs = runs.peekable();
                    for (cells, &to) in rows {
                        while let Some(run) = runs.next_if(|run| run.start < cells.end) {
                            let to = to as usize + run.start - cells.start;
                            let (to, from) = (&mut there[to..], &here[run]);
                            dispatch!(level, simd => add_scaled(simd, to, from, edge.chance));
                        }
                    }
                }
            }
        }
        spare.keep(here);
    }
    Ok(chances.swap_remove(Graph::END))
}
