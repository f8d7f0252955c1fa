//! Perfect play, from the values of the parts.

use super::Evaluator;
use super::evaluator::{check_reach, parts};
use super::wins::any_option;
use crate::error::Limit;
use crate::rules::Ruleset;
use crate::value::{Cut, Dyadic, Game, Options, Outcome, Player, SumSearch};

/// A perfect move, and what it comes to.
#[derive(Clone, Debug)]
pub(crate) struct Verdict<P> {
    pub(crate) wins: bool,
    /// The position after the move, if there is a move.
    pub(crate) option: Option<P>,
}

/// The best move so far, with the cut that it leaves to the opponent, as the opponent sees it.
struct Best<P> {
    cut: Cut,
    /// The part in which the move is made, and what becomes of that part.
    change: Option<(usize, P)>,
}

impl Evaluator {
    /// The outcome, without the canonical form of the sum.
    pub(crate) fn outcome<P: Ruleset>(&mut self, position: &P) -> Result<Outcome, Limit> {
        check_reach(position)?;
        let terms = self.terms(position)?;
        let mut search = SumSearch::new(&mut self.store);
        Ok(Outcome::from_wins([
            search.wins_first(&terms, Player::Left)?,
            search.wins_first(&terms, Player::Right)?,
        ]))
    }

    /// The move with the best stop, which wins if any does.
    pub(crate) fn best_by_values<P: Ruleset>(
        &mut self,
        position: &P,
        player: Player,
    ) -> Result<Verdict<P>, Limit> {
        check_reach(position)?;
        let (parts, terms) = (parts(position), self.terms(position)?);
        let mut order: Vec<(Dyadic, usize)> = Vec::new();
        for (i, &term) in terms.iter().enumerate() {
            order.push((-self.store.mast(term)?.1, i));
        }
        order.sort_unstable();

        let mut best = Best { cut: Cut::TOP, change: None };
        for (_, i) in order {
            let mut others = terms.clone();
            others.swap_remove(i);
            self.improve(&mut best, (i, &parts[i]), &others, player)?;
        }
        let option = best.change.and_then(|(i, after)| {
            let mut wanted = parts.clone();
            wanted.remove(i);
            wanted.extend(super::evaluator::parts(&after));
            position.options(player).into_iter().find(|option| has_parts(option, &wanted))
        });
        Ok(Verdict { wins: !best.cut.favours(Player::Left), option })
    }

    /// Tries the moves in one part, but for those that are no better than one already tried.
    fn improve<P: Ruleset>(
        &mut self,
        best: &mut Best<P>,
        (index, part): (usize, &P),
        others: &[Game],
        player: Player,
    ) -> Result<(), Limit> {
        let filling = match part.owner() {
            Some(owner) if owner == player => Some(self.part_run(part)?.saturating_sub(1)),
            _ => None,
        };
        let mut tried = Options::new();
        any_option(part, player, |option| {
            let mut sum = others.to_vec();
            if let Some(moves) = filling {
                if !self.lasts(&option, moves)? {
                    return Ok(false);
                }
                sum.push(Game::integer(player.orient(moves.into())));
            } else {
                for &value in &tried {
                    if self.is_as_good(&option, value, !player)? {
                        return Ok(false);
                    }
                }
                let value = self.sum_of_parts(&option)?;
                self.store.add_option(&mut tried, player, value)?;
                sum.push(value);
            }
            if let Some(cut) = SumSearch::new(&mut self.store).cut_below(&sum, !player, best.cut)? {
                *best = Best { cut, change: Some((index, option)) };
            }
            Ok(filling.is_some())
        })
        .map(drop)
    }
}

/// Whether `position` splits into just the parts `wanted`, in any order.
fn has_parts<P: Ruleset>(position: &P, wanted: &[P]) -> bool {
    let found = parts(position);
    let count = |all: &[P], part: &P| all.iter().filter(|&other| other == part).count();
    found.len() == wanted.len()
        && found.iter().all(|part| count(&found, part) == count(wanted, part))
}
