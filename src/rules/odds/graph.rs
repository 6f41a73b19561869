//! The distinct stages of a show, and the chances between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::rules::circus::{Gain, Move, Programme, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Play {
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
pub(super) struct Node {
    /// Sorted by choice.
    pub(super) edges: Range<usize>,
    pub(super) choices: u8,
    /// With this much room under the maximum, no Anticipation can be lost from here on.
    pub(super) room_needed: i32,
}

/// Every edge leads to an earlier node: the end of the show is the first, the origin the last.
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
}

impl Graph {
    pub(super) const END: usize = 0;

    pub(super) fn new(programme: &Programme, origin: Stage, play: Play) -> Self {
        let mut builder = Builder {
            programme,
            play,
            graph: Self { nodes: vec![Node::default()], edges: Vec::with_capacity(1024) },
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
    programme: &'a Programme,
    play: Play,
    graph: Graph,
    known: FxHashMap<Stage, usize>,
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
    fn node(&mut self, stage: Stage) -> usize {
        if stage.is_over() {
            return Graph::END;
        }
        let stage = self.programme.essence(stage);
        if let Some(&node) = self.known.get(&stage) {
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
            builder.play(&stage, played, path);
            choices += 1;
        };
        match self.play {
            Play::ByThePlan => self
                .programme
                .planned_move(&stage)
                .into_iter()
                .for_each(|played| explore(self, played)),
            Play::Freely => self
                .programme
                .open_choices(&stage)
                .into_iter()
                .for_each(|played| explore(self, played)),
        }

        let Graph { nodes, edges } = &mut self.graph;
        let start = edges.len();
        edges.extend(self.pending.drain(first..));
        let needed =
            |edge: &Edge| nodes[edge.to].room_needed + edge.gain.anticipation - edge.gain.maximum;
        let room_needed = edges[start..].iter().map(needed).fold(0, i32::max);
        nodes.push(Node { edges: start..edges.len(), choices, room_needed });
        self.known.insert(stage, nodes.len() - 1);
        nodes.len() - 1
    }

    fn play(&mut self, stage: &Stage, played: Move, path: Path) {
        let programme = self.programme;
        let mut branch = |degree, chance: f64| {
            let stepped = programme.step(stage, played, degree);
            self.follow(
                stepped.stage,
                Path { chance: path.chance * chance, gain: path.gain + stepped.gain, ..path },
            );
        };
        match programme.odds(stage, played) {
            Some(odds) => odds
                .iter()
                .filter(|(_, chance)| *chance > 0.0)
                .for_each(|(degree, chance)| branch(Some(degree), chance)),
            None => branch(None, 1.0),
        }
    }

    /// An edge runs from one scoring roll or free choice to the next, so that it adds
    /// Anticipation at most once. Whatever lies between is folded into it.
    fn follow(&mut self, stage: Stage, path: Path) {
        if let Some(forced) = self.programme.follow_up(&stage, self.play == Play::Freely) {
            return self.play(&stage, forced, path);
        }
        let to = self.node(stage);
        let Path { choice, chance, gain, siblings } = path;
        match self.pending[siblings..].iter_mut().find(|edge| edge.to == to && edge.gain == gain) {
            Some(twin) => twin.chance += chance,
            None => self.pending.push(Edge { choice, chance, gain, to }),
        }
    }
}
