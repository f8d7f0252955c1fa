//! The games and standings of a tournament, and the standings as CSV.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use upstar_play::TurnState;
use upstar_play::arena::{Entrant, Forfeit, Played, fit_ratings};
use upstar_values::error::{Error, Limit};

const CSV_COLUMNS: [&str; 6] = ["rank", "name", "points", "games", "forfeits", "elo_estimate"];

/// The results of a [`Tournament`](super::Tournament).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TournamentReport {
    /// The players, with the most points first. Tied players stay in the order of their entry.
    pub standings: Vec<PlayerStanding>,
    /// The games that have been played, in order of their numbers.
    pub games: Vec<TournamentGame>,
    /// The number of games in the whole tournament.
    pub total: u32,
    /// How many of the games were played by earlier runs.
    pub resumed: usize,
    /// The seed with which the openings can be repeated.
    pub seed: u64,
    /// What stopped the tournament, if it is unfinished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
}

/// One player's results in a tournament.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerStanding {
    /// One more than the number of players with more points.
    pub rank: usize,
    /// The player's name.
    pub name: String,
    /// One point for each win, and half a point for each draw.
    pub points: f64,
    /// The number of games played.
    pub games: u32,
    /// The number of games lost by forfeit.
    pub forfeits: u32,
    /// An estimated Elo rating. The mean of all players is 0.
    pub elo_estimate: f64,
    /// The points scored against each player, in the order of the standings. It is `None` for a
    /// player whom this one has not met.
    pub against: Vec<Option<f64>>,
}

/// One game of a tournament.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TournamentGame {
    /// The game's number, counting from 1.
    pub number: u32,
    /// The two players' names, in the order of their entry.
    pub players: [String; 2],
    /// The players' names, in seat order.
    pub seated: Vec<String>,
    /// The winner's name, or `None` for a draw.
    pub winner: Option<String>,
    /// How the game ended, in words.
    pub result: String,
    /// The moves, in the notation of a game record.
    pub moves: Vec<String>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<Forfeit>,
}

impl TournamentGame {
    pub(super) fn new<S: TurnState>(played: &Played<S>, names: [&str; 2]) -> TournamentGame {
        TournamentGame {
            number: played.number + 1,
            players: names.map(String::from),
            seated: played.record.players.clone(),
            winner: played.winner.map(|winner| names[winner].to_owned()),
            result: played.record.result().unwrap_or_default(),
            moves: played.record.written_moves(),
            forfeit: played.forfeit.clone(),
        }
    }

    /// The loser's name, or `None` for a draw.
    pub fn loser(&self) -> Option<&String> {
        let winner = self.winner.as_ref()?;
        self.players.iter().find(|&name| name != winner)
    }
}

pub(super) fn standings<S: TurnState>(
    entrants: &[Entrant<S>],
    games: &[TournamentGame],
) -> Vec<PlayerStanding> {
    let count = entrants.len();
    let index: HashMap<&str, usize> = entrants.iter().map(Entrant::name).zip(0..).collect();
    let mut points = vec![vec![0.0; count]; count];
    let mut played = vec![0; count];
    let mut forfeits = vec![0; count];
    for game in games {
        let [a, b] = game.players.each_ref().map(|name| index[name.as_str()]);
        for (player, opponent) in [(a, b), (b, a)] {
            let has_won = game.winner.as_ref().map(|winner| winner == entrants[player].name());
            points[player][opponent] += has_won.map_or(0.5, f64::from);
            played[player] += 1;
            forfeits[player] += u32::from(game.forfeit.is_some() && has_won == Some(false));
        }
    }
    let ratings = fit_ratings(&points);
    let totals: Vec<f64> = points.iter().map(|row| row.iter().sum()).collect();
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    let score = |a: usize, b: usize| (points[a][b] + points[b][a] > 0.0).then_some(points[a][b]);
    let standing = |&player: &usize| PlayerStanding {
        rank: 1 + totals.iter().filter(|&&total| total > totals[player]).count(),
        name: entrants[player].name().to_owned(),
        points: totals[player],
        games: played[player],
        forfeits: forfeits[player],
        elo_estimate: ratings[player],
        against: order.iter().map(|&opponent| score(player, opponent)).collect(),
    };
    order.iter().map(standing).collect()
}

/// The cell for a name. A name that does not start with a letter gets a space in front, so that a
/// spreadsheet does not take it for a formula.
fn name_cell(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) { name.to_owned() } else { format!(" {name}") }
}

/// Whether `text` is what [`TournamentReport::to_csv`] writes for these players, with no columns
/// added.
pub(super) fn is_csv_of(text: &str, names: &[&str]) -> bool {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let opponents = names.iter().map(|name| format!("vs {name}"));
    let columns: BTreeSet<String> =
        CSV_COLUMNS.map(String::from).into_iter().chain(opponents).collect();
    reader.headers().is_ok_and(|header| columns == header.iter().map(String::from).collect())
}

impl TournamentReport {
    /// The standings and the cross table as CSV in UTF-8, with a header row.
    pub fn to_csv(&self) -> Result<Vec<u8>, Error> {
        let failed =
            |error: &dyn std::error::Error| Error::input(format!("cannot write CSV: {error}"));
        let mut writer = csv::Writer::from_writer(Vec::new());
        let opponents = self.standings.iter().map(|row| format!("vs {}", row.name));
        let header = CSV_COLUMNS.map(String::from).into_iter().chain(opponents);
        writer.write_record(header).map_err(|error| failed(&error))?;
        for row in &self.standings {
            let name = name_cell(&row.name);
            let cells = (
                row.rank,
                name,
                row.points,
                row.games,
                row.forfeits,
                row.elo_estimate,
                &row.against,
            );
            writer.serialize(cells).map_err(|error| failed(&error))?;
        }
        writer.into_inner().map_err(|error| failed(&error))
    }
}
