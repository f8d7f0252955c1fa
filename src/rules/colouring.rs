//! Col and Snort: players colour vertices. In Col no two neighbours may be of one colour, and in
//! Snort of different colours.

use std::fmt;
use std::sync::Arc;

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::edge_list::{self, Common, Graph, suffix};
use super::{MoveName, Notated, Ruleset};
use crate::board::{self, Cell, Grid, Reading, Spelling, Square, Word, components};
use crate::error::{Error, Limit};
use crate::value::Player;

#[derive(Debug)]
struct Map {
    graph: Graph,
    neighbours: Vec<u128>,
    /// For a map that came as a grid: that, and each vertex's square.
    grid: Option<(Grid, Vec<Square>)>,
}

/// All that matters to the game: the vertices that each player may still colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Open<const SNORT: bool> {
    map: Common<Map>,
    open: [u128; 2],
}

impl<const SNORT: bool> Open<SNORT> {
    fn coloured(&self, player: Player, vertex: u32) -> Self {
        let mut open = self.open.map(|set| set & !(1 << vertex));
        open[if SNORT { !player } else { player } as usize] &=
            !self.map.neighbours[vertex as usize];
        Open { map: self.map.clone(), open }
    }
}

impl<const SNORT: bool> Ruleset for Open<SNORT> {
    fn options(&self, player: Player) -> Vec<Self> {
        self.open[player as usize].indices().map(|vertex| self.coloured(player, vertex)).collect()
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        let all = self.open[0] | self.open[1];
        let step = |set: u128| {
            set.indices().fold(set, |near, vertex| near | self.map.neighbours[vertex as usize])
        };
        components(all, all, step).for_each(|part| {
            visit(Open { map: self.map.clone(), open: self.open.map(|set| set & part) })
        });
    }

    fn normal_form(&self) -> (Self, bool) {
        let [left, right] = self.open;
        (Open { map: self.map.clone(), open: [left.min(right), left.max(right)] }, right < left)
    }

    fn size(&self) -> Option<u32> {
        Some((self.open[0] | self.open[1]).count_ones())
    }

    fn owner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.open[!player as usize] == 0)
    }
}

/// A position as it is written: with its coloured vertices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colouring<const SNORT: bool> {
    game: Open<SNORT>,
    colours: [u128; 2],
    /// The vertices that are shown, which for a part are its own and the coloured ones.
    shown: u128,
}

pub(crate) type Col = Colouring<false>;
pub(crate) type Snort = Colouring<true>;

impl<const SNORT: bool> Colouring<SNORT> {
    fn new(graph: Graph, grid: Option<(Grid, Vec<Square>)>) -> Result<Self, Limit> {
        if graph.node_count() > 128 {
            return Err(Limit::Graph);
        }
        let set = |vertices: &mut dyn Iterator<Item = NodeIndex>| {
            vertices.fold(0, |set, vertex| set | 1_u128 << vertex.index())
        };
        let neighbours =
            graph.node_indices().map(|vertex| set(&mut graph.neighbors(vertex))).collect();
        let colours = Player::BOTH.map(|player| {
            set(&mut graph.node_indices().filter(|&vertex| graph[vertex].1 == Some(player)))
        });
        let shown = set(&mut graph.node_indices());
        let mut game =
            Open { map: Common(Arc::new(Map { graph, neighbours, grid })), open: [shown; 2] };
        for player in Player::BOTH {
            game = colours[player as usize]
                .indices()
                .fold(game, |game, vertex| game.coloured(player, vertex));
        }
        Ok(Colouring { game, colours, shown })
    }

    fn colour(&self, vertex: usize) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.colours[player as usize] >> vertex & 1 == 1)
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = (usize, Self)> {
        self.game.open[player as usize].indices().map(move |vertex| {
            let mut after = Colouring { game: self.game.coloured(player, vertex), ..*self };
            after.colours[player as usize] |= 1 << vertex;
            (vertex as usize, after)
        })
    }
}

