//! The changes that a user can make to a picture of heaps or of a graph.

use petgraph::graph::{EdgeIndex, NodeIndex};
use serde::Deserialize;
use upstar_games::Diagram;
use upstar_values::error::{Error, quote};
use upstar_values::short::Player;

use super::{Elements, Scene};

/// One change. Vertices and edges are given by name, and heaps by their index.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Edit {
    AddHeap,
    RemoveHeap {
        heap: usize,
    },
    AddCounters {
        heap: usize,
        count: i64,
    },
    AddVertex {
        colour: Option<String>,
    },
    /// An end that is not given is a new vertex.
    AddEdge {
        from: Option<String>,
        to: Option<String>,
        colour: Option<String>,
    },
    RemoveVertex {
        name: String,
    },
    RemoveEdge {
        name: String,
    },
    ColourVertex {
        name: String,
        colour: Option<String>,
    },
    ColourEdge {
        name: String,
        colour: Option<String>,
    },
}

fn vertex_named(diagram: &Diagram, name: &str) -> Result<NodeIndex, Error> {
    let found = diagram.graph.node_indices().find(|&vertex| diagram.graph[vertex].0 == name);
    found.ok_or_else(|| Error::input(format!("there is no vertex {}", quote(name))))
}

fn edge_named(diagram: &Diagram, name: &str) -> Result<EdgeIndex, Error> {
    let mut edges = diagram.graph.edge_indices();
    let found = edges.find(|edge| diagram.edge_name(edge.index() as u32) == name);
    found.ok_or_else(|| Error::input(format!("there is no edge {}", quote(name))))
}

/// Adds a vertex, and names it with the first number that is free.
fn new_vertex(diagram: &mut Diagram, colour: Option<Player>) -> NodeIndex {
    let mut number = 1;
    while vertex_named(diagram, &number.to_string()).is_ok() {
        number += 1;
    }
    diagram.graph.add_node((number.to_string(), colour))
}

fn without_edge(mut diagram: Diagram, removed: EdgeIndex) -> Diagram {
    let kept = |edge, &colour: &Option<Player>| (edge != removed).then_some(colour);
    diagram.graph = diagram.graph.filter_map(|_, vertex| Some(vertex.clone()), kept);
    diagram.one_way.retain(|&edge| edge != removed);
    for edge in diagram.one_way.iter_mut().filter(|edge| **edge > removed) {
        *edge = EdgeIndex::new(edge.index() - 1);
    }
    diagram
}

impl Edit {
    /// Applies the edit to the heaps of the position `text`, and keeps the rules that follow them.
    pub(super) fn of_heaps(&self, mut sizes: Vec<u64>, text: &str) -> Result<String, Error> {
        match *self {
            Edit::AddHeap => sizes.push(1),
            Edit::RemoveHeap { heap } if heap < sizes.len() => {
                sizes.remove(heap);
            }
            Edit::AddCounters { heap, count } if heap < sizes.len() => {
                sizes[heap] = sizes[heap].saturating_add_signed(count);
            }
            _ => return Err(Error::input("the edit names no heap of this position")),
        }
        if sizes.is_empty() {
            sizes.push(0);
        }
        let sizes: Vec<String> = sizes.iter().map(u64::to_string).collect();
        let rules = text.find(';').map_or("", |start| &text[start..]);
        Ok(sizes.join(" ") + rules)
    }

    pub(super) fn of_graph(&self, mut diagram: Diagram, scene: &Scene) -> Result<String, Error> {
        // The colour that a new or recoloured element gets. It is none if the game allows none.
        let paint = |elements: Elements, colour: &Option<String>| {
            let colour = colour.as_deref().map(str::parse::<Player>).transpose()?;
            Ok::<_, Error>(colour.filter(|_| scene.has_colours() && scene.played_on() == elements))
        };
        match self {
            Edit::AddVertex { colour } => {
                new_vertex(&mut diagram, paint(Elements::Vertices, colour)?);
            }
            Edit::AddEdge { from, to, colour } => {
                let mut end = |name: &Option<String>| match name {
                    Some(name) => vertex_named(&diagram, name),
                    None => Ok(new_vertex(&mut diagram, paint(Elements::Vertices, colour)?)),
                };
                let source = end(from)?;
                let target = end(to)?;
                let edge = diagram.graph.add_edge(source, target, paint(Elements::Edges, colour)?);
                if scene.ruleset.name() == "digraph-placement" {
                    diagram.one_way.push(edge);
                }
            }
            Edit::RemoveVertex { name } => {
                let removed = vertex_named(&diagram, name)?;
                if diagram.ground == [removed] {
                    return Err(Error::input("the ground cannot be removed"));
                }
                diagram = diagram.of_vertices(|vertex| {
                    let vertex = NodeIndex::from(vertex);
                    (vertex != removed).then_some(diagram.graph[vertex].1)
                });
            }
            Edit::RemoveEdge { name } => {
                let removed = edge_named(&diagram, name)?;
                diagram = without_edge(diagram, removed);
            }
            Edit::ColourVertex { name, colour } => {
                let vertex = vertex_named(&diagram, name)?;
                diagram.graph[vertex].1 = paint(Elements::Vertices, colour)?;
            }
            Edit::ColourEdge { name, colour } => {
                let edge = edge_named(&diagram, name)?;
                diagram.graph[edge] = paint(Elements::Edges, colour)?;
            }
            _ => return Err(Error::input("a graph has no heaps")),
        }
        if scene.played_on() == Elements::Edges {
            // In these games, a vertex with no edges is not part of the position.
            diagram = diagram.of_edges(|_| true);
        }
        Ok(diagram.to_string())
    }
}
