//! Asks a player for a move, and describes the failure if it gives no legal one.

use serde::{Deserialize, Serialize};
use upstar_games::Ending;
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit};

use crate::TurnState;
use crate::ai::{Choice, Strategy};

/// Why a player lost a game by failing to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// What went wrong.
    pub reason: String,
    /// The position in which the player had to move.
    pub position: String,
    /// The end of the program's standard error. Control characters other than line ends are
    /// escaped, so the text is safe to print.
    pub stderr: String,
}

impl Forfeit {
    /// Asks `player` for a move, and returns either a legal move or the player's forfeit.
    ///
    /// # Errors
    /// [`Error::Limit`] if the work was cancelled, which is not the player's fault.
    pub fn unless_it_moves<S: TurnState>(
        player: &mut dyn Strategy<S>,
        state: &S,
        budget: &Budget,
    ) -> Result<Result<Choice<S::Move>, Forfeit>, Error> {
        let reason = match player.choose(state, budget) {
            Ok(Some(choice)) => match state.after(choice.mv) {
                Ok(_) => return Ok(Ok(choice)),
                Err(why) => format!("its move {} is illegal: {why}", choice.mv),
            },
            Ok(None) => "it gave no move".into(),
            Err(Error::Limit(Limit::Cancelled)) => return Err(Limit::Cancelled.into()),
            Err(error) => error.to_string(),
        };
        let stderr: Vec<String> = player.error_output().lines().map(printable).collect();
        Ok(Err(Forfeit {
            reason: printable(&reason),
            position: state.position_text(),
            stderr: stderr.join("\n"),
        }))
    }

    /// The end of a game that the player to move in `state` forfeits.
    pub fn ending<S: TurnState>(&self, state: &S) -> Ending {
        let seat = state.seat_to_move();
        let reason = format!("{} forfeits: {}", S::seat_name(seat), self.reason);
        Ending::new(Some((seat + 1) % state.seats()), reason)
    }
}

/// Escapes the characters that could control a terminal or reverse the direction of the text.
fn printable(line: &str) -> String {
    let shown = |symbol: char| match symbol {
        '\t' => "    ".to_owned(),
        '\\' | '\'' | '"' => symbol.to_string(),
        _ => symbol.escape_debug().to_string(),
    };
    line.chars().map(shown).collect()
}
