//! A game in the form in which the user gave it.

use upstar_games::AnyPosition;
use upstar_values::budget::Budget;
use upstar_values::error::Error;
use upstar_values::short::Value;

/// A game as it was given, with its value.
#[derive(Clone)]
pub(crate) struct Written {
    pub(crate) value: Value,
    pub(crate) shape: Shape,
}

#[derive(Clone)]
pub(crate) enum Shape {
    /// The canonical form of the value.
    Canonical,
    /// Left's options and Right's.
    Braces([Vec<Written>; 2]),
    Sum(Vec<Written>),
    Position(AnyPosition),
}

impl Written {
    pub(crate) fn canonical(value: Value) -> Written {
        Written { value, shape: Shape::Canonical }
    }

    pub(crate) fn of_position(position: AnyPosition, value: Value) -> Written {
        match position.as_value() {
            Some(_) => Written::canonical(value),
            None => Written { value, shape: Shape::Position(position) },
        }
    }

    pub(crate) fn negatives(games: &[Written], budget: &Budget) -> Result<Vec<Written>, Error> {
        games.iter().map(|game| game.negative(budget)).collect()
    }

    /// The same game with the players' roles exchanged.
    pub(crate) fn negative(&self, budget: &Budget) -> Result<Written, Error> {
        budget.check()?;
        let shape = match &self.shape {
            Shape::Canonical => Shape::Canonical,
            Shape::Braces([left, right]) => Shape::Braces([
                Written::negatives(right, budget)?,
                Written::negatives(left, budget)?,
            ]),
            Shape::Sum(parts) => Shape::Sum(Written::negatives(parts, budget)?),
            Shape::Position(position) => Shape::Position(position.negative()),
        };
        Ok(Written { value: self.value.try_neg(budget)?, shape })
    }
}
