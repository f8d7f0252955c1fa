//! The classroom's two scope rules.

use rand::seq::IndexedRandom;

use crate::ai::{Choice, Method, Rng, Strategy, seeded};
use crate::board::Word;
use crate::budget::Budget;
use crate::error::Error;
use crate::rules::amazons::{Board, Move, Position, State};
use crate::value::Player;

/// Every move in order, with the mover's scope and the opponent's after it.
pub(crate) fn scopes(position: &Position, player: Player) -> Vec<(Move, [u32; 2])> {
    fn on<W: Word>(board: &Board<W>, player: Player) -> Vec<(Move, [u32; 2])> {
        let mut moves = Vec::new();
        board.each_step(player, |from, to, moved, arrows| {
            moves.extend(arrows.members().map(|arrow| {
                let mv = board.name([from, to, arrow].map(|square| square.first() as u16));
                (mv, [player, !player].map(|side| moved.shot(arrow).scope(side)))
            }));
        });
        moves
    }
    position.standard().map_or_else(|| on(&position.inner(), player), |board| on(&board, player))
}

/// Whose scope is looked at first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    Own,
    Opponent,
}

pub(super) struct ScopeRule(Priority, Rng);

impl ScopeRule {
    pub(super) fn new(priority: Priority, seed: u64) -> ScopeRule {
        ScopeRule(priority, seeded(seed))
    }
}

impl Strategy<State> for ScopeRule {
    fn choose(&mut self, state: &State, _: &Budget) -> Result<Option<Choice<Move>>, Error> {
        let method = if self.0 == Priority::Own { Method::MaxMin } else { Method::MinMax };
        let merit = |[own, other]: [u32; 2]| match self.0 {
            Priority::Own => [own, u32::MAX - other],
            Priority::Opponent => [u32::MAX - other, own],
        };
        let mut moves = scopes(&state.position, state.player);
        let best = moves.iter().map(|&(_, scopes)| merit(scopes)).max();
        moves.retain(|&(_, scopes)| Some(merit(scopes)) == best);
        Ok(moves.choose(&mut self.1).map(|&(mv, _)| Choice::new(mv, method)))
    }
}
