//! Operations that depend on a position's moves, and not only on its value.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_games::{AnyPosition, Ruleset, collect_options};
use upstar_solver::Workspace;
use upstar_values::budget::{Meter, Metered};
use upstar_values::error::Error;
use upstar_values::short::{Game, Options, Player, Value};

use super::loopy;
use super::object::{Object, Term};

/// How a compound position is built from its parts.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Shape {
    Negative(AnyPosition),
    /// An ordinal sum. A move in the first position removes the second.
    Ordinal(AnyPosition, AnyPosition),
    Joined(Join, AnyPosition, AnyPosition),
    /// Left's and Right's options, exactly as they were written.
    Explicit(Arc<[Vec<AnyPosition>; 2]>),
}

/// Ways to combine two games where the values of the two do not determine the value of the result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Join {
    /// A player moves in both games at once.
    Conjunctive,
    /// Each Left move in the second game becomes a copy of the first game, and each Right move
    /// becomes a copy of its negative.
    OrdinalProduct,
}

impl Shape {
    fn parts(&self) -> Vec<&AnyPosition> {
        match self {
            Shape::Negative(inner) => vec![inner],
            Shape::Ordinal(g, h) | Shape::Joined(_, g, h) => vec![g, h],
            Shape::Explicit(options) => options.iter().flatten().collect(),
        }
    }

    /// Wraps a position without changing its moves. A compound is not wrapped again, or else each
    /// move would nest it more deeply.
    fn of(position: AnyPosition) -> Shape {
        match position.downcast::<Compound>() {
            Some(compound) => compound.shape.clone(),
            None => Shape::Ordinal(position, Value::default().into()),
        }
    }

    fn position(self) -> AnyPosition {
        AnyPosition::of(Compound { shape: self, value: None })
    }

    fn text(&self, part: impl Fn(&AnyPosition) -> Option<String>) -> Option<String> {
        Some(match self {
            Shape::Negative(inner) => format!("-({})", part(inner)?),
            Shape::Ordinal(base, branch) if branch.as_value() == Some(&Value::default()) => {
                part(base)?
            }
            Shape::Ordinal(base, branch) => format!("({}) : ({})", part(base)?, part(branch)?),
            Shape::Joined(join, g, h) => {
                let name = ["conjunctive_sum", "ordinal_product"][*join as usize];
                format!("{name}({}, {})", part(g)?, part(h)?)
            }
            Shape::Explicit(options) => {
                let [left, right] = options
                    .each_ref()
                    .map(|side| side.iter().map(&part).collect::<Option<Vec<_>>>());
                format!("'{{{}|{}}}'", left?.join(","), right?.join(","))
            }
        })
    }
}

/// A position built from other positions.
#[derive(Clone)]
pub(super) struct Compound {
    shape: Shape,
    /// The value, if it was computed algebraically when the compound was built. Options have none.
    value: Option<Value>,
}

/// Undoes [`Shape::of`]. The ordinal sum `G : 0` has exactly the moves of G, so G can replace it.
pub(crate) fn without_wrapper(position: AnyPosition) -> AnyPosition {
    match position.downcast::<Compound>().map(|compound| &compound.shape) {
        Some(Shape::Ordinal(base, branch)) if is_zero(branch) => without_wrapper(base.clone()),
        _ => position,
    }
}

/// The text of a position, in which each `G : 0` is written as G.
pub(crate) fn text_without_wrappers(position: &AnyPosition) -> String {
    let position = without_wrapper(position.clone());
    if let Some(compound) = position.downcast::<Compound>() {
        let text =
            compound.shape.text(|part| Some(text_without_wrappers(part))).unwrap_or_default();
        match compound.shape {
            // One pair of quotes covers all the braces inside it.
            Shape::Explicit(_) => format!("'{}'", text.replace('\'', "")),
            _ => text,
        }
    } else if let Some(summands) = position.summands() {
        summands.iter().map(text_without_wrappers).collect::<Vec<_>>().join(" + ")
    } else if position.as_value().is_none() && position.negative().downcast::<Compound>().is_some()
    {
        format!("-({})", text_without_wrappers(&position.negative()))
    } else {
        position.to_string()
    }
}

