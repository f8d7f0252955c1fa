//! The result of a match.

use serde::Serialize;

use crate::arena::{Played, Rating};
use crate::rules::Playable;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MatchReport {
    pub(crate) players: [String; 2],
    pub(crate) wins: [u32; 2],
    pub(crate) draws: u32,
    #[serde(flatten)]
    pub(crate) rating: Rating,
    /// The wins of each seat, whoever sat there.
    pub(crate) seat_wins: Vec<u32>,
    pub(crate) seed: u64,
    pub(crate) games: Vec<GameReport>,
    #[serde(skip)]
    pub(crate) seats: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct GameReport {
    /// From 1.
    pub(crate) number: u32,
    /// By seat. It has another name in JSON, lest `winner` be taken for an index into it.
    #[serde(rename = "seated")]
    pub(crate) players: Vec<String>,
    /// 0 or 1, as in `wins`.
    pub(crate) winner: Option<usize>,
    pub(crate) result: String,
    pub(crate) moves: Vec<String>,
    #[serde(skip)]
    seat: Option<usize>,
    #[serde(skip)]
    pub(crate) seats: Vec<&'static str>,
}

impl GameReport {
    pub(crate) fn new<S: Playable>(Played { number, record, winner }: &Played<S>) -> GameReport {
        GameReport {
            number: number + 1,
            players: record.players.clone(),
            winner: *winner,
            result: record.result().unwrap_or_default(),
            moves: record.written_moves(),
            seat: record.ending.as_ref().and_then(|ending| ending.winner),
            seats: (0..record.state().seats()).map(S::seat_name).collect(),
        }
    }
}

impl MatchReport {
    pub(crate) fn new(players: [String; 2], mut games: Vec<GameReport>, seed: u64) -> MatchReport {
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
        MatchReport { players, wins, draws, rating, seat_wins, seed, games, seats }
    }
}
