//! Graphs as text: `a-b b-c:L d:R`. A colour after a path is its edges', and after a vertex its own.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};

use crate::board::{Word, lines};
use crate::error::{Error, Limit, quote};
use crate::value::Player;

/// `None` is uncoloured, or for an edge green.
pub(crate) type Colour = Option<Player>;
pub(crate) type Graph = UnGraph<(String, Colour), Colour>;

/// What all the positions of one game share. It is equal only to itself, so it costs a key nothing.
#[derive(Debug)]
pub(super) struct Common<T>(pub(super) Arc<T>);

impl<T> Clone for Common<T> {
    fn clone(&self) -> Self {
        Common(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Common<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Common<T> {}

impl<T> Hash for Common<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl<T> Deref for Common<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub(super) fn suffix(colour: Colour) -> &'static str {
    colour.map_or("", |player| [":L", ":R"][player as usize])
}

pub(super) fn edge_name(graph: &Graph, edge: u32) -> String {
    let edge = EdgeIndex::new(edge as usize);
    let name = |(a, b): (NodeIndex, NodeIndex)| {
        format!("{}-{}{}", graph[a].0, graph[b].0, suffix(graph[edge]))
    };
    graph.edge_endpoints(edge).map_or(String::new(), name)
}

/// What there is to draw of a position on a graph.
pub(crate) struct Diagram {
    pub(crate) graph: Graph,
    /// Empty unless the game is Hackenbush.
    pub(crate) ground: Vec<NodeIndex>,
}

impl Diagram {
    /// The edges in a set, with their ends and the ground.
    pub(super) fn of_edges(graph: &Graph, edges: u128, ground: &[NodeIndex]) -> Diagram {
        let mut part = Graph::default();
        let ground = ground.iter().map(|&index| vertex(&mut part, &graph[index].0)).collect();
        for edge in edges.indices().map(|edge| &graph.raw_edges()[edge as usize]) {
            let [a, b] = [edge.source(), edge.target()].map(|end| vertex(&mut part, &graph[end].0));
            part.add_edge(a, b, edge.weight);
        }
        Diagram { graph: part, ground }
    }
}

fn vertex(graph: &mut Graph, name: &str) -> NodeIndex {
    let known = graph.node_indices().find(|&index| graph[index].0 == name);
    known.unwrap_or_else(|| graph.add_node((name.to_owned(), None)))
}

/// The graph, and the vertices that `ground=a` names.
pub(super) fn read(text: &str) -> Result<(Graph, Vec<NodeIndex>), Error> {
    let (mut graph, mut ground) = (Graph::default(), Vec::new());
    let mut lines = lines(text)?;
    let is_vertex = |word: &str| {
        word.split_once(':').is_some_and(|(_, colour)| !colour.is_empty())
            || word.trim_end_matches(|c: char| c.is_ascii_digit()).len() <= 1
    };
    let has_vertices =
        |line: &str| !line.trim().is_empty() && line.split_whitespace().all(is_vertex);
    let title = lines
        .iter()
        .position(|(_, line)| line.contains(['-', '=']) || has_vertices(line))
        .unwrap_or(0);
    for (line, text) in lines.drain(title..) {
        for word in text
            .split(|c: char| c.is_whitespace() || ",;\"".contains(c))
            .filter(|word| !word.is_empty())
        {
            let error = |cause: &str| Error::at(line, None, format!("{} {cause}", quote(word)));
            let grounded =
                word.split_once('=').filter(|(key, _)| key.eq_ignore_ascii_case("ground"));
            let path = grounded.map_or(word, |(_, name)| name);
            let (path, colour) = path.split_once(':').unwrap_or((path, "g"));
            let colour = match colour.to_lowercase().as_str() {
                "l" | "left" | "blue" | "b" => Some(Player::Left),
                "r" | "right" | "red" => Some(Player::Right),
                "g" | "green" | "e" => None,
                _ => return Err(error("has no colour: say :L (blue), :R (red) or :green")),
            };
            let mut last = None;
            for name in path.split('-') {
                if name.is_empty()
                    || name.len() > 64
                    || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
                {
                    return Err(error(
                        "is not like a, a-b or a-b-c:L, with names of letters and digits",
                    ));
                }
                let index = vertex(&mut graph, name);
                match last.replace(index) {
                    Some(previous) => drop(graph.add_edge(previous, index, colour)),
                    None if grounded.is_some() => ground.push(index),
                    None if !path.contains('-') => graph[index].1 = colour.or(graph[index].1),
                    None => {}
                }
                if graph.node_count() > 256 || graph.edge_count() > 1 << 14 {
                    return Err(Limit::Graph.into());
                }
            }
        }
    }
    if graph.node_count() == 0 {
        Err(Error::input("there is no graph: give edges, as in a-b b-c"))
    } else {
        Ok((graph, ground))
    }
}
