//! The calculator's operations in misère play.

use std::fmt;

use upstar_games::{AnyPosition, Builtin, Ruleset, collect_options};
use upstar_solver::{Workspace, misere_form};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit};
use upstar_values::impartial::{Genus, MisereValue};
use upstar_values::short::{Game, Outcome, Player, Value};

use super::forms::Compound;
use super::loopy::Body;
use super::object::{Object, Term};

/// Each function's name, number of arguments and implementation. If a function of short games has
/// the same name, the one here is used only for misère arguments.
pub(super) const FUNCTIONS: &[(&str, usize, Body)] = &[
    ("misere_canonical_form", 1, |g, w| value(&g[0], w).map(Object::Misere)),
    ("misere_outcome", 1, outcome),
    ("misere_quotient", 1, quotient),
    ("misere_outcome_class", 1, outcome),
    ("misere_nim_value", 1, |g, w| Ok(i64::from(value(&g[0], w)?.genus().beside(0)).into())),
    ("genus", 1, |g, w| Ok(Object::Text(value(&g[0], w)?.genus().to_string()))),
    ("is_tame", 1, |g, w| class(&g[0], Genus::is_tame, w)),
    ("is_generally_tame", 1, |g, w| class(&g[0], Genus::is_generally_tame, w)),
    ("is_tameable", 1, |g, w| class(&g[0], Genus::is_tameable, w)),
    ("is_restive", 1, |g, w| class(&g[0], Genus::is_restive, w)),
    ("is_generally_restive", 1, |g, w| class(&g[0], Genus::is_generally_restive, w)),
    ("is_restless", 1, |g, w| class(&g[0], Genus::is_restless, w)),
    ("is_half_tame", 1, |g, w| test(&g[0], MisereValue::is_half_tame, w)),
    ("is_extraverted", 1, |g, w| test(&g[0], MisereValue::is_extraverted, w)),
    ("is_introverted", 1, |g, w| test(&g[0], MisereValue::is_introverted, w)),
    ("is_prime", 1, |g, w| test(&g[0], MisereValue::is_prime, w)),
    ("is_even", 1, |g, w| test(&g[0], MisereValue::is_even, w)),
    ("is_odd", 1, |g, w| test(&g[0], |g, budget| Ok(!g.is_even(budget)?), w)),
    ("is_nim_heap", 1, |g, w| Ok(Object::Truth(value(&g[0], w)?.is_nim_heap()))),
    ("is_linked_to", 2, |g, w| {
        Ok(Object::Truth(value(&g[0], w)?.is_linked_to(&value(&g[1], w)?, &w.spare_budget())?))
    }),
    ("mate", 1, |g, w| Ok(Object::Misere(value(&g[0], w)?.mate(&w.spare_budget())?))),
    ("misere_minus", 2, |g, w| difference(&g[0], &g[1], w)),
    ("parts", 1, |g, w| Ok(list(value(&g[0], w)?.parts(&w.spare_budget())?))),
    ("partitions", 1, |g, w| {
        Ok(Object::List(
            value(&g[0], w)?.partitions(&w.spare_budget())?.into_iter().map(list).collect(),
        ))
    }),
    ("nim_value", 1, |g, w| Ok(i64::from(value(&g[0], w)?.genus().nim_value()).into())),
    ("birthday", 1, |g, w| Ok(i64::from(value(&g[0], w)?.birthday()).into())),
    ("options", 1, options),
    ("left_options", 1, options),
    ("right_options", 1, options),
];

pub(super) fn is_misere(term: &Term) -> bool {
    matches!(term, Term::Object(Object::Misere(_)))
}

pub(super) fn value(term: &Term, workspace: &mut Workspace) -> Result<MisereValue, Error> {
    match term {
        Term::Object(Object::Misere(value)) => Ok(value.clone()),
        Term::Position(position) => misere_form(position, &workspace.spare_budget()),
        Term::Object(Object::Game(_)) => Err(no_misere_form()),
        Term::Object(other) => Err(other.type_error("an impartial position")),
    }
}

/// The error for using a normal-play value in misère play. For example, `*2 + *2` has already been
/// simplified to 0, which is wrong in misère play.
fn no_misere_form() -> Error {
    Error::input(
        "a value of normal play has no misère form, because it does not keep its moves: \
         give a position, or a sum of up to 100 impartial ones, such as nim(2) + kayles(5)",
    )
}

