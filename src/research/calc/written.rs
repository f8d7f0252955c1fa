//! Reads an expression as the user wrote it, without simplifying its braces and sums.

use upstar_values::budget::{Budget, Meter};
use upstar_values::error::Error;
use upstar_values::short::Player;
use upstar_values::short::notation::Literal;

use super::evaluator::Evaluator;
use super::sums::{MAX_PARTS, factors};
use super::tree::{Expression, Id, Operation};
use super::{Calculator, plain, syntax};
use crate::research::explain::{Shape, Written};

/// The deepest nesting of braces and sums that can be explained.
const MAX_DEPTH: usize = 100;

impl Calculator {
    /// Returns the last statement of `line` as it is written, and any warnings about the line. No
    /// variable is changed.
    pub(crate) fn written(
        &mut self,
        line: &str,
        budget: &Budget,
    ) -> Result<(Written, Vec<String>), Error> {
        let line = plain(line)?;
        let variables = &self.variables;
        let is_variable = |name: &str| variables.contains_key(name);
        let tree = syntax::parse(&line, &is_variable, &mut Meter::new(budget))?;
        let (last, earlier) =
            tree.statements.split_last().ok_or_else(|| Error::input("expected a game"))?;
        let written = self.workspace.job(budget, |workspace| {
            let mut evaluator = Evaluator::new(&tree, workspace, variables);
            for statement in earlier {
                let term = evaluator.term(statement.expression)?;
                evaluator.assigned.extend(statement.target.map(|name| (name, term)));
            }
            evaluator.as_written(last.expression, 0, 1, budget)
        })?;
        Ok((written, tree.notes))
    }
}

impl Evaluator<'_, '_> {
    /// If the expression `id` multiplies one game by integers, their product and that game.
    fn count_and_game(&mut self, id: Id) -> Result<Option<(i64, Id)>, Error> {
        let mut count = 1_i64;
        let mut games = Vec::new();
        for factor in factors(&self.tree.nodes[id.0].expression).unwrap_or_default() {
            match self.term(factor)?.game(self.workspace)?.as_integer() {
                Some(integer) => count = count.saturating_mul(integer),
                None => games.push(factor),
            }
        }
        Ok((games.len() == 1).then(|| (count, games[0])))
    }

    /// `copies` is the number of times that the multiples around `id` repeat it.
    fn as_written(
        &mut self,
        id: Id,
        depth: usize,
        copies: usize,
        budget: &Budget,
    ) -> Result<Written, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::input(format!(
                "an expression can be explained only if it is nested at most {MAX_DEPTH} levels deep"
            )));
        }
        let tree = self.tree;
        let term = self.term(id)?;
        let game = term.game(self.workspace).map_err(|error| match error {
            Error::Input(cause) => {
                Error::input(format!("only a short game can be explained: {cause}"))
            }
            limit => limit,
        })?;
        let value = self.workspace.algebra().forms.export(game);
        if let Some((count, game)) = self.count_and_game(id)?
            && (2..=(MAX_PARTS / copies) as u64).contains(&count.unsigned_abs())
        {
            let number = count.unsigned_abs() as usize;
            let copy = |_| {
                let part = self.as_written(game, depth + 1, copies * number, budget)?;
                if count < 0 { part.negative(budget) } else { Ok(part) }
            };
            let parts = (0..number).map(copy).collect::<Result<_, Error>>()?;
            return Ok(Written { value, shape: Shape::Sum(parts) });
        }
        let mut read = |id: &Id| self.as_written(*id, depth + 1, copies, budget);
        let shape = match &tree.nodes[id.0].expression {
            Expression::Explicit(inside) => return read(inside),
            Expression::Negative(inside) => return read(inside)?.negative(budget),
            Expression::Literal(Literal::Options(left, right)) => {
                let left = left.iter().map(&mut read).collect::<Result<_, _>>()?;
                let right = right.iter().map(&mut read).collect::<Result<_, _>>()?;
                Shape::Braces([left, right])
            }
            Expression::Literal(Literal::Switch(left)) => {
                let left: Vec<Written> = left.iter().map(read).collect::<Result<_, _>>()?;
                let right = Written::negatives(&left, budget)?;
                Shape::Braces([left, right])
            }
            Expression::Chain(first, links)
                if links.iter().all(|link| matches!(link.operation, Operation::Add(..))) =>
            {
                let mut parts = vec![read(first)?];
                for link in links {
                    match &link.operation {
                        Operation::Add(Player::Left, id) => parts.push(read(id)?),
                        Operation::Add(Player::Right, id) => {
                            parts.push(read(id)?.negative(budget)?)
                        }
                        _ => {}
                    }
                }
                Shape::Sum(parts)
            }
            _ => return Ok(Written::of_position(term.position(self.workspace)?, value)),
        };
        Ok(Written { value, shape })
    }
}
