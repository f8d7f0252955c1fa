//! Matches and analysed games as text.

use super::{Show, forfeit_details};
use crate::api::games::{Analysis, GameReport, Judged, MatchReport, Rating, SprtReport};

impl Show for GameReport {
    fn line(&self) -> String {
        let seats: Vec<String> = self
            .seats
            .iter()
            .zip(&self.players)
            .map(|(seat, name)| format!("{seat} {name}"))
            .collect();
        format!(
            "game {}, {}, {} moves: {}{}",
            self.number,
            seats.join(", "),
            self.moves.len(),
            self.result,
            self.forfeit.as_ref().map(forfeit_details).unwrap_or_default()
        )
    }
}

fn percent(rating: &Rating) -> String {
    let [low, high] = rating.score_interval.map(|share| 100.0 * share);
    format!("{:.1}% (95% interval {low:.1}% to {high:.1}%)", 100.0 * rating.score)
}

impl Show for MatchReport {
    fn line(&self) -> String {
        let [a, b] = &self.players;
        let [low, high] = self.rating.elo_interval;
        let mut text =
            format!("score    {a} {}, {b} {}, drawn {}\n", self.wins[0], self.wins[1], self.draws);
        text += &format!("share    {}\n", percent(&self.rating));
        text +=
            &format!("elo      {:+.0} (95% interval {low:+.0} to {high:+.0})\n", self.rating.elo);
        for (seat, &wins) in self.seats.iter().zip(&self.seat_wins) {
            text += &format!(
                "seat     {seat} won {}\n",
                percent(&Rating::new(wins.into(), self.games.len() as u32))
            );
        }
        if let Some(SprtReport { llr, bounds: [low, high], accepted, .. }) = self.sprt {
            let verdict =
                accepted.map_or("no verdict yet".into(), |elo| format!("{elo:+} Elo is accepted"));
            text += &format!("sprt     {verdict} (LLR {llr:.2}, bounds {low:.2} and {high:.2})\n");
        }
        text + &format!("seed     {}", self.seed)
    }
}

/// Who is ahead after a move, and by how much.
fn standing(judged: &Judged) -> String {
    match (judged.winner_after, judged.margin_after, judged.estimate_after) {
        (Some(winner), Some(margin), _) => format!("{winner} wins by {margin}"),
        (Some(winner), None, _) => format!("{winner} wins"),
        (None, _, Some(chance)) => format!("Left {:.0}%", (100.0 * chance).clamp(1.0, 99.0)),
        (None, _, None) => String::new(),
    }
}

/// What was wrong with a move, and whether it split the board.
fn remarks(judged: &Judged) -> String {
    let mistake = judged.better.as_ref().map(|better| match judged.threw_away_win {
        true => format!("?? threw away a proved win; {better} wins"),
        false => format!("?  {better} looks better"),
    });
    let loss = judged
        .margin_loss
        .as_ref()
        .map(|loss| format!("?! costs {}; {} is best", loss.amount, loss.better));
    let split = judged.splits.then(|| format!("splits the board into {} regions", judged.regions));
    [mistake, loss, split].into_iter().flatten().collect::<Vec<String>>().join("; ")
}

/// The sentence about the move that decided the game, if one did.
fn decision(analysis: &Analysis) -> Option<String> {
    let Judged { number, player, mv, threw_away_win, .. } =
        analysis.moves.get(analysis.turned_at? - 1)?;
    Some(match (analysis.lost_at, threw_away_win) {
        (Some(_), true) => {
            format!("{player} lost the game at move {number}, {mv}, which threw away a proved win.")
        }
        (Some(_), false) => format!("By estimate, {player} lost the game at move {number}, {mv}."),
        (None, _) => format!("The game turned at move {number}, {player}'s {mv}."),
    })
}

/// The sentences about what is proved.
fn proofs(analysis: &Analysis) -> String {
    let Some((first, winner)) = analysis.proved_from.zip(analysis.winner) else {
        return "The last position is not proved in the time given.".into();
    };
    // A row shows the position after its move, so the first proved row is the one before `first`.
    let from = if first == 1 { "the start".into() } else { format!("move {} on", first - 1) };
    let thrown = analysis.moves.iter().filter(|judged| judged.threw_away_win).count();
    format!(
        "The result is proved from {from}. {thrown} move(s) threw away a proved win. \
         {winner} wins the last position."
    )
}

impl Show for Analysis {
    fn line(&self) -> String {
        let row = |judged: &Judged| {
            let Judged { number, player, mv, .. } = judged;
            let standing = standing(judged);
            let row =
                format!("{number:>3}. {player:<5} {mv:<12} {standing:<16} {}", remarks(judged));
            row.trim_end().to_owned()
        };
        let mut lines: Vec<String> = self.moves.iter().map(row).collect();
        if self.moves.iter().any(|judged| judged.estimate_after.is_some()) {
            lines.push("A percentage is an estimate of the chance to win, after the move.".into());
        }
        if self.moves.iter().any(|judged| judged.margin_after.is_some()) {
            lines
                .push("A player who wins by N could give away N spare moves and still win.".into());
        }
        lines.extend(decision(self));
        lines.push(proofs(self));
        lines.join("\n")
    }
}
