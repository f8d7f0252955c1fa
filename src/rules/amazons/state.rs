//! A game of Amazons in progress.

use super::{Claim, Move, Position};
use crate::board::Cell;
use crate::error::Error;
use crate::rules::{Ending, GameState, Headers, Playable};
use crate::value::Player;

/// A position, and the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The board.
    pub position: Position,
    /// Who moves next.
    pub player: Player,
}

impl State {
    /// The opening, with Right (White) to move.
    pub fn opening() -> State {
        State { position: Position::opening(), player: Player::Right }
    }

    /// The start of a game that began with `mv`. Sites disagree on colours, so the piece tells.
    pub(crate) fn before(position: Position, mv: Option<Move>, otherwise: Player) -> State {
        match mv.and_then(|mv| position.cell(mv.from)) {
            Some(Cell::Piece(player)) => State { position, player },
            _ => State { position, player: otherwise },
        }
    }
}

impl GameState for State {
    type Move = Move;

    fn after(&self, mv: Move) -> Result<State, Error> {
        let position =
            self.position.play(self.player, mv).map_err(|why| Error::input(why.to_string()))?;
        Ok(State { position, player: !self.player })
    }

    fn moves(&self) -> Vec<Move> {
        self.position.moves(self.player)
    }
}

impl Playable for State {
    const NAME: &str = "amazons";
    const MOVE_HELP: &str = "d1-d7/g7 (from, to, arrow), or rows and columns: 9 3 3 3 3 6";

    fn seats(&self) -> usize {
        2
    }

    fn seat_name(seat: usize) -> &'static str {
        ["Left (x)", "Right (o)"][seat]
    }

    fn seat_to_move(&self) -> usize {
        self.player as usize
    }

    fn end(&self) -> Option<Ending> {
        (!self.position.can_move(self.player)).then(|| Ending {
            winner: Some(!self.player as usize),
            reason: format!("{} has no move", self.player),
        })
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let claim = Claim::read(text, self.position.rows())?;
        match claim.player {
            Some(player) if player != self.player => {
                Err(Error::input(format!("it is not {player}'s turn")))
            }
            _ => claim.to_move().map_err(Error::input),
        }
    }

    fn write_move(&self, mv: Move) -> String {
        let [from, to, arrow] = mv.algebraic_squares(self.position.rows());
        format!("{from}-{to}/{arrow}")
    }

    fn cut_moves(line: &str) -> Vec<&str> {
        // Several algebraic moves may share a line, perhaps with move numbers among them.
        let is_number = |word: &str| word.trim_end_matches(['.', ')', ':']).parse::<u32>().is_ok();
        let words = line.split([' ', '\t', ';']).map(|word| word.trim_matches([',', '"']));
        let words: Vec<&str> = words.filter(|word| !word.is_empty() && !is_number(word)).collect();
        let whole = |word: &&str| Claim::read(word, 0).is_ok();
        if !words.is_empty() && words.iter().all(whole) { words } else { vec![line] }
    }

    fn headers(&self) -> Vec<(&'static str, String)> {
        vec![
            ("start", self.position.to_string()),
            ("first", self.player.to_string().to_lowercase()),
        ]
    }

    fn from_headers(headers: &Headers<'_>, first_move: Option<&str>) -> Result<State, Error> {
        let position = headers.get("start").map_or(Ok(Position::opening()), |text| text.parse())?;
        let first = headers.get("first").map_or(Ok(Player::Right), |text| text.parse())?;
        let mv =
            first_move.and_then(|text| Claim::read(text, position.rows()).ok()?.to_move().ok());
        Ok(State::before(position, mv, first))
    }
}
