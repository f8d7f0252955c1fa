//! Reading a board as people save and type it.

use super::rows::{Row, lines, rows};
use super::spelling::BLANK;
use super::{Cell, Grid, Layout, Spelling};
use crate::error::{Error, Limit, quote};
use crate::value::Player;

/// A position, and what else its text told.
///
/// ```
/// use upstar::{Player, api::Builtin};
///
/// let reading = Builtin::AMAZONS.read("q2/2Q b - - 0 1")?;
/// assert_eq!((reading.board.to_string().as_str(), reading.to_move), ("x..|..o", Some(Player::Left)));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reading<B> {
    /// The position.
    pub board: B,
    /// Who moves, if the text says.
    pub to_move: Option<Player>,
    /// What was mended or left out on the way. Whoever gave the text should see these.
    pub notes: Vec<String>,
    pub(crate) layout: Layout,
}

impl<B> Reading<B> {
    /// A position that came with no text.
    pub fn plain(board: B) -> Reading<B> {
        Reading { board, layout: Layout::default(), to_move: None, notes: Vec::new() }
    }

    pub(crate) fn map<C>(self, convert: impl FnOnce(B) -> C) -> Reading<C> {
        let Reading { board, layout, to_move, notes } = self;
        Reading { board: convert(board), layout, to_move, notes }
    }
}

/// A row with its symbols, each at a column.
type Symbols<'a> = (&'a Row<'a>, Vec<(usize, char)>);

/// Reads a board in one of `spellings`. Where several fit, the first is taken.
pub(crate) fn read(text: &str, spellings: &[&'static Spelling]) -> Result<Reading<Grid>, Error> {
    let all_rows = rows(&lines(text)?);
    let mut rows: Vec<Symbols<'_>> = all_rows.iter().map(|row| (row, row.symbols())).collect();
    let spelling = likeliest(&rows, spellings);
    let mut table_separator = None;
    if spelling.cell(BLANK).is_some() {
        table_separator = separator_of_table(&all_rows);
        for (row, symbols) in &mut rows {
            *symbols = row.table_cells(table_separator.unwrap_or('\t'));
        }
    }
    rows.retain(|(_, symbols)| !symbols.is_empty());
    let rows = without_title(&rows, spelling);
    let Some((first, _)) = rows.first() else { return Err(Error::input("there is no board")) };

    let cells: Vec<Vec<Cell>> =
        rows.iter().map(|row| cells(row, spelling, spellings)).collect::<Result<_, Error>>()?;
    check_single(rows, &cells)?;
    let mut notes = check_widths(rows, &cells)?;
    let is_bare = |row: &Symbols<'_>| row.1.iter().all(|cell| cell.1 == BLANK);
    let edges = [&rows[0], &rows[rows.len() - 1]].into_iter().filter(|row| is_bare(row));
    notes.extend(edges.map(|(row, _)| {
        format!("line {} has only separators, and is read as a row of empty squares", row.line)
    }));
    let between_cells = match table_separator {
        Some(',') => ",",
        Some(';') => ";",
        Some(_) => "\t",
        None => rows.iter().map(|(row, _)| row.separator()).find(|s| !s.is_empty()).unwrap_or(""),
    };
    let around_rows = match (first.text.trim_start().chars().next(), between_cells) {
        (Some('['), " ") => ["[[", "]\n [", "]]"],
        (Some('['), _) => ["[[", "], [", "]]"],
        (Some('{'), _) => ["{{", "}, {", "}}"],
        _ if rows.len() > 1 && rows[1].0.line == first.line => ["", "|", ""],
        _ => ["", "\n", ""],
    };
    let layout = Layout { spelling, between_cells, around_rows };
    Ok(Reading { board: Grid::from_rows(&cells)?, layout, to_move: None, notes })
}

fn misfits(symbols: &[(usize, char)], spelling: &Spelling) -> usize {
    symbols.iter().filter(|&&(_, symbol)| spelling.cell(symbol).is_none()).count()
}

/// The spelling that explains the most symbols, outside the lines that are mostly something else.
fn likeliest(rows: &[Symbols<'_>], spellings: &[&'static Spelling]) -> &'static Spelling {
    let known = |&&(_, symbol): &&(usize, char)| spellings.iter().any(|s| s.cell(symbol).is_some());
    let mostly_cells =
        |(_, symbols): &&Symbols<'_>| 2 * symbols.iter().filter(known).count() > symbols.len();
    let has_blank = |(row, symbols): &Symbols<'_>| {
        !symbols.is_empty() && row.table_cells('\t').iter().any(|cell| cell.1 == BLANK)
    };
    let blanks = rows.iter().any(has_blank);
    let fit = |spelling: &&&Spelling| {
        let wrong: usize =
            rows.iter().filter(mostly_cells).map(|row| misfits(&row.1, spelling)).sum();
        // A board of `X` alone is a drawn table if it has cells with nothing in them.
        (wrong, blanks != spelling.cell(BLANK).is_some())
    };
    spellings.iter().min_by_key(fit).copied().unwrap_or(&Spelling::LETTERS)
}

