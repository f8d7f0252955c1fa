//! The tree of a PUCT search. Leaves are scored by the evaluation, with no playouts.

use super::candidates::Candidate;
use super::endgame::Situation;
use crate::rules::amazons::BoardWord;

/// How much a move's prior draws visits to it.
const EXPLORATION: f32 = 1.4;
/// The difference in score that makes one prior e times another.
const SPREAD: f32 = 0.4;
/// What an untried move is marked down by. A tried one looks worse than its static value, as the
/// reply is the best of many noisy scores.
const UNTRIED: f32 = 0.07;

/// A score as a value between −1 and 1. It flattens slowly, so that a wider margin always counts.
fn squash(score: f32) -> f32 {
    score / (2.0 + score.abs())
}

/// The chance to win that a value stands for.
fn chance(value: f32) -> f64 {
    crate::ai::tuning::logistic((2.0 * value / (1.0 - value.abs())).into())
}

/// Values are for the player who makes the move.
struct Edge {
    mv: Option<[u16; 3]>,
    prior: f32,
    /// The mean of the leaves below, or the static value before the first.
    value: f32,
    visits: u32,
    child: Option<u32>,
    /// Whether a thread is expanding the child.
    busy: bool,
    /// Whether the move wins, as far as the moves in the tree go.
    wins: Option<bool>,
}

struct Node<W> {
    situation: Situation<W>,
    edges: Box<[Edge]>,
    visits: u32,
}

/// What lies at the end of a path.
pub(super) enum Leaf<W> {
    Open(Situation<W>, Vec<Candidate>),
    /// Whether the player to move wins.
    Decided(bool),
}

/// Nodes and edges from the root.
pub(super) type Path = Vec<(usize, usize)>;

pub(super) struct Tree<W> {
    nodes: Vec<Node<W>>,
    pub(super) evaluations: u64,
    pub(super) bytes: usize,
}

impl<W: BoardWord> Tree<W> {
    /// There must be a candidate.
    pub(super) fn new(
        situation: Situation<W>,
        candidates: &[Candidate],
        evaluations: u64,
    ) -> Tree<W> {
        let mut tree = Tree { nodes: Vec::new(), evaluations, bytes: 0 };
        tree.push(situation, candidates);
        tree
    }

    fn push(&mut self, situation: Situation<W>, candidates: &[Candidate]) {
        let weight =
            |candidate: &Candidate| ((candidate.score - candidates[0].score) / SPREAD).exp();
        let total: f32 = candidates.iter().map(weight).sum();
        let edge = |candidate: &Candidate| Edge {
            mv: candidate.mv,
            prior: weight(candidate) / total,
            value: squash(candidate.score),
            visits: 0,
            child: None,
            busy: false,
            wins: None,
        };
        self.bytes += 2 * size_of::<Node<W>>() + candidates.len() * size_of::<Edge>();
        self.nodes.push(Node {
            situation,
            edges: candidates.iter().map(edge).collect(),
            visits: 1,
        });
    }

    /// Whether more search could change the move.
    pub(super) fn is_open(&self) -> bool {
        self.nodes[0].edges.len() > 1 && self.result(0).is_none()
    }

    fn result(&self, node: usize) -> Option<bool> {
        let mut results = self.nodes[node].edges.iter().map(|edge| edge.wins);
        if results.clone().any(|wins| wins == Some(true)) {
            Some(true)
        } else {
            results.all(|wins| wins == Some(false)).then_some(false)
        }
    }

    /// Walks to a leaf and claims it, unless other threads hold all that there are.
    pub(super) fn select(&mut self, path: &mut Path) -> Option<Situation<W>> {
        path.clear();
        let mut index = 0;
        loop {
            let node = &mut self.nodes[index];
            let exploration = EXPLORATION * (node.visits as f32).sqrt();
            let untried = if node.visits > 1 { UNTRIED } else { 0.0 };
            let urgency = |edge: &Edge| {
                let value = edge.value - if edge.visits == 0 { untried } else { 0.0 };
                value + exploration * edge.prior / (1 + edge.visits) as f32
            };
            let open = node
                .edges
                .iter_mut()
                .enumerate()
                .filter(|(_, edge)| edge.wins.is_none() && !edge.busy);
            let (_, i, edge) = open
                .map(|(i, edge)| (urgency(edge), i, edge))
                .max_by(|a, b| a.0.total_cmp(&b.0))?;
            path.push((index, i));
            match edge.child {
                Some(child) => index = child as usize,
                None => {
                    edge.busy = true;
                    return Some(node.situation.after(edge.mv));
                }
            }
        }
    }

    /// Adds what was found at the end of a path, and carries its value to the root.
    pub(super) fn back_up(&mut self, path: &Path, leaf: Leaf<W>) {
        let (mut value, mut child, mut result) = match leaf {
            Leaf::Decided(wins) => (if wins { 1.0 } else { -1.0 }, None, Some(wins)),
            Leaf::Open(situation, candidates) => {
                self.push(situation, &candidates);
                (squash(candidates[0].score), Some(self.nodes.len() as u32 - 1), None)
            }
        };
        for &(index, i) in path.iter().rev() {
            let node = &mut self.nodes[index];
            let edge = &mut node.edges[i];
            value = -value;
            node.visits += 1;
            edge.visits += 1;
            edge.value += (value - edge.value) / edge.visits as f32;
            (edge.child, edge.busy, edge.wins) = (child, false, result.map(|wins| !wins));
            (child, result) = (Some(index as u32), result.and_then(|_| self.result(index)));
        }
    }

    /// The move to play, and the chance that it wins.
    pub(super) fn best(&self) -> (Option<[u16; 3]>, f64) {
        let edges = &self.nodes[0].edges;
        let merit = |edge: &Edge| match edge.wins {
            None => (1, edge.visits, edge.value),
            Some(wins) => (2 * u8::from(wins), 0, edge.prior),
        };
        let best = edges
            .iter()
            .fold(&edges[0], |best, edge| if merit(edge) > merit(best) { edge } else { best });
        (best.mv, best.wins.map_or_else(|| chance(best.value), f64::from))
    }
}
