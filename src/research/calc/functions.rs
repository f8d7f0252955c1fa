//! The functions of the calculator.

use upstar_games::board::{Cell, Grid};
use upstar_games::{Builtin, Input};
use upstar_solver::Workspace;
use upstar_values::error::{Error, Limit};
use upstar_values::impartial::HeapGame;
use upstar_values::short::Player::{self, Left, Right};
use upstar_values::short::{Algebra, Game, Property};

use super::forms::{Compound, Join};
use super::graph::edge_list;
use super::measures::{NAMES, measure};
use super::object::{Object, Term, number};
use super::{forms, loopy, misere, numbers};

pub(super) type Body = fn(&mut Algebra<'_>, &[Game]) -> Result<Object<Game>, Error>;
type FormBody = fn(&[Term], &mut Workspace) -> Result<Term, Error>;

/// The functions whose result can differ between a position and its value. Each row has the name,
/// the number of arguments and the implementation.
const OF_FORMS: &[(&str, usize, FormBody)] = &[
    ("conway_product", 2, forms::conway_product),
    ("ordinal_sum", 2, forms::ordinal_sum),
    ("subordinate", 2, forms::subordinate),
    ("left_options", 1, |g, workspace| forms::options(&g[0], Left, workspace)),
    ("right_options", 1, |g, workspace| forms::options(&g[0], Right, workspace)),
    ("options", 2, |g, workspace| {
        let side = g.get(1).map_or(Ok(Left), player)?;
        if g.len() == 1 && !g[0].position(workspace)?.is_impartial() {
            return Err(Error::input(
                "name the player whose options you want, as in Options(Left)",
            ));
        }
        forms::options(&g[0], side, workspace)
    }),
    ("stop", 2, |g, workspace| {
        let game = g[0].game(workspace)?;
        Ok(Object::from(workspace.store.forms.stop(game, player(&g[1])?)).into())
    }),
    ("impartial", 1, |g, _| match &g[0] {
        Term::Position(position) => Ok(Term::Position(position.impartial())),
        Term::Object(other) => Err(other.type_error("a position")),
    }),
    ("conjunctive_sum", 2, |g, workspace| Compound::joined(Join::Conjunctive, g, workspace)),
    ("ordinal_product", 2, |g, workspace| Compound::joined(Join::OrdinalProduct, g, workspace)),
    ("followers", 1, forms::followers),
    ("follower_count", 1, forms::follower_count),
    (NAMES[0][0], 1, |g, _| measure(&g[0], 0)),
    (NAMES[1][0], 1, |g, _| measure(&g[0], 1)),
    (NAMES[2][0], 1, |g, _| measure(&g[0], 2)),
];

/// The functions of short values. Each row has the names, the number of arguments and the
/// implementation.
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
    (&["pow"], 2, |s, g| Ok(s.pow(g[0], g[1])?.into())),
    (&["pow_to"], 2, |s, g| Ok(s.pow_to(g[0], g[1])?.into())),
    (&["atomic_weight"], 1, |s, g| {
        Ok(s.atomic_weight(g[0])?.ok_or_else(|| Error::input("this game is not atomic"))?.into())
    }),
    (&["nim_value"], 1, |_, g| {
        Ok((g[0].as_nimber().ok_or_else(|| Error::input("this game is not a nimber"))? as i64)
            .into())
    }),
    (&["reduced_canonical_form", "rcf"], 1, |s, g| Ok(s.reduced_canonical_form(g[0])?.into())),
    (&["companion"], 1, |s, g| Ok(s.companion(g[0])?.into())),
    (&["tiny"], 1, |s, g| Ok(s.tiny(g[0])?.into())),
    (&["miny"], 1, |s, g| Ok(s.tiny(g[0]).and_then(|tiny| s.neg(tiny))?.into())),
    (&["uptimal", "uptimal_expansion"], 1, |s, g| {
        s.uptimal_name(g[0])?
            .map(Object::Text)
            .ok_or_else(|| Error::input("this game is not an uptimal"))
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

pub(super) fn player(term: &Term) -> Result<Player, Error> {
    match term {
        Term::Object(Object::Text(name)) if name == "Left" => Ok(Left),
        Term::Object(Object::Text(name)) if name == "Right" => Ok(Right),
        _ => Err(Error::input("expected Left or Right")),
    }
}

/// A function that an expression can call.
#[derive(Clone, Copy)]
pub(super) struct Function {
    /// The main name. The overloads for loopy and misère games are looked up by this name.
    name: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// A function that is defined only in the tables for loopy and misère games.
    Extended(usize, loopy::Body),
    /// A named heap game, such as Kayles.
    Heaps,
    OfGames(usize, Body),
    OfForms(usize, FormBody),
    Predicate(Property),
    Position(Builtin),
    /// A position on a graph, in CGSuite's notation.
    Graph(Builtin),
    /// The text of an empty grid.
    Empty,
}

/// Lists every name with its function. If a name appears twice, the first entry is used.
fn all() -> impl Iterator<Item = (&'static str, Function)> {
    let of_games = OF_GAMES.iter().chain(numbers::FUNCTIONS).flat_map(|&(names, count, body)| {
        names
            .iter()
            .map(move |&name| (name, Function { name: names[0], kind: Kind::OfGames(count, body) }))
    });
    let extended = loopy::FUNCTIONS.iter().chain(misere::FUNCTIONS);
    let others = (OF_FORMS.iter().map(|&(name, count, body)| (name, Kind::OfForms(count, body))))
        .chain(PREDICATES.iter().map(|&(name, property)| (name, Kind::Predicate(property))))
        .chain(extended.map(|&(name, count, body)| (name, Kind::Extended(count, body))))
        .chain([("empty", Kind::Empty)])
        .chain(Builtin::all().map(|rules| (rules.name(), Kind::Position(rules))))
        .chain(HeapGame::names().map(|name| (name, Kind::Heaps)));
    of_games.chain(others.map(|(name, kind)| (name, Function { name, kind })))
}

pub(super) fn names() -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    all().filter(|(name, _)| seen.insert(*name)).map(|(name, _)| name.replace('-', "_")).collect()
}

impl Function {
    pub(super) const ORDINAL_SUM: Function =
        Function { name: "ordinal_sum", kind: Kind::OfForms(2, forms::ordinal_sum) };

    pub(super) fn name(self) -> &'static str {
        self.name
    }

    /// Whether the result describes the first argument, as a temperature or an outcome does.
    pub(super) fn describes_argument(self) -> bool {
        ["temperature", "mean", "left_stop", "right_stop", "stop", "birthday", "outcome"]
            .contains(&self.name)
    }

    pub(super) fn is_loopy_degree(self) -> bool {
        self.name == "degree"
    }

    pub(super) fn is_misere_function(self) -> bool {
        matches!(self.kind, Kind::Extended(..))
            && misere::FUNCTIONS.iter().any(|function| function.0 == self.name)
    }

    pub(super) fn is_infix(self) -> bool {
        matches!(self.kind, Kind::OfGames(2, _) | Kind::OfForms(2, _) | Kind::Extended(2, _))
    }

    /// Looks up a function by name, ignoring case, underscores and hyphens.
    pub(super) fn named(name: &str) -> Option<Function> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let is_alias = |rules: &Builtin| {
            rules.description().alias.is_some_and(|alias| alias.eq_ignore_ascii_case(name))
        };
        let name = Builtin::all().find(is_alias).map_or(name, |rules| rules.name());
        all().find(|(known, _)| letters(known).eq(letters(name))).map(|(_, function)| function)
    }

    /// The function that this name means after CGSuite's prefix `game.graph.`.
    pub(super) fn on_graph(self) -> Function {
        match self.kind {
            Kind::Position(rules)
                if matches!(rules.description().input, Input::Graph | Input::RootedGraph) =>
            {
                Function { kind: Kind::Graph(rules), ..self }
            }
            _ => self,
        }
    }

    /// Fails unless the function accepts `given` arguments.
    pub(super) fn check_count(self, given: usize) -> Result<(), Error> {
        let count = match self.kind {
            _ if self.name == "options" => given.clamp(1, 2),
            Kind::OfGames(count, _) | Kind::OfForms(count, _) | Kind::Extended(count, _) => count,
            _ if self.takes_heaps() => given.max(1),
            Kind::Empty => 2,
            _ => 1,
        };
        if given == count {
            Ok(())
        } else {
            Err(Error::input(format!("this takes {count} argument(s), not {given}")))
        }
    }

    /// Whether a quoted argument is the text of a position.
    pub(super) fn takes_text(self) -> bool {
        matches!(self.kind, Kind::Position(_) | Kind::Graph(_) | Kind::Heaps)
    }

    fn takes_heaps(self) -> bool {
        match self.kind {
            Kind::Position(rules) => rules.description().input == Input::Heaps,
            kind => matches!(kind, Kind::Heaps),
        }
    }

    /// The overload to use if an argument is a loopy or misère game.
    fn overload(self, arguments: &[Term]) -> Option<loopy::Body> {
        let find = |overloads: &[(&str, usize, loopy::Body)]| {
            overloads
                .iter()
                .find(|overload| overload.0 == self.name && overload.1 <= arguments.len())
                .map(|overload| overload.2)
        };
        let of_loopy = arguments.iter().any(loopy::is_loopy).then(|| find(loopy::FUNCTIONS));
        of_loopy
            .or_else(|| arguments.iter().any(misere::is_misere).then(|| find(misere::FUNCTIONS)))?
    }

    pub(super) fn call(self, arguments: &[Term], workspace: &mut Workspace) -> Result<Term, Error> {
        // Only the functions in `OF_FORMS` use the moves of a loopy position. The others get its
        // value.
        let valued = |term: &Term| match term {
            Term::Position(position)
                if position.is_loopy() && !matches!(self.kind, Kind::OfForms(..)) =>
            {
                term.object(workspace).map(Term::Object)
            }
            _ => Ok(term.clone()),
        };
        let arguments = &arguments.iter().map(valued).collect::<Result<Vec<Term>, Error>>()?[..];
        if let Some(overload) = self.overload(arguments) {
            return overload(arguments, workspace).map(Term::Object);
        }
        let mut games = || {
            arguments.iter().map(|term| term.game(workspace)).collect::<Result<Vec<Game>, Error>>()
        };
        let numbers = |games: Vec<Game>| {
            games
                .into_iter()
                .map(|g| Ok(number(g)?.to_string()))
                .collect::<Result<Vec<String>, Error>>()
        };
        let read = |rules: Builtin, text: &str| match rules.read(text) {
            Err(Error::Input(mut error)) if error.cause.contains("--input-format") => {
                error.cause += ". The calculator has no such option: write the position as Upstar displays it, as in x.|.o or a-b c:g";
                Err(error.into())
            }
            reading => Ok(Term::Position(reading?.board)),
        };
        let read_heaps = |heaps: &str| read(Builtin::OCTAL, &format!("{heaps}; {}", self.name));
        match (self.kind, arguments) {
            (Kind::OfForms(_, body), _) => body(arguments, workspace),
            (Kind::Extended(_, body), _) => body(arguments, workspace).map(Term::Object),
            (Kind::OfGames(_, body), _) => {
                let games = games()?;
                body(&mut workspace.algebra(), &games).map(Term::Object)
            }
            (Kind::Predicate(property), _) => {
                let g = games()?[0];
                Ok(Object::Truth(workspace.algebra().has(g, property)?).into())
            }
            (Kind::Position(rules), [Term::Object(Object::Text(text))]) => read(rules, text),
            (Kind::Position(rules), _) if self.takes_heaps() => {
                read(rules, &numbers(games()?)?.join(" "))
            }
            (Kind::Heaps, [Term::Object(Object::Text(text))]) => read_heaps(text),
            (Kind::Heaps, _) => read_heaps(&numbers(games()?)?.join(" ")),
            (Kind::Graph(rules), [Term::Object(Object::Text(text))]) => {
                // A place in the edge list is not a place in the text that the user wrote.
                read(rules, &edge_list(text, rules)?).map_err(|error| match error {
                    Error::Input(error) => Error::input(error.cause),
                    error => error,
                })
            }
            (Kind::Position(_) | Kind::Graph(_), _) => {
                Err(arguments[0].object(workspace)?.type_error("a position in quotes"))
            }
            (Kind::Empty, _) => {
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