fn is_zero(position: &AnyPosition) -> bool {
    position.as_value().is_some_and(|value| value.root == Game::ZERO)
}

impl PartialEq for Compound {
    fn eq(&self, other: &Compound) -> bool {
        self.shape == other.shape
    }
}

impl Eq for Compound {}

impl Hash for Compound {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shape.hash(state);
    }
}

impl Ruleset for Compound {
    fn options(&self, player: Player) -> Vec<Self> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, mut test: impl FnMut(Compound) -> bool) -> bool {
        let mut test = |shape: Shape| test(Compound { shape, value: None });
        match &self.shape {
            Shape::Negative(inner) => {
                inner.any_option(!player, |option| test(Shape::Negative(option)))
            }
            Shape::Ordinal(base, branch) => {
                base.any_option(player, |base| test(Shape::of(base)))
                    || branch
                        .any_option(player, |branch| test(Shape::Ordinal(base.clone(), branch)))
            }
            Shape::Joined(Join::OrdinalProduct, g, h) => Player::BOTH.into_iter().any(|mover| {
                h.any_option(mover, |h| {
                    let base = Shape::Joined(Join::OrdinalProduct, g.clone(), h).position();
                    g.any_option(if mover == Player::Left { player } else { !player }, |g| {
                        let top =
                            if mover == Player::Left { g } else { Shape::Negative(g).position() };
                        test(Shape::Ordinal(base.clone(), top))
                    })
                })
            }),
            Shape::Joined(Join::Conjunctive, g, h) => g.any_option(player, |g| {
                h.any_option(player, |h| test(Shape::Joined(Join::Conjunctive, g.clone(), h)))
            }),
            Shape::Explicit(options) => {
                options[player as usize].iter().any(|option| test(Shape::of(option.clone())))
            }
        }
    }

    fn shortcut(&self) -> Option<Value> {
        self.value.clone()
    }

    fn heap_bytes(&self) -> usize {
        self.shape.parts().into_iter().map(AnyPosition::heap_bytes).sum()
    }

    fn text(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn identity(&self) -> Option<String> {
        let text = self.shape.text(|part| Some(format!("[{}]", part.identity()?)))?;
        Some(format!("compound({text})"))
    }

    fn expression(&self) -> Option<String> {
        self.shape.text(AnyPosition::expression)
    }
}

impl fmt::Display for Compound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shape.text(|part| Some(part.to_string())).unwrap_or_default())
    }
}

impl Compound {
    /// The limit on nesting, which is needed because the methods recurse on the stack.
    const MAX_DEPTH: usize = 100;

    /// The number of compounds in a position, which is an upper bound on how deeply they nest.
    fn depth(position: &AnyPosition) -> usize {
        let parts = position.downcast::<Compound>().map(|compound| compound.shape.parts());
        parts.map_or(0, |parts| 1 + parts.into_iter().map(Compound::depth).sum::<usize>())
    }

    /// Whether any part of the position is only a value, whose original moves are unknown.
    pub(super) fn contains_value(position: &AnyPosition) -> bool {
        match position.downcast::<Compound>() {
            Some(compound) => compound.shape.parts().into_iter().any(Compound::contains_value),
            None => position.as_value().is_some(),
        }
    }

    fn term(shape: Shape, g: Option<Game>, workspace: &Workspace) -> Result<Term, Error> {
        if g.is_none() && shape.parts().into_iter().any(AnyPosition::is_loopy) {
            return Err(Error::input("expected a short game, but this is a loopy game"));
        }
        let value = g.map(|g| workspace.store.forms.export(g));
        let position = AnyPosition::of(Compound { shape, value });
        if Compound::depth(&position) > Compound::MAX_DEPTH {
            return Err(Error::input(
                "a position can contain at most 100 negatives, ordinal sums and other compounds",
            ));
        }
        Ok(Term::Position(position))
    }

