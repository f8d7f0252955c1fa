//! Reads an expression as the user wrote it, without simplifying its braces and sums.

use upstar_values::budget::{Budget, Meter};
use upstar_values::error::Error;
use upstar_values::short::notation::Literal;
use upstar_values::short::{Player, Value};

use super::evaluator::Evaluator;
use super::functions::player;
use super::sums::{MAX_PARTS, factors};
use super::tree::{Expression, Id, Operation};
use super::{Calculator, plain, syntax};
use crate::research::explain::{Question, Shape, Written};

/// The deepest nesting of braces and sums that can be explained.
const MAX_DEPTH: usize = 100;

impl Calculator {
    /// Returns the game in the last statement of `line` as it is written, the question that is asked
    /// about it, and any warnings about the line. No variable is changed.
    pub(crate) fn written(
        &mut self,
        line: &str,
        budget: &Budget,
    ) -> Result<(Written, Question, Vec<String>), Error> {
        let line = plain(line)?;
        let variables = &self.variables;
        let is_variable = |name: &str| variables.contains_key(name);
        let tree = syntax::parse(&line, &is_variable, &mut Meter::new(budget))?;
        let (last, earlier) =
            tree.statements.split_last().ok_or_else(|| Error::input("expected a game"))?;
        let (written, question) = self.workspace.job(budget, |workspace| {
            let mut evaluator = Evaluator::new(&tree, workspace, variables);
            for statement in earlier {
                let term = evaluator.term(statement.expression)?;
                evaluator.assigned.extend(statement.target.map(|name| (name, term)));
            }
            evaluator.as_question(last.expression, budget)
        })?;
        Ok((written, question, tree.notes))
    }
}

/// The first game minus the second, as one sum.
fn difference([first, second]: &[Written; 2], budget: &Budget) -> Result<Written, Error> {
    if matches!(second.shape, Shape::Canonical) && second.value == Value::from(0) {
        return Ok(first.clone());
    }
    let mut parts = Vec::new();
    for game in [first.clone(), second.negative(budget)?] {
        match game.shape {
            Shape::Sum(inner) => parts.extend(inner),
            _ => parts.push(game),
        }
    }
    Ok(Written { value: first.value.try_sub(&second.value, budget)?, shape: Shape::Sum(parts) })
}

impl Evaluator<'_, '_> {
    /// The game that the expression `id` asks about, and the question.
    fn as_question(&mut self, id: Id, budget: &Budget) -> Result<(Written, Question), Error> {
        let tree = self.tree;
        // The first argument has no expression of its own if it comes from a chain of methods.
        let (function, first, others) = match &tree.nodes[id.0].expression {
            Expression::Call(function, arguments) if !arguments.is_empty() => {
                (function, Some(arguments[0]), &arguments[1..])
            }
            Expression::Chain(first, links) => match links.last().map(|link| &link.operation) {
                Some(Operation::Method(function, others)) => {
                    (function, (links.len() == 1).then_some(*first), &others[..])
                }
                Some(&Operation::Compare(orders, second)) if links.len() == 1 => {
                    let games = [
                        self.as_written(*first, 0, 1, budget)?,
                        self.as_written(second, 0, 1, budget)?,
                    ];
                    let difference = difference(&games, budget)?;
                    return Ok((difference, Question::Comparison(orders, Box::new(games))));
                }
                _ => return Ok((self.as_written(id, 0, 1, budget)?, Question::Value)),
            },
            _ => return Ok((self.as_written(id, 0, 1, budget)?, Question::Value)),
        };
        let question = match (function.name(), others) {
            ("outcome", []) => Question::Outcome,
            ("temperature", []) => Question::Temperature,
            ("mean", []) => Question::Mean,
            ("birthday", []) => Question::Birthday,
            ("left_stop", []) => Question::Stop(Player::Left),
            ("right_stop", []) => Question::Stop(Player::Right),
            ("stop", &[side]) => Question::Stop(player(&self.term(side)?)?),
            _ => return Ok((self.as_written(id, 0, 1, budget)?, Question::Value)),
        };
        if let Some(first) = first {
            return Ok((self.as_written(first, 0, 1, budget)?, question));
        }
        self.term(id)?;
        let game =
            self.subject.ok_or_else(|| Error::input("only a short game can be explained"))?;
        Ok((Written::canonical(self.workspace.algebra().forms.export(game)), question))
    }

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
