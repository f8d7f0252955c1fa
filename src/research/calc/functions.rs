//! The functions of the calculator.

use super::forms;
use super::graph::edge_list;
use super::object::{Object, Term, number};
use crate::board::{Cell, Grid};
use crate::error::{Error, Limit};
use crate::exact::Workspace;
use crate::rules::Builtin;
use crate::value::Player::{self, Left, Right};
use crate::value::{Game, Property, Store};

type Body = fn(&mut Store, &[Game]) -> Result<Object<Game>, Error>;
type FormBody = fn(&[Term], &mut Workspace) -> Result<Term, Error>;

/// The functions that tell a position from its value: name, the number of games taken, and the body.
const OF_FORMS: &[(&str, usize, FormBody)] = &[
    ("conway_product", 2, forms::conway_product),
    ("ordinal_sum", 2, forms::ordinal_sum),
    ("left_options", 1, |g, workspace| forms::options(&g[0], Left, workspace)),
    ("right_options", 1, |g, workspace| forms::options(&g[0], Right, workspace)),
    ("followers", 1, forms::followers),
    ("follower_count", 1, forms::follower_count),
];

/// Names, the number of games taken, and the body.
const OF_GAMES: &[(&[&str], usize, Body)] = &[
    (&["canonical_form"], 1, |_, g| Ok(g[0].into())),
    (&["temperature"], 1, |s, g| Ok(s.mast(g[0])?.1.into())),
    (&["mean"], 1, |s, g| Ok(s.mast(g[0])?.0.into())),
    (&["left_stop"], 1, |s, g| Ok(s.forms.stop(g[0], Left).into())),
    (&["right_stop"], 1, |s, g| Ok(s.forms.stop(g[0], Right).into())),
    (&["birthday"], 1, |s, g| {
        Ok(i64::try_from(s.birthday(g[0])?).map_err(|_| Limit::Number)?.into())
    }),
    (&["outcome", "outcome_class"], 1, |s, g| Ok(Object::Text(s.forms.outcome(g[0]).to_string()))),
    (&["cool"], 2, |s, g| Ok(s.cool(g[0], number(g[1])?)?.into())),
    (&["freeze"], 1, |s, g| Ok(s.freeze(g[0])?.into())),
    (&["heat"], 2, |s, g| Ok(s.heat(g[0], g[1])?.into())),
    (&["overheat"], 3, |s, g| Ok(s.overheat(g[0], g[1], &g[2..])?.into())),
    (&["norton_product"], 2, |s, g| Ok(s.norton_product(g[0], g[1])?.into())),
    (&["subordinate"], 2, |s, g| {
        let error =
            || Error::input("no game was found whose ordinal sum with the base is this one");
        Ok(s.subordinate(g[0], g[1])?.ok_or_else(error)?.into())
    }),
    (&["pow"], 2, |s, g| Ok(s.pow(g[0], g[1])?.into())),
    (&["pow_to"], 2, |s, g| Ok(s.pow_to(g[0], g[1])?.into())),
    (&["atomic_weight"], 1, |s, g| {
        Ok(s.atomic_weight(g[0])?.ok_or_else(|| Error::input("this game is not atomic"))?.into())
    }),
    (&["nim_value"], 1, |_, g| {
        Ok((g[0].as_nimber().ok_or_else(|| Error::input("this game is no nimber"))? as i64).into())
    }),
    (&["reduced_canonical_form", "rcf"], 1, |s, g| Ok(s.reduced_canonical_form(g[0])?.into())),
    (&["companion"], 1, |s, g| Ok(s.companion(g[0])?.into())),
    (&["tiny"], 1, |s, g| Ok(s.tiny(g[0])?.into())),
    (&["miny"], 1, |s, g| Ok(s.tiny(g[0]).and_then(|tiny| s.neg(tiny))?.into())),
    (&["uptimal", "uptimal_expansion"], 1, |s, g| {
        s.uptimal_name(g[0])?
            .map(Object::Text)
            .ok_or_else(|| Error::input("this game is no uptimal"))
    }),
    (&["incentives"], 1, |s, g| Ok(Object::Set(s.incentives(g[0], &Player::BOTH)?.to_vec()))),
    (&["left_incentives"], 1, |s, g| Ok(Object::Set(s.incentives(g[0], &[Left])?.to_vec()))),
    (&["right_incentives"], 1, |s, g| Ok(Object::Set(s.incentives(g[0], &[Right])?.to_vec()))),
    (&["stop_count"], 1, |s, g| Ok(s.stop_count(g[0])?.into())),
    (&["is_even"], 1, |_, g| Ok(Object::Truth(g[0].as_integer().is_some_and(|n| n % 2 == 0)))),
    (&["is_odd"], 1, |_, g| Ok(Object::Truth(g[0].as_integer().is_some_and(|n| n % 2 != 0)))),
    (&["is_ordinal"], 1, |_, g| Ok(Object::Truth(g[0].as_integer().is_some_and(|n| n >= 0)))),
];

