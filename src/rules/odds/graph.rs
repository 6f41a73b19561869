//! The distinct states of a show, and the chances between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::rules::circus::{Bill, Gain, ShowMove, ShowState};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
    ByThePlan,
    /// With every choice that best play has.
    Freely,
}

/// One way that a choice can turn out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// Which of its node's choices this belongs to.
    pub(super) choice: u8,
    pub(super) chance: f64,
    pub(super) gain: Gain,
    pub(super) to: usize,
}

#[derive(Debug, Default)]
pub(super) struct GraphNode {
    /// Sorted by choice.
    pub(super) edges: Range<usize>,
    pub(super) choices: u8,
    /// With this much room under the maximum, no Anticipation can be lost from here on.
    pub(super) room_needed: i32,
}

/// Every edge leads to an earlier node: the end of the show is the first, the origin the last.
pub(super) struct Graph {
    pub(super) nodes: Vec<GraphNode>,
    pub(super) edges: Vec<Edge>,
}

impl Graph {
    pub(super) const END: usize = 0;

    pub(super) fn new(bill: &Bill, origin: ShowState, play: Strategy) -> Self {
        let mut builder = Builder {
            bill,
            play,
            graph: Self { nodes: vec![GraphNode::default()], edges: Vec::with_capacity(1024) },
            known: FxHashMap::with_capacity_and_hasher(256, Default::default()),
            pending: Vec::with_capacity(256),
        };
        builder.node(origin);
        builder.graph
    }

    pub(super) fn origin(&self) -> usize {
        self.nodes.len() - 1
    }
}

struct Builder<'a> {
    bill: &'a Bill,
    play: Strategy,
    graph: Graph,
    known: FxHashMap<ShowState, usize>,
    /// The edges of the nodes still being explored, innermost last.
    pending: Vec<Edge>,
}

/// A path from a node that has not reached the next one yet.
#[derive(Clone, Copy)]
struct Path {
    choice: u8,
    chance: f64,
    gain: Gain,
    /// Where the edges of this choice start in `pending`.
    siblings: usize,
}

impl Builder<'_> {
    fn node(&mut self, state: ShowState) -> usize {
        if state.is_over() {
            return Graph::END;
        }
        let state = self.bill.essence(state);
        if let Some(&node) = self.known.get(&state) {
            return node;
        }
        let first = self.pending.len();
        let mut choices = 0;
        let mut explore = |builder: &mut Self, played| {
            let path = Path {
                choice: choices,
                chance: 1.0,
                gain: Gain::default(),
                siblings: builder.pending.len(),
            };
            builder.play(&state, played, path);
            choices += 1;
        };
        match self.play {
            Strategy::ByThePlan => {
                self.bill.planned_move(&state).into_iter().for_each(|played| explore(self, played))
            }
            Strategy::Freely => {
                self.bill.open_choices(&state).into_iter().for_each(|played| explore(self, played))
            }
        }

        let Graph { nodes, edges } = &mut self.graph;
        let start = edges.len();
        edges.extend(self.pending.drain(first..));
        let needed =
            |edge: &Edge| nodes[edge.to].room_needed + edge.gain.anticipation - edge.gain.maximum;
        let room_needed = edges[start..].iter().map(needed).fold(0, i32::max);
        nodes.push(GraphNode { edges: start..edges.len(), choices, room_needed });
        self.known.insert(state, nodes.len() - 1);
        nodes.len() - 1
    }

    fn play(&mut self, state: &ShowState, played: ShowMove, path: Path) {
        let bill = self.bill;
        let mut branch = |degree, chance: f64| {
            let stepped = bill.step(state, played, degree);
            self.follow(
                stepped.state,
                Path { chance: path.chance * chance, gain: path.gain + stepped.gain, ..path },
            );
        };
        match bill.odds(state, played) {
            Some(odds) => odds
                .iter()
                .filter(|(_, chance)| *chance > 0.0)
                .for_each(|(degree, chance)| branch(Some(degree), chance)),
            None => branch(None, 1.0),
        }
    }

    /// An edge runs from one scoring roll or free choice to the next, so that it adds
    /// Anticipation at most once. Whatever lies between is folded into it.
    fn follow(&mut self, state: ShowState, path: Path) {
        if let Some(forced) = self.bill.follow_up(&state, self.play == Strategy::Freely) {
            return self.play(&state, forced, path);
        }
        let to = self.node(state);
        let Path { choice, chance, gain, siblings } = path;
        match self.pending[siblings..].iter_mut().find(|edge| edge.to == to && edge.gain == gain) {
            Some(twin) => twin.chance += chance,
            None => self.pending.push(Edge { choice, chance, gain, to }),
        }
    }
}
