//! A game from its start, and its text as a plain list of moves.

use crate::board::lines;
use crate::error::{Error, quote};
use crate::rules::{Ending, Headers, Playable};

/// The version of the plain format. A list with no `format:` line is read as this one.
const FORMAT: &str = "upstar 1";

/// A game from its start, every move of which is legal.
///
/// ```
/// use upstar::api::{Playable, Record};
///
/// let mut record = Record::read_amazons("1. d1-d7/g7")?;
/// record.push(record.state().read_move("a7-b7/b2")?)?;
/// assert_eq!(Record::read_amazons(&record.to_sgf()?)?.moves(), record.moves());
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<S: Playable> {
    /// The start, and the state after each move.
    states: Vec<S>,
    moves: Vec<S::Move>,
    /// By seat.
    pub players: Vec<String>,
    /// How the game ended, if it has.
    pub ending: Option<Ending>,
}

impl<S: Playable> Record<S> {
    /// A game with no moves yet.
    pub fn new(start: S) -> Record<S> {
        Record { states: vec![start], moves: Vec::new(), players: Vec::new(), ending: None }
    }

    /// The start, and the state after each move.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The state after the last move.
    pub fn state(&self) -> &S {
        &self.states[self.moves.len()]
    }

    /// The moves.
    pub fn moves(&self) -> &[S::Move] {
        &self.moves
    }

    /// Adds a move, or fails with the reason why it is illegal.
    pub fn push(&mut self, mv: S::Move) -> Result<(), Error> {
        self.states.push(self.state().after(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Adds a move that was read on `line` of a file.
    pub(super) fn push_read(
        &mut self,
        line: usize,
        text: &str,
        mv: Result<S::Move, Error>,
    ) -> Result<(), Error> {
        let number = self.moves.len() + 1;
        mv.and_then(|mv| self.push(mv))
            .map_err(|why| Error::at(line, None, format!("move {number}, {}: {why}", quote(text))))
    }

    /// Goes back to when so many moves had been played.
    pub fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.states.truncate(moves + 1);
    }

    /// The moves as text.
    pub fn written_moves(&self) -> Vec<String> {
        self.states.iter().zip(&self.moves).map(|(state, &mv)| state.write_move(mv)).collect()
    }

    /// The ending in words.
    pub fn result(&self) -> Option<String> {
        self.ending.as_ref().map(|Ending { winner, reason }| match winner {
            Some(seat) => format!("{} wins: {reason}", S::seat_name(*seat)),
            None => format!("a draw: {reason}"),
        })
    }

    /// The record as a plain list, with a head of `name: value` lines.
    pub fn to_text(&self) -> String {
        let mut headers = vec![("format", FORMAT.to_owned()), ("game", S::NAME.to_owned())];
        headers.extend(self.states[0].headers());
        headers.extend((!self.players.is_empty()).then(|| ("players", self.players.join(" vs "))));
        headers.extend(self.result().map(|result| ("result", result)));
        let headers = headers
            .iter()
            .map(|(name, text)| format!("{name}: {}", text.replace(char::is_control, " ")));
        headers.chain(self.written_moves()).map(|line| line + "\n").collect()
    }

    /// Reads `name: value` lines and then moves. Lines of words above the first move are a title.
    pub fn read(text: &str) -> Result<Record<S>, Error> {
        let mut headers = Headers::new();
        let mut moves: Vec<(usize, &str)> = Vec::new();
        for (number, line) in lines(text)? {
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
            let header = line
                .split_once(':')
                .filter(|(name, _)| name.trim().chars().all(char::is_alphabetic));
            let digits =
                line.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count();
            let is_title = moves.is_empty()
                && (digits < 2 || line.matches(char::is_alphabetic).count() > 4 * digits);
            if let Some((name, value)) = header {
                headers.insert(name.trim().to_lowercase(), value.trim());
            } else if !line.is_empty() && !is_title {
                let numbered =
                    line.split_once(". ").filter(|(count, _)| count.parse::<u32>().is_ok());
                let cut = S::cut_moves(numbered.map_or(line, |(_, rest)| rest));
                moves.extend(cut.into_iter().map(|mv| (number, mv)));
            }
        }
        for (name, known) in [("format", FORMAT), ("game", S::NAME)] {
            if let Some(other) =
                headers.get(name).filter(|other| !other.eq_ignore_ascii_case(known))
            {
                return Err(Error::input(format!(
                    "the record's {name} is {}, not {known}",
                    quote(other)
                )));
            }
        }
        if moves.is_empty() && !headers.contains_key("start") {
            return Err(Error::input("there is no game: a record has moves, or a `start:` line"));
        }
        let mut record = Record::new(S::from_headers(&headers, moves.first().map(|mv| mv.1))?);
        record.players = headers
            .get("players")
            .map_or(Vec::new(), |names| names.split(" vs ").map(String::from).collect());
        for (line, text) in moves {
            record.push_read(line, text, record.state().read_move(text))?;
        }
        Ok(record)
    }
}
