//! Evaluates an expression to a position in which sums, differences and multiples keep their parts.

use upstar_games::AnyPosition;
use upstar_values::budget::Metered;
use upstar_values::error::Error;
use upstar_values::short::Player;

use super::evaluator::Evaluator;
use super::tree::{Expression, Id, Link, Operation};
use crate::api::positions::parts_of;

/// A sum with more parts than this is replaced by its value, because each move copies all parts.
pub(super) const MAX_PARTS: usize = 1000;

/// The sign and the operand of each link, if all of them add or subtract.
fn addends(links: &[Link<'_>]) -> Option<Vec<(Player, Id)>> {
    let addend = |link: &Link<'_>| match link.operation {
        Operation::Add(sign, id) => Some((sign, id)),
        _ => None,
    };
    links.iter().map(addend).collect()
}

/// The factors of a product, if the expression is one.
pub(super) fn factors(expression: &Expression<'_>) -> Option<Vec<Id>> {
    let Expression::Chain(first, links) = expression else { return None };
    let factor = |link: &Link<'_>| match link.operation {
        Operation::Times(id) => Some(id),
        _ => None,
    };
    [Some(*first)].into_iter().chain(links.iter().map(factor)).collect()
}

impl Evaluator<'_, '_> {
    /// Runs the statements, and returns the last one as a position.
    pub(super) fn run_as_position(&mut self) -> Result<AnyPosition, Error> {
        let tree = self.tree;
        if let Some((last, earlier)) = tree.statements.split_last()
            && last.target.is_none()
        {
            self.run_statements(earlier)?;
            let mut parts = Vec::new();
            match self.add_parts(last.expression, Player::Left, &mut parts) {
                Ok(()) if parts.len() == 1 => return Ok(parts.remove(0)),
                Ok(()) if parts.len() <= MAX_PARTS => return Ok(AnyPosition::sum(parts)),
                // A term that cannot be played may still be part of a sum that has a value. If not,
                // the evaluation below reports the error with its column.
                Ok(()) | Err(Error::Input(_)) => self.assigned.clear(),
                Err(error) => return Err(error),
            }
        }
        self.run()?.position(self.workspace)
    }

    /// The sum of the parts, if each of them is an integer.
    fn integer(&mut self, parts: &[AnyPosition]) -> Option<i64> {
        parts.iter().try_fold(0_i64, |sum, part| {
            sum.checked_add(self.workspace.algebra().import(part.as_value()?).ok()?.as_integer()?)
        })
    }

    /// If the expression `id` multiplies one short game by integers, the sum of the copies. It is
    /// `None` if there would be no parts, or more than `MAX_PARTS`.
    fn multiple(&mut self, id: Id) -> Result<Option<AnyPosition>, Error> {
        let Some(factors) = factors(&self.tree.nodes[id.0].expression) else { return Ok(None) };
        let mut count = 1_i64;
        let mut games = Vec::new();
        for factor in factors {
            let mut parts = Vec::new();
            self.descend(|this| this.add_parts(factor, Player::Left, &mut parts))?;
            // Such a list is incomplete.
            if parts.len() > MAX_PARTS {
                return Ok(None);
            }
            match self.integer(&parts) {
                Some(integer) => count = count.saturating_mul(integer),
                None => games.push(parts),
            }
        }
        let [parts] = &games[..] else { return Ok(None) };
        let total = count.unsigned_abs().saturating_mul(parts.len() as u64);
        if !(1..=MAX_PARTS as u64).contains(&total) || parts.iter().any(AnyPosition::is_loopy) {
            return Ok(None);
        }
        let sum = AnyPosition::sum(parts.iter().cycle().take(total as usize).cloned());
        Ok(Some(if count < 0 { sum.negative() } else { sum }))
    }

    /// Appends the parts of the expression `id`. They are negated if `sign` is Right.
    fn add_parts(
        &mut self,
        id: Id,
        sign: Player,
        parts: &mut Vec<AnyPosition>,
    ) -> Result<(), Error> {
        let tree = self.tree;
        let terms = match &tree.nodes[id.0].expression {
            Expression::Negative(inner) => Some(vec![(Player::Right, *inner)]),
            Expression::Chain(first, links) => {
                addends(links).map(|others| [vec![(Player::Left, *first)], others].concat())
            }
            _ => None,
        };
        let Some(terms) = terms else {
            let position = match self.multiple(id)? {
                Some(copies) => copies,
                None => self.term(id)?.position(self.workspace)?,
            };
            let position = if sign == Player::Left { position } else { position.negative() };
            parts.extend(parts_of(&position));
            return Ok(());
        };
        for (own_sign, id) in terms {
            if parts.len() > MAX_PARTS {
                break;
            }
            let sign = if own_sign == Player::Left { sign } else { !sign };
            self.descend(|this| this.add_parts(id, sign, parts))?;
        }
        Ok(())
    }
}
