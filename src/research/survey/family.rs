//! The positions of a family, numbered, so that a survey can be cut up and taken up again.

use super::grids::{Grids, Run};
use crate::board::Planes;
use crate::error::{Error, Limit};
use crate::exact::Evaluator;
use crate::report::Rules;
use crate::value::Game;

/// What `survey` is told of a family.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) rules: Rules,
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// Left's pieces and Right's, where they are given.
    pub(crate) pieces: [Option<u32>; 2],
    /// The amounts that a subtraction game allows.
    pub(crate) set: Option<String>,
}

pub(super) enum Member {
    Grid(Planes<u64, 3>),
    Text(String),
}

pub(super) enum Family {
    Grids(Grids),
    /// So many heaps or stalks, each one of so many kinds.
    Lists(Shape, u128),
}

impl Family {
    pub(super) fn new(shape: &Shape) -> Result<Family, Error> {
        if shape.set.is_some() != (shape.rules == Rules::Subtraction) {
            return Err(Error::input(
                "--set gives the amounts of a subtraction game, which needs it",
            ));
        }
        let kinds = match shape.rules {
            Rules::Nim | Rules::Subtraction => Some(u128::from(shape.columns) + 1),
            Rules::Hackenbush => 3_u128.checked_pow(shape.columns),
            _ => return Grids::new(shape).map(Family::Grids),
        };
        if shape.pieces != [None; 2] {
            return Err(Error::input("this ruleset has no pieces to count"));
        }
        let kinds =
            kinds.filter(|kinds| kinds.checked_pow(shape.rows).is_some()).ok_or(Limit::Survey)?;
        let family = Family::Lists(shape.clone(), kinds);
        // The last member is the largest, so if it reads, all do.
        if let Some(Member::Text(text)) = family.member(family.count() - 1, &mut None) {
            shape.rules.read(&text)?;
        }
        Ok(family)
    }

    /// The number of indices, symmetric positions included.
    pub(super) fn count(&self) -> u128 {
        match self {
            Family::Grids(grids) => grids.count(),
            Family::Lists(shape, kinds) => kinds.pow(shape.rows),
        }
    }

    /// The position at `index`, if it is the one that stands for all that are symmetric to it.
    #[inline]
    pub(super) fn member(&self, index: u128, last: &mut Option<Run>) -> Option<Member> {
        match self {
            Family::Grids(grids) => grids.member(index, last).map(Member::Grid),
            Family::Lists(shape, kinds) => Family::list(shape, *kinds, index),
        }
    }

    fn list(shape: &Shape, kinds: u128, index: u128) -> Option<Member> {
        let items: Vec<u128> =
            (0..shape.rows).rev().map(|place| index / kinds.pow(place) % kinds).collect();
        let item = |(i, &item): (usize, &u128)| {
            let name =
                |level: u32| if level == 0 { "ground".into() } else { format!("s{i}_{level}") };
            let edge = |level: u32| {
                format!(
                    "{}-{}{}",
                    name(level),
                    name(level + 1),
                    [":L", ":R", ""][(item / 3_u128.pow(level) % 3) as usize]
                )
            };
            match shape.rules {
                Rules::Hackenbush => {
                    (0..shape.columns).map(edge).collect::<Vec<String>>().join(" ")
                }
                _ => item.to_string(),
            }
        };
        let set = shape
            .set
            .as_ref()
            .map_or(String::new(), |set| format!("; {}", set.replace(char::is_control, " ")));
        items.is_sorted().then(|| {
            Member::Text(
                items.iter().enumerate().map(item).collect::<Vec<String>>().join(" ") + &set,
            )
        })
    }

    pub(super) fn text(&self, member: &Member) -> String {
        let mut text = String::new();
        self.write(member, &mut text);
        text
    }

    pub(super) fn write(&self, member: &Member, text: &mut String) {
        match (self, member) {
            (Family::Grids(grids), Member::Grid(planes)) => grids.write(planes, text),
            (_, Member::Text(own)) => text.push_str(own),
            _ => unreachable!("only a family of grids has grids"),
        }
    }

    pub(super) fn evaluate(
        &self,
        member: &Member,
        evaluator: &mut Evaluator,
    ) -> Result<Game, Error> {
        let rules = match (self, member) {
            (Family::Grids(Grids { evaluate: Some(evaluate), .. }), Member::Grid(planes)) => {
                return Ok(evaluate(planes, evaluator)?);
            }
            (Family::Grids(grids), _) => grids.rules,
            (Family::Lists(shape, _), _) => shape.rules,
        };
        Ok(rules.read(&self.text(member))?.board.evaluate(evaluator)?)
    }
}