    pub(super) fn joined(join: Join, terms: &[Term], workspace: &Workspace) -> Result<Term, Error> {
        let shape =
            Shape::Joined(join, terms[0].position(workspace)?, terms[1].position(workspace)?);
        Compound::term(shape, None, workspace)
    }

    /// The game with exactly these options, which are not simplified.
    pub(super) fn explicit(
        options: [Vec<AnyPosition>; 2],
        workspace: &Workspace,
    ) -> Result<Term, Error> {
        Compound::term(Shape::Explicit(options.into()), None, workspace)
    }

    pub(super) fn negative(term: &Term, workspace: &mut Workspace) -> Result<Term, Error> {
        let g = match term.object(workspace)? {
            Object::Loopy(value) => {
                return Ok(Object::Loopy(value.try_neg(&workspace.spare_budget())?).into());
            }
            object => object.game()?,
        };
        let negative = workspace.algebra().neg(g)?;
        match term {
            Term::Position(position) => {
                Compound::term(Shape::Negative(position.clone()), Some(negative), workspace)
            }
            Term::Object(_) => Ok(negative.into()),
        }
    }
}

/// The distinct values of the positions.
fn values(positions: &[AnyPosition], workspace: &mut Workspace) -> Result<Vec<Game>, Error> {
    let values = positions.iter().map(|position| workspace.game(position));
    let mut values = values.collect::<Result<Vec<Game>, Error>>()?;
    let mut seen = FxHashSet::default();
    values.retain(|&g| seen.insert(g));
    Ok(values)
}

pub(super) fn moves(
    position: &AnyPosition,
    player: Player,
    meter: &mut Meter,
) -> Result<Vec<AnyPosition>, Error> {
    let moves = position.moves(player, &meter.budget().clone().with_memory(meter.room()))?;
    Ok(moves.into_iter().map(|(_, option)| option).collect())
}

/// The values of the options of `player`.
fn option_values(
    term: &Term,
    player: Player,
    workspace: &mut Workspace,
) -> Result<Vec<Game>, Error> {
    match term {
        Term::Position(position) => {
            values(&moves(position, player, &mut workspace.meter)?, workspace)
        }
        Term::Object(object) => {
            Ok(workspace.algebra().list_options(object.game()?)?[player as usize].to_vec())
        }
    }
}

pub(super) fn options(
    term: &Term,
    player: Player,
    workspace: &mut Workspace,
) -> Result<Term, Error> {
    if let Term::Position(position) = term
        && position.is_loopy()
    {
        let mut values = Vec::new();
        for option in moves(position, player, &mut workspace.meter)? {
            let value = Term::Position(option).object(workspace)?;
            values.extend((!values.contains(&value)).then_some(value));
        }
        return Ok(Object::List(values).into());
    }
    Ok(Object::Set(option_values(term, player, workspace)?).into())
}

/// Every position that play can reach, `position` included.
fn reachable(position: &AnyPosition, meter: &mut Meter) -> Result<Vec<AnyPosition>, Error> {
    let meter = &mut Meter::new(&meter.budget().clone().with_memory(meter.room()));
    let mut all = vec![position.clone()];
    let mut seen = FxHashMap::default();
    let mut next = 0;
    while let Some(position) = all.get(next).cloned() {
        next += 1;
        for player in Player::BOTH {
            position.each_move(player, |_, option| {
                meter.tick()?;
                if seen.contains_key(&option) {
                    return Ok(());
                }
                meter.charge(option.heap_bytes() + 2 * size_of::<AnyPosition>())?;
                all.push(option.clone());
                meter.insert(&mut seen, option, ())
            })?;
        }
    }
    Ok(all)
}

pub(super) fn followers(terms: &[Term], workspace: &mut Workspace) -> Result<Term, Error> {
    let followers = match &terms[0] {
        Term::Position(position) => values(&reachable(position, &mut workspace.meter)?, workspace)?,
        Term::Object(object) => workspace.algebra().followers(object.game()?)?,
    };
    Ok(Object::Set(followers).into())
}

