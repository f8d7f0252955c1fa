//! What an expression can come to.

use serde::Serialize;

use crate::error::{Error, Limit};
use crate::value::{Dyadic, Game, Store, Value};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Object<G = Game> {
    Game(G),
    Truth(bool),
    Text(String),
    Set(Vec<G>),
}

impl<G> Object<G> {
    pub(super) fn try_map<H>(
        &self,
        mut convert: impl FnMut(&G) -> Result<H, Limit>,
    ) -> Result<Object<H>, Limit> {
        Ok(match self {
            Object::Game(g) => Object::Game(convert(g)?),
            Object::Truth(truth) => Object::Truth(*truth),
            Object::Text(text) => Object::Text(text.clone()),
            Object::Set(games) => {
                Object::Set(games.iter().map(convert).collect::<Result<_, Limit>>()?)
            }
        })
    }

    pub(super) fn unwanted(&self, wanted: &str) -> Error {
        let found = match self {
            Object::Game(_) => "a game",
            Object::Truth(_) => "true or false",
            Object::Text(_) => "a text",
            Object::Set(_) => "a set",
        };
        Error::input(format!("expected {wanted}, but this is {found}"))
    }
}

impl Object {
    pub(super) fn frozen(&self, store: &mut Store) -> Result<Object<Value>, Limit> {
        match self {
            Object::Set(games) => store.freeze_all(games).map(Object::Set),
            _ => self.try_map(|&g| Ok(store.forms.freeze(g))),
        }
    }

    pub(super) fn game(&self) -> Result<Game, Error> {
        if let Object::Game(g) = self { Ok(*g) } else { Err(self.unwanted("a game")) }
    }

    pub(super) fn truth(&self) -> Result<bool, Error> {
        if let Object::Truth(truth) = self {
            Ok(*truth)
        } else {
            Err(self.unwanted("true or false"))
        }
    }
}

pub(super) fn number(g: Game) -> Result<Dyadic, Error> {
    g.as_number().ok_or_else(|| Error::input("expected a number, but this game is none"))
}

impl From<Game> for Object {
    fn from(g: Game) -> Object {
        Object::Game(g)
    }
}

impl From<Dyadic> for Object {
    fn from(x: Dyadic) -> Object {
        Game::number(x).into()
    }
}

impl From<i64> for Object {
    fn from(n: i64) -> Object {
        Game::integer(n).into()
    }
}
