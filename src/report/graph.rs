//! A game as a graph: a node for each position, and an edge for each move.

use std::hash::Hash;

use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use super::Style;
use crate::error::Limit;
use crate::value::{Player, Value};

const MAX_NODES: usize = 10_000;
const MAX_EDGES: usize = 200_000;

pub(crate) type GameGraph = DiGraph<String, Player>;

/// All that can be reached from `root`, which is the first node.
pub(super) fn explore<P: Clone + Eq + Hash>(
    root: P,
    options: impl Fn(&P, Player) -> Vec<P>,
    mut label: impl FnMut(&P) -> Result<String, Limit>,
) -> Result<GameGraph, Limit> {
    let mut graph = GameGraph::new();
    let mut nodes = FxHashMap::from_iter([(root.clone(), graph.add_node(String::new()))]);
    let mut pending = vec![root];
    while let Some(position) = pending.pop() {
        let from = nodes[&position];
        for player in Player::BOTH {
            for option in options(&position, player) {
                if graph.node_count() >= MAX_NODES || graph.edge_count() >= MAX_EDGES {
                    return Err(Limit::Picture);
                }
                let to = *nodes.entry(option).or_insert_with_key(|option| {
                    pending.push(option.clone());
                    graph.add_node(String::new())
                });
                graph.add_edge(from, to, player);
            }
        }
    }
    // Labels come last, so that a graph that is too large is refused before any value is sought.
    for (position, &node) in &nodes {
        graph[node] = label(position)?;
    }
    Ok(graph)
}

pub(crate) fn canonical_graph(value: &Value, style: Style) -> Result<GameGraph, Limit> {
    let forms = &value.forms;
    explore(
        value.root,
        |&g, player| forms.options(g, player).take(MAX_NODES).collect(),
        |&g| Ok(style.brief(forms, g)),
    )
}
