//! All the moves that win.

use serde::Serialize;
use upstar_games::Ruleset;
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit, limited};
use upstar_values::short::Player;

use super::Convention;
use crate::api::positions::MoveName;
use crate::api::theory::PlayResult;
use crate::api::{AnyPosition, Engine};

/// The moves that are proved to win.
///
/// ```
/// use upstar::api::{Builtin, Engine};
/// use upstar::{Budget, Player};
///
/// let heaps = "nim".parse::<Builtin>()?.read("3 5 7")?.board;
/// let winning = Engine::new().winning_moves(&heaps, Player::Left, &Budget::default())?;
/// assert!(winning.complete && winning.moves.len() == 3);
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WinningMoves {
    /// Whether the player wins, if that is proved.
    pub wins: Option<bool>,
    /// The winning moves.
    pub moves: Vec<MoveName>,
    /// The position after each of `moves`.
    #[serde(skip)]
    pub options: Vec<AnyPosition>,
    /// Whether all other moves are proved to lose.
    pub complete: bool,
    /// The limit that left the list incomplete, if any.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

impl Engine {
    /// Lists the winning moves of `player` in normal play, as far as the budget allows them to be
    /// proved.
    pub fn winning_moves(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Result<WinningMoves, Error> {
        let first = limited(self.force(position, player, Convention::Normal, budget))?;
        let mut limit = first.as_ref().err().copied();
        let mut found = Vec::new();
        if let Some(known) = first
            .as_ref()
            .ok()
            .filter(|first| first.0 == PlayResult::Win)
            .and_then(|first| first.1.as_ref())
        {
            found.extend(position.name_of(known, player).map(|name| (name, known.clone())));
            let first_name = found.first().map(|(name, _)| name.clone());
            let listed = limited(position.moves(player, budget))?
                .inspect_err(|&reached| limit = Some(reached));
            for (name, after) in listed.into_iter().flatten() {
                // Several moves may lead to the same position, and each of them is listed.
                if after == *known {
                    found.extend((first_name.as_ref() != Some(&name)).then_some((name, after)));
                    continue;
                }
                let reply = budget
                    .check()
                    .map_err(Error::from)
                    .and_then(|()| self.force(&after, !player, Convention::Normal, budget));
                match limited(reply)? {
                    Ok(reply) => {
                        found.extend((reply.0 == PlayResult::Loss).then_some((name, after)))
                    }
                    Err(reached) => limit = Some(reached),
                }
            }
        }
        let (moves, options) = found.into_iter().unzip();
        Ok(WinningMoves {
            wins: first.ok().map(|first| first.0 == PlayResult::Win),
            moves,
            options,
            complete: limit.is_none(),
            limit,
        })
    }
}
