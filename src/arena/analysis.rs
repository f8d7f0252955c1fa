//! Where a game was decided, and where a proved win was thrown away.

use std::time::Duration;

use serde::Serialize;

use super::Record;
use crate::ai::amazons::is_plausible;
use crate::budget::Budget;
use crate::error::Limit;
use crate::exact::Solver;
use crate::rules::Playable;
use crate::rules::amazons::State;
use crate::value::Player;

/// What [`analyse`] finds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// In order.
    pub moves: Vec<Judged>,
    /// The first move before which, as before all later ones, the result is proved.
    pub proved_from: Option<usize>,
    /// Who wins the last position under perfect play.
    pub winner: Option<Player>,
}

/// One move of an [`Analysis`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// From 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// As a record has it.
    #[serde(rename = "move")]
    pub mv: String,
    /// Who wins under perfect play, before the move.
    pub winner: Option<Player>,
    /// Whether the mover had a proved win, and has a proved loss after it.
    pub threw_away_win: bool,
    /// A move that would have kept the win that was thrown away.
    pub better: Option<String>,
}

/// Works back from the end, where proofs are short and serve the longer ones, giving each position
/// `time`. It stops after two in a row are not proved.
///
/// ```
/// use std::time::Duration;
/// use upstar::{Budget, api::{Record, analyse}};
///
/// let record = Record::read_amazons("start: x..o\nfirst: left\na1-b1/a1")?;
/// assert!(analyse(&record, Duration::from_secs(1), &Budget::default())?.moves[0].threw_away_win);
/// # Ok::<(), upstar::Error>(())
/// ```
///
/// # Errors
/// The end of the budget. A position that is not proved in its time is only left open.
pub fn analyse(record: &Record<State>, time: Duration, budget: &Budget) -> Result<Analysis, Limit> {
    let states = record.states();
    let mut solver = Solver::new();
    let mut proofs: Vec<Option<(Player, Option<String>)>> = vec![None; states.len()];
    let mut failures = 0;
    for (state, proof) in states.iter().zip(&mut proofs).rev() {
        if failures == 2 || !is_plausible(&state.position) {
            break;
        }
        let verdict = solver.solve(&state.position, state.player, &budget.clone().with_time(time));
        budget.check()?;
        failures = if verdict.is_ok() { 0 } else { failures + 1 };
        *proof = verdict.ok().map(|verdict| {
            let mv = verdict.option.and_then(|after| state.position.move_to(&after, state.player));
            (
                if verdict.wins { state.player } else { !state.player },
                mv.map(|mv| state.write_move(mv)),
            )
        });
    }
    let winner = |i: usize| proofs[i].as_ref().map(|proof| proof.0);
    let judge = |(i, mv): (usize, String)| {
        let player = states[i].player;
        let threw_away_win = winner(i) == Some(player) && winner(i + 1) == Some(!player);
        let better = proofs[i].clone().filter(|_| threw_away_win).and_then(|proof| proof.1);
        Judged { number: i + 1, player, mv, winner: winner(i), threw_away_win, better }
    };
    let unproved = proofs.iter().rposition(Option::is_none).map_or(0, |i| i + 1);
    Ok(Analysis {
        moves: record.written_moves().into_iter().enumerate().map(judge).collect(),
        proved_from: (unproved < states.len()).then_some(unproved + 1),
        winner: winner(states.len() - 1),
    })
}
