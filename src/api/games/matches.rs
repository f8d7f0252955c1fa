//! The result of a match.

use serde::Serialize;
use upstar_play::TurnState;
use upstar_play::arena::{Forfeit, Played, Rating, Sprt, SprtReport};

/// The final score of a [`Match`](super::Match).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchReport {
    /// The names of the two players.
    pub players: [String; 2],
    /// The number of games that each player won.
    pub wins: [u32; 2],
    /// The number of drawn games.
    pub draws: u32,
    /// The strength of the first player relative to the second, estimated from the score.
    #[serde(flatten)]
    pub rating: Rating,
    /// The number of games won from each seat, by either player.
    pub seat_wins: Vec<u32>,
    /// The seed with which the match can be repeated.
    pub seed: u64,
    /// The games, in order of their numbers.
    pub games: Vec<GameReport>,
    /// The state of the sequential probability ratio test, if the match used one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtReport>,
    #[serde(skip)]
    pub(crate) seats: Vec<&'static str>,
}

/// One game of a [`MatchReport`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameReport {
    /// The game's number, counting from 1.
    pub number: u32,
    /// The players' names, in seat order. The JSON calls this `seated`, so that `winner` is not
    /// mistaken for an index into it.
    #[serde(rename = "seated")]
    pub players: Vec<String>,
    /// The winner, as an index into [`MatchReport::players`]. It is `None` for a draw.
    pub winner: Option<usize>,
    /// How the game ended, in words.
    pub result: String,
    /// The moves, in the notation of a game record.
    pub moves: Vec<String>,
    /// Why the loser forfeited, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    #[serde(skip)]
    seat: Option<usize>,
    #[serde(skip)]
    pub(crate) seats: Vec<&'static str>,
}

impl GameReport {
    /// Creates the report for a finished game.
    pub fn new<S: TurnState>(
        Played { number, record, winner, forfeit, .. }: &Played<S>,
    ) -> GameReport {
        GameReport {
            number: number + 1,
            players: record.players.clone(),
            winner: *winner,
            result: record.result().unwrap_or_default(),
            moves: record.written_moves(),
            forfeit: forfeit.clone(),
            seat: record.ending.as_ref().and_then(|ending| ending.winner),
            seats: (0..record.state().seats()).map(S::seat_name).collect(),
        }
    }
}

impl MatchReport {
    /// Totals the results of `games`, which may be in any order.
    pub fn new(players: [String; 2], mut games: Vec<GameReport>, seed: u64) -> MatchReport {
        games.sort_by_key(|game| game.number);
        let count = |test: &dyn Fn(&GameReport) -> bool| {
            games.iter().filter(|game| test(game)).count() as u32
        };
        let wins = [0, 1].map(|entrant| count(&|game| game.winner == Some(entrant)));
        let draws = count(&|game| game.winner.is_none());
        let seats = games.first().map_or(Vec::new(), |game| game.seats.clone());
        let seat_wins =
            (0..seats.len()).map(|seat| count(&|game| game.seat == Some(seat))).collect();
        let rating = Rating::new(f64::from(wins[0]) + f64::from(draws) / 2.0, games.len() as u32);
        MatchReport { players, wins, draws, rating, seat_wins, seed, games, sprt: None, seats }
    }

    /// Adds the state of the sequential test after these games.
    #[must_use]
    pub fn tested(self, test: Sprt) -> MatchReport {
        let points = f64::from(self.wins[0]) + f64::from(self.draws) / 2.0;
        MatchReport { sprt: Some(test.report(points, self.games.len() as u32)), ..self }
    }
}