const PREDICATES: &[(&str, Property)] = &[
    ("is_zero", Property::Zero),
    ("is_integer", Property::Integer),
    ("is_number", Property::Number),
    ("is_nimber", Property::Nimber),
    ("is_infinitesimal", Property::Infinitesimal),
    ("is_numberish", Property::Numberish),
    ("is_all_small", Property::AllSmall),
    ("is_switch", Property::Switch),
    ("is_number_tiny", Property::NumberTiny),
    ("is_atomic", Property::Atomic),
    ("is_uptimal", Property::Uptimal),
    ("is_even_tempered", Property::EvenTempered),
    ("is_odd_tempered", Property::OddTempered),
];

#[derive(Clone, Copy)]
pub(super) enum Function {
    OfGames(usize, Body),
    OfForms(usize, FormBody),
    Predicate(Property),
    Position(Builtin),
    /// A position on a graph, in CGSuite's spelling.
    Graph(Builtin),
    /// The text of an empty grid.
    Empty,
}

fn all() -> impl Iterator<Item = (String, Function)> {
    let of_games = OF_GAMES.iter().flat_map(|&(names, count, body)| {
        names.iter().map(move |&name| (name, Function::OfGames(count, body)))
    });
    let predicates =
        PREDICATES.iter().map(|&(name, property)| (name, Function::Predicate(property)));
    let of_forms =
        OF_FORMS.iter().map(|&(name, count, body)| (name, Function::OfForms(count, body)));
    let rulesets =
        Builtin::all().map(|rules| (rules.name().replace('-', "_"), Function::Position(rules)));
    of_games
        .chain(of_forms)
        .chain(predicates)
        .chain([("empty", Function::Empty)])
        .map(|(name, function)| (name.to_owned(), function))
        .chain(rulesets)
}

pub(super) fn names() -> Vec<String> {
    all().map(|(name, _)| name).collect()
}

impl Function {
    pub(super) const ORDINAL_SUM: Function = Function::OfForms(2, forms::ordinal_sum);

    pub(super) fn is_infix(self) -> bool {
        matches!(self, Function::OfGames(2, _) | Function::OfForms(2, _))
    }

    /// Names ignore case and underscores.
    pub(super) fn named(name: &str) -> Option<Function> {
        let letters = |name: &str| {
            name.bytes()
                .filter(|&byte| byte != b'_')
                .map(|byte| byte.to_ascii_lowercase())
                .collect::<Vec<u8>>()
        };
        let wanted = letters(name);
        all().find(|(known, _)| letters(known) == wanted).map(|(_, function)| function)
    }

    /// What the name means after CGSuite's `game.graph.`.
    pub(super) fn on_graph(self) -> Function {
        match self {
            Function::Position(rules) if ["col", "snort", "hackenbush"].contains(&rules.name()) => {
                Function::Graph(rules)
            }
            _ => self,
        }
    }

    pub(super) fn check_count(self, given: usize) -> Result<(), Error> {
        let count = match self {
            Function::OfGames(count, _) | Function::OfForms(count, _) => count,
            Function::Position(rules) if rules.name() == "nim" => given.max(1),
            Function::Predicate(_) | Function::Position(_) | Function::Graph(_) => 1,
            Function::Empty => 2,
        };
        if given == count {
            Ok(())
        } else {
            Err(Error::input(format!("this takes {count} argument(s), not {given}")))
        }
    }

    pub(super) fn call(self, arguments: &[Term], workspace: &mut Workspace) -> Result<Term, Error> {
        let mut games = || {
            arguments.iter().map(|term| term.game(workspace)).collect::<Result<Vec<Game>, Error>>()
        };
        let numbers = |games: Vec<Game>| {
            games
                .into_iter()
                .map(|g| Ok(number(g)?.to_string()))
                .collect::<Result<Vec<String>, Error>>()
        };
        let read = |rules: Builtin, text: &str| Ok(Term::Position(rules.read(text)?.board));
        match (self, arguments) {
            (Function::OfForms(_, body), _) => body(arguments, workspace),
            (Function::OfGames(_, body), _) => {
                let games = games()?;
                body(&mut workspace.store, &games).map(Term::Object)
            }
            (Function::Predicate(property), _) => {
                let g = games()?[0];
                Ok(Object::Truth(workspace.store.has(g, property)?).into())
            }
            (Function::Position(rules), [Term::Object(Object::Text(text))]) => read(rules, text),
            (Function::Position(rules), _) if rules.name() == "nim" => {
                read(rules, &numbers(games()?)?.join(" "))
            }
            (Function::Graph(rules), [Term::Object(Object::Text(text))]) => {
                read(rules, &edge_list(text, rules)?)
            }
            (Function::Position(_) | Function::Graph(_), _) => {
                Err(arguments[0].object(workspace)?.unwanted("a position in quotes"))
            }
            (Function::Empty, _) => {
                let sides: Option<Vec<usize>> =
                    numbers(games()?)?.iter().map(|side| side.parse().ok()).collect();
                let sides = sides
                    .ok_or_else(|| Error::input("a grid has a whole number of rows and columns"))?;
                Ok(Object::Text(Grid::new(sides[0], sides[1])?.filled(Cell::Empty).to_string())
                    .into())
            }
        }
    }
}
