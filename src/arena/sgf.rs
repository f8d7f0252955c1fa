//! Amazons records in the Smart Game Format, FF\[4\] GM\[18\].

use super::Record;
use crate::board::{Cell, Grid, Square};
use crate::error::{Error, quote};
use crate::rules::amazons::{Move, Position, State};
use crate::value::Player::{self, Left, Right};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SETUP: [(&str, Cell); 4] = [
    ("AB", Cell::Piece(Left)),
    ("AW", Cell::Piece(Right)),
    ("AA", Cell::Dead),
    ("AE", Cell::Empty),
];

impl Record<State> {
    /// Reads a game of Amazons, in SGF or as a plain list.
    ///
    /// # Errors
    /// [`Error::Input`] names the line of what is malformed or illegal.
    pub fn read_amazons(text: &str) -> Result<Record<State>, Error> {
        let opens = |(at, _): &(usize, &str)| text[at + 1..].trim_start().starts_with(';');
        match text.match_indices('(').find(opens) {
            Some((start, _)) if !text[..start].to_lowercase().contains("format:") => {
                read(&main_line(text, start)?)
            }
            _ => Record::read(text),
        }
    }

    /// The game in SGF. That fails with [`Error::Input`] for a board larger than 52×52.
    pub fn to_sgf(&self) -> Result<String, Error> {
        write(self)
    }
}

struct Property {
    line: usize,
    name: String,
    value: String,
}

/// The properties up to the first `)`, which ends the first variation of each branch.
fn main_line(text: &str, start: usize) -> Result<Vec<Property>, Error> {
    let mut line = text[..start].split('\n').count();
    let (mut properties, mut name, mut named) = (Vec::new(), String::new(), false);
    let mut symbols = text[start..].chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            ')' => return Ok(properties),
            '[' => {
                let mut value = String::new();
                while let Some(c) = symbols.next().filter(|&c| c != ']') {
                    value.extend(if c == '\\' { symbols.next() } else { Some(c) });
                }
                let breaks = value.matches('\n').count();
                properties.push(Property { line, name: name.clone(), value });
                (line, named) = (line + breaks, true);
            }
            _ if symbol.is_ascii_alphabetic() && name.len() < 32 => {
                if std::mem::take(&mut named) {
                    name.clear();
                }
                name.push(symbol.to_ascii_uppercase());
            }
            '\n' => line += 1,
            _ if symbol.is_whitespace() || matches!(symbol, '(' | ';') => {}
            _ => {
                return Err(Error::at(
                    line,
                    None,
                    format!("{} is not SGF", quote(&symbol.to_string())),
                ));
            }
        }
    }
    Err(Error::at(line, None, "the SGF ends before its closing bracket"))
}

impl Property {
    fn error(&self, cause: &str) -> Error {
        Error::at(
            self.line,
            None,
            format!("{} {cause}", quote(&format!("{}[{}]", self.name, self.value))),
        )
    }

    fn points(&self) -> Option<Vec<Square>> {
        let letters = self.value.chars().filter(|&c| c != ':' && !c.is_whitespace());
        let indices: Vec<usize> = letters.map(|c| LETTERS.find(c)).collect::<Option<_>>()?;
        indices.chunks(2).map(|pair| Some(Square { row: *pair.get(1)?, column: pair[0] })).collect()
    }

    fn to_move(&self) -> Result<Move, Error> {
        match self.points().as_deref() {
            Some(&[from, to, arrow]) => Ok(Move { from, to, arrow }),
            _ => Err(Error::input("a move is three points, as in djddgd")),
        }
    }
}

