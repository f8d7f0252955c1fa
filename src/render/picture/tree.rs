//! Draws a game tree as textbooks do. Left's options hang to the left of a position, and Right's
//! hang to the right.

use std::ops::Range;

use upstar_values::error::{Error, Limit};
use upstar_values::short::Player;

use super::board::{Frame, draw_squares};
use super::canvas::{Anchor, Canvas, MAX_LENGTH, Medium, PLAYER_COLOURS, Pen, WHITE};
use crate::api::values::{GameGraph, NodeFigure};

/// If the whole tree has more nodes than this, the options of each position are drawn only once.
const MAX_WHOLE_NODES: usize = 100;
const MAX_NODES: usize = 2_000;
const MARGIN: f64 = 6.0;
const SQUARE: f64 = 9.0;
const LINE_HEIGHT: f64 = 14.0;
const CHARACTER_WIDTH: f64 = 6.0;
/// The least horizontal space between two nodes.
const GAP: f64 = 10.0;
/// The least horizontal distance from a position to one of its options.
const SLANT: f64 = 16.0;
/// The least vertical space between two levels.
const DROP: f64 = 24.0;

/// One appearance of a position in the tree. Every node comes after its parent.
struct Node<'a> {
    position: usize,
    figure: &'a NodeFigure,
    level: usize,
    /// The player whose move leads here. For the root it has no meaning.
    mover: Player,
    /// The nodes of the options, with Left's first.
    options: Range<usize>,
    /// Whether the position has options that are not drawn here.
    is_cut: bool,
}

impl Node<'_> {
    fn board_size(&self) -> [f64; 2] {
        let cells = self.figure.cells.as_deref().unwrap_or_default();
        [cells.first().map_or(0, Vec::len), cells.len()].map(|count| SQUARE * count as f64)
    }

    fn size(&self) -> [f64; 2] {
        let [board_width, board_height] = self.board_size();
        let caption = self.figure.caption.as_deref();
        let characters = self.figure.unicode.chars().count() + 2 * usize::from(caption.is_some());
        let characters = characters.max(caption.map_or(0, |text| text.chars().count()));
        let lines = 1 + usize::from(caption.is_some()) + usize::from(self.is_cut);
        [
            board_width.max(CHARACTER_WIDTH * characters as f64),
            board_height + LINE_HEIGHT * lines as f64,
        ]
    }

    /// Draws the node, with the middle of its top edge at the given point.
    fn draw(&self, canvas: &mut Canvas, medium: Medium, [x, top]: [f64; 2]) {
        let [board_width, board_height] = self.board_size();
        if let Some(cells) = &self.figure.cells {
            let frame = Frame { corner: [x - board_width / 2.0, top], side: SQUARE };
            draw_squares(canvas, cells, frame, |_| WHITE);
        }
        let mut y = top + board_height + LINE_HEIGHT / 2.0;
        let (value, dots) = match medium {
            Medium::Svg => (&self.figure.unicode, "…"),
            Medium::Tikz => (&self.figure.latex, "\\dots"),
        };
        if let Some(caption) = &self.figure.caption {
            canvas.verbatim([x, y], caption);
            y += LINE_HEIGHT;
            canvas.label([x, y], Anchor::Middle, &format!("= {value}"));
        } else {
            canvas.label([x, y], Anchor::Middle, value);
        }
        if self.is_cut {
            canvas.label([x, y + LINE_HEIGHT - 4.0], Anchor::Middle, dots);
        }
    }
}

/// How often the tree shows the options of a position that several lines of play reach.
#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    EachTime,
    Once,
}

/// Unfolds the graph into a tree, level by level. Returns `None` if it has over `most` nodes.
fn unfold(graph: &GameGraph, repeats: Repeats, most: usize) -> Option<Vec<Node<'_>>> {
    let mut options = vec![Vec::new(); graph.figures.len()];
    for (from, to, player) in graph.moves() {
        options[from].push((player, to));
    }
    let node = |position: usize, level, mover| {
        let figure = &graph.figures[position];
        Node { position, figure, level, mover, options: 0..0, is_cut: figure.is_cut }
    };
    let mut is_expanded = vec![false; options.len()];
    let mut nodes = vec![node(0, 0, Player::Left)];
    let mut next = 0;
    while let Some(&Node { position, level, .. }) = nodes.get(next) {
        if graph.depth == Some(level) || repeats == Repeats::Once && is_expanded[position] {
            nodes[next].is_cut |= !options[position].is_empty();
        } else {
            is_expanded[position] = true;
            nodes[next].options = nodes.len()..nodes.len() + options[position].len();
            nodes.extend(options[position].iter().map(|&(mover, to)| node(to, level + 1, mover)));
        }
        if nodes.len() > most {
            return None;
        }
        next += 1;
    }
    Some(nodes)
}

