//! Graphs. Each file has the parser of one format, or of a few that share their rows.

mod builder;
mod diagram;
mod edges;
mod foreign;
mod graph6;
mod names;
mod paths;
mod stored;
mod tables;
mod titles;

use std::fmt;

pub use diagram::Diagram;
pub use stored::without_neutral_colours;
use unicode_normalization::UnicodeNormalization;
use upstar_values::error::Error;

use crate::grids::{self, Board, Spellings};
use crate::{Attempt, Format, Input, Line, Reading, Source, choose, lines};

/// What a game's graphs have, where that decides how a text is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Edges have no direction and no colour.
    Undirected,
    /// A pair of names is an edge from the first to the second.
    Directed,
    /// Edges have colours.
    EdgeColoured,
    /// Edges have colours, and the graph stands on the ground.
    Grounded,
}

/// A graph, as a list of edges or as the squares of a board.
pub enum GraphOrBoard {
    /// Any graph.
    Graph(Diagram),
    /// A board, on which squares that share a side are joined.
    Board(Board),
}

impl fmt::Display for GraphOrBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GraphOrBoard::Graph(diagram) => diagram.fmt(f),
            GraphOrBoard::Board(board) => board.fmt(f),
        }
    }
}

/// Reads a graph.
pub fn read(source: Source<'_>, kind: Kind) -> Result<Reading<Diagram>, Error> {
    Ok(read_graph_or_board(source, kind, &[])?.map(|found| match found {
        GraphOrBoard::Graph(diagram) => diagram,
        GraphOrBoard::Board(_) => {
            unreachable!("a board is read only in one of the given spellings")
        }
    }))
}

/// Reads a graph, or a board in one of `spellings`.
pub fn read_graph_or_board(
    source: Source<'_>,
    kind: Kind,
    spellings: Spellings<'_>,
) -> Result<Reading<GraphOrBoard>, Error> {
    // Long streams of graph6 need a quick path. Only a board of `x` and `o` could also be a code.
    let whole = source.text.trim();
    let is_code = kind != Kind::Grounded
        && !whole.starts_with(['x', 'o', 'X', 'O', '[', '{', '_'])
        && graph6::is_whole_code(whole);
    if is_code && source.format.is_none_or(|format| format == Format::Graph6) {
        return Ok(graph6::read(whole)?.map(GraphOrBoard::Graph));
    }
    // An accented letter may be one character or two, and must name the same vertex either way.
    let text: String = source.text.nfc().collect();
    let lines = lines(&text)?;
    if source.format.is_none() {
        foreign::refuse(&lines)?;
    }
    let mut formats =
        vec![Format::Paths, Format::Edges, Format::CountedEdges, Format::EdgeTable, Format::Pairs];
    formats.extend(if kind == Kind::Grounded {
        &[Format::Stalks][..]
    } else {
        &[Format::Name, Format::Graph6, Format::Listg]
    });
    formats.extend(if spellings.is_empty() { &[] } else { grids::FORMATS });
    let parse = |format, input: Input<'_, '_>| match grids::FORMATS.contains(&format) {
        true => {
            Ok(parse_board(format, input, spellings)?
                .map(|reading| reading.map(GraphOrBoard::Board)))
        }
        false => {
            Ok(parse_graph(format, input, kind)?.map(|reading| reading.map(GraphOrBoard::Graph)))
        }
    };
    let could_be_data = |line: &str, rest: &[Line]| {
        let is_board = !spellings.is_empty()
            && rest
                .iter()
                .all(|line| line.text.chars().all(|c| !c.is_alphanumeric() || "xXoO".contains(c)));
        if is_board {
            grids::could_be_data(line, rest, spellings)
        } else {
            titles::could_be_data(line, rest)
        }
    };
    choose(
        &lines,
        source.format,
        &formats,
        "graph: give edges, as in a-b b-c",
        parse,
        could_be_data,
    )
}

/// A board. Its errors are reported only if the text has a square that no graph could have.
fn parse_board(format: Format, input: Input<'_, '_>, spellings: Spellings<'_>) -> Attempt<Board> {
    let is_like_board = |line: &Line| {
        line.text.contains(['.', '|']) && !line.text.contains(|c: char| c.is_ascii_digit())
    };
    let attempt = grids::parse(format, input, spellings);
    if input.is_named || input.lines.iter().any(is_like_board) {
        return attempt;
    }
    // Numbers down the side of `1 x`, `2 o` are vertices, and not the labels of rows.
    Ok(attempt.ok().flatten().filter(|_| format != Format::LabelledGrid))
}

fn parse_graph(format: Format, input: Input<'_, '_>, kind: Kind) -> Attempt<Diagram> {
    let uncommented =
        input.lines.iter().map(|line| Line { text: without_comment(line.text), ..*line });
    let lines: Vec<Line> = uncommented.filter(Line::has_content).collect();
    let input = Input { lines: &lines, ..input };
    match format {
        _ if lines.is_empty() => Ok(None),
        Format::Paths => paths::parse(input, kind),
        Format::Stalks => paths::parse_stalks(input),
        Format::Name => names::parse(input),
        Format::Graph6 => graph6::parse(input),
        Format::Listg => edges::parse_listg(input, kind),
        Format::Pairs => edges::parse_pairs(input, kind),
        _ => tables::parse(format, input, kind),
    }
}

/// A line up to its `#` or `%` comment. A `#` does not start one inside a word, as in the colour
/// `'#f00'`, nor in a spreadsheet's error such as `#REF!`, nor in a row of a board.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 6] = ["#REF!", "#N/A", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!"];
    let is_row =
        line.contains('.') && line.chars().all(|c| c.is_whitespace() || ".#xXoO|,;".contains(c));
    let starts_comment = |&(i, _): &(usize, &str)| {
        (i == 0 || line[..i].ends_with(char::is_whitespace))
            && !is_row
            && !ERRORS.iter().any(|error| line[i..].starts_with(error))
    };
    let end = line.match_indices(['#', '%']).find(starts_comment).map_or(line.len(), |(i, _)| i);
    line[..end].trim_end()
}