pub(super) fn heap(size: u64) -> Result<Term, Error> {
    Ok(Term::Position("nim".parse::<Builtin>()?.read(&size.to_string())?.board))
}

/// Converts a literal number, or ups plus a nimber, to a position with the moves of its canonical
/// form. It returns `None` for a number plus an infinitesimal, because in misère play that sum
/// differs from its canonical form.
pub(super) fn written(leaf: Game) -> Option<Result<Term, Error>> {
    let is_one_term = leaf.as_number().is_some() || leaf.offset == Default::default();
    let form = || Ok(Term::Position(AnyPosition::of(AsWritten(Value::from_leaf(leaf)))));
    leaf.as_nimber().map(heap).or_else(|| is_one_term.then(form))
}

/// A canonical form used as a position. It does not report its value, so a search must play out its
/// moves.
#[derive(Clone, PartialEq, Eq, Hash)]
struct AsWritten(Value);

impl Ruleset for AsWritten {
    fn options(&self, player: Player) -> Vec<Self> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, test: impl FnMut(AsWritten) -> bool) -> bool {
        self.0.options(player).map(AsWritten).any(test)
    }

    fn text(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn identity(&self) -> Option<String> {
        AnyPosition::from(self.0.clone()).identity()
    }
}

impl fmt::Display for AsWritten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The game with `items` as its options. A single item in the outermost brackets is the game
/// itself.
pub(super) fn bracketed(
    items: &[Term],
    is_outermost: bool,
    workspace: &mut Workspace,
) -> Result<MisereValue, Error> {
    match &items.iter().map(|item| value(item, workspace)).collect::<Result<Vec<_>, Error>>()?[..] {
        [only] if is_outermost => Ok(only.clone()),
        options => Ok(MisereValue::from_options(options, &workspace.spare_budget())?),
    }
}

fn list(values: Vec<MisereValue>) -> Object<Game> {
    Object::List(values.into_iter().map(Object::Misere).collect())
}

fn class(
    term: &Term,
    has: fn(&Genus) -> bool,
    workspace: &mut Workspace,
) -> Result<Object<Game>, Error> {
    Ok(Object::Truth(has(&value(term, workspace)?.genus())))
}

fn test(
    term: &Term,
    holds: fn(&MisereValue, &Budget) -> Result<bool, Limit>,
    workspace: &mut Workspace,
) -> Result<Object<Game>, Error> {
    Ok(Object::Truth(holds(&value(term, workspace)?, &workspace.spare_budget())?))
}

pub(super) fn difference(
    g: &Term,
    h: &Term,
    workspace: &mut Workspace,
) -> Result<Object<Game>, Error> {
    let rest = value(g, workspace)?.try_sub(&value(h, workspace)?, &workspace.spare_budget())?;
    rest.map(Object::Misere).ok_or_else(|| {
        Error::input(
            "misère games have no negatives, and the second game is not a part of the first",
        )
    })
}

fn options(g: &[Term], workspace: &mut Workspace) -> Result<Object<Game>, Error> {
    Ok(list(value(&g[0], workspace)?.options().collect()))
}

pub(super) fn quotient_position(term: &Term) -> Result<&AnyPosition, Error> {
    match term {
        Term::Position(position) => Ok(position),
        Term::Object(_) => {
            Err(Error::input("a misère quotient needs a position, such as kayles(5)"))
        }
    }
}

fn quotient(g: &[Term], workspace: &mut Workspace) -> Result<Object<Game>, Error> {
    let position = quotient_position(&g[0])?;
    upstar_solver::quotient_text(position, &workspace.spare_budget()).map(Object::Text)
}

fn outcome(g: &[Term], workspace: &mut Workspace) -> Result<Object<Game>, Error> {
    match &g[0] {
        Term::Object(Object::Misere(value)) => {
            return Ok(Object::Text(value.outcome().to_string()));
        }
        Term::Object(Object::Game(_)) => return Err(no_misere_form()),
        Term::Position(position) if Compound::contains_value(position) => {
            return Err(no_misere_form());
        }
        _ => {}
    }
    // The solver may clear its store, which would invalidate the games of this line, so it gets its
    // own workspace.
    let position = g[0].position(workspace)?;
    let budget = workspace.spare_budget();
    let mut own = Workspace::default();
    let [left, right] = Player::BOTH.map(|player| own.solve_misere(&position, player, &budget));
    Ok(Object::Text(Outcome::from_wins([left?.wins, right?.wins]).to_string()))
}
