//! Tournaments and forfeits as text.

use std::collections::HashSet;

use upstar_values::error::Limit;

use super::Show;
use crate::api::games::{Forfeit, TournamentGame, TournamentReport};

/// The position and the program's standard error, as indented lines to follow the game's result.
pub(crate) fn forfeit_details(forfeit: &Forfeit) -> String {
    let mut text = format!("\n  position: {}", forfeit.position);
    if !forfeit.stderr.is_empty() {
        text += "\n  the end of its standard error:";
        text.extend(forfeit.stderr.lines().map(|line| format!("\n  | {line}")));
    }
    text
}

impl Show for TournamentGame {
    fn line(&self) -> String {
        let TournamentGame { number, players: [a, b], result, .. } = self;
        let winner = self.winner.as_ref().map_or("drawn".into(), |name| format!("won by {name}"));
        let details = self.forfeit.as_ref().map(forfeit_details).unwrap_or_default();
        format!("game {number}, {a} vs {b}, {winner} ({result}){details}")
    }
}

fn cross_table(report: &TournamentReport) -> Vec<String> {
    let mut header = ["", "name", "points", "games", "forfeits", "elo"].map(String::from).to_vec();
    header.extend((1..=report.standings.len()).map(|number| number.to_string()));
    let mut rows = vec![header];
    for (number, player) in (1_usize..).zip(&report.standings) {
        let mut row = vec![
            number.to_string(),
            player.name.clone(),
            player.points.to_string(),
            player.games.to_string(),
            player.forfeits.to_string(),
            format!("{:+}", player.elo_estimate.round() as i64),
        ];
        row.extend(player.against.iter().map(|score| score.map_or("-".into(), |x| x.to_string())));
        rows.push(row);
    }
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(widest).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.chars().count());
        if column == 1 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    let line =
        |row: &Vec<String>| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(line).collect()
}

impl Show for TournamentReport {
    fn line(&self) -> String {
        let mut lines = cross_table(self);
        lines.push("The Elo ratings are estimates, with a mean of 0.".into());
        let mut count = format!("{} of {} games played", self.games.len(), self.total);
        if self.resumed > 0 {
            count += &format!(", {} of them by an earlier run", self.resumed);
        }
        lines.push(format!("{count}, with seed {}.", self.seed));
        let mut shown = HashSet::new();
        for game in &self.games {
            if let Some((forfeit, name)) = game.forfeit.as_ref().zip(game.loser())
                && shown.insert(name)
            {
                lines.push(format!(
                    "\n{name} first forfeited in game {}: {}{}",
                    game.number,
                    forfeit.reason,
                    forfeit_details(forfeit)
                ));
            }
        }
        lines.join("\n")
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}
