//! A position as data for an interactive picture: what to draw, and what each move acts on.

mod edit;

use serde::Serialize;
use upstar_games::{Diagram, Input, Ruleset};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit};
use upstar_values::short::Player;

pub(crate) use self::edit::Edit;
use crate::api::positions::MoveName;
use crate::api::solve::Convention;
use crate::api::theory::PlayResult;
use crate::api::{AnyPosition, Builtin, Engine};

/// A position with more heaps or edges than these is shown only as text.
const MAX_HEAPS: usize = 50;
const MAX_EDGES: usize = 2_000;
/// A list of moves ends after this many moves, or this many bytes of positions.
const MAX_MOVES: usize = 2_000;
const MAX_BYTES: usize = 1 << 20;

/// What a position is drawn as.
pub(crate) enum Picture {
    Heaps(Vec<u64>),
    Graph(Diagram),
    /// The rows of a board.
    Board(Vec<String>),
    Text,
}

/// The parts of a graph that a game is played on, or that may have colours.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Elements {
    Vertices,
    Edges,
}

/// A legal move.
#[derive(Serialize)]
pub(crate) struct SceneMove {
    /// The move in words for people.
    label: String,
    /// The position after the move.
    position: String,
    /// What the move acts on: `vertex NAME`, `edge NAME`, `square ROW COLUMN`, or `counter HEAP
    /// INDEX` for the first counter that is taken.
    targets: Vec<String>,
}

/// A position of a built-in ruleset, with its picture.
pub(crate) struct Scene {
    ruleset: Builtin,
    pub(crate) position: AnyPosition,
    pub(crate) picture: Picture,
}

/// Whether the positions of a ruleset can be graphs.
pub(crate) fn takes_graphs(ruleset: Builtin) -> bool {
    matches!(ruleset.description().input, Input::Graph | Input::RootedGraph)
        || matches!(ruleset.name(), "arc-kayles" | "partizan-arc-kayles" | "digraph-placement")
}

/// The sizes of the heaps, which come before any `;` in the text of a heap game.
fn heap_sizes(ruleset: Builtin, text: &str) -> Option<Vec<u64>> {
    let has_heaps = matches!(
        ruleset.name(),
        "nim" | "subtraction" | "octal" | "partizan-subtraction" | "wythoff"
    );
    let sizes = text.split(';').next().filter(|_| has_heaps)?;
    sizes.split_whitespace().map(|size| size.parse().ok()).collect()
}

impl Scene {
    pub(crate) fn new(ruleset: Builtin, position: AnyPosition) -> Scene {
        let text = position.to_string();
        let picture = if let Some(sizes) = heap_sizes(ruleset, &text) {
            if sizes.len() <= MAX_HEAPS { Picture::Heaps(sizes) } else { Picture::Text }
        } else if position.grid().is_some() {
            Picture::Board(text.split('|').map(str::to_owned).collect())
        } else {
            let diagram = position.diagram().filter(|found| found.graph.edge_count() <= MAX_EDGES);
            diagram.map_or(Picture::Text, Picture::Graph)
        };
        Scene { ruleset, position, picture }
    }

    /// In a game on a graph, the parts that moves act on.
    pub(crate) fn played_on(&self) -> Elements {
        match self.ruleset.name() {
            "hackenbush" | "childish-hackenbush" | "arc-kayles" | "partizan-arc-kayles" => {
                Elements::Edges
            }
            _ => Elements::Vertices,
        }
    }

    /// In a game on a graph, whether the parts that moves act on may have colours.
    pub(crate) fn has_colours(&self) -> bool {
        !matches!(self.ruleset.name(), "arc-kayles" | "node-kayles")
    }

    /// In a game on heaps, whether there may be any number of heaps.
    pub(crate) fn has_any_number_of_heaps(&self) -> bool {
        self.ruleset.name() != "wythoff"
    }

    /// The moves of `player`, and whether the list has all of them.
    pub(crate) fn moves(
        &self,
        player: Player,
        budget: &Budget,
    ) -> Result<(Vec<SceneMove>, bool), Limit> {
        let mut moves = Vec::new();
        let mut bytes = 0;
        let is_cut_short = self.position.any_move(player, &mut |name, after| {
            if moves.len() == MAX_MOVES || bytes > MAX_BYTES || budget.check().is_err() {
                return true;
            }
            let described = self.describe(&name, &after);
            bytes += described.position.len();
            moves.push(described);
            false
        });
        budget.check()?;
        Ok((moves, !is_cut_short))
    }

    /// Describes the move that has this name and leads to `after`.
    pub(crate) fn describe(&self, name: &MoveName, after: &AnyPosition) -> SceneMove {
        let position = after.to_string();
        let mut label = format!("→ {position}");
        let mut targets = Vec::new();
        match (&self.picture, name) {
            (Picture::Heaps(sizes), MoveName::Numbers(numbers)) => {
                // Wythoff's game names a move by the amount that it takes from each heap.
                let takings: Vec<(usize, usize)> = match numbers[..] {
                    [heap, taken, ..] if self.has_any_number_of_heaps() => vec![(heap, taken)],
                    _ => numbers.iter().copied().enumerate().filter(|pair| pair.1 > 0).collect(),
                };
                let mut words = Vec::new();
                for (heap, taken) in takings {
                    let rest = sizes[heap].saturating_sub(taken.max(1) as u64);
                    targets.push(format!("counter {heap} {rest}"));
                    words.push(format!("{taken} from heap {}", heap + 1));
                }
                label = format!("Take {} {label}", words.join(" and "));
            }
            (Picture::Board(_), MoveName::Numbers(numbers)) => {
                let squares = numbers.chunks_exact(2);
                targets.extend(squares.map(|square| format!("square {} {}", square[0], square[1])));
            }
            (_, MoveName::Words(name)) if takes_graphs(self.ruleset) => {
                let kind = if self.played_on() == Elements::Edges { "edge" } else { "vertex" };
                targets.push(format!("{kind} {name}"));
                label.clone_from(name);
            }
            _ => {}
        }
        SceneMove { label, position, targets }
    }

    /// Whether best play goes on for ever when `player` moves first.
    pub(crate) fn is_draw(
        &self,
        engine: &mut Engine,
        player: Player,
        budget: &Budget,
    ) -> Result<bool, Error> {
        if !self.position.is_loopy() {
            return Ok(false);
        }
        let (result, ..) = engine.force(&self.position, player, Convention::Normal, budget)?;
        Ok(result == PlayResult::Draw)
    }

    /// The text of the position after an edit.
    pub(crate) fn edited(&self, edit: &Edit) -> Result<String, Error> {
        match &self.picture {
            Picture::Heaps(sizes) => edit.of_heaps(sizes.clone(), &self.position.to_string()),
            Picture::Graph(diagram) => edit.of_graph(diagram.clone(), self),
            _ => Err(Error::input("this position can be changed only as text")),
        }
    }
}
