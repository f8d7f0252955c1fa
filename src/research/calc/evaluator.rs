//! The evaluator, which computes the result of a syntax tree.

use std::cmp::Ordering::{self, Equal};
use std::collections::BTreeMap;

use upstar_games::{AnyPosition, Ruleset};
use upstar_solver::Workspace;
use upstar_values::budget::{Meter, Metered};
use upstar_values::error::Error;
use upstar_values::loopy::LoopyValue;
use upstar_values::short::notation::Literal;
use upstar_values::short::{Form, Game, Player, Value};

use super::braces::{OpenGraph, Slot};
use super::forms::Compound;
use super::functions::Function;
use super::object::{Object, Term, number};
use super::tree::{Expression, Id, Operation, Statement, Tree};
use super::{loopy, misere, numbers};

/// The largest multiple of a position that keeps its moves. A larger multiple keeps only its value.
const MAX_COPIES: i64 = 100;

/// The variables, by name. They hold self-contained values, which stay valid when the workspace's
/// store is cleared.
pub(super) type Variables = BTreeMap<String, Term<Value>>;

/// The state of the evaluation of one line.
pub(super) struct Evaluator<'a, 't> {
    pub(super) tree: &'a Tree<'t>,
    pub(super) workspace: &'a mut Workspace,
    pub(super) variables: &'a Variables,
    /// The variables that this line has assigned so far.
    pub(super) assigned: BTreeMap<&'t str, Term>,
    pub(super) open: OpenGraph<'t>,
    /// If the last result describes a game, as a temperature does, this is that game.
    pub(super) subject: Option<Game>,
}

impl Metered for Evaluator<'_, '_> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.workspace.meter
    }
}

impl<'a, 't> Evaluator<'a, 't> {
    pub(super) fn new(
        tree: &'a Tree<'t>,
        workspace: &'a mut Workspace,
        variables: &'a Variables,
    ) -> Self {
        Evaluator {
            tree,
            workspace,
            variables,
            assigned: BTreeMap::new(),
            open: OpenGraph::default(),
            subject: None,
        }
    }

    /// Runs the statements, and returns the result of the last one.
    pub(super) fn run(&mut self) -> Result<Term, Error> {
        self.run_statements(&self.tree.statements)
    }