fn start(properties: &[Property]) -> Result<Position, Error> {
    let size = properties.iter().find(|property| property.name == "SZ");
    let (columns, rows) = size.map_or(Ok((10, 10)), |size| {
        let (columns, rows) = size.value.split_once(':').unwrap_or((&size.value, &size.value));
        columns
            .trim()
            .parse()
            .ok()
            .zip(rows.trim().parse().ok())
            .ok_or_else(|| size.error("is no size"))
    })?;
    let mut grid = Grid::new(rows, columns)?.filled(Cell::Empty);
    let mut is_set_up = false;
    for property in properties {
        let Some(&(_, cell)) = SETUP.iter().find(|(name, _)| *name == property.name) else {
            continue;
        };
        is_set_up = true;
        // A value is a point, or two corners of a rectangle.
        let corners =
            property.points().filter(|points| points.iter().all(|&p| grid.get(p).is_some()));
        let Some(&[a, b] | &[a @ b]) = corners.as_deref() else {
            return Err(property.error("is not on the board"));
        };
        let inside = |s: &Square| {
            (a.row..=b.row).contains(&s.row) && (a.column..=b.column).contains(&s.column)
        };
        grid.squares().filter(inside).for_each(|square| grid.set(square, cell));
    }
    match size {
        _ if is_set_up => Ok(Position(grid)),
        Some(size) if (rows, columns) != (10, 10) => {
            Err(size.error("has no usual start: give AB and AW"))
        }
        _ => Ok(Position::opening()),
    }
}

fn read(properties: &[Property]) -> Result<Record<State>, Error> {
    let find = |name: &str| properties.iter().find(|property| property.name == name);
    if let Some(game) = find("GM").filter(|game| game.value.trim() != "18") {
        return Err(game.error("is another game than Amazons, GM[18]"));
    }
    let is_move = |property: &&Property| property.name == "B" || property.name == "W";
    let (head, body) = properties.split_at(properties.iter().take_while(|p| !is_move(p)).count());
    if let Some(late) = body.iter().find(|p| SETUP.iter().any(|(name, _)| *name == p.name)) {
        return Err(late.error("changes the board after the first move"));
    }
    let first = find("PL").map_or(Ok(Right), |player| player.value.parse())?;
    let first_move = body.first().and_then(|property| property.to_move().ok());
    let state = State::before(start(head)?, first_move, first);
    let mut names = ["PB", "PW"].map(|name| find(name).map(|property| property.value.clone()));
    if body.first().is_some_and(|first| (first.name == "B") != (state.player == Left)) {
        names.reverse();
    }
    let mut record = Record::new(state);
    record.players = names.into_iter().collect::<Option<_>>().unwrap_or_default();
    for property in body.iter().filter(is_move) {
        if ["", "resign"].contains(&property.value.to_lowercase().as_str()) {
            break;
        }
        record.push_read(property.line, &property.value, property.to_move())?;
    }
    Ok(record)
}

fn write(record: &Record<State>) -> Result<String, Error> {
    let State { position, player } = &record.states()[0];
    let (rows, columns) = (position.rows(), position.columns());
    if rows.max(columns) > LETTERS.len() {
        return Err(Error::input("SGF has no board larger than 52×52: save a plain list"));
    }
    let point = |square: Square| [square.column, square.row].map(|i| &LETTERS[i..=i]).concat();
    let colour = |player: Player| ["B", "W"][player as usize];
    let escaped = |text: &str| text.replace('\\', "\\\\").replace(']', "\\]");

    let size = if rows == columns { rows.to_string() } else { format!("{columns}:{rows}") };
    let mut text =
        format!("(;FF[4]GM[18]CA[UTF-8]AP[Upstar:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"));
    for (name, player) in ["PB", "PW"].iter().zip(&record.players) {
        text += &format!("{name}[{}]", escaped(player));
    }
    if let Some((seat, reason)) =
        record.ending.as_ref().and_then(|end| Some((end.winner?, &end.reason)))
    {
        text += &format!("RE[{}+]GC[{}]", colour(Player::BOTH[seat]), escaped(reason));
    }
    // With no setup at all, a reader would take the usual start.
    let is_bare = position.0.squares().all(|square| position.cell(square) == Some(Cell::Empty));
    for (name, cell) in SETUP.into_iter().filter(|&(_, cell)| is_bare || cell != Cell::Empty) {
        let squares = position.0.squares().filter(|&square| position.cell(square) == Some(cell));
        let points: String = squares.map(|square| format!("[{}]", point(square))).collect();
        if !points.is_empty() {
            text += &format!("\n{name}{points}");
        }
    }
    text += &format!("PL[{}]", colour(*player));
    for (state, mv) in record.states().iter().zip(record.moves()) {
        text += &format!("\n;{}[{}]", colour(state.player), mv.squares().map(point).concat());
    }
    Ok(text + ")\n")
}