pub(super) fn follower_count(terms: &[Term], workspace: &mut Workspace) -> Result<Term, Error> {
    let count = match &terms[0] {
        Term::Position(position) => reachable(position, &mut workspace.meter)?.len() as i64,
        Term::Object(object) => workspace.algebra().follower_count(object.game()?)?,
    };
    Ok(Game::integer(count).into())
}

/// The ordinal sum `base : branch`. Its value depends on the values of the base's options, and on
/// the value of the branch.
pub(super) fn ordinal_sum(terms: &[Term], workspace: &mut Workspace) -> Result<Term, Error> {
    let [left, right] = Player::BOTH.map(|player| option_values(&terms[0], player, workspace));
    let base = [left?.into(), right?.into()];
    let branch = terms[1].game(workspace)?;
    let sum = workspace.algebra().ordinal_sum_on(&base, branch)?;
    if let [Term::Object(_), Term::Object(_)] = terms {
        return Ok(sum.into());
    }
    let shape = Shape::Ordinal(terms[0].position(workspace)?, terms[1].position(workspace)?);
    Compound::term(shape, Some(sum), workspace)
}

/// The inverse of the ordinal sum. Like that sum, it depends on the base's options and not only on
/// its value.
pub(super) fn subordinate(terms: &[Term], workspace: &mut Workspace) -> Result<Term, Error> {
    if terms.iter().any(|term| matches!(term, Term::Position(position) if position.is_loopy())) {
        return loopy::subordinate(terms, workspace).map(Term::Object);
    }
    let [left, right] = Player::BOTH.map(|player| option_values(&terms[1], player, workspace));
    let base = [left?.into(), right?.into()];
    let whole = terms[0].game(workspace)?;
    Ok(workspace.algebra().subordinate(whole, &base)?.ok_or_else(loopy::no_branch)?.into())
}

pub(super) fn conway_product(terms: &[Term], workspace: &mut Workspace) -> Result<Term, Error> {
    if let [Term::Object(g), Term::Object(h)] = terms {
        return Ok(workspace.algebra().conway_product(g.game()?, h.game()?)?.into());
    }
    let factors = [terms[0].position(workspace)?, terms[1].position(workspace)?];
    product([&factors[0], &factors[1]], workspace, &mut FxHashMap::default()).map(Term::from)
}

/// The Conway product of two positions. `known` caches the products found so far.
fn product(
    [g, h]: [&AnyPosition; 2],
    workspace: &mut Workspace,
    known: &mut FxHashMap<[AnyPosition; 2], Game>,
) -> Result<Game, Error> {
    let key = [g.clone(), h.clone()];
    if let Some(&known) = known.get(&key) {
        return Ok(known);
    }
    let mut sides = [Options::new(), Options::new()];
    for (first, second) in
        Player::BOTH.into_iter().flat_map(|first| Player::BOTH.map(|second| (first, second)))
    {
        let in_g = moves(g, first, &mut workspace.meter)?;
        let in_h = moves(h, second, &mut workspace.meter)?;
        for (a, b) in in_g.iter().flat_map(|a| in_h.iter().map(move |b| (a, b))) {
            let mut part =
                |factors| workspace.descend(|workspace| product(factors, workspace, known));
            let ah = part([a, h])?;
            let gb = part([g, b])?;
            let ab = part([a, b])?;
            let algebra = &mut workspace.algebra();
            let option = algebra.add(ah, gb).and_then(|sum| algebra.sub(sum, ab))?;
            let player = if first == second { Player::Left } else { Player::Right };
            algebra.add_option(&mut sides[player as usize], player, option)?;
        }
    }
    let product = workspace.algebra().simplify(&sides)?;
    workspace.meter.charge(g.heap_bytes() + h.heap_bytes())?;
    workspace.meter.insert(known, key, product)?;
    Ok(product)
}
