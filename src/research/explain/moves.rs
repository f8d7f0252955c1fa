//! Finds the moves of a game as it was given. Its canonical form may have other options.

use upstar_games::{AnyPosition, Ruleset};
use upstar_values::error::Error;
use upstar_values::short::{Player, Value};

use super::nim::{nim_heaps, nimber};
use super::{MAX_OPTIONS, Positions, Shape, Working, Written, is_as_good, limited};

pub(super) struct Move {
    /// The move in words, such as "moving to 2".
    action: String,
    /// The label of the part in which the move is made, if the game is a sum.
    pub(super) part: Option<String>,
    /// The value of the game after the move.
    pub(super) value: Value,
}

impl Move {
    pub(super) fn words(&self) -> String {
        match &self.part {
            Some(part) => format!("{} in {part}", self.action),
            None => self.action.clone(),
        }
    }
}

#[derive(Default)]
pub(super) struct Moves {
    pub(super) list: Vec<Move>,
    /// Whether moves were left out because there are too many.
    pub(super) is_cut: bool,
}

pub(super) fn has_move(game: &Written, player: Player) -> bool {
    match &game.shape {
        Shape::Canonical => game.value.options(player).next().is_some(),
        Shape::Braces(sides) => !sides[player as usize].is_empty(),
        Shape::Sum(parts) => parts.iter().any(|part| has_move(part, player)),
        Shape::Position(position) => position.any_option(player, |_| true),
    }
}

fn has_too_many_moves(position: &AnyPosition, player: Player) -> bool {
    let mut count = 0;
    position.any_option(player, |_| {
        count += 1;
        count > MAX_OPTIONS
    })
}

impl Working<'_> {
    pub(super) fn move_to(&self, value: Value) -> Result<Move, Error> {
        Ok(Move { action: format!("moving to {}", self.writer.inline(&value)?), part: None, value })
    }

    /// The moves of `player`. If `nim_sum` is given, the only move listed in a Nim heap is the one
    /// that cancels this sum, so a heap may have any size.
    pub(super) fn moves(
        &self,
        game: &Written,
        player: Player,
        nim_sum: Option<u64>,
        positions: &mut dyn Positions,
    ) -> Result<Moves, Error> {
        let mut moves = Moves::default();
        if let Some((sum, heaps)) = nim_sum.zip(nim_heaps(game)) {
            let own = game.value.root.as_nimber().unwrap_or_default();
            for (number, heap) in heaps.iter().enumerate().filter(|&(_, heap)| heap ^ sum < *heap) {
                let action = format!("reducing heap {number} from {heap} to {}", heap ^ sum);
                moves.list.push(Move { action, part: None, value: nimber(own ^ sum)? });
            }
            return Ok(moves);
        }
        match &game.shape {
            Shape::Canonical => match nim_sum.zip(game.value.root.as_nimber()) {
                Some((sum, size)) if size ^ sum < size => {
                    moves.list.push(self.move_to(nimber(size ^ sum)?)?);
                }
                Some(_) => {}
                None => {
                    for option in limited(game.value.options(player))? {
                        moves.list.push(self.move_to(option)?);
                    }
                }
            },
            Shape::Braces(sides) => {
                for option in &sides[player as usize] {
                    moves.list.push(self.move_to(option.value.clone())?);
                }
            }
            Shape::Sum(parts) => {
                for (number, part) in (1..).zip(parts) {
                    let rest = game.value.try_sub(&part.value, self.budget)?;
                    let inner = self.moves(part, player, nim_sum, positions)?;
                    moves.is_cut |= inner.is_cut;
                    for Move { action, part, value } in inner.list {
                        let path = part.map_or(String::new(), |path| format!(".{path}"));
                        let value = value.try_add(&rest, self.budget)?;
                        let part = Some(format!("P{number}{path}"));
                        moves.list.push(Move { action, part, value });
                    }
                }
            }
            Shape::Position(position) if has_too_many_moves(position, player) => {
                // Try only the move that the ruleset ranks first.
                moves.is_cut = true;
                let mut first = None;
                position.any_ranked_option(player, |after| first.replace(after).is_none());
                if let Some(after) = first {
                    let text = self.writer.math(&self.writer.position(&after)?);
                    let action = format!("moving to {text}");
                    moves.list.push(Move { action, part: None, value: positions.value(&after)? });
                }
            }
            Shape::Position(_) => {
                for option in self.options(game, player, positions)? {
                    let action = format!("moving to {}", option.words);
                    moves.list.push(Move { action, part: None, value: option.game.value });
                }
            }
        }
        Ok(moves)
    }

    /// The best of `moves`: a winning move if there is one, and then one with the best stop. No
    /// other move is better in every sum.
    pub(super) fn best<'m>(
        &self,
        player: Player,
        moves: &'m [Move],
    ) -> Result<Option<&'m Move>, Error> {
        let rank = |candidate: &Move| {
            let stop = player.orient(candidate.value.stop(!player));
            (super::question::wins(player, &candidate.value), stop)
        };
        let Some(mut best) = moves.first() else { return Ok(None) };
        for other in &moves[1..] {
            let dominates = other.value != best.value
                && is_as_good(player, &other.value, &best.value, self.budget)?;
            if dominates || rank(other) > rank(best) {
                best = other;
            }
        }
        Ok(Some(best))
    }
}
