//! Moves: all of them, the one chosen, and whether one is legal.

use serde::Serialize;

use crate::ai::amazons::scopes;
use crate::ai::{Choice, Method, Proved};
use crate::board::Layout;
use crate::error::Error;
use crate::rules::amazons::{Move, Position, State};
use crate::rules::{MoveName, Notated, Playable};
use crate::value::Player;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MovesReport {
    pub(crate) player: Player,
    pub(crate) moves: Vec<ListedMove>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ListedMove {
    #[serde(rename = "move")]
    pub(crate) name: MoveName,
    #[serde(flatten)]
    pub(crate) scopes: Option<Scopes>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Scopes {
    pub(crate) own_scope: u32,
    pub(crate) opponent_scope: u32,
}

impl MovesReport {
    pub(crate) fn with_scopes(position: &Position, player: Player) -> MovesReport {
        let list = |(mv, [own_scope, opponent_scope]): (Move, [u32; 2])| ListedMove {
            name: MoveName::of_squares(mv.squares()),
            scopes: Some(Scopes { own_scope, opponent_scope }),
        };
        MovesReport { player, moves: scopes(position, player).into_iter().map(list).collect() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MoveReport {
    pub(crate) player: Player,
    #[serde(rename = "move")]
    pub(crate) name: Option<MoveName>,
    pub(crate) position: String,
    pub(crate) method: Method,
    pub(crate) proved: Option<Proved>,
    /// The mover's chance to win, as a search estimates it.
    pub(crate) estimate: Option<f64>,
    pub(crate) nodes: u64,
    /// The position after the move, in the spelling that came in.
    #[serde(skip)]
    pub(crate) board: String,
    #[serde(skip)]
    pub(crate) board_only: bool,
}

impl MoveReport {
    /// `after` is the position before, if there is no move.
    pub(super) fn proved<P: Notated>(
        player: Player,
        name: Option<MoveName>,
        after: &P,
        wins: bool,
        layout: &Layout,
    ) -> MoveReport {
        MoveReport {
            player,
            position: after.to_string(),
            board: after.write(layout, if name.is_some() { !player } else { player }),
            name,
            method: Method::Proof,
            proved: Some(Proved::of(wins)),
            estimate: None,
            nodes: 0,
            board_only: false,
        }
    }

    pub(crate) fn of_choice(
        state: &State,
        choice: Option<Choice<Move>>,
        layout: &Layout,
    ) -> Result<MoveReport, Error> {
        let Some(Choice { mv, method, proved, estimate, nodes }) = choice else {
            return Ok(MoveReport::proved(state.player, None, &state.position, false, layout));
        };
        let name = Some(MoveName::of_squares(mv.squares()));
        let played =
            MoveReport::proved(state.player, name, &state.after(mv)?.position, false, layout);
        Ok(MoveReport {
            method,
            proved,
            estimate: estimate.filter(|_| proved.is_none()),
            nodes,
            ..played
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Validity {
    pub(crate) valid: bool,
    pub(crate) reason: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Perft {
    pub(crate) nodes: u64,
}
