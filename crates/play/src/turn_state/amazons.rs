//! A game of Amazons, as matches and records see it.

use upstar_formats::Reading;
use upstar_games::Ending;
use upstar_games::amazons::{Move, Position, State, TypedMove, without_player};
use upstar_values::error::Error;
use upstar_values::short::Player;

use super::{Headers, TurnState};

impl TurnState for State {
    type Move = Move;

    const NAME: &str = "amazons";
    const MOVE_HELP: &str = "d1-d7/g7 (from, to, arrow), or rows and columns: 9 3 3 3 3 6";

    fn moves(&self) -> Vec<Move> {
        State::moves(self)
    }

    fn position_text(&self) -> String {
        self.position.to_string().trim_end().replace('\n', "|")
    }

    fn after(&self, mv: Move) -> Result<State, Error> {
        State::after(self, mv)
    }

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
        let reason = || format!("{} has no move", self.player);
        let is_over = !self.position.can_move(self.player);
        is_over.then(|| Ending::new(Some(!self.player as usize), reason()))
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let typed = TypedMove::read(text, self.position.rows())?;
        match typed.player {
            Some(player) if player != self.player => {
                Err(Error::input(format!("it is not {player}'s turn")))
            }
            _ => typed.to_move().map_err(Error::input),
        }
    }

    fn write_move(&self, mv: Move) -> String {
        let [from, to, arrow] = mv.algebraic_squares(self.position.rows());
        format!("{from}-{to}/{arrow}")
    }

    fn has_move(text: &str) -> bool {
        TypedMove::read(text, 0).is_ok() || words(text).any(|word| TypedMove::read(word, 0).is_ok())
    }

    /// Several algebraic moves may share a line.
    fn split_moves(line: &str) -> Vec<&str> {
        let words: Vec<&str> = words(line).collect();
        let whole = |word: &&str| TypedMove::read(word, 0).is_ok();
        // A long run of numbers is a move in coordinates, and cannot be dropped as move numbers.
        let mut between = line.split(char::is_alphabetic);
        let has_coordinates = between.any(|text| {
            text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count() > 3
        });
        if !words.is_empty() && !has_coordinates && words.iter().all(whole) {
            words
        } else {
            vec![line]
        }
    }

    fn headers(&self) -> Vec<(&'static str, String)> {
        vec![
            ("start", self.position.to_string()),
            ("first", self.player.to_string().to_lowercase()),
        ]
    }

    fn from_headers(headers: &Headers<'_>, first_move: Option<&str>) -> Result<State, Error> {
        let size = ["size", "boardsize", "sz"].iter().find_map(|&name| headers.get(name));
        let is_other_size =
            size.is_some_and(|size| size.split(['x', 'X', '×']).any(|side| side.trim() != "10"));
        if is_other_size && !headers.contains_key("start") {
            return Err(Error::input(
                "only the 10×10 board has a usual start: add a `start:` line",
            ));
        }
        let start = headers
            .get("start")
            .map_or(Ok(Reading::plain(Position::opening())), |text| Position::read(text))?;
        let first = headers
            .get("first")
            .map_or(Ok(start.to_move.unwrap_or(Player::Right)), |text| text.parse())?;
        let position = start.board;
        let mv =
            first_move.and_then(|text| TypedMove::read(text, position.rows()).ok()?.to_move().ok());
        Ok(State::before(position, mv, first))
    }
}

/// Splits a line into words, and removes move numbers, player names and marks such as `!` and `?`.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split([' ', '\t', '\u{a0}', '\u{3000}', ';', '；', '"', '\'']);
    words
        .map(|word| word.trim_matches([',', '[', ']', '!', '?']))
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit() || ".):".contains(c)))
        .map(|word| without_player(word).1)
        .flat_map(|word| {
            // A comma may separate two moves, or be part of one move.
            let is_list = word.split(',').all(|piece| TypedMove::read(piece, 0).is_ok());
            word.split(move |c| c == ',' && is_list)
        })
        .filter(|word| !word.is_empty())
}
