//! Evaluating a tree.

use std::cmp::Ordering::Equal;
use std::collections::BTreeMap;

use super::forms::Compound;
use super::object::{Object, Term, number};
use super::tree::{Expression, Id, Operation, Tree};
use crate::budget::{Meter, Metered};
use crate::error::Error;
use crate::exact::Workspace;
use crate::value::{Game, Value};

/// Variables hold values of their own, so they outlive the store.
pub(super) type Variables = BTreeMap<String, Term<Value>>;

pub(super) struct Machine<'a, 't> {
    pub(super) tree: &'a Tree<'t>,
    pub(super) workspace: &'a mut Workspace,
    pub(super) variables: &'a Variables,
    /// By the statements so far.
    pub(super) assigned: BTreeMap<&'t str, Term>,
}

impl Metered for Machine<'_, '_> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.workspace.store.meter
    }
}

impl Machine<'_, '_> {
    /// Runs the statements, and gives what the last comes to.
    pub(super) fn run(&mut self) -> Result<Term, Error> {
        let mut last = Game::ZERO.into();
        for statement in &self.tree.statements {
            last = self.term(statement.expression)?;
            self.assigned.extend(statement.target.map(|name| (name, last.clone())));
        }
        Ok(last)
    }

    fn game(&mut self, id: Id) -> Result<Game, Error> {
        let term = self.term(id)?;
        term.game(self.workspace).map_err(|error| self.tree.nodes[id.0].place.place(error))
    }

    fn terms(&mut self, first: Option<Term>, others: &[Id]) -> Result<Vec<Term>, Error> {
        first.into_iter().map(Ok).chain(others.iter().map(|&id| self.term(id))).collect()
    }

    fn term(&mut self, id: Id) -> Result<Term, Error> {
        let node = &self.tree.nodes[id.0];
        self.descend(|this| match node.expression {
            Expression::Literal(ref literal) => {
                let literal = literal.try_map(|&id| this.game(id))?;
                Ok(this.workspace.store.literal(literal)?.into())
            }
            Expression::Truth(truth) => Ok(Object::Truth(truth).into()),
            Expression::Text(text) => Ok(Object::Text(text.to_owned()).into()),
            Expression::Variable(name) => match this.assigned.get(name) {
                Some(term) => Ok(term.clone()),
                None => this.variables[name].import(&mut this.workspace.store),
            },
            Expression::Negative(id) => {
                let term = this.term(id)?;
                Compound::negative(&term, this.workspace).map_err(|error| node.place.place(error))
            }
            Expression::Not(id) => {
                let truth = this.term(id)?.truth().map_err(|error| node.place.place(error))?;
                Ok(Object::Truth(!truth).into())
            }
            Expression::Call(function, ref arguments) => {
                let arguments = this.terms(None, arguments)?;
                function.call(&arguments, this.workspace).map_err(|error| node.place.place(error))
            }
            Expression::Chain(first, ref steps) => {
                let mut total = this.term(first)?;
                for step in steps {
                    let operands = match step.operation {
                        Operation::Connect { decisive, operand } => {
                            if total.truth().map_err(|error| node.place.place(error))? == decisive {
                                break;
                            }
                            this.terms(Some(total), &[operand])
                        }
                        Operation::Method(_, ref others) => this.terms(Some(total), others),
                        Operation::Compare(_, id)
                        | Operation::Add(_, id)
                        | Operation::Times(id)
                        | Operation::Over(id) => this.terms(Some(total), &[id]),
                    }?;
                    total = apply(&step.operation, &operands, this.workspace)
                        .map_err(|error| step.place.place(error))?;
                }
                Ok(total)
            }
        })
    }
}

fn apply(
    operation: &Operation,
    operands: &[Term],
    workspace: &mut Workspace,
) -> Result<Term, Error> {
    let mut games = || Ok::<_, Error>((operands[0].game(workspace)?, operands[1].game(workspace)?));
    Ok(match *operation {
        Operation::Method(function, _) => function.call(operands, workspace)?,
        Operation::Connect { .. } => Object::Truth(operands[1].truth()?).into(),
        Operation::Compare(orders, _) => {
            let is_equality = orders == [Some(Equal)] || orders.len() == 3;
            let order = match (operands[0].object(workspace)?, operands[1].object(workspace)?) {
                (Object::Game(g), right) => workspace.store.compare(g, right.game()?)?,
                (left, right)
                    if is_equality
                        && std::mem::discriminant(&left) == std::mem::discriminant(&right) =>
                {
                    (left == right).then_some(Equal)
                }
                (left, _) => return Err(left.unwanted("a game")),
            };
            Object::Truth(orders.contains(&order)).into()
        }
        Operation::Add(side, _) => {
            let (g, h) = games()?;
            workspace.store.add_for(side, g, h)?.into()
        }
        Operation::Over(_) => {
            let (g, h) = games()?;
            Game::number(number(g)?.over(number(h)?)?).into()
        }
        Operation::Times(_) => {
            let (g, h) = games()?;
            if g.as_integer().or(h.as_integer()).is_none()
                && g.as_number().and(h.as_number()).is_none()
            {
                return Err(Error::input("a multiple needs an integer; see also norton_product"));
            }
            workspace.store.conway_product(g, h)?.into()
        }
    })
}