    pub(super) fn run_statements(&mut self, statements: &[Statement<'t>]) -> Result<Term, Error> {
        let mut last = Game::ZERO.into();
        for statement in statements {
            last = self.term(statement.expression)?;
            let is_call = match &self.tree.nodes[statement.expression.0].expression {
                Expression::Chain(_, steps) => {
                    steps.last().is_some_and(|step| matches!(step.operation, Operation::Method(..)))
                }
                expression => matches!(expression, Expression::Call(..)),
            };
            self.subject = self.subject.filter(|_| is_call);
            self.assigned.extend(statement.target.map(|name| (name, last.clone())));
        }
        Ok(last)
    }

    fn record_subject(&mut self, function: Function, arguments: &[Term]) -> Result<(), Error> {
        let subject = arguments
            .first()
            .filter(|_| function.describes_argument())
            .map(|term| term.object(self.workspace));
        self.subject = subject.transpose()?.and_then(|object| object.game().ok());
        Ok(())
    }

    fn terms(&mut self, first: Option<Term>, others: &[Id]) -> Result<Vec<Term>, Error> {
        first.into_iter().map(Ok).chain(others.iter().map(|&id| self.term(id))).collect()
    }

    /// The game at `id`, if it is a literal made only of a number, ups and a nimber.
    fn leaf(&self, id: Id) -> Option<Game> {
        match self.tree.nodes[id.0].expression {
            Expression::Literal(Literal::Leaf(g)) => Some(g),
            _ => None,
        }
    }

    /// Evaluates `id` for misère play. A literal such as `*2` becomes a position, because a
    /// normal-play value does not keep the moves that misère play needs.
    fn written(&mut self, id: Id) -> Result<Term, Error> {
        self.leaf(id).and_then(misere::written).unwrap_or_else(|| self.term(id))
    }

    fn arguments(
        &mut self,
        function: Function,
        first: Option<Term>,
        others: &[Id],
    ) -> Result<Vec<Term>, Error> {
        if !function.is_misere_function() {
            return self.terms(first, others);
        }
        first.into_iter().map(Ok).chain(others.iter().map(|&id| self.written(id))).collect()
    }

    /// Returns the operands of a sum or comparison: `g` and the result of `second`. `first` is the
    /// expression for `g`, if `g` is the first operand of its chain. If one operand is a misère
    /// game, a literal nimber in the other is read as a Nim heap.
    fn operands(&mut self, g: Term, first: Option<Id>, second: Id) -> Result<Vec<Term>, Error> {
        let mut operands = self.terms(Some(g), &[second])?;
        if operands.iter().any(misere::is_misere) {
            for (operand, id) in operands.iter_mut().zip([first, Some(second)]) {
                if let Some(size) = id.and_then(|id| self.leaf(id)?.as_nimber()) {
                    *operand = misere::heap(size)?;
                }
            }
        }
        Ok(operands)
    }

    /// Evaluates a game in quoted braces, without simplifying its options.
    fn explicit(&mut self, id: Id) -> Result<Term, Error> {
        let Expression::Literal(Literal::Options(left, right)) = &self.tree.nodes[id.0].expression
        else {
            return self.term(id);
        };
        let mut options = [Vec::new(), Vec::new()];
        for (side, ids) in options.iter_mut().zip([left, right]) {
            for &id in ids {
                side.push(self.descend(|this| this.explicit(id))?.position(self.workspace)?);
            }
        }
        Compound::explicit(options, self.workspace)
    }

    fn literal(&mut self, literal: &Literal<Id>) -> Result<Term, Error> {
        let literal = literal
            .try_map(|&id| Ok::<Term, Error>(self.term(id)?.object(self.workspace)?.into()))?;
        let negative = |this: &mut Self, term: &Term| Compound::negative(term, this.workspace);
        match literal {
            Literal::Switch(left) if left.iter().any(loopy::is_loopy) => {
                let right =
                    left.iter().map(|term| negative(self, term)).collect::<Result<_, Error>>()?;
                self.with_options(left.into_vec(), right)
            }
            Literal::Tiny(base, side, subscript) if loopy::is_loopy(&subscript) => {
                let tiny = loopy::tiny(&subscript, Player::Left, self.workspace)?.into();
                add(&base, side, &tiny, self.workspace)
            }
            _ => {
                let literal = literal.try_map(|term| term.game(self.workspace))?;
                Ok(self.workspace.algebra().literal(literal)?.into())
            }
        }
    }

    /// Evaluates the expression `id`.
    pub(super) fn term(&mut self, id: Id) -> Result<Term, Error> {
        let node = &self.tree.nodes[id.0];
        self.descend(|this| match node.expression {
            Expression::Literal(Literal::Options(..))
            | Expression::Labelled(..)
            | Expression::Reference(_) => match this.slot(id, None)? {
                Slot::Closed(term) => Ok(term),
                Slot::Open { .. } => {
                    Err(node.place.error("a label or `pass` can only be used as a whole option"))
                }
            },
            Expression::Literal(ref literal) => {
                this.literal(literal).map_err(|error| match error {
                    Error::Input(ref inner) if inner.column.is_none() => node.place.place(error),
                    error => error,
                })
            }
            Expression::Loopy(name) => {
                let value = LoopyValue::named(name).ok_or(upstar_values::error::Limit::Sidling)?;
                Ok(loopy::object(value, this.workspace)?.into())
            }
            Expression::Misere { ref items, is_outermost } => {
                let item = |&id: &Id| match this.leaf(id).and_then(|g| g.as_integer()) {
                    Some(size) if size >= 0 => misere::heap(size as u64),
                    _ => this.written(id),
                };
                let items = items.iter().map(item).collect::<Result<Vec<Term>, Error>>()?;
                let value = misere::bracketed(&items, is_outermost, this.workspace);
                Ok(Object::Misere(value.map_err(|error| node.place.place(error))?).into())
            }
            Expression::Compact(ref value) => Ok(Object::Misere(value.clone()).into()),
            Expression::Explicit(id) => this.explicit(id).map_err(|error| match error {
                Error::Input(ref inner) if inner.column.is_none() => node.place.place(error),
                error => error,
            }),
            Expression::Nimber(id) => {
                let size = this.term(id)?.game(this.workspace).and_then(numbers::size);
                let size = size.map_err(|error| node.place.place(error))?;
                Ok(Game::from(Form::up_star(0, size)?).into())
            }
            Expression::Value(ref value) => Ok(this.workspace.algebra().import(value)?.into()),
            Expression::Truth(truth) => Ok(Object::Truth(truth).into()),
            Expression::Text(text) => Ok(Object::Text(text.to_owned()).into()),
            Expression::Variable(name) => match this.assigned.get(name) {
                Some(term) => Ok(term.clone()),
                None => this
                    .variables
                    .get(name)
                    .ok_or_else(|| node.place.error("this has no value yet"))?
                    .import(&mut this.workspace.algebra()),
            },
            Expression::Negative(id) => {
                let term = this.term(id)?;
                Compound::negative(&term, this.workspace).map_err(|error| node.place.place(error))
            }
            Expression::Not(id) => {
                let truth = this.term(id)?.truth().map_err(|error| node.place.place(error))?;
                Ok(Object::Truth(!truth).into())
            }
            Expression::Call(function, ref ids) => {
                let arguments = this.arguments(function, None, ids)?;
                let text = ids.first().copied().filter(|_| function.takes_text());
                let result = function
                    .call(&arguments, this.workspace)
                    .map_err(|error| this.tree.place_error(error, node.place, text))?;
                this.record_subject(function, &arguments).map(|()| result)
            }
            Expression::Chain(first, ref steps) => {
                let mut total = match steps[0].operation {
                    Operation::Method(method, _) if method.is_misere_function() => {
                        this.written(first)
                    }
                    _ => this.term(first),
                }?;
                for (i, step) in steps.iter().enumerate() {
                    let operands = match step.operation {
                        Operation::Connect { decisive, operand } => {
                            if total.truth().map_err(|error| node.place.place(error))? == decisive {
                                break;
                            }
                            this.terms(Some(total), &[operand])
                        }
                        Operation::Method(method, ref others) => {
                            this.arguments(method, Some(total), others)
                        }
                        Operation::Compare(_, id) | Operation::Add(_, id) => {
                            this.operands(total, (i == 0).then_some(first), id)
                        }
                        Operation::Times(id) | Operation::Divide(id) => {
                            this.terms(Some(total), &[id])
                        }
                    }?;
                    let reads_text = matches!(step.operation, Operation::Method(method, _) if method.takes_text());
                    let text = (i == 0 && reads_text).then_some(first);
                    total = apply(&step.operation, &operands, this.workspace)
                        .map_err(|error| this.tree.place_error(error, step.place, text))?;
                    if let Operation::Method(function, _) = step.operation {
                        this.record_subject(function, &operands)?;
                    }
                }
                Ok(total)
            }
        })
    }
}

/// Returns `g + h` if `side` is Left, and `g - h` if it is Right.
fn add(g: &Term, side: Player, h: &Term, workspace: &mut Workspace) -> Result<Term, Error> {
    if misere::is_misere(g) || misere::is_misere(h) {
        if side == Player::Right {
            return misere::difference(g, h, workspace).map(Term::Object);
        }
        let g = misere::value(g, workspace)?;
        let h = misere::value(h, workspace)?;
        return Ok(Object::Misere(g.try_add(&h, &workspace.spare_budget())?).into());
    }
    // A sum of impartial positions stays a position, because misère play needs its moves.
    if let (Term::Position(g), Player::Left, Term::Position(h)) = (g, side, h)
        && g.is_impartial()
        && h.is_impartial()
    {
        let summands = |whole: &AnyPosition| {
            whole.summands().map_or_else(|| vec![whole.clone()], <[_]>::to_vec)
        };
        let sum = AnyPosition::sum([summands(g), summands(h)].concat());
        if sum.heap_bytes() < 1 << 16 {
            return Ok(Term::Position(sum));
        }
    }
    match (g.object(workspace)?, h.object(workspace)?) {
        (Object::Game(g), Object::Game(h)) => Ok(workspace.algebra().add_for(side, g, h)?.into()),
        (g, h) => {
            let sum = loopy::sum(&g.into(), side, &h.into(), workspace)?;
            Ok(loopy::object(sum, workspace)?.into())
        }
    }
}

/// Compares two terms. `None` means that they are confused or, for objects that have no order,
/// unequal. `is_equality` is true for `==` and `!=`, the only comparisons that such objects allow.
fn compare(
    g: &Term,
    h: &Term,
    is_equality: bool,
    workspace: &mut Workspace,
) -> Result<Option<Ordering>, Error> {
    if is_equality && (misere::is_misere(g) || misere::is_misere(h)) {
        return Ok((misere::value(g, workspace)? == misere::value(h, workspace)?).then_some(Equal));
    }
    match (g.object(workspace)?, h.object(workspace)?) {
        (g @ Object::Loopy(_), h) | (g, h @ Object::Loopy(_)) => {
            loopy::compare(&g.into(), &h.into(), workspace)
        }
        (Object::Game(g), h) => Ok(workspace.algebra().compare(g, h.game()?)?),
        (g, h) if is_equality && std::mem::discriminant(&g) == std::mem::discriminant(&h) => {
            Ok((g == h).then_some(Equal))
        }
        (g, _) => Err(g.type_error("a game")),
    }
}

fn times(g: &Term, h: &Term, workspace: &mut Workspace) -> Result<Term, Error> {
    let error = || Error::input("a multiple needs an integer; see also norton_product");
    // As in a sum, a multiple of an impartial position keeps its moves.
    for (count, game) in [(g, h), (h, g)] {
        let has_moves = misere::is_misere(game)
            || matches!(game, Term::Position(position) if position.is_impartial());
        if has_moves
            && let Term::Object(Object::Game(count)) = count
            && let Some(count @ 0..=MAX_COPIES) = count.as_integer()
        {
            if count == 0 {
                return misere::heap(0);
            }
            return (1..count)
                .try_fold(game.clone(), |sum, _| add(&sum, Player::Left, game, workspace));
        }
    }
    match (g.object(workspace)?, h.object(workspace)?) {
        (Object::Game(n), g @ Object::Loopy(_)) | (g @ Object::Loopy(_), Object::Game(n)) => {
            let multiple = loopy::times(n.as_integer().ok_or_else(error)?, &g.into(), workspace)?;
            Ok(loopy::object(multiple, workspace)?.into())
        }
        (g, h) => {
            let g = g.game()?;
            let h = h.game()?;
            if g.as_integer().or(h.as_integer()).is_none()
                && g.as_number().and(h.as_number()).is_none()
            {
                return Err(error());
            }
            Ok(workspace.algebra().conway_product(g, h)?.into())
        }
    }
}

fn apply(
    operation: &Operation,
    operands: &[Term],
    workspace: &mut Workspace,
) -> Result<Term, Error> {
    match *operation {
        Operation::Method(function, _) => function.call(operands, workspace),
        Operation::Connect { .. } => Ok(Object::Truth(operands[1].truth()?).into()),
        Operation::Compare(orders, _) => {
            let is_equality = orders == [Some(Equal)] || orders.len() == 3;
            let order = compare(&operands[0], &operands[1], is_equality, workspace)?;
            Ok(Object::Truth(orders.contains(&order)).into())
        }
        Operation::Add(side, _) => add(&operands[0], side, &operands[1], workspace),
        Operation::Divide(_) => {
            let g = operands[0].game(workspace)?;
            let h = operands[1].game(workspace)?;
            Ok(Game::number(number(g)?.over(number(h)?)?).into())
        }
        Operation::Times(_) => times(&operands[0], &operands[1], workspace),
    }
}
