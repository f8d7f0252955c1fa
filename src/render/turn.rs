//! A turn of a game against the engine, as text.

use upstar_values::error::Limit;

use super::Show;
use super::board::{FAINT, padded, paint};
use crate::api::moves::{Advice, Mistake, PartBoard, TurnMove, TurnPart, TurnReport};
use crate::api::theory::PlayResult;

/// The most moves that are shown unless the user asks for all of them.
const SHOWN_MOVES: usize = 30;

fn board(board: &PartBoard) -> Vec<String> {
    let width = board.column_labels.iter().map(String::len).max().unwrap_or(1);
    let margin = board.row_labels.iter().map(String::len).max().unwrap_or(1);
    let line = |label: &str, cells: Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        format!("  {}  {}", paint(FAINT, &format!("{label:>margin$}")), cells.join(" "))
    };
    let mut lines = vec![line("", board.column_labels.clone())];
    for (label, row) in board.row_labels.iter().zip(&board.rows) {
        lines.push(line(label, row.chars().map(String::from).collect()));
    }
    if board.negated {
        lines.push("  Left and Right exchange roles on this board.".into());
    }
    lines
}

fn part(part: &TurnPart) -> Vec<String> {
    let heading = format!("{}: {}", part.letter.as_deref().unwrap_or("Position"), part.text);
    [heading].into_iter().chain(part.board.iter().flat_map(board)).collect()
}

impl TurnMove {
    /// The move, followed by its result unless the move already says that.
    pub fn with_result(&self) -> String {
        match &self.result {
            Some(result) => format!("{} → {result}", self.label),
            None => self.label.clone(),
        }
    }
}

impl TurnReport {
    /// The position, with a picture of each board.
    pub fn picture(&self) -> String {
        self.parts.iter().flat_map(part).collect::<Vec<String>>().join("\n")
    }

    /// Says whose turn it is and who wins with best play, or who has won.
    pub fn verdict(&self) -> String {
        let player = self.player;
        let outlook = match (self.winner, self.limit) {
            (Some(winner), _) if self.moves.is_empty() => {
                return format!("{player} has no move, so {winner} wins.");
            }
            (Some(winner), _) => format!("With best play, {winner} wins."),
            (None, Some(limit)) if !self.draw => format!("The result is not proved: {limit}."),
            (None, _) => "With best play, the game never ends, which is a draw.".into(),
        };
        format!("{player} to move. {outlook}")
    }

    /// The numbered list of moves. Unless `all` is set, a long list is cut short.
    pub fn numbered_moves(&self, all: bool) -> String {
        let shown = &self.moves[..self.moves.len().min(if all { usize::MAX } else { SHOWN_MOVES })];
        let digits = shown.len().to_string().len();
        let with_results = shown.iter().filter(|listed| listed.result.is_some());
        let width = with_results.map(|listed| listed.label.chars().count()).max().unwrap_or(0);
        let line = |(number, listed): (usize, &TurnMove)| match &listed.result {
            Some(result) => {
                format!("  {number:>digits$}. {} → {result}", padded(&listed.label, width))
            }
            None => format!("  {number:>digits$}. {}", listed.label),
        };
        let mut lines: Vec<String> = (1..).zip(shown).map(line).collect();
        if !self.complete {
            lines.push("  There are too many moves to list them all.".into());
        } else if shown.len() < self.moves.len() {
            lines.push(format!("  … and {} more.", self.moves.len() - shown.len()));
        }
        lines.join("\n")
    }
}

impl Show for TurnReport {
    fn line(&self) -> String {
        self.verdict()
    }

    fn text(&self) -> String {
        [self.picture(), self.verdict(), self.numbered_moves(false)].join("\n").trim_end().into()
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

impl Show for Mistake {
    fn line(&self) -> String {
        let missed = if self.missed == PlayResult::Win { "win" } else { "draw" };
        let better = self.better.with_result();
        format!(
            "{}'s move threw away a {missed}. This move would have kept it: {better}",
            self.player
        )
    }
}

impl Advice {
    /// Says what is proved about the move, or that it is a guess.
    pub fn grounds(&self) -> String {
        match (self.proved, self.limit) {
            (Some(PlayResult::Win), _) => "proved to win".into(),
            (Some(PlayResult::Draw), _) => "proved to draw".into(),
            (Some(PlayResult::Loss), _) => "every move loses against best play".into(),
            (None, Some(limit)) => format!("a guess: {limit}"),
            (None, None) => "a guess".into(),
        }
    }
}

impl Show for Advice {
    fn line(&self) -> String {
        format!("{}  ({})", self.chosen.with_result(), self.grounds())
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}
