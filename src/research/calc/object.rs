//! The results of expressions.

use serde::Serialize;
use upstar_games::AnyPosition;
use upstar_solver::Workspace;
use upstar_values::error::{Error, Limit};
use upstar_values::impartial::MisereValue;
use upstar_values::loopy::LoopyValue;
use upstar_values::short::{Algebra, Dyadic, Game, Value};

/// The result of an expression. `G` is the type that holds a short game. See
/// [`Calculator`](super::Calculator) for an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Object<G = Value> {
    /// A game.
    Game(G),
    /// The result of a comparison or a predicate.
    Truth(bool),
    /// An outcome class, a name, or a position in quotes.
    Text(String),
    /// Options, followers or incentives.
    Set(Vec<G>),
    /// A loopy game. A loopy game that equals a short game is returned as `Game` instead.
    Loopy(LoopyValue),
    /// An impartial game in misère play.
    Misere(MisereValue),
    /// Options or followers that are not all short games.
    List(Vec<Object<G>>),
}

/// An intermediate result: an object or a position. A position is replaced by its value in any
/// operation that does not depend on its moves.
#[derive(Clone, Debug)]
pub(super) enum Term<G = Game> {
    Object(Object<G>),
    Position(AnyPosition),
}

impl Term {
    /// Converts the term to an object, which computes the value of a position.
    pub(super) fn object(&self, workspace: &mut Workspace) -> Result<Object<Game>, Error> {
        match self {
            Term::Object(object) => Ok(object.clone()),
            Term::Position(position) if position.is_loopy() => {
                let value = workspace.loopy_value(position)?;
                super::loopy::object(value, workspace)
            }
            Term::Position(position) => match workspace.remembered(position).cloned() {
                Some(value) => Ok(workspace.algebra().import(&value)?.into()),
                None => workspace.game(position).map(Object::Game),
            },
        }
    }

    pub(super) fn game(&self, workspace: &mut Workspace) -> Result<Game, Error> {
        self.object(workspace)?.game()
    }

    pub(super) fn position(&self, workspace: &Workspace) -> Result<AnyPosition, Error> {
        match self {
            Term::Object(Object::Loopy(stopper)) => stopper.clone().try_into(),
            Term::Object(object) => Ok(workspace.store.forms.export(object.game()?).into()),
            Term::Position(position) => Ok(position.clone()),
        }
    }

    pub(super) fn truth(&self) -> Result<bool, Error> {
        match self {
            Term::Object(Object::Truth(truth)) => Ok(*truth),
            Term::Object(Object::Game(_)) | Term::Position(_) => Err(Error::input(
                "expected true or false, but this is a game. To ask whether two games are \
                 confused, write `G <> H`",
            )),
            Term::Object(other) => Err(other.type_error("true or false")),
        }
    }

    pub(super) fn export(&self, algebra: &mut Algebra<'_>) -> Result<Term<Value>, Limit> {
        match self {
            Term::Object(object) => object.export(algebra).map(Term::Object),
            Term::Position(position) => Ok(Term::Position(position.clone())),
        }
    }
}

impl Term<Value> {
    pub(super) fn import(&self, algebra: &mut Algebra<'_>) -> Result<Term, Error> {
        Ok(match self {
            Term::Object(object) => {
                Term::Object(object.try_map(&mut |value| algebra.import(value))?)
            }
            Term::Position(position) => Term::Position(position.clone()),
        })
    }
}

impl From<Object<Game>> for Term {
    fn from(object: Object<Game>) -> Term {
        Term::Object(object)
    }
}

impl From<Game> for Term {
    fn from(g: Game) -> Term {
        Term::Object(Object::Game(g))
    }
}

impl<G> Object<G> {
    pub(super) fn try_map<H>(
        &self,
        convert: &mut dyn FnMut(&G) -> Result<H, Limit>,
    ) -> Result<Object<H>, Limit> {
        Ok(match self {
            Object::Game(g) => Object::Game(convert(g)?),
            Object::Truth(truth) => Object::Truth(*truth),
            Object::Text(text) => Object::Text(text.clone()),
            Object::Loopy(value) => Object::Loopy(value.clone()),
            Object::Misere(value) => Object::Misere(value.clone()),
            Object::List(items) => Object::List(
                items.iter().map(|item| item.try_map(convert)).collect::<Result<_, Limit>>()?,
            ),
            Object::Set(games) => {
                Object::Set(games.iter().map(convert).collect::<Result<_, Limit>>()?)
            }
        })
    }

    /// The error for an object that is not of the `wanted` type.
    pub(super) fn type_error(&self, wanted: &str) -> Error {
        let found = match self {
            Object::Game(_) => "a game",
            Object::Truth(_) => "true or false",
            Object::Text(_) => "a text",
            Object::Set(_) | Object::List(_) => "a set",
            Object::Loopy(_) => "a loopy game",
            Object::Misere(_) => "a misère game",
        };
        Error::input(format!("expected {wanted}, but this is {found}"))
    }
}

impl Object<Game> {
    pub(super) fn export(&self, algebra: &mut Algebra<'_>) -> Result<Object<Value>, Limit> {
        match self {
            Object::Set(games) => algebra.export_all(games).map(Object::Set),
            _ => self.try_map(&mut |&g| Ok(algebra.forms.export(g))),
        }
    }

    pub(super) fn game(&self) -> Result<Game, Error> {
        if let Object::Game(g) = self { Ok(*g) } else { Err(self.type_error(self.wanted_game())) }
    }

    fn wanted_game(&self) -> &'static str {
        if matches!(self, Object::Loopy(_) | Object::Misere(_)) { "a short game" } else { "a game" }
    }
}

pub(super) fn number(g: Game) -> Result<Dyadic, Error> {
    g.as_number().ok_or_else(|| Error::input("expected a number, but this game is not a number"))
}

impl From<Game> for Object<Game> {
    fn from(g: Game) -> Object<Game> {
        Object::Game(g)
    }
}

impl From<Dyadic> for Object<Game> {
    fn from(x: Dyadic) -> Object<Game> {
        Game::number(x).into()
    }
}

impl From<i64> for Object<Game> {
    fn from(n: i64) -> Object<Game> {
        Game::integer(n).into()
    }
}