fn separator_of_table(rows: &[Row<'_>]) -> Option<char> {
    let count = |&separator: &char| rows.iter().filter(|row| row.text.contains(separator)).count();
    [',', ';', '\t'].into_iter().max_by_key(count)
}

/// Drops the lines above the board. A row with a slip or two is no title, and stays to be refused.
fn without_title<'a, 'b>(rows: &'a [Symbols<'b>], spelling: &Spelling) -> &'a [Symbols<'b>] {
    let written = |row: &Symbols<'_>| row.1.iter().filter(|cell| cell.1 != BLANK).count();
    let Some(sound) = rows.iter().position(|row| misfits(&row.1, spelling) == 0) else {
        // Blame the line that is most like a row.
        let fits = |i: &usize| written(&rows[*i]) - misfits(&rows[*i].1, spelling);
        return &rows[(0..rows.len()).rev().max_by_key(fits).unwrap_or(0)..];
    };
    let (line, width) = (rows[sound].0.line, rows[sound].1.len());
    let is_row = |row: &Symbols<'_>| {
        let (wrong, length) = (misfits(&row.1, spelling), row.1.len());
        row.0.line == line
            || row.0.has_sound_words(width, |symbol| spelling.cell(symbol).is_some())
            || wrong == 1 && length.abs_diff(width) <= 1
            || length == width && 2 * wrong < written(row)
    };
    let start = rows.iter().position(is_row).unwrap_or(sound);
    &rows[start..]
}

fn cells(
    (row, symbols): &Symbols<'_>,
    spelling: &Spelling,
    spellings: &[&'static Spelling],
) -> Result<Vec<Cell>, Error> {
    let inner = row.text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    if spelling.cell(BLANK).is_none() && (inner.contains(",,") || inner.contains(";;")) {
        return Err(Error::at(row.line, None, "a cell between two separators is missing"));
    }
    let cell = |&(column, symbol): &(usize, char)| {
        spelling.cell(symbol).ok_or_else(|| {
            let (quoted, name) = (quote(&symbol.to_string()), spelling.name);
            let cause = if symbols.len() > 3 && 2 * misfits(symbols, spelling) > symbols.len() {
                format!("{} is not a row of the board", quote(row.text.trim()))
            } else if let Some(other) = spellings.iter().find(|other| other.cell(symbol).is_some())
            {
                format!(
                    "{quoted} belongs to {}, in a board of {name}: spellings are mixed",
                    other.name
                )
            } else {
                format!("{quoted} is not a cell in a board of {name}")
            };
            Error::at(row.line, Some(column), cause)
        })
    };
    symbols.iter().map(cell).collect()
}

/// Tells two boards from one with blank lines in it.
fn check_single(rows: &[Symbols<'_>], cells: &[Vec<Cell>]) -> Result<(), Error> {
    let inline = |i: usize| rows.get(i + 1).is_some_and(|next| next.0.line == rows[i].0.line);
    let bracketed = rows[0].0.text.contains(['[', '{']);
    let starts = |&i: &usize| {
        let new_line = i > 0 && rows[i - 1].0.line != rows[i].0.line;
        i == 0 || new_line && (rows[i].0.after_gap || inline(i) && inline(0) && !bracketed)
    };
    let starts: Vec<usize> = (0..rows.len()).filter(starts).chain([rows.len()]).collect();
    let has_piece = |row: &Vec<Cell>| row.iter().any(|cell| matches!(cell, Cell::Piece(_)));
    let pieces = cells.iter().any(has_piece);
    let boards: Vec<&[usize]> = starts
        .windows(2)
        .filter(|block| block[1] - block[0] > 1)
        .filter(|block| !pieces || cells[block[0]..block[1]].iter().any(has_piece))
        .collect();
    let [first, second, ..] = boards[..] else { return Ok(()) };
    // A stray blank line leaves a square board in unequal parts, or halves the usual one.
    let square = cells.iter().all(|row| row.len() == rows.len());
    if square && (first[1] - first[0] != second[1] - second[0] || rows.len() == 10) {
        return Ok(());
    }
    let cause = "a second board starts here; give one at a time, or remove the break above";
    Err(Error::at(rows[second[0]].0.line, None, cause))
}

/// Refuses ragged rows, but for short ones that are all dead, which get a note.
fn check_widths(rows: &[Symbols<'_>], cells: &[Vec<Cell>]) -> Result<Vec<String>, Error> {
    if rows.len() > Grid::MAX_SIDE {
        return Err(Limit::Board.into());
    }
    let dead = |row: &[Cell]| row.iter().all(|&cell| cell == Cell::Dead);
    let live: Vec<usize> = cells.iter().filter(|row| !dead(row)).map(Vec::len).collect();
    let usual = live.iter().rev().max_by_key(|&width| live.iter().filter(|&w| w == width).count());
    let width = usual.copied().or(cells.iter().map(Vec::len).max()).unwrap_or(0);
    let mut widened = 0;
    for (i, row) in cells.iter().enumerate().filter(|(_, row)| row.len() != width) {
        if row.len() > width || !dead(row) {
            let cause =
                format!("row {} has {} cells, where {width} are expected", i + 1, row.len());
            return Err(Error::at(rows[i].0.line, None, cause));
        }
        widened += 1;
    }
    let note = format!("{widened} short row(s) of dead squares widened to {width} cells");
    Ok(if widened > 0 { vec![note] } else { Vec::new() })
}