/// The left and right ends of each level of a subtree, measured from its root.
type Outline = Vec<[f64; 2]>;

/// Places subtrees as close together as their outlines allow. Returns the horizontal distance of
/// each node from its parent, and the outline of the whole tree.
fn arrange(nodes: &[Node<'_>]) -> (Vec<f64>, Outline) {
    let mut offsets = vec![0.0; nodes.len()];
    let mut outlines = vec![Outline::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let mut below = Outline::new();
        let mut last_left: Option<f64> = None;
        let mut first_right: Option<f64> = None;
        for option in node.options.clone() {
            let outline = std::mem::take(&mut outlines[option]);
            let clearances = below.iter().zip(&outline).map(|(old, new)| old[1] + GAP - new[0]);
            let mut x = clearances.fold(0.0, f64::max);
            if nodes[option].mover == Player::Left {
                last_left = Some(x);
            } else if first_right.is_none() {
                x = last_left.map_or(x, |left| x.max(left + 2.0 * SLANT));
                first_right = Some(x);
            }
            offsets[option] = x;
            for (level, [left, right]) in outline.into_iter().enumerate() {
                match below.get_mut(level) {
                    Some(ends) => ends[1] = right + x,
                    None => below.push([left + x, right + x]),
                }
            }
        }
        let centre = match (last_left, first_right) {
            (Some(left), Some(right)) => left.midpoint(right),
            (Some(left), None) => left + SLANT,
            (None, right) => right.unwrap_or_default() - SLANT,
        };
        offsets[node.options.clone()].iter_mut().for_each(|offset| *offset -= centre);
        let half = node.size()[0] / 2.0;
        outlines[index].push([-half, half]);
        outlines[index].extend(below.into_iter().map(|ends| ends.map(|x| x - centre)));
    }
    (offsets, outlines.swap_remove(0))
}

/// The top of each level, followed by the height of the picture. A level with long edges gets more
/// room below it, so that its edges can be told apart.
fn level_tops(nodes: &[Node<'_>], offsets: &[f64]) -> Vec<f64> {
    let mut tops = vec![MARGIN];
    let mut top = MARGIN;
    for level in nodes.chunk_by(|a, b| a.level == b.level) {
        let height = level.iter().map(|node| node.size()[1]).fold(0.0, f64::max);
        let edges = level.iter().flat_map(|node| &offsets[node.options.clone()]);
        let drop = edges.map(|offset| DROP.max(offset.abs() / 5.0)).fold(MARGIN, f64::max);
        top += height + drop;
        tops.push(top);
    }
    tops
}

/// A picture of a game tree. Left's moves go down to the left, and Right's go down to the right.
///
/// If the tree has more than 100 nodes, the options of a repeated position are drawn only once.
/// Dots under a position mean that its options are not drawn there.
///
/// ```
/// use upstar::render::{self, Medium};
/// use upstar::{Notation, api::values::GameGraph};
///
/// let graph = GameGraph::of_value(&"^".parse()?, Notation::Unicode)?;
/// assert_eq!(render::tree(&graph, Medium::Svg)?.matches("<polyline").count(), 4);
/// # Ok::<(), upstar::Error>(())
/// ```
///
/// # Errors
/// [`Limit::Picture`] if the picture would have more than 2,000 nodes, or a side of more than 16,000
/// points.
pub fn tree(graph: &GameGraph, medium: Medium) -> Result<String, Error> {
    let nodes = unfold(graph, Repeats::EachTime, MAX_WHOLE_NODES)
        .or_else(|| unfold(graph, Repeats::Once, MAX_NODES))
        .ok_or(Limit::Picture)?;
    let (offsets, outline) = arrange(&nodes);
    let tops = level_tops(&nodes, &offsets);
    let left = outline.iter().map(|ends| ends[0]).fold(0.0, f64::min);
    let right = outline.iter().map(|ends| ends[1]).fold(0.0, f64::max);
    let size = [right - left + 2.0 * MARGIN, tops[tops.len() - 1]];
    if size.iter().any(|&length| length > MAX_LENGTH) {
        return Err(Limit::Picture.into());
    }
    let mut canvas = Canvas::new(medium);
    let mut centres = vec![MARGIN - left; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        let x = centres[index];
        node.draw(&mut canvas, medium, [x, tops[node.level]]);
        let foot = [x, tops[node.level] + node.size()[1] + 1.0];
        for option in node.options.clone() {
            centres[option] = x + offsets[option];
            let side = nodes[option].mover as usize;
            let name = ["left move", "right move"][side];
            let pen = Pen { name, colour: PLAYER_COLOURS[side], width: 0.8, dashes: None };
            canvas.path(&[foot, [centres[option], tops[node.level + 1] - 2.0]], pen, None);
        }
    }
    Ok(canvas.finish(size))
}