impl<const SNORT: bool> Ruleset for Colouring<SNORT> {
    fn options(&self, player: Player) -> Vec<Self> {
        self.moves(player).map(|(_, after)| after).collect()
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        self.game.split(|game| {
            let own = game.open[0] | game.open[1];
            let near =
                own.indices().fold(0, |near, vertex| near | game.map.neighbours[vertex as usize]);
            let colours = self.colours.map(|set| set & near);
            visit(Colouring { game, colours, shown: own | colours[0] | colours[1] });
        });
    }

    fn size(&self) -> Option<u32> {
        self.game.size()
    }

    fn owner(&self) -> Option<Player> {
        self.game.owner()
    }

    fn narrow<V: super::Visitor>(&self, visitor: V) -> Option<V::Output> {
        Some(visitor.visit(&self.game))
    }
}

impl<const SNORT: bool> Notated for Colouring<SNORT> {
    /// A grid has an empty or dead square, or a bar, and an edge list has none.
    fn read(text: &str) -> Result<Reading<Self>, Error> {
        let is_grid = board::lines(text)?
            .iter()
            .rfind(|(_, line)| !line.trim().is_empty())
            .is_some_and(|(_, line)| {
                line.contains(['.', '#', '|']) || line.chars().all(|c| "xXoO \t,;".contains(c))
            });
        if !is_grid {
            let (graph, ground) = edge_list::read(text)?;
            if !ground.is_empty() || graph.edge_weights().any(Option::is_some) {
                return Err(Error::input(
                    "here vertices have colours, as in a:L, and there is no ground",
                ));
            }
            return Ok(Reading::plain(Colouring::new(graph, None)?));
        }
        let reading = board::read(text, &[&Spelling::LETTERS])?;
        let grid = reading.board;
        let squares = grid.squares_of(grid.planes.support());
        let mut graph = Graph::default();
        for (i, &square) in squares.iter().enumerate() {
            let colour = Player::BOTH
                .into_iter()
                .find(|&player| grid.get(square) == Some(Cell::Piece(player)));
            let vertex = graph.add_node((String::new(), colour));
            for j in (0..i).filter(|&j| {
                square.row.abs_diff(squares[j].row) + square.column.abs_diff(squares[j].column) == 1
            }) {
                graph.add_edge(NodeIndex::new(j), vertex, None);
            }
        }
        let position = Colouring::new(graph, Some((grid, squares)))?;
        Ok(reading.map(|_| position))
    }

    fn named_moves(&self, player: Player) -> Vec<(MoveName, Self)> {
        let map = &self.game.map;
        let name = |vertex: usize| match &map.grid {
            Some((_, squares)) => MoveName::of_squares([squares[vertex]]),
            None => MoveName::Words(map.graph[NodeIndex::new(vertex)].0.clone()),
        };
        self.moves(player).map(|(vertex, after)| (name(vertex), after)).collect()
    }

    fn grid(&self) -> Option<Grid> {
        let (mut grid, squares) = self.game.map.grid.clone()?;
        for (vertex, square) in squares.into_iter().enumerate() {
            let cell = self.colour(vertex).map_or(Cell::Empty, Cell::Piece);
            grid.set(square, if self.shown >> vertex & 1 == 1 { cell } else { Cell::Dead });
        }
        Some(grid)
    }
}

impl<const SNORT: bool> fmt::Display for Colouring<SNORT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(grid) = self.grid() {
            return grid.fmt(f);
        }
        let Map { graph, neighbours, .. } = &*self.game.map;
        let shown = |vertex: &NodeIndex| self.shown >> vertex.index() & 1 == 1;
        let edges = graph
            .edge_references()
            .map(|edge| [edge.source(), edge.target()])
            .filter(|ends| ends.iter().all(shown));
        let vertices =
            graph.node_indices().filter(shown).map(|vertex| (vertex, self.colour(vertex.index())));
        let named = vertices.filter(|(vertex, colour)| {
            colour.is_some() || neighbours[vertex.index()] & self.shown == 0
        });
        let words = edges.map(|[a, b]| format!("{}-{}", graph[a].0, graph[b].0));
        f.write_str(
            &words
                .chain(named.map(|(vertex, colour)| graph[vertex].0.clone() + suffix(colour)))
                .collect::<Vec<String>>()
                .join(" "),
        )
    }
}
